//! Threads at one cell, which they share as godot-rust's objects are shared.

use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use godot_cell::blocking::GdCell;

#[test]
fn a_thread_is_refused_rather_than_left_waiting_for_itself() {
    let cell = GdCell::new(1);
    let reading = cell.borrow().expect("it is free");
    assert!(cell.borrow().is_ok());
    assert!(cell.borrow_mut().is_err());
    drop(reading);
    let writing = cell.borrow_mut().expect("it is free");
    assert!(cell.borrow().is_err() && cell.borrow_mut().is_err());
    assert!(cell.is_currently_bound());
    drop(writing);
    assert!(!cell.is_currently_bound());
}

#[test]
fn readers_share_the_cell_and_the_first_of_them_then_waits_to_write() {
    let (cell, both_read) = (GdCell::new(1), Barrier::new(2));
    let has_finished = AtomicBool::new(false);
    let first = cell.borrow().expect("it is free");
    thread::scope(|scope| {
        scope.spawn(|| {
            let second = cell.borrow().expect("readers share");
            both_read.wait();
            (0..100).for_each(|_| thread::yield_now());
            assert_eq!(*cell.borrow().expect("a reader may read again"), *second);
            has_finished.store(true, Ordering::SeqCst);
        });
        both_read.wait();
        drop(first);
        *cell.borrow_mut().expect("it waits for the reader") = 2;
        assert!(has_finished.load(Ordering::SeqCst));
    });
}

#[test]
fn no_thread_sees_half_a_write_that_calls_back_in() {
    const WRITES: u32 = 30;
    let cell = GdCell::new((0, 0));
    let add_one = |pair: &mut (u32, u32)| {
        pair.0 += 1;
        thread::yield_now();
        pair.1 += 1;
    };
    let write = || {
        for _ in 0..WRITES {
            let mut outer = cell.borrow_mut().expect("it waits");
            add_one(&mut outer);
            let lent = cell.make_inaccessible(&mut *outer).expect("it writes");
            thread::yield_now();
            add_one(&mut cell.borrow_mut().expect("it is lent"));
            drop(lent);
            add_one(&mut outer);
        }
    };
    let read = || {
        loop {
            let (first, second) = *cell.borrow().expect("it waits");
            assert_eq!(first, second);
            if first == 6 * WRITES {
                break;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(read);
            scope.spawn(write);
        }
    });
}

#[test]
fn a_writer_that_has_stepped_aside_may_wait_for_a_reader() {
    let cell = GdCell::new(1);
    let mut writing = cell.borrow_mut().expect("it is free");
    *writing = 2;
    thread::scope(|scope| {
        let reader = scope.spawn(|| *cell.borrow().expect("it waits for the loan"));
        let _lent = cell.make_inaccessible(&mut *writing).expect("it writes");
        assert_eq!(reader.join().ok(), Some(2));
    });
}

#[test]
fn a_panic_ends_the_turn() {
    let cell = GdCell::new(1);
    thread::scope(|scope| {
        let failing = scope.spawn(|| {
            let _writing = cell.borrow_mut();
            panic!("on purpose");
        });
        assert!(failing.join().is_err());
    });
    assert_eq!(*cell.borrow_mut().expect("it is free"), 1);
}
