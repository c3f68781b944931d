//! The settings that the running program has, which each load and patch goes by.

use bevy_ecs::prelude::*;
use clock_host::{Error, HostSettings, Timekeeper};

/// It is missing while the settings asset has not loaded.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Today {
    /// What the designer's settings state. A game that remembers no settings gets only this.
    pub(crate) stated: HostSettings,
    /// The same, with the plugin's options and its hitch cap.
    pub(crate) whole: HostSettings,
    pub(crate) is_asset: bool,
    /// Whether a game starts with the default clock, ahead of those that were added to the settings.
    pub(crate) implies_world: bool,
}

impl Today {
    pub(crate) fn new(
        stated: HostSettings,
        mut whole: HostSettings,
        is_asset: bool,
    ) -> Result<Self, Error> {
        // `Time<Virtual>` has a cap already, and `Time<Real>` is chosen to count a stall in full.
        whole.set_max_delta(whole.max_delta().flatten())?;
        Ok(Self {
            stated,
            whole,
            is_asset,
            implies_world: false,
        })
    }

    /// Makes these the settings that a new game is played under, unless it has some. So whatever the
    /// game has made differ from them lasts through a load.
    pub(crate) fn teach<E>(&self, time: &mut Timekeeper<E>) -> Result<(), Error> {
        match time.remembers_settings() {
            true => Ok(()),
            false => time.adopt_settings(&self.whole),
        }
    }

    /// These settings, with what `changes` state in place of their own.
    pub(crate) fn under(&self, changes: &HostSettings) -> Result<Self, Error> {
        let (stated, whole) = (changes.over(&self.stated)?, changes.over(&self.whole)?);
        Ok(Self {
            implies_world: self.implies_world || self.whole.clocks().next().is_none(),
            ..Self::new(stated, whole, self.is_asset)?
        })
    }
}
