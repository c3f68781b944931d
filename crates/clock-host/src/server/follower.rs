//! The client's side: from a message to a correction.

use core::time::Duration;

use clock_calendar::__private::checks::Locate;
use clock_core::{Micros, Rate, Timestamp};

use super::average::{Average, Sample, real_margin};
use super::message::ClockMessage;
use super::numbering::{Arrival, BURST, Numbering, Verdict};
use super::reception::{ClockGap, Reception};
use crate::clock::GameClock;
use crate::clock::steering::check_share;
use crate::clock::uneven_day::UnevenDay;
use crate::error::{Error, ErrorKind};
use crate::host::TimeHost;
use crate::host::clock_table::{ClockId, no_such_clock};

const MAX_ROUND_TRIP: Duration = Duration::from_secs(60);

/// Keeps one clock of a client close to a server's, without jumps.
///
/// Give it each [`ClockMessage`], and drive the host as usual. The clock takes on the server's
/// speed, pause and day shares, and runs up to 5% faster or slower until the gap is closed. That
/// correction is part of each frame: it shows in [`GameClock::delta`], waits out pauses, and brings
/// events due as usual. The host's pacing, its other clocks and the client's own pauses are left
/// alone.
///
/// The follower sets the clock's own speed multiplier and day shares, so those are saved with the
/// clock, as the correction is. A skip or a jump ends the correction. A message is taken to have
/// travelled for half its round trip, and about the last eight messages are averaged.
///
/// # When the server restarts
/// A server that restarts numbers its messages from the start again. The follower believes the
/// lower numbers once four such messages have come in order, with no newer message between them.
///
/// - While the client's clock runs, a message counts towards the four if it comes half a real
///   second after the last that counted. A later frame is enough if its number is under half the
///   old count and over 64 behind it. Otherwise 64 messages count as one.
/// - While the client's clock stands still, every message counts. But 32 are needed in place of
///   four if their numbers begin above half the old count.
///
/// # Examples
/// ```
/// use clock_host::{ClockMessage, GameClock, Micros, Reception, ServerFollower, TimeHost};
/// use std::time::Duration;
///
/// let mut server = TimeHost::new();
/// let world = server.add_clock("world", GameClock::default())?;
/// let mut client = server.clone();
/// let mut follower = ServerFollower::new(world);
///
/// // The server is 100 ms ahead, and its message takes 50 ms to arrive.
/// server.process(Micros::from_millis(100))?;
/// let message = ClockMessage::new(&server, world, 1)?;
/// server.process(Micros::from_millis(50))?;
/// let reception = follower.receive(&mut client, &message, Duration::from_millis(100))?;
/// assert_eq!(reception, Reception::Steering);
///
/// // At 5%, gaining 150 ms takes 3 s.
/// server.process(3.0)?;
/// client.process(3.0)?;
/// assert_eq!(client[world].now(), server[world].now());
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ServerFollower {
    pub(crate) clock: ClockId,
    pub(crate) max_share: Rate,
    /// In real time; not negative.
    pub(crate) max_gap: Micros,
    pub(crate) numbering: Numbering,
    /// The server's last speed above zero, by which a gap is judged while the server stands still.
    pub(crate) running_speed: Rate,
    pub(crate) average: Average,
}

impl ServerFollower {
    /// The name of the pause that the clock holds while the server is paused.
    pub const PAUSE: &'static str = "clock_host::server";

    /// Makes a follower for the client's `clock`, which steers by up to 5%, over gaps of up to a
    /// real second.
    ///
    /// # Examples
    /// ```
    /// use core::time::Duration;
    ///
    /// use clock_host::{ClockMessage, GameClock, Reception, ServerFollower, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let mut client = host.clone();
    /// let mut follower = ServerFollower::new(world);
    /// host.pause("vote");
    ///
    /// let message = ClockMessage::new(&host, world, 1)?;
    /// assert_eq!(follower.receive(&mut client, &message, Duration::ZERO)?, Reception::Steering);
    /// assert!(client[world].is_paused());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(clock: ClockId) -> Self {
        Self {
            clock,
            max_share: Rate::constant(1, 20),
            max_gap: Micros::from_secs(1),
            numbering: Numbering::default(),
            running_speed: Rate::ZERO,
            average: Average::default(),
        }
    }

    /// Sets the share of the server's speed by which the clock may run faster or slower, from the
    /// next message on. A greater share closes a gap sooner, and is easier to notice.
    ///
    /// # Errors
    /// Returns an error unless `share` is above 0 and below 1.
    ///
    /// # Examples
    /// ```
    /// use core::time::Duration;
    ///
    /// use clock_host::{
    ///     ClockMessage, GameClock, Micros, Rate, Reception, ServerFollower, TimeHost,
    /// };
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let (mut client, mut follower) = (host.clone(), ServerFollower::new(world));
    /// follower.set_max_share(Rate::new(1, 10)?)?;
    /// host.process(0.5)?; // The client is half a second behind.
    ///
    /// let message = ClockMessage::new(&host, world, 1)?;
    /// assert_eq!(follower.receive(&mut client, &message, Duration::ZERO)?, Reception::Steering);
    /// client.process(1.0)?;
    /// assert_eq!(client[world].delta(), Micros::from_secs(1_100));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn set_max_share(&mut self, share: Rate) -> Result<(), Error> {
        self.max_share = check_share(share).at("max_share")?;
        Ok(())
    }

    /// Sets the largest gap that is steered, in real time at the server's speed, rounded down to a
    /// microsecond. A gap is reported once it is larger by more than a message's delay can explain.
    ///
    /// # Examples
    /// ```
    /// use core::time::Duration;
    ///
    /// use clock_host::{ClockMessage, GameClock, Reception, ServerFollower, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let (mut client, mut follower) = (host.clone(), ServerFollower::new(world));
    /// follower.set_max_gap(Duration::from_secs(5));
    /// host.process(3.0)?;
    ///
    /// let message = ClockMessage::new(&host, world, 1)?;
    /// assert_eq!(follower.receive(&mut client, &message, Duration::ZERO)?, Reception::Steering);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_max_gap(&mut self, gap: Duration) {
        self.max_gap = saturating_micros(gap);
    }

    /// Brings the clock in line with `message`, and steers it towards the server's reading. The
    /// reading itself does not move in this call. Drive `host` up to the present first.
    ///
    /// `round_trip` is the real time from the client's request to this answer. For a message that
    /// the server sent unasked, pass the latest one measured.
    ///
    /// A message that was repeated or overtaken is [`Reception::Stale`]. If the server restarts and
    /// counts from the start again, its first three messages are too, and the fourth is followed.
    ///
    /// # Errors
    /// Returns an error, and changes nothing, if the clock was removed, if `round_trip` is over a
    /// minute, if the clock's calendar lacks a time of the message's day shares, if the host's
    /// pacing is zero or too slow to reach the server's speed, or if the server's reading or the
    /// gap to it would overflow.
    ///
    /// # Examples
    /// ```
    /// use core::time::Duration;
    ///
    /// use clock_host::{ClockMessage, GameClock, Micros, Reception, ServerFollower, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let (mut client, mut follower) = (host.clone(), ServerFollower::new(world));
    /// host[world].advance(Micros::from_secs(8 * 3_600))?; // Everyone sleeps.
    ///
    /// let message = ClockMessage::new(&host, world, 1)?;
    /// if let Reception::TooFar(gap) = follower.receive(&mut client, &message, Duration::ZERO)? {
    ///     client[world].advance_to(gap.target())?;
    /// }
    /// assert_eq!(client[world].now(), host[world].now());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn receive(
        &mut self,
        host: &mut TimeHost,
        message: &ClockMessage,
        round_trip: Duration,
    ) -> Result<Reception, Error> {
        let (pacing, is_host_paused) = (host.pacing().delta_multiplier(), host.is_paused());
        let clock = host
            .get_mut(self.clock)
            .ok_or_else(|| no_such_clock(self.clock))?;
        let one_way = half_of(round_trip)?;
        let mut numbering = self.numbering;
        let verdict = numbering.admit(message.sequence, arrival(clock, pacing, is_host_paused));
        if verdict == Verdict::Stale {
            self.numbering = numbering;
            return Ok(Reception::Stale);
        }
        let multiplier = multiplier_for(message.speed, pacing)?;
        let (gap, even_gap) = measure(clock, message, one_way)?;
        let has_changed = align(clock, message, multiplier)?;

        self.numbering = numbering;
        if message.speed != Rate::ZERO {
            self.running_speed = message.speed;
        }
        // The reading of a server that stands still is right however late it comes.
        let real_margin = real_margin(if message.is_running() {
            one_way
        } else {
            Micros::ZERO
        });
        let sample = Sample {
            gap: even_gap,
            // Each reading is rounded down, which can add a microsecond.
            margin: self.even_time_in(real_margin) + 1,
            real_margin,
        };
        if sample.gap.abs() - sample.margin > self.even_time_in(self.max_gap) {
            self.average = Average::default();
            clock.speed.steer(0, self.max_share);
            return Ok(Reception::TooFar(gap));
        }

        // Earlier messages bear on this gap only if both clocks have run alike since.
        if has_changed || verdict == Verdict::Restarted {
            self.average = Average::default();
        }
        let estimate = if message.is_running() && !is_host_paused && !clock.is_paused() {
            self.average.add(clock.speed.correction().into(), sample)
        } else {
            self.average = Average::default();
            sample.gap
        };
        let budget = estimate.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        clock.speed.steer(budget, self.max_share);
        Ok(Reception::Steering)
    }

    /// Lets go of the clock, as when the connection ends: releases the server's pause and ends the
    /// correction. The speed and day shares stay. The follower keeps its settings and forgets all
    /// messages, so it then follows any server from its first.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    ///
    /// # Examples
    /// ```
    /// use core::time::Duration;
    ///
    /// use clock_host::{ClockMessage, GameClock, ServerFollower, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let (mut client, mut follower) = (host.clone(), ServerFollower::new(world));
    /// host.pause("vote");
    /// let _ =
    ///     follower.receive(&mut client, &ClockMessage::new(&host, world, 1)?, Duration::ZERO)?;
    ///
    /// follower.release(&mut client)?; // The connection has ended.
    /// assert!(!client[world].is_paused());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn release(&mut self, host: &mut TimeHost) -> Result<(), Error> {
        let clock = host
            .get_mut(self.clock)
            .ok_or_else(|| no_such_clock(self.clock))?;
        clock.resume(Self::PAUSE);
        clock.speed.steer(0, self.max_share);
        *self = Self {
            max_share: self.max_share,
            max_gap: self.max_gap,
            ..Self::new(self.clock)
        };
        Ok(())
    }

    fn even_time_in(&self, real_time: Micros) -> i128 {
        let even = self.running_speed.scale_floor(real_time);
        even.unwrap_or(Micros::MAX).as_micros().into()
    }
}

#[inline]
fn arrival(clock: &GameClock, pacing: Rate, is_host_paused: bool) -> Arrival {
    let is_running = !is_host_paused && !clock.is_paused();
    let host_time = pacing.scale_floor(BURST).filter(|_| is_running);
    let then = host_time.and_then(|host_time| clock.driven_after(host_time));
    Arrival {
        now: clock.now(),
        burst: then.map_or(Micros::ZERO, |then| then.saturating_since(clock.driven())),
    }
}

pub(crate) fn saturating_micros(span: Duration) -> Micros {
    i64::try_from(span.as_micros()).map_or(Micros::MAX, Micros::from_micros)
}

fn half_of(round_trip: Duration) -> Result<Micros, Error> {
    if round_trip > MAX_ROUND_TRIP {
        return Err(Error::new(
            ErrorKind::OutOfRange,
            format_args!(
                "the round trip is {round_trip:?}, but must be at most {MAX_ROUND_TRIP:?}"
            ),
        ));
    }
    Ok(saturating_micros(round_trip / 2))
}

/// The multiplier at which a clock has `speed` under `pacing`.
#[inline]
fn multiplier_for(speed: Rate, pacing: Rate) -> Result<Rate, Error> {
    let inverse = Rate::new(pacing.denominator(), pacing.numerator()).ok();
    inverse.and_then(|inverse| speed.checked_mul(inverse)).ok_or_else(|| {
        Error::new(
            ErrorKind::OutOfRange,
            format_args!("the host's pacing is {pacing}, at which no clock can follow the server's speed of {speed}"),
        )
    })
}

/// The gap from `clock` to a server that sent `message` `one_way` ago, also in even time. Only in
/// even time does a gap keep its size while two clocks run through an uneven day.
#[inline]
fn measure(
    clock: &GameClock,
    message: &ClockMessage,
    one_way: Micros,
) -> Result<(ClockGap, i128), Error> {
    let day = match &message.day_shares {
        Some(shares) => Some(
            UnevenDay::new(shares.clone(), clock.calendar(), message.now)
                .map_err(|error| Error::from(error).during("the server's message"))?,
        ),
        None => None,
    };
    let target = reading_after(message, day.as_ref(), one_way)
        .ok_or_else(|| Error::overflow("the server's clock"))?;
    let size = target
        .checked_since(clock.now())
        .ok_or_else(|| Error::overflow("the gap to the server's clock"))?;
    let even_gap = match day {
        Some(day) => day.even_time_between(clock.now(), target),
        None => size.as_micros().into(),
    };
    Ok((ClockGap { target, size }, even_gap))
}

/// What the server reads `real_time` after `message`, whose shares `day` lays out from its reading.
fn reading_after(
    message: &ClockMessage,
    day: Option<&UnevenDay>,
    real_time: Micros,
) -> Option<Timestamp> {
    if message.is_paused {
        return Some(message.now);
    }
    let even = message.speed.scale_floor(real_time)?.as_micros() as u64;
    let moved = day.map_or(even, |day| day.distance_in(even));
    message
        .now
        .as_micros()
        .checked_add_unsigned(moved)
        .map(Timestamp::from_micros)
}

/// Gives `clock` the server's day shares, speed and pause, and returns whether the shares or the
/// speed differed. A pause need not be reported, since it ends the average by itself.
#[inline]
fn align(clock: &mut GameClock, message: &ClockMessage, multiplier: Rate) -> Result<bool, Error> {
    let has_changed =
        clock.day_shares() != message.day_shares.as_ref() || clock.speed_multiplier() != multiplier;
    // This is the only step that can fail, so it comes first.
    clock.set_day_shares(message.day_shares.clone())?;
    clock.set_speed_multiplier(multiplier);
    if message.is_paused {
        clock.pause(ServerFollower::PAUSE);
    } else {
        clock.resume(ServerFollower::PAUSE);
    }
    Ok(has_changed)
}
