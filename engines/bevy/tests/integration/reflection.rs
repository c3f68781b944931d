//! A game's own reflected components, and a `Growth`, as scenes and inspectors use them.

use std::any::TypeId;
use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_reflect::TypeRegistry;
use bevy_reflect::prelude::*;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use clock_bevy::prelude::*;
use clock_bevy::{ClockInspectorPlugin, InspectedGrowth, InspectedScope};
use serde::de::DeserializeSeed;

use crate::game::{Game, HOUR, at, secs};

#[derive(Component, Reflect, Debug, PartialEq)]
#[reflect(Component)]
struct Cheese {
    #[reflect(remote = Reflected<Timestamp>)]
    made: Timestamp,
    #[reflect(remote = Reflected<Micros>)]
    keeps: Micros,
    #[reflect(remote = Reflected<Rate>)]
    ripens: Rate,
    #[reflect(remote = Reflected<ClockId>)]
    clock: ClockId,
    #[reflect(remote = Reflected<Option<ScheduledId>>)]
    spoils: Option<ScheduledId>,
    #[reflect(remote = Reflected<(SpanParts, HoursTime, Recurrence, Timetable)>)]
    turning: (SpanParts, HoursTime, Recurrence, Timetable),
    #[reflect(remote = Reflected<BTreeMap<String, Timestamp>>)]
    tasted: BTreeMap<String, Timestamp>,
}

/// Writes `value` as a scene does, and reads it back.
fn through_text<T: FromReflect>(value: &T, registry: &TypeRegistry) -> T {
    read(
        &ron::to_string(&ReflectSerializer::new(value, registry)).unwrap(),
        registry,
    )
}

fn read<T: FromReflect>(text: &str, registry: &TypeRegistry) -> T {
    let mut text = ron::Deserializer::from_str(text).unwrap();
    let read = ReflectDeserializer::new(registry).deserialize(&mut text);
    T::from_reflect(&*read.unwrap()).unwrap()
}

#[test]
fn a_component_with_times_rates_and_ids_is_read_edited_compared_and_serialized() {
    let mut game = Game::manual();
    let spoils = game.schedule(When::after(9.days()), "mould");
    let mut cheese = Cheese {
        made: at(5),
        keeps: secs(60),
        ripens: Rate::new(1, 3).unwrap(),
        clock: spoils.clock(),
        spoils: Some(spoils),
        turning: (
            -(2.hours() + 90.minutes()),
            HoursTime::new(6, 0, 0),
            Recurrence::each_day(),
            Timetable::new(),
        ),
        tasted: [("miller".into(), at(7))].into(),
    };
    let mut registry = TypeRegistry::new();
    registry.register::<Cheese>();
    let copy = through_text(&cheese, &registry);
    assert_eq!(copy, cheese);
    assert_eq!(cheese.reflect_partial_eq(&copy), Some(true));

    let ripens = cheese.reflect_path_mut("ripens").unwrap();
    *ripens.try_downcast_mut().unwrap() = Rate::ONE;
    assert_eq!(
        (cheese.ripens, cheese.reflect_partial_eq(&copy)),
        (Rate::ONE, Some(false))
    );
    cheese.apply(&*copy.to_dynamic().unwrap());
    assert_eq!(cheese.reflect_clone().unwrap().downcast_ref(), Some(&copy));
    assert_eq!(
        format!("{:?}", cheese.field("made").unwrap()),
        format!("{:?}", at(5))
    );
}

#[test]
fn a_growth_is_registered_and_goes_on_from_a_scene() {
    let mut game = Game::manual();
    let crop = game.plant();
    game.pass(2 * HOUR);
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let component = registry.get_type_data::<ReflectComponent>(TypeId::of::<Growth>());
    let seen = component
        .unwrap()
        .reflect(game.world().entity(crop))
        .unwrap();
    let copy: Growth = through_text(seen.downcast_ref().unwrap(), &registry);
    let stored: Growth = read(include_str!("../fixtures/scene/growth.ron"), &registry);
    assert_eq!(copy, stored);

    game.world().despawn(crop);
    game.world().spawn(stored);
    game.pass(HOUR);
    assert_eq!(game.take_log(), ["sprout 3600", "ripe 10800"]);
}

#[test]
fn an_inspector_shows_each_growth_until_it_is_removed() {
    let mut app = bevy_app::App::new();
    app.add_plugins(ClockInspectorPlugin::default());
    let mut game = Game::in_app(app, ClockPlugin::default());
    let crops: Vec<Entity> = (0..1_500).map(|_| game.plant()).collect();
    game.pass(2 * HOUR);
    game.frames(1, 0);
    for &crop in &crops {
        let view = game.world().get::<InspectedGrowth>(crop).unwrap();
        assert_eq!(
            (&*view.stage, view.progress, &*view.age, view.rate),
            ("sprout", 0.5, "2h", 1.0)
        );
    }
    game.command(|commands| commands.restart_clocks());
    game.frames(1, 0);
    assert!(game.world().get::<InspectedGrowth>(crops[0]).is_none());
}

#[test]
fn a_scope_keeps_its_scale_in_a_scene_and_an_inspector_shows_it() {
    let mut app = bevy_app::App::new();
    app.add_plugins(ClockInspectorPlugin::default());
    let mut game = Game::in_app(app, ClockPlugin::default());
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let half = Rate::new(1, 2).unwrap();
    let copy = through_text(&TimeScope::with_scale(half).unwrap(), &registry);
    let stored: TimeScope = read(include_str!("../fixtures/scene/scope.ron"), &registry);
    let swamp = game.world().spawn(copy).id();
    let troll = game.world().spawn((stored, ChildOf(swamp))).id();
    game.command(|commands| commands.entity(troll).add_speed_effect(Effect::new(half)));
    game.play(2, 20);
    let view = game.world().get::<InspectedScope>(troll).unwrap();
    assert_eq!(
        (view.time_scale, view.effects, view.pace, view.seconds),
        (0.5, 1, 0.125, 0.25)
    );
}
