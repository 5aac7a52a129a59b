//! The shape of an elimination: which states meet in each dense front.

use super::block::Block;
use super::ordering::minimum_degree;
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::Result;

/// Fronts between two reports of progress.
pub const FRONTS_PER_REPORT: usize = 1024;

/// Some states that are eliminated together, and all that they touch by then.
pub struct Front {
    pub pivots: usize,
    /// The pivots, and then the others.
    pub states: Vec<usize>,
    /// The earlier fronts whose remainders are added to this one.
    pub children: Vec<usize>,
}

/// The fronts of a block, in order.
pub struct Plan {
    pub fronts: Vec<Front>,
    /// For each state, the front of which it is a pivot.
    pub front_of: Vec<usize>,
    /// The products that factoring takes.
    pub products: f64,
    /// The numbers in the factors.
    pub entries: f64,
}

/// The products and the stored numbers of a front with so many pivots and other states.
fn front_sizes(pivots: usize, others: usize) -> (f64, f64) {
    let (pivots, others) = (pivots as f64, others as f64);
    let products = pivots * (others * (others + pivots) + pivots * pivots / 3.0);
    (products + (pivots + others).powi(2), 2.0 * pivots * (pivots + others))
}

impl Plan {
    /// Gives up as soon as the `price` of the products and entries so far passes a limit.
    pub fn new(block: &Block, price: impl Fn(f64, f64) -> Cost, context: &Context) -> Result<Self> {
        context.admit(cost::sparse_ordering(block.entries()))?;
        let neighbours = neighbours(block);
        let (mut products, mut entries, mut groups, mut done) = (0.0, 0.0, 0_usize, 0);
        let watch = |pivots: usize, others: usize| {
            if groups.is_multiple_of(FRONTS_PER_REPORT) {
                context.report("ordering the states", done, Some(block.size() as u64))?;
            }
            let (own, clique) = (front_sizes(pivots, others), front_sizes(others, 0));
            (products, entries) = (products + own.0, entries + own.1);
            (groups, done) = (groups + 1, done + pivots as u64);
            // The clique that is left must be eliminated too.
            context.admit(price(products + clique.0, entries + clique.1))
        };
        let plan = Self::of_groups(minimum_degree(&neighbours, watch)?, &neighbours);
        context.admit(price(plan.products, plan.entries))?;
        Ok(plan)
    }

    /// The plan for any order of groups.
    fn of_groups(groups: Vec<Vec<usize>>, neighbours: &[Vec<usize>]) -> Self {
        let mut front_of = vec![0; neighbours.len()];
        for (number, group) in groups.iter().enumerate() {
            group.iter().for_each(|&state| front_of[state] = number);
        }
        let front =
            |states: Vec<usize>| Front { pivots: states.len(), states, children: Vec::new() };
        let mut fronts: Vec<Front> = groups.into_iter().map(front).collect();
        let (mut last_seen, mut products, mut entries) =
            (vec![usize::MAX; neighbours.len()], 0.0, 0.0);
        for number in 0..fronts.len() {
            let direct = fronts[number].states.iter().flat_map(|&pivot| &neighbours[pivot]);
            let inherited =
                fronts[number].children.iter().flat_map(|&child| fronts[child].others());
            let is_new = |&state: &usize| {
                front_of[state] > number
                    && std::mem::replace(&mut last_seen[state], number) != number
            };
            let others: Vec<usize> = direct.chain(inherited).copied().filter(is_new).collect();
            if let Some(parent) = others.iter().map(|&state| front_of[state]).min() {
                fronts[parent].children.push(number);
            }
            let sizes = front_sizes(fronts[number].pivots, others.len());
            (products, entries) = (products + sizes.0, entries + sizes.1);
            fronts[number].states.extend(others);
        }
        Self { fronts, front_of, products, entries }
    }
}

impl Front {
    pub fn others(&self) -> &[usize] {
        &self.states[self.pivots..]
    }
}

/// For each state, those with a move to it or from it, in rising order.
fn neighbours(block: &Block) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); block.size()];
    for (to, sources) in block.incoming.iter().enumerate() {
        neighbours[to].extend(sources.iter().map(|source| source.0));
        sources.iter().for_each(|source| neighbours[source.0].push(to));
    }
    for list in &mut neighbours {
        list.sort();
        list.dedup();
    }
    neighbours
}
