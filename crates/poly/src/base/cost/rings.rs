//! Costs in `rings` and `certified`.

use super::{Cost, integers};

/// Writing a fraction as a decimal of so many `digits`.
pub fn decimal(digits: f64) -> Cost {
    integers(1.0, 4.0 * digits).repeated(10.0)
}
