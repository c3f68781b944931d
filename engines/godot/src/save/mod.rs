//! The text that `save_state` gives: JSON, under one key that names its kind and its version.
//!
//! Large numbers are strings and the order of keys means nothing, so a save comes whole through
//! Godot's own JSON.

pub(crate) mod v1;

use godot::prelude::GString;
use serde::{Deserialize, Serialize};

use self::v1::{AgeV1, ClockV1, HostV1};
use crate::fault::{Fault, Outcome};
use crate::keeper::loading::{Origin, Snapshot};
use crate::values::to_utf8;

/// The longest save that is read, in characters. A million events take about half of it.
const MOST_CHARACTERS: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Save {
    TimeHostV2(Box<Snapshot>),
    GameClockV2(Box<Snapshot>),
    AgeingComponentV1(Box<AgeV1>),
    #[serde(skip_serializing)]
    TimeHostV1(Box<HostV1>),
    #[serde(skip_serializing)]
    GameClockV1(Box<ClockV1>),
}

impl Save {
    pub(crate) fn write(&self) -> Outcome<GString> {
        let text = serde_json::to_string(self).map_err(Fault::data)?;
        check_length(text.chars().count())?;
        Ok(GString::from(&text))
    }

    fn read(text: &GString) -> Outcome<Self> {
        check_length(text.len())?;
        serde_json::from_str(to_utf8(text).trim_start_matches('\u{feff}')).map_err(|error| {
            Fault::data(error).within("this is not a save that this version can read")
        })
    }

    pub(crate) fn read_host(text: &GString) -> Outcome<(Snapshot, Origin)> {
        match Self::read(text)? {
            Self::TimeHostV2(save) => Ok((save.with_files(), Origin::Save)),
            Self::TimeHostV1(save) => Ok((save.upgrade()?, Origin::FirstVersion)),
            other => Err(other.misplaced()),
        }
    }

    pub(crate) fn read_clock(text: &GString) -> Outcome<(Snapshot, Origin)> {
        match Self::read(text)? {
            Self::GameClockV2(save) => Ok((save.with_files(), Origin::Save)),
            Self::GameClockV1(save) => Ok((save.upgrade()?, Origin::FirstVersion)),
            other => Err(other.misplaced()),
        }
    }

    pub(crate) fn read_age(text: &GString) -> Outcome<AgeV1> {
        match Self::read(text)? {
            Self::AgeingComponentV1(save) if save.life.age.last_change() > save.saved_at => {
                Err(Fault::data("the save's age begins after it was saved"))
            }
            Self::AgeingComponentV1(save) => Ok(*save),
            other => Err(other.misplaced()),
        }
    }

    /// The error for loading it into an object of another class.
    fn misplaced(&self) -> Fault {
        let class = match self {
            Self::TimeHostV1(_) | Self::TimeHostV2(_) => "a TimeHost",
            Self::GameClockV1(_) | Self::GameClockV2(_) => "a GameClock",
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
