use std::fmt;

use cfinite_poly::kernel::testing::{check, q};
use itertools::Itertools;

use super::Sample;
use crate::{BigRational, Chain, Context, Costs, Error, ErrorKind, Limit};

#[test]
fn exploring_finds_the_chain_that_was_written_out() {
    check(60, |random| {
        let sample = Sample::new(random, 8);
        let moves = |&place: &usize| sample.matrix.get(place).into_iter().flatten().enumerate();
        let explored = Chain::explore(sample.start, moves).unwrap();
        assert_eq!(explored.length().chances(6), sample.length().chances(6));
        let shares = explored.long_run().unwrap();
        for (place, share) in sample.long_run().into_iter().enumerate() {
            assert_eq!(shares.get(&place).cloned().unwrap_or_default(), share);
        }
        for state in explored.states() {
            assert_eq!(explored.name(state), Ok(&state.to_string()[..]));
            let written = sample.chain.length(&state.to_string()).unwrap();
            assert_eq!(explored.length_from(state).unwrap().mean(), written.mean());
        }
        assert!(explored.ends().iter().all(|&end| end >= sample.matrix.len()));
        assert_eq!(explored.length_from(&99), Err(Error::NotExplored("99".into())));
    });
}

#[test]
fn states_that_print_alike_stay_apart() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Secret(u8);
    impl fmt::Debug for Secret {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(if self.0 == 3 { "? #2" } else { "?" })
        }
    }
    let moves =
        |state: &Secret| (1..4).filter(|_| state.0 == 0).map(|n| (Secret(n), (n, 6))).collect_vec();
    let outcomes = Chain::explore(Secret(0), moves).unwrap().outcomes().unwrap();
    assert_eq!([1, 2, 3].map(|n| outcomes[&Secret(n)].to_string()), ["1/6", "1/3", "1/2"]);
}

#[test]
fn faulty_or_endless_rules_are_refused_with_their_state() {
    let fault = |chance: (i32, i32)| {
        let moves = |&n: &u8| vec![(n + 1, if n == 2 { chance } else { (1, 1) })];
        Chain::explore(0, moves).unwrap_err().to_string()
    };
    assert_eq!(fault((1, 2)), "from `2`, the chances sum to 1/2, not 1");
    assert_eq!(fault((0, 1)), "from `2`, the chances sum to 0, not 1");
    assert!(
        [(3, 2), (-1, 2), (1, 0)].into_iter().all(|chance| fault(chance).starts_with("from `2`, "))
    );

    let small = Context::new().limit(Limit::Memory, 1 << 20);
    let longer = |word: &Vec<u8>| [([&word[..], &[0]].concat(), 1)];
    for error in [
        Chain::explore_with(0_u64, |n| [(n + 1, 1)], &small).unwrap_err(),
        Chain::explore_with(0_u64, |_| std::iter::repeat((0, 0)), &small).unwrap_err(),
        Chain::explore_with(Vec::new(), longer, &small).unwrap_err(),
    ] {
        assert_eq!((error.kind(), error.limit()), (ErrorKind::Limit, Some(Limit::Memory)));
        assert!(error.to_string().contains("in the moves from `") && error.to_string().len() < 250);
    }
}

#[test]
fn a_faulty_matrix_is_refused_with_its_row() {
    let read = |rows: &[&str]| {
        let rows = rows.iter().map(|row| row.split(' ').map(q).collect::<Vec<BigRational>>());
        Chain::from_matrix(["a", "b"], rows).map_err(|error| error.to_string())
    };
    let moves = [("b", [("a", (1, 3)), ("b", (2, 3))])];
    assert_eq!(read(&["1 0", "1/3 2/3"]), Ok(Chain::new(["a"], moves).unwrap()));
    for (rows, message) in [
        (&["1 0", "1/3 1/3"][..], "from `b`, the chances sum to 2/3, not 1"),
        (&["0 0", "0 1"], "from `a`, the chances sum to 0, not 1"),
        (&["1 0", "-1 2"], "from `b`, a chance must lie between 0 and 1, and -1 does not"),
        (&["1 0", "1"], "the row of `b` is too short"),
        (&["1 0 0", "0 1"], "the row of `a` is too long"),
        (&["1 0"], "`b` has no row"),
        (&["1 0", "0 1", "0 1"], "there are too many rows"),
    ] {
        assert!(read(rows).unwrap_err().starts_with(message), "{:?}", read(rows));
    }
}

#[test]
fn a_cost_needs_its_state_and_its_move() {
    let chain = Chain::new(["b", "c"], [("a", [("b", 1)])]).unwrap();
    let fault = |costs: Costs| chain.length("a").unwrap().cost_moments(&costs, 1).unwrap_err();
    assert_eq!(fault(Costs::new().at("d", 1)), Error::UnknownState("d".into()));
    assert_eq!(fault(Costs::new().on_move("a", "d", 1)), Error::UnknownState("d".into()));
    assert!(fault(Costs::new().on_move("a", "c", 1)).to_string().contains("`a -> c`"));
    assert!(fault(Costs::new().on_move("b", "a", 1)).to_string().contains("`b -> a`"));
    assert!(matches!(fault(Costs::new().at("a", (1, 0))), Error::Algebra(_)));
}

#[test]
fn rows_keep_their_own_denominators() {
    // A common denominator would have 4,300 bits in each of 6,000 weights.
    let tight = Context::new().limit(Limit::Memory, 3 << 20);
    let moves = |&n: &u32| {
        (0..2).filter(move |_| n < 3000).map(move |up| (n + up, ([n, 1][up as usize], n + 1)))
    };
    let length = Chain::explore(0, moves).unwrap().length();
    assert_eq!(length.certified_with(7, &tight).mean().unwrap().decimal(7).unwrap(), "4501500");
    assert_eq!(length.mean(), Ok(q("4501500")));
    assert_eq!(length.chances_with(3, &tight).unwrap_err().kind(), ErrorKind::Limit);
}
