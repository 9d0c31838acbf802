//! Flames, smoke, rain and snow, as cards. Each is a function of the clock, so none has any state.

use super::{
    Batch,
    mesh::{MeshBuilder, PLAIN, Vertex},
};
use crate::atlas::Atlas;
use fyrox::core::{
    algebra::{Vector2, Vector3},
    math::Rect,
};
use rand::RngExt;
use rummage_sim::{content::Weather, world::seeded_rng};
use std::sync::LazyLock;
use strum::{EnumIter, IntoStaticStr};

type Point = Vector3<f32>;

/// In metres: the square over which the drops repeat, which divides the origin's step, and how
/// far they fall.
const TILE: f32 = 64.0;
const FALL: f32 = 9.0;
/// In metres a second.
const RAIN_SPEED: f64 = 13.0;
const SNOW_SPEED: f64 = 1.3;
/// The share of a raindrop's time for which it is a splash.
const SPLASH: f32 = 0.25;
/// How many steps of the wind a puff of smoke and a spark last.
const PUFF_STEPS: u32 = 30;
const SPARK_STEPS: u32 = 9;

/// Each drop's place in the tile and its phase, from 0 to 1.
static DROPS: LazyLock<Vec<[f32; 3]>> =
    LazyLock::new(|| seeded_rng(&[]).random_iter().take(3600).collect());

/// Each is a strip of frames.
#[derive(Clone, Copy, EnumIter, IntoStaticStr)]
#[strum(prefix = "textures/effects/", suffix = ".png", serialize_all = "snake_case")]
pub enum Effect {
    Flame,
    Spark,
    Smoke,
    Rain,
    Splash,
    Snowflake,
}

impl Effect {
    fn frames(self) -> u32 {
        match self {
            Self::Flame | Self::Smoke => 6,
            Self::Spark | Self::Splash | Self::Snowflake => 3,
            Self::Rain => 2,
        }
    }
}

pub struct Particles<'a>(MeshBuilder<'a>);

impl<'a> Particles<'a> {
    /// One part, or none if `add` adds nothing.
    pub fn batch(atlas: &'a Atlas, add: impl FnOnce(&mut Self)) -> Batch {
        let mut particles = Self(MeshBuilder::new(atlas));
        add(&mut particles);
        particles.0.end_part(false);
        particles.0.finish()
    }

    fn add(&mut self, effect: Effect, frame: u32, foot: Point) {
        let strip = self.0.atlas.place(<&str>::from(effect));
        let width = (strip.w() / effect.frames() as i32).max(1);
        let left = strip.x() + width * (frame % effect.frames()) as i32;
        let mut vertex = Vertex::still(foot, Point::y(), foot.y + 1.0, PLAIN, false);
        vertex.spread.w = Vertex::NEVER_BURIED;
        let pivot = Vector2::new((width / 2) as f32, 0.0);
        self.0.picture(vertex, Rect::new(left, strip.y(), width, strip.h()), pivot);
    }

    pub fn flames(&mut self, at: Point, step: u32) {
        self.add(Effect::Flame, step, at);
        for spark in 0..4 {
            let (age, [x, z]) = life(step + spark * 7, SPARK_STEPS, spark);
            let flown = Point::new(x * 0.6, 1.6, z * 0.6) * age + Point::y() * 0.7;
            self.add(Effect::Spark, (age * 3.0) as u32, at + flown);
        }
    }

    pub fn smoke(&mut self, at: Point, step: u32, wind: f32) {
        for puff in 0..6 {
            let (age, [x, z]) = life(step + puff * PUFF_STEPS / 6, PUFF_STEPS, puff);
            let blown = Point::new(x * 0.4 + wind * 4.0 * age, 4.5, z * 0.4 - wind * 2.0 * age);
            self.add(Effect::Smoke, (age.sqrt() * 6.0) as u32, at + blown * age);
        }
    }

    /// Around someone who stands in water at `at`. `right` is that of the screen.
    pub fn wake(&mut self, at: Point, right: Point, step: u32) {
        for (index, aside) in (0..).zip([-0.45, -0.15, 0.2, 0.45]) {
            let nearer = right.cross(&Point::y()) * (0.6 - f32::abs(aside));
            self.add(Effect::Splash, step + index, at + right * aside + nearer);
        }
    }

    /// The rain and snow around `focus`. `shows` is given where a drop is, and where it will land.
    pub fn fall(
        &mut self,
        weather: &Weather,
        focus: Point,
        seconds: f64,
        shows: impl Fn(Point, Point) -> bool,
    ) {
        let kinds = [(weather.rain, RAIN_SPEED, true), (weather.snow, SNOW_SPEED, false)];
        for (amount, speed, is_rain) in kinds {
            let rounds = seconds * speed / f64::from(FALL);
            for (index, [x, z, phase]) in
                (0..).zip(&DROPS[..(amount * DROPS.len() as f32) as usize])
            {
                let round = rounds + f64::from(*phase);
                // It lands somewhere else each time.
                let hop = Vector2::new(0.377, 0.613) * (round % 64.0).floor() as f32;
                let tiled = (Vector2::new(*x, *z) + hop) * TILE - focus.xz();
                let near = tiled.map(|metres| metres.rem_euclid(TILE) - TILE / 2.0);
                let landing = focus + near.insert_row(1, 0.0);
                let left = 1.0 - round.fract() as f32 * if is_rain { 1.0 + SPLASH } else { 1.0 };
                let flutter = if is_rain { 0.0 } else { (left * 14.0 + phase * 40.0).sin() * 0.25 };
                let slant = Point::new(-0.35 * weather.wind, 1.0, 0.2 * weather.wind);
                let at = landing + slant * left.max(0.0) * FALL + Point::x() * flutter;
                if !shows(at, landing) {
                    continue;
                }
                match is_rain {
                    true if left < 0.0 => {
                        self.add(Effect::Splash, (-left / SPLASH * 2.99) as u32, at)
                    }
                    true => self.add(Effect::Rain, index, at),
                    false => self.add(Effect::Snowflake, index, at),
                }
            }
        }
    }
}

/// The age, from 0 to 1, of a thing that is born again every `steps`, and its aim in this life.
fn life(step: u32, steps: u32, which: u32) -> (f32, [f32; 2]) {
    let aim: [f32; 2] = seeded_rng(&[(step / steps).into(), which.into()]).random();
    ((step % steps) as f32 / steps as f32, aim.map(|share| share * 2.0 - 1.0))
}
