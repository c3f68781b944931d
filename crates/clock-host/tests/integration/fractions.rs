//! A clock in exact fractions, written from the manual. It has no carries, tables or inverses.

use clock_host::Rate;
use num_bigint::BigInt;
use num_rational::BigRational;

pub type Exact = BigRational;

pub fn exact(number: impl Into<BigInt>) -> Exact {
    Exact::from_integer(number.into())
}

pub fn exact_rate(rate: Rate) -> Exact {
    exact(rate.numerator()) / exact(rate.denominator())
}

pub fn floor(value: &Exact) -> i64 {
    value.floor().to_integer().try_into().unwrap()
}

/// The corners of a piecewise-linear function over one day, and so over all days.
#[derive(Clone, Debug)]
struct Line(Vec<(Exact, Exact)>);

impl Line {
    fn at(&self, x: Exact) -> Exact {
        let (first, last) = (&self.0[0].0, &self.0[self.0.len() - 1].0);
        let whole_days = ((&x - first) / (last - first)).floor() * (last - first);
        let x = x - &whole_days;
        let piece = self.0.windows(2).find(|piece| x < piece[1].0).unwrap();
        let ((x0, y0), (x1, y1)) = (&piece[0], &piece[1]);
        whole_days + y0 + (x - x0) * (y1 - y0) / (x1 - x0)
    }

    fn turned(&self) -> Self {
        Self(self.0.iter().map(|(x, y)| (y.clone(), x.clone())).collect())
    }
}

#[derive(Clone, Debug)]
pub struct ExactClock {
    pub speed: Exact,
    pub is_paused: bool,
    day: i64,
    /// Each part's start in microseconds, in order, and its share.
    shares: Vec<(i64, u32)>,
    even_to_reading: Line,
    /// All the host time so far, at the speeds that it had.
    driven: Exact,
    /// What takes the whole microseconds of `driven` to even time.
    offset: Exact,
}

impl ExactClock {
    pub fn new(day: i64) -> Self {
        Self {
            speed: exact(1),
            is_paused: false,
            day,
            shares: vec![(0, 1)],
            even_to_reading: Line(vec![(exact(0), exact(0)), (exact(day), exact(day))]),
            driven: exact(0),
            offset: exact(0),
        }
    }

    pub fn now(&self) -> i64 {
        self.now_after(0)
    }

    pub fn now_after(&self, host_micros: i64) -> i64 {
        floor(
            &self
                .even_to_reading
                .at(self.driven_after(host_micros).floor() + &self.offset),
        )
    }

    pub fn drive(&mut self, host_micros: i64) {
        self.driven = self.driven_after(host_micros);
    }

    fn driven_after(&self, host_micros: i64) -> Exact {
        &self.driven + exact(if self.is_paused { 0 } else { host_micros }) * &self.speed
    }

    pub fn jump_to(&mut self, reading: i64) {
        if reading != self.now() {
            self.put_at(reading);
        }
    }

    /// An empty list makes the day even.
    pub fn set_shares(&mut self, shares: &[(i64, u32)]) {
        let shares = if shares.is_empty() { &[(0, 1)] } else { shares };
        if shares == self.shares {
            return;
        }
        let now = self.now();
        let total: u64 = shares.iter().map(|part| u64::from(part.1)).sum();
        let mut even = exact(0);
        let mut corners = Vec::new();
        for &(start, share) in shares {
            corners.push((even.clone(), exact(start)));
            even += exact(self.day) * exact(share) / exact(total);
        }
        corners.push((even, exact(shares[0].0 + self.day)));
        (self.shares, self.even_to_reading) = (shares.to_vec(), Line(corners));
        self.put_at(now);
    }

    fn put_at(&mut self, reading: i64) {
        self.offset = self.even_to_reading.turned().at(exact(reading)) - self.driven.floor();
    }
}
