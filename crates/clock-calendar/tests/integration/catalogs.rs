//! Dates in the words of a game's own translations.

use std::cell::RefCell;

use clock_calendar::{Catalog, DatePattern, GameCalendar, Micros, NameKind, Timestamp};

use crate::support::harbour;
use crate::text::PATTERNS;

/// It keeps a list of what it is asked for.
struct Listening<F>(F, RefCell<Vec<(String, String)>>);

impl<F: Fn(&str, &str) -> Option<String>> Catalog for Listening<F> {
    fn find(&self, text: &str, context: &str) -> Option<String> {
        self.1.borrow_mut().push((text.into(), context.into()));
        self.0(text, context)
    }
}

fn catalog<F: Fn(&str, &str) -> Option<String>>(find: F) -> Listening<F> {
    Listening(find, RefCell::default())
}

fn plain(pairs: &'static [(&str, &str)]) -> impl Catalog {
    catalog(|text, _| Some(pairs.iter().find(|pair| pair.0 == text)?.1.into()))
}

fn show(words: &impl Catalog, moment: &str, pattern: &str) -> String {
    let calendar = GameCalendar::gregorian();
    let now = calendar.date_time(calendar.parse("%F %R", moment).unwrap());
    words.format(&now, &DatePattern::new(pattern).unwrap())
}

#[test]
fn an_empty_catalog_changes_nothing_and_is_asked_only_for_listed_phrases() {
    let (calendar, empty) = (harbour(), catalog(|_, _| None));
    for step in 0..300 {
        let now = calendar.date_time(Timestamp::EPOCH + Micros::from_secs(step * 100_003));
        for pattern in PATTERNS {
            let text = empty.format(&now, &DatePattern::new(pattern).unwrap());
            assert_eq!(text, now.format(pattern).unwrap().to_string());
        }
    }
    let phrases = calendar.phrases();
    for (text, context) in empty.1.take() {
        let mut listed = phrases.iter().filter(|it| it.context() == context);
        assert!(
            listed.any(|it| it.text().eq_ignore_ascii_case(&text)),
            "{text}"
        );
    }
}

#[test]
fn only_the_words_of_the_pattern_are_looked_up() {
    let empty = catalog(|_, _| None);
    assert_eq!(
        show(&empty, "2024-06-03 18:05", "%F %R%[ %B %EC%]"),
        "2024-06-03 18:05"
    );
    assert_eq!(empty.1.take(), []);
    show(&empty, "2024-06-03 18:05", "%-d %B");
    assert_eq!(empty.1.take(), [("June".into(), "month".into())]);
}

#[test]
fn french_prints_and_reads_back() {
    let french = plain(&[
        ("June", "juin"),
        ("July", "juillet"),
        ("August", "août"),
        ("Saturday", "samedi"),
        ("Sat", "sam."),
        ("PM", "Soir"),
        ("1st", "1er"),
        ("%dth", "%d"),
    ]);
    let pattern = "%a %{ordinal_day} %^B (%b) %Y, %-I:%M %P";
    for (moment, text) in [
        ("2024-06-01 18:05", "sam. 1er JUIN (juin) 2024, 6:05 soir"),
        ("2024-08-21 06:05", "Wed 21 AOÛT (aoû) 2024, 6:05 am"),
    ] {
        let calendar = GameCalendar::gregorian();
        assert_eq!(show(&french, moment, pattern), text);
        assert_eq!(
            french.parse(&calendar, pattern, text),
            calendar.parse("%F %R", moment)
        );
    }
}

#[test]
fn words_that_look_alike_still_print() {
    let careless = plain(&[("June", "Sommer"), ("July", "Sommer")]);
    assert_eq!(
        show(&careless, "2024-07-01 00:00", "%B %b"),
        "Sommer Sommer"
    );
    let months = careless.abbreviations(&GameCalendar::gregorian(), NameKind::Month);
    assert_eq!(months[4..8], ["May", "Sommer", "Sommer", "Aug"]);
}

#[test]
fn relative_times_take_their_count_or_stay_english() {
    let german = plain(&[
        ("%d day ago", "gestern"),
        ("in %d hours", "in %d Stunden"),
        ("now", "jetzt"),
    ]);
    let units = GameCalendar::gregorian().units();
    let said = [-90_000, 7_200, 0, 60].map(|secs| german.relative(units, Micros::from_secs(secs)));
    assert_eq!(said, ["gestern", "in 2 Stunden", "jetzt", "in 1 minute"]);
}
