use clap::Parser;

use crate::place::OneLine;

/// As [`Parser::parse`], but an argument that an error quotes has its control characters escaped.
pub fn parse_arguments<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        let escaped = std::env::args_os().map(|it| OneLine(&it.to_string_lossy()).to_string());
        T::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}
