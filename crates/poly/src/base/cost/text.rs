//! The costs of reading text.

use super::Cost;
use crate::text::syntax::Node;

/// A tree of `nodes` nodes.
pub fn tree(nodes: f64) -> Cost {
    Cost::bytes(nodes * size_of::<Node>() as f64)
}

/// Parsing `bytes` bytes of text, of which about every fourth becomes a node.
pub fn parsing(bytes: f64) -> Cost {
    tree(bytes / 4.0)
}
