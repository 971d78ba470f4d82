//! An x and a y that go through the same arithmetic. The compiler gives each operation one vector
//! instruction, which it does not reliably do for closures mapped over arrays.

use std::ops::{Add, Div, Mul, Sub};

use super::world::{greater, lesser};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pair(pub f64, pub f64);

impl Pair {
    #[inline(always)]
    pub fn each(self, of: impl Fn(f64) -> f64) -> Self {
        Self(of(self.0), of(self.1))
    }

    #[inline(always)]
    pub fn to_array<T>(self, of: impl Fn(f64) -> T) -> [T; 2] {
        [of(self.0), of(self.1)]
    }

    /// NaN comes through from `other` alone.
    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        Self(lesser(self.0, other.0), lesser(self.1, other.1))
    }

    #[inline(always)]
    pub fn greater(self, other: Self) -> Self {
        Self(greater(self.0, other.0), greater(self.1, other.1))
    }

    /// Whether both are.
    #[inline(always)]
    pub fn is_positive(self) -> bool {
        self.0 > 0.0 && self.1 > 0.0
    }
}

impl From<f64> for Pair {
    #[inline(always)]
    fn from(both: f64) -> Self {
        Self(both, both)
    }
}

impl<T: Into<f64>> From<[T; 2]> for Pair {
    #[inline(always)]
    fn from([x, y]: [T; 2]) -> Self {
        Self(x.into(), y.into())
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $sign:tt),*) => {$(
        impl<T: Into<Pair>> $name<T> for Pair {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let other = other.into();
                Self(self.0 $sign other.0, self.1 $sign other.1)
            }
        }
    )*};
}

operators!(Add add +, Sub sub -, Mul mul *, Div div /);
