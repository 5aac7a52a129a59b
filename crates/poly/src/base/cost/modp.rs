//! Costs in `arith`, `modp` and `factor`.
