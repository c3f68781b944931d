//! A client's clocks follow its server's through all that a game does.

use clock_host::*;

use crate::table::*;

const TWO_CLOCKS: &str = "clocks = [{ name = 'world' }, { name = 'dream', speed_multiplier = 3 }]";

fn days(numbers: impl IntoIterator<Item = i64>) -> Vec<(String, i64)> {
    let day = |number| ("world".to_owned(), number * DAY);
    numbers.into_iter().map(day).collect()
}

#[test]
fn a_client_keeps_close_through_a_whole_game_at_any_frame_rates() {
    let mut worst = 0.0_f64;
    for seed in 0..24 {
        let (server, client) = [(16, 16), (4, 50), (50, 4), (7, 33)][seed as usize % 4];
        let mut table = Table::new(vec![Peer::new("", server), Peer::new("", client)], seed);
        table.peers[SERVER].sleep(3 * DAY);
        let mut watch = |table: &mut Table, speed| {
            table.run(1_000);
            worst = worst.max(table.worst_gap(2_000, speed));
        };
        table.run(1_000);
        watch(&mut table, 1_000.0);
        let save = table.peers[SERVER].time.clone();

        table.peers[SERVER].time.pause("vote");
        table.run(1_500);
        assert!(table.peers[CLIENT].time.is_paused());
        table.peers[SERVER].time.resume("vote");
        watch(&mut table, 1_000.0);
        table.peers[SERVER].time.set_fast_forward(Rate::from(6));
        watch(&mut table, 6_000.0);
        table.peers[SERVER].time.set_fast_forward(Rate::from(2));
        watch(&mut table, 2_000.0);
        table.peers[SERVER].sleep(2 * DAY);
        watch(&mut table, 2_000.0);
        assert_eq!(table.peers[CLIENT].jumps.len(), 1);

        let loaded_at = save.main().now().as_micros();
        let settings = HostSettings::from_toml("").unwrap();
        _ = table.peers[SERVER].time.load(save, &settings).unwrap();
        watch(&mut table, 1_000.0);
        table.peers[SERVER].sleep(DAY);
        watch(&mut table, 1_000.0);
        let client = &table.peers[CLIENT];
        assert_eq!((client.jumps.len(), client.jumps[1].1), (2, loaded_at));
        assert_eq!(client.heard, days([4, 5, 4]));
    }
    println!("the worst gap is {worst} ms");
    assert!(worst < 30.0, "{worst}");
}

#[test]
fn a_steady_client_is_only_steered_and_says_little() {
    let mut table = Table::settled("");
    table.sent = 0;
    for _frame in 0..2_000 {
        let before = table.peers[CLIENT].reading();
        table.run(10);
        assert!((9_500_000..=10_500_000).contains(&(table.peers[CLIENT].reading() - before)));
    }
    assert!(table.sent < 20 * 12, "{}", table.sent);
    let round_trip = table.peers[CLIENT].sync.round_trip().unwrap().as_millis();
    assert!((130..220).contains(&round_trip), "{round_trip}");
}

#[test]
fn a_client_waits_out_a_sharp_slow_down() {
    let mut table = Table::settled("");
    (table.delay, table.loss) = ((80, 80), 0);
    table.peers[SERVER]
        .time
        .set_pacing(ClockPacing::new(Rate::from(10)));
    table.run(200);
    let (client, reading) = (&table.peers[CLIENT], table.peers[CLIENT].reading());
    let next = Timestamp::from_micros(reading + 1);
    let wait = client
        .time
        .real_time_until(client.time.main_id(), next)
        .unwrap();
    assert!((7..12).contains(&wait.as_secs()), "{wait:?}");
    table.run(7_000);
    assert_eq!(table.peers[CLIENT].reading(), reading);
    table.assert_close(5_000, 10.0);
    assert_eq!(table.peers[CLIENT].jumps, []);
}

#[test]
fn the_events_of_two_clocks_keep_their_order_through_a_sleep_in_a_pause() {
    let mut table = Table::settled(TWO_CLOCKS);
    table.peers[SERVER].time.pause("fade");
    table.peers[SERVER].sleep(3 * DAY);
    table.run(1_000);
    assert_eq!(table.peers[SERVER].heard.len(), 12);
    assert_eq!(table.peers[CLIENT].heard, table.peers[SERVER].heard);
    assert_eq!(table.peers[CLIENT].reading(), table.peers[SERVER].reading());
}

#[test]
fn a_handlers_sleep_is_not_added_to_the_servers_that_it_comes_in() {
    let mut table = Table::settled(TWO_CLOCKS);
    table.peers.iter_mut().for_each(|it| it.nap = 6 * HOUR);
    table.peers[SERVER].sleep(2 * DAY + 12 * HOUR);
    table.assert_close(1_000, 1_000.0);
    assert_eq!(table.peers[CLIENT].heard, table.peers[SERVER].heard);
    assert_eq!(table.peers[CLIENT].jumps, []);
}

#[test]
fn a_change_gets_through_a_line_that_drops_all_that_it_may() {
    let mut table = Table::settled("");
    table.loss = 100;
    table.run(12_000);
    table.peers[SERVER].time.pause("vote");
    table.peers[SERVER].sleep(DAY);
    table.run(200);
    assert_eq!(table.peers[CLIENT].reading(), table.peers[SERVER].reading());
}

#[test]
fn a_line_that_becomes_slower_both_ways_misleads_nobody() {
    let mut table = Table::settled("");
    table.delay = (140, 220);
    let worst = table.worst_gap(12_000, 1_000.0);
    assert!(worst < 30.0, "{worst}");
}

#[test]
fn a_client_runs_past_a_stop_by_no_more_than_the_delay() {
    let stops: [fn(&mut Peer); 4] = [
        |server| server.time.pause("vote"),
        |server| server.time.set_fast_forward(Rate::ZERO),
        |server| server.world().pause("curse"),
        |server| server.world().set_speed_multiplier(Rate::ZERO),
    ];
    for stop in stops {
        let mut table = Table::new(vec![Peer::new("", 1), Peer::new("", 50)], 1);
        (table.delay, table.loss) = ((10, 10), 0);
        table.run(3_010);
        stop(&mut table.peers[SERVER]);
        table.run(200);
        let ahead = table.peers[CLIENT].reading() - table.peers[SERVER].reading();
        assert!((0..=20_000_000).contains(&ahead), "{ahead}");
    }
}

#[test]
fn clocks_match_by_name_and_keep_their_own_pauses_and_skips() {
    let other = "clocks = [{ name = 'dream' }, { name = 'local' }, { name = 'world' }]";
    let mut table = Table::new(vec![Peer::new(TWO_CLOCKS, 10), Peer::new(other, 10)], 1);
    let server = &mut table.peers[SERVER].time;
    let dream = server.clock_id("dream").unwrap();
    server.clock_mut(dream).unwrap().pause("awake");
    table.run(2_000);
    table.peers[SERVER].time.skip_by(dream, 2.days()).unwrap();
    table.run(1_000);
    let client = &table.peers[CLIENT];
    assert_eq!(
        client.heard,
        [("dream".into(), DAY), ("dream".into(), 2 * DAY)]
    );
    assert_eq!(
        (client.reading(), client.time.main().is_paused()),
        (2 * DAY, true)
    );
    let local = &client.time[client.time.clock_id("local").unwrap()];
    assert_eq!(local.now().as_micros(), 3_000_000_000);
}

#[test]
fn no_event_is_lost_on_either_side_of_a_jump() {
    let mut table = Table::settled("");
    table.peers[SERVER].sleep(DAY);
    table.peers[SERVER].jump(10 * DAY - 1);
    table.assert_close(1_000, 1_000.0);
    assert_eq!(table.peers[CLIENT].heard, days([1, 10]));

    // The client has run past where this one lands.
    let reading = table.peers[SERVER].reading();
    table.peers[SERVER].jump(reading + 5);
    table.assert_close(1_000, 1_000.0);
    assert_eq!(table.peers[CLIENT].jumps.len(), 1);
}

#[test]
fn a_client_jumps_with_a_new_game_and_a_clone_that_is_put_back() {
    let mut table = Table::settled("");
    let clone = table.peers[SERVER].time.clone();
    table.run(2_000);
    table.peers[SERVER].time = clone;
    table.assert_close(1_000, 1_000.0);
    let later = "clocks = [{ name = 'world', start = { day = 20 } }]";
    table.peers[SERVER].time = Peer::new(later, 1).time;
    table.assert_close(1_000, 1_000.0);
    let client = &table.peers[CLIENT];
    assert_eq!((client.jumps.len(), client.jumps[1].1), (2, 19 * DAY));
    assert_eq!(client.heard, []);
}

#[test]
fn a_client_catches_up_after_its_own_pause_hitch_or_slow_motion() {
    let mut table = Table::settled("pacing = 50000");
    table.peers[CLIENT].time.pause("menu");
    let reading = table.peers[CLIENT].reading();
    table.run(4_000);
    assert_eq!(table.peers[CLIENT].reading(), reading);
    table.peers[CLIENT].time.resume("menu");
    table.assert_close(20, 50_000.0);
    table.peers[CLIENT].frame = 3_000;
    table.run(3_000);
    table.peers[CLIENT].frame = 10;
    table.assert_close(20, 50_000.0);
    for scale in [Rate::constant(1, 100), Rate::ONE, Rate::from(2)] {
        table.peers[CLIENT].time_scale = scale;
        table.assert_close(0, 50_000.0);
    }
    assert_eq!(table.peers[CLIENT].heard, days(1..=8));
    assert_eq!(table.peers[CLIENT].jumps, []);
}

#[test]
fn a_client_that_moves_itself_is_brought_back_unless_the_server_does_the_same() {
    let mut table = Table::settled("");
    table.peers[CLIENT].sleep(DAY);
    table.run(300);
    table.peers[SERVER].sleep(2 * DAY);
    table.assert_close(1_000, 1_000.0);
    assert_eq!(table.peers[CLIENT].heard, days([1, 2]));
    assert_eq!(table.peers[CLIENT].jumps, []);

    table.peers[CLIENT].sleep(5 * HOUR);
    table.assert_close(2_000, 1_000.0);
    table.peers[CLIENT].jump(-100 * DAY);
    table.assert_close(1_000, 1_000.0);
    let client = &table.peers[CLIENT];
    assert_eq!((client.jumps.len(), client.heard.len()), (2, 2));
}

#[test]
fn turns_steps_and_a_devices_time_are_followed() {
    let mut table = Table::settled("drive_mode = 'manual'");
    for _turn in 0..3 {
        table.peers[SERVER].time.run_engine_delta(36.0).unwrap();
        table.run(16);
    }
    table.run(500);
    assert_eq!(table.peers[CLIENT].reading(), 30 * HOUR);
    table.peers[SERVER].is_stepped = true;
    table.assert_close(1_000, 1_000.0);
    table.peers[CLIENT].is_stepped = true;
    table.assert_close(0, 1_000.0);
    assert_eq!(table.peers[CLIENT].heard, days([1]));

    let mut table = Table::new(vec![Peer::new("", 16), Peer::new("", 10)], 3);
    table.peers.iter_mut().for_each(|it| it.is_kept_up = true);
    table.peers[SERVER]
        .world()
        .set_speed_multiplier(Rate::from(3));
    table.assert_close(2_000, 1.0);
}

#[test]
fn a_servers_day_shares_and_time_scale_count() {
    let mut table = Table::settled("");
    let (dawn, dusk) = (HoursTime::new(6, 0, 0), HoursTime::new(18, 0, 0));
    let shares = DayShares::new([(dawn, 3), (dusk, 1)]).unwrap();
    table.peers[SERVER]
        .world()
        .set_day_shares(Some(shares))
        .unwrap();
    table.assert_close(1_000, 2_000.0);
    table.assert_close(9_000, 1_000.0 / 1.5);
    table.peers[SERVER].time_scale = Rate::from(3);
    table.assert_close(1_000, 2_000.0);
    table.peers[SERVER].time_scale = Rate::ZERO;
    table.run(1_000);
    assert!(table.peers[CLIENT].time.is_paused());
}

#[test]
fn the_lead_changes_hands_with_no_jump() {
    let mut table = Table::new((0..3).map(|_| Peer::new("", 10)).collect(), 5);
    table.run(3_000);
    table.peers.iter_mut().for_each(|peer| peer.jumps.clear());
    table.peers[2].sync.lead();
    table.peers[..2].iter_mut().for_each(|it| it.sync.follow(2));
    table.run(1_000);
    table.peers[2].sleep(DAY);
    table.run(2_000);
    for index in 0..2 {
        assert!(table.lead_of(index, 2, 1_000.0).abs() < 30.0);
        assert_eq!(table.peers[index].heard, days([1]));
        assert_eq!(table.peers[index].jumps, []);
    }
}
