use std::fmt;
use std::time::Duration;

use clock_host::{FixedStep, TimeData};
use ggrs::{GgrsEvent, P2PSession, SessionState};

use crate::error::Result;
use crate::game::{Game, Logged, STEPS_PER_SECOND};
use crate::input::Input;
use crate::runner::{GgrsConfig, Runner};

/// One player's loop. Its frame timing is its own, and is never rolled back.
pub struct Peer {
    /// The shared game, as this peer sees it.
    pub runner: Runner,
    session: P2PSession<GgrsConfig>,
    time: TimeData,
    /// Says when to ask GGRS for a step. GGRS may refuse, so these are not the game's steps.
    pacer: FixedStep,
    confirmed_steps: u64,
}

impl Peer {
    /// A peer that plays `game` through `session`.
    ///
    /// # Errors
    /// If [`STEPS_PER_SECOND`] is out of range.
    pub fn new(session: P2PSession<GgrsConfig>, game: Game) -> Result<Self> {
        let pacer = FixedStep::from_hz(STEPS_PER_SECOND)?;
        Ok(Self {
            runner: Runner::new(game),
            session,
            time: TimeData::new(),
            pacer,
            confirmed_steps: 0,
        })
    }

    /// Runs one drawn frame of length `delta`. `input` gives a player's input for one of GGRS's
    /// frames.
    ///
    /// # Errors
    /// If the peers' checksums differ, the other peer is lost, or the game fails.
    pub fn frame(&mut self, delta: Duration, input: impl Fn(usize, i32) -> Input) -> Result<()> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(format!("desync in frame {frame}").into());
                }
                GgrsEvent::Disconnected { addr } => {
                    return Err(format!("lost player {addr}").into());
                }
                _ => {}
            }
        }
        if !self.is_connected() {
            return Ok(());
        }

        self.time.update(delta)?;
        for _ in self.pacer.advance(self.time.delta())? {
            for player in self.session.local_player_handles() {
                self.session
                    .add_local_input(player, input(player, self.session.current_frame()))?;
            }
            for request in self.session.advance_frame()? {
                self.runner.handle(request)?;
            }
            // Read here: after a poll, it can cover inputs whose rollback has not run yet.
            let confirmed = (self.session.confirmed_frame() + 1).min(self.session.current_frame());
            self.confirmed_steps = confirmed.try_into()?;
        }
        Ok(())
    }

    /// Whether GGRS's handshake is done.
    pub fn is_connected(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    /// The events that no rollback can undo: the ones to grant an achievement for.
    pub fn confirmed_log(&self) -> &[Logged] {
        self.runner.log_until(self.confirmed_steps)
    }

    /// Whether the game is over, and no rollback can change its end.
    pub const fn is_finished(&self) -> bool {
        self.confirmed_steps >= self.runner.game.last_step
    }
}

// GGRS's session has no `Debug`.
impl fmt::Debug for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Peer")
            .field("runner", &self.runner)
            .finish_non_exhaustive()
    }
}
