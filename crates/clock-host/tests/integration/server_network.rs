//! A client that follows a server over a simulated network. Both run at 60 Hz, so a packet also
//! waits for the next frame at each end.

use std::time::Duration;

use clock_host::*;

use crate::formats::Format;
use crate::support::*;

const FRAME: i64 = 16_667;
const SECOND: i64 = 1_000_000;

/// A linear congruential generator, whose high bits are random enough.
struct Dice(u64);

impl Dice {
    fn between(&mut self, least: i64, most: i64) -> i64 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        least + (self.0 >> 33) as i64 % (most - least + 1)
    }

    fn chance(&mut self, percent: i64) -> bool {
        self.between(1, 100) <= percent
    }
}

/// Each way takes 80 ± 40 ms, and a tenth of the server's messages are lost.
#[derive(Clone, Copy)]
struct Network {
    ask_every: i64,
    /// The percentage of answers that are held up for as much as 3 s, and of those that come twice.
    faults: i64,
}

const STEADY: Network = Network {
    ask_every: SECOND,
    faults: 0,
};
const ROUGH: Network = Network {
    ask_every: SECOND / 2,
    faults: 15,
};

struct Packet {
    arrives: i64,
    asked: Option<i64>,
    bytes: Vec<u8>,
    /// For the checks: the order of sending, and the server's speed then, zero if paused.
    sequence: u64,
    speed: f64,
}

struct Game {
    dice: Dice,
    network: Network,
    time: i64,
    server: TimeHost,
    client: TimeHost,
    world: ClockId,
    follower: ServerFollower,
    next_request: i64,
    /// When each arrives, and when it was sent.
    requests: Vec<(i64, i64)>,
    packets: Vec<Packet>,
    sent: u64,
    newest: u64,
    known_speed: f64,
    round_trip: i64,
    stale: u32,
    gaps: Vec<ClockGap>,
}

impl Game {
    /// The client starts `behind` real microseconds behind.
    fn new(seed: u64, network: Network, (pacing, has_shares): (u64, bool), behind: i64) -> Self {
        let mut dice = Dice(seed);
        let mut server = TimeHost::new();
        server.set_pacing(ClockPacing::new(rate(pacing, 1)));
        // Shortly before dawn or dusk, so that slow clocks cross a boundary too.
        let start = at(6 * 3_600 + 12 * 3_600 * (seed as i64 % 2) - dice.between(0, 40));
        let world = server
            .add_clock("world", clock_at(GameCalendar::four_seasons(), start))
            .unwrap();
        let shares = DayShares::new([(hour(6), 21), (hour(18), 9)]).unwrap();
        server[world]
            .set_day_shares(has_shares.then_some(shares))
            .unwrap();
        let mut client = server.clone();
        let ahead = if behind > 0 { &mut server } else { &mut client };
        ahead.process(us(behind.abs())).unwrap();
        Self {
            dice,
            network,
            time: 0,
            server,
            client,
            world,
            follower: ServerFollower::new(world),
            next_request: 0,
            requests: Vec::new(),
            packets: Vec::new(),
            sent: 0,
            newest: 0,
            known_speed: pacing as f64,
            round_trip: 0,
            stale: 0,
            gaps: Vec::new(),
        }
    }

    /// What a clock with no shares would read, in microseconds since the first dawn.
    fn even_time(&self, host: &TimeHost) -> f64 {
        const HALF_DAY: i64 = 12 * 3_600 * SECOND;
        let since_dawn = host[self.world].now().as_micros() - HALF_DAY / 2;
        if host[self.world].day_shares().is_none() {
            return since_dawn as f64;
        }
        let into_day = since_dawn.rem_euclid(2 * HALF_DAY);
        let (light, dark) = (into_day.min(HALF_DAY), (into_day - HALF_DAY).max(0));
        (since_dawn - into_day) as f64 + light as f64 * 21.0 / 15.0 + dark as f64 * 9.0 / 15.0
    }

    fn running_speed(&self) -> f64 {
        self.server.pacing().delta_multiplier().as_f64()
            * self.server[self.world].speed_multiplier().as_f64()
    }

    fn error_in_real_ms(&self) -> f64 {
        (self.even_time(&self.server) - self.even_time(&self.client)).abs()
            / self.running_speed()
            / 1_000.0
    }

    fn delay(&mut self) -> i64 {
        self.dice.between(40_000, 120_000)
    }

    fn send(&mut self, asked: Option<i64>) {
        self.sent += 1;
        let message = ClockMessage::new(&self.server, self.world, self.sent).unwrap();
        if self.dice.chance(10) {
            return;
        }
        for _ in 0..1 + u8::from(self.dice.chance(self.network.faults)) {
            let is_held_up = asked.is_some() && self.dice.chance(self.network.faults);
            let hold_up = if is_held_up {
                self.dice.between(0, 3 * SECOND)
            } else {
                0
            };
            let arrives = self.time + self.delay() + hold_up;
            self.packets.push(Packet {
                arrives,
                asked,
                bytes: Format::Postcard.save(&message),
                sequence: self.sent,
                speed: if self.server.is_paused() {
                    0.0
                } else {
                    self.running_speed()
                },
            });
        }
    }

    fn receive(&mut self, packet: &Packet) {
        let round_trip = packet
            .asked
            .map_or(self.round_trip, |asked| self.time - asked);
        let message = Format::Postcard.load(&packet.bytes).unwrap();
        let before = self.client.clone();
        let reception = self
            .follower
            .receive(
                &mut self.client,
                &message,
                Duration::from_micros(round_trip as u64),
            )
            .unwrap();
        assert_eq!(self.client[self.world].now(), before[self.world].now());
        assert_eq!(
            reception == Reception::Stale,
            packet.sequence <= self.newest
        );
        if reception == Reception::Stale {
            assert_eq!(self.client, before);
            self.stale += 1;
            return;
        }
        (self.newest, self.known_speed, self.round_trip) =
            (packet.sequence, packet.speed, round_trip);
        if let Reception::TooFar(gap) = reception {
            _ = self.client[self.world].set_now(gap.target());
            self.gaps.push(gap);
        }
    }

    fn frame(&mut self) {
        self.time += FRAME;
        let (time, before) = (self.time, self.even_time(&self.client));
        self.server.process(us(FRAME)).unwrap();
        self.client.process(us(FRAME)).unwrap();

        assert!(!self.client[self.world].delta().is_negative());
        let (moved, unsteered) = (
            self.even_time(&self.client) - before,
            self.known_speed * FRAME as f64,
        );
        let rounding = if unsteered == 0.0 { 0.0 } else { 4.0 };
        assert!(
            (moved - unsteered).abs() <= unsteered * 0.05 + rounding,
            "{moved} for {unsteered}"
        );

        if time >= self.next_request {
            self.next_request += self.network.ask_every;
            let arrives = time + self.delay();
            self.requests.push((arrives, time));
        }
        while let Some(index) = self
            .requests
            .iter()
            .position(|&(arrives, _)| arrives <= time)
        {
            let (_, asked) = self.requests.remove(index);
            self.send(Some(asked));
        }
        while let Some(index) = self
            .packets
            .iter()
            .position(|packet| packet.arrives <= time)
        {
            let packet = self.packets.remove(index);
            self.receive(&packet);
        }
    }

    /// Returns the worst error on the way, in real milliseconds.
    fn run(&mut self, seconds: i64) -> f64 {
        let (end, mut worst) = (self.time + seconds * SECOND, 0.0_f64);
        while self.time < end {
            self.frame();
            worst = worst.max(self.error_in_real_ms());
        }
        worst
    }

    fn change(&mut self, change: impl FnOnce(&mut TimeHost, ClockId)) {
        change(&mut self.server, self.world);
        self.send(None);
    }
}

/// Pacings, with and without day shares.
const WORLDS: [(u64, bool); 4] = [(1, false), (1_000, false), (48, true), (1_000, true)];

#[test]
fn a_client_is_within_30_ms_after_15_s_and_stays_so() {
    let mut worst = 0.0_f64;
    for seed in 0..400 {
        let behind = [500_000, -500_000, Dice(seed).between(-500_000, 500_000)][seed as usize % 3];
        let mut game = Game::new(seed, STEADY, WORLDS[seed as usize / 2 % 4], behind);
        game.run(15);
        let error = game.run(45);
        assert!(error <= 30.0, "seed {seed}: {error} ms");
        assert_eq!(game.gaps, [], "seed {seed}");
        worst = worst.max(error);
    }
    println!("worst error: {worst:.1} ms");
}

#[test]
fn a_client_follows_a_pause_a_change_of_speed_and_a_sleep_on_a_rough_network() {
    let (mut worst, mut stale) = (0.0_f64, 0);
    for seed in 0..64 {
        let mut game = Game::new(seed, ROUGH, WORLDS[seed as usize / 2 % 4], 300_000);
        let world = game.world;
        let mut settle = |game: &mut Game, stage: &str| {
            game.run(25);
            let error = game.run(10);
            assert!(error <= 30.0, "seed {seed}, {stage}: {error} ms");
            worst = worst.max(error);
        };
        settle(&mut game, "start");
        assert_eq!(game.gaps, [], "seed {seed}");

        game.change(|server, _| server.pause("vote"));
        game.run(5);
        assert!(game.client[world].is_paused(), "seed {seed}");
        game.change(|server, _| server.resume("vote"));
        settle(&mut game, "pause");

        game.change(|server, world| server[world].set_speed_multiplier(rate(7, 3)));
        settle(&mut game, "faster");
        game.change(|server, world| server[world].set_speed_multiplier(rate(3, 2)));
        settle(&mut game, "slower");

        game.gaps.clear();
        game.change(|server, world| server[world].advance(secs(8 * 3_600)).unwrap());
        settle(&mut game, "sleep");
        assert!(
            game.gaps[0].size() > secs(7 * 3_600),
            "seed {seed}: {:?}",
            game.gaps
        );
        stale += game.stale;
    }
    assert!(stale > 1_000, "{stale}");
    println!("worst error: {worst:.1} ms; {stale} stale messages");
}
