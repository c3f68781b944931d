//! Plays a minute between a peer at 144 frames a second and one at 30, with no window and no
//! network.

use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use rollback::{Game, Result, play_match};

fn main() -> Result<()> {
    let game = Game::new(3600)?;
    let peers = play_match(
        [game.clone(), game],
        [144, 30],
        Duration::from_millis(60),
        |_, _| {},
    )?;
    let mut summary = String::new();
    for (player, peer) in peers.iter().enumerate() {
        let game = &peer.runner.game;
        summary += &format!(
            "player {player}: {}, {} events, checksum {:016x}, after {} rollbacks\n",
            game.time.main().date_time(),
            peer.confirmed_log().len(),
            game.checksum()?,
            peer.runner.rollbacks,
        );
    }
    match io::stdout().write_all(summary.as_bytes()) {
        // A closed pipe only means that the reader has seen enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
