use cfinite_poly::kernel::Field;
use cfinite_poly::kernel::testing::check;
use cfinite_poly::{BigInt, Matrix};
use itertools::{Itertools, iproduct};

use super::{Relations, least};

#[test]
fn the_least_relation_is_the_first_dependence_of_exact_ranks() {
    check(200, |random| {
        let (height, width) = (1 + random.below(7), 1 + random.below(6));
        let mut column = |_| (0..height).map(|_| BigInt::from(random.between(0, 2))).collect_vec();
        let mut columns = (0..width).map(&mut column).collect_vec();
        columns.iter_mut().for_each(|column| column[0] = 1.into());
        let rank = |rows: usize, count: usize| {
            Matrix::new(columns[..count].iter().map(|column| &column[..rows]))
                .unwrap()
                .rank()
                .unwrap()
        };
        let field = Field::new(1_000_003);
        let images = columns.iter().map(|column| field.reduce_all(column));
        let image = least(field, images, usize::MAX, |_| true);
        let dependent = (1..=width).find(|&count| rank(height, count) < count);
        assert_eq!(image.as_ref().map(|image| image.support.last().unwrap() + 1), dependent);
        if let Some((image, count)) = image.zip(dependent) {
            let adds_nothing = |&row: &usize| rank(row + 1, count) == rank(row, count);
            assert_eq!(image.predicted, (1..height).filter(adds_nothing).collect_vec());
        }
    });
}

#[test]
fn series_have_the_relations_of_their_shifted_columns() {
    check(200, |random| {
        let (field, rows, unknowns) = (Field::new(5), 2 + random.below(9), 1 + random.below(9));
        let mut series = |_| (0..rows).map(|_| 1 + random.word() % 4).collect();
        let series: Vec<Vec<u64>> = (0..3).map(&mut series).skip(rows % 2).collect();
        let shifted =
            |(power, f): (usize, &Vec<u64>)| [&vec![0; power], &f[..rows - power]].concat();
        let dense = least(field, iproduct!(0..rows, &series).map(shifted), unknowns, |_| true);
        let found = Relations::of_series(field, &series, rows, unknowns).least(|_| true);
        assert_eq!(
            found.map(|it| (it.support, it.predicted)),
            dense.map(|it| (it.support, it.predicted))
        );
    });
}
