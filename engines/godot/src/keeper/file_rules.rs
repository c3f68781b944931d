//! Rules that hold a `Timetable` from a file, and bringing a changed file to their events in a load.
//!
//! A timekeeper cannot give an event another rule. So the event is scheduled again, and scripts go
//! on knowing it by its first id.

use std::collections::BTreeMap;

use clock_host::{
    ClockId, ErrorKind, EventId, Fired, Recurrence, ScheduledId, Timekeeper, Timestamp, When,
};
use godot::builtin::AnyDictionary;
use godot::classes::ResourceLoader;
use godot::classes::resource_loader::CacheMode;
use godot::obj::Singleton;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::last_load::CalledOffEvent;
use super::signal_cues::Cue;
use crate::fault::{Fault, Outcome};
use crate::values::data;
use crate::values::stored::has_own_file;

/// What each file holds today, by its path.
pub(super) type Files = BTreeMap<String, Outcome<String>>;

/// Rules and timetables are held as JSON text, since Godot's JSON would round their numbers.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FileRule {
    /// The id that scheduling returned, if the event has been scheduled again since.
    first_id: Option<EventId>,
    rule: String,
    is_latest: bool,
    timetables: Vec<TimetableFile>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TimetableFile {
    /// Where it stands in the rule, as a JSON pointer.
    pointer: String,
    path: String,
    /// What the file held. The rule differs from that if the game had edited the resource.
    held: String,
}

/// Reads the file and not the cached resource, so that only a designer's change counts. A save may
/// come from anyone and a resource may hold a script, so only the project's own files are read.
fn read_file(path: &str) -> Outcome<String> {
    let mut loader = ResourceLoader::singleton();
    let is_there = path.starts_with("res://") && !path.contains("..") && loader.exists(path);
    let resource = is_there.then(|| loader.load_ex(path).cache_mode(CacheMode::IGNORE).done());
    let timetable = resource.flatten().filter(|it| it.is_class("Timetable"));
    let missing = || Fault::data(format_args!("the project has no Timetable at {path}"));
    Ok(data::read::<Value>(&timetable.ok_or_else(missing)?.to_variant())?.to_string())
}

fn find_files(value: &Variant, pointer: &str, found: &mut Vec<TimetableFile>) {
    if value.get_type() == VariantType::DICTIONARY {
        for (key, entry) in value.to::<AnyDictionary>().iter_shared() {
            find_files(&entry, &format!("{pointer}/{key}"), found);
        }
    } else if value.get_type() == VariantType::OBJECT
        && let Some(resource) = value.try_to::<Gd<Resource>>().ok().filter(has_own_file)
        && let path = resource.get_path().to_string()
        && let Ok(held) = read_file(&path)
    {
        found.push(TimetableFile {
            pointer: pointer.into(),
            path,
            held,
        });
    }
}

impl FileRule {
    /// Takes a rule that is known to be sound. No game may be locked, since this loads resources.
    pub(crate) fn of(rule: &Variant, is_latest: bool) -> Option<Self> {
        let mut timetables = Vec::new();
        find_files(rule, "", &mut timetables);
        timetables.first()?;
        Some(Self {
            first_id: None,
            rule: data::read::<Value>(rule).ok()?.to_string(),
            is_latest,
            timetables,
        })
    }

    /// This rule with each file that has changed, unless none has.
    fn patched(&self, files: &Files) -> Outcome<Option<Self>> {
        let parse = |text: &str| serde_json::from_str::<Value>(text).map_err(Fault::data);
        let (mut next, mut rule) = (self.clone(), parse(&self.rule)?);
        let mut has_changed = false;
        for file in &mut next.timetables {
            if let Some(today) = files.get(&file.path).cloned().transpose()?
                && today != file.held
                && let Some(timetable) = rule.pointer_mut(&file.pointer)
            {
                (*timetable, file.held, has_changed) = (parse(&today)?, today, true);
            }
        }
        next.rule = rule.to_string();
        Ok(has_changed.then_some(next))
    }

    fn when(&self) -> Outcome<When> {
        let rule: Recurrence = serde_json::from_str(&self.rule).map_err(Fault::data)?;
        Ok(match self.is_latest {
            true => When::latest(rule),
            false => When::each(rule),
        })
    }
}

/// The occurrences that came due under the old rules and are yet to be emitted.
struct Backlog {
    due: Vec<Fired<Cue>>,
    /// A copy of the timekeeper that has delivered them.
    after: Timekeeper<Cue>,
}

impl Backlog {
    fn of(time: &Timekeeper<Cue>, clock: ClockId, rules: &FileRules) -> Self {
        let mut after = time.clone();
        after.retain(|id, _| id.clock() == clock && rules.0.contains_key(&id.event()));
        let due = std::iter::from_fn(|| after.next_due_event().ok()?).collect();
        Self { due, after }
    }

    /// Cancels `old`, and has what it still owes come under the id `heir`.
    fn hand_over(
        &self,
        time: &mut Timekeeper<Cue>,
        old: ScheduledId,
        heir: ScheduledId,
        rescheduled: Option<Timestamp>,
    ) -> Outcome {
        time.cancel(old);
        if let Some(at) = rescheduled {
            time.reschedule(heir, at)?;
        }
        let owed = self.due.iter().filter(|it| it.id() == old);
        let owed = owed.map(|it| (heir, it.at(), it.missed(), it.payload().clone()));
        Ok(time.adopt_occurrences(heir.clock(), owed)?)
    }

    /// When an event is next due, if a script has moved it off its rule.
    fn rescheduled(&self, id: ScheduledId) -> Option<Timestamp> {
        let clock = &self.after[id.clock()];
        let by_rule = (self.after.event(id).and_then(|it| it.recurrence()))
            .and_then(|rule| clock.calendar().next_occurrence(rule, clock.now()).ok()?);
        self.after.due_at(id).filter(|&at| Some(at) != by_rule)
    }
}

/// Those of one clock, by the ids that their events have in the timekeeper.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct FileRules(pub(crate) BTreeMap<EventId, FileRule>);

impl FileRules {
    /// The id by which scripts know an event of the timekeeper.
    pub(crate) fn script_id(&self, event: EventId) -> EventId {
        (self.0.get(&event).and_then(|it| it.first_id)).unwrap_or(event)
    }

    /// The event that a load has scheduled in place of the one with this id.
    pub(crate) fn successor_of(&self, id: EventId) -> Option<EventId> {
        let mut rules = self.0.iter();
        rules.find_map(|(&event, rule)| (rule.first_id == Some(id)).then_some(event))
    }

    /// No game may be locked, since this loads resources.
    pub(super) fn read_files(&self, files: &mut Files) {
        for file in self.0.values().flat_map(|rule| &rule.timetables) {
            (files.entry(file.path.clone())).or_insert_with(|| read_file(&file.path));
        }
    }

    /// When each event that a script has moved off its rule is next due. Ask before a new calendar
    /// comes, since an event that it calls off loses its time.
    pub(super) fn rescheduled(
        &self,
        time: &Timekeeper<Cue>,
        clock: ClockId,
    ) -> BTreeMap<EventId, Timestamp> {
        let backlog = Backlog::of(time, clock, self);
        let time_of = |id| Some((id, backlog.rescheduled(ScheduledId::new(clock, id))?));
        self.0.keys().copied().filter_map(time_of).collect()
    }

    /// Gives each event the timetables that have changed, and returns a warning for each that cannot
    /// take them. An event that was `called_off` for its old timetable may so go on after all, from
    /// the time to which it `was_rescheduled`.
    pub(super) fn follow_files(
        &mut self,
        (time, clock): (&mut Timekeeper<Cue>, ClockId),
        files: &Files,
        called_off: &mut Vec<CalledOffEvent>,
        was_rescheduled: impl Fn(EventId) -> Option<Timestamp>,
    ) -> Vec<String> {
        let (mut warnings, mut backlog) = (Vec::new(), None);
        for (id, rule) in self.0.clone() {
            let old = ScheduledId::new(clock, id);
            let repeating = time.event(old).filter(|it| it.recurrence().is_some());
            let is_called_off = repeating.is_none();
            let ended = || called_off.iter().find(|it| it.id == id);
            let event = match repeating.map(|it| it.payload()) {
                Some(Cue::Event(event)) => Some(event),
                _ => ended().map(|it| &it.event),
            };
            let Some(event) = event.cloned() else {
                continue;
            };
            let name = event.name.to_string();
            let followed = rule.patched(files).and_then(|next| {
                let Some(mut next) = next else { return Ok(()) };
                let backlog = backlog.get_or_insert_with(|| Backlog::of(time, clock, self));
                let new = match time.schedule(next.when()?.on(clock), Cue::Event(event.clone())) {
                    // A shop that is now always open must not go on closing at its old hour.
                    Err(error) if error.kind() == ErrorKind::NeverOccurs && !is_called_off => {
                        called_off.push(CalledOffEvent::by_timetable(id, event, &error));
                        return backlog.hand_over(time, old, old, None);
                    }
                    scheduled => scheduled?,
                };
                let rescheduled = match is_called_off {
                    true => was_rescheduled(id),
                    false => backlog.rescheduled(old),
                };
                backlog.hand_over(time, old, new, rescheduled)?;
                next.first_id.get_or_insert(id);
                self.0.remove(&id);
                self.0.insert(new.event(), next);
                called_off.retain(|it| it.id != id);
                Ok(())
            });
            warnings.extend(followed.err().map(|fault| {
                format!("the event {name:?} cannot follow its timetable's file: {fault}")
            }));
        }
        for ended in called_off {
            ended.id = self.script_id(ended.id);
        }
        warnings
    }
}
