//! The values in a report, and their form in JSON.

use std::borrow::Cow;

use cfinite_poly::{BigInt, BigRational, Notation, QPoly, RationalFunction, ZPoly, format_number};
use serde::{Serialize, Serializer};

use super::Stream;

#[derive(Clone, Debug)]
pub enum Value {
    /// What does not exist, or was left out of a row.
    Missing,
    Flag(bool),
    /// A count or an index, which is a number in JSON.
    Count(i128),
    /// A number that is always written whole, such as a term or a coefficient.
    Exact(BigRational),
    /// A number whose size matters, such as a chance or a mean: people also get its decimal.
    Measure(BigRational),
    /// A certified decimal such as `0.2600` or `1.25e-7`: a string in JSON, and a number in code.
    Decimal(String),
    /// A value that is known only roughly, such as a limit law's.
    Rough(f64),
    Infinity,
    /// Text, which never becomes markup or code.
    Words(String),
    /// A formula that we typeset, in the report's notation.
    Formula(String),
    List(Vec<Value>),
    /// A list of exact numbers that is too long to hold.
    Stream(Stream),
    Record(Vec<(String, Value)>),
}

impl Value {
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// Those of a list or a stream; any other value is its own only item.
    pub fn items(&self) -> Box<dyn Iterator<Item = Cow<'_, Self>> + '_> {
        match self {
            Self::List(items) => Box::new(items.iter().map(Cow::Borrowed)),
            Self::Stream(stream) => Box::new(stream.values().map(Cow::Owned)),
            _ => Box::new(std::iter::once(Cow::Borrowed(self))),
        }
    }

    pub fn record(entries: impl IntoIterator<Item = (impl ToString, Self)>) -> Self {
        Self::Record(entries.into_iter().map(|(key, value)| (key.to_string(), value)).collect())
    }

    pub fn fraction(numerator: impl Into<Self>, denominator: impl Into<Self>) -> Self {
        Self::record([("numerator", numerator.into()), ("denominator", denominator.into())])
    }
}

macro_rules! conversions {
    ($($type:ty: $value:ident => $result:expr;)*) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Self {
                $result
            }
        }
    )*};
}

conversions! {
    bool: flag => Self::Flag(flag);
    usize: count => Self::Count(count as i128);
    u64: count => Self::Count(count.into());
    i64: index => Self::Count(index.into());
    BigInt: number => Self::Exact(number.into());
    BigRational: number => Self::Exact(number);
    &str: words => Self::Words(words.to_owned());
    String: words => Self::Words(words);
    &ZPoly: f => Self::list(f.coefficients().iter().cloned());
    &QPoly: f => Self::list(f.coefficients());
    &RationalFunction: f => Self::fraction(&f.numerator(), &f.denominator());
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Missing => json.serialize_none(),
            Self::Flag(flag) => json.serialize_bool(*flag),
            Self::Count(count) => json.serialize_i128(*count),
            Self::Exact(number) | Self::Measure(number) => {
                json.serialize_str(&format_number(number, Notation::Text))
            }
            Self::Rough(number) => json.serialize_f64(*number),
            Self::Infinity => json.serialize_str("infinity"),
            Self::Decimal(text) | Self::Words(text) | Self::Formula(text) => {
                json.serialize_str(text)
            }
            Self::List(_) | Self::Stream(_) => json.collect_seq(self.items()),
            Self::Record(entries) => Entries(entries).serialize(json),
        }
    }
}

/// Keys and values that serialise as an object, in their order.
pub struct Entries<'a>(pub &'a [(String, Value)]);

impl Serialize for Entries<'_> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        json.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
