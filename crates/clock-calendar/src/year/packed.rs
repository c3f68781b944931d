//! The years of a cycle that is too long for a table entry each.
//!
//! Years lie in blocks. A block has a running total, and one word for each bit of a shape's index,
//! in which each year has one bit. So the years of one shape are counted a word at a time, and a
//! calendar with two shapes of year takes under three bits a year.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::shape::{Tally, YearShape};

const BLOCK_YEARS: usize = u128::BITS as usize;

/// The default is empty, for a cycle that has a table.
#[derive(Debug, Default)]
pub(super) struct PackedYears {
    /// From the start of the cycle to the start of each block.
    before: Box<[Tally<i64>]>,
    /// `shape_bits` words for each block, the lowest bit's first.
    words: Box<[u128]>,
    shape_bits: usize,
}

impl PackedYears {
    /// `order` gives the shape of each year of the cycle. Also returns what the whole cycle holds.
    pub(super) fn new(shapes: &[YearShape], order: &[u8]) -> (Self, Tally<i64>) {
        let shape_bits = shapes.len().next_power_of_two().ilog2() as usize;
        let mut total = Tally::default();
        let mut before = Vec::new();
        let mut words = Vec::new();
        for block in order.chunks(BLOCK_YEARS) {
            before.push(total);
            let first_word = words.len();
            for bit in 0..shape_bits {
                let last_first = block.iter().rev();
                words.push(
                    last_first.fold(0, |word, shape| word << 1 | u128::from(shape >> bit & 1)),
                );
            }
            let all_years = u128::MAX >> (BLOCK_YEARS - block.len());
            add_years(&mut total, shapes, &words[first_word..], all_years);
        }
        let packed = Self {
            before: before.into(),
            words: words.into(),
            shape_bits,
        };
        (packed, total)
    }

    /// What the cycle holds before its year at `index`, and the index of that year's shape.
    pub(super) fn get(&self, shapes: &[YearShape], index: usize) -> (Tally<i64>, u8) {
        let (block, place) = (index / BLOCK_YEARS, (index % BLOCK_YEARS) as u32);
        let words = &self.words[block * self.shape_bits..][..self.shape_bits];
        let mut before = self.before[block];
        add_years(&mut before, shapes, words, (1 << place) - 1);
        (before, shape_at(words, place))
    }
}

fn shape_at(words: &[u128], place: u32) -> u8 {
    let highest_first = words.iter().rev();
    highest_first.fold(0, |shape, word| shape << 1 | (word >> place & 1) as u8)
}

/// Adds the years of one block whose bits are set in `years`, one shape at a time.
fn add_years(tally: &mut Tally<i64>, shapes: &[YearShape], words: &[u128], mut years: u128) {
    while years != 0 {
        let shape = shape_at(words, years.trailing_zeros());
        let mut alike = years;
        for (bit, &word) in words.iter().enumerate() {
            alike &= if shape >> bit & 1 == 1 { word } else { !word };
        }
        tally.add_years(&shapes[usize::from(shape)], alike.count_ones());
        years &= !alike;
    }
}
