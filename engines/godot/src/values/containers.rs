//! Types for properties that take typed and untyped containers alike.
//!
//! godot-rust refuses an `Array` for an `Array[GameClock]` and the other way round, where a script
//! expects either to do.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;

macro_rules! lenient_container {
    ($(#[$doc:meta])* $name:ident($any:ty) shown as $shown:ty) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name(pub(crate) $any);

        impl Default for $name {
            fn default() -> Self {
                Self((*<$shown>::new()).clone())
            }
        }

        impl GodotConvert for $name {
            type Via = $any;

            fn godot_shape() -> godot::meta::shape::GodotShape {
                <$shown>::godot_shape()
            }
        }

        impl ToGodot for $name {
            type Pass = godot::meta::conv::ByValue;

            fn to_godot(&self) -> $any {
                self.0.clone()
            }
        }

        impl FromGodot for $name {
            fn try_from_godot(container: $any) -> Result<Self, ConvertError> {
                Ok(Self(container))
            }
        }

        impl godot::register::property::SimpleVar for $name {}
        impl godot::register::property::Export for $name {}
    };
}
pub(crate) use lenient_container;

lenient_container! {
    /// Any `Array`.
    List(AnyArray) shown as VarArray
}

lenient_container! {
    /// Any `Dictionary`.
    Table(AnyDictionary) shown as VarDictionary
}

impl List {
    pub(crate) fn deep_copy(&self) -> Self {
        Self(self.0.duplicate_deep())
    }
}
