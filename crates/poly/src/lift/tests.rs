use super::reduce::reduce_by_each;
use super::*;
use crate::base::tuning::{CRT_LEAF_PRIMES, CRT_RUN_LEN};
use crate::testing::check_both_paths;

fn fields(count: usize) -> Vec<Field> {
    (0..count).map(prime).map(Field::new).collect()
}

fn reduce_naive(fields: &[Field], values: &[BigInt]) -> Vec<Vec<u64>> {
    let residue = |value, field: &Field| integer::modulo(value, &field.modulus().into());
    let list =
        |field| values.iter().map(|value| residue(value, field).try_into().unwrap()).collect();
    fields.iter().map(list).collect()
}

#[test]
fn blocks_reduce_as_division_does() {
    check_both_paths(60, |random| {
        let (fields, count) = (fields(random.pick(&[1, 2, 5])), random.pick(&[0, 15, 16, 17, 50]));
        let value = |_| {
            let bits = random.pick(&[1, 32, 64, 65, 4096, 4097, 20_000]);
            random.integer(bits)
        };
        let values: Vec<BigInt> = (0..count).map(value).collect();
        assert_eq!(reduce_by_each(&fields, &values), reduce_naive(&fields, &values));
    });
}

#[test]
fn lifting_undoes_reducing_up_to_the_bound() {
    check_both_paths(24, |random| {
        let leaf = CRT_LEAF_PRIMES;
        let primes = random.pick(&[1, 2, 63, 64, 65, leaf, leaf + 1, 2 * leaf + 3]);
        let count = if primes < 3 { 17 * CRT_RUN_LEN + 1 } else { random.pick(&[4, 16, 70, leaf]) };
        let primes: Vec<u64> = (0..primes).map(prime).collect();
        let bound = product(&primes) * 49u8 / 100u8;
        // The residues of −1 are the largest there are.
        let mut values = vec![bound.clone(), -&bound, BigInt::from(-1), BigInt::ZERO];
        values.resize_with(count, || random.integer(bound.bits() - 1));
        let lifted = Lifted::new(&primes, reduce_naive(&fields(primes.len()), &values));
        assert!(lifted.integers() == values);
        let negated: Vec<BigInt> = values[1..].iter().map(|value| -value).collect();
        assert!(lifted.quotients(1..count, &BigInt::from(-1)) == negated);
    });
}
