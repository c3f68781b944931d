//! A server and a client in two apps, whose messages go through a simulated network.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use clock_bevy::ClockJumped;
use clock_bevy::prelude::*;

use crate::game::{DAY, Game, HOUR, Log, at, secs, whole_secs};
use crate::valley::{Note, VALLEY, valley};

const SERVER: usize = 0;
const CLIENT: usize = 1;
/// Time goes in ticks of a 240th of a second.
const TICK: Duration = Duration::from_nanos(4_166_667);
/// The ticks in a frame of the server's and of the client's: 20 or 240 frames a second.
const RATES: [[u32; 2]; 3] = [[12, 12], [12, 1], [1, 12]];

struct Pair {
    games: [Game; 2],
    frames: [u32; 2],
    now: u32,
    in_flight: Vec<(u32, usize, Vec<u8>)>,
    dice: fastrand::Rng,
}

impl Pair {
    fn new(mut server: Game, mut client: Game, frames: [u32; 2]) -> Self {
        server.command(|commands| commands.lead_clocks());
        client.command(|commands| commands.follow_clocks(SERVER as u64));
        (client.app).add_observer(|jumped: On<ClockJumped>, mut log: ResMut<Log>| {
            let hours = whole_secs(jumped.jump.after()) / HOUR;
            log.0.push(format!("jumped to day {}", hours / 24 + 1));
        });
        Self {
            games: [server, client],
            frames,
            now: 0,
            in_flight: Vec::new(),
            dice: fastrand::Rng::with_seed(29),
        }
    }

    /// A message takes 80 ± 40 ms, and a tenth are lost.
    fn play(&mut self, twentieths: u32) {
        for _ in 0..twentieths * 12 {
            self.now += 1;
            for (index, game) in self.games.iter_mut().enumerate() {
                if !self.now.is_multiple_of(self.frames[index]) {
                    continue;
                }
                let is_here = |it: &mut (u32, usize, _)| it.0 <= self.now && it.1 == index;
                for (.., bytes) in self.in_flight.extract_if(.., is_here) {
                    let message = postcard::from_bytes(&bytes).unwrap();
                    game.command(|it| it.receive_clock_message(1 - index as u64, message));
                }
                game.frame(TICK * self.frames[index]);
                let mut outbox = game.world().resource_mut::<Messages<SendClockMessage>>();
                for sent in outbox.drain() {
                    if sent.message.is_reliable() || self.dice.u8(..10) > 0 {
                        let bytes = postcard::to_allocvec(&sent.message).unwrap();
                        let at = self.now + self.dice.u32(10..=29);
                        self.in_flight.push((at, sent.to as usize, bytes));
                    }
                }
            }
        }
    }

    /// After a second, the client is within 30 real milliseconds for another.
    #[track_caller]
    fn assert_close(&mut self, speed: i64) {
        self.play(20);
        for _ in 0..20 {
            self.play(1);
            let [server, client] = self.games.each_mut().map(|it| it.clocks().main().now());
            let gap = (client - server).as_micros() / speed;
            assert!(gap.abs() < 30_000, "{gap} µs at {:?}", self.frames);
        }
    }

    fn heard(&mut self) -> Vec<String> {
        std::mem::take(&mut self.games[CLIENT].world().resource_mut::<Log>().0)
    }
}

#[test]
fn a_client_follows_a_join_a_pause_a_speed_a_sleep_and_a_load() {
    for frames in RATES {
        let (mut server, mut client) = (valley(VALLEY), valley(VALLEY));
        server.pass(2 * DAY);
        let bell = When::each(Recurrence::each_day());
        client.clocks().schedule(bell, Note("day".into())).unwrap();
        let mut pair = Pair::new(server, client, frames);
        pair.play(20);
        pair.assert_close(3_600);
        let save = pair.games[SERVER].save();

        pair.games[SERVER].clocks().pause("vote");
        pair.play(20);
        assert!(pair.games[CLIENT].clocks().is_paused());
        pair.games[SERVER].clocks().resume("vote");
        pair.assert_close(3_600);
        pair.games[SERVER].clocks().set_fast_forward(Rate::from(2));
        pair.assert_close(7_200);
        pair.games[SERVER].clocks().run_for(secs(2 * DAY)).unwrap();
        pair.assert_close(7_200);
        pair.games[SERVER].load(&save).unwrap();
        pair.assert_close(3_600);
        let days = ["day 4 Thaw 00:00", "day 5 Thaw 00:00"];
        assert_eq!(
            pair.heard(),
            ["jumped to day 3", days[0], days[1], "jumped to day 3"]
        );
    }
}

#[test]
fn bevys_own_speed_pause_and_fixed_steps_count() {
    for frames in RATES {
        let plain = || Game::new(ClockPlugin::default());
        let mut pair = Pair::new(plain(), plain(), frames);
        let server = pair.games[SERVER].world();
        server
            .resource_mut::<Time<Virtual>>()
            .set_relative_speed(2.0);
        pair.play(20);
        pair.assert_close(2_000);
        pair.heard();

        // Each twentieth of a second ends on a step.
        for game in &mut pair.games {
            game.world()
                .insert_resource(Time::<Fixed>::from_duration(TICK * 12));
            game.clocks().set_drive_mode(DriveMode::PhysicsProcess);
        }
        pair.assert_close(2_000);
        pair.games[SERVER]
            .world()
            .resource_mut::<Time<Virtual>>()
            .pause();
        pair.play(20);
        assert!(pair.games[CLIENT].clocks().is_paused());
        assert_eq!(pair.heard(), [""; 0]);
    }
}

#[test]
fn a_growth_ages_through_a_servers_sleep_and_not_through_its_jump() {
    let (server, mut client) = (Game::manual(), Game::manual());
    let cress = client.plant();
    let mut pair = Pair::new(server, client, RATES[0]);
    pair.play(20);
    pair.games[SERVER].pass(2 * HOUR);
    let world = pair.games[SERVER].clocks().main_id();
    pair.games[SERVER].command(|it| it.jump_clock(world, at(9 * DAY), Follow::KeepDate));
    pair.play(20);
    assert_eq!(pair.heard(), ["sprout 3600", "jumped to day 10"]);
    assert_eq!(pair.games[CLIENT].age(cress), 2 * HOUR);
}

#[test]
fn a_client_and_its_saves_keep_their_own_speed_when_either_side_unlinks() {
    for leaver in [SERVER, CLIENT] {
        let mut pair = Pair::new(valley(VALLEY), valley(VALLEY), RATES[0]);
        pair.games[SERVER].clocks().set_fast_forward(Rate::from(6));
        pair.games[SERVER].clocks().main_mut().pause("curse");
        pair.play(20);
        assert!(
            pair.games[CLIENT]
                .world()
                .resource::<ClockLink>()
                .is_following()
        );
        let loaded = pair.games[CLIENT].reloaded_under(VALLEY);
        pair.games[leaver].command(|commands| commands.unlink_clocks());
        pair.play(5);
        let [_, client] = pair.games;
        for mut game in [client, loaded] {
            let before = game.now();
            game.frames(10, 100);
            assert_eq!(game.now() - before, HOUR);
        }
    }
}

#[test]
fn a_client_runs_no_further_frame_once_it_has_heard_of_a_pause() {
    for mode in [DriveMode::Process, DriveMode::PhysicsProcess] {
        let plain = || Game::new(ClockPlugin::default().with_drive_mode(mode));
        let mut pair = Pair::new(plain(), plain(), RATES[0]);
        pair.play(40);
        let [server, client] = &mut pair.games;
        server.clocks().pause("vote");
        server.frames(1, 50);
        for sent in server
            .world()
            .resource_mut::<Messages<SendClockMessage>>()
            .drain()
        {
            client.command(|it| it.receive_clock_message(SERVER as u64, sent.message));
        }
        assert!(client.clocks().is_paused());
        let before = client.clocks().main().now();
        client.frames(1, 200);
        // It may catch up with the server, but its own 200 game seconds would take it far past.
        let most = before.max(server.clocks().main().now());
        assert!(client.clocks().main().now() <= most, "{mode:?}");
    }
}
