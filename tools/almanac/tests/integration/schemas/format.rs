//! A format's schema beside its reader, and the ways to ask each about a document.

use boon::{Compiler, SchemaIndex, Schemas};
use clock_host::{Error, GameCalendar, HostSettings};
use serde_json::Value;

pub struct Format {
    pub schema: Value,
    /// Valid documents that have every key between them.
    pub samples: Vec<Value>,
    validator: (Schemas, SchemaIndex),
    /// Returns the file as the library would write it back.
    reader: fn(&str) -> Result<String, Error>,
}

/// One value of a sample, and all the parts of the schema that describe it.
pub struct Place<'a> {
    pub sample: &'a Value,
    pub pointer: String,
    pub value: &'a Value,
    pub rules: Vec<&'a Value>,
}

impl Format {
    pub fn calendar() -> Self {
        let calendars = every_key()["calendars"].take();
        Self::new(
            include_str!("../../../../../docs/schemas/calendar.schema.json"),
            calendars.as_object().unwrap().values().cloned().collect(),
            |text| Ok(GameCalendar::from_toml(text)?.to_toml()?),
        )
    }

    /// Its sample has only as much of a calendar as its routine names, since the two schemas share
    /// the rest.
    pub fn settings() -> Self {
        let mut sample = every_key();
        sample["calendars"] = document(
            "[dated]
            weekdays = ['One', 'Two']
            months = [{ name = 'Only', days = 9 }]
            seasons = [{ name = 'Wet', days = 9 }]
            festivals = [{ name = 'Fair', starts = { month = 1, day = 2 } }]
            moons = [{ name = 'Pale', period_days = 8, phases = [{ name = 'Dark', days = 8 }] }]",
        );
        Self::new(
            include_str!("../../../../../docs/schemas/settings.schema.json"),
            vec![sample],
            |text| HostSettings::from_toml(text)?.to_toml(),
        )
    }

    pub fn both() -> [Self; 2] {
        [Self::calendar(), Self::settings()]
    }

    fn new(schema: &str, samples: Vec<Value>, reader: fn(&str) -> Result<String, Error>) -> Self {
        let schema: Value = serde_json::from_str(schema).unwrap();
        let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
        compiler.add_resource("urn:schema", schema.clone()).unwrap();
        // This also checks the schema against that of its draft.
        let index = compiler.compile("urn:schema", &mut schemas).unwrap();
        Self {
            schema,
            samples,
            validator: (schemas, index),
            reader,
        }
    }

    pub fn is_valid(&self, document: &Value) -> bool {
        let (schemas, index) = &self.validator;
        schemas.validate(document, *index).is_ok()
    }

    pub fn read(&self, document: &Value) -> Result<String, Error> {
        (self.reader)(&toml::to_string(document).unwrap())
    }

    /// Every value in the samples, the tables and lists too.
    pub fn places(&self) -> Vec<Place<'_>> {
        let mut places = Vec::new();
        for sample in &self.samples {
            let rules = self.expand(&self.schema);
            let root = Place {
                sample,
                pointer: String::new(),
                value: sample,
                rules,
            };
            self.add_places(root, &mut places);
        }
        places
    }

    fn add_places<'a>(&'a self, place: Place<'a>, places: &mut Vec<Place<'a>>) {
        let entries = place.value.as_object().into_iter().flatten();
        let entries = entries.map(|(key, value)| (key.clone(), value));
        let items = place.value.as_array().into_iter().flatten().enumerate();
        for (key, value) in entries.chain(items.map(|(index, item)| (index.to_string(), item))) {
            let rules = place.rules.iter().flat_map(|rule| {
                [
                    &rule["properties"][&key],
                    &rule["items"],
                    &rule["additionalProperties"],
                ]
            });
            let rules = rules
                .filter(|rule| rule.is_object())
                .flat_map(|rule| self.expand(rule));
            let inner = Place {
                sample: place.sample,
                pointer: format!("{}/{key}", place.pointer),
                value,
                rules: rules.collect(),
            };
            self.add_places(inner, places);
        }
        places.push(place);
    }

    /// A rule, with all those that it refers to or offers as choices.
    fn expand<'a>(&'a self, rule: &'a Value) -> Vec<&'a Value> {
        let target = rule["$ref"]
            .as_str()
            .map(|to| self.schema.pointer(&to[1..]).unwrap());
        let lists = ["allOf", "anyOf"]
            .into_iter()
            .filter_map(|key| rule[key].as_array());
        let inner = lists
            .flatten()
            .chain(target)
            .flat_map(|rule| self.expand(rule));
        [rule].into_iter().chain(inner).collect()
    }
}

impl Place<'_> {
    /// The sample, with this value edited.
    pub fn edited(&self, edit: impl FnOnce(&mut Value)) -> Value {
        let mut document = self.sample.clone();
        edit(document.pointer_mut(&self.pointer).unwrap());
        document
    }

    /// The schema's entries for the keys of this table.
    pub fn properties(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.rules
            .iter()
            .filter_map(|rule| rule["properties"].as_object())
            .flatten()
    }
}

pub fn document(toml: &str) -> Value {
    toml::from_str(toml).unwrap()
}

pub fn every_key() -> Value {
    document(include_str!("../../fixtures/every_key.toml"))
}
