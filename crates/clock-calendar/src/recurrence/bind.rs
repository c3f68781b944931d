//! Checks a simple rule against a calendar.

use core::fmt::Display;

use super::day_rule::DayRule;
use super::even::Even;
use super::moon_rule::MoonRule;
use super::simple::Simple;
use super::simple_rule::SimpleRule;
use crate::calendar::GameCalendar;
use crate::day::hours_time::HoursTime;
use crate::day::sun_parts::tracked;
use crate::error::{Error, ErrorKind, Locate, check_positive};
use crate::names::{NameRef, Reference};
use crate::on_demand::on_demand;
use crate::season::sun_event::SunEvent;
use crate::season::sun_track::SunTrack;

impl Simple {
    /// Resolves `rule`'s names in `calendar`.
    #[inline]
    pub(super) fn new(calendar: &GameCalendar, rule: &SimpleRule) -> Result<Self, Error> {
        // Weekly rules are asked for most, and take so little that the call would be a large part
        // of it.
        match rule {
            SimpleRule::Weekly(name, time) => Binder(calendar).weekly(name, *time),
            rule => on_demand(move || Binder(calendar).bind(rule)),
        }
    }
}

struct Binder<'a>(&'a GameCalendar);

impl Binder<'_> {
    #[inline]
    fn bind(&self, rule: &SimpleRule) -> Result<Simple, Error> {
        let (calendar, model) = (self.0, &*self.0.model);
        let at_date_start = |rule: DayRule| Simple::Days { rule, offset: 0 };
        let needs = |is_there: bool, what: &str| {
            if is_there {
                Ok(())
            } else {
                Err(never(format_args!("the calendar has no {what}")))
            }
        };
        match *rule {
            SimpleRule::Every(_)
            | SimpleRule::EachMinute
            | SimpleRule::EachHour
            | SimpleRule::Hourly(_)
            | SimpleRule::EachMinutes(_)
            | SimpleRule::EachDay
            | SimpleRule::Daily(_) => Even::new(model, rule).map(Simple::Even),
            SimpleRule::EachWeek => self.weekly(&1.into(), calendar.day_starts()),
            SimpleRule::EachMonth => {
                self.on_days(DayRule::MonthStart, calendar.day_starts(), || {
                    never("no numbered month has a day 1")
                })
            }
            SimpleRule::Weekly(ref name, time) => self.weekly(name, time),
            SimpleRule::Monthly(day, missing, time) => {
                let rule = DayRule::Monthly {
                    day: from_one(day).at("day")?,
                    missing,
                };
                self.on_days(rule, time, || {
                    never(format_args!("no numbered month has a day {day}"))
                })
            }
            SimpleRule::NthWeekday(nth, ref name, time) => {
                let rule = DayRule::NthWeekday {
                    nth: from_one(nth).at("nth")?,
                    weekday: self.weekday(name)?,
                };
                self.on_days(rule, time, || {
                    never(format_args!(
                        "no numbered month has {nth} of weekday {name}"
                    ))
                })
            }
            SimpleRule::LastWeekday(ref name, time) => {
                let rule = DayRule::LastWeekday {
                    weekday: self.weekday(name)?,
                };
                self.on_days(rule, time, || {
                    never(format_args!("no numbered month has weekday {name}"))
                })
            }
            SimpleRule::EachYear => Ok(at_date_start(DayRule::YearStart)),
            SimpleRule::Yearly(ref month, day, missing, time) => {
                let month = calendar.find_month(month)?;
                let most_days = model.cycle.most_shown_days(month);
                let day = model.definition.months[month].check_day(day.into(), most_days, "")?;
                let rule = DayRule::Yearly {
                    month: month as u32,
                    day,
                    missing,
                };
                Ok(Simple::Days {
                    rule,
                    offset: model.dial.offset_or_end(time).at("time")?,
                })
            }
            SimpleRule::AnySeason if model.seasons.round.is_some() => {
                Ok(Simple::SeasonsByLength(None))
            }
            SimpleRule::AnySeason => needs(!model.seasons.starts.0.is_empty(), "seasons")
                .map(|()| at_date_start(DayRule::AnySeason)),
            SimpleRule::Season(ref name) => {
                let index = name.find(calendar.season_names()).at("season")?;
                Ok(match model.seasons.round {
                    Some(_) => Simple::SeasonsByLength(Some(index)),
                    None => at_date_start(DayRule::Season {
                        index: index as u32,
                    }),
                })
            }
            SimpleRule::AnyTimeOfDay if !model.sun_parts.is_empty() => Ok(Simple::SunTimesOfDay),
            SimpleRule::AnyTimeOfDay => {
                needs(!model.day_parts.is_empty(), "times of day").map(|()| Simple::TimesOfDay)
            }
            SimpleRule::TimeOfDay(ref name) => {
                let index = name.find(calendar.time_of_day_names()).at("time of day")?;
                let fixed = model.day_parts.iter().find(|part| part.index == index);
                if let Some(part) = fixed {
                    let daily = Even::grid(model.units.seconds_per_day(), part.starts);
                    return Ok(Simple::Even(daily));
                }
                // Those that follow the sun are in the order of the definition.
                let place = model.sun_parts.partition_point(|part| part.index < index);
                Ok(Simple::Sun(tracked(&model.sun_parts[place])))
            }
            SimpleRule::AnyFestival => needs(!model.festivals.starts.is_empty(), "festivals")
                .map(|()| at_date_start(DayRule::AnyFestival)),
            SimpleRule::Festival(ref name) => Ok(at_date_start(DayRule::Festival {
                index: name.find(calendar.festival_names()).at("festival")? as u32,
            })),
            SimpleRule::MoonPhase(ref moon, ref phase) => self.moon_phase(moon, phase),
            SimpleRule::Sunrise => self.sun(SunEvent::Rise),
            SimpleRule::Sunset => self.sun(SunEvent::Set),
        }
    }

    fn sun(&self, event: SunEvent) -> Result<Simple, Error> {
        let sun = &self.0.model.seasons.sun;
        if sun.has(event) {
            return Ok(Simple::Sun(SunTrack::of_event(event)));
        }
        let (giver, word) = (
            if sun.has_entries() { "day" } else { "season" },
            event.word(),
        );
        Err(never(format_args!(
            "the calendar has no {giver} with a {word}"
        )))
    }

    #[inline]
    fn weekly(&self, name: &NameRef, time: HoursTime) -> Result<Simple, Error> {
        let rule = DayRule::Weekly {
            weekday: self.weekday(name)?,
        };
        self.on_days(rule, time, || {
            never(format_args!("no day is weekday {name}"))
        })
    }

    #[inline]
    fn weekday(&self, name: &NameRef) -> Result<u32, Error> {
        let week = self
            .0
            .model
            .week
            .as_ref()
            .ok_or_else(|| never("the calendar has no weekdays"))?;
        // Most names are spelt as the calendar spells them, which is much quicker to compare.
        if let (Reference::Name(name), true) = (&name.0, week.has_unique_names)
            && let Some(index) = self.0.weekday_names().position(|known| known == name)
        {
            return Ok(index as u32);
        }
        Ok(self.0.find_weekday(name)? as u32)
    }

    #[inline]
    fn on_days(
        &self,
        rule: DayRule,
        time: HoursTime,
        if_never: impl FnOnce() -> Error,
    ) -> Result<Simple, Error> {
        let offset = self.0.model.dial.offset_or_end(time).at("time")?;
        if rule.ever_occurs(&self.0.model) {
            Ok(Simple::Days { rule, offset })
        } else {
            Err(if_never())
        }
    }

    #[inline]
    fn moon_phase(&self, moon_name: &NameRef, phase_name: &NameRef) -> Result<Simple, Error> {
        let model = &*self.0.model;
        let moon = moon_name.find(self.0.moon_names()).at("moon")?;
        let (moon, phase) = (
            moon as u32,
            phase_name
                .find(model.definition.moons[moon].phase_names())
                .at("phase")? as u32,
        );
        if !MoonRule::new(model, moon, phase).ever_occurs() {
            return Err(never(format_args!(
                "moon {moon_name} never enters phase {phase_name}"
            )));
        }
        Ok(Simple::Moon { moon, phase })
    }
}

/// `number`, which counts from 1, counted from 0.
fn from_one(number: u32) -> Result<u32, Error> {
    check_positive(number.into()).map(|_| number - 1)
}

#[cold]
pub(super) fn never(reason: impl Display) -> Error {
    Error::new(
        ErrorKind::NeverOccurs,
        format_args!("the rule can never occur: {reason}"),
    )
}
