//! The factors of a square-free polynomial modulo a prime: first by degree, then one by one.

use std::hash::{DefaultHasher, Hasher};
use std::iter::repeat_n;

use super::take_common;
use crate::arith::word::Field;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::modp::fp;
use crate::modp::quotient::{Quotient, Substitution};

/// A monic square-free polynomial as the products of its factors of each degree.
pub struct DegreeBlocks {
    field: Field,
    /// x^p modulo the polynomial.
    frobenius: Vec<u64>,
    /// A product, and the degree of each of its factors.
    blocks: Vec<(Vec<u64>, usize)>,
}

impl DegreeBlocks {
    /// For a product of distinct linear factors, modulo which x^p is x.
    pub fn linear(field: Field, f: Vec<u64>) -> Self {
        Self {
            field,
            frobenius: vec![0, 1],
            blocks: Vec::from_iter((f.len() > 1).then_some((f, 1))),
        }
    }

    /// Kaltofen and Shoup's baby steps and giant steps: an irreducible polynomial divides
    /// x^(p^i) − x^(p^j) exactly if its degree divides i − j.
    pub fn new(field: Field, f: &[u64], meter: &Meter) -> Result<Self> {
        if f.len() <= 2 {
            return Ok(Self::linear(field, f.to_vec()));
        }
        meter.admit(cost::mod_baby_steps(f.len() - 1))?;
        let mut ring = Quotient::new(field, f, meter)?;
        let stride = (ring.degree / 2).isqrt();
        let mut babies = baby_steps(&ring, stride)?;
        let frobenius = babies[1].clone();
        let mut leap = babies.pop().expect("the first giant step");
        let mut giant = leap.clone();
        let mut found = Self { field, frobenius, blocks: Vec::new() };
        let mut rest = f.to_vec();
        // All factors up to this degree have left `rest`.
        let mut covered = 0;
        let may_split = |rest: &[u64], covered: usize| rest.len() > 2 * (covered + 1);
        while may_split(&rest, covered) {
            if rest.len() <= ring.degree {
                ring = Quotient::new(field, &rest, meter)?;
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
                        None => Substitution::new(&ring, &leap, ring.degree.saturating_mul(uses))?,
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
        let mut counter = 0u64;
        let mut arbitrary = || {
            counter += 1;
            let mut hasher = DefaultHasher::new();
            hasher.write_u64(counter);
            field.reduce_word(hasher.finish())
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
            let ring = Quotient::new(field, &block, meter)?;
            let mut trace = ring.reduce(&trace)?;
            while trace.len() <= 1 {
                let element = (1..ring.degree).map(|_| arbitrary()).chain([1]).collect();
                trace = trace_of(&ring, element, &ring.reduce(&self.frobenius)?, degree)?;
            }
            // It is 0 or 1 modulo 2. Modulo an odd prime, half its shifts have t^((p−1)/2) = 1.
            trace[0] = arbitrary();
            let character = ring.pow(&trace, &(field.modulus() / 2).into())?;
            let part = take_common(field, &mut block, &fp::sub(field, &character, &[1]), meter)?;
            let parts = [part, block].into_iter().filter(|part| part.len() > 1);
            pending.extend(parts.map(|part| (part, degree, trace.clone())));
        }
        Ok(factors)
    }
}

/// x^(p^j) for j from 0 to `last`, by powers where the prime is so small that they are cheaper.
fn baby_steps(ring: &Quotient, last: usize) -> Result<Vec<Vec<u64>>> {
    let (prime, mut babies) = (ring.field.modulus(), vec![vec![0, 1], ring.frobenius()?]);
    let by_powers = cost::mod_power(ring.degree, prime.ilog2().into()).repeated(last as f64);
    let table = match last > 1 && cost::mod_baby_steps(ring.degree).work < by_powers.work {
        true => Some(Substitution::new(ring, &babies[1], ring.degree.saturating_mul(last))?),
        false => None,
    };
    for j in 1..last {
        babies.push(match &table {
            Some(table) => table.apply(&babies[j])?,
            None => ring.pow(&babies[j], &prime.into())?,
        });
    }
    Ok(babies)
}

/// The sum of a^(p^i) for i below `count`, by doubling (von zur Gathen and Shoup).
fn trace_of(ring: &Quotient, a: Vec<u64>, frobenius: &[u64], count: usize) -> Result<Vec<u64>> {
    // In round k, `power` is x^(p^(2^k)) and `run` sums the first 2^k terms.
    let (mut power, mut run, mut sum) = (frobenius.to_vec(), a, Vec::new());
    for bit in 0..=count.ilog2() {
        let last = bit == count.ilog2();
        if last && sum.is_empty() {
            return Ok(run);
        }
        let step = Substitution::new(ring, &power, ring.degree * if last { 1 } else { 3 })?;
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
