//! Values on their way between scripts and the library.

pub(crate) mod containers;
pub(crate) mod count_as_text;
pub(crate) mod data;
pub(crate) mod engine_text;
pub(crate) mod enums;
pub(crate) mod inspector;
pub(crate) mod names;
pub(crate) mod on_demand;
pub(crate) mod payload;
pub(crate) mod stages;
pub(crate) mod stored;

use std::sync::{Mutex, MutexGuard, PoisonError};

use clock_host::Rate;
use godot::prelude::*;

use crate::fault::{Fault, Outcome};

/// Reads a speed that a script set.
pub(crate) fn given_rate(rate: f64) -> Outcome<Rate> {
    Ok(Rate::from_f64(rate)?)
}

/// Returns the text of a `String` or a `StringName`, which scripts use alike.
pub(crate) fn text_of(value: &Variant) -> Option<String> {
    let is_text = matches!(
        value.get_type(),
        VariantType::STRING | VariantType::STRING_NAME
    );
    is_text.then(|| to_utf8(&value.stringify()))
}

/// godot-rust's own conversions take several times as long.
pub(crate) fn to_utf8(text: &GString) -> String {
    let letters = text.chars();
    if letters
        .iter()
        .fold(0, |bits, &letter| bits | u32::from(letter))
        > 0x7f
    {
        return letters.iter().collect();
    }
    String::from_utf8(letters.iter().map(|&letter| letter as u8).collect()).unwrap_or_default()
}

pub(crate) fn text_list<'a>(texts: impl Iterator<Item = &'a str>) -> PackedStringArray {
    texts.map(GString::from).collect()
}

pub(crate) fn warning_list(warnings: &[String]) -> PackedStringArray {
    text_list(warnings.iter().map(String::as_str))
}

/// Says that `value` is not what was `wanted`.
pub(crate) fn wrong_type(value: &Variant, wanted: &str) -> Fault {
    let found = godot::global::type_string(value.get_type().ord().into());
    Fault::argument(format_args!("expected {wanted}, but found {found}"))
}

/// Returns whether `node` or one of its ancestors goes when this frame ends.
pub(crate) fn is_being_freed(node: Gd<Node>) -> bool {
    std::iter::successors(Some(node), |node| node.get_parent())
        .any(|node| node.is_queued_for_deletion())
}

/// A panic in one call must not put a clock out of use.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A callable that any thread may call, on a platform that has several.
pub(crate) fn callable(name: &'static str, run: impl Fn() + Send + Sync + 'static) -> Callable {
    #[cfg(feature = "threads")]
    return Callable::from_sync_fn(name, move |_| run());
    #[cfg(not(feature = "threads"))]
    return Callable::from_fn(name, move |_| run());
}
