//! The policy by which one clock of a client keeps to its server's.

use clock_core::{Micros, Timestamp};

use super::course::Course;
use super::message::LastJump;
use crate::error::Error;
use crate::host::clock_table::ClockId;

/// A gap of up to this much real time is steered. A larger one is closed at once.
const MOST_STEERED: Micros = Micros::from_millis(20);

/// A gap of up to this much is left alone, so that most frames are not steered.
const MOST_IGNORED: Micros = Micros::from_micros(200);

/// A clock that is within this much has not lost its place.
const NEAR: Micros = Micros::from_secs(1);

/// The time that a server is given to do what a client's own handler has just done.
const GRACE: Micros = Micros::from_millis(100);

#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub(crate) clock: ClockId,
    /// Its clock's place in the server's message.
    pub(crate) index: usize,
    pub(crate) course: Course,
    pub(crate) standing: Standing,
    /// Where it is to run to in this frame.
    pub(crate) goal: Option<Timestamp>,
}

/// What is known of a clock from earlier frames.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Standing {
    Joining {
        was_in_step: bool,
    },
    /// The game has made it jump. It joins again by a message sent after `until`, by the server's time.
    Moved {
        until: Micros,
    },
    InStep {
        /// That of the clock's own stretch.
        serial: u64,
        /// The number of the server's last jump that it has made.
        jumps: u64,
        /// Hearing late of a change cannot have taken it beyond this.
        furthest: Timestamp,
        /// While it is beyond that all the same, until when it waits for the server.
        deadline: Option<Micros>,
    },
}

/// What a frame finds.
#[derive(Clone, Copy)]
pub(crate) struct Situation {
    pub(crate) reading: Timestamp,
    pub(crate) serial: u64,
    /// Whether one of the client's own pauses holds it.
    pub(crate) is_held: bool,
    /// Whether the client's frames can keep up with the server's pace.
    pub(crate) has_frames: bool,
    pub(crate) last_jump: LastJump,
    /// By the server's real time: when its latest message was sent, and the present.
    pub(crate) sent: Micros,
    pub(crate) present: Micros,
}

pub(crate) enum Step {
    /// Jump there, and ask again.
    Jump(Timestamp),
    /// Run through the events up to there, and go no further in the next frame.
    Finish(Timestamp),
    Run(Timestamp),
    /// Stand still for this much even time, which is negative.
    Hold(i128),
    /// Gain this much even time, or lose it.
    Steer(i128),
}

impl Track {
    #[inline]
    pub(crate) fn step(&mut self, found: Situation) -> Result<Step, Error> {
        let (course, reading, last_jump) = (&self.course, found.reading, found.last_jump);
        let horizon = course.reading_at(found.present.saturating_add(NEAR));
        let (target, horizon) = (course.reading_at(found.present).zip(horizon))
            .ok_or_else(|| Error::overflow("the server's clock"))?;
        let gap = course.gap(reading, target);
        let in_step = |furthest: Timestamp| Standing::InStep {
            serial: found.serial,
            jumps: last_jump.number,
            furthest: furthest.max(horizon),
            deadline: None,
        };
        match self.standing {
            Standing::Moved { until } if found.sent < until => return Ok(Step::Hold(gap.min(0))),
            Standing::Moved { .. } | Standing::Joining { .. } => {
                let is_new = matches!(self.standing, Standing::Joining { was_in_step: false });
                let most_behind = course.allowance(if is_new { MOST_STEERED } else { NEAR });
                self.standing = in_step(horizon);
                if !(-course.allowance(NEAR)..=most_behind).contains(&gap) {
                    return Ok(Step::Jump(target));
                }
                self.standing = in_step(reading);
            }
            Standing::InStep { serial, .. } if serial != found.serial => {
                let until = found.present.saturating_add(GRACE);
                self.standing = Standing::Moved { until };
                return Ok(Step::Steer(0));
            }
            Standing::InStep { .. } if found.is_held => {}
            Standing::InStep {
                jumps, furthest, ..
            } if jumps != last_jump.number => {
                let is_next = jumps.checked_add(1) == Some(last_jump.number);
                if is_next && reading < last_jump.from {
                    return Ok(Step::Finish(last_jump.from));
                }
                // Having heard late, it may have run past the end of a short jump forwards.
                if !(is_next && (last_jump.from..=reading).contains(&last_jump.to)) {
                    self.standing = in_step(horizon);
                    return Ok(Step::Jump(last_jump.to));
                }
                self.standing = in_step(furthest);
            }
            // The game has run it ahead. If the server is about to sleep too, no event comes twice.
            Standing::InStep {
                furthest,
                ref mut deadline,
                ..
            } if reading > furthest.max(horizon) => {
                if found.sent >= *deadline.get_or_insert(found.present.saturating_add(NEAR)) {
                    self.standing = in_step(horizon);
                    return Ok(Step::Jump(target));
                }
            }
            Standing::InStep { furthest, .. } => self.standing = in_step(furthest),
        }
        let most = course.allowance(MOST_STEERED);
        Ok(match gap {
            _ if found.is_held => Step::Steer(0),
            _ if gap > most || (gap > 0 && !found.has_frames) => Step::Run(target),
            _ if gap < -most => Step::Hold(gap),
            _ if gap.abs() <= course.allowance(MOST_IGNORED) => Step::Steer(0),
            _ => Step::Steer(gap),
        })
    }

    /// Notes that a [`Step::Jump`] has begun the stretch with this serial.
    pub(crate) const fn note_jump(&mut self, new_serial: u64) {
        if let Standing::InStep { serial, .. } = &mut self.standing {
            *serial = new_serial;
        }
    }
}
