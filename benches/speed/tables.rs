//! The results, as Markdown. A row whose sides were not both timed is left out.

use crate::churn::{LARGE_COUNTS, SMALL_COUNTS};
use crate::figures::{rounded, time_text};
use crate::mode::is_measuring;
use crate::rows::{GROWTH, OTHERS, Row, TARGETS};
use crate::runner::Runner;

pub(crate) fn print(runner: &Runner) {
    if !is_measuring() {
        return;
    }
    for rows in [TARGETS, OTHERS] {
        print_ratios(runner, rows);
    }

    println!(
        "\n| Pending | Ours | `BinaryHeap` | dary_heap | radix-heap |\n| --: | --: | --: | --: | --: |"
    );
    for count in SMALL_COUNTS.into_iter().chain(LARGE_COUNTS) {
        let sides = ["ours", "binary_heap", "dary_heap", "radix_heap"];
        print_times(
            runner,
            &count.to_string(),
            sides.map(|side| format!("churn_{side}_{count}")),
        );
    }

    println!("\n| Work | 1× is | 1× | 10× | 100× |\n| --- | --: | --: | --: | --: |");
    for (work, name, counts) in GROWTH {
        let heading = format!("{work} | {}", counts[0]);
        print_times(
            runner,
            &heading,
            counts.map(|count| format!("{name}_{count}")),
        );
    }
}

fn print_ratios(runner: &Runner, rows: &[Row]) {
    println!(
        "\n| Work | Ours | Peer | Theirs | Ratio | Target |\n| --- | --: | --- | --: | --: | --- |"
    );
    for row in rows {
        let fastest = row
            .theirs
            .iter()
            .map(|name| runner.nanos(name))
            .collect::<Option<Vec<f64>>>();
        let fastest = fastest.and_then(|times| times.into_iter().min_by(f64::total_cmp));
        let (Some(ours), Some(theirs)) = (runner.nanos(row.ours), fastest) else {
            continue;
        };
        let ours = ours / row.shared_by;
        let ratio = ours / theirs;
        let verdict = row.target.map(|target| verdict(ratio, target));
        let (ours, theirs, ratio) = (time_text(ours), time_text(theirs), rounded(ratio));
        println!(
            "| {} | {ours} | {} | {theirs} | {ratio} | {} |",
            row.work,
            row.peer,
            verdict.unwrap_or_default()
        );
    }
}

fn print_times<const N: usize>(runner: &Runner, heading: &str, names: [String; N]) {
    let times = names.iter().map(|name| runner.nanos(name).map(time_text));
    if let Some(times) = times.collect::<Option<Vec<String>>>() {
        println!("| {heading} | {} |", times.join(" | "));
    }
}

fn verdict(ratio: f64, target: f64) -> String {
    let word = if ratio <= target { "met" } else { "**missed**" };
    format!("{target}, {word}")
}
