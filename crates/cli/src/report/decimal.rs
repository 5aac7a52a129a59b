//! A fraction as people read it: whole if it is short, and with its decimal.

use std::f64::consts::LOG10_2;

use cfinite_poly::format_decimal;
use cfinite_poly::kernel::{integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, Notation, format_number, parse_number_with};

use super::Style;

pub const SIGNIFICANT_DIGITS: usize = 12;
/// A fraction is long from this many digits, above and below together.
const LONG_FRACTION: u64 = 61;

/// `48/91 ≈ 0.527472527473`, or for a long fraction its decimal and the count of its digits.
pub fn measure(value: &BigRational, style: Style) -> String {
    let notation = style.notation();
    if value.is_integer() {
        return format_number(value, notation);
    }
    let latex = notation == Notation::Latex;
    let decimal = format_decimal(value, SIGNIFICANT_DIGITS as u16);
    let is_exact = parse_number_with(&decimal, &Context::unlimited())
        .is_ok_and(|read| rational::eq(&read, value));
    let (digits, exponent) = decimal.split_once('e').unwrap_or((&decimal, ""));
    let digits = if is_exact { digits.to_owned() } else { with_all_digits(digits) };
    let decimal = if exponent.is_empty() { digits } else { format!("{digits}e{exponent}") };
    let decimal = if latex { in_latex(&decimal) } else { decimal };
    let relation = match (is_exact, latex) {
        (true, _) => "=",
        (false, true) => "\\approx",
        (false, false) => "≈",
    };
    let (above, below) = (digit_count(value.numer()), digit_count(value.denom()));
    if style.full || above + below < LONG_FRACTION {
        return format!("{} {relation} {decimal}", format_number(value, notation));
    }
    let size = format!("({above} digit{} over {below})", if above == 1 { "" } else { "s" });
    let size = if latex { format!("\\mbox{{ {size}}}") } else { size };
    if is_exact { format!("{decimal} {size}") } else { format!("{relation} {decimal} {size}") }
}

/// A decimal for math mode.
pub fn in_latex(decimal: &str) -> String {
    match decimal.split_once('e') {
        Some((digits, exponent)) => format!("{digits} \\cdot 10^{{{exponent}}}"),
        None => decimal.to_owned(),
    }
}

/// The final zeros of a rounded decimal are significant.
fn with_all_digits(decimal: &str) -> String {
    let digits = decimal.trim_start_matches(['-', '0', '.']).replace('.', "").len();
    let point = if digits < SIGNIFICANT_DIGITS && !decimal.contains('.') { "." } else { "" };
    [decimal, point, &"0".repeat(SIGNIFICANT_DIGITS - digits)].concat()
}

fn power_of_ten(exponent: u64) -> BigInt {
    integer::pow(&BigInt::from(10), exponent)
}

/// The decimal digits of a nonzero integer, without converting it.
fn digit_count(value: &BigInt) -> u64 {
    let nearest = (integer::log2(value) * LOG10_2).round() as u64;
    nearest + u64::from(value.magnitude() >= power_of_ten(nearest).magnitude())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Format;

    fn shown(text: &str) -> String {
        let value = parse_number_with(text, &Context::new()).unwrap();
        measure(&value, Style { format: Format::Text, full: false })
    }

    #[test]
    fn decimals_are_rounded_and_say_whether_they_are_exact() {
        assert_eq!(shown("14/25"), "14/25 = 0.56");
        assert_eq!(shown("-2/3"), "-2/3 ≈ -0.666666666667");
        assert_eq!(shown("1/1000"), "1/1000 = 0.001");
        assert_eq!(shown("1/3/10^7"), "1/30000000 ≈ 3.33333333333e-8");
        assert_eq!(shown("10^12/3"), "1000000000000/3 ≈ 333333333333");
        assert_eq!(shown("10^13/3"), "10000000000000/3 ≈ 3.33333333333e12");
        assert_eq!(shown("1 - 1/10^70"), "≈ 1.00000000000 (70 digits over 71)");
        assert_eq!(shown("1/10^70"), "1e-70 (1 digit over 71)");
    }

    #[test]
    fn digits_are_counted_on_both_sides_of_each_power_of_ten() {
        for exponent in 1..400 {
            let power = power_of_ten(exponent);
            assert_eq!(digit_count(&(&power - 1)), exponent);
            assert_eq!(digit_count(&-power), exponent + 1);
        }
    }
}
