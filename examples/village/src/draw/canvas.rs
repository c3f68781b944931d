//! Pixels in a terminal: each cell shows two, as the colours of an upper half block.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;

/// `0xRRGGBB`.
pub(super) type Rgb = u32;

fn combine(first: Rgb, second: Rgb, channel: impl Fn(f64, f64) -> f64) -> Rgb {
    let (first, second) = (first.to_be_bytes(), second.to_be_bytes());
    Rgb::from_be_bytes(
        [0, 1, 2, 3].map(|index| channel(first[index].into(), second[index].into()).round() as u8),
    )
}

pub(super) fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    combine(from, to, |from, to| {
        from + (to - from) * share.clamp(0.0, 1.0)
    })
}

/// How `colour` looks in `light`.
pub(super) fn lit(colour: Rgb, light: Rgb) -> Rgb {
    combine(colour, light, |colour, light| colour * light / 255.0)
}

/// A number from 0 towards 1 that looks random, but is always the same for one place.
pub(super) fn noise(x: i32, y: i32) -> f64 {
    let seed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    let stirred = (seed ^ (seed >> 15)).wrapping_mul(0x2c1b_3c6d);
    f64::from((stirred ^ (stirred >> 13)).wrapping_mul(0x297a_2d39) >> 8) / f64::from(1 << 24)
}

pub(super) struct Canvas {
    pub(super) width: i32,
    pub(super) height: i32,
    /// Large terminals get larger pixels, so that the village still fills the view.
    zoom: i32,
    pixels: Vec<Rgb>,
}

impl Canvas {
    pub(super) fn covering(area: Rect) -> Self {
        let (width, height) = (i32::from(area.width), i32::from(area.height) * 2);
        let zoom = (width / 72).min(height / 40).max(1);
        let (width, height) = ((width + zoom - 1) / zoom, (height + zoom - 1) / zoom);
        Self {
            width,
            height,
            zoom,
            pixels: vec![0; width as usize * height as usize],
        }
    }

    /// The column that lies `share` of the way across.
    pub(super) fn across(&self, share: f64) -> i32 {
        (f64::from(self.width) * share) as i32
    }

    pub(super) fn blend(&mut self, x: i32, y: i32, colour: Rgb, opacity: f64) {
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            let pixel = &mut self.pixels[(y * self.width + x) as usize];
            *pixel = mix(*pixel, colour, opacity);
        }
    }

    pub(super) fn set(&mut self, x: i32, y: i32, colour: Rgb) {
        self.blend(x, y, colour, 1.0);
    }

    pub(super) fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, colour: Rgb) {
        rows.for_each(|y| columns.clone().for_each(|x| self.set(x, y, colour)));
    }

    /// Paints around a centre. `paint` takes a pixel's offset from it, and gives a colour and an
    /// opacity.
    pub(super) fn around(
        &mut self,
        (x, y): (i32, i32),
        reach: i32,
        paint: impl Fn(f64, f64) -> (Rgb, f64),
    ) {
        for dy in -reach..=reach {
            for dx in -reach..=reach {
                let (colour, opacity) = paint(dx.into(), dy.into());
                self.blend(x + dx, y + dy, colour, opacity);
            }
        }
    }

    /// Stands a picture on row `base`, centred on column `x`. Letters with no colour are
    /// see-through.
    pub(super) fn sprite(
        &mut self,
        x: i32,
        base: i32,
        rows: &[&str],
        colour: impl Fn(char) -> Option<Rgb>,
    ) {
        for (y, row) in (base - rows.len() as i32..).zip(rows) {
            for (x, letter) in (x - row.len() as i32 / 2..).zip(row.chars()) {
                if let Some(colour) = colour(letter) {
                    self.set(x, y, colour);
                }
            }
        }
    }
}

impl Widget for &Canvas {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let pixel = |x: i32, y: i32| {
            Color::from_u32(self.pixels[(y / self.zoom * self.width + x / self.zoom) as usize])
        };
        for position in area.positions() {
            let (x, y) = (
                i32::from(position.x - area.x),
                i32::from(position.y - area.y) * 2,
            );
            buffer[position]
                .set_char('▀')
                .set_fg(pixel(x, y))
                .set_bg(pixel(x, y + 1));
        }
    }
}

pub(super) fn reduce_to_256_colours(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        (cell.fg, cell.bg) = (nearest_of_256(cell.fg), nearest_of_256(cell.bg));
    }
}

/// Entries 16 to 231 of the palette are a cube of six levels, and the 24 after them are greys.
fn nearest_of_256(colour: Color) -> Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let Color::Rgb(red, green, blue) = colour else {
        return colour;
    };
    let wanted = [red, green, blue];
    let error = |got: [u8; 3]| {
        (0..3)
            .map(|index| u32::from(got[index].abs_diff(wanted[index])).pow(2))
            .sum::<u32>()
    };
    let cube = wanted.map(|value| {
        (0..6)
            .min_by_key(|&step| LEVELS[step].abs_diff(value))
            .unwrap_or(0)
    });
    let grey =
        ((wanted.map(u16::from).iter().sum::<u16>() / 3).saturating_sub(3) / 10).min(23) as u8;
    if error([8 + 10 * grey; 3]) < error(cube.map(|step| LEVELS[step])) {
        Color::Indexed(232 + grey)
    } else {
        Color::Indexed((16 + 36 * cube[0] + 6 * cube[1] + cube[2]) as u8)
    }
}
