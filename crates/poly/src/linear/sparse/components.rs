//! Strongly connected components (Tarjan, 1972), without recursion.

use std::cmp::Reverse;

const UNSEEN: usize = usize::MAX;

/// The components that can be reached from `roots`, ordered so that no move leads to an earlier
/// one. Within each, most moves lead forwards too. Moves to places past the last row are ignored.
pub fn components<T>(
    moves: &[Vec<(usize, T)>],
    roots: impl IntoIterator<Item = usize>,
) -> Vec<Vec<usize>> {
    let count = moves.len();
    // The least height on the stack that a state is known to reach; `count` once it is placed.
    let (mut lowest, mut finished) = (vec![UNSEEN; count], vec![0; count]);
    let (mut stack, mut path, mut found, mut clock) = (Vec::new(), Vec::new(), Vec::new(), 0_usize);
    for root in roots.into_iter().filter(|&root| root < count) {
        let mut entering = (lowest[root] == UNSEEN).then_some(root);
        loop {
            if let Some(state) = entering.take() {
                lowest[state] = stack.len();
                path.push((state, stack.len(), moves[state].iter()));
                stack.push(state);
            }
            let Some((state, height, rest)) = path.last_mut() else { break };
            let (state, height) = (*state, *height);
            match rest.next().map(|step| step.0) {
                Some(next) if next >= count => {}
                Some(next) if lowest[next] == UNSEEN => entering = Some(next),
                Some(next) => lowest[state] = lowest[state].min(lowest[next]),
                None => {
                    path.pop();
                    clock += 1;
                    finished[state] = clock;
                    if lowest[state] == height {
                        let mut component = stack.split_off(height);
                        component.iter().for_each(|&member| lowest[member] = count);
                        component.sort_unstable_by_key(|&member| Reverse(finished[member]));
                        found.push(component);
                    } else if let Some(&(parent, ..)) = path.last() {
                        lowest[parent] = lowest[parent].min(lowest[state]);
                    }
                }
            }
        }
    }
    found.reverse();
    found
}
