use std::ops::ControlFlow;

use cfinite_poly::kernel::testing::{check, q};
use cfinite_poly::{Context, Progress};

use super::plays::random_steps;
use super::{game, pile};
use crate::{Error, Race, Step, Steps};

#[test]
fn laws_are_read_in_every_form() {
    let read = |text: &str| text.parse::<Steps>().unwrap().to_string();
    assert_eq!(read(" { −1, +1 } "), "1,-1");
    assert_eq!(read("1:0.25, -1:3/4, 7:0,"), "1:1/4,-1:3/4");
    assert_eq!(read("reset,1,1"), "1:2/3,reset:1/3");
    assert_eq!(read("d3"), "3,2,1");
    assert_eq!(read("2d2"), "4:1/4,3:1/2,2:1/4");
    assert_eq!(read("10^18,-1e18"), "1000000000000000000,-1000000000000000000");
    assert_eq!(Steps::dice(2, 6).unwrap().chances()[5], (Step::Move(7), q("1/6")));
}

#[test]
fn a_bad_law_names_the_cause() {
    for (text, cause) in [
        ("", "at least one step"),
        ("1,,2", "`` is not a step"),
        ("1 -1", "`1 -1` is not a step"),
        ("1 2", "`1 2` is not a step"),
        ("1-6", "`1-6` is not a step"),
        ("1.5", "`1.5` is not a step"),
        ("2^63", "`2^63` is not a step"),
        ("1:1/3,-1:1/3", "sum to 2/3"),
        ("1:3/2,-1:-1/2", "3/2 does not"),
        ("1:1/2,-1", "`-1` has no chance"),
        ("1:half", "`half` is not a chance"),
        ("1:1/0", "`1/0` is not a chance"),
        ("d0", "needs a face"),
        ("99999999999999999999d1", "below 2^63"),
    ] {
        let error = text.parse::<Steps>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn whatever_is_read_or_built_reads_back() {
    let pieces = [
        "1", "2", "0", "-", ",", ",", ":", "/", "d", "reset", ".", " ", "é", "{", "}", "^", "+",
        "k", "%", "..", "*",
    ];
    check(2000, |random| {
        let noise: String = (0..random.below(7)).map(|_| random.pick(&pieces)).collect();
        for steps in noise.parse().into_iter().chain([random_steps(random, 5)]) {
            assert_eq!(steps.to_string().parse(), Ok(steps));
        }
    });
}

#[test]
fn absurd_sizes_are_refused() {
    let fair = |target| pile("1,-1", target);
    let long = Race::new(vec![fair(100_000); 2]).unwrap();
    let crowded = Race::new(vec![fair(10); 1000]).unwrap();
    let errors = [
        game("1,-1", 1_000_000_000_000).length(0).err(),
        game("1,-1", 1_000_000_000_000).cross_check().err(),
        game("1,-1", 1_000_000_000_000).path_count(0, u64::MAX).err(),
        fair(10).moments(1_000_000_000).err(),
        fair(0).moments(usize::MAX).err(),
        fair(10).chances(usize::MAX).err(),
        fair(10).chance(u64::MAX).err(),
        fair(1_000_000).generating_function().err(),
        long.win_probabilities().err(),
        long.turns_generating_function().err(),
        long.cross_check().err(),
        crowded.win_probabilities().err(),
        crowded.moments(2).err(),
        crowded.cross_check().err(),
        crowded.rounded_win_chances(usize::MAX).err(),
        Race::new(vec![fair(1); 50_000]).unwrap().turns_generating_function().err(),
        Race::new([fair(3)]).unwrap().moments(1_000_000_000).err(),
        Race::new(std::iter::repeat_n(fair(1), usize::MAX)).err(),
        "d1000000000000".parse::<Steps>().err(),
        "1000000d6".parse::<Steps>().err(),
        "1:9^9^9^9".parse::<Steps>().err(),
    ];
    for (case, error) in errors.into_iter().enumerate() {
        let is_limit = matches!(error, Some(Error::Algebra(cfinite_poly::Error::Limit { .. })));
        assert!(is_limit, "case {case}: {error:?}");
    }
}

#[test]
fn an_observer_can_cancel() {
    let impatient = Context::new().observer(|_: &Progress| ControlFlow::Break(()));
    let race = Race::new(vec![pile("2,-1", 9); 2]).unwrap();
    let errors = [
        game("2,-1", 9).cross_check_with(&impatient).err(),
        pile("2,-1", 9).quantiles_with([q("1/2")], &impatient).err(),
        race.win_probabilities_with(&impatient).err(),
    ];
    assert_eq!(errors.to_vec(), vec![Some(cfinite_poly::Error::Cancelled.into()); 3]);
}

#[cfg(feature = "serde")]
#[test]
fn rules_survive_serde_and_are_checked() {
    use serde_json::{from_str, to_string};

    use crate::first_to::{FirstTo, WinBy};
    use crate::subtraction::SubtractionGame;
    use crate::{Board, Chain, PileGame};

    let text = r#"{"steps":"1:1/3,reset:2/3","target":"10"}"#;
    assert_eq!(from_str::<PileGame>(text).unwrap(), game("1,reset,reset", 10));
    assert_eq!(to_string(&game("1,reset,reset", 10)).unwrap(), text);
    assert!(from_str::<PileGame>(&text.replace("2/3", "1/3")).is_err());

    let text = r#"{"steps":"2,1","target":"9","overshoot":"stay","jumps":[["1","5"]]}"#;
    assert_eq!(to_string(&from_str::<Board>(text).unwrap()).unwrap(), text);
    assert!(from_str::<Board>(&text.replace('5', "50")).is_err());

    // Where fields have no names, a fifth is read only if it is announced.
    let unnamed = |text: &str| from_str::<Board>(text).map(|board| board.floor().to_string());
    assert_eq!(unnamed(r#"["2,1","9","stay",[]]"#).unwrap(), "stay");
    assert_eq!(unnamed(r#"["2,1","9","stay+",[],["ruin",[],[],[],[]]]"#).unwrap(), "ruin");
    assert!(unnamed(r#"["2,1","9","stay+",[]]"#).is_err());

    let rules = r#""floor":"ruin","chance_jumps":[["2",[["0","1/3"],["2","2/3"]]]],"again":["2"]"#;
    let text =
        text.replace('}', &format!(r#","rules":{{{rules},"repeat":["3"],"skip":[["4","2"]]}}}}"#));
    assert_eq!(to_string(&from_str::<Board>(&text).unwrap()).unwrap(), text);
    assert!(from_str::<Board>(&text.replace("2/3", "1/3")).is_err());
    assert!(from_str::<Board>(&text.replace("repeat", "redo")).is_err());

    let text = r#"{"ends":["end"],"moves":[["a",[["a","1/3"],["end","2/3"]]]]}"#;
    assert_eq!(to_string(&from_str::<Chain>(text).unwrap()).unwrap(), text);
    assert!(from_str::<Chain>(&text.replace("2/3", "1/3")).is_err());

    let text = r#"{"target":"5","regime":{"constant":"3/5"},"score":["0","1"]}"#;
    assert_eq!(to_string(&from_str::<FirstTo>(text).unwrap()).unwrap(), text);
    assert!(from_str::<FirstTo>(&text.replace("3/5", "5/3")).is_err());
    assert!(from_str::<FirstTo>(&text.replacen('{', r#"{"lead":"2","#, 1)).is_err());

    let text = r#"{"target":"11","lead":"2","chance":"11/20","score":["12","11"]}"#;
    assert_eq!(to_string(&from_str::<WinBy>(text).unwrap()).unwrap(), text);
    assert!(from_str::<WinBy>(&text.replace("12", "14")).is_err());

    let text = r#"{"takes":["1","2"],"play":"misere"}"#;
    assert_eq!(to_string(&from_str::<SubtractionGame>(text).unwrap()).unwrap(), text);
    assert!(from_str::<SubtractionGame>(&text.replace('1', "0")).is_err());
    assert!(from_str::<SubtractionGame>(&text.replacen('{', r#"{"piles":"2","#, 1)).is_err());
}
