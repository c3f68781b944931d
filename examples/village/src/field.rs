//! Crops, which grow by stages while their soil is wet. Nothing here runs each frame.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use clock_host::{
    Age, CalendarUnits, CurrentStage, Jump, Micros, Rate, Scheduler, Stages, Timestamp,
};
use serde::{Deserialize, Serialize};

use crate::event::Event;

/// Each crop, and the coins that it sells for.
pub(crate) const CROPS: [(&str, u32); 4] = [
    ("radishes", 8),
    ("beans", 20),
    ("wheat", 39),
    ("pumpkins", 84),
];
const HOURS_WET: i64 = 48;

static STAGES: LazyLock<BTreeMap<String, Stages>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../crops.json")).expect("the built-in crops are valid")
});

/// The age of each crop.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Field(pub(crate) BTreeMap<String, Age>);

impl Field {
    pub(crate) fn sow(
        &mut self,
        crop: &str,
        at: Timestamp,
        agenda: &mut Scheduler<Event>,
    ) -> Result<()> {
        self.0.insert(crop.into(), Age::new(at));
        self.water(crop, at, agenda)
    }

    pub(crate) fn water(
        &mut self,
        crop: &str,
        at: Timestamp,
        agenda: &mut Scheduler<Event>,
    ) -> Result<()> {
        let dry = Event::Dry(crop.into());
        let dry_at = at.saturating_add(agenda.calendar().units().hours(HOURS_WET)?);
        agenda.retain(|event| *event.payload() != dry);
        agenda.schedule_at(dry_at, dry);
        self.set_rate(crop, at, Rate::ONE, agenda)
    }

    /// A change of rate moves the moment of ripening, so it replaces that event.
    pub(crate) fn set_rate(
        &mut self,
        crop: &str,
        at: Timestamp,
        rate: Rate,
        agenda: &mut Scheduler<Event>,
    ) -> Result<()> {
        let age = self.0.get_mut(crop).context("there is no such crop")?;
        age.set_rate(at, rate)?;
        let ripe_at = age.when(ripe_age(crop, agenda.calendar().units())?);
        let ripe = Event::Ripe(crop.into());
        agenda.retain(|event| *event.payload() != ripe);
        if let Some(ripe_at) = ripe_at.filter(|&ripe_at| ripe_at > at) {
            agenda.schedule_at(ripe_at, ripe);
        }
        Ok(())
    }

    /// Keeps every crop as old as it was before the clock jumped.
    pub(crate) fn follow(&mut self, jump: &Jump) -> Result<()> {
        for age in self.0.values_mut() {
            age.shift(jump.before(), jump.after())?;
        }
        Ok(())
    }

    pub(crate) fn age(&self, crop: &str) -> Result<&Age> {
        self.0
            .get(crop)
            .with_context(|| format!("it lacks the {crop}"))
    }

    pub(crate) fn stage(
        &self,
        crop: &str,
        at: Timestamp,
        units: CalendarUnits,
    ) -> Result<CurrentStage<'static>> {
        Ok(stages(crop)?.at(self.age(crop)?.at(at)?, units)?)
    }

    pub(crate) fn is_ripe(&self, crop: &str, at: Timestamp, units: CalendarUnits) -> Result<bool> {
        Ok(self.stage(crop, at, units)?.name() == "ripe")
    }

    /// Refuses a loaded field that cannot belong with a clock at `now`.
    pub(crate) fn check(&self, now: Timestamp) -> Result<()> {
        for (crop, _) in CROPS {
            let age = self.age(crop)?;
            ensure!(age.rate() <= Rate::ONE, "its {crop} grow too fast");
            age.at(now).context("its crops do not fit its clock")?;
        }
        Ok(())
    }
}

pub(crate) fn ripe_age(crop: &str, units: CalendarUnits) -> Result<Micros> {
    Ok(stages(crop)?.start_of("ripe", units)?)
}

fn stages(crop: &str) -> Result<&'static Stages> {
    STAGES.get(crop).context("there is no such crop")
}
