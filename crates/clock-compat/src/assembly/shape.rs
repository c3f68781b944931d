//! Where the days lie in one kind of year.

/// A day as a file names it: one of the file's months, and a place in that month. Both count from
/// 0, and neither need exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day {
    pub(crate) month: i64,
    pub(crate) day: i64,
}

impl Day {
    pub(crate) const NEW_YEAR: Self = Self::new(0, 0);

    pub(crate) const fn new(month: i64, day: i64) -> Self {
        Self { month, day }
    }

    /// The day with this number, from 0, in a year whose months have these lengths.
    pub(crate) fn numbered(mut number: i64, lengths: impl IntoIterator<Item = u32>) -> Self {
        let mut month = 0;
        for length in lengths.into_iter().map(i64::from) {
            if number < length {
                break;
            }
            (month, number) = (month + 1, number - length);
        }
        Self::new(month, number)
    }
}

/// A day as a calendar names it: a part of a month, and a place in that part, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Anchor {
    pub(super) part: usize,
    pub(super) index: u32,
}

impl Anchor {
    /// The position of its part, from 1.
    pub(crate) fn month(self) -> u32 {
        self.part as u32 + 1
    }

    /// Its day of that part, from 1.
    pub(crate) fn day(self) -> u32 {
        self.index + 1
    }
}

/// Days of the year count from 0 here.
pub(crate) struct Shape {
    /// The days before each part, and then those of the whole year.
    pub(super) parts: Vec<u32>,
    /// The same for each of the file's months.
    pub(super) months: Vec<u32>,
}

impl Shape {
    pub(crate) fn days(&self) -> u32 {
        self.parts[self.parts.len() - 1]
    }

    pub(super) fn part_days(&self, part: usize) -> u32 {
        self.parts[part + 1] - self.parts[part]
    }

    /// The days before one of the file's months. A number out of range gives an end of the year.
    pub(crate) fn days_before(&self, month: i64) -> u32 {
        self.months[month.clamp(0, self.months.len() as i64 - 1) as usize]
    }

    pub(crate) fn month_days(&self, month: i64) -> u32 {
        self.days_before(month + 1) - self.days_before(month)
    }

    pub(crate) fn day_of_year(&self, day: Day) -> Option<u32> {
        let exists = (0..self.month_days(day.month).into()).contains(&day.day);
        exists.then(|| self.first_from(day))
    }

    /// As [`day_of_year`](Self::day_of_year), with the place counted back from the month's last
    /// day.
    pub(crate) fn counted_back(&self, day: Day) -> Option<u32> {
        let last = i64::from(self.month_days(day.month)) - 1;
        self.day_of_year(Day::new(day.month, last - day.day))
    }

    /// The first day that is not before `day`. It is the year's length if there is none.
    pub(crate) fn first_from(&self, day: Day) -> u32 {
        self.days_before(day.month) + day.day.clamp(0, self.month_days(day.month).into()) as u32
    }

    pub(crate) fn anchor(&self, day_of_year: u32) -> Option<Anchor> {
        let part = self.parts.partition_point(|&before| before <= day_of_year) - 1;
        let index = day_of_year - self.parts[part];
        (day_of_year < self.days()).then_some(Anchor { part, index })
    }

    pub(crate) fn day_of(&self, anchor: Anchor) -> Option<u32> {
        (anchor.index < self.part_days(anchor.part)).then(|| self.parts[anchor.part] + anchor.index)
    }
}
