//! Saves of a server's message, of its follower, and of a clock's correction.

use core::fmt::Display;

use clock_calendar::__private::checks::Locate;
use clock_calendar::__private::tables::table;
use clock_core::__private::save::{End, Whole, Wide, read_versioned};
use clock_core::{Micros, Rate, Timestamp};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::clock::day_shares::DayShares;
use crate::clock::steering::{Steering, check_share};
use crate::host::clock_table::ClockId;
use crate::server::average::Average;
use crate::server::follower::ServerFollower;
use crate::server::message::ClockMessage;
use crate::server::numbering::{Former, MOST_DELAYED, MOST_LACKING, Numbering, Rival};

table! {
    pub(super) struct SteeringV2 as "a clock's steering", only_in_saves = true {
        budget: Micros, share: Rate, carry: Wide<u64>;
    }
}

impl SteeringV2 {
    pub(super) fn save(steering: Steering) -> Self {
        Self::new(
            Micros::from_micros(steering.budget),
            steering.share,
            Wide(steering.carry),
        )
    }

    pub(super) fn load<E: de::Error>(self) -> Result<Steering, E> {
        let share = check_share(self.share)
            .at("share")
            .at("steering")
            .map_err(E::custom)?;
        let (budget, Wide(carry)) = (self.budget.as_micros(), self.carry);
        if budget == 0 {
            return Err(E::custom(
                "steering.budget is 0, but a clock with none has no steering",
            ));
        }
        if carry >= share.denominator() {
            return Err(E::custom(format_args!(
                "steering.carry is {carry}, but must be below {}",
                share.denominator()
            )));
        }
        Ok(Steering {
            budget,
            share,
            carry,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockMessageV1 {
    sequence: Wide<u64>,
    now: Timestamp,
    speed: Rate,
    paused: bool,
    day_shares: Option<DayShares>,
    end: End,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum ClockMessageSave {
    V1(ClockMessageV1),
}

impl Serialize for ClockMessage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let save = ClockMessageV1 {
            sequence: Wide(self.sequence),
            now: self.now,
            speed: self.speed,
            paused: self.is_paused,
            day_shares: self.day_shares.clone(),
            end: End::default(),
        };
        ClockMessageSave::V1(save).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ClockMessage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Each field checks itself, and any values go together.
        let ClockMessageSave::V1(save) = read_versioned(deserializer)?;
        Ok(Self {
            sequence: save.sequence.0,
            now: save.now,
            speed: save.speed,
            is_paused: save.paused,
            day_shares: save.day_shares,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ServerFollowerV1 {
    clock: ClockId,
    max_share: Rate,
    max_gap: Micros,
    latest_sequence: Option<Wide<u64>>,
    running_speed: Rate,
    weight: Wide<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum ServerFollowerSave {
    #[serde(skip_serializing)]
    V1(ServerFollowerV1),
    V2(ServerFollowerV2),
}

/// It adds a second count of messages.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ServerFollowerV2 {
    /// Its latest number, the reading at which one last counted, and the weight that it lacks.
    rival: Option<(Wide<u64>, Timestamp, Whole<u16>)>,
    /// Its latest number, and for how many more messages it is remembered.
    former: Option<(Wide<u64>, Whole<u8>)>,
    state: ServerFollowerV1,
    end: End,
}

fn check_count<T: Copy + Display + Into<u16>, E: de::Error>(
    name: &str,
    count: T,
    most: T,
) -> Result<T, E> {
    match (1..=most.into()).contains(&count.into()) {
        true => Ok(count),
        false => Err(E::custom(format_args!(
            "{name} counts {count}, but must count from 1 to {most}"
        ))),
    }
}

impl Serialize for ServerFollower {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Numbering {
            latest,
            rival,
            former,
        } = self.numbering;
        let state = ServerFollowerV1 {
            clock: self.clock,
            max_share: self.max_share,
            max_gap: self.max_gap,
            latest_sequence: latest.map(Wide),
            running_speed: self.running_speed,
            weight: Wide(self.average.weight),
        };
        ServerFollowerSave::V2(ServerFollowerV2 {
            rival: rival.map(|it| (Wide(it.latest), it.counted_at, Whole(it.lacking))),
            former: former.map(|it| (Wide(it.latest), Whole(it.left))),
            state,
            end: End::default(),
        })
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ServerFollower {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (save, rival, former) = match read_versioned(deserializer)? {
            ServerFollowerSave::V1(state) => (state, None, None),
            ServerFollowerSave::V2(save) => (save.state, save.rival, save.former),
        };
        let rival = rival.map(|(Wide(latest), counted_at, Whole(lacking))| {
            check_count("rival", lacking, MOST_LACKING).map(|lacking| Rival {
                latest,
                counted_at,
                lacking,
            })
        });
        let former = former.map(|(Wide(latest), Whole(left))| {
            check_count("former", left, MOST_DELAYED).map(|left| Former { latest, left })
        });
        let max_share = check_share(save.max_share)
            .at("max_share")
            .map_err(de::Error::custom)?;
        if save.max_gap.is_negative() {
            return Err(de::Error::custom(format_args!(
                "max_gap is {}, but must be at least 0",
                save.max_gap.as_micros()
            )));
        }
        let Wide(weight) = save.weight;
        if weight > Average::MAX_WEIGHT {
            return Err(de::Error::custom(format_args!(
                "weight is {weight}, but must be at most {}",
                Average::MAX_WEIGHT
            )));
        }
        Ok(Self {
            clock: save.clock,
            max_share,
            max_gap: save.max_gap,
            numbering: Numbering {
                latest: save.latest_sequence.map(|Wide(sequence)| sequence),
                rival: rival.transpose()?,
                former: former.transpose()?,
            },
            running_speed: save.running_speed,
            average: Average { weight },
        })
    }
}
