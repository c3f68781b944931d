//! A node's multiplayer API. It is called by name, since a template may lack its classes.
//!
//! A custom peer's script runs in these calls, so the node must not be bound.

use clock_host::SyncMessage;
use godot::prelude::*;

use super::packet;
use crate::fault::Outcome;

const RECEIVE: &str = "_receive";
const RECEIVE_RELIABLY: &str = "_receive_reliably";

// From `MultiplayerAPI` and `MultiplayerPeer`.
const RPC_MODE_ANY_PEER: i64 = 1;
const TRANSFER_MODE_UNRELIABLE: i64 = 0;
const TRANSFER_MODE_RELIABLE: i64 = 2;
const CONNECTION_CONNECTED: i64 = 2;

/// Any peer may call, since the engine would log each call that it refused.
pub(super) fn open(node: &mut Gd<Node>) {
    for (method, mode) in [
        (RECEIVE, TRANSFER_MODE_UNRELIABLE),
        (RECEIVE_RELIABLY, TRANSFER_MODE_RELIABLE),
    ] {
        let mut config = VarDictionary::new();
        config.set("rpc_mode", RPC_MODE_ANY_PEER);
        config.set("transfer_mode", mode);
        node.rpc_config(method, &config.to_variant());
    }
}

fn api_of(node: &Gd<Node>) -> Option<Gd<RefCounted>> {
    node.clone().call("get_multiplayer", &[]).try_to().ok()
}

/// The peer whose call is running, and whether that is the node's authority.
pub(super) fn sender(node: &Gd<Node>) -> Option<(u64, bool)> {
    let id: i32 = api_of(node)?
        .call("get_remote_sender_id", &[])
        .try_to()
        .ok()?;
    (id > 0).then(|| {
        (
            id.unsigned_abs().into(),
            id == node.get_multiplayer_authority(),
        )
    })
}

pub(super) struct Connection {
    /// The `MultiplayerPeer`, and its id.
    pub(super) identity: (InstanceId, i32),
    others: PackedInt32Array,
}

impl Connection {
    /// `None` unless it reaches another peer.
    pub(super) fn of(node: &Gd<Node>) -> Option<Self> {
        let mut api = api_of(node)?;
        let mut peer: Gd<RefCounted> = api.call("get_multiplayer_peer", &[]).try_to().ok()?;
        if peer.call("get_connection_status", &[]) != CONNECTION_CONNECTED.to_variant() {
            return None;
        }
        let others: PackedInt32Array = api.call("get_peers", &[]).try_to().ok()?;
        let others = Some(others).filter(|others| !others.is_empty())?;
        let id = api.call("get_unique_id", &[]).try_to().ok()?;
        let identity = (peer.instance_id(), id);
        Some(Self { identity, others })
    }

    pub(super) fn reaches(&self, peer: u64) -> bool {
        i32::try_from(peer).is_ok_and(|peer| self.others.as_slice().contains(&peer))
    }

    pub(super) fn send(&self, node: &mut Gd<Node>, to: u64, message: &SyncMessage) -> Outcome {
        if self.reaches(to) {
            let method = if message.is_reliable() {
                RECEIVE_RELIABLY
            } else {
                RECEIVE
            };
            node.rpc_id(to.cast_signed(), method, vslice![packet::write(message)?]);
        }
        Ok(())
    }
}
