//! Matrices against PARI, on seeded input.

use std::fmt::Display;

use cfinite_poly::{BigInt, BigRational, Entry, IntoEntry, Matrix, ZPoly};
use itertools::Itertools;
use quickcheck::{Arbitrary, Gen};

/// `M` reads our text. gp's kernel vectors also end at their free columns, so they differ from ours
/// only in scale. An echelon form is the one with our kernel whose pivots stand alone.
const DEFINITIONS: &str = "
M(rows) = matrix(#rows, #rows[1], i, j, rows[i][j]);
ending(v) = my(w = select(c -> c != 0, v)); v / w[#w];
kernel(A) = [ending(v~) | v <- Vec(matker(A))];
echelon(A, E, d) = my(r = matrank(A), p = matindexrank(A)[2]); \
  kernel(E) == kernel(A) && E[1..r, ] * matrix(#A, r, i, j, i == p[j]) == d * matid(r);
agree(name, same) = print(if(same, \"ok\", name));
";

fn integer(random: &mut Gen, bits: u32) -> BigInt {
    let words =
        (0..bits.div_ceil(64)).map(|_| u64::arbitrary(random) ^ u64::arbitrary(random) << 7);
    let half = BigInt::from(1) << (bits - 1);
    words.fold(BigInt::ZERO, |all, word| (all << 64) + word) % (&half * 2) - half
}

fn list(values: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", values.into_iter().join(", "))
}

/// Lines of gp that compare every operation on matrices of up to `size` rows.
fn comparisons<T: Entry + IntoEntry<Entry = T> + Display>(
    size: usize,
    mut entry: impl FnMut() -> T,
    coefficients: impl Fn(T::Polynomial) -> String,
) -> Vec<String>
where
    T::Fraction: Display,
{
    let mut draw = |rows, columns| Matrix::from_fn(rows, columns, |_, _| entry());
    let (square, left, right) = (draw(size, size), draw(size, size / 2), draw(size / 2, size + 2));
    let (b, wide) = (draw(1, size).to_rows().concat(), &left * &right);
    let (numerators, determinant) = square.solve(&b).unwrap();
    let (form, denominator) = wide.echelon_form().unwrap();
    let kernel = list(wide.kernel().unwrap().iter().map(list));
    let characteristic = coefficients(square.characteristic_polynomial().unwrap());
    let solution = list(square.solution(&b).unwrap().unwrap());
    let claims = [
        ("product", format!("M({left}) * M({right}) == (W = M({wide}))")),
        ("transpose", format!("W~ == M({})", wide.transpose())),
        ("determinant", format!("matdet(A = M({square})) == {}", square.determinant().unwrap())),
        ("power", format!("A^3 == M({})", square.pow(3).unwrap())),
        ("solution", format!("(v = matsolve(A, {}~)~) == {solution}", list(&b))),
        (
            "solve",
            format!("concat(v, 1) * matdet(A) == concat({}, {determinant})", list(numerators)),
        ),
        ("inverse", format!("A^-1 == M({})", square.inverse().unwrap())),
        ("characteristic", format!("Vecrev(charpoly(A, varhigher(\"t\"))) == {characteristic}")),
        ("rank", format!("matrank(W) == {}", wide.rank().unwrap())),
        ("kernel", format!("kernel(W) == apply(ending, {kernel})")),
        ("echelon", format!("echelon(W, M({form}), {denominator})")),
    ];
    claims.map(|(name, claim)| format!("agree(\"{name}, {size} rows\", {claim});")).into()
}

#[test]
#[ignore = "needs PARI's gp on the path"]
fn pari_agrees_on_matrices() {
    let (random, mut lines) = (&mut Gen::from_size_and_seed(100, 1), Vec::new());
    for (size, bits) in [(2, 8), (4, 8), (5, 2000), (12, 70), (24, 8), (30, 130), (50, 8)] {
        lines.extend(comparisons(size, || integer(random, bits), |f| list(f.coefficients())));
    }
    for size in [3, 7, 20] {
        let fraction = || BigRational::new(integer(random, 10), integer(random, 4) + 9);
        lines.extend(comparisons(size, fraction, |f| list(f.coefficients())));
    }
    for (size, length) in [(3, 6), (5, 3), (8, 2)] {
        let polynomial = || ZPoly::from_iter((0..length).map(|_| integer(random, 8)));
        lines.extend(comparisons(size, polynomial, list));
    }
    crate::assert_agree(DEFINITIONS, &lines);
}
