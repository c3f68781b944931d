//! Runs the game in the terminal, and puts the terminal back however that ends.

use std::io::{self, stdout};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, panic, thread};

use anyhow::{Context, Result, bail};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event};
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute, style};
use signal_hook::consts::signal;

use crate::app::App;
use crate::draw;

const FRAME: Duration = Duration::from_micros(33_333);

#[cfg(unix)]
const STOP_SIGNALS: &[i32] = &[
    signal::SIGINT,
    signal::SIGTERM,
    signal::SIGHUP,
    signal::SIGQUIT,
];
#[cfg(not(unix))]
const STOP_SIGNALS: &[i32] = &[signal::SIGINT, signal::SIGTERM];

pub(crate) fn run(app: &mut App) -> Result<()> {
    let caught = Arc::new(AtomicUsize::new(0));
    for &signal in STOP_SIGNALS {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    // Restoring first puts a panic's message on the normal screen, where it can be read.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        report_panic(info);
    }));

    let result = play(app, &caught);
    restore();
    if let signal @ 1.. = caught.load(Ordering::Relaxed) {
        // Dying of the signal tells the parent process why this one ended.
        signal_hook::low_level::emulate_default_handler(signal as i32)?;
    }
    result
}

fn play(app: &mut App, caught: &AtomicUsize) -> Result<()> {
    enable_raw_mode().context("cannot take over the terminal")?;
    execute!(stdout(), EnterAlternateScreen)?;
    // `restore` does the work of its destructor, which would panic if the terminal had been closed.
    let mut terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(stdout()))?);
    let true_colour = cfg!(windows)
        || env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
    let input = read_input();

    let mut frame_start = Instant::now();
    while caught.load(Ordering::Relaxed) == 0 {
        terminal
            .try_draw(|frame| draw::screen(frame, app, true_colour).map_err(io::Error::other))?;
        loop {
            let event = match input.recv_timeout(FRAME.saturating_sub(frame_start.elapsed())) {
                Ok(event) => event.context("cannot read the keyboard")?,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => bail!("cannot read the keyboard"),
            };
            if let Some(key) = event.as_key_press_event()
                && app.press(key)?.is_break()
            {
                return Ok(());
            }
        }
        let delta = frame_start.elapsed();
        frame_start += delta;
        app.update(delta)?;
    }
    Ok(())
}

/// Input has its own thread, since crossterm's read never returns once the terminal has been
/// closed.
fn read_input() -> Receiver<io::Result<Event>> {
    let (sender, receiver) = mpsc::sync_channel(16);
    thread::spawn(move || while sender.send(event::read()).is_ok() {});
    receiver
}

/// Errors are ignored: they mean that no terminal is left to restore, or to report them on.
fn restore() {
    let _ = disable_raw_mode();
    let _ = execute!(
        stdout(),
        style::ResetColor,
        LeaveAlternateScreen,
        cursor::Show
    );
}
