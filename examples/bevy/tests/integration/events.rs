use bevy_app::{FixedUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_example::FrameSource::{Real, Virtual};
use bevy_example::{Agenda, Clocks, Fired};
use clock_host::DriveMode::{Manual, PhysicsProcess, Process};
use clock_host::{CatchUp, Recurrence, Timestamp};

use crate::game::{Game, at};

#[test]
fn one_long_frame_delivers_its_events_once_and_in_order() {
    for mode in [Process, PhysicsProcess] {
        let mut game = Game::new(Virtual, mode);
        game.agenda().events.schedule_at(at(130), 1);
        game.agenda()
            .events
            .schedule_every(at(0), Recurrence::each_minute(), CatchUp::Each, 2)
            .unwrap();
        game.agenda().events.schedule_at(at(60), 3);
        game.run(1, 200);
        assert_eq!(
            game.take_log(),
            [
                (at(60), 2),
                (at(60), 3),
                (at(120), 2),
                (at(130), 1),
                (at(180), 2)
            ]
        );
        game.run(3, 1);
        assert_eq!(game.take_log(), []);
    }
}

#[test]
fn a_skip_by_hand_is_delivered_in_the_next_frame_even_while_paused() {
    let mut game = Game::new(Virtual, Manual);
    game.virtual_time().pause();
    game.agenda().events.schedule_at(at(60), 1);
    let clock = game.clock;
    game.clocks()[clock].advance_to(at(60)).unwrap();
    game.run(1, 20);
    assert_eq!(game.take_log(), [(at(60), 1)]);
}

#[test]
fn a_fixed_system_reads_an_event_in_the_step_that_reaches_it() {
    #[derive(Resource, Default)]
    struct ReadAt(Vec<Timestamp>);

    let mut game = Game::new(Virtual, PhysicsProcess);
    let clock = game.clock;
    game.app.init_resource::<ReadAt>().add_systems(
        FixedUpdate,
        move |mut fired: MessageReader<Fired<u32>>,
              clocks: Res<Clocks>,
              mut read_at: ResMut<ReadAt>| {
            read_at.0.extend(fired.read().map(|_| clocks[clock].now()));
        },
    );
    game.agenda().events.schedule_at(at(20), 1);
    game.run(1, 200);
    assert_eq!(
        game.app.world().resource::<ReadAt>().0,
        [Timestamp::from_micros(2 * 15_625_000)]
    );
}

#[test]
fn ten_thousand_crops_ripen_with_no_scan() {
    #[derive(Component)]
    struct Crop {
        ripened: Option<Timestamp>,
    }
    #[derive(Resource, Default)]
    struct Field {
        plots: Vec<Entity>,
        visits: u32,
        busy_frames: u32,
    }
    fn ripen(
        mut fired: MessageReader<Fired<u32>>,
        (clocks, agenda): (Res<Clocks>, Res<Agenda<u32>>),
        mut field: ResMut<Field>,
        mut crops: Query<&mut Crop>,
    ) {
        field.busy_frames += u32::from(agenda.is_changed());
        for Fired(due) in fired.read() {
            let mut crop = crops.get_mut(field.plots[*due.payload() as usize]).unwrap();
            crop.ripened = Some(clocks[agenda.clock].now());
            field.visits += 1;
        }
    }
    // A hundred batches, 200 s apart, planted out of order. A frame is 20 s.
    let ripe_at = |plot: u32| at(i64::from(plot * 37 % 100 + 1) * 200);

    let mut game = Game::new(Real, Process);
    let plots: Vec<_> = (0..10_000)
        .map(|_| game.app.world_mut().spawn(Crop { ripened: None }).id())
        .collect();
    for plot in 0..10_000 {
        game.agenda().events.schedule_at(ripe_at(plot), plot);
    }
    game.app
        .insert_resource(Field {
            plots,
            ..Field::default()
        })
        .add_systems(Update, ripen);
    game.run(1100, 20);

    let world = game.app.world();
    let field = world.resource::<Field>();
    for (plot, &crop) in (0..).zip(&field.plots) {
        assert_eq!(
            world.get::<Crop>(crop).unwrap().ripened,
            Some(ripe_at(plot))
        );
    }
    assert_eq!(field.visits, 10_000);
    // The planting, then one frame for each batch: in the other 999 the scheduler was only looked
    // at.
    assert_eq!(field.busy_frames, 101);
}

#[test]
#[should_panic(expected = "the agenda's clock is not in the Clocks resource")]
fn an_agenda_without_its_clock_is_an_error() {
    let mut game = Game::new(Virtual, Process);
    game.app.insert_resource(Clocks::default());
    game.run(1, 20);
}
