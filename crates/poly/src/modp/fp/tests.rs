use num_bigint::BigUint;

use super::*;
use crate::Context;
use crate::arith::transform::Shape;
use crate::base::tuning::SPARE_BUFFER_MAX_QUADS;
use crate::testing::{Random, check, check_all_paths};

const LENGTHS: [usize; 14] = [0, 1, 2, 23, 24, 47, 48, 64, 65, 97, 129, 300, 513, 1100];

fn prime_field(random: &mut Random) -> Field {
    let own = crate::lift::prime(0);
    Field::new(random.pick(&[
        2,
        3,
        257,
        12289,
        998244353,
        (1 << 30) - (1 << 18) + 1,
        1_000_000_007,
        own,
        own,
        (1 << 61) - 1,
        u64::MAX - 58,
    ]))
}

fn residues(random: &mut Random, field: Field, length: usize) -> Vec<u64> {
    let style = random.below(6);
    let mut residue = || match style {
        0 => field.modulus() - 1,
        1 if random.below(8) > 0 => 0,
        _ => field.reduce_word(random.word()),
    };
    (0..length).map(|_| residue()).collect()
}

fn any_residues(random: &mut Random, field: Field) -> Vec<u64> {
    let length = random.pick(&LENGTHS);
    residues(random, field, length)
}

fn unit_ended(random: &mut Random, field: Field) -> Vec<u64> {
    [vec![1], any_residues(random, field), vec![field.modulus() - 1]].concat()
}

#[test]
fn word_arithmetic_matches_wide_integers() {
    check_all_paths(2000, |random| {
        let modulus = (random.word() >> random.below(63)).max(2);
        let modulus =
            random.pick(&[modulus, modulus, u64::MAX, 1 << 63, (1 << 30) - 1, (1 << 32) - 1]);
        let (field, m) = (Field::new(modulus), u128::from(modulus));
        let [a, b] = residues(random, field, 2)[..] else { unreachable!() };
        let (x, y) = (u128::from(a), u128::from(b));
        assert_eq!(
            [field.add(a, b), field.sub(a, b), field.mul(a, b)].map(u128::from),
            [(x + y) % m, (x + m - y) % m, x * y % m]
        );
        assert_eq!(u128::from(field.dot(&[a; 99], &[b; 99])), x * y % m * 99 % m);
        let (count, word) = (random.pick(&[1, 4, 16, 17]), random.word());
        let (left, right, sum) = (vec![a; count], vec![b; count], x * y % m * count as u128 % m);
        let middle = mul_naive(field, &left, &right, count - 1..count)[0];
        assert_eq!([field.dot_reversed(&left, &right), middle].map(u128::from), [sum; 2]);
        assert_eq!(
            [field.mul_residues(a, b), field.reduce_word(word)],
            [field.mul(a, b), word % modulus]
        );
        assert_eq!(u128::from(scaled(field, &[a], b)[0]), x * y % m);
        assert_eq!(
            field.inv(a).map(|i| field.mul(i, a)),
            (num_integer::gcd(a, modulus) == 1).then_some(1)
        );
        let bits = random.pick(&[400, 700, 1500]);
        let long = random.integer(bits);
        let expected =
            u64::try_from(crate::arith::integer::modulo(&long, &modulus.into())).unwrap();
        assert_eq!([field.reduce(&long), field.reduce_all(&[long])[0]], [expected; 2]);
    });
}

#[test]
fn products_match_schoolbook_in_any_window() {
    check_all_paths(500, |random| {
        let composite = Field::new(random.pick(&[4097, 1 << 40, u64::MAX]));
        let field = if random.below(6) == 0 { composite } else { prime_field(random) };
        let lengths = [random.below(1500), random.below(1500)];
        let [a, b] = lengths.map(|length| residues(random, field, length));
        let total = a.len() + b.len();
        let start = random.below(2) * random.below(total + 2);
        let window = start..start + random.below(total + 2);
        assert_eq!(mul_window(field, &a, &b, window.clone()), mul_naive(field, &a, &b, window));
        assert_eq!(mul(field, &a, &a), trimmed(mul_naive(field, &a, &a, 0..2 * a.len())));
    });
}

#[test]
fn long_products_have_the_right_value_at_a_point() {
    check_all_paths(24, |random| {
        let field = prime_field(random);
        let lengths = [1 << 15, random.below(1 << 16) + 1];
        let [a, b] = lengths.map(|length| residues(random, field, length));
        let point = field.reduce_word(random.word());
        let value =
            |f: &[u64]| f.iter().rev().fold(0, |sum, &c| field.add(field.mul(sum, point), c));
        assert_eq!(value(&mul(field, &a, &b)), field.mul(value(&a), value(&b)));
    });
}

#[test]
fn the_largest_sums_fit_their_primes() {
    check_all_paths(600, |random| {
        let field = Field::new(2 + (random.word() >> random.between(31, 63)));
        let size = 16 << random.below(9);
        let plan = super::mul::Plan::new(field, Shape::cyclic(size));
        let top = plan.forward(&vec![field.modulus() - 1; size]);
        assert_eq!(plan.sum_of_products([&top; 4], 1..4), [field.reduce_word(2 * size as u64); 3]);
    });
}

#[test]
fn spectra_too_long_to_be_kept_give_the_same_window() {
    check(2, |random| {
        let field = Field::new(random.pick(&[1_000_000_007, (1 << 61) - 1]));
        let length = 4 * SPARE_BUFFER_MAX_QUADS + 1000;
        let [a, b] = [length, 5].map(|length| residues(random, field, length));
        let window = 5 + random.below(900)..length;
        assert!(mul_transform(field, &a, &b, window.clone()) == mul_naive(field, &a, &b, window));
    });
}

#[test]
fn divisions_match_their_naive_twins() {
    check_all_paths(300, |random| {
        let field = prime_field(random);
        let (a, b, count) =
            (trimmed(any_residues(random, field)), unit_ended(random, field), random.below(2500));
        let short = [&b[..b.len().min(random.between(13, 17) as usize) - 1], &[1]].concat();
        assert_eq!(div_rem(field, &a, &short), div_rem_naive(field, &a, &short));
        let expected = div_rem_naive(field, &a, &b);
        assert_eq!(div_rem(field, &a, &b), expected);
        assert_eq!(Modulus::new(field, &b).reduce(&a), expected.1);
        let (ring, other) =
            (Modulus::new(field, &b), trimmed(residues(random, field, b.len() - 1)));
        assert_eq!(ring.times(&other)(&expected.1), ring.mul(&expected.1, &other));
        let low = head(&a, short.len() + random.below(short.len() + 1));
        assert_eq!(Modulus::new(field, &short).reduce(low), div_rem_naive(field, low, &short).1);
        let series = series_div_naive(field, &a, &b, count + 1);
        assert_eq!(series_div(field, &a, &b, count + 1), series);
        assert_eq!(
            far_term(field, a.clone(), &b, &BigUint::from(count), &Context::new()),
            Ok(series[count])
        );
    });
}

#[test]
fn power_sums_round_trip() {
    check_all_paths(60, |random| {
        let field = Field::new(random.pick(&[crate::lift::prime(1), 1_000_000_007]));
        let f = unit_ended(random, field);
        assert_eq!(from_power_sums(field, &power_sums(field, &f, f.len() - 1)), f);
    });
}

#[test]
fn half_gcd_matches_euclid() {
    check_all_paths(120, |random| {
        let field = prime_field(random);
        let [a, b, common] = [(); 3].map(|()| unit_ended(random, field));
        let (mut f, mut g) = (mul(field, &a, &common), mul(field, &b, &common));
        let fast = gcd(field, &f, &g);
        while !g.is_empty() {
            (f, g) = (g.clone(), div_rem_naive(field, &f, &g).1);
        }
        assert_eq!(fast, monic(field, &f));
        let product =
            inverse_mod(field, &a, &b).map(|inverse| Modulus::new(field, &b).mul(&inverse, &a));
        assert_eq!(product, (fast.len() == common.len()).then(|| vec![1]));
    });
}

#[test]
fn the_three_searches_for_a_rule_agree() {
    check_all_paths(300, |random| {
        let field = prime_field(random);
        let (a, b, count) =
            (any_residues(random, field), unit_ended(random, field), random.pick(&LENGTHS));
        let most = random.pick(&[80, 80, 240]);
        let (a, b) = (head(&a, random.below(most)), head(&b, 1 + random.below(most)));
        let mut terms = series_div(field, a, b, count);
        if count > 0 && random.below(3) == 0 {
            terms[random.below(count)] = 1;
        }
        let profile = berlekamp_massey_from(field, &terms, usize::MAX);
        assert_eq!(berlekamp_massey(field, &terms), profile);
        assert_eq!(pade(field, &terms), profile);
        let errors = mul_naive(field, &profile.rule, &terms, 0..count);
        assert_eq!((profile.rule.len() - 1..count).find(|&k| errors[k] != 0), profile.failure);
    });
}
