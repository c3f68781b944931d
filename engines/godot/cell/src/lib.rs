//! The cell in which godot-rust keeps each object, and which every call from a script binds.
//!
//! godot-rust's own cell for threads wakes a condition variable at the end of every bind, which on
//! Linux and Android is a system call. It also panics, where it should wait, if the thread that was
//! first to read goes on to write while another still reads. This one has neither fault. The
//! borrowing itself is left to godot-rust's plain cell.

#![forbid(unsafe_code)]

pub mod blocking;
mod turns;

pub use original::panicking;
