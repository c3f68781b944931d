//! A synchronizer's frames: finding its role, and passing messages to and from the timekeeper.

use std::time::Duration;

use clock_host::{DriveMode, SyncMessage};
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::ClockSynchronizer;
use super::network::{self, Connection};
use super::real_time::RealTime;
use crate::dispatch;
use crate::fault::{Outcome, attempt};
use crate::keeper::game::SharedGame;
use crate::signals::Reach;
use crate::signals::emission::Emission;
use crate::values::callable;

/// The signals of a frame's jumps, and a game that has time to run.
type Aftermath = (Vec<Emission>, Option<SharedGame>);

impl ClockSynchronizer {
    /// Deferred, its frame comes after every host's and before any `_process`.
    pub(super) fn enter(&mut self) {
        network::open(&mut self.base().clone());
        let id = self.base().instance_id();
        let callable = callable("ClockSynchronizer frame", move || {
            if let Ok(this) = Gd::try_from_instance_id(id) {
                attempt("ClockSynchronizer", || Self::run_frame(this));
            }
        });
        let signal = Signal::from_object_signal(&self.base().get_tree(), "process_frame");
        signal.connect_flags(&callable, ConnectFlags::DEFERRED);
        self.frames = Some((signal, callable));
    }

    pub(super) fn exit(&mut self) {
        let Some((signal, callable)) = self.frames.take() else {
            return;
        };
        signal.disconnect(&callable);
        self.inbox.clear();
        if self.attached.is_some() {
            self.detach();
            let this = self.to_gd();
            let _open = self.base_mut();
            let connection = Connection::of(&this.clone().upcast());
            attempt("ClockSynchronizer", || {
                Self::send(this, connection.as_ref())
            });
        }
    }

    /// Messages come before the host's frame, which a pause or a slow-down can still hold back.
    pub(super) fn take_message(&mut self, sender: u64, is_authority: bool, message: SyncMessage) {
        match &self.attached {
            Some((game, _)) if is_authority && self.sync.is_following() => {
                self.sync.receive(sender, message);
                game.lock().time.brake(&self.sync);
            }
            _ => self.inbox.push((sender, message)),
        }
    }

    /// Gives its game its own speeds back.
    fn detach(&mut self) {
        if let Some((game, _)) = self.attached.take() {
            self.sync.stop();
            // One that has stopped can neither fail nor jump.
            _ = game.lock().time.synchronize(&mut self.sync, Duration::ZERO);
            self.real_time = RealTime::default();
        }
    }

    fn run_frame(mut this: Gd<Self>) -> Outcome {
        if !this.is_inside_tree() {
            return Ok(());
        }
        let connection = Connection::of(&this.clone().upcast());
        let authority = this.get_multiplayer_authority();
        if connection
            .as_ref()
            .is_some_and(|it| it.identity.1 == authority)
        {
            Self::await_end_of_frame(&this);
        }
        let aftermath = this.bind_mut().synchronize(connection.as_ref());
        let sent = Self::send(this, connection.as_ref());
        let (jumps, game) = aftermath?;
        if !jumps.is_empty() || game.is_some() {
            dispatch::announce(jumps, game.clone())?;
        }
        game.map_or(Ok(()), |game| dispatch::run(game, Reach::AllOwed))?;
        sent
    }

    /// Godot has no signal for it, but a timer's deferred call comes after all that scripts do.
    fn await_end_of_frame(this: &Gd<Self>) {
        let id = this.instance_id();
        let callable = callable("ClockSynchronizer end of frame", move || {
            if let Ok(this) = Gd::try_from_instance_id(id) {
                attempt("ClockSynchronizer", || Self::end_frame(this));
            }
        });
        // The bindings lack the timer's class.
        let timer = this.get_tree().call("create_timer", vslice![0.0]);
        let Ok(timer) = timer.try_to::<Gd<RefCounted>>() else {
            return;
        };
        Signal::from_object_signal(&timer, "timeout")
            .connect_flags(&callable, ConnectFlags::DEFERRED);
    }

    /// Tells the clients of what the authority's scripts have done, a frame sooner than the next would.
    fn end_frame(mut this: Gd<Self>) -> Outcome {
        if this.is_inside_tree() && this.bind_mut().lead_again()? {
            let connection = Connection::of(&this.clone().upcast());
            Self::send(this, connection.as_ref())?;
        }
        Ok(())
    }

    /// Returns whether it has done so.
    fn lead_again(&mut self) -> Outcome<bool> {
        let Some(((game, _), host)) = self.attached.as_ref().zip(self.get_host()) else {
            return Ok(false);
        };
        // A script's own steps would look like a change in every frame.
        if game.lock().time.drive_mode() == DriveMode::Manual {
            return Ok(false);
        }
        self.sync.set_time_scale(host.bind().time_scale_of_frames());
        _ = game
            .lock()
            .time
            .synchronize(&mut self.sync, Duration::ZERO)?;
        Ok(true)
    }

    fn synchronize(&mut self, connection: Option<&Connection>) -> Outcome<Aftermath> {
        let inbox = std::mem::take(&mut self.inbox);
        let Some((connection, mut host)) = connection.zip(self.get_host()) else {
            self.detach();
            return Ok(Aftermath::default());
        };
        let (game, has_deltas) = {
            // A clock may report a fault, and a logger may then read this node.
            let _open = self.base_mut();
            host.bind_mut().game_to_synchronize()
        };
        self.take_role(&game, connection);
        self.sync.set_time_scale(host.bind().time_scale_of_frames());
        self.sync.set_lag(host.bind().lag_of_frames());
        for (sender, message) in inbox {
            self.sync.receive(sender, message);
        }
        let delta = has_deltas.then(|| self.base().get_process_delta_time());
        let real_delta = self.real_time.frame(delta);
        let may_run = !host.bind().is_behind();

        let mut locked = game.lock();
        let report = locked.time.synchronize(&mut self.sync, real_delta)?;
        let jumps = report.jumps().iter().filter_map(|(clock, jump)| {
            let seat = locked.seats.iter().find(|seat| seat.id == *clock)?;
            let (before, after) = (jump.before().as_micros(), jump.after().as_micros());
            Some(Emission::new(seat.object, "jumped", vslice![before, after]))
        });
        let jumps: Vec<Emission> = jumps.collect();
        let has_work =
            self.sync.is_following() && (locked.time.is_time_owed() || !jumps.is_empty());
        Ok((jumps, (has_work && may_run).then(|| game.clone())))
    }

    fn take_role(&mut self, game: &SharedGame, connection: &Connection) {
        let is_same =
            |(old, identity): &(SharedGame, _)| old.is(game) && *identity == connection.identity;
        if !self.attached.as_ref().is_some_and(is_same) {
            self.detach();
            self.attached = Some((game.clone(), connection.identity));
        }
        let authority = self.base().get_multiplayer_authority();
        match u64::try_from(authority) {
            _ if authority == connection.identity.1 => self.sync.lead(),
            Ok(server) if connection.reaches(server) => self.sync.follow(server),
            _ => self.sync.stop(),
        }
    }

    /// Only its first failure is reported, since each frame would have the same.
    fn send(mut this: Gd<Self>, connection: Option<&Connection>) -> Outcome {
        let (mut node, mut outcome) = (this.clone().upcast(), Ok(()));
        while this.is_instance_valid() {
            let Some((to, message)) = this.bind_mut().sync.next_message() else {
                break;
            };
            if let Some(Err(fault)) = connection.map(|it| it.send(&mut node, to, &message))
                && !std::mem::replace(&mut this.bind_mut().has_failed_to_send, true)
            {
                outcome = Err(fault);
            }
        }
        outcome
    }
}
