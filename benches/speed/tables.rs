//! The results, as Markdown. A row whose sides were not both timed is left out.

use crate::churn::{LARGE_COUNTS, SMALL_COUNTS};
use crate::features::THING_COUNTS;
use crate::figures::{rounded, time_text};
use crate::mode::is_measuring;
use crate::rows::{COMPARISONS, FEATURES, GROWTH};
use crate::runner::Runner;

pub(crate) fn print(runner: &Runner) {
    if !is_measuring() {
        return;
    }
    print_features(runner);
    print_comparisons(runner);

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

fn print_features(runner: &Runner) {
    println!("\n| Work | Things | Ours | Peer | Theirs | Ratio |");
    println!("| --- | --: | --: | --- | --: | --: |");
    for (work, peer, name) in FEATURES {
        for count in THING_COUNTS {
            let ours = runner.nanos(&format!("{name}_ours_{count}"));
            if let Some((ours, theirs)) = ours.zip(runner.nanos(&format!("{name}_{count}"))) {
                print_ratio(&format!("{work} | {count}"), ours, peer, theirs);
            }
        }
    }
}

fn print_comparisons(runner: &Runner) {
    println!("\n| Work | Ours | Peer | Theirs | Ratio |\n| --- | --: | --- | --: | --: |");
    for row in COMPARISONS {
        let fastest = row
            .theirs
            .iter()
            .map(|name| runner.nanos(name))
            .collect::<Option<Vec<f64>>>();
        let fastest = fastest.and_then(|times| times.into_iter().min_by(f64::total_cmp));
        let (Some(ours), Some(theirs)) = (runner.nanos(row.ours), fastest) else {
            continue;
        };
        print_ratio(row.work, ours / row.shared_by, row.peer, theirs);
    }
}

fn print_ratio(work: &str, ours: f64, peer: &str, theirs: f64) {
    let (ratio, ours, theirs) = (rounded(ours / theirs), time_text(ours), time_text(theirs));
    println!("| {work} | {ours} | {peer} | {theirs} | {ratio} |");
}

fn print_times<const N: usize>(runner: &Runner, heading: &str, names: [String; N]) {
    let times = names.iter().map(|name| runner.nanos(name).map(time_text));
    if let Some(times) = times.collect::<Option<Vec<String>>>() {
        println!("| {heading} | {} |", times.join(" | "));
    }
}
