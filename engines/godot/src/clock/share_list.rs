//! The Inspector's list of day shares, which is a view of `day_shares`.

use clock_host::HoursTime;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use serde_json::Value as Json;

use super::GameClock;
use crate::edits;
use crate::fault::Outcome;
use crate::lists::editing;
use crate::lists::kind::as_text;
use crate::lists::notes::Note;
use crate::lists::plain::{Edit, Plain, announce};
use crate::lists::plain_forms::DAY_SHARES;
use crate::lists::properties::properties;
use crate::values::containers::Table;
use crate::values::data;

/// Keeps two shares apart while one's time, half typed, is the same as the other's.
const PADDING: char = '\t';

#[godot_api(secondary)]
impl GameClock {
    #[func]
    fn _swap_day_shares(&mut self, first: i64, second: i64) {
        self.edit_shares(&Edit::Swap("shares", first, second));
    }
}

impl GameClock {
    fn listed_shares(&self) -> Outcome<Plain> {
        let pair = |(from, share): (Variant, Variant)| {
            varray![from.to_string().trim_end_matches(PADDING), &share].to_variant()
        };
        let pairs: VarArray = self.day_shares.0.iter_shared().map(pair).collect();
        Plain::of(&vdict! { "shares" => &pairs })
    }

    pub(super) fn share_properties(&self) -> Vec<PropertyInfo> {
        properties(DAY_SHARES, &self.listed_shares().unwrap_or_default())
    }

    pub(super) fn get_share_field(&self, property: &StringName) -> Option<Variant> {
        editing::get(DAY_SHARES, property, || self.listed_shares().ok())
    }

    /// Godot tries this for every property that is set, so it binds only for a field of the list.
    pub(super) fn set_share_field(
        mut this: Gd<Self>,
        property: &StringName,
        value: &Variant,
    ) -> bool {
        Edit::of_field(DAY_SHARES, property, value, || this.clone().upcast())
            .map(|edit| this.bind_mut().edit_shares(&edit))
            .is_some()
    }

    fn edit_shares(&mut self, edit: &Edit<'_>) {
        let edited = self.share_editing.edit(self.listed_shares(), edit);
        if let Ok(Some(edited)) = &edited {
            let mut table = VarDictionary::new();
            for pair in pairs(edited) {
                let mut from = as_text(&pair[0]);
                while table.contains_key(from.as_str()) {
                    from.push(PADDING);
                }
                table.set(from.as_str(), &data::write(&pair[1]));
            }
            self.day_shares = Table((*table).clone());
            edits::note_in(self);
        }
        announce(self, edit, edited);
    }

    /// Returns the faults of its own settings.
    pub(crate) fn notes(&self) -> Vec<Note> {
        if let Err(fault) = self.require_sound_calendar() {
            return vec![Note::fault("calendar", fault)];
        }
        let faults = self
            .own_faults()
            .map(|(faults, _)| faults)
            .unwrap_or_default();
        let start = self.read_start().err();
        let shares = self.listed_shares().unwrap_or_default();
        let unread = pairs(&shares).iter().enumerate().find_map(|(index, pair)| {
            let error = as_text(&pair[0]).parse::<HoursTime>().err()?;
            let key_path = format!("shares[{index}][0]");
            Some(Note::at_key(DAY_SHARES, &shares, &key_path, error))
        });
        let others = faults.iter().filter(|&it| Some(it) != start.as_ref());
        let mut notes: Vec<Note> = others.map(|fault| Note::fault("", fault)).collect();
        // The fault of the shares comes first, and this is the same one with its place.
        if let (Some(first), Some(unread)) = (notes.first_mut(), unread) {
            *first = unread;
        }
        notes.extend(start.map(|fault| Note::fault("start", fault)));
        notes
    }
}

fn pairs(shares: &Plain) -> &[Json] {
    shares.0["shares"].as_array().map_or(&[], Vec::as_slice)
}
