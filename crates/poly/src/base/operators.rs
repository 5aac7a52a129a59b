//! Operators on values, derived from those on references.

/// Implements the listed operators for every mix of values and references, given `&T op &T`.
#[doc(hidden)]
#[macro_export]
macro_rules! __forward_operators {
    ($type:ty: $($operator:ident $method:ident),*) => {$(
        impl std::ops::$operator for $type {
            type Output = $type;
            fn $method(self, other: $type) -> $type {
                std::ops::$operator::$method(&self, &other)
            }
        }

        impl std::ops::$operator<&$type> for $type {
            type Output = $type;
            fn $method(self, other: &$type) -> $type {
                std::ops::$operator::$method(&self, other)
            }
        }

        impl std::ops::$operator<$type> for &$type {
            type Output = $type;
            fn $method(self, other: $type) -> $type {
                std::ops::$operator::$method(self, &other)
            }
        }
    )*

        impl std::ops::Neg for $type {
            type Output = $type;
            fn neg(self) -> $type {
                -&self
            }
        }
    };
}
