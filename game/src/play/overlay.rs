//! What is drawn over the world itself: a target's outline, a wolf's warning, blows and work.

use super::{pointing::Target, running::Running};
use crate::ui::{Area, Ink, Picture, Point, at_origin};
use fyrox::core::{algebra::Vector3, color::Color};
use rummage_sim::{Command, creatures::Mood};

/// How long the number of a blow shows, in seconds, and how many pixels it rises by.
const BLOW_SECONDS: f64 = 0.8;
const BLOW_RISE: f64 = 14.0;
const FLASH_SECONDS: f64 = 0.4;
/// How much the world is darkened while the player sleeps, of 255.
const SLUMBER: u8 = 120;

pub struct Blow {
    /// With none, it fell on the player.
    pub creature: Option<u64>,
    pub damage: f32,
    pub when: f64,
}

impl Running {
    fn on_screen(&self, point: Vector3<f32>) -> Point {
        self.in_ui(self.camera.project(point))
    }

    pub(super) fn paint_overlay(&self, screen: Point, target: Option<&Target>) -> Picture {
        let (mut picture, skin, game) = (Picture::new(screen), &*self.skin, &self.game);
        let over = |feet: Vector3<f32>, metres: f32| self.on_screen(feet + Vector3::y() * metres);
        if game.player().is_asleep {
            picture.fill(
                skin,
                at_origin(screen.add_scalar(1)),
                skin.colour(Ink::Shadow).with_new_alpha(SLUMBER),
            );
        }
        // A room's floor is behind its roof.
        let outlined = target.filter(|it| !matches!(it.command, Command::Come(_)));
        outlined.inspect(|target| self.outline(&mut picture, target));
        let feet = |id| self.set.fauna.feet().find(|(own, _)| *own == id).map(|(_, feet)| feet);
        for (creature, feet) in game.creatures().iter().filter_map(|it| Some((it, feet(it.id)?))) {
            let def = game.content().creatures.get(&creature.kind);
            let whole = def.map_or(creature.health, |def| def.health);
            if creature.health < whole && creature.mood != Mood::Dead {
                let bar =
                    Area { position: over(feet, 1.7) - Point::x() * 10, size: Point::new(20, 4) };
                picture.meter(skin, bar, creature.health / whole, Ink::Bad);
            }
            if creature.mood == Mood::Growling {
                picture.mark(skin, "alert", over(feet, 1.7) - Point::y() * 8, Color::WHITE);
            } else if creature.mood.is_hunting() {
                // Grey on a misty night, it could not be seen coming.
                let name = def.map_or("", |def| &def.name);
                let size = Point::new(skin.width_of(name) + 6, skin.line_height + 2);
                let position = over(feet, 1.7) - Point::new(size.x / 2, size.y + 1);
                picture.fill(skin, Area { position, size }, skin.colour(Ink::Shadow));
                picture.border(skin, Area { position, size }, skin.colour(Ink::Bad));
                picture.text(skin, name, position + Point::new(3, 1), Ink::Bad);
            }
        }
        let player = self.camera.feet();
        for blow in self.blows.iter().filter(|blow| self.clock - blow.when < BLOW_SECONDS) {
            let (age, text) = (self.clock - blow.when, format!("-{:.0}", blow.damage));
            if let Some(feet) = blow.creature.map_or(Some(player), feet) {
                let rise = Point::new(
                    skin.width_of(&text) / 2,
                    12 + (age / BLOW_SECONDS * BLOW_RISE) as i32,
                );
                picture.badge(skin, &text, over(feet, 1.8) - rise);
            }
            for inset in (0..6).filter(|_| blow.creature.is_none() && age < FLASH_SECONDS) {
                let alpha = (200 - 32 * inset) as f64 * (1.0 - age / FLASH_SECONDS);
                picture.border(
                    skin,
                    at_origin(screen).deflate(inset, inset),
                    skin.colour(Ink::Bad).with_new_alpha(alpha as u8),
                );
            }
        }
        if let Some(job) = &game.player().job {
            let bar =
                Area { position: over(player, 2.7) - Point::x() * 14, size: Point::new(28, 5) };
            picture.meter(skin, bar, job.ticks_done as f32 / job.ticks as f32, Ink::Accent);
        }
        picture
    }

    /// A site shows as a whole box, and anything else as the square that it stands on.
    fn outline(&self, picture: &mut Picture, target: &Target) {
        let (skin, bounds, is_site) =
            (&*self.skin, target.bounds, matches!(target.command, Command::Build { .. }));
        let is_refused = self.obstacle(target).is_some();
        let colour = skin.colour(if is_refused {
            Ink::Bad
        } else if is_site {
            Ink::Good
        } else {
            Ink::Accent
        });
        let ring = |y: f32| {
            let (min, max) = (bounds.min, bounds.max);
            [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)]
                .map(|(x, z)| self.on_screen(Vector3::new(x, y, z)))
        };
        let (low, high) = (ring(bounds.min.y), ring(bounds.max.y));
        let ground = match target.command {
            Command::Build { at, .. } => ring(at.offset.y),
            _ => low,
        };
        for (side, next) in (0..4).map(|side| (side, (side + 1) % 4)) {
            picture.line(skin, [ground[side], ground[next]], colour.with_new_alpha(170));
            if is_site {
                picture.shape(
                    skin,
                    &[low[side], low[next], high[next], high[side]],
                    colour.with_new_alpha(36),
                );
                picture.line(skin, [high[side], high[next]], colour);
                picture.line(skin, [ground[side], high[side]], colour.with_new_alpha(170));
            }
        }
        if is_site {
            picture.shape(skin, &high, colour.with_new_alpha(70));
        }
    }
}
