//! Declares tables that are stored by key, and so can gain keys.

/// Declares a struct that every format stores as keys and values.
///
/// Keys after the `;` are optional, and are left out when they have their default. A key's type may
/// be followed by `=>` and the name of a `Form`, which says how its value is stored.
///
/// An unknown key in text is taken for a slip of typing, unless the table is `only_in_saves`.
/// Otherwise it is reported as coming from a newer release.
#[doc(hidden)]
#[macro_export]
macro_rules! __table {
    (@form) => { $crate::__private::tables::AsIs };
    (@form $form:ident) => { $crate::__private::tables::$form };
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident as $expecting:literal
        $(, only_in_saves = $only_in_saves:literal)? {
            $($required:ident: $required_type:ty $(=> $required_form:ident)?),* ;
            $($optional:ident: $optional_type:ty $(=> $optional_form:ident)?),* $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        $visibility struct $name {
            $(pub(crate) $required: $required_type,)*
            $(pub(crate) $optional: $optional_type,)*
        }

        #[allow(dead_code, reason = "not every table needs it")]
        impl $name {
            pub(crate) fn new($($required: $required_type),*) -> Self {
                Self { $($required,)* $($optional: Default::default(),)* }
            }
        }

        #[cfg(feature = "serde")]
        const _: () = {
            use $crate::__private::tables::{Table, TableWriter, read_table, read_value};

            impl Table for $name {
                const NAME: &str = stringify!($name);
                const KEYS: &[&str] = &[$(stringify!($required),)* $(stringify!($optional),)*];
                const EXPECTING: &str = $expecting;
                $(const IS_ONLY_IN_SAVES: bool = $only_in_saves;)?

                fn read_entries<'de, A: serde::de::MapAccess<'de>>(
                    mut map: A,
                    key: impl Copy + serde::de::DeserializeSeed<'de, Value = &'static str>,
                ) -> Result<Self, A::Error> {
                    $(let mut $required = None;)*
                    $(let mut $optional = None;)*
                    while let Some(key) = map.next_key_seed(key)? {
                        $(if key == stringify!($required) {
                            let form = $crate::__table!(@form $($required_form)?);
                            read_value(&mut map, key, form, &mut $required)?;
                        })*
                        $(if key == stringify!($optional) {
                            let form = $crate::__table!(@form $($optional_form)?);
                            read_value(&mut map, key, form, &mut $optional)?;
                        })*
                    }
                    Ok(Self {
                        $($required: $required.ok_or_else(|| {
                            <A::Error as serde::de::Error>::missing_field(stringify!($required))
                        })?,)*
                        $($optional: $optional.unwrap_or_default(),)*
                    })
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    read_table(from)
                }
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    $(let $optional = self.$optional != <$optional_type>::default();)*
                    let length = Self::KEYS.len() $(- usize::from(!$optional))*;
                    let mut table = TableWriter::new(to, Self::NAME, length)?;
                    $(
                        let form = $crate::__table!(@form $($required_form)?);
                        table.write(stringify!($required), form, &self.$required)?;
                    )*
                    $(if $optional {
                        let form = $crate::__table!(@form $($optional_form)?);
                        table.write(stringify!($optional), form, &self.$optional)?;
                    })*
                    table.end()
                }
            }
        };
    };
}

#[allow(unreachable_pub, reason = "it is shared only with the serde feature")]
pub use __table as table;
