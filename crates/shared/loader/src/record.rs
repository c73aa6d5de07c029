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
/// `holding name: Type` after the fields adds an `Option<Arc<Type>>` that no RON has, for [`Media`](crate::Media) to fill.
/// `then method` after that names a further check, which runs once every field has passed its own.
/// `with defaults` also implements `Default`. The calling crate must depend on `serde`.
#[macro_export]
macro_rules! record {
    (
        $(#[$meta:meta])*
        $name:ident {
            $( $(#[$field_meta:meta])* $field:ident: $type:ty $([$lo:expr, $hi:expr])? $(= $default:expr)?, )*
        }
        $(holding $held:ident: $held_type:ident)?
        $(then $further:ident)?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[non_exhaustive]
        pub struct $name {
            $( $(#[$field_meta])* pub $field: $type, )*
            $(
                /// What the file with its name holds, if there is one that is not RON.
                #[serde(skip)]
                pub $held: Option<std::sync::Arc<$held_type>>,
            )?
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // It shadows the outer name, so that a file may open with `Ship(`.
                #[derive(Default, serde::Deserialize)]
                #[serde(default, deny_unknown_fields)]
                struct $name {
                    $( $field: $crate::Given<$type>, )*
                }
                let _given = $name::deserialize(deserializer)?;
                Ok(Self {
                    $( $field: _given.$field.0 $(.or_else(|| Some($default)))?
                        .ok_or_else(|| <D::Error as serde::de::Error>::missing_field(stringify!($field)))?, )*
                    $( $held: None, )?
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

            fn gather_words(&self, _words: &mut $crate::Words) {
                $( _words.part(stringify!($field), &self.$field); )*
            }

            fn name_in_list(&self) -> Option<&str> {
                $( if stringify!($field) == "id" {
                    let id = (&self.$field as &dyn std::any::Any).downcast_ref::<String>();
                    return id.map(String::as_str).filter(|id| !id.is_empty());
                } )*
                None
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
