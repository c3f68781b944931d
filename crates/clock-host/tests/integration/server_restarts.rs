//! A server that counts from the start again, and old messages that only look like one.

use std::time::Duration;

use clock_host::*;

use crate::formats::Format;
use crate::support::*;

/// A server and a client that closes each gap with a jump, and is saved after each message.
pub struct Session {
    server: TimeHost,
    client: TimeHost,
    world: ClockId,
    pub follower: ServerFollower,
    sequence: u64,
    /// How much the server's counter, which all its clients share, grows between two messages.
    stride: u64,
    sent: Vec<ClockMessage>,
}

impl Session {
    /// After so many messages, a second apart.
    pub fn after(messages: usize, stride: u64) -> Self {
        let (server, world) = host_at(Rate::from(60));
        let mut session = Self {
            client: server.clone(),
            server,
            world,
            follower: ServerFollower::new(world),
            sequence: 0,
            stride,
            sent: Vec::new(),
        };
        (0..messages).for_each(|_| assert!(session.is_next_followed(secs(1))));
        session
    }

    fn wait(&mut self, time: Micros) {
        self.server.process(time).unwrap();
        self.client.process(time).unwrap();
    }

    pub fn is_next_followed(&mut self, time: Micros) -> bool {
        self.wait(time);
        self.sequence += self.stride;
        let message = ClockMessage::new(&self.server, self.world, self.sequence).unwrap();
        self.sent.push(message.clone());
        self.is_followed(&message)
    }

    pub fn is_followed_again(&mut self, index: usize) -> bool {
        self.is_followed(&self.sent[index].clone())
    }

    fn is_followed(&mut self, message: &ClockMessage) -> bool {
        let before = self.client.clone();
        let reception = (self.follower).receive(&mut self.client, message, Duration::ZERO);
        let reception = reception.unwrap();
        self.follower = Format::Postcard.reload(&self.follower);
        match reception {
            Reception::TooFar(gap) => _ = self.client[self.world].set_now(gap.target()),
            Reception::Stale => assert_eq!(self.client, before),
            _ => {}
        }
        reception != Reception::Stale
    }

    fn pause(&mut self) {
        self.server.pause("shutting down");
        assert!(self.is_next_followed(secs(1)) && self.client[self.world].is_paused());
    }

    pub fn restart_at(&mut self, reading: Timestamp) {
        self.server.resume_all();
        _ = self.server[self.world].set_now(reading);
        self.sequence = 0;
    }

    /// How many messages pass before one is followed.
    pub fn ignored(&mut self, apart: Micros) -> usize {
        (0..300)
            .take_while(|_| !self.is_next_followed(apart))
            .count()
    }
}

#[test]
fn the_fourth_message_of_a_restarted_server_is_followed_and_so_are_the_rest() {
    for (messages, stride) in [(10, 1), (100, 1), (3_600, 1), (200, 50)] {
        for (is_paused, lost_secs) in [(true, messages), (true, 5), (true, 0), (false, 5)] {
            let mut session = Session::after(messages as usize, stride);
            if is_paused {
                session.pause();
            }
            session.restart_at(at(60 * (messages - lost_secs)));
            assert_eq!(session.ignored(secs(1)), 3, "{messages} {is_paused}");
            (0..300).for_each(|_| assert!(session.is_next_followed(secs(1))));
            let [server, client] = [&session.server, &session.client].map(|it| &it[session.world]);
            assert!(!client.is_paused());
            assert!((server.now() - client.now()).as_micros().abs() < 1_000_000);
        }
    }
}

#[test]
fn a_server_that_speaks_in_every_frame_or_is_found_late_is_followed_too() {
    for (apart, first, is_paused, ignored) in [
        (ms(16), 0, false, 3),
        (ms(16), 0, true, 3),
        (secs(1), 300, true, 3),
        // So close to its old count, it may be a burst of delayed messages.
        (secs(1), 900, false, 3),
        (ms(100), 900, false, 15),
        (secs(1), 900, true, 31),
    ] {
        let mut session = Session::after(1_000, 1);
        if is_paused {
            session.pause();
        }
        session.restart_at(at(0));
        session.sequence = first;
        assert_eq!(session.ignored(apart), ignored, "{apart} {first}");
    }
}

#[test]
fn a_client_that_moves_only_by_turns_follows_in_the_end() {
    let mut session = Session::after(1_000, 1);
    session.restart_at(at(0));
    assert_eq!(session.ignored(Micros::ZERO), 192);
}

#[test]
fn bursts_of_old_messages_are_ignored() {
    let mut session = Session::after(200, 1);
    // All at once, in order, in reverse, and one of them again and again.
    for index in (20..200).chain((0..200).rev()).chain([7; 50]) {
        assert!(!session.is_followed_again(index));
    }
    // The latest minute's, one in each frame.
    assert!(session.is_next_followed(secs(1)));
    for index in 140..200 {
        session.wait(ms(16));
        assert!(!session.is_followed_again(index));
    }
    // A slow second route, which repeats each message.
    for index in 0..50 {
        assert!(session.is_next_followed(secs(1)) && !session.is_followed_again(index));
    }
    session.pause();
    (220..250).for_each(|index| assert!(!session.is_followed_again(index)));
}

#[test]
fn a_stray_from_before_a_restart_is_ignored_during_and_after_it() {
    let mut session = Session::after(100, 1);
    session.pause();
    session.restart_at(at(0));
    (0..3).for_each(|_| assert!(!session.is_next_followed(secs(1))));
    assert!(!session.is_followed_again(98));
    assert_eq!(session.ignored(secs(1)), 3);
    for index in [100, 99, 100] {
        assert!(!session.is_followed_again(index) && session.is_next_followed(secs(1)));
    }
}

#[test]
fn a_replay_that_was_taken_for_a_restart_is_got_over() {
    let mut session = Session::after(100, 1);
    session.pause();
    let followed = [0, 1, 2, 3].map(|index| session.is_followed_again(index));
    assert_eq!(followed, [false, false, false, true]);
    assert_eq!(session.ignored(secs(1)), 3);
    assert!(session.client[session.world].is_paused());
}

#[test]
fn a_timekeeper_follows_a_server_that_has_loaded_an_older_save() {
    let mut server = Timekeeper::<()>::new(&HostSettings::new()).unwrap();
    let (mut client, older, world) = (server.clone(), server.clone(), server.main_id());
    let mut is_paused_by = |server: &Timekeeper<()>, sequence| {
        let message = server.server_message(world, sequence).unwrap();
        _ = client
            .follow_server(world, &message, Duration::ZERO)
            .unwrap();
        client = Format::Json.reload(&client);
        client[world].is_paused()
    };
    server.pause("loading");
    assert!(is_paused_by(&server, 3_600));
    let paused = [1, 2, 3, 4].map(|sequence| is_paused_by(&older, sequence));
    assert_eq!(paused, [true, true, true, false]);
}
