//! Both sides of each cutoff in the crates' `tuning.rs`.
//!
//! Where both algorithms can be called, they run side by side. Elsewhere the sizes straddle the
//! cutoff, and a step in the times shows that it is misplaced.

use std::time::Duration;

use cfinite_benches::inputs::{Generator, pile, sequence};
use cfinite_poly::kernel::{
    Field, fp, integer, lift, product_kronecker, product_multimodular, product_schoolbook,
    product_window, sum_of_products,
};
use cfinite_poly::{BigInt, BigRational, Context, ZPoly};
use criterion::{Criterion, criterion_group, criterion_main};

fn time<T>(criterion: &mut Criterion, name: String, job: impl Fn() -> T) {
    criterion.bench_function(&name, |b| b.iter(&job));
}

fn integers(c: &mut Criterion) {
    let mut random = Generator(1);
    for bits in [384, 512, 4096, 6336, 6400, 8192, 16_384] {
        let (a, b) = (random.integer(bits), random.integer(bits));
        time(c, format!("integer-product/num-bigint/{bits}"), || &a * &b);
        time(c, format!("integer-product/chosen/{bits}"), || integer::mul(&a, &b));
        time(c, format!("integer-product/transform/{bits}"), || integer::mul_transform(&a, &b));
    }
    for bits in [1024, 2560, 8192, 39_000, 41_000, 65_536] {
        let (a, b) = (random.integer(2 * bits), random.integer(bits));
        time(c, format!("integer-division/num-bigint/{bits}"), || &a / &b);
        time(c, format!("integer-division/chosen/{bits}"), || integer::div(&a, &b));
        time(c, format!("decimal/num-bigint/{bits}"), || b.to_string());
        time(c, format!("decimal/chosen/{bits}"), || integer::to_decimal(&b));
    }
    for bits in [99_000, 101_000] {
        let (a, b) = (random.integer(bits), random.integer(bits));
        time(c, format!("integer-gcd/chosen/{bits}"), || integer::gcd(&a, &b));
    }
}

fn integer_polynomials(c: &mut Criterion) {
    let mut random = Generator(1);
    for (length, bits) in [(16, 64), (32, 64), (64, 64), (8, 512), (16, 512), (32, 512)] {
        let [a, b] = [(); 2].map(|()| random.polynomial(length - 1, bits).into_coefficients());
        let (all, size) = (|| 0..2 * length - 1, format!("{length}x{bits}"));
        time(c, format!("zpoly-product/schoolbook/{size}"), || product_schoolbook(&a, &b, all()));
        time(c, format!("zpoly-product/kronecker/{size}"), || product_kronecker(&a, &b, all()));
        time(c, format!("zpoly-product/chosen/{size}"), || product_window(&a, &b, all()));
    }
    for (length, bits) in
        [(100_000, 64), (30_000, 128), (1000, 1024), (10_000, 1024), (10_000, 2048), (10_000, 4096)]
    {
        let [a, b] = [(); 2].map(|()| random.polynomial(length - 1, bits).into_coefficients());
        let (all, size) = (|| 0..2 * length - 1, format!("{length}x{bits}"));
        time(c, format!("long-product/kronecker/{size}"), || product_kronecker(&a, &b, all()));
        time(c, format!("long-product/many-primes/{size}"), || product_multimodular(&a, &b, all()));
    }
    for limbs in [60, 70] {
        let (short, long) = (random.polynomial(1000, 8), random.polynomial(1000, 64 * limbs));
        time(c, format!("slabs/chosen/{limbs}"), || &short * &long);
    }
    for bits in [6000, 6800] {
        let [a, b] = [(); 2].map(|()| random.polynomial(1000, bits).into_coefficients());
        time(c, format!("lift/product-tree/{bits}"), || product_multimodular(&a, &b, 0..2001));
    }
    for bits in [24_000, 28_000, 120_000] {
        let [common, a] = [(); 2].map(|()| random.polynomial(4, bits));
        let (f, g) = (&common * &a, &common * (a + ZPoly::one()));
        time(c, format!("lift/remainder-tree/{bits}"), || f.gcd(&g));
    }
}

fn word_polynomials(c: &mut Criterion) {
    let mut random = Generator(1);
    for (kind, field) in
        [("own-roots", Field::new(lift::prime(0))), ("any-prime", Field::new(u64::MAX - 58))]
    {
        for length in [16, 24, 32, 48, 64, 96, 128] {
            let [a, b] = [(); 2]
                .map(|()| field.reduce_all(random.polynomial(length - 1, 64).coefficients()));
            let all = || 0..2 * length - 1;
            time(c, format!("fp-product/{kind}/naive/{length}"), || {
                fp::mul_naive(field, &a, &b, all())
            });
            time(c, format!("fp-product/{kind}/transform/{length}"), || {
                fp::mul_transform(field, &a, &b, all())
            });
        }
    }
    let field = Field::new(lift::prime(0));
    let mut residues = |degree| field.reduce_all(random.polynomial(degree, 64).coefficients());
    for length in [24, 48, 64, 96] {
        let (a, b) = (residues(2 * length), residues(length));
        time(c, format!("fp-division/naive/{length}"), || fp::div_rem_naive(field, &a, &b));
        time(c, format!("fp-division/chosen/{length}"), || fp::div_rem(field, &a, &b));
        time(c, format!("fp-series/naive/{length}"), || fp::series_div_naive(field, &a, &b, 4000));
        time(c, format!("fp-series/chosen/{length}"), || fp::series_div(field, &a, &b, 4000));
    }
    for length in [160, 310, 330, 640] {
        let (a, b) = (residues(length), residues(length - 1));
        time(c, format!("fp-gcd/chosen/{length}"), || fp::gcd(field, &a, &b));
    }
    let terms = residues(4095);
    for block in [16, 32, 64, 128, 256] {
        time(c, format!("berlekamp-massey/{block}"), || {
            fp::berlekamp_massey_from(field, &terms, block)
        });
    }
}

fn sequences(c: &mut Criterion) {
    for order in [8, 10, 13, 14, 46, 54] {
        let rule = sequence(order, 1);
        time(c, format!("series/chosen/{order}"), || rule.terms(0, 2000).unwrap());
        time(c, format!("far-term/chosen/{order}"), || rule.term(50_000).unwrap());
    }
    let rule = sequence(10, 1);
    for index in [41, 42] {
        time(c, format!("jump/chosen/{index}"), || rule.term(index).unwrap());
    }
    for step in [15, 16] {
        time(c, format!("subsequence/chosen/{step}"), || rule.subsequence(step, 0).unwrap());
    }
    for order in [8, 12, 16, 20, 24, 28] {
        let (a, b) = (sequence(order, 1), sequence(order, 2));
        time(c, format!("threads/chosen/{order}"), || a.hadamard(&b).unwrap());
    }
    let values: Vec<BigInt> = Generator(1).polynomial(3, 6408).into_coefficients();
    let rows = || vec![vec![BigInt::from(3); 7]; 4];
    time(c, "square/shared/6400".into(), || integer::mapped_square(&values, rows).unwrap());
    time(c, "square/plain/6400".into(), || product_window(&values, &values, 0..7));
}

fn factoring(c: &mut Criterion) {
    for degree in [100, 101] {
        let f = Generator(1).polynomial(degree, 16);
        time(c, format!("sieve/chosen/{degree}"), || f.factor().unwrap());
    }
    for count in [24, 32, 48, 64] {
        let quadratic = |k: i64| ZPoly::from_iter([4 * k + 2, 2, 1]);
        let f = (0..count).map(quadratic).fold(ZPoly::one(), |product, factor| product * factor);
        time(c, format!("recombination/chosen/{count}"), || f.factor().unwrap());
    }
}

fn games(c: &mut Criterion) {
    for turn in [200, 201] {
        time(c, format!("chance/chosen/{turn}"), || pile("2,1,-1,-2", 200).chance(turn).unwrap());
    }
    for target in [135, 136] {
        let law = || pile("2,1,-1,-2", target).generating_function().unwrap();
        time(c, format!("pile/chosen/{target}"), law);
    }
    for order in [1390, 1410] {
        let [a, b] = [1, 2].map(|seed| sequence(order, seed).generating_function().clone());
        let sum = || sum_of_products(&a, &b, &Context::new()).unwrap();
        time(c, format!("residue-sum/chosen/{order}"), sum);
    }
    // The weaker the drift, the more turns there are to step through.
    let median = [BigRational::new(1.into(), 2.into())];
    for up in [510, 500, 495, 490, 485] {
        let law = format!("1:{up}/1000,-1:{}/1000", 1000 - up);
        time(c, format!("quantile/chosen/{up}"), || pile(&law, 200).quantiles(&median).unwrap());
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(200))
        .nresamples(2000);
    targets = integers, integer_polynomials, word_polynomials, sequences, factoring, games
}
criterion_main!(benches);
