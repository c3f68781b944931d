//! The importers of Fantasy-Calendar, Calendaria and Seasons & Stars.

mod calendaria;
mod calendaria_cases;
mod cells;
mod fantasy_calendar;
mod fantasy_calendar_cases;
mod files;
mod laws;
mod naive;
mod naive_calendaria;
mod naive_fantasy_calendar;
mod naive_seasons_and_stars;
mod naive_suns;
mod ordered_json;
mod real;
mod seasons_and_stars;
mod seasons_and_stars_cases;
mod unread_keys;
