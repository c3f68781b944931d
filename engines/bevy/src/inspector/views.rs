//! Keeping a component of plain fields beside each of some kind.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use crate::clocks::Clocks;
use crate::error::ClockError;

/// How many views are written in one frame, so that an inspector does not slow a large field down.
const MOST_IN_A_FRAME: usize = 1_000;

pub(super) trait View: Component<Mutability = Mutable> + Default + PartialEq {
    type Subject: Component;

    fn of(subject: &Self::Subject, clocks: &Clocks) -> Result<Self, ClockError>;
}

pub(super) fn update_views<V: View>(
    clocks: Res<'_, Clocks>,
    mut subjects: Query<'_, '_, (Entity, &V::Subject, Option<&mut V>)>,
    ended: Query<'_, '_, Entity, (With<V>, Without<V::Subject>)>,
    mut turns: Local<'_, Vec<Entity>>,
    mut commands: Commands<'_, '_>,
) {
    for entity in &ended {
        commands.entity(entity).try_remove::<V>();
    }
    if turns.is_empty() {
        turns.extend(subjects.iter().map(|(entity, ..)| entity));
    }
    let rest = turns.len().saturating_sub(MOST_IN_A_FRAME);
    for entity in turns.drain(rest..) {
        let Ok((_, subject, view)) = subjects.get_mut(entity) else {
            continue;
        };
        // One whose clock was removed has nothing to show.
        let shown = V::of(subject, &clocks).unwrap_or_default();
        match view {
            Some(mut view) => _ = view.set_if_neq(shown),
            None => _ = commands.entity(entity).try_insert(shown),
        }
    }
}
