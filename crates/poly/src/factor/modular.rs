//! Factoring modulo a word-size prime.

use std::iter::repeat_n;

use super::compose::{Ring, Substitution};
use crate::arith::word::Field;
use crate::base::error::Result;
use crate::base::meter::{Meter, modular_product_work};
use crate::modp::fp;

/// A monic square-free polynomial as the products of its factors of each degree.
pub struct DegreeBlocks {
    field: Field,
    /// x^p modulo the polynomial.
    frobenius: Vec<u64>,
    /// A product, and the degree of each of its factors.
    blocks: Vec<(Vec<u64>, usize)>,
}

impl DegreeBlocks {
    /// Refuses a degree for which even the baby steps pass the limits.
    pub fn foresee(degree: usize, meter: &Meter) -> Result<()> {
        let n = degree as f64;
        let (steps, table) = ((n / 2.0).sqrt(), n.powf(0.75));
        meter.foresee(16.0 * n * table, 0.7 * steps * n * n + table * modular_product_work(degree))
    }

    /// Kaltofen and Shoup's baby steps and giant steps: an irreducible polynomial divides
    /// x^(p^i) − x^(p^j) exactly if its degree divides i − j. The degree of `f` is at least 2.
    pub fn new(field: Field, f: &[u64], meter: &Meter) -> Result<Self> {
        let mut ring = Ring::new(field, f, meter)?;
        let stride = (ring.degree / 2).isqrt();
        let frobenius = ring.frobenius()?;
        let mut babies = vec![vec![0, 1], frobenius.clone()];
        if stride > 1 {
            let step = Substitution::new(&ring, &frobenius, stride)?;
            for j in 1..stride {
                babies.push(step.apply(&babies[j])?);
            }
        }
        let mut leap = babies.pop().expect("the first giant step");
        let mut giant = leap.clone();
        let mut found = Self { field, frobenius, blocks: Vec::new() };
        let mut rest = f.to_vec();
        // All factors up to this degree have left `rest`.
        let mut covered = 0;
        let may_split = |rest: &[u64], covered: usize| rest.len() > 2 * (covered + 1);
        while may_split(&rest, covered) {
            if rest.len() <= ring.degree {
                ring = Ring::new(field, &rest, meter)?;
                for element in babies.iter_mut().chain([&mut leap, &mut giant]) {
                    *element = ring.reduce(element)?;
                }
            }
            let mut step = None;
            // A smaller ring needs a new table, which pays only once a good part has gone.
            while may_split(&rest, covered) && 3 * rest.len() > 2 * ring.degree {
                if covered > 0 {
                    let uses = (rest.len() / 2 - covered).div_ceil(stride);
                    let table = match step.take() {
                        Some(table) => table,
                        None => Substitution::new(&ring, &leap, uses)?,
                    };
                    giant = step.insert(table).apply(&giant)?;
                }
                covered += stride;
                let differences: Vec<_> =
                    babies.iter().map(|b| fp::sub(field, &giant, b)).collect();
                let product = differences[1..]
                    .iter()
                    .try_fold(differences[0].clone(), |product, next| ring.mul(&product, next))?;
                let interval = take_common(field, &mut rest, &product, meter)?;
                found.sort_interval(interval, &differences, covered, meter)?;
            }
        }
        if rest.len() > 1 {
            let degree = rest.len() - 1;
            found.blocks.push((rest, degree));
        }
        Ok(found)
    }

    /// Sorts by degree the factors of `interval`, where difference j finds degree `top` − j.
    fn sort_interval(
        &mut self,
        mut interval: Vec<u64>,
        differences: &[Vec<u64>],
        top: usize,
        meter: &Meter,
    ) -> Result<()> {
        for (j, difference) in differences.iter().enumerate().rev() {
            let (degree, left) = (top - j, interval.len() - 1);
            if left < 2 * degree {
                self.blocks.extend((left > 0).then_some((interval, left)));
                break;
            }
            let block = take_common(self.field, &mut interval, difference, meter)?;
            self.blocks.extend((block.len() > 1).then_some((block, degree)));
        }
        Ok(())
    }

    /// The degree of each irreducible factor.
    pub fn degrees(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().flat_map(|(block, d)| repeat_n(*d, (block.len() - 1) / d))
    }

    /// The monic irreducible factors, by Cantor and Zassenhaus's splitting of traces.
    pub fn split(self, meter: &Meter) -> Result<Vec<Vec<u64>>> {
        let field = self.field;
        // Any values serve that are unrelated to the input; a bad one only costs another round.
        let mut state = 0u64;
        let mut arbitrary = || {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 8) % field.modulus()
        };
        let mut factors = Vec::new();
        let mut pending: Vec<_> =
            self.blocks.into_iter().map(|(f, d)| (f, d, Vec::new())).collect();
        // `trace` is congruent to a constant modulo each factor of `block`.
        while let Some((mut block, degree, trace)) = pending.pop() {
            if block.len() == degree + 1 {
                factors.push(block);
                continue;
            }
            let ring = Ring::new(field, &block, meter)?;
            let mut trace = ring.reduce(&trace)?;
            while trace.len() <= 1 {
                let element = (1..ring.degree).map(|_| arbitrary()).chain([1]).collect();
                trace = trace_of(&ring, element, &ring.reduce(&self.frobenius)?, degree)?;
            }
            trace[0] = arbitrary();
            let squares = fp::sub(field, &ring.quadratic_character(&trace)?, &[1]);
            let part = take_common(field, &mut block, &squares, meter)?;
            let parts = [part, block].into_iter().filter(|part| part.len() > 1);
            pending.extend(parts.map(|part| (part, degree, trace.clone())));
        }
        Ok(factors)
    }
}

/// Divides `f` by its gcd with `g`, and returns that gcd.
fn take_common(field: Field, f: &mut Vec<u64>, g: &[u64], meter: &Meter) -> Result<Vec<u64>> {
    let long = f.len().max(g.len());
    let euclid = f.len() as f64 * (200.0 + f.len().min(2000) as f64);
    meter.spend(modular_product_work(long) + euclid)?;
    let common = fp::gcd(field, f, g);
    if common.len() > 1 {
        *f = fp::div_rem(field, f, &common).0;
    }
    Ok(common)
}

/// The sum of a^(p^i) for i below `count`, by doubling (von zur Gathen and Shoup).
fn trace_of(ring: &Ring, a: Vec<u64>, frobenius: &[u64], count: usize) -> Result<Vec<u64>> {
    // In round k, `power` is x^(p^(2^k)) and `run` sums the first 2^k terms.
    let (mut power, mut run, mut sum) = (frobenius.to_vec(), a, Vec::new());
    for bit in 0..=count.ilog2() {
        let last = bit == count.ilog2();
        if last && sum.is_empty() {
            return Ok(run);
        }
        let step = Substitution::new(ring, &power, if last { 1 } else { 3 })?;
        if count >> bit & 1 == 1 {
            sum = fp::add(ring.field, &run, &step.apply(&sum)?);
        }
        if !last {
            run = fp::add(ring.field, &run, &step.apply(&run)?);
            power = step.apply(&power)?;
        }
    }
    Ok(sum)
}
