//! Peers at one game, on a simulated network, in simulated milliseconds.

use std::time::Duration;

use clock_host::*;

pub const SERVER: usize = 0;
pub const CLIENT: usize = 1;
pub const HOUR: i64 = 3_600_000_000;
pub const DAY: i64 = 24 * HOUR;

pub struct Peer {
    pub time: Timekeeper<String>,
    pub sync: ClockSync,
    /// The milliseconds between its frames, and to the last.
    pub frame: u64,
    pub last_frame: u64,
    /// Whether its frames are steps of its own, in the manual mode.
    pub is_stepped: bool,
    /// Whether it keeps its clock on the real time.
    pub is_kept_up: bool,
    pub time_scale: Rate,
    /// How long its handler sleeps at each of the world's midnights.
    pub nap: i64,
    pub heard: Vec<(String, i64)>,
    pub jumps: Vec<(i64, i64)>,
    pub errors: Vec<String>,
}

pub struct Table {
    pub peers: Vec<Peer>,
    pub now: u64,
    /// The least and the most milliseconds that a message takes, and how many in 100 are lost.
    pub delay: (u64, u64),
    pub loss: u64,
    pub sent: usize,
    in_flight: Vec<(u64, usize, usize, Vec<u8>)>,
    seed: u64,
}

impl Peer {
    pub fn new(settings: &str, frame: u64) -> Self {
        let mut time = Timekeeper::new(&HostSettings::from_toml(settings).unwrap()).unwrap();
        let clocks: Vec<_> = time.clocks().map(|it| (it.0, it.1.to_owned())).collect();
        for (id, name) in clocks {
            time.listen(id, Boundary::Day, name).unwrap();
        }
        Self {
            time,
            sync: ClockSync::new(),
            frame,
            last_frame: 0,
            is_stepped: false,
            is_kept_up: false,
            time_scale: Rate::ONE,
            nap: 0,
            heard: Vec::new(),
            jumps: Vec::new(),
            errors: Vec::new(),
        }
    }

    pub fn reading(&self) -> i64 {
        self.time.main().now().as_micros()
    }

    pub fn pull(&mut self) {
        while let Some(fired) = self.time.next_event().unwrap() {
            (self.heard).push((fired.payload().clone(), fired.at().as_micros()));
            if self.nap > 0 && fired.payload() == "world" {
                let until = Timestamp::from_micros(self.reading() + self.nap);
                self.time.run_until(fired.clock(), until).unwrap();
            }
        }
    }

    pub fn sleep(&mut self, micros: i64) {
        let until = Timestamp::from_micros(self.reading() + micros);
        self.time.run_until(self.time.main_id(), until).unwrap();
        self.pull();
    }

    pub fn jump(&mut self, to: i64) {
        _ = (self
            .time
            .jump(self.time.main_id(), Timestamp::from_micros(to)))
        .unwrap();
    }

    pub fn world(&mut self) -> ClockMut<'_, String> {
        self.time.clock_mut(self.time.main_id()).unwrap()
    }

    fn play(&mut self, now: u64) {
        let real = Duration::from_millis(now - std::mem::replace(&mut self.last_frame, now));
        let delta = real.mul_f64(self.time_scale.as_f64());
        self.time.brake(&self.sync);
        if self.is_kept_up {
            let reading = Timestamp::from_micros(now as i64 * 1_000);
            self.time.keep_up_with(self.time.main_id(), reading)
        } else if self.is_stepped {
            self.time.run_engine_delta(delta)
        } else {
            self.time.process(delta)
        }
        .unwrap();
        self.pull();
        let before = self.reading();
        self.sync.set_time_scale(self.time_scale);
        match self.time.synchronize(&mut self.sync, real) {
            Ok(report) => {
                let jumps = report.jumps().iter();
                let jumps = jumps.map(|(_, it)| (it.before().as_micros(), it.after().as_micros()));
                assert!(self.reading() == before || jumps.len() > 0);
                self.jumps.extend(jumps);
            }
            Err(error) => self.errors.push(error.to_string()),
        }
        self.pull();
    }
}

impl Table {
    /// The first peer leads. A message takes 80 ± 40 ms, and a tenth are lost.
    pub fn new(mut peers: Vec<Peer>, seed: u64) -> Self {
        peers[SERVER].sync.lead();
        peers[1..].iter_mut().for_each(|peer| peer.sync.follow(0));
        Self {
            peers,
            now: 0,
            delay: (40, 120),
            loss: 10,
            sent: 0,
            in_flight: Vec::new(),
            seed,
        }
    }

    /// Two peers with these settings, which have played for three seconds.
    pub fn settled(settings: &str) -> Self {
        let mut table = Self::new(vec![Peer::new(settings, 16), Peer::new(settings, 10)], 7);
        table.run(3_040);
        table.peers[CLIENT].jumps.clear();
        table
    }

    fn roll(&mut self, sides: u64) -> u64 {
        self.seed = (self.seed.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
        (self.seed >> 33) % sides
    }

    pub fn run(&mut self, millis: u64) {
        for _ in 0..millis {
            self.now += 1;
            for (at, from, to, bytes) in &self.in_flight {
                if *at == self.now {
                    let message = postcard::from_bytes(bytes).unwrap();
                    self.peers[*to].sync.receive(*from as u64, message);
                }
            }
            self.in_flight.retain(|it| it.0 > self.now);
            (0..self.peers.len()).for_each(|index| self.play(index));
        }
    }

    fn play(&mut self, index: usize) {
        let peer = &mut self.peers[index];
        if self.now < peer.last_frame + peer.frame {
            return;
        }
        peer.play(self.now);
        while let Some((to, message)) = self.peers[index].sync.next_message() {
            self.sent += 1;
            let at = self.now + self.delay.0 + self.roll(self.delay.1 - self.delay.0 + 1);
            if self.roll(100) >= self.loss || message.is_reliable() {
                let bytes = postcard::to_allocvec(&message).unwrap();
                self.in_flight.push((at, index, to as usize, bytes));
            }
        }
    }

    /// The real milliseconds by which a peer is ahead of another whose clock runs at `speed`.
    pub fn lead_of(&self, index: usize, other: usize, speed: f64) -> f64 {
        let (ours, theirs) = (&self.peers[index], &self.peers[other]);
        (ours.reading() - theirs.reading()) as f64 / speed / 1_000.0
            - (ours.last_frame as f64 - theirs.last_frame as f64)
    }

    /// Plays on, and returns the client's worst gap in real milliseconds.
    pub fn worst_gap(&mut self, millis: u64, speed: f64) -> f64 {
        let gaps = (0..millis).map(|_| {
            self.run(1);
            self.lead_of(CLIENT, SERVER, speed).abs()
        });
        gaps.fold(0.0, f64::max)
    }

    #[track_caller]
    pub fn assert_close(&mut self, after: u64, speed: f64) {
        self.run(after);
        let gap = self.worst_gap(1_000, speed);
        assert!(gap < 30.0, "the client is {gap} ms off");
    }
}
