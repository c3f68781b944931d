//! Dates in other languages.

use clock_calendar::{
    BoundTranslation, Era, GameCalendar, NameKind, Timestamp, Translation, limits,
};
use insta::assert_snapshot;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::random_world::world;
use crate::support::{at, harbour, midnight, one_month, seeded};
use crate::text::PATTERNS;

fn show(language: &BoundTranslation, moment: Timestamp, pattern: &str) -> String {
    language.format(moment, pattern).unwrap().to_string()
}

fn with_months(translation: Translation, words: &str) -> BoundTranslation {
    let calendar = GameCalendar::gregorian();
    let pairs = calendar.month_names().zip(words.split(','));
    let translation = pairs.fold(translation, |translation, (name, word)| {
        translation.name(NameKind::Month, name, word)
    });
    translation.bind(&calendar).unwrap()
}

fn ordinals(translation: Translation) -> String {
    let calendar = one_month(200).build().unwrap();
    let language = translation.bind(&calendar).unwrap();
    let shown = [1, 2, 3, 10, 11, 12, 21, 101, 111, 122].map(|day| {
        let (moment, pattern) = (midnight(&calendar, 1, 1, day), "%{ordinal_day} %m %Y");
        assert_eq!(
            language.parse(pattern, &show(&language, moment, pattern)),
            Ok(moment)
        );
        show(&language, moment, "%{ordinal_day}")
    });
    shown.join(" ")
}

#[test]
fn ordinals_follow_the_language() {
    let english = Translation::new()
        .ordinal_by_last_digits([11, 12, 13], "th")
        .ordinal_by_last_digits([1], "st")
        .ordinal_by_last_digits([2], "nd")
        .ordinal_by_last_digits([3], "rd")
        .other_ordinals("th");
    for translation in [english, Translation::new()] {
        assert_eq!(
            ordinals(translation),
            "1st 2nd 3rd 10th 11th 12th 21st 101st 111th 122nd"
        );
    }
    let french = Translation::new().ordinal([1], "er");
    assert_eq!(ordinals(french), "1er 2 3 10 11 12 21 101 111 122");
    let german = Translation::new().other_ordinals(".");
    assert_eq!(ordinals(german), "1. 2. 3. 10. 11. 12. 21. 101. 111. 122.");
}

#[test]
fn months_that_start_alike_keep_their_whole_words() {
    let french = with_months(
        Translation::new(),
        "janvier,février,mars,avril,mai,juin,juillet,août,septembre,octobre,novembre,décembre",
    );
    let firsts = (1..=12).map(|month| midnight(french.calendar(), 2024, month, 1));
    let shown: Vec<String> = firsts.map(|day| show(&french, day, "%b")).collect();
    assert_eq!(
        shown.join(" "),
        "jan fév mar avr mai juin juillet aoû sep oct nov déc"
    );
    let leap_day = midnight(french.calendar(), 2024, 2, 29);
    for text in ["29 FÉVRIER 2024", "29 fe\u{301}vrier 2024", "29 fév 2024"] {
        assert_eq!(french.parse("%d %B %Y", text), Ok(leap_day));
    }
    assert!(french.parse("%d %B %Y", "29 February 2024").is_err());
}

#[test]
fn words_may_be_numbers_and_need_no_spaces() {
    let japanese = with_months(
        Translation::new()
            .am_pm("午前", "午後")
            .other_ordinals("日"),
        "1月,2月,3月,4月,5月,6月,7月,8月,9月,10月,11月,12月",
    );
    let (pattern, text) = ("%Y年%B%{ordinal_day}%p%-I時", "2024年11月3日午後7時");
    let moment = japanese.calendar().parse("%F %H", "2024-11-03 19").unwrap();
    assert_eq!(show(&japanese, moment, pattern), text);
    assert_eq!(japanese.parse(pattern, text), Ok(moment));
}

#[test]
fn a_month_and_a_season_of_one_name_have_words_of_their_own() {
    let language = Translation::new()
        .name(NameKind::Month, " SPRING", "Lenzmond")
        .name(NameKind::Season, "Spring", "Frühling")
        .am_pm("Vorm.", "Nachm.")
        .bind(&GameCalendar::four_seasons())
        .unwrap();
    assert_eq!(
        show(&language, Timestamp::EPOCH, "%B|%b|%^{season}|%A|%a|%p|%P"),
        "Lenzmond|Len|FRÜHLING|Monday|Mon|Vorm.|vorm."
    );
    assert_eq!(language.name(NameKind::Season, "Spring"), "Frühling");
    assert_eq!(language.name(NameKind::Festival, "Spring"), "Spring");
    assert_eq!(language.abbreviation(NameKind::Month, "Winter"), "Win");
}

#[test]
fn a_faulty_translation_names_its_key() {
    let calendar = harbour().to_builder();
    let calendar = calendar.era(Era::first("Old")).era(Era::new("New", 5));
    let (new, month) = (Translation::new, NameKind::Month);
    let too_many = 0..=limits::ORDINALS as u32;
    let faulty = [
        new().name(month, "Blom", "Floraison"),
        new().name(NameKind::YearName, "Ox", "Bœuf"),
        new().name(month, "Bloom", " "),
        new().name_and_abbreviation(month, "Bloom", "Floraison", ""),
        new().name(month, "Bloom", "A").name(month, "bloom", "B"),
        new().name(month, "Bloom", "FROST"),
        new().name_and_abbreviation(NameKind::Weekday, "Bell", "Cloche", "Cle"),
        new()
            .name(NameKind::Era, "Old", "Ère")
            .name(NameKind::Era, "New", "ère"),
        new().am_pm("h", "H"),
        new().other_ordinals("1"),
        new().ordinal(too_many.clone(), "e"),
        too_many.fold(new(), |all, number| all.ordinal([number], "e")),
    ];
    let calendar = calendar.build().unwrap();
    let errors = faulty.map(|each| each.bind(&calendar).unwrap_err().to_string());
    assert_snapshot!("faults", errors.join("\n"));
}

#[cfg(feature = "toml")]
#[test]
fn a_translation_stands_in_a_data_file() {
    let file = "\u{feff}am = 'matin'\r\npm = 'soir'\r\n\
        ordinals = [{ number = 1.0, ending = 'er' }, { last_digits = [2, 3], ending = 'e' }]\r\n\
        months = { Thaw = 'Dégel', Frost = { name = 'Givre', abbreviation = 'Gv' } }\r\n\
        festivals.Regatta = 'Régate'\r\nmoons.Pale = 'Pâle'\r\nphases.'Full Moon' = 'Pleine lune'";
    let french = Translation::new()
        .am_pm("matin", "soir")
        .ordinal([1], "er")
        .ordinal_by_last_digits([2, 3], "e")
        .name(NameKind::Month, "Thaw", "Dégel")
        .name_and_abbreviation(NameKind::Month, "Frost", "Givre", "Gv")
        .name(NameKind::Festival, "Regatta", "Régate")
        .name(NameKind::Moon, "Pale", "Pâle")
        .name(NameKind::Phase, "Full Moon", "Pleine lune");
    assert_eq!(Translation::from_toml(file).as_ref(), Ok(&french));
    let copies: [Translation; 4] = [
        serde_json::from_str(&serde_json::to_string(&french).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&french).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(&french).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&french).unwrap()).unwrap(),
    ];
    assert!(copies.iter().all(|copy| *copy == french));

    let language = french.bind(&harbour()).unwrap();
    assert_eq!(language.name(NameKind::Festival, "Regatta"), "Régate");
    assert_eq!(language.name(NameKind::Moon, "Pale"), "Pâle");
    assert_eq!(language.name(NameKind::Phase, "Full Moon"), "Pleine lune");

    let faults = [
        "am = 'a'\nmonth = { Thaw = 'Dégel' }",
        "[months]\nThaw = 3",
        "ordinals = [{ number = 1, last_digits = 1, ending = 'e' }]",
        "ordinals = [{ last_digits = -1, ending = 'e' }]",
    ];
    let errors = faults.map(|file| {
        let bound = Translation::from_toml(file).and_then(|read| read.bind(&harbour()));
        bound.unwrap_err().to_string()
    });
    assert_snapshot!("file_faults", errors.join("\n"));
}

#[cfg(feature = "toml")]
#[test]
fn the_version_1_fixtures_load() {
    let expected = Translation::new()
        .am_pm("matin", "soir")
        .ordinal([1], "er")
        .ordinal_by_last_digits([2, 3], "e")
        .other_ordinals(".")
        .name(NameKind::Month, "Thaw", "Dégel")
        .name_and_abbreviation(NameKind::Month, "Frost", "Givre", "Gv")
        .name(NameKind::Weekday, "Bell", "Cloche")
        .name(NameKind::Season, "Summer", "Été")
        .name(NameKind::Era, "Old", "Ancienne")
        .name(NameKind::YearName, "Fox", "Renard")
        .name(NameKind::TimeOfDay, "Night", "Nuit")
        .name(NameKind::Festival, "Regatta", "Régate")
        .name(NameKind::Moon, "Pale", "Pâle")
        .name(NameKind::Phase, "Full Moon", "Pleine lune")
        .name(NameKind::Cycle, "Zodiac", "Zodiaque")
        .name(NameKind::CycleStage, "Ox", "Bœuf");
    let file = include_str!("../fixtures/v1/translation.toml");
    assert_eq!(Translation::from_toml(file).as_ref(), Ok(&expected));
    let stored = include_bytes!("../fixtures/v1/translation.postcard");
    assert_eq!(postcard::from_bytes(stored), Ok(expected));
}

/// Pieces of words that start alike, change length with their case, or hold spaces.
const SYLLABLES: &[&str] = &["jui", "n", "ß", "ss", "İ", "ı", "é", "月", "a b", "Σ", "."];

fn word() -> impl Strategy<Value = String> {
    vec(select(SYLLABLES), 1..4).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_printed_is_read_back(
        world in world(),
        words in vec(prop::option::weighted(0.8, word()), 60),
        ending in word(),
        moments in vec(any::<i64>(), 4),
    ) {
        let calendar = world.calendar();
        let stages = calendar.cycles().flat_map(|cycle| cycle.stage_names());
        let lists: [(NameKind, Vec<&str>); 6] = [
            (NameKind::Month, calendar.month_names().collect()),
            (NameKind::Weekday, calendar.weekday_names().collect()),
            (NameKind::Era, calendar.era_names().collect()),
            (NameKind::Season, calendar.season_names().collect()),
            (NameKind::TimeOfDay, calendar.time_of_day_names().collect()),
            (NameKind::CycleStage, stages.collect()),
        ];
        let names = lists.iter().flat_map(|(kind, names)| names.iter().map(|name| (*kind, *name)));
        let mut translation = Translation::new().am_pm("ÖÖ İ", "ÖS").ordinal([1, 2], ending);
        for ((kind, name), word) in names.zip(words) {
            let Some(word) = word else { continue };
            // A word that is refused is left out, so that every world is tried.
            let longer = translation.clone().name(kind, name, &word);
            if let Ok(language) = longer.bind(&calendar) {
                assert_eq!(language.name(kind, name), word);
                translation = longer;
            }
        }
        let [language, unchanged] = [translation, Translation::new()].map(|each| each.bind(&calendar).unwrap());
        for moment in moments.iter().map(|micros| at(micros % (world.day_micros() * 150))) {
            let now = calendar.date_time(moment);
            assert_eq!(show(&language, moment, "%B"), language.name(NameKind::Month, now.month_name()));
            for pattern in PATTERNS {
                let text = show(&language, moment, pattern);
                assert_eq!(language.parse(pattern, &text), Ok(moment), "{text:?} by {pattern:?}");
                assert_eq!(show(&unchanged, moment, pattern), now.format(pattern).unwrap().to_string());
            }
        }
    }
}
