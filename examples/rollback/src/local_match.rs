//! Two peers in one process, on simulated time. A real game has a UDP socket and a window instead.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{DesyncDetection, Message, NonBlockingSocket, PlayerType, SessionBuilder};

use crate::error::Result;
use crate::game::{Game, STEPS_PER_SECOND};
use crate::input::Input;
use crate::peer::Peer;

/// Plays scripted inputs until both peers have finished. Each has its own game and frame rate, and
/// each message takes `delay`. `watch` sees a player's peer after each of its frames.
///
/// # Errors
/// If a frame rate is 0, or a peer's frame fails.
pub fn play_match(
    games: [Game; 2],
    frame_rates: [u32; 2],
    delay: Duration,
    mut watch: impl FnMut(usize, &Peer),
) -> Result<[Peer; 2]> {
    let network = Rc::new(RefCell::new(Network::default()));
    let [first, second] = games;
    let mut peers = [join(&network, 0, first)?, join(&network, 1, second)?];
    // GGRS retries its handshake by the wall clock. With no delay yet, the match starts alike on
    // every machine.
    while !peers.iter().all(Peer::is_connected) {
        peers
            .iter_mut()
            .try_for_each(|peer| peer.frame(Duration::ZERO, Input::scripted))?;
    }
    network.borrow_mut().delay = delay;

    let mut next_frames = [Duration::ZERO; 2];
    while !peers.iter().all(Peer::is_finished) {
        let player = usize::from(next_frames[1] < next_frames[0]);
        let delta = Duration::from_secs(1)
            .checked_div(frame_rates[player])
            .ok_or("a frame rate is 0")?;
        network.borrow_mut().now = next_frames[player];
        next_frames[player] += delta;
        peers[player].frame(delta, Input::scripted)?;
        watch(player, &peers[player]);
    }
    Ok(peers)
}

fn join(network: &Rc<RefCell<Network>>, player: usize, game: Game) -> Result<Peer> {
    let session = SessionBuilder::new()
        .with_fps(STEPS_PER_SECOND as usize)?
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        // GGRS times out by the wall clock, and a slow machine is not a lost peer.
        .with_disconnect_timeout(Duration::from_secs(86_400))
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(1 - player), 1 - player)?
        .start_p2p_session(Socket {
            network: Rc::clone(network),
            player,
        })?;
    Peer::new(session, game)
}

#[derive(Default)]
struct Network {
    now: Duration,
    delay: Duration,
    /// Each player's messages, with the time at which they arrive.
    inboxes: [VecDeque<(Duration, Message)>; 2],
}

struct Socket {
    network: Rc<RefCell<Network>>,
    player: usize,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, player: &usize) {
        let network = &mut *self.network.borrow_mut();
        network.inboxes[*player].push_back((network.now + network.delay, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let network = &mut *self.network.borrow_mut();
        let inbox = &mut network.inboxes[self.player];
        let arrived = inbox.partition_point(|(arrival, _)| *arrival <= network.now);
        inbox
            .drain(..arrived)
            .map(|(_, message)| (1 - self.player, message))
            .collect()
    }
}
