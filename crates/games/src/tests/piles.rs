use cfinite_poly::kernel::testing::{check, q};
use cfinite_poly::kernel::{integer, rational};
use cfinite_poly::{BigInt, Context, Limit, Matrix, ZPoly};
use num_integer::binomial;

use super::plays::random_steps;
use super::{function, game, pile, texts};
use crate::pile::closed_form::ClosedForm;
use crate::pile::powering::Band;
use crate::pile::recurrences::{all_starts, by_levels, split_by_final_pile, unreduced};
use crate::pile::scaling::unscale;
use crate::pile::two_step::TwoStep;
use crate::{Error, PileGame, Step, Steps};

const ROULETTE: &str = "35:1/37,-1:36/37";

fn assert_methods_agree(game: &PileGame) {
    let check = game.cross_check().unwrap();
    assert_eq!(check.first_disagreement(), None, "{game:?}");
    assert_eq!(check.methods(), ["counting", "elimination", "recurrence", "default solver"]);
    let default = |start| game.length(start).unwrap().generating_function().unwrap();
    let defaults: Vec<_> = (0..game.target()).map(default).collect();
    assert_eq!(check.result("counting").unwrap(), defaults, "{game:?}");
}

#[test]
fn the_methods_agree_on_the_papers_games_up_to_target_40() {
    for law in ["1,-1", "1,-2", "1,-3", "2,-1", ROULETTE] {
        (0..=40).for_each(|target| assert_methods_agree(&game(law, target)));
    }
}

#[test]
fn the_methods_agree_on_random_steps() {
    check(150, |random| {
        assert_methods_agree(
            &PileGame::new(random_steps(random, 5), random.below(10) as u64).unwrap(),
        );
    });
}

#[test]
fn closed_forms_and_recurrences_match_the_level_method_unreduced() {
    check(120, |random| {
        let (u, target, context) = (random.between(1, 6), random.below(24), Context::new());
        let steps = match random.below(7) {
            0 => [Step::Move(1), Step::Reset],
            1..4 => [Step::Move(1), Step::Move(-u)],
            _ => [Step::Move(-1), Step::Move(u)],
        };
        let weights = steps.map(|step| (step, BigInt::from(random.between(1, 6))));
        let (numerators, determinant) = by_levels(&weights, target, 0..target, &context).unwrap();
        for start in 0..=target {
            let expected =
                (numerators.get(start).unwrap_or(&determinant).clone(), determinant.clone());
            assert_eq!(unreduced(&weights, target, start, &context).unwrap(), expected);
        }
        assert_eq!(all_starts(&weights, target, &context).unwrap(), (numerators, determinant));
    });
}

#[test]
fn closed_forms_and_powering_match_counting_paths() {
    check(200, |random| {
        let (u, context) = (random.between(1, 5), Context::new());
        let changes = match random.below(4) {
            0 => vec![1, -u],
            1 => vec![u, -1],
            _ => (-random.between(1, 4)..=u).filter(|_| random.below(3) > 0).collect(),
        };
        let weights: Vec<_> =
            changes.iter().map(|_| random.pick(&[1, 2, 6, 9, 1_i64 << 40])).collect();
        let total: i64 = weights.iter().sum();
        let chances = weights.iter().map(|&weight| (weight, total));
        let Ok(steps) = Steps::new(changes.into_iter().zip(chances)) else { return };
        let target = 1 + random.below(20);
        let start = random.below(target);
        let length =
            PileGame::new(steps.clone(), target as u64).unwrap().length(start as u64).unwrap();
        let by_end = length.outcome_generating_functions().unwrap();
        let expected = by_end.into_iter().fold(function("0"), |sum, (_, part)| sum + part);
        let two_step = TwoStep::new(steps.weights(), target).map(ClosedForm::TwoStep);
        for form in
            two_step.into_iter().chain(Band::new(steps.weights(), target).map(ClosedForm::Band))
        {
            assert_eq!(form.function(start, &context).unwrap(), expected, "{form:?}");
        }
        assert_eq!(length.generating_function().unwrap(), expected);
    });
}

#[test]
fn laws_are_right_on_both_sides_of_the_cutoff_for_powering() {
    // From an odd pile, the steps ±2 reach every pile; from an even one, they do not.
    for (steps, size) in [("1,0,-1", 1.0), ("2,-2", 2.0)] {
        let cutoff = crate::tuning::powering_min_target(size, size) as u64;
        for (target, start) in [(cutoff - 1, 3), (cutoff, 3), (cutoff, 4)] {
            let game = PileGame::new(steps.parse().unwrap(), target).unwrap();
            let length = game.length(start).unwrap();
            let by_end = length.outcome_generating_functions().unwrap();
            let expected = by_end.into_iter().fold(function("0"), |sum, (_, part)| sum + part);
            assert_eq!(length.generating_function().unwrap(), expected);
        }
    }
}

#[test]
fn the_level_method_gives_the_determinant_whichever_rows_it_keeps() {
    check(100, |random| {
        let (steps, target, context) =
            (random_steps(random, 4), 1 + random.below(10), Context::new());
        let row = |pile: usize| {
            let moves = steps.weights().iter().filter_map(move |(step, weight)| {
                let next = (pile as i128 + step.change()).max(0);
                (next < target as i128).then(|| (next as usize, ZPoly::x().scale(-weight)))
            });
            moves.chain([(pile, ZPoly::one())])
        };
        let determinant = Matrix::from_sparse_rows((0..target).map(row)).unwrap().determinant();
        let (start, weights) = (random.below(target), steps.weights());
        let all = by_levels(weights, target, 0..target, &context).unwrap().0;
        let expected = (all[start].clone(), determinant.unwrap());
        assert_eq!(unreduced(weights, target, start, &context).unwrap(), expected);
    });
}

#[test]
fn the_split_by_final_pile_is_that_of_equations_28_to_31() {
    let (context, [up, down, total]) = (Context::new(), [2, 3, 5].map(BigInt::from));
    for target in 2..8 {
        let (parts, determinant) = split_by_final_pile(&up, &down, target, &context).unwrap();
        for (start, parts) in parts.iter().enumerate() {
            let named = |(pile, part): (usize, &ZPoly)| {
                (pile.to_string(), unscale(part, &determinant, &total, &context).unwrap())
            };
            let reached = (target..).zip(parts).filter(|(_, part)| !part.is_zero());
            let expected: Vec<_> = reached.map(named).collect();
            let length = game("2:2/5,-1:3/5", target as u64).length(start as u64).unwrap();
            assert_eq!(length.outcome_generating_functions().unwrap(), expected);
        }
    }
}

#[test]
fn known_values_hold() {
    let shorter = game("1,-1", 4).length(1).unwrap();
    assert_eq!(shorter.generating_function().unwrap(), function("x^3/(8-6x^2-x^3)"));
    let means: Vec<_> = (1..=7).map(|target| pile("2,-1", target).mean().unwrap()).collect();
    assert_eq!(texts(&means), ["2", "2", "14/3", "28/5", "8", "124/13", "82/7"]);
    assert_eq!(pile(ROULETTE, 35).survival_function().unwrap(), function("37/(37-36x)"));
}

#[test]
fn the_fair_game_has_the_moments_of_propositions_4_to_6() {
    for (n, s) in [(1i64, 0i64), (5, 2), (12, 0), (12, 11)] {
        let moments = game("1,-1", n as u64).length(s as u64).unwrap().moments(3).unwrap();
        let (a, s) = (n * (n + 1), s * (s + 1));
        let over = |top: i64, bottom: i64| rational::ratio(((a - s) * top).into(), bottom.into());
        let cubed = over(61 * a * a - 14 * a * s + s * s - 23 * a + 7 * s - 3, 15);
        assert_eq!(moments.raw(), [q("1"), over(1, 1), over(5 * a - s - 1, 3), cubed]);
        let skew = over(16 * (a * a + a * s + s * s) - 8 * (a + s) - 3, 15);
        assert_eq!(moments.central(), [q("1"), q("0"), over(2 * a + 2 * s - 1, 3), skew]);
    }
}

#[test]
fn reflection_counts_the_paths_at_every_turn() {
    let context = Context::new();
    for (n, s) in (1..7).flat_map(|n| (0..n).map(move |s| (n, s))) {
        let game = game("1:1/3,-1:2/3", n);
        let counts = super::game("1,-1", n).length(s).unwrap().counts(60, &context).unwrap();
        for (k, count) in (0..).zip(&counts) {
            let reflected = crate::pile::paths::count_by_reflection(n, s, k, &context);
            assert_eq!(&reflected.unwrap(), count);
            assert_eq!(&game.path_count(s, k).unwrap(), count);
        }
    }
}

#[test]
fn theorem_8_holds_on_its_regions() {
    for (n, s) in (1..7i64).flat_map(|n| (0..n).map(move |s| (n, s))) {
        for t in -s..=2 * n + s {
            let (k, even) = (n + t, (t + s) % 2 == 0);
            let (distance, falls) =
                if even { (n - s, (t + s) / 2) } else { (n + s + 1, (t - s - 1) / 2) };
            if even || t + s < 2 * n {
                let expected = if falls < 0 { 0 } else { distance * binomial(k, falls) / k };
                assert_eq!(
                    game("1,-1", n as u64).path_count(s as u64, k as u64),
                    Ok(expected.into())
                );
            }
        }
    }
}

#[test]
fn path_counts_ignore_the_chances() {
    // 2 alone; −1 then 2; and −1, −1, 2.
    let counts = [1, 2, 3].map(|turn| game("2:1/9,-1:8/9", 2).path_count(0, turn).unwrap());
    assert_eq!(counts, [1, 1, 1].map(BigInt::from));
    assert_eq!(game("1,2,2", 3).path_count(0, 2), Ok(3.into()));
    assert_eq!(game("1,2", 3).path_count(0, u64::MAX), Ok(0.into()));
}

#[test]
fn quantiles_of_a_very_long_game_need_no_stepping() {
    let found = pile("1:1/3,-1:2/3", 60).quantiles([q("1/2"), q("19/20")]).unwrap();
    assert_eq!(found[0], Some(4794865741950995795u64.into()));
    assert!(found[1] > Some(u64::MAX.into()));
}

#[test]
fn quantiles_settle_ties_and_near_ties() {
    let coin = pile("1,-1", 1);
    let tie = q("1") - rational::ratio(1.into(), integer::pow(&2.into(), 200));
    let above = &tie + rational::ratio(1.into(), integer::pow(&2.into(), 900));
    let found = coin.quantiles([q("3/4"), q("0"), q("1/2"), tie, above, q("1")]).unwrap();
    assert_eq!(
        found,
        [Some(2), Some(0), Some(1), Some(200), Some(201), None].map(|k| k.map(BigInt::from))
    );
    assert_eq!(pile("1,2", 5).quantiles([1]).unwrap(), [Some(5.into())]);
    assert_eq!(coin.quantiles([2]), Err(Error::NotAChance("2".into())));
}

#[test]
fn a_game_that_is_over_at_the_start_has_length_0() {
    for length in
        [pile("1,-1", 0), game("-1", 3).length(3).unwrap(), game("1", 3).length(u64::MAX).unwrap()]
    {
        assert_eq!(length.generating_function().unwrap(), function("1"));
        assert_eq!(length.survival_function().unwrap(), function("0"));
        assert_eq!(texts(&length.moments(2).unwrap().raw()), ["1", "0", "0"]);
        assert_eq!(length.quantiles([1]).unwrap(), [Some(0.into())]);
        assert_eq!(length.outcomes().unwrap()[0].1, q("1"));
    }
}

#[test]
fn a_game_that_cannot_end_has_no_mean() {
    for length in [pile("-1", 3), pile("0", 3), pile("1:0,-1:1", 3), pile("reset", u64::MAX)] {
        assert_eq!(length.mean(), Err(Error::CannotEnd));
        assert_eq!(length.moments_given_end(1), Err(Error::CannotEnd));
        assert_eq!((length.end_probability().unwrap(), length.shortest()), (q("0"), None));
        assert_eq!(length.survival_function().unwrap(), function("1/(1-x)"));
        assert_eq!(length.quantiles([q("1/2")]).unwrap(), [None]);
    }
}

#[test]
fn odd_steps_have_the_right_answers() {
    let g = |law, target| pile(law, target).generating_function().unwrap();
    assert_eq!(g("1:1,-1:0", 4), function("x^4"));
    assert_eq!(g("1,0", 3), function("(x/(2-x))^3"));
    assert_eq!(g("6,-3", 19), g("2,-1", 7));
    assert_eq!(g("10^18,-1", 10), function("x/(2-x)"));
    assert_eq!(g("10^18,-1", 1_000_000_000_000), function("x/(2-x)"));
    assert_eq!(g("1,-10^18", 5), g("1,reset", 5));
    assert_eq!(g("1e18,-1e18", 5_000_000_000_000_000_000), g("1,-1", 5));
    let near_the_top = game("d2", u64::MAX).length(u64::MAX - 2).unwrap();
    assert_eq!(near_the_top.mean().unwrap(), q("3/2"));
}

#[test]
fn stepping_past_its_first_stage_agrees_with_the_search() {
    let (length, context) = (pile("2,-1", 400), Context::new());
    let levels = [q("1/4"), q("19/20")];
    let searched = length.quantiles_by_search(&levels.each_ref(), &q("1"), &context).unwrap();
    // This limit leaves room for stepping, but not for the search.
    let tight = context.limit(Limit::Work, 20_000_000);
    assert!(length.quantiles_by_search(&levels.each_ref(), &q("1"), &tight).is_err());
    let stepped = length.quantiles_with(levels, &tight).unwrap();
    assert_eq!(stepped, searched.into_iter().map(Some).collect::<Vec<_>>());
}

#[test]
fn large_games_agree_with_the_general_solver_and_the_known_variance() {
    for law in ["2:1/3,-1:2/3", ROULETTE, "1,-3", "1:2/3,-20:1/3"] {
        let length = game(law, 150).length(7).unwrap();
        let general =
            length.live().walk(&Context::new()).unwrap().generating_function(7, &Context::new());
        assert_eq!(length.generating_function().unwrap(), general.unwrap());
    }
    let a = BigInt::from(10_000 * 10_001);
    assert_eq!(
        pile("1,-1", 10_000).variance().unwrap(),
        rational::ratio(&a * (2 * &a - 1), 3.into())
    );
}
