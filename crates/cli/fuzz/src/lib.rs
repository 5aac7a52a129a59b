//! What the fuzz targets share.

use cfinite::{Context, Limit};

/// Limits under which any accepted input takes a moment, so that a slow one is a finding.
pub fn tight() -> Context {
    let limits = [
        (Limit::Input, 4096),
        (Limit::Degree, 200),
        (Limit::Memory, 1 << 18),
        (Limit::Work, 1 << 22),
    ];
    limits
        .into_iter()
        .fold(Context::new(), |context, (limit, allowed)| context.limit(limit, allowed))
}
