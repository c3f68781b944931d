// Each page ends with link targets that suit a file browser. Of two targets for one link the first
// counts, so those of rustdoc-links.txt, which lead to pages and items here, go in front.
#![doc = include_str!("rustdoc-links.txt")]
#![doc = include_str!("README.md")]

macro_rules! pages {
    ($($module:ident: $file:literal,)*) => {$(
        #[doc = include_str!("rustdoc-links.txt")]
        #[doc = include_str!($file)]
        pub mod $module {}
    )*};
}

pages! {
    ages: "ages.md",
    almanac: "almanac.md",
    architecture: "architecture.md",
    bevy: "bevy.md",
    bevy_action: "bevy-action.md",
    bevy_events: "bevy-events.md",
    bevy_growth: "bevy-growth.md",
    bevy_saves: "bevy-saves.md",
    bevy_settings: "bevy-settings.md",
    bevy_states: "bevy-states.md",
    bevy_timers: "bevy-timers.md",
    calendar_file: "calendar-file.md",
    calendars: "calendars.md",
    delta_time: "delta-time.md",
    driving: "driving.md",
    effects: "effects.md",
    events: "events.md",
    frames: "frames.md",
    getting_started: "getting-started.md",
    godot: "godot.md",
    godot_action: "godot-action.md",
    godot_coop: "godot-coop.md",
    godot_debugger: "godot-debugger.md",
    godot_editor: "godot-editor.md",
    godot_events: "godot-events.md",
    godot_export: "godot-export.md",
    godot_growth: "godot-growth.md",
    godot_languages: "godot-languages.md",
    godot_light: "godot-light.md",
    godot_migration: "godot-migration.md",
    godot_recipes: "godot-recipes.md",
    godot_routines: "godot-routines.md",
    godot_saves: "godot-saves.md",
    guarantees: "guarantees.md",
    importing: "importing.md",
    layers: "layers.md",
    migration: "migration.md",
    other_loops: "other-loops.md",
    performance: "performance.md",
    recipes: "recipes.md",
    rollback: "rollback.md",
    saves: "saves.md",
    server: "server.md",
    settings: "settings.md",
    speed: "speed.md",
    text: "text.md",
    timekeeper: "timekeeper.md",
    timetables: "timetables.md",
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod repository_readme {}
