//! Plays a minute between a peer at 144 frames a second and one at 30, with no window and no
//! network.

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
    for (player, peer) in peers.iter().enumerate() {
        let game = &peer.runner.game;
        println!(
            "player {player}: {}, {} events, checksum {:016x}, after {} rollbacks",
            game.host[game.world].date_time(),
            peer.confirmed_log().len(),
            game.checksum()?,
            peer.runner.rollbacks,
        );
    }
    Ok(())
}
