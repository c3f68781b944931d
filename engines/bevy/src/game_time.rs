//! Reading the date in a system.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use clock_host::GameClock;

use crate::clocks::Clocks;

/// A system parameter for the date. It dereferences to the main [`GameClock`], which has `now`,
/// `date_time`, `delta` and `calendar`.
///
/// `delta` is the game time that has passed since the system's schedule last ran. So its sum is
/// right in `Update` and in `FixedUpdate` alike, in any drive mode.
///
/// It reads [`Clocks`], so a system that takes `ResMut<Clocks>` uses [`Clocks::main`] instead. If
/// the settings are an asset, take `If<GameTime>` to skip the system until they have loaded.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// fn weekday(time: GameTime) -> Result<String> {
///     Ok(time.date_time().format("%A")?.to_string())
/// }
///
/// let mut app = App::new();
/// app.add_plugins(
///     ClockPlugin::default().with_clock("farm", GameClock::new(GameCalendar::four_seasons())),
/// );
/// let name: String = app.world_mut().run_system_cached(weekday)?;
/// assert_eq!(name, "Monday");
/// # Ok::<(), BevyError>(())
/// ```
#[doc(alias = "Time")]
#[derive(SystemParam, Debug)]
pub struct GameTime<'w> {
    clocks: Res<'w, Clocks>,
}

impl GameTime<'_> {
    /// Returns the clock with exactly this name, if there is one.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// fn hour_on_mars(time: GameTime) -> Option<u32> {
    ///     Some(time.named("mars")?.date_time().hour())
    /// }
    ///
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default().with_clock("mars", GameClock::default()));
    /// assert_eq!(app.world_mut().run_system_cached(hour_on_mars).ok(), Some(Some(0)));
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub fn named(&self, name: &str) -> Option<&GameClock> {
        self.clocks.clock(self.clocks.clock_id(name)?).ok()
    }

    /// Returns all the clocks, as [`Growth::stage`](crate::Growth::stage) needs them.
    pub fn clocks(&self) -> &Clocks {
        &self.clocks
    }
}

impl Deref for GameTime<'_> {
    type Target = GameClock;

    #[inline]
    fn deref(&self) -> &GameClock {
        self.clocks.main()
    }
}
