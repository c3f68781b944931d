//! The nearest date and time of another calendar, found by looking at what that calendar shows.
//! It knows nothing of months in parts.

use clock_host::*;

/// The moment of `new` that stands for `moment` of `old`, and whether it has its date and time.
pub fn nearest(moment: Timestamp, old: &GameCalendar, new: &GameCalendar) -> (Timestamp, bool) {
    let shown = old.date_time(moment);
    // "A month goes by name, or else by position, or else becomes the last."
    let by_name = new
        .month_names()
        .position(|name| name == shown.month_name());
    let wanted_month = by_name.map_or(shown.month(), |index| index as u32 + 1);
    let month = wanted_month.min(new.month_names().count() as u32);

    let mut dates = Vec::new();
    for month in 1..=new.month_names().count() as u32 {
        let on = |day| new.timestamp(Date::new(shown.year(), month, day), HoursTime::MIDNIGHT);
        dates.extend((1..).map_while(|day| Some(((month, day), on(day).ok()?))));
    }
    let earlier = dates
        .iter()
        .rfind(|(date, _)| *date <= (month, shown.day()));
    let &(date, midnight) = earlier.unwrap_or(&dates[0]);

    // The face only ever rises through a date, so halving finds the last moment that is not late.
    let face = |at: DateTime<'_>| {
        let time = at.time();
        (
            at.extended_hour(),
            time.minute(),
            time.second(),
            time.microsecond(),
        )
    };
    let face_at = |micros| face(new.date_time(Timestamp::from_micros(micros)));
    let day = new.units().days(1).unwrap().as_micros();
    let mut found = midnight.as_micros().div_euclid(day) * day;
    let mut too_late = found + day;
    while too_late - found > 1 {
        let middle = found.midpoint(too_late);
        if face_at(middle) <= face(shown) {
            found = middle;
        } else {
            too_late = middle;
        }
    }
    let is_exact = date == (wanted_month, shown.day()) && face_at(found) == face(shown);
    (Timestamp::from_micros(found), is_exact)
}
