//! Dice as players write them, against a list of all throws.

use cfinite_poly::kernel::testing::{check, q};
use itertools::Itertools;

use crate::{ErrorKind, Step, Steps};

fn law(text: &str) -> Steps {
    text.parse().unwrap()
}

#[test]
fn sums_of_pools_agree_with_listing_every_throw() {
    check(200, |random| {
        let constant = random.between(-3, 3);
        let (mut text, mut sums) = (constant.to_string(), vec![constant]);
        for _ in 0..1 + random.below(2) {
            let (count, faces) = (1 + random.below(4), random.between(1, 4));
            let (named, factor) = (1 + random.below(count), random.pick(&[1, 1, -1, 3, -2, 0]));
            let (rule, kept) = random.pick(&[
                (String::new(), 0..count),
                (format!("kh{named}"), count - named..count),
                (format!("kl{named}"), 0..named),
                (format!("dh{}", count - named), 0..named),
                (format!("dl{}", count - named), count - named..count),
            ]);
            text += &format!("{factor:+}*{count}d{faces}{rule}");
            let throws = (0..count).map(|_| 1..=faces).multi_cartesian_product();
            let sum = |dice: Vec<i64>| {
                dice.into_iter().sorted().collect_vec()[kept.clone()].iter().sum::<i64>()
            };
            let values = throws.map(sum).collect_vec();
            sums = sums.iter().cartesian_product(&values).map(|(a, b)| a + factor * b).collect();
        }
        assert_eq!(law(&text), Steps::uniform(sums).unwrap(), "{text}");
    });
}

#[test]
fn each_spelling_means_what_players_mean() {
    for (text, meaning) in [
        ("d6+3", "4,5,6,7,8,9"),
        ("1D6 − 1", "0,1,2,3,4,5"),
        ("d2-d2", "-1,0,0,1"),
        ("-d3", "-1,-2,-3"),
        ("2d6+d4", "d4+d6+d6"),
        ("4d6kh3", "4d6dl1"),
        ("2d2kh", "1,2,2,2"),
        ("d3x10", "10,20,30"),
        ("2dF", "2d3-4"),
        ("d%", "1..100"),
        ("1..6", "d6"),
        ("-1..1", "-1,0,1"),
        ("1..4,-2,-2,reset", "1,2,3,4,-2,-2,reset"),
        ("d2,reset", "1,2,reset,reset"),
        ("d6:5/6,reset:1/6", "1:5/36,2:5/36,3:5/36,4:5/36,5:5/36,6:5/36,reset:1/6"),
        ("1..2:1/2,d3:1/2", "1:5/12,2:5/12,3:1/6"),
        ("1:60%,-1:40 %", "1:3/5,-1:2/5"),
    ] {
        assert_eq!(law(text), law(meaning), "{text}");
    }
    assert_eq!(law("4d6kh3").chances()[0], (Step::Move(18), q("21/1296")));
    assert_eq!(law("500d2kh1").chances()[1], (Step::Move(1), q("1/2").pow(500)));
}

#[test]
fn a_bad_throw_is_named_and_a_huge_one_refused() {
    for (text, cause) in [
        ("1,d6+d0", "`d6+d0`: a throw needs a die"),
        ("0d6", "`0d6`: a throw needs a die"),
        ("2d6kh3", "no more than are thrown"),
        ("2d6dl2", "at least one die"),
        ("d6+", "`d6+` is not a step"),
        ("d6*d6", "`d6*d6` is not a step"),
        ("d6 d6", "`d6 d6` is not a step"),
        ("d6!", "`d6!` is not a step"),
        ("d6+9223372036854775807", "below 2^63"),
        ("6..1", "the smaller first"),
        ("1..", "not a range"),
        ("1:150%,2:-50%", "3/2 does not"),
    ] {
        let error = text.parse::<Steps>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    let many = ["d9000000"; 100].join(",");
    for text in ["1000000d6", "1000000d6kh500000", "-2^63..9223372036854775807", "0..10^18", &many]
    {
        let error = text.parse::<Steps>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{text}: {error}");
    }
}
