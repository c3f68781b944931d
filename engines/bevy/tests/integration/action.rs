//! Effects on `Time<Virtual>` and on entities, against exact arithmetic.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::error::{BevyError, ErrorContext, FallbackErrorHandler};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Real, Time, TimeUpdateStrategy, Virtual};
use clock_bevy::prelude::*;

const HIT_STOP: Effect = Effect::new(Rate::ZERO).hold(Micros::from_millis(80));
const SLOW: Effect = Effect::new(Rate::constant(1, 4));
const RATES: [u32; 5] = [20, 30, 60, 144, 240];

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// An entity's time, summed over frames and over fixed steps.
#[derive(Component, Clone, Copy, Default)]
struct Lived {
    frames: Duration,
    steps: Duration,
}

struct Arena(App);

impl Arena {
    fn new(fps: u32) -> Self {
        let mut app = App::new();
        let frame = TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / fps);
        let in_frames = |time: ScopedTime, mut all: Query<(Entity, &mut Lived)>| {
            all.iter_mut()
                .for_each(|(entity, mut lived)| lived.frames += time.delta(entity));
        };
        let in_steps = |time: ScopedTime, mut all: Query<(Entity, &mut Lived)>| {
            all.iter_mut()
                .for_each(|(entity, mut lived)| lived.steps += time.delta(entity));
        };
        app.add_plugins(ClockPlugin::default())
            .insert_resource(frame)
            .add_systems(Update, in_frames)
            .add_systems(FixedUpdate, in_steps)
            .update();
        Self(app)
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn((Lived::default(), bundle)).id()
    }

    fn command(&mut self, give: impl FnOnce(&mut Commands)) {
        give(&mut self.0.world_mut().commands());
        self.0.world_mut().flush();
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.0.update());
    }

    fn time(&mut self) -> Mut<'_, Time<Virtual>> {
        self.0.world_mut().resource_mut()
    }

    fn real(&self) -> Duration {
        self.0.world().resource::<Time<Real>>().elapsed()
    }

    fn stepped(&self) -> Duration {
        self.0.world().resource::<Time<Fixed>>().elapsed()
    }

    fn lived(&self, entity: Entity) -> Lived {
        *self.0.world().get(entity).unwrap()
    }
}

/// Scopes count in microseconds, and frames in nanoseconds.
#[track_caller]
fn near(actual: Duration, expected: Duration) {
    let is_near = actual.abs_diff(expected) <= Duration::from_micros(2);
    assert!(is_near, "{actual:?} is not {expected:?}");
}

#[test]
fn each_hit_stop_costs_bevys_time_and_the_clocks_80_ms_to_the_nanosecond() {
    for fps in RATES {
        let mut arena = Arena::new(fps);
        for _blow in 0..7 {
            arena.command(|commands| (0..20).for_each(|_| commands.add_speed_effect(HIT_STOP)));
            arena.frames(1);
            assert_eq!(arena.time().delta(), Duration::ZERO);
            assert_eq!(
                (
                    arena.time().effective_speed(),
                    arena.time().relative_speed()
                ),
                (0.0, 1.0)
            );
            arena.frames(fps / 4);
        }
        let expected = arena.real() - ms(7 * 80);
        let world = arena.0.world();
        assert_eq!(world.resource::<Time>().elapsed(), expected, "{fps}");
        assert_eq!(
            arena.stepped() + world.resource::<Time<Fixed>>().overstep(),
            expected
        );
        // At 1000×, a nanosecond is a game microsecond.
        let now = world.resource::<Clocks>().main().now() - Timestamp::EPOCH;
        assert_eq!(u128::try_from(now.as_micros()), Ok(expected.as_nanos()));
    }
}

#[test]
fn an_effect_lasts_for_real_time_under_bevys_speed_and_waits_out_its_pause() {
    for fps in [20, 240] {
        let mut arena = Arena::new(fps);
        arena.time().set_relative_speed(2.0);
        arena.command(|commands| commands.add_speed_effect(HIT_STOP));
        arena.frames(1);
        arena.time().pause();
        let paused_at = arena.real();
        arena.frames(fps);
        let pause = arena.real() - paused_at;
        arena.time().unpause();
        arena.frames(fps);
        let expected = (arena.real() - pause - ms(80)) * 2;
        assert!(arena.time().elapsed().abs_diff(expected) < Duration::from_micros(4));
        assert_eq!(arena.time().effective_speed(), 2.0);
    }
}

#[test]
fn a_hit_stop_costs_80_ms_of_a_frame_that_bevy_caps() {
    let mut arena = Arena::new(1);
    let enemy = arena.spawn(TimeScope::default());
    arena.command(|commands| commands.add_speed_effect(HIT_STOP));
    arena.frames(2);
    assert_eq!(arena.time().elapsed(), ms(420));
    assert_eq!(arena.lived(enemy).frames, ms(420));
}

#[test]
fn bullet_time_eases_holds_and_is_released_by_its_value() {
    let aiming = SLOW
        .ease_in(Micros::from_millis(200))
        .ease_out(Micros::from_millis(400));
    for fps in [20, 250] {
        let mut arena = Arena::new(fps);
        arena.command(|commands| commands.add_speed_effect(aiming));
        arena.frames(fps);
        arena.command(|commands| commands.release_speed_effect(SLOW));
        arena.frames(fps);
        assert_eq!(arena.time().effective_speed(), 0.25);
        arena.command(|commands| commands.release_speed_effect(aiming));
        arena.frames(fps);
        // The eases run at a mean of 5/8.
        assert_eq!(arena.time().elapsed(), ms(125 + 450 + 250 + 600));

        arena.command(|commands| commands.add_speed_effect(aiming));
        arena.frames(fps);
        arena.command(|commands| commands.clear_speed_effects());
        arena.frames(1);
        assert_eq!(arena.time().delta(), Duration::from_secs(1) / fps);
    }
}

#[test]
fn an_entitys_hit_stop_costs_it_and_its_descendants_80_ms_in_frames_and_in_steps() {
    for fps in RATES {
        let mut arena = Arena::new(fps);
        let (player, enemy) = (arena.spawn(()), arena.spawn(()));
        let arm = arena.spawn(ChildOf(enemy));
        let sword = arena.spawn(ChildOf(arm));
        // In the middle of a frame, whose rest the new scope must not take.
        let blow = move |mut commands: Commands, mut frame: Local<u32>| {
            *frame += 1;
            if *frame == 3 {
                commands.entity(enemy).add_speed_effect(HIT_STOP);
            }
        };
        arena.0.add_systems(PreUpdate, blow);
        arena.frames(fps);
        assert_eq!(arena.lived(player).frames, arena.real());
        assert_eq!(arena.lived(player).steps, arena.stepped());
        for entity in [enemy, sword] {
            near(arena.lived(entity).frames, arena.real() - ms(80));
            near(arena.lived(entity).steps, arena.stepped() - ms(80));
        }
    }
}

#[test]
fn nested_scopes_multiply_and_hit_stops_at_once_cost_no_more_than_one() {
    let half = || TimeScope::with_scale(Rate::new(1, 2).unwrap()).unwrap();
    for fps in RATES {
        let mut arena = Arena::new(fps);
        // The inner one is the older, so the order of entities does not help.
        let (inner, outer) = (arena.spawn(half()), arena.spawn(half()));
        let between = arena.spawn(ChildOf(outer));
        arena.command(|commands| {
            commands
                .entity(inner)
                .insert(ChildOf(between))
                .add_speed_effect(HIT_STOP);
            commands.entity(outer).add_speed_effect(HIT_STOP);
            commands.add_speed_effect(HIT_STOP);
        });
        arena.frames(fps);
        let running = arena.real() - ms(80);
        near(arena.lived(between).frames, running / 2);
        near(arena.lived(inner).frames, running / 4);
        near(arena.lived(inner).steps, arena.stepped() / 4);
        assert!(
            !arena
                .0
                .world()
                .get::<TimeScope>(inner)
                .unwrap()
                .has_effect(HIT_STOP)
        );

        let (before, real) = (arena.lived(inner).frames, arena.real());
        arena.command(|commands| _ = commands.entity(inner).remove::<ChildOf>());
        arena.frames(fps);
        near(
            arena.lived(inner).frames - before,
            (arena.real() - real) / 2,
        );
    }
}

#[test]
fn an_entitys_effect_gives_its_speed_until_it_is_released_or_cleared() {
    let mut arena = Arena::new(20);
    let enemy = arena.spawn(());
    let speed_after = |arena: &mut Arena, change: fn(&mut EntityCommands)| {
        arena.command(|commands| change(&mut commands.entity(enemy)));
        arena.frames(1);
        let speed = |In(entity): In<Entity>, time: ScopedTime| time.speed(entity);
        arena
            .0
            .world_mut()
            .run_system_cached_with(speed, enemy)
            .unwrap()
    };
    assert_eq!(
        speed_after(&mut arena, |it| it.add_speed_effect(SLOW)),
        0.25
    );
    assert_eq!(
        speed_after(&mut arena, |it| it.release_speed_effect(SLOW)),
        1.0
    );
    assert_eq!(
        speed_after(&mut arena, |it| it.add_speed_effect(HIT_STOP)),
        0.0
    );
    assert_eq!(speed_after(&mut arena, |it| it.clear_speed_effects()), 1.0);
}

#[test]
fn a_faulty_effect_is_an_error_that_changes_nothing_and_a_dead_enemy_is_none() {
    static ERRORS: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());
    fn note(error: BevyError, _: ErrorContext) {
        ERRORS.lock().unwrap().push(error.to_string());
    }
    let mut arena = Arena::new(20);
    arena.0.insert_resource(FallbackErrorHandler(note));
    let (enemy, dead) = (arena.spawn(()), arena.spawn(()));
    let faulty = SLOW.hold(Micros::from_secs(-1));
    arena.command(|commands| {
        commands.add_speed_effect(faulty);
        commands.entity(enemy).add_speed_effect(faulty);
        commands.entity(dead).despawn();
        commands.entity(dead).add_speed_effect(HIT_STOP);
    });
    arena.frames(2);
    assert_eq!(arena.time().elapsed(), ms(100));
    assert!(arena.0.world().get::<TimeScope>(enemy).is_none());
    let errors = ERRORS.lock().unwrap();
    assert!(
        errors.len() == 2 && errors.iter().all(|it| it.contains("negative")),
        "{errors:?}"
    );
}
