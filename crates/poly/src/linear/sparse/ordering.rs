//! An order of elimination with little fill: approximate minimum degree (Amestoy, Davis and Duff,
//! 1996). It affects speed, never answers.
//!
//! Eliminating a state joins its neighbours into a clique, which is kept as a list under that
//! state's number. States with the same neighbours are merged, and eliminated together.

use std::mem::take;

use crate::base::error::Result;
use crate::base::tuning::HUB_MIN_DEGREE_PER_ROOT;

#[derive(Default)]
struct Node {
    /// Neighbours outside its cliques, in rising order.
    neighbours: Vec<usize>,
    /// Its cliques, oldest first.
    cliques: Vec<usize>,
    /// The states merged into it, itself among them. None are left once it is gone.
    members: Vec<usize>,
    /// An upper bound on the states that it touches.
    degree: usize,
    /// The last pivot that touched it.
    touched_by: Option<usize>,
}

#[derive(Clone, Default)]
struct Clique {
    nodes: Vec<usize>,
    /// Its number of states; 0 once a larger clique holds it.
    size: usize,
    /// How many of them the clique of `compared_with` lacks.
    outside: usize,
    compared_with: Option<usize>,
}

struct Graph {
    nodes: Vec<Node>,
    cliques: Vec<Clique>,
}

/// Groups of states to eliminate together, in order, for symmetric and sorted `neighbours`.
/// `watch` hears the size of each group and of its clique, and may refuse to go on.
pub fn minimum_degree(
    neighbours: &[Vec<usize>],
    mut watch: impl FnMut(usize, usize) -> Result<()>,
) -> Result<Vec<Vec<usize>>> {
    let count = neighbours.len();
    // Hubs, such as the square that a reset leads to, would be updated at every step. They go last.
    let is_hub = |state: &usize| neighbours[*state].len() > HUB_MIN_DEGREE_PER_ROOT * count.isqrt();
    let node = |state: usize| {
        if is_hub(&state) {
            return Node::default();
        }
        let neighbours: Vec<_> = neighbours[state].iter().copied().filter(|s| !is_hub(s)).collect();
        Node { degree: neighbours.len(), neighbours, members: vec![state], ..Node::default() }
    };
    let nodes = (0..count).map(node).collect();
    let mut graph = Graph { nodes, cliques: vec![Clique::default(); count] };
    // A node stays in the lists of its earlier degrees, and is passed over there.
    let mut by_degree = vec![Vec::new(); count + 1];
    (0..count).for_each(|state| by_degree[graph.nodes[state].degree].push(state));
    let (mut groups, mut least) = (Vec::new(), 0);
    while least <= count {
        let Some(pivot) = by_degree[least].pop() else {
            least += 1;
            continue;
        };
        if graph.nodes[pivot].degree != least || graph.nodes[pivot].members.is_empty() {
            continue;
        }
        let group = graph.eliminate(pivot);
        let clique = &graph.cliques[pivot];
        watch(group.len(), clique.size)?;
        for &state in &clique.nodes {
            let node = &mut graph.nodes[state];
            node.degree = count.min(node.degree + clique.size - node.members.len());
            by_degree[node.degree].push(state);
            least = least.min(node.degree);
        }
        groups.push(group);
    }
    groups
        .extend(Some((0..count).filter(is_hub).collect()).filter(|hubs: &Vec<_>| !hubs.is_empty()));
    Ok(groups)
}

impl Graph {
    /// Forms the pivot's clique, and returns the states that go with the pivot. The degree of each
    /// node in the clique is left counting only what lies outside it.
    fn eliminate(&mut self, pivot: usize) -> Vec<usize> {
        let Node { neighbours: mut around, cliques, members: mut group, .. } =
            take(&mut self.nodes[pivot]);
        cliques.into_iter().for_each(|old| around.append(&mut take(&mut self.cliques[old]).nodes));
        around.retain(|&state| {
            let node = &mut self.nodes[state];
            !node.members.is_empty() && node.touched_by.replace(pivot) != Some(pivot)
        });
        for node in around.iter().map(|&state| &self.nodes[state]) {
            for &old in &node.cliques {
                let clique = &mut self.cliques[old];
                if clique.compared_with.replace(pivot) != Some(pivot) {
                    clique.outside = clique.size;
                }
                clique.outside = clique.outside.saturating_sub(node.members.len());
            }
        }
        let mut keyed = Vec::with_capacity(around.len());
        for state in around {
            let outside = self.prune(state, pivot);
            let node = &mut self.nodes[state];
            if outside == 0 {
                group.append(&mut take(node).members);
            } else {
                node.degree = node.degree.min(outside);
                node.cliques.push(pivot);
                let all = node.neighbours.iter().chain(&node.cliques);
                keyed.push((all.fold(0_usize, |key, &other| key.wrapping_add(other)), state));
            }
        }
        let size = keyed.iter().map(|&(_, state)| self.nodes[state].members.len()).sum();
        self.cliques[pivot] = Clique { nodes: self.merge_twins(keyed), size, ..Clique::default() };
        group
    }

    /// Drops the links that the pivot's clique now covers, and counts the states beyond it.
    fn prune(&mut self, state: usize, pivot: usize) -> usize {
        let (mut neighbours, mut outside) = (take(&mut self.nodes[state].neighbours), 0);
        neighbours.retain(|&other| {
            let other = &self.nodes[other];
            let weight = if other.touched_by == Some(pivot) { 0 } else { other.members.len() };
            outside += weight;
            weight > 0
        });
        self.nodes[state].neighbours = neighbours;
        self.nodes[state].cliques.retain(|&old| {
            let clique = &mut self.cliques[old];
            if clique.outside == 0 {
                *clique = Clique::default();
            }
            outside += clique.outside;
            clique.outside > 0
        });
        outside
    }

    /// Merges nodes with the same links, which have the same key, and returns those that are left.
    fn merge_twins(&mut self, mut keyed: Vec<(usize, usize)>) -> Vec<usize> {
        keyed.sort_unstable();
        let mut kept: Vec<usize> = Vec::with_capacity(keyed.len());
        for alike in keyed.chunk_by(|a, b| a.0 == b.0) {
            let first = kept.len();
            for &(_, state) in alike {
                let links =
                    |state: usize| (&self.nodes[state].neighbours, &self.nodes[state].cliques);
                match kept[first..].iter().find(|&&twin| links(twin) == links(state)) {
                    Some(&twin) => {
                        let mut members = take(&mut self.nodes[state]).members;
                        self.nodes[twin].members.append(&mut members);
                    }
                    None => kept.push(state),
                }
            }
        }
        kept
    }
}
