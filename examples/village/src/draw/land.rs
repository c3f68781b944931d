//! The land: hills, buildings, the field and a festival's decorations.

use std::f64::consts::{PI, TAU};

use anyhow::Result;
use clock_host::{DateTime, Rate};

use super::canvas::{Canvas, Rgb, lit, mix, noise};
use super::sky::{Light, days};
use crate::field::{self, CROPS};
use crate::game::Village;
use crate::town::{self, Walk};

const COTTAGE: &[&str] = &[
    "         c   ",
    "   rrrrrrcr  ",
    "  rrrrrrrrrr ",
    " RRRRRRRRRRRR",
    "  wwwwwwwwww ",
    "  wggwwwwddw ",
    "  wggwwwwddw ",
    "  WWWWWWWddW ",
];
const SHOP: &[&str] = &[
    "   bbbbbbbbb   ",
    "  bbbbbbbbbbb  ",
    " BBBBBBBBBBBBB ",
    "  wwgwwgwwgww  ",
    "  wwwwwwwwwww  ",
    " aAaAaAaAaAaAa ",
    "  wssssswwoow  ",
    "  wssssswwoow  ",
    "  WWWWWWWWooW  ",
];
const MILL: &[&str] = &[
    "   r   ", "  rrr  ", " RRRRR ", "  wwW  ", "  wwW  ", " wwwWW ", " wwgWW ", " wwwWW ",
    "wwwwwWW", "wwwdwWW", "wwwdwWW",
];
const TREE: &[&str] = &[
    "  lll  ", " llflL ", "lflllLL", "llllfLL", " lLLLL ", "   d   ", "   d   ",
];
const MILLER: &[&str] = &["RRR", " w ", "aaa", "d d"];
/// One for each of a crop's stages. `*` is the crop's own colour.
const PLANT: [&[&str]; 4] = [&[" p "], &["p p", " p "], &["p*p", "ppp"], &["p*p", "***"]];

pub(super) const CROP_COLOURS: [Rgb; CROPS.len()] = [0xf0587a, 0xb6e85c, 0xf5d96b, 0xff9330];
const FESTIVE: [Rgb; 4] = [0xff6b81, 0xffd75e, 0x6fe0d0, 0xc79bff];
const LAMP: Rgb = 0xffd978;

struct Scene<'a> {
    canvas: &'a mut Canvas,
    now: DateTime<'a>,
    /// The row on which the buildings stand.
    ground: i32,
    light: Light,
    grass: Rgb,
    leaves: Rgb,
    blossom: Rgb,
    shop_is_open: bool,
}

pub(super) fn paint(
    canvas: &mut Canvas,
    village: &Village,
    ground: i32,
    light: Light,
) -> Result<()> {
    let now = village.clock().date_time();
    let (grass, leaves, blossom) = match now.season().map(|season| season.name()) {
        Some("Spring") => (0x6dbb55, 0x4a9e4c, 0xffc4dc),
        Some("Autumn") => (0xa8a248, 0xd8772e, 0xf2c14a),
        Some("Winter") => (0xe4edf5, 0x4d7a6c, 0xffffff),
        _ => (0x58a840, 0x2f8440, 0x5cb04c),
    };
    let shop_is_open = town::SHOP.bind(now.calendar())?.is_open(now.timestamp());
    let is_festival = now.festivals().next().is_some();
    let mut scene = Scene {
        canvas,
        now,
        ground,
        light,
        grass,
        leaves,
        blossom,
        shop_is_open,
    };

    if is_festival {
        scene.fireworks();
    }
    scene.hills();
    if is_festival {
        scene.bunting();
    }
    scene.buildings();
    scene.miller(&town::millers_walk(&village.time)?);
    for (plot, (crop, _)) in CROPS.into_iter().enumerate() {
        let growth = field::growth(&village.time, crop)?;
        scene.plot(plot, growth.stage().index(), growth.rate() == Rate::ZERO);
    }
    Ok(())
}

/// How far across the scene a place is.
fn site(place: &str) -> f64 {
    match place {
        "cottage" => 0.16,
        "shop" => 0.49,
        "mill" => 0.8,
        _ => 0.33,
    }
}

impl Scene<'_> {
    fn hills(&mut self) {
        let (ground, ambient) = (self.ground, self.light.ambient);
        let far = mix(lit(0x5a76a0, ambient), self.light.horizon, 0.35);
        let near = mix(
            lit(mix(self.grass, 0x2c6658, 0.55), ambient),
            self.light.horizon,
            0.1,
        );
        for x in 0..self.canvas.width {
            let along = f64::from(x) / f64::from(self.canvas.width);
            let ridge = |share: f64| ground - (f64::from(ground) * share) as i32;
            let far_top =
                ridge(0.24 + 0.09 * (along * 9.0 - 2.2).sin() + 0.035 * (along * 23.0).sin());
            self.canvas.fill(x..x + 1, far_top..ground, far);
            self.canvas.fill(
                x..x + 1,
                ridge(0.13 + 0.05 * (along * 7.0 + 1.0).sin())..ground,
                near,
            );
            for y in ground - 1..self.canvas.height {
                let colour = match noise(x, y) {
                    _ if y == ground => 0xc9ae82,
                    0.985.. => self.blossom,
                    ..0.14 => mix(self.grass, self.leaves, 0.4),
                    _ => self.grass,
                };
                self.canvas.set(x, y, lit(colour, ambient));
            }
        }
    }

    fn buildings(&mut self) {
        if self.canvas.width >= 64 {
            for place in [0.04, 0.33, 0.64, 0.96] {
                self.stand(self.canvas.across(place), self.ground, TREE, 0);
            }
        }
        for (place, sprite) in [("cottage", COTTAGE), ("shop", SHOP), ("mill", MILL)] {
            self.stand(self.canvas.across(site(place)), self.ground, sprite, 0);
        }
        let hub = (self.canvas.across(site("mill")), self.ground - 9);
        for sail in 0..4 {
            let (sin, cos) = (days(self.now) * 6.0 * TAU + f64::from(sail) * PI / 2.0).sin_cos();
            for (length, offset, colour) in (2..=6)
                .map(|at| (at, 1.0, 0xfff6e4))
                .chain((0..=6).map(|at| (at, 0.0, 0x6b4630)))
            {
                let (x, y) = (
                    cos * f64::from(length) - sin * offset,
                    sin * f64::from(length) + cos * offset,
                );
                self.canvas.set(
                    hub.0 + x.round() as i32,
                    hub.1 + y.round() as i32,
                    lit(colour, self.light.ambient),
                );
            }
        }
    }

    fn miller(&mut self, walk: &Walk) {
        let is_indoors = walk.to == "cottage" && walk.progress >= 1.0;
        if !is_indoors {
            let (from, to) = (site(&walk.from), site(&walk.to));
            let x = self.canvas.across(from + (to - from) * walk.progress);
            self.stand(x, self.ground + 1, MILLER, 0);
        }
    }

    fn stand(&mut self, x: i32, base: i32, sprite: &[&str], crop: Rgb) {
        let Self {
            light,
            leaves,
            blossom,
            shop_is_open,
            ..
        } = *self;
        self.canvas.sprite(x, base, sprite, |letter| {
            let colour = match letter {
                // Lamps give their own light.
                'g' => {
                    return Some(mix(
                        lit(0x7fb2d8, light.ambient),
                        LAMP,
                        light.darkness * 3.0,
                    ));
                }
                's' | 'o' if shop_is_open => return Some(LAMP),
                's' => 0x76706c,
                'd' | 'o' => 0x6b4630,
                'r' => 0xc4553f,
                'R' => 0x963c30,
                'b' => 0x4f6d9c,
                'B' => 0x3a5078,
                'w' => 0xf2e6cc,
                'W' => 0xc4b498,
                'c' => 0x80787a,
                'a' => 0xe04f4f,
                'A' => 0xffffff,
                'l' => leaves,
                'L' => mix(leaves, 0x10302c, 0.3),
                'f' => blossom,
                'p' => 0x4fb548,
                '*' => crop,
                _ => return None,
            };
            Some(lit(colour, light.ambient))
        });
    }

    fn plot(&mut self, plot: usize, stage: usize, is_dry: bool) {
        let plants = ((self.canvas.width / CROPS.len() as i32 - 3) / 4).max(1);
        let left = self.canvas.across((plot as f64 + 0.5) / CROPS.len() as f64) - plants * 2;
        let rows = ((self.canvas.height - self.ground - 4) / 3).clamp(1, 3);
        let top = self.ground + 2 + i32::from(rows > 1);
        let soil = lit(if is_dry { 0xa88a5c } else { 0x553a2a }, self.light.ambient);
        self.canvas
            .fill(left..left + plants * 4 + 1, top..top + rows * 3 + 1, soil);
        for row in 1..=rows {
            for plant in 0..plants {
                let sprite = PLANT[stage.min(PLANT.len() - 1)];
                self.stand(
                    left + 2 + plant * 4,
                    top + row * 3,
                    sprite,
                    CROP_COLOURS[plot],
                );
            }
        }
    }

    fn bunting(&mut self) {
        for ends in [["cottage", "shop"], ["shop", "mill"]] {
            let [from, to] = ends.map(|place| self.canvas.across(site(place)));
            for x in from..to {
                let y = self.ground - 12
                    + (3.0 * (f64::from(x - from) / f64::from(to - from) * PI).sin()) as i32;
                self.canvas
                    .blend(x, y, lit(0x40302c, self.light.ambient), 0.6);
                if x % 2 == 0 {
                    self.canvas
                        .set(x, y + 1, FESTIVE[x as usize / 2 % FESTIVE.len()]);
                }
            }
            for pole in [from, to] {
                self.canvas.fill(
                    pole..pole + 1,
                    self.ground - 12..self.ground,
                    lit(0x6b4630, self.light.ambient),
                );
            }
        }
    }

    fn fireworks(&mut self) {
        for (rocket, colour) in (0..3).zip(FESTIVE) {
            let time = self.now.day_fraction() * 24.0 + f64::from(rocket) / 3.0;
            let (burst, age) = (time as i32, time.fract());
            let x = self
                .canvas
                .across(0.15 + 0.25 * f64::from(rocket) + 0.2 * noise(burst, rocket));
            let y = (f64::from(self.ground) * (0.18 + 0.22 * noise(rocket, burst))) as i32;
            let opacity = (self.light.darkness * 2.5 - 0.8).clamp(0.0, 1.0) * (1.0 - age * age);
            for spark in 0..12 {
                let (sin, cos) = (f64::from(spark) * TAU / 12.0).sin_cos();
                for (share, brightness) in [(0.65, 0.4), (1.0, 1.0)] {
                    let reach = age.sqrt() * share * f64::from(self.ground) / 6.0;
                    let (dx, dy) = ((cos * reach).round() as i32, (sin * reach).round() as i32);
                    self.canvas
                        .blend(x + dx, y + dy, colour, opacity * brightness);
                }
            }
        }
    }
}
