use ggrs::{GgrsRequest, PredictRepeatLast};

use crate::error::Result;
use crate::game::{Game, Logged};
use crate::input::Input;

/// The types that GGRS works with. A peer's address is its player's number.
#[derive(Debug)]
pub struct GgrsConfig;

impl ggrs::Config for GgrsConfig {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Game;
    type Address = usize;
}

/// Saves, loads and steps a [`Game`] as GGRS asks.
#[derive(Debug)]
pub struct Runner {
    /// The present state, which may rest on predicted inputs.
    pub game: Game,
    /// The events that led to it. The log only grows, so a rollback cuts it back and no snapshot
    /// has to copy it.
    pub log: Vec<Logged>,
    /// How many snapshots were loaded.
    pub rollbacks: u32,
}

impl Runner {
    /// A runner with an empty log.
    pub const fn new(game: Game) -> Self {
        Self {
            game,
            log: Vec::new(),
            rollbacks: 0,
        }
    }

    /// Does what one request asks. Pass them in the order given.
    ///
    /// # Errors
    /// If the game fails to step or save, or the session is not for two players.
    pub fn handle(&mut self, request: GgrsRequest<GgrsConfig>) -> Result<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(
                    frame,
                    Some(self.game.clone()),
                    Some(self.game.checksum()?.into()),
                );
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.game = cell.load().ok_or("the snapshot is empty")?;
                self.log
                    .truncate(self.log_until(self.game.steps.step_count()).len());
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let [(first, _), (second, _)] = inputs[..] else {
                    return Err("the game is for two players".into());
                };
                self.game.step([first, second], &mut self.log)?;
            }
        }
        Ok(())
    }

    pub(crate) fn log_until(&self, step: u64) -> &[Logged] {
        &self.log[..self.log.partition_point(|logged| logged.step <= step)]
    }
}
