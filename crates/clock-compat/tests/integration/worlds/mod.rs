//! The importers of Fantasy-Calendar, Calendaria and Seasons & Stars.

mod calendaria;
mod cells;
mod fantasy_calendar;
mod files;
mod laws;
mod naive;
mod naive_calendaria;
mod naive_fantasy_calendar;
mod naive_seasons_and_stars;
mod real;
mod seasons_and_stars;
