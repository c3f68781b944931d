//! A program with none of our crates, to compare sizes with.

fn main() {
    println!("Rust works");
}
