//! One frame of an online game, on either side.

use core::mem::take;
use core::time::Duration;

use clock_core::Micros;

use super::Timekeeper;
use super::server_overrides::PAUSE;
use crate::error::Error;
use crate::report::Report;
use crate::server::follower::saturating_micros;
use crate::sync::inquirer::News;
use crate::sync::message::SyncMessage;
use crate::sync::{ClockSync, Role};

/// For this long after it last ran with another peer, a client has not just joined.
const HANDOVER: Micros = Micros::from_secs(5);

/// Online games.
impl<E: Clone> Timekeeper<E> {
    /// Leads clients or follows a server, as `sync` says. Call it once a frame, after you have
    /// pulled that frame's events, with the real time since the last call. Then pull again, and
    /// send the messages of `sync`. A server may call it again with no time at the end of the frame,
    /// so that its clients hear a frame sooner of what the game has just done.
    ///
    /// A client's clocks follow the server's that have the same names.
    ///
    /// | The client's clock | It |
    /// | --- | --- |
    /// | Is within 20 real milliseconds | Runs up to 5% faster or slower |
    /// | Is behind, as after the server's sleep | Runs through the events between |
    /// | Is ahead, having heard late of a pause or a slow-down | Stands still until the server is there |
    /// | Has just joined, or its server has jumped, loaded or begun a new game | Jumps, which the report lists |
    ///
    /// A client takes on the server's pace, speeds and day shares. Its own wait until it stops
    /// following, and are what a save holds. The server's pauses are held under the name
    /// [`ServerFollower::PAUSE`](crate::ServerFollower::PAUSE), and are not saved. The client's own
    /// pauses still hold its clocks, which catch up afterwards.
    ///
    /// # Errors
    /// Returns an error if a clock has another calendar than the server's of that name, if the two
    /// have no name in common, or if a clock would overflow. The client then runs on its own until
    /// that is mended, and the same error is not returned again meanwhile.
    ///
    /// # Examples
    /// [`ClockSync`] has an example.
    pub fn synchronize(
        &mut self,
        sync: &mut ClockSync,
        real_delta: Duration,
    ) -> Result<Report<E>, Error> {
        let (frame, real) = (&mut sync.frame, saturating_micros(real_delta));
        frame.now = frame.now.saturating_add(real);
        (frame.drive).see(take(&mut self.hand_drive), real, frame.time_scale);
        let (mut report, mut outcome) = (Report::new(), Ok(()));
        if let Role::Following(follower) = &mut sync.role {
            let news = follower.inquirer.read(frame.now);
            follower.is_outdated |= news != News::None;
            if news == News::Session {
                follower.tracks.clear();
            }
            let request = follower.inquirer.ask(frame.now);
            (sync.outbox).extend(request.map(|it| (follower.server, SyncMessage(it))));
            let was_in_step = sync.in_step_at.is_some_and(|at| frame.now - at < HANDOVER);
            outcome = self.catch_up(follower, frame, was_in_step, &mut report);
            if outcome.is_err() {
                follower.tracks.clear();
            }
        }
        if sync.is_following() {
            (sync.is_imposing, sync.in_step_at) = (true, Some(sync.frame.now));
        } else if take(&mut sync.is_imposing) || (outcome.is_err() && self.led.is_some()) {
            self.release_all();
        }
        if let Role::Leading(leader) = &mut sync.role {
            outcome = self.lead(leader, &sync.frame, &mut sync.outbox);
            if leader.clients().len() > 0 {
                sync.in_step_at = Some(sync.frame.now);
            }
        }
        match outcome {
            // The game must hear of the jumps. The error comes again in the next frame.
            Err(_) if !report.jumps.is_empty() => {}
            Err(error) if sync.fault.as_ref() != Some(&error) => {
                return Err(sync.fault.insert(error).clone());
            }
            Err(_) => {}
            Ok(()) => sync.fault = None,
        }
        Ok(report)
    }

    /// Has a client take on at once any pause or slow-down in the messages that `sync` has just
    /// received. Call it before you give the timekeeper a frame's time, so that this frame does not
    /// take the clocks further past the server's. It is optional, and leaves all else to
    /// [`synchronize`](Self::synchronize).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockSync, HostSettings, Timekeeper};
    /// use std::time::Duration;
    ///
    /// let mut server = Timekeeper::<()>::new(&HostSettings::new())?;
    /// let (mut client, mut leader, mut follower) = (server.clone(), ClockSync::new(), ClockSync::new());
    /// leader.lead();
    /// follower.follow(1);
    /// for is_paused in [false, true] {
    ///     let _report = client.synchronize(&mut follower, Duration::ZERO)?;
    ///     while let Some((_to, message)) = follower.next_message() {
    ///         leader.receive(2, message);
    ///     }
    ///     if is_paused {
    ///         server.pause("vote");
    ///     }
    ///     let _report = server.synchronize(&mut leader, Duration::ZERO)?;
    ///     while let Some((_to, message)) = leader.next_message() {
    ///         follower.receive(1, message);
    ///     }
    ///     client.brake(&follower);
    ///     assert_eq!(client.is_paused(), is_paused);
    /// }
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn brake(&mut self, sync: &ClockSync) {
        let (Role::Following(follower), Some(_)) = (&sync.role, &self.led) else {
            return;
        };
        let Some(state) = follower.inquirer.unread() else {
            return;
        };
        let pacing = sync.frame.pacing_for(state.pace);
        if pacing.delta_multiplier() < self.host.pacing().delta_multiplier() {
            self.host.set_pacing(pacing);
        }
        if state.is_paused {
            self.host.pause(PAUSE);
        }
        for theirs in &state.clocks {
            let id = self.clock_id(&theirs.name);
            if let Some(id) = id.into_iter().find(|&id| self.own_values_mut(id).is_some())
                && (theirs.is_paused || theirs.multiplier < self[id].speed_multiplier())
            {
                // What fails here fails again in `synchronize`, which reports it.
                _ = self.lead_clock(id, theirs);
            }
        }
    }
}
