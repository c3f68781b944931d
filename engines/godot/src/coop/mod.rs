//! The class `ClockSynchronizer`: its properties. Its frames are in `exchange`.

mod exchange;
mod network;
mod packet;
mod real_time;

use clock_host::{ClockSync, SyncMessage};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use self::real_time::RealTime;
use crate::edits;
use crate::host::TimeHost;
use crate::keeper::game::SharedGame;
use crate::values::payload::AnyValue;
use crate::values::warning_list;

/// Keeps a `TimeHost`'s clocks the same for every player of an online game.
///
/// Give it a `host`, and have it at the same path on every peer. The clocks of its multiplayer
/// authority lead, and those with the same `clock_id` on the other peers follow. They take on the
/// authority's pauses and speeds, and emit every signal of its sleeps. They jump when they have just
/// joined, and when the authority jumps, loads or restarts. Otherwise they never run backwards.
///
/// A follower's own speeds wait until the connection ends, and are what its saves hold. With no
/// connection, this node does nothing. It also works while the tree is paused.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ClockSynchronizer {
    /// The host whose clocks lead or follow. Each needs the same calendar on every peer.
    #[export]
    #[var(get = get_host, set = set_host)]
    host: Option<Gd<TimeHost>>,
    /// The real seconds that a message has lately taken to the authority and back. It is 0 on the
    /// authority, and before its first answer.
    #[var(get = get_round_trip, no_set)]
    round_trip: PhantomVar<f64>,

    sync: ClockSync,
    /// The game that it leads or follows with, and the identity of that connection.
    attached: Option<(SharedGame, (InstanceId, i32))>,
    /// They wait for the frame, which knows this peer's role.
    inbox: Vec<(u64, SyncMessage)>,
    real_time: RealTime,
    has_failed_to_send: bool,
    frames: Option<(Signal, Callable)>,
    base: Base<Node>,
}

#[godot_api]
impl INode for ClockSynchronizer {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !edits::is_in_editor() => self.enter(),
            NodeNotification::EXIT_TREE => self.exit(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warning_list(self.warning().as_slice())
    }
}

#[godot_api]
impl ClockSynchronizer {
    /// Returns whether this peer has heard from the authority, and its clocks follow. A player who
    /// joins has the right time from then on. It is false on the authority.
    #[func]
    fn is_following(&self) -> bool {
        self.sync.is_following()
    }

    // An empty packet arrives as no argument, which the engine would log if one were needed.
    /// The synchronizers of other peers call this. Your own scripts have no use for it.
    #[func(gd_self)]
    fn _receive(mut this: Gd<Self>, #[opt(default = AnyValue::default())] packet: AnyValue) {
        let Some((sender, is_authority)) = network::sender(&this.clone().upcast()) else {
            return;
        };
        let most_bytes = match is_authority {
            true => packet::MOST_BYTES,
            false => packet::MOST_CLIENT_BYTES,
        };
        if let Some(message) = packet::read(&packet.0, most_bytes) {
            this.bind_mut().take_message(sender, is_authority, message);
        }
    }

    /// The same as `_receive`, for the few messages that must not be lost.
    #[func(gd_self)]
    fn _receive_reliably(this: Gd<Self>, #[opt(default = AnyValue::default())] packet: AnyValue) {
        Self::_receive(this, packet);
    }

    // A script may have freed it.
    #[func]
    fn get_host(&self) -> Option<Gd<TimeHost>> {
        (self.host.as_ref().filter(|host| host.is_instance_valid())).cloned()
    }

    #[func]
    fn set_host(&mut self, host: Option<Gd<TimeHost>>) {
        self.host = host;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_round_trip(&self) -> f64 {
        self.sync.round_trip().unwrap_or_default().as_secs_f64()
    }
}

impl ClockSynchronizer {
    fn warning(&self) -> Option<String> {
        let Some(host) = self.get_host() else {
            return Some("This synchronizer has no host, so it does nothing. Set its Host.".into());
        };
        let (own_id, scene) = (self.base().instance_id(), self.base().get_owner()?);
        let others = scene
            .find_children_ex("*")
            .type_("ClockSynchronizer")
            .done();
        let rival = (others.iter_shared())
            .filter(|other| other.instance_id() != own_id)
            .filter_map(|other| other.try_cast::<Self>().ok())
            .find(|other| other.bind().get_host().as_ref() == Some(&host))?;
        Some(format!(
            "{} synchronizes the same host. A host needs only one synchronizer.",
            rival.get_name()
        ))
    }
}
