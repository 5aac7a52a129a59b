//! Numbers, read in time linear in their length.

use cfinite_games::kernel::read_chance;
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, parse_number_with};
use num_traits::Signed;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString, PyTuple};

use super::{argument, wrong_type};
use crate::fault::{Fault, OrRaise};
use crate::job::{HEAVY, run};
use crate::results::{Object, imported};

/// From here on, a float may stand for several integers.
const AMBIGUOUS_FLOATS: f64 = (1_u64 << 53) as f64;

/// What a float in a sum of chances may have done.
const FLOAT_ADVICE: &str = "a float is the decimal that it prints as, so 1/6 is \
    0.16666666666666666; write Fraction(1, 6) or \"1/6\"";

fn integer(object: &Object<'_>) -> PyResult<BigInt> {
    // A failed conversion costs an exception, which is little beside a long number.
    object.extract::<i64>().map(BigInt::from).or_else(|_| object.extract())
}

fn fraction(object: &Object<'_>) -> PyResult<BigRational> {
    let py = object.py();
    // In Sage these are methods.
    let part = |name| match object.getattr(name)? {
        method if method.is_callable() => integer(&method.call0()?),
        value => integer(&value),
    };
    let denominator = part(intern!(py, "denominator"))?;
    if !denominator.is_positive() {
        return Err(Fault::invalid("the denominator of a fraction must be positive").raised(py));
    }
    // `numbers.Rational` promises lowest terms.
    Ok(BigRational::new_raw(part(intern!(py, "numerator"))?, denominator))
}

/// An integer or a fraction of any library; none for other objects.
fn rational(object: &Object<'_>) -> PyResult<Option<BigRational>> {
    let py = object.py();
    if object.is_instance_of::<PyInt>() {
        return Ok(Some(integer(object)?.into()));
    }
    if object.is_exact_instance(imported!(py, "fractions", "Fraction")) {
        return fraction(object).map(Some);
    }
    if object.is_instance(imported!(py, "numbers", "Integral"))? {
        return Ok(Some(integer(object)?.into()));
    }
    object.is_instance(imported!(py, "numbers", "Rational"))?.then(|| fraction(object)).transpose()
}

fn is_float(object: &Object<'_>) -> PyResult<bool> {
    object.is_instance(imported!(object.py(), "numbers", "Real"))
}

fn is_decimal(object: &Object<'_>) -> PyResult<bool> {
    object.is_instance(imported!(object.py(), "decimal", "Decimal"))
}

/// The number that an object prints as. Only a short decimal is surely quick to read.
fn printed<E: Into<Fault> + 'static>(
    object: &Object<'_>,
    read: fn(&str, &Context) -> Result<BigRational, E>,
) -> PyResult<BigRational> {
    let text = object.str()?.to_string();
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"./-%".contains(&byte));
    run(object.py(), if is_plain { text.len() } else { HEAVY }, move |context| read(&text, context))
}

/// A number in arithmetic; none if the object is no number at all.
pub fn operand(object: &Object<'_>) -> PyResult<Option<BigRational>> {
    if let Some(number) = rational(object)? {
        return Ok(Some(number));
    }
    if is_decimal(object)? {
        return printed(object, parse_number_with).map(Some);
    }
    if !is_float(object)? {
        return Ok(None);
    }
    // A float of another width may have lost digits far below 2^53.
    let float = object.cast::<PyFloat>().ok().map(|float| float.value());
    match float.filter(|float| float.fract() == 0.0 && float.abs() < AMBIGUOUS_FLOATS) {
        Some(whole) => Ok(Some(BigInt::from(whole as i64).into())),
        None => Err(PyTypeError::new_err(format!(
            "the float {object} may have been rounded, and this needs an exact number: compute with \
             int or Fraction (// in place of /), or pass the string \"{object}\" if it is exact"
        ))),
    }
}

/// A term or a coefficient.
pub struct Number(pub BigRational);

argument!(Number, |object: &Object<'_>| match object.is_instance_of::<PyString>() {
    true => printed(object, parse_number_with).map(Number),
    false => operand(object)?.map(Number).ok_or_else(|| wrong_type(object, "an exact number")),
});

/// A chance, which may also be a float, a percentage or a pair.
pub struct Chance {
    pub value: BigRational,
    pub is_float: bool,
}

argument!(Chance, Chance::read);

impl Chance {
    fn read(object: &Object<'_>) -> PyResult<Self> {
        let exact = |value| Ok(Self { value, is_float: false });
        if let Some(value) = rational(object)? {
            return exact(value);
        }
        if object.is_instance_of::<PyTuple>() {
            let pair: (BigInt, BigInt) = object.extract()?;
            return exact(pair.try_into_rational().or_raise(object.py())?);
        }
        let is_float = is_float(object)?;
        if !is_float && !object.is_instance_of::<PyString>() && !is_decimal(object)? {
            return Err(wrong_type(object, "a chance such as Fraction(1, 6), \"1/6\" or 0.25"));
        }
        Ok(Self { value: printed(object, read_chance)?, is_float })
    }

    /// Adds advice to an error about chances, if some were floats.
    pub fn blame(has_floats: bool, error: cfinite_games::Error) -> Fault {
        let is_sum = error.to_string().contains("sum to");
        Fault::from(error).advising(has_floats && is_sum, FLOAT_ADVICE)
    }
}

/// An integer in the range of a primitive type.
#[derive(Clone, Copy)]
pub struct Whole<T>(pub T);

macro_rules! whole {
    ($($type:ty),*) => {$(
        argument!(Whole<$type>, |object: &Object<'_>| {
            let value = integer(object)?;
            let outside = |_| match value.is_negative() && <$type>::MIN == 0 {
                true => Fault::invalid("this number must not be negative"),
                false => Fault::invalid(format!("this number must fit in {} bits", <$type>::BITS)),
            };
            <$type>::try_from(&value).map(Whole).map_err(outside).or_raise(object.py())
        });
    )*};
}

whole!(i64, u16, u64, usize);
