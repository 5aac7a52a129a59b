use cfinite_poly::kernel::testing::{check, q};
use cfinite_poly::{Error as Algebra, Notation, QPoly, RationalFunction};

use super::*;
use crate::Error;

fn length(law: &str, target: u64, start: u64) -> SymbolicLength {
    SymbolicPileGame::new(law.parse().unwrap(), target).unwrap().length(start).unwrap()
}

#[test]
fn functions_print_in_p_q_and_x() {
    assert_eq!(length("1:p,-1:q", 1, 0).to_string(), "p*x/(1-q*x)");
    assert_eq!(length("2:p,-1:q", 3, 2).to_string(), "(p*x-p*q^2*x^3)/(1-q*x-p*q^2*x^3)");
    assert_eq!(length("1:p,-1:q", 0, 0).to_string(), "1");
    assert_eq!(length("1:p,-1:q", 1, 0).format(Notation::Latex), "\\frac{p x}{1-q x}");
    let expected: Vec<QPoly> = ["1", "x-1", "x^2-x"].map(|c| c.parse().unwrap()).into();
    assert_eq!(length("1:p,-1:q", 2, 0).denominator(), expected);
}

#[test]
fn random_laws_agree_with_the_game_at_a_fresh_chance() {
    check(60, |random| {
        let chances: &[&str] = random.pick(&[
            &["p", "q"][..],
            &["q", "p"],
            &["p/3", "q", "2p/3"],
            &["1/2", "p/2", "(1-p)/4", "q/4"],
        ]);
        let mut pair = |(index, chance)| match random.between(if index == 0 { 1 } else { -4 }, 3) {
            -4 => format!("reset:{chance}"),
            step => format!("{step}:{chance}"),
        };
        let law: Vec<String> = chances.iter().enumerate().map(&mut pair).collect();
        let steps: SymbolicSteps = law.join(",").parse().unwrap();
        assert_eq!(steps.to_string().parse(), Ok(steps.clone()));

        let game = SymbolicPileGame::new(steps, random.below(8) as u64).unwrap();
        let (start, p) = (random.below(6) as u64, q(random.pick(&["2/7", "10/23"])));
        let symbolic = game.length(start).unwrap();
        let numeric = game.at(&p).unwrap().length(start).unwrap();
        assert_eq!(symbolic.at(&p), numeric.generating_function());
        assert_eq!(symbolic.shortest(), numeric.shortest());
        let text = symbolic.to_string().replace('q', "(1-p)").replace('p', &format!("({p})"));
        assert_eq!(text.parse::<RationalFunction>().ok(), symbolic.at(&p).ok());

        let at_p = |all: Vec<RationalFunction>| -> Vec<_> {
            all.iter().map(|f| f.evaluate(&p).unwrap()).collect()
        };
        let moments = numeric.moments(3).unwrap();
        assert_eq!(at_p(symbolic.moments(3).unwrap()), moments.raw());
        assert_eq!(at_p(symbolic.central_moments(3).unwrap()), moments.central());
    });
}

#[test]
fn a_law_that_never_rises_ends_only_from_the_target() {
    let (stuck, over) = (length("-1:p,0:q", 3, 2), length("-1:p,0:q", 3, 3));
    assert_eq!((stuck.shortest(), stuck.mean()), (None, Err(Error::CannotEnd)));
    let certain = vec![RationalFunction::one(), RationalFunction::zero(), RationalFunction::zero()];
    assert_eq!((over.shortest(), over.moments(2)), (Some(0), Ok(certain.clone())));
    assert_eq!(over.central_moments(2), Ok(certain));
}

#[test]
fn only_the_chances_make_a_law_symbolic() {
    let laws = ["1:p,-1:q", "1:1/2,-1:p/2+q/2", "1,stop", "up:1/2,-1:1/2", "d6"];
    assert_eq!(laws.map(SymbolicSteps::is_symbolic), [true, true, false, false, false]);
}

#[test]
fn bad_laws_and_sizes_are_refused() {
    for law in ["1:p^2,-1:1-p^2", "1:2p,-1:1-2p", "1:p,-1", "1:r,-1:q", "1:1/p", "p"] {
        assert!(matches!(law.parse::<SymbolicSteps>(), Err(Error::InvalidSteps(_))), "{law}");
    }
    assert_eq!("1:p,-1:p".parse::<SymbolicSteps>(), Err(Error::ChanceSum("2*p".into())));

    let is_limit = |error| matches!(error, Some(Error::Algebra(Algebra::Limit { .. })));
    assert!(is_limit("1:9^9^9*p,-1:q".parse::<SymbolicSteps>().err()));
    let game = SymbolicPileGame::new("1:p,-1:q".parse().unwrap(), u64::MAX).unwrap();
    assert!(is_limit(game.length(0).err()));
    assert!(is_limit(length("1:p,-1:q", 2, 0).moments(usize::MAX).err()));
    assert!(matches!(game.at(2), Err(Error::NotAChance(_))));
}

#[cfg(feature = "serde")]
#[test]
fn games_survive_serialising() {
    let game = SymbolicPileGame::new("1:p,-1:q".parse().unwrap(), 4).unwrap();
    let json = serde_json::to_string(&game).unwrap();
    assert_eq!(json, r#"{"steps":"1:p,-1:q","target":"4"}"#);
    assert_eq!(serde_json::from_str::<SymbolicPileGame>(&json).unwrap(), game);
    assert!(serde_json::from_str::<SymbolicPileGame>(&json.replace(":q", ":p")).is_err());
}
