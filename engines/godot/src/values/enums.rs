//! The classes' enums. godot-rust has no macro for them, so they are registered by hand.

use std::borrow::Cow;

use clock_host::{CatchUp, DriveMode};
use godot::meta::ClassId;
use godot::meta::conv::ByValue;
use godot::meta::shape::{EnumeratorShape, GodotShape};
use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use godot::register::property::{Export, SimpleVar};

use crate::fault::{Fault, Outcome};

/// Where a host's frames get their time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TimeSource {
    #[default]
    Engine,
    Real,
    SystemClock,
}

/// Defines the integer that scripts know as `$class.$name`. It holds any number, so that a wrong
/// one gets our error.
macro_rules! class_enum {
    ($wrapper:ident is $class:ident.$name:ident { $($label:ident = $number:literal => $case:ident),+ }) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $wrapper(pub(crate) i64);

        impl $wrapper {
            const PATH: &str = concat!(stringify!($class), ".", stringify!($name));

            pub(crate) fn of(meaning: $name) -> Self {
                let mut cases = [$(($name::$case, $number)),+].into_iter();
                Self(cases.find(|&(case, _)| case == meaning).map_or(0, |(_, number)| number))
            }

            pub(crate) fn meaning(self) -> Outcome<$name> {
                match self.0 {
                    $($number => Ok($name::$case),)+
                    other => Err(Fault::argument(format_args!("{other} is not a {}", Self::PATH))),
                }
            }

            pub(crate) fn register(class: ClassId) {
                let kind = ConstantKind::Enum {
                    name: stringify!($name).into(),
                    enumerators: vec![$(IntegerConstant::new(stringify!($label), $number)),+],
                };
                ExportConstant::new(class, kind).register();
            }
        }

        impl GodotConvert for $wrapper {
            type Via = i64;

            fn godot_shape() -> GodotShape {
                const CASES: &[EnumeratorShape] =
                    &[$(EnumeratorShape::new_int(stringify!($label), $number)),+];
                GodotShape::Enum {
                    variant_type: VariantType::INT,
                    enumerators: Cow::Borrowed(CASES),
                    godot_name: Some(Self::PATH.into()),
                    is_bitfield: false,
                }
            }
        }

        impl ToGodot for $wrapper {
            type Pass = ByValue;

            fn to_godot(&self) -> i64 {
                self.0
            }
        }

        impl FromGodot for $wrapper {
            fn try_from_godot(number: i64) -> Result<Self, ConvertError> {
                Ok(Self(number))
            }
        }

        impl SimpleVar for $wrapper {}
        impl Export for $wrapper {}
    };
}

class_enum! {
    DriveModeNumber is TimeHost.DriveMode {
        PROCESS = 0 => Process,
        PHYSICS_PROCESS = 1 => PhysicsProcess,
        MANUAL = 2 => Manual
    }
}

class_enum! {
    CatchUpNumber is GameClock.CatchUp {
        EACH = 0 => Each,
        LATEST = 1 => Latest
    }
}

class_enum! {
    TimeSourceNumber is TimeHost.TimeSource {
        ENGINE = 0 => Engine,
        REAL = 1 => Real,
        SYSTEM_CLOCK = 2 => SystemClock
    }
}
