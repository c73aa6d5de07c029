//! Declares a RON record once: its fields, their defaults and their ranges.

use serde::{Deserialize, Deserializer};

/// A field that the file may have left out.
pub struct Given<T>(pub Option<T>);

impl<T> Default for Given<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Given<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(|value| Self(Some(value)))
    }
}

/// Makes a public struct with `Deserialize` and [`Check`](crate::Check).
///
/// A field is `name: Type [lowest, highest] = default,`. The range and the default are optional, and a
/// field with no default is required. A range bounds a number, both parts of a pair, or a list's length.
/// `then method` after the fields names a further check, which runs once every field has passed its own.
/// `with defaults` also implements `Default`. The calling crate must depend on `serde`.
#[macro_export]
macro_rules! record {
    (
        $(#[$meta:meta])*
        $name:ident {
            $( $(#[$field_meta:meta])* $field:ident: $type:ty $([$lo:expr, $hi:expr])? $(= $default:expr)?, )*
        }
        $(then $further:ident)?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[non_exhaustive]
        pub struct $name {
            $( $(#[$field_meta])* pub $field: $type, )*
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // It shadows the outer name, so that a file may open with `Ship(`.
                #[derive(Default, serde::Deserialize)]
                #[serde(default, deny_unknown_fields)]
                struct $name {
                    $( $field: $crate::Given<$type>, )*
                }
                let given = $name::deserialize(deserializer)?;
                Ok(Self {
                    $( $field: given.$field.0 $(.or_else(|| Some($default)))?
                        .ok_or_else(|| <D::Error as serde::de::Error>::missing_field(stringify!($field)))?, )*
                })
            }
        }

        impl $crate::Check for $name {
            fn check(&self, at: &$crate::At) {
                let _faults_before = at.faults();
                $(
                    let field = at.field(stringify!($field));
                    $( field.bound(&self.$field, $lo as f64, $hi as f64); )?
                    $crate::Check::check(&self.$field, &field);
                )*
                $( if at.faults() == _faults_before { self.$further(at); } )?
            }
        }
    };
    (
        $(#[$meta:meta])*
        $name:ident with defaults {
            $( $(#[$field_meta:meta])* $field:ident: $type:ty $([$lo:expr, $hi:expr])? = $default:expr, )*
        }
        $(then $further:ident)?
    ) => {
        $crate::record! {
            $(#[$meta])*
            $name { $( $(#[$field_meta])* $field: $type $([$lo, $hi])? = $default, )* }
            $(then $further)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $( $field: $default, )* }
            }
        }
    };
}
