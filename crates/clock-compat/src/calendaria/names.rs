//! Translation keys.

use std::borrow::Cow;

/// What comes before the last part of the module's own keys, and the last parts that it has.
const OWN_KEYS: [(&str, &str); 7] = [
    (
        "Calendar",
        "Athasian Barovian Cerilian Drakkenheim Exandrian ForbiddenLands Galifar Golarion
        GolarionImperial Gregorian Greyhawk Harptos ImperialWarhammer KrynnElven KrynnSolamnia
        PactStandard Renescara Thyatian Traveller",
    ),
    (
        "Calendar.Gregorian.Month",
        "January February March April May June July August September October November December",
    ),
    (
        "Weekday",
        "Sunday Monday Tuesday Wednesday Thursday Friday Saturday",
    ),
    ("Season", "Spring Summer Autumn Winter"),
    (
        "MoonPhase",
        "NewMoon WaxingCrescent FirstQuarter WaxingGibbous FullMoon WaningGibbous LastQuarter
        WaningCrescent",
    ),
    ("Moon.Gregorian", "Luna"),
    ("Era", "CommonEra CE"),
];

/// The English for one of the module's translation keys is its last part, such as `NewMoon`, in
/// words. Other modules bring keys of their own, for which that is only a guess.
pub(super) fn in_english(name: &str) -> (Cow<'_, str>, bool) {
    let Some(key) = name.strip_prefix("CALENDARIA.") else {
        return (name.into(), looks_like_a_key(name));
    };
    let key = key.strip_suffix(".Name").unwrap_or(key);
    let (family, last) = key.rsplit_once('.').unwrap_or(("", key));
    let full = last.strip_suffix("Short").unwrap_or(last);
    let is_own = OWN_KEYS
        .iter()
        .any(|(own, words)| *own == family && words.split_whitespace().any(|word| word == full));
    // `MondayShort` stands for "Mon".
    if full != last {
        return (full.chars().take(3).collect(), !is_own);
    }
    let mut words = String::new();
    for letter in last.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    (words.into(), !is_own)
}

/// As `DND5E.Winter` and `my-world.season.winter` do, but not `St.Tib` or `A.D.`.
fn looks_like_a_key(name: &str) -> bool {
    let is_word = |part: &str| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
        !part.is_empty() && part.chars().all(is_plain)
    };
    let Some((module, rest)) = name.split_once('.') else {
        return false;
    };
    module.len() > 2
        && module.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.split('.').all(is_word)
        && (rest.contains('.') || !module.contains(char::is_lowercase))
}
