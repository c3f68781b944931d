//! The cell in which godot-rust keeps each object, and which every call from a script binds.
//!
//! godot-rust's own cell for threads has three faults, which this one lacks. It wakes a condition
//! variable at the end of every bind, which on Linux and Android is a system call. It panics if the
//! thread that was first to read goes on to write while another still reads. And it keeps readers
//! waiting while a writer emits a signal, whose handlers may wait for them. The borrowing itself is
//! left to godot-rust's plain cell.

#![forbid(unsafe_code)]

pub mod blocking;
mod turns;

pub use original::panicking;
