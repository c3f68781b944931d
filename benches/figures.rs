//! Times and ratios, as the tables print them.

pub(crate) fn time_text(nanos: f64) -> String {
    match nanos {
        ..1e3 => format!("{} ns", rounded(nanos)),
        ..1e6 => format!("{} µs", rounded(nanos / 1e3)),
        _ => format!("{} ms", rounded(nanos / 1e6)),
    }
}

/// To three significant digits.
pub(crate) fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).max(0.0) as usize;
    format!("{value:.decimals$}")
}
