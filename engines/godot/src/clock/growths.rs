//! Growth that needs no node.

use std::sync::Arc;

use clock_host::Rate;
use godot::prelude::*;

use super::GameClock;
use crate::fault::{Fault, Outcome, attempt};
use crate::growth::{Growth, given_stages};
use crate::keeper::clock_location::Place;
use crate::keeper::growth_owners::Plot;
use crate::signals::emission::Emission;
use crate::values::{text_list, to_utf8};
use crate::{clock_watch, dispatch};

#[godot_api(secondary)]
impl GameClock {
    /// Plants something of age 0 under `id`, such as `"plot 3,4"`, and returns it. It is saved with
    /// the clock until you call `forget_growth`.
    ///
    /// `stages` is a name from `named_stages`, so that a patch of those reaches it. Or else it is a
    /// list of its own, as for `AgeingComponent.stages`.
    ///
    /// It is always a new life, in place of any that had this id. A blank id or faulty stages give
    /// null with an error.
    #[func]
    fn grow(&mut self, id: GString, stages: Variant) -> Option<Gd<Growth>> {
        // Opening the clock is slow, so it is done only where a script may run.
        let place = self.bare_place().clone();
        place.refresh_with(|| self.base_mut());
        let planted = plant(place, id, &stages);
        let _open = (!matches!(planted, Ok((_, None)))).then(|| self.base_mut());
        attempt("GameClock.grow", || {
            let (growth, component) = planted?;
            if let Some(component) = component {
                dispatch::announce([Emission::new(component, "state_loaded", &[])], None)?;
            }
            Ok(growth)
        })
    }

    /// Returns the growth that has this id, or null if there is none. That may also be the
    /// `save_id` of an `AgeingComponent`, even one whose scene is not loaded.
    #[func]
    fn get_growth(&self, id: GString) -> Option<Gd<Growth>> {
        let key = self.bare_place().with(|clock| {
            let plots = &clock.seat.plots;
            plots.get(plots.with_id(&to_utf8(&id))?)?.id.clone()
        })?;
        Some(Growth::new(self.bare_place().clone(), id, key))
    }

    /// Returns the ids of all its growths, with the `save_id`s of components, in alphabetical order.
    #[func]
    fn growth_ids(&self) -> PackedStringArray {
        self.bare_place()
            .with(|clock| text_list(clock.seat.plots.ids()))
    }

    /// Ends the growth that has this id, as after a harvest, and returns whether there was one. A
    /// component that has the id goes on ageing, but is no longer saved.
    #[func]
    fn forget_growth(&self, id: GString) -> bool {
        self.bare_place().with(|clock| {
            let plots = &mut clock.seat.plots;
            let Some(growth) = plots.with_id(&to_utf8(&id)) else {
                return false;
            };
            if plots.get(growth).is_some_and(|plot| plot.holder.is_some()) {
                plots.edit(growth, |plot| plot.id = None);
            } else {
                clock.uproot(growth);
            }
            true
        })
    }
}

/// Also returns the component that has the id, if any.
fn plant(place: Place, id: GString, stages: &Variant) -> Outcome<(Gd<Growth>, Option<InstanceId>)> {
    let key: Arc<str> = to_utf8(&id).into();
    if key.is_empty() {
        return Err(Fault::argument("the id is empty"));
    }
    let (stages, stages_name) = given_stages(&place, stages).map_err(|it| it.within("stages"))?;
    let component = place.with(|clock| {
        let growth = clock.sow(clock.new_age(Rate::ONE)?, stages.as_ref())?;
        let old = clock.seat.plots.with_id(&key);
        let holder = old.and_then(|old| clock.uproot(old).holder);
        let component = holder.as_ref().map(|holder| holder.node);
        let id = Some(key.clone());
        clock.seat.plots.put(
            growth,
            Plot {
                id,
                holder,
                stages_name,
                ..Plot::default()
            },
        );
        Ok::<_, Fault>(component)
    })?;
    clock_watch::expect_to_move(&place);
    Ok((Growth::new(place, id, key), component))
}
