//! What a server must not spoil, and what a client must not believe.

use std::time::Duration;

use clock_host::*;

use crate::table::*;

const OWN: &str = "pacing = 60\nclocks = [{ name = 'world', speed_multiplier = 2 }]";

/// The server is paused, and differs from the client in every speed.
fn unlike_peers() -> Table {
    let mut table = Table::new(vec![Peer::new("", 10), Peer::new(OWN, 10)], 2);
    let shares = DayShares::new([(HoursTime::new(6, 0, 0), 3), (HoursTime::new(9, 0, 0), 1)]);
    let server = &mut table.peers[SERVER];
    server.world().set_day_shares(shares.ok()).unwrap();
    server.time.set_fast_forward(Rate::from(6));
    table.run(2_000);
    table.peers[SERVER].time.pause("vote");
    table.peers[SERVER].world().pause("curse");
    table.run(1_000);
    table
}

/// How far its clock runs in a quarter of a second.
fn run_of(time: &mut Timekeeper<String>) -> Micros {
    time.process(0.25).unwrap();
    while time.next_event().unwrap().is_some() {}
    time.main().delta()
}

#[test]
fn a_clients_save_holds_its_own_speeds_and_none_of_the_servers_pauses() {
    let client = &unlike_peers().peers[CLIENT].time;
    assert_eq!(client.fast_forward(), Rate::from(6));
    assert_eq!(client.own_fast_forward(), Rate::ONE);
    let text = serde_json::to_string(client).unwrap();
    let mut saved: Timekeeper<String> = serde_json::from_str(&text).unwrap();
    assert_eq!(&saved, client);
    assert_eq!(run_of(&mut saved), Micros::from_secs(30));

    let mut mapped = client.try_map(|_, it| Ok::<_, ()>(it.clone())).unwrap();
    assert_eq!(run_of(&mut mapped), Micros::from_secs(30));
    let settings = HostSettings::from_toml(OWN).unwrap();
    _ = saved.load(client.clone(), &settings).unwrap();
    assert_eq!(run_of(&mut saved), Micros::from_secs(30));
    let mut other = Timekeeper::from(TimeHost::new());
    (client
        .clone()
        .move_clock(client.main_id(), &mut other, "moved"))
    .unwrap();
    assert_eq!(run_of(&mut other), Micros::from_secs(500));
}

#[test]
fn what_a_client_sets_or_patches_waits_until_either_side_stops() {
    for leaver in [CLIENT, SERVER] {
        let mut table = unlike_peers();
        let client = &mut table.peers[CLIENT];
        client.time.set_fast_forward(Rate::from(3));
        client.world().set_speed_multiplier(Rate::from(5));
        let patch = HostSettings::from_toml(&OWN.replace("60", "40")).unwrap();
        _ = client.time.patch(&patch).unwrap();
        assert_eq!(client.time.main().speed_multiplier(), Rate::ONE);
        assert_eq!(run_of(&mut client.time), Micros::ZERO);

        table.peers[leaver].sync.stop();
        table.run(300);
        let client = &mut table.peers[CLIENT];
        assert!(!client.sync.is_following());
        assert_eq!(run_of(&mut client.time), Micros::from_secs(150));
    }
}

#[test]
fn another_calendar_or_no_common_name_is_one_error_and_moves_nothing() {
    for (clock, cause) in [
        (
            "name = 'world', calendar = 'four_seasons'",
            "clock \"world\" has another calendar",
        ),
        ("name = 'farm'", "of the server's, such as \"world\""),
    ] {
        let client = Peer::new(&format!("clocks = [{{ {clock} }}]"), 10);
        let mut table = Table::new(vec![Peer::new("", 10), client], 4);
        table.peers[SERVER].sleep(DAY);
        table.peers[SERVER].time.pause("vote");
        table.run(3_000);
        let client = &mut table.peers[CLIENT];
        assert!(
            client.errors.len() == 1 && client.errors[0].contains(cause),
            "{:?}",
            client.errors
        );
        assert_eq!(
            (client.reading(), client.sync.is_following()),
            (3_000_000_000, false)
        );

        client.time = Peer::new("", 10).time;
        table.run(10);
        assert_eq!(table.peers[CLIENT].reading(), DAY);
    }
}

/// A request, its answer from a server that is at `reading`, and the client that waits for it.
fn exchange(reading: i64) -> (SyncMessage, SyncMessage, Peer) {
    let (mut server, mut client) = (Peer::new("", 1), Peer::new("", 1));
    server.sync.lead();
    server.jump(reading);
    client.sync.follow(0);
    _ = (client.time.synchronize(&mut client.sync, Duration::ZERO)).unwrap();
    let request = client.sync.next_message().unwrap().1;
    server.sync.receive(1, request.clone());
    _ = (server.time.synchronize(&mut server.sync, Duration::ZERO)).unwrap();
    (request, server.sync.next_message().unwrap().1, client)
}

#[test]
fn only_the_servers_answer_to_its_own_request_moves_a_client() {
    let ((_, answer, mut client), (_, stray, _)) = (exchange(DAY), exchange(2 * DAY));
    for (from, message, reading) in [
        (5, &answer, 0),
        (0, &stray, 0),
        (0, &answer, DAY),
        (0, &stray, DAY),
    ] {
        client.sync.receive(from, message.clone());
        _ = (client.time.synchronize(&mut client.sync, Duration::ZERO)).unwrap();
        assert_eq!(client.reading(), reading);
    }
}

#[test]
fn a_server_that_restarts_unannounced_is_followed_again() {
    let mut table = Table::settled("");
    let mut restarted = Peer::new("", 16);
    restarted.last_frame = table.now;
    restarted.sync.lead();
    table.peers[SERVER] = restarted;
    table.assert_close(2_000, 1_000.0);
    assert_eq!(table.peers[CLIENT].jumps.len(), 1);
}

#[test]
fn no_damaged_message_can_cause_a_panic() {
    let (_, answer, client) = exchange(DAY);
    let bytes = postcard::to_allocvec(&answer).unwrap();
    for length in 0..bytes.len() {
        assert!(postcard::from_bytes::<SyncMessage>(&bytes[..length]).is_err());
    }
    let sound = serde_json::to_value(&answer).unwrap();
    let keys = "sent read pace clocks/0/now clocks/0/speed clocks/0/jumps clocks/0/jumped_from";
    let values = [
        i64::MIN.into(),
        -1,
        0,
        i64::MAX.into(),
        i128::from(u64::MAX),
    ];
    let mut taken = 0;
    for (key, value) in keys
        .split(' ')
        .flat_map(|key| values.map(|value| (key, value)))
    {
        let mut edited = sound.clone();
        *edited.pointer_mut(&format!("/v1/state/{key}")).unwrap() = value.to_string().into();
        let Ok(message) = serde_json::from_value(edited) else {
            continue;
        };
        let (mut time, mut sync) = (client.time.clone(), client.sync.clone());
        sync.receive(0, message);
        for delta in [Duration::ZERO, Duration::from_secs(1), Duration::MAX] {
            _ = time.synchronize(&mut sync, delta);
        }
        taken += 1;
    }
    assert!(taken > 15, "{taken}");
}

#[test]
fn the_released_messages_open_and_name_the_same_calendar() {
    let text = include_str!("../fixtures/v1/sync_messages.json");
    let bytes = include_bytes!("../fixtures/v1/sync_messages.postcard");
    let messages: Vec<SyncMessage> = serde_json::from_str(text).unwrap();
    assert_eq!(postcard::from_bytes(bytes).as_ref(), Ok(&messages));
    assert!(
        messages
            .iter()
            .map(SyncMessage::is_reliable)
            .eq([false, false, true])
    );

    let calendar_of = |message| {
        serde_json::to_value(message).unwrap()["v1"]["state"]["clocks"][0]["calendar"].take()
    };
    let today = exchange(DAY).1;
    assert!(calendar_of(&today).is_string());
    assert_eq!(calendar_of(&today), calendar_of(&messages[1]));
}
