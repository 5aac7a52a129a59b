//! A sum of residues by Euclid's algorithm, for one prime or for four in the lanes of a vector.
//!
//! Let R(h, f, g) be the sum of the residues of h/(f·g) at the roots of g. It is unchanged when h
//! or f is reduced modulo g. Once deg h ≤ deg f + deg g − 2, all residues together sum to zero, so
//! R(h, f, g) = −R(h, g, f). When f is constant, R is the coefficient of x^(deg g − 1) in h mod g,
//! over f and g's leading coefficient. The same steps give Π f(r) over the roots r of g.

use crate::arith::transform::balanced;
use crate::arith::transform::lanes::{Doubles, Plain, Quad, with_lanes};
use crate::arith::word::Field;
use crate::lift::Reduction;
use crate::modp::fp;

/// R(h, f, g) modulo a prime, for g of positive degree; `None` if f and g share a root.
pub fn residue_sum_mod(field: Field, h: &[u64], f: &[u64], g: &[u64]) -> Option<u64> {
    let (mut h, mut f, mut g, mut negated) = (h.to_vec(), f.to_vec(), g.to_vec(), false);
    loop {
        (h, f) = (fp::div_rem(field, &h, &g).1, fp::div_rem(field, &f, &g).1);
        if f.len() <= 1 {
            let inverse = field.inv(field.mul(*f.first()?, g[g.len() - 1]))?;
            let sum = field.mul(h.get(g.len() - 2).copied().unwrap_or(0), inverse);
            return Some(if negated { field.neg(sum) } else { sum });
        }
        (f, g, negated) = (g, f, !negated);
    }
}

/// For the inputs h, f and g, the pair D·R(h, f, g) and D, where D = lc(g)^`power`·Π f(r). The
/// power exceeds the degree of f modulo g.
///
/// All lanes take the steps of the luckiest prime; one whose leading coefficient vanishes on the
/// way ends with D = 0, and is dropped.
pub fn scaled_sums(group: &[Reduction; 4], power: usize) -> [Option<[u64; 2]>; 4] {
    let primes = group.each_ref().map(|(field, _)| field.modulus());
    let interleave = |input: usize| -> Vec<Quad> {
        let lane = |lane: usize, k: usize| balanced(group[lane].0, group[lane].1[input][k]);
        (0..group[0].1[input].len()).map(|k| Quad::from_fn(|l| lane(l, k))).collect()
    };
    let polynomials = [0, 1, 2].map(interleave);
    let bits: Vec<Quad> =
        (0..50).map(|bit| Quad::from_fn(|l| ((primes[l] - 2) >> bit & 1) as f64)).collect();
    let bits = &bits[..];
    let [numerator, denominator] =
        with_lanes!(Plain::new(primes), |lanes| Euclid { lanes, bits }.run(polynomials, power));
    [0, 1, 2, 3]
        .map(|lane| (denominator[lane] != 0).then_some([numerator[lane], denominator[lane]]))
}

/// The same pair for one prime, by the half-gcd: R is the top coefficient of h/f modulo g, over that
/// of g. A prime that divides D is dropped.
pub fn scaled_sum_by_halving((field, inputs): &Reduction, power: usize) -> Option<[u64; 2]> {
    let (field, g) = (*field, &inputs[2]);
    let inverse = field.inv(g[g.len() - 1])?;
    let reduced = |f: &[u64]| fp::div_rem(field, &fp::trimmed(f.to_vec()), g).1;
    let f = Some(reduced(&inputs[1])).filter(|f| !f.is_empty())?;
    // The resultant is lc(g)^(deg f)·Π f(r), and the cofactor is that over f.
    let (resultant, [_, cofactor]) = fp::resultant_with_cofactors(field, g, &f)?;
    let quotient = reduced(&fp::mul(field, &reduced(&inputs[0]), &cofactor));
    let sum = field.mul(quotient.get(g.len() - 2).copied().unwrap_or(0), inverse);
    let scale = field.pow(g[g.len() - 1], (power + 1 - f.len()) as u64);
    Some([sum, resultant].map(|part| field.mul(part, scale)))
}

/// Coefficients are stored at least magnitude, and scalars within 0.7p.
#[derive(Clone, Copy)]
struct Euclid<'a, L> {
    lanes: L,
    /// The binary digits of p − 2.
    bits: &'a [Quad],
}

impl<L: Doubles> Euclid<'_, L> {
    #[inline(always)]
    fn run(self, [mut h, mut f, mut g]: [Vec<Quad>; 3], mut power: usize) -> [[u64; 4]; 2] {
        let lanes = self.lanes;
        // The scale still lacks lc(g)^power, most of which the next step takes away again.
        let (mut scale, mut sign) = (lanes.splat(1.0), 1.0);
        loop {
            let own = lanes.load(g[g.len() - 1]);
            let inverse = self.invert(own);
            self.reduce(&mut f, &g, inverse);
            while f.last().is_some_and(|top| *top == Quad::default()) {
                f.pop();
            }
            // Two coefficients at a time are cheaper, so h waits when the swap allows it.
            if h.len() > g.len() || f.len() < 3 {
                self.reduce(&mut h, &g, inverse);
            }
            let Some(&leading) = f.last() else { return [[0; 4]; 2] };
            let (leading, m, n) = (lanes.load(leading), g.len() - 1, f.len() - 1);
            scale = lanes.mul(scale, self.pow(own, power - n));
            if n == 0 {
                let top = lanes.load(h.get(m - 1).copied().unwrap_or_default()) * lanes.splat(sign);
                scale = lanes.mul(scale, self.pow(leading, m - 1));
                let numerator = lanes.mul(lanes.mul(scale, inverse), top);
                return [lanes.words(numerator), lanes.words(lanes.mul(scale, leading))];
            }
            let flip = lanes.splat(if m * n % 2 == 1 { -1.0 } else { 1.0 });
            (f, g, sign, scale, power) = (g, f, -sign, scale * flip, m);
        }
    }

    /// Replaces `a` by its remainder modulo `g`, whose leading coefficient has this `inverse`.
    #[inline(always)]
    fn reduce(self, a: &mut Vec<Quad>, g: &[Quad], inverse: L::Vector) {
        let (lanes, degree) = (self.lanes, g.len() - 1);
        while a.len() > degree {
            let top = a.len() - 1;
            let high = lanes.mul(lanes.load(a[top]), inverse);
            let next = lanes.load(a[top - 1]) - lanes.mul(high, lanes.load(g[degree - 1]));
            if top == degree {
                a.truncate(top);
                for (slot, &own) in a.iter_mut().zip(g) {
                    *slot = lanes
                        .store(lanes.reduce(lanes.load(*slot) - lanes.mul(high, lanes.load(own))));
                }
                return;
            }
            let low = lanes.mul(next, inverse);
            a.truncate(top - 1);
            let mut lower = lanes.splat(0.0);
            for (slot, &own) in a[top - 1 - degree..].iter_mut().zip(g) {
                let own = lanes.load(own);
                *slot = lanes.store(
                    lanes.reduce(lanes.load(*slot) - lanes.mul(high, lower) - lanes.mul(low, own)),
                );
                lower = own;
            }
        }
    }

    #[inline(always)]
    fn pow(self, mut base: L::Vector, mut exponent: usize) -> L::Vector {
        let mut power = self.lanes.splat(1.0);
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = self.lanes.mul(power, base);
            }
            (base, exponent) = (self.lanes.mul(base, base), exponent >> 1);
        }
        power
    }

    /// Fermat's inverse, with each lane's own exponent; zero stays zero.
    #[inline(always)]
    fn invert(self, mut base: L::Vector) -> L::Vector {
        let (lanes, one) = (self.lanes, self.lanes.splat(1.0));
        let mut power = one;
        for &bit in self.bits {
            power = lanes.mul(power, (base - one) * lanes.load(bit) + one);
            base = lanes.mul(base, base);
        }
        power
    }
}
