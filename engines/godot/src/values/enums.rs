//! The classes' enums. godot-rust has no macro for them, so they are registered by hand.

use std::borrow::Cow;

use clock_host::{CatchUp, DriveMode};
use godot::meta::conv::ByValue;
use godot::meta::shape::{EnumeratorShape, GodotShape};
use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use godot::register::property::{Export, SimpleVar};

use crate::clock::GameClock;
use crate::fault::{Fault, Outcome};
use crate::host::TimeHost;

/// Defines the integer that scripts know as `$class.$name`. It holds any number, so that a wrong
/// one gets our error.
macro_rules! class_enum {
    ($wrapper:ident is $class:ident.$name:ident { $($label:ident = $number:literal => $case:ident),+ }) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $wrapper(pub(crate) i64);

        impl $wrapper {
            const PATH: &str = concat!(stringify!($class), ".", stringify!($name));

            pub(crate) fn meaning(self) -> Outcome<$name> {
                match self.0 {
                    $($number => Ok($name::$case),)+
                    other => Err(Fault::argument(format_args!("{other} is not a {}", Self::PATH))),
                }
            }

            fn register() {
                let kind = ConstantKind::Enum {
                    name: stringify!($name).into(),
                    enumerators: vec![$(IntegerConstant::new(stringify!($label), $number)),+],
                };
                ExportConstant::new($class::class_id(), kind).register();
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

impl From<DriveMode> for DriveModeNumber {
    fn from(mode: DriveMode) -> Self {
        match mode {
            DriveMode::Process => Self(0),
            DriveMode::PhysicsProcess => Self(1),
            _ => Self(2),
        }
    }
}

pub(crate) fn register() {
    DriveModeNumber::register();
    CatchUpNumber::register();
}
