//! Bringing a client's clocks to where its server's are.

use alloc::vec::Vec;

use clock_calendar::__private::names::quote;
use clock_calendar::__private::rules::portable_fingerprint;
use clock_core::{Micros, Rate};

use super::Timekeeper;
use super::server_overrides::PAUSE;
use crate::error::{Error, ErrorKind};
use crate::host::clock_table::ClockId;
use crate::host::drive_mode::DriveMode;
use crate::report::Report;
use crate::scheduler::event::TICK;
use crate::sync::course::Course;
use crate::sync::message::State;
use crate::sync::track::{Situation, Standing, Step, Track};
use crate::sync::{Follower, Frame};

/// The share of its speed by which a clock is steered.
const SHARE: Rate = Rate::constant(1, 20);

impl<E: Clone> Timekeeper<E> {
    pub(super) fn catch_up(
        &mut self,
        follower: &mut Follower,
        frame: &Frame,
        was_in_step: bool,
        report: &mut Report<E>,
    ) -> Result<(), Error> {
        let Some(state) = &follower.inquirer.latest else {
            return Ok(());
        };
        // A reading says nothing while the time that leads on from it is still to be spent.
        if (self.owed.iter()).any(|time| !(time.is_frame_time() && self.is_paused())) {
            return Ok(());
        }
        let tracks = &mut follower.tracks;
        if core::mem::take(&mut follower.is_outdated) || !self.has_clocks_of(tracks, state) {
            *tracks = self.tracks_for(state, tracks, was_in_step)?;
        }
        self.lead_host(state, frame.pacing_for(state.pace));

        let is_host_held = frame.time_scale == Rate::ZERO || self.pauses().any(|it| it != PAUSE);
        let has_frames = (self.drive_mode() != DriveMode::Manual || frame.drive.is_steady)
            && (frame.drive.kept_up.is_none() && frame.time_scale >= Rate::ONE);
        for track in tracks.iter_mut() {
            let (id, theirs) = (track.clock, &state.clocks[track.index]);
            self.lead_clock(id, theirs)?;
            let (clock, agenda) = self.parts(id)?;
            let found = Situation {
                reading: clock.now,
                serial: agenda.stretch.serial,
                is_held: is_host_held || clock.pauses().any(|it| it != PAUSE),
                has_frames,
                last_jump: theirs.last_jump,
                sent: state.sent,
                present: (frame.present()).saturating_add(follower.inquirer.offset.estimate()),
            };
            self.keep_to(track, found, report)?;
        }
        self.run_to_goals(tracks)
    }

    fn has_clocks_of(&self, tracks: &[Track], state: &State) -> bool {
        let is_there = |track: &Track| {
            let theirs = &state.clocks[track.index];
            self.host.clocks.name_of(track.clock) == Some(&theirs.name)
                && portable_fingerprint(&self[track.clock].calendar) == theirs.calendar
        };
        !tracks.is_empty() && tracks.iter().all(is_there)
    }

    /// A track for each clock that the server has too. It lets go of the others.
    fn tracks_for(
        &mut self,
        state: &State,
        old: &[Track],
        was_in_step: bool,
    ) -> Result<Vec<Track>, Error> {
        let mut tracks: Vec<Track> = Vec::new();
        for (id, name, clock) in self.clocks() {
            let Some(index) = state.clocks.iter().position(|it| it.name == name) else {
                continue;
            };
            if portable_fingerprint(&clock.calendar) != state.clocks[index].calendar {
                return Err(other_calendar(name));
            }
            let old = old.iter().find(|track| track.clock == id);
            tracks.push(Track {
                clock: id,
                index,
                course: Course::new(state, &state.clocks[index], &clock.calendar)?,
                standing: old.map_or(Standing::Joining { was_in_step }, |it| it.standing),
                goal: None,
            });
        }
        if let (None, Some(theirs)) = (tracks.first(), state.clocks.first()) {
            return Err(no_common_name(&theirs.name));
        }
        for id in self.clocks().map(|(id, ..)| id).collect::<Vec<ClockId>>() {
            if tracks.iter().all(|track| track.clock != id) {
                self.release_clock(id);
            }
        }
        Ok(tracks)
    }

    fn keep_to(
        &mut self,
        track: &mut Track,
        mut found: Situation,
        report: &mut Report<E>,
    ) -> Result<(), Error> {
        let (id, mut step) = (track.clock, track.step(found)?);
        if let Step::Jump(to) = step {
            report.jumps.extend(self.jump(id, to)?.jumps);
            (found.reading, found.serial) = (to, self.parts(id)?.1.stretch.serial);
            track.note_jump(found.serial);
            step = track.step(found)?;
        }
        let clock = &mut self.host[id];
        let is_holding = clock
            .speed
            .steering()
            .is_some_and(|it| it.share == Rate::ONE);
        let (budget, share) = match step {
            Step::Jump(_) => (0, SHARE),
            Step::Finish(goal) | Step::Run(goal) => {
                if matches!(step, Step::Finish(_)) {
                    clock.pause(PAUSE);
                }
                track.goal = Some(goal);
                (0, SHARE)
            }
            Step::Hold(gap) => (gap, Rate::ONE),
            Step::Steer(gap) if gap < 0 && is_holding => (gap, Rate::ONE),
            Step::Steer(gap) => (gap, SHARE),
        };
        let budget = budget.clamp((-i64::MAX).into(), i64::MAX.into()) as i64;
        clock.speed.steer(budget, share);
        Ok(())
    }

    /// Clocks that are all behind run together for as long as they can, so that their events come
    /// in the order that they had on the server.
    fn run_to_goals(&mut self, tracks: &mut [Track]) -> Result<(), Error> {
        if tracks.iter().filter(|track| track.goal.is_some()).count() > 1 {
            let running = (self.clocks())
                .filter(|(.., it)| !it.is_paused() && it.speed_multiplier() != Rate::ZERO);
            let ways = running.map(|(id, _, clock)| {
                let goal = tracks.iter().find(|track| track.clock == id)?.goal?;
                Some((clock.host_time_to_drive_to(goal)?, id))
            });
            // It ends at a reading, since a span would come on top of any sleep of a handler's.
            if let Some((way, id)) = ways.min().flatten()
                && let Some(end) = self[id].driven_after((way - TICK).max(Micros::ZERO))
            {
                self.run_until(id, end)?;
            }
        }
        for track in tracks {
            if let Some(goal) = track.goal.take() {
                self.skip_to(track.clock, goal)?;
            }
        }
        Ok(())
    }
}

fn other_calendar(clock: &str) -> Error {
    let name = quote(clock);
    Error::new(
        ErrorKind::Inconsistent,
        format_args!("clock {name} has another calendar than the server's, so it cannot follow"),
    )
}

fn no_common_name(servers_first: &str) -> Error {
    let name = quote(servers_first);
    Error::new(
        ErrorKind::UnknownName,
        format_args!("no clock has the name of one of the server's, such as {name}"),
    )
}
