//! Leading clients, and following a server.

use core::time::Duration;

use super::Timekeeper;
use crate::error::Error;
use crate::host::clock_table::ClockId;
use crate::server::follower::ServerFollower;
use crate::server::message::ClockMessage;
use crate::server::reception::Reception;

/// Online games. On both sides, pull all events before you make or receive a message.
impl<E> Timekeeper<E> {
    /// Describes `clock` as it is now, for a client to [follow](Self::follow_server). Its speed
    /// includes the fast-forward. `sequence` must be greater than that of each earlier message.
    ///
    /// # Errors
    /// As [`ClockMessage::new`].
    pub fn server_message(&self, clock: ClockId, sequence: u64) -> Result<ClockMessage, Error> {
        ClockMessage::new(&self.host, clock, sequence)
    }

    /// Gives `clock` the speed, pause and day shares of a server's, and steers it towards that
    /// one's reading, as a [`ServerFollower`] does. The clock keeps its follower, in saves too.
    ///
    /// If the gap is too large to steer, close it with [`skip_to`](Self::skip_to) where the time
    /// counts, or with [`jump`](Self::jump) where it does not.
    ///
    /// # Errors
    /// As [`ServerFollower::receive`].
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Reception, Timekeeper, ToSpan};
    /// use std::time::Duration;
    ///
    /// let mut server = Timekeeper::<()>::new(&HostSettings::new())?;
    /// let (mut client, world) = (server.clone(), server.main_id());
    /// client.server_follower_mut(world)?.set_max_gap(Duration::from_secs(2));
    /// server.run_for(8.hours())?;
    /// while server.next_event()?.is_some() {}
    ///
    /// let message = server.server_message(world, 1)?;
    /// if let Reception::TooFar(gap) = client.follow_server(world, &message, Duration::ZERO)? {
    ///     client.skip_to(world, gap.target())?;
    /// }
    /// while client.next_event()?.is_some() {}
    /// assert_eq!(client[world].now(), server[world].now());
    /// client.leave_server(world)?;
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn follow_server(
        &mut self,
        clock: ClockId,
        message: &ClockMessage,
        round_trip: Duration,
    ) -> Result<Reception, Error> {
        let mut follower = self.follower_of(clock)?;
        let reception = follower.receive(&mut self.host, message, round_trip)?;
        *self.server_follower_mut(clock)? = follower;
        self.end_stalled_sleeps(clock);
        Ok(reception)
    }

    /// Lets go of the server, as when the connection ends. See [`ServerFollower::release`].
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    pub fn leave_server(&mut self, clock: ClockId) -> Result<(), Error> {
        let mut follower = self.follower_of(clock)?;
        follower.release(&mut self.host)?;
        *self.server_follower_mut(clock)? = follower;
        Ok(())
    }

    /// Returns the follower of `clock`, to set how far and how fast it steers.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    pub fn server_follower_mut(&mut self, clock: ClockId) -> Result<&mut ServerFollower, Error> {
        let index = self.index_of(clock)?;
        let follower = &mut self.lanes[index].agenda_mut(clock)?.follower;
        Ok(follower.get_or_insert_with(|| ServerFollower::new(clock)))
    }

    /// A copy, which is for `clock` whatever the game has put in its place.
    fn follower_of(&self, clock: ClockId) -> Result<ServerFollower, Error> {
        let kept = self.parts(clock)?.1.follower.clone();
        let follower = kept.unwrap_or_else(|| ServerFollower::new(clock));
        Ok(ServerFollower { clock, ..follower })
    }
}
