//! What a server and a client do in the very frame in which something changes.

use std::time::Duration;

use clock_host::*;

use crate::table::*;

const THREE_CLOCKS: &str =
    "clocks = [{ name = 'world' }, { name = 'dream', speed_multiplier = 3 }, { name = 'cave' }]";

fn synchronize(peer: &mut Peer) -> Result<Report<String>, Error> {
    peer.time.synchronize(&mut peer.sync, Duration::ZERO)
}

/// Passes on all that a peer has to say, with no time passing, and returns how much that was.
fn tell(from: &mut Peer, number: u64, to: &mut Peer) -> usize {
    _ = synchronize(from).unwrap();
    let messages = std::iter::from_fn(|| from.sync.next_message());
    (messages.map(|(_, message)| to.sync.receive(number, message))).count()
}

/// A server, and a client that has received its first answer but not yet acted on it.
fn pair(prepare_server: fn(&mut Peer)) -> (Peer, Peer) {
    let (mut server, mut client) = (Peer::new(THREE_CLOCKS, 1), Peer::new(THREE_CLOCKS, 1));
    prepare_server(&mut server);
    server.sync.lead();
    client.sync.follow(0);
    tell(&mut client, 1, &mut server);
    tell(&mut server, 0, &mut client);
    (server, client)
}

/// Two peers in step, with frames of 10 ms, on a line that always takes 80 ms.
fn on_a_steady_line() -> Table {
    let mut table = Table::new(vec![Peer::new("", 10), Peer::new("", 10)], 1);
    (table.delay, table.loss) = ((80, 80), 0);
    table.run(3_000);
    table
}

fn clock<'a>(peer: &'a mut Peer, name: &str) -> ClockMut<'a, String> {
    let id = peer.time.clock_id(name).unwrap();
    peer.time.clock_mut(id).unwrap()
}

#[test]
fn a_server_tells_of_each_change_at_once() {
    let changes: [fn(&mut Peer); 6] = [
        |server| server.time.set_fast_forward(Rate::from(2)),
        |server| _ = server.time.add_clock("new", GameClock::default()).unwrap(),
        |server| server.world().set_speed_multiplier(Rate::from(2)),
        |server| server.world().pause("curse"),
        |server| server.jump(1),
        |server| {
            let shares = DayShares::new([(HoursTime::new(6, 0, 0), 1)]).unwrap();
            server.world().set_day_shares(Some(shares)).unwrap();
        },
    ];
    for change in changes {
        let (mut server, mut client) = pair(|_| {});
        assert_eq!(tell(&mut server, 0, &mut client), 0);
        change(&mut server);
        assert_eq!(tell(&mut server, 0, &mut client), 1);
    }
}

#[test]
fn a_client_first_spends_its_frame_unless_a_pause_holds_that() {
    for (is_paused, reading) in [(false, 0), (true, DAY)] {
        let (_, mut client) = pair(|server| server.jump(DAY));
        client.time.process(0.125).unwrap();
        if is_paused {
            client.time.pause("menu");
        }
        _ = synchronize(&mut client).unwrap();
        assert_eq!(client.reading(), reading);
    }
}

#[test]
fn braking_resumes_no_clock() {
    let (mut server, mut client) = pair(|server| server.world().pause("curse"));
    _ = synchronize(&mut client).unwrap();
    server.world().resume("curse");
    tell(&mut server, 0, &mut client);
    client.time.brake(&client.sync);
    assert!(client.time.main().is_paused());
    _ = synchronize(&mut client).unwrap();
    assert!(!client.time.main().is_paused());
}

#[test]
fn a_jump_is_reported_before_the_error_of_a_later_clock() {
    let (_, mut client) = pair(|server| {
        server.jump(DAY);
        let cave = server.time.clock_id("cave").unwrap();
        let last_second = Timestamp::MAX - Micros::from_secs(1);
        _ = server.time.jump(cave, last_second).unwrap();
    });
    assert_eq!(synchronize(&mut client).unwrap().jumps().len(), 1);
    let error = synchronize(&mut client).unwrap_err();
    assert_eq!((error.kind(), client.reading()), (ErrorKind::Overflow, DAY));
}

#[test]
fn a_client_that_also_leads_others_keeps_its_servers_pause() {
    let (_, mut client) = pair(|server| server.time.pause("vote"));
    _ = synchronize(&mut client).unwrap();
    let mut relay = ClockSync::new();
    relay.lead();
    _ = client.time.synchronize(&mut relay, Duration::ZERO).unwrap();
    assert!(client.time.is_paused());
}

#[test]
fn either_side_may_remove_a_clock() {
    let (mut server, mut client) = pair(|server| clock(server, "dream").pause("awake"));
    _ = synchronize(&mut client).unwrap();
    let [dream, cave] = ["dream", "cave"].map(|name| client.time.clock_id(name).unwrap());
    client.time.remove_clock(cave).unwrap();
    _ = synchronize(&mut client).unwrap();
    assert!(client.time[dream].is_paused());

    server.time.remove_clock(dream).unwrap();
    tell(&mut server, 0, &mut client);
    _ = synchronize(&mut client).unwrap();
    assert!(client.sync.is_following() && !client.time[dream].is_paused());
}

#[test]
fn a_paused_clock_does_not_upset_the_order_of_the_others_events() {
    let (mut server, mut client) = pair(|server| clock(server, "cave").pause("sealed"));
    _ = synchronize(&mut client).unwrap();
    server.sleep(2 * DAY);
    tell(&mut server, 0, &mut client);
    _ = synchronize(&mut client).unwrap();
    client.pull();
    assert_eq!((client.heard.len(), client.heard), (2 + 6, server.heard));
}

#[test]
fn a_client_whose_own_frames_fall_short_keeps_up_in_every_frame() {
    let handicaps: [fn(&mut Peer); 2] = [
        |client| client.time.set_drive_mode(DriveMode::Manual),
        |client| client.time_scale = Rate::constant(1, 2),
    ];
    for handicap in handicaps {
        let mut table = on_a_steady_line();
        handicap(&mut table.peers[CLIENT]);
        for _frame in 0..20 {
            table.run(10);
            let lead = table.lead_of(CLIENT, SERVER, 1_000.0);
            assert!(lead.abs() < 1.0, "{lead}");
        }
    }
}

#[test]
fn a_client_that_is_ahead_stands_still_until_the_server_is_there() {
    let mut table = on_a_steady_line();
    // At the usual pacing, this is 105 real milliseconds.
    table.peers[CLIENT].sleep(105_000_000);
    table.run(130);
    let lead = table.lead_of(CLIENT, SERVER, 1_000.0);
    assert!(lead.abs() < 1.0, "{lead}");
}

#[test]
fn a_server_that_hands_over_has_just_joined_only_if_it_had_no_client() {
    for (had_client, jumps) in [(true, 0), (false, 1)] {
        let mut table = Table::new(vec![Peer::new("", 10), Peer::new("", 10)], 1);
        if !had_client {
            table.peers[CLIENT].sync.stop();
        }
        table.run(3_000);
        table.peers[CLIENT].sync.lead();
        // Half a real second.
        table.peers[CLIENT].sleep(500_000_000);
        table.peers[SERVER].sync.follow(CLIENT as u64);
        table.assert_close(2_000, 1_000.0);
        assert_eq!(table.peers[SERVER].jumps.len(), jumps);
    }
}
