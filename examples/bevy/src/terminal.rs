//! The game's screens, and the lines that it reads and prints.

use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use bevy::prelude::*;
use clock_bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    #[default]
    Title,
    Farm,
    PauseMenu,
}

/// A line from the player, in lower case.
#[derive(Event)]
pub(crate) struct Typed(pub(crate) String);

#[derive(Resource)]
struct Lines(Mutex<Receiver<String>>);

pub(crate) fn plugin(app: &mut App) {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut lines = io::stdin().lines().map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });
    app.init_state::<Screen>()
        .insert_resource(Lines(Mutex::new(receiver)))
        .add_systems(Update, read_a_line);
}

fn read_a_line(mut lines: ResMut<Lines>, mut commands: Commands) -> Result {
    let lines = lines.0.get_mut().map_err(|error| error.to_string())?;
    match lines.try_recv().map(|line| line.trim().to_lowercase()) {
        Err(TryRecvError::Empty) => {}
        Ok(line) if line != "quit" => commands.trigger(Typed(line)),
        _ => _ = commands.write_message(AppExit::Success),
    }
    Ok(())
}

/// Prints a line. A closed pipe only means that nobody is reading.
pub(crate) fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Prints `news` with the time.
pub(crate) fn tell(clocks: &Clocks, news: &str) -> Result {
    let now = clocks.main().date_time();
    say(&format!("{}  {news}", now.format("%a %R")?));
    Ok(())
}
