//! The text that `save_state` gives: JSON, under one key that names its kind and its version.
//!
//! Large numbers are strings and the order of keys means nothing, so a save comes whole through
//! Godot's own JSON.

use clock_host::{Frame, GameClock, TimeHost};
use godot::prelude::GString;
use serde::{Deserialize, Serialize};

use crate::fault::{Fault, Outcome};
use crate::timeline::ages::SavedAgeV1;
use crate::timeline::saving::TimelineV1;

/// The longest save that is read, in characters. A million events take about half of it.
const MOST_CHARACTERS: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Save {
    TimeHostV1(Box<HostV1>),
    GameClockV1(Box<ClockV1>),
    AgeingComponentV1(Box<SavedAgeV1>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HostV1 {
    /// Its clocks are those of `clocks`, in the same order.
    pub(crate) host: TimeHost,
    /// The rest of the frame in which a handler saved, and any others that wait behind it.
    pub(crate) owed: Vec<Frame>,
    pub(crate) clocks: Vec<HostedClockV1>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HostedClockV1 {
    pub(crate) id: String,
    pub(crate) timeline: TimelineV1,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClockV1 {
    pub(crate) clock: GameClock,
    pub(crate) timeline: TimelineV1,
}

impl Save {
    pub(crate) fn write(&self) -> Outcome<GString> {
        let text = serde_json::to_string(self).map_err(Fault::data)?;
        check_length(text.chars().count())?;
        Ok(GString::from(&text))
    }

    pub(crate) fn read(text: &GString) -> Outcome<Self> {
        check_length(text.len())?;
        serde_json::from_str(text.to_string().trim_start_matches('\u{feff}')).map_err(|error| {
            Fault::data(error).within("this is not a save that this version can read")
        })
    }

    /// The error for loading it into an object of another class.
    pub(crate) fn misplaced(&self) -> Fault {
        let class = match self {
            Self::TimeHostV1(_) => "a TimeHost",
            Self::GameClockV1(_) => "a GameClock",
            Self::AgeingComponentV1(_) => "an AgeingComponent",
        };
        Fault::data(format_args!("this is the save of {class}"))
    }
}

fn check_length(characters: usize) -> Outcome {
    if characters > MOST_CHARACTERS {
        return Err(Fault::data(format_args!(
            "a save has at most {MOST_CHARACTERS} characters, but this has {characters}"
        )));
    }
    Ok(())
}
