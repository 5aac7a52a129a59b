//! `==` and `Hash` for results that hold fractions, intervals or functions of p.
//!
//! They cannot be derived: `BigRational`'s own recurse, and overflow the stack on long fractions.

use std::hash::{Hash, Hasher};

use cfinite_poly::kernel::rational;
use cfinite_poly::{BigRational, Interval, RationalFunction};

/// A number of a result, or several.
pub trait Figure {
    fn same(&self, other: &Self) -> bool;

    fn feed(&self, state: &mut impl Hasher);
}

/// Results are in lowest terms.
impl Figure for BigRational {
    fn same(&self, other: &Self) -> bool {
        rational::eq(self, other)
    }

    fn feed(&self, state: &mut impl Hasher) {
        (self.numer(), self.denom()).hash(state);
    }
}

macro_rules! plain_figures {
    ($($type:ty),*) => {$(
        impl Figure for $type {
            fn same(&self, other: &Self) -> bool {
                self == other
            }

            fn feed(&self, state: &mut impl Hasher) {
                self.hash(state);
            }
        }
    )*};
}

plain_figures!(Interval, RationalFunction);

impl<T: Figure> Figure for [T] {
    fn same(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(a, b)| a.same(b))
    }

    fn feed(&self, state: &mut impl Hasher) {
        self.len().hash(state);
        self.iter().for_each(|item| item.feed(state));
    }
}

impl<T: Figure> Figure for Option<T> {
    fn same(&self, other: &Self) -> bool {
        self.as_slice().same(other.as_slice())
    }

    fn feed(&self, state: &mut impl Hasher) {
        self.as_slice().feed(state);
    }
}

impl<T: Figure> Figure for (u64, T) {
    fn same(&self, other: &Self) -> bool {
        self.0 == other.0 && self.1.same(&other.1)
    }

    fn feed(&self, state: &mut impl Hasher) {
        self.0.hash(state);
        self.1.feed(state);
    }
}

/// Implements `Eq` and `Hash` for a type with one parameter, by all its fields.
macro_rules! made_of_figures {
    ($type:ident { $($field:ident),* }) => {
        const _: () = {
            use std::hash::{Hash, Hasher};

            use $crate::chain::figure::Figure;

            impl<Number: Figure> Figure for $type<Number> {
                fn same(&self, other: &Self) -> bool {
                    let Self { $($field),* } = self;
                    $($field.same(&other.$field))&&*
                }

                fn feed(&self, state: &mut impl Hasher) {
                    $(self.$field.feed(state);)*
                }
            }

            impl<Number: Figure> PartialEq for $type<Number> {
                fn eq(&self, other: &Self) -> bool {
                    self.same(other)
                }
            }

            impl<Number: Figure> Eq for $type<Number> {}

            impl<Number: Figure> Hash for $type<Number> {
                fn hash<H: Hasher>(&self, state: &mut H) {
                    self.feed(state);
                }
            }
        };
    };
}

pub(crate) use made_of_figures;
