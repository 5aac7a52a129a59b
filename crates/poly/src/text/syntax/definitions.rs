//! Definitions beside a formula, such as `where r = sqrt(5)`.

use super::{Kind, Node, fault};
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::{Limit, Result};

/// Replaces each name that a statement after the first defines, and drops that statement.
/// Gives the place that each had when it was dropped.
pub fn put_in_definitions(nodes: &mut Vec<Node>, context: &Context) -> Result<Vec<usize>> {
    let (mut dropped, mut place) = (Vec::new(), 1);
    while let Some(node) = nodes.get(place) {
        let sides = if let Kind::Equation(sides) = &node.kind { &sides[..] } else { &[] };
        let [Node { kind: Kind::Name(name), span }, value] = sides else {
            place += 1;
            continue;
        };
        let (name, span, value) = (*name, span.clone(), value.clone());
        nodes.remove(place);
        dropped.push(place);
        if value.mentions(name) {
            return Err(fault(&span, format!("'{name}' stands in its own definition")));
        } else if !nodes.iter().any(|node| node.mentions(name)) {
            let cause = format!("'{name}' is defined but not used; a term is written a(0) or a_0");
            return Err(fault(&span, cause));
        }
        let (size, depth) = extent(&value);
        let (sizes, depths): (Vec<_>, Vec<_>) = nodes.iter().map(extent).unzip();
        context.admit(cost::tree(sizes.iter().sum::<f64>() * size))?;
        let deepest = depths.into_iter().fold(dropped.len() as f64, f64::max);
        context.check(Limit::Nesting, deepest + depth)?;
        nodes.iter_mut().for_each(|node| node.replace_free(name, &|found| *found = value.clone()));
    }
    Ok(dropped)
}

/// The number of nodes, and of levels.
fn extent(node: &Node) -> (f64, f64) {
    let below = node.children().into_iter().map(extent);
    below.fold((1.0, 1.0), |(size, depth), child| (size + child.0, depth.max(child.1 + 1.0)))
}

impl<'a> Node<'a> {
    /// This node with `value` wherever `name` is free. Sums here may bind the names in `value`.
    #[must_use]
    pub fn substituted(mut self, name: &str, value: &Self) -> Self {
        self.replace_free(name, &|found| *found = value.clone());
        self
    }

    /// Lets `replace` change each free occurrence of `name`.
    pub fn replace_free(&mut self, name: &str, replace: &impl Fn(&mut Self)) {
        if matches!(self.kind, Kind::Name(found) if found == name) {
            replace(self);
        } else if self.binding().is_some_and(|(_, index, _)| index == name) {
            self.children_mut().remove(1).children_mut().remove(1).replace_free(name, replace);
        } else {
            self.children_mut().into_iter().for_each(|child| child.replace_free(name, replace));
        }
    }
}
