//! Reflection for the layers' types, which know nothing of Bevy.

use std::any::type_name;
use std::fmt::Debug;

use bevy_reflect::utility::GenericTypePathCell;
use bevy_reflect::{
    PartialReflect, ReflectDeserialize, ReflectSerialize, TypePath, reflect_remote,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Lets a type that derives `Reflect` hold a time, a span, a rate, an id or a rule. Mark the field
/// `#[reflect(remote = Reflected<T>)]`, where `T` is the field's type.
///
/// The field keeps its own type, which may also be an `Option`, a `Vec` or a map of these. To
/// reflection it is one opaque value, as Bevy's `Duration` is: it is printed, compared, cloned and
/// serialized as a whole, so no edit can leave it invalid.
///
/// # Examples
/// ```
/// # use {bevy_ecs::prelude::*, bevy_reflect::prelude::*, clock_bevy::prelude::*};
/// #[derive(Component, Reflect)]
/// struct Cheese {
///     #[reflect(remote = Reflected<Timestamp>)]
///     made: Timestamp,
///     #[reflect(remote = Reflected<Option<ScheduledId>>)]
///     spoils: Option<ScheduledId>,
/// }
///
/// let cheese = Cheese { made: Timestamp::EPOCH, spoils: None };
/// let made = cheese.field("made").and_then(|field| field.try_downcast_ref());
/// assert_eq!(made, Some(&Timestamp::EPOCH));
/// ```
pub type Reflected<T> = Remote<T>;

pub trait Value:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T> Value for T where
    T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

// Bevy's macro hides the type from the docs, so users meet it through the alias.
#[reflect_remote(T)]
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
#[reflect(opaque, type_path = false, no_field_bounds)]
#[reflect(Clone, Debug, PartialEq(is_equal), Serialize, Deserialize)]
pub struct Remote<T: Value>;

/// Reflection hands out the inner value, so the wrapper's own `PartialEq` would never match.
fn is_equal<T: Value>(ours: &Remote<T>, other: &dyn PartialReflect) -> bool {
    other.try_downcast_ref() == Some(&ours.0)
}

impl<T: Value> Debug for Remote<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// The name only has to be unique in one run: a scene stores no path for the type of a field.
impl<T: Value> TypePath for Remote<T> {
    fn type_path() -> &'static str {
        static PATHS: GenericTypePathCell = GenericTypePathCell::new();
        PATHS.get_or_insert::<Self, _>(|| format!("clock_bevy::Reflected<{}>", type_name::<T>()))
    }

    fn short_type_path() -> &'static str {
        Self::type_path().trim_start_matches("clock_bevy::")
    }
}
