//! Quadratic Hensel lifting on a tree of products.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigInt;

use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::modp::fp;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::residue::{ResidueRing, reduce_coefficients};

/// The monic factors of a polynomial modulo p^(2^k).
pub struct Lifted<'a> {
    f: &'a ZPoly,
    field: Field,
    modulus: BigInt,
    /// The leaves, then the product of each pair; the last is `f` made monic.
    nodes: Vec<ZPoly>,
    pairs: Vec<Pair>,
}

/// Two siblings g and h.
struct Pair {
    children: [usize; 2],
    /// The inverse of h modulo g, and that of g modulo h. They are lifted only when next needed.
    inverses: [ZPoly; 2],
    /// The rings modulo g and h, at the precision of the inverses if that has fallen behind.
    stale: Option<[ResidueRing; 2]>,
}

impl<'a> Lifted<'a> {
    /// Starts from the monic, coprime `factors` of `f` modulo a prime.
    pub fn new(f: &'a ZPoly, field: Field, factors: Vec<Vec<u64>>, meter: &Meter) -> Result<Self> {
        let mut roots = (0..factors.len()).collect_vec();
        let mut nodes = factors;
        let mut pairs = Vec::new();
        // Joining the two lowest degrees keeps large factors near the root, as in a Huffman code.
        while roots.len() > 1 {
            roots.sort_by_key(|&root| Reverse(nodes[root].len()));
            let children = [(); 2].map(|()| roots.pop().expect("two roots"));
            let [g, h] = children.map(|child| &nodes[child]);
            meter.charge(cost::mod_cofactors(g.len() + h.len()))?;
            let [_, of_h, of_g] = fp::extended_gcd(field, h, g)?;
            let inverses = [of_h, of_g].map(ZPoly::from_iter);
            pairs.push(Pair { children, inverses, stale: None });
            roots.push(nodes.len());
            nodes.push(fp::mul(field, g, h));
        }
        let nodes = nodes.into_iter().map(ZPoly::from_iter).collect();
        Ok(Self { f, field, modulus: field.modulus().into(), nodes, pairs })
    }

    pub fn modulus(&self) -> &BigInt {
        &self.modulus
    }

    pub fn factors(&self) -> impl Iterator<Item = &ZPoly> {
        self.nodes[..=self.pairs.len()].iter()
    }

    /// Squares the modulus.
    pub fn double_precision(&mut self, meter: &Meter) -> Result<()> {
        let coefficients: usize = self.nodes.iter().map(ZPoly::len).sum();
        let bits = self.modulus.bits();
        meter.admit(cost::hensel_tree(coefficients, bits))?;
        let squared = integer::mul(&self.modulus, &self.modulus);
        let old = std::mem::replace(&mut self.modulus, squared);
        let root = self.nodes.len() - 1;
        self.nodes[root] = self.divide(self.f, self.f.leading_coefficient());
        let half = old.sqrt();
        for (parent, pair) in (0..=root).rev().zip(self.pairs.iter_mut().rev()) {
            meter.charge(cost::hensel_node(self.nodes[parent].len(), bits))?;
            let [g, h] = pair.children.map(|child| &self.nodes[child]);
            if let Some(rings) = pair.stale.take() {
                let excess = &pair.inverses[0] * h + &pair.inverses[1] * g - ZPoly::one();
                let steps = corrections(&excess, &pair.inverses, &rings, &half);
                for (inverse, step) in pair.inverses.iter_mut().zip(steps) {
                    *inverse = reduce_coefficients(&(&*inverse - step), &old);
                }
            }
            let rings = [g, h].map(|factor| ResidueRing::new(factor, &old));
            let steps = corrections(&(&self.nodes[parent] - g * h), &pair.inverses, &rings, &old);
            for (child, step) in pair.children.into_iter().zip(steps) {
                self.nodes[child] = &self.nodes[child] + step;
            }
            pair.stale = Some(rings);
        }
        Ok(())
    }

    /// `f`/`unit` at the present precision, for a number that the prime does not divide.
    pub fn divide(&self, f: &ZPoly, unit: &BigInt) -> ZPoly {
        let first = self.field.inv(self.field.reduce(unit)).expect("a unit");
        let (mut inverse, mut modulus) = (BigInt::from(first), BigInt::from(self.field.modulus()));
        while modulus < self.modulus {
            modulus = integer::mul(&modulus, &modulus);
            let correction = 2 - integer::mul(&integer::modulo(unit, &modulus), &inverse);
            inverse = integer::modulo(&integer::mul(&inverse, &correction), &modulus);
        }
        reduce_coefficients(&reduce_coefficients(f, &modulus).scale(inverse), &modulus)
    }

    /// The true factor with these modular `members`, if there is one, its leading coefficient
    /// divides `leading`, and the precision suffices. Otherwise, some primitive polynomial.
    pub fn candidate<'b>(
        &self,
        members: impl Iterator<Item = &'b ZPoly>,
        leading: &BigInt,
    ) -> ZPoly {
        let all = members.cloned().chain([ZPoly::constant(leading)]);
        let product = all.tree_reduce(|a, b| reduce_coefficients(&(a * b), &self.modulus));
        let half = &self.modulus >> 1;
        let symmetric = |_, c: &BigInt| if *c > half { c - &self.modulus } else { c.clone() };
        product.expect("a constant at least").map(symmetric).primitive_part()
    }
}

/// The a and b of degrees below those of g and h with a·h + b·g = `error` modulo `modulus`²,
/// for an error that `modulus` divides.
fn corrections(
    error: &ZPoly,
    inverses: &[ZPoly; 2],
    rings: &[ResidueRing; 2],
    modulus: &BigInt,
) -> [ZPoly; 2] {
    let error = reduce_coefficients(&error.divided(modulus), modulus);
    [0, 1]
        .map(|side| rings[side].mul(&rings[side].div_rem(&error).1, &inverses[side]).scale(modulus))
}
