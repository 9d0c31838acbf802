//! What a click on the land itself does: gather, drink, strike, build or go indoors. Things and windows are
//! the desk's.

use super::running::Running;
use crate::{
    sight,
    ui::{Ink, Row},
};
use fyrox::core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox};
use rummage_sim::{
    Command, Placed, Refusal, Site,
    content::{FoliageShape, Part, PropDef},
    creatures::Mood,
    world::{CabinPlan, Position, PropKey, afloat},
};

/// In metres: how far from the ground under the pointer a tree's foot can be.
const LEAN: f32 = 5.0;
const CREATURE: f32 = 0.7;

pub struct Target {
    pub label: String,
    pub command: Command,
    /// In the scene.
    pub bounds: AxisAlignedBoundingBox,
}

fn standing(foot: Vector3<f32>, half: [f32; 2], heights: [f32; 2]) -> AxisAlignedBoundingBox {
    AxisAlignedBoundingBox::from_min_max(
        foot + Vector3::new(-half[0], heights[0], -half[1]),
        foot + Vector3::new(half[0], heights[1], half[1]),
    )
}

/// The radius and the height within which a click counts. A tree's top is left out, or it would
/// hide all that is behind it.
fn girth(def: &PropDef) -> (f32, f32) {
    let is_low = |shape| matches!(shape, FoliageShape::Tuft | FoliageShape::Grass);
    let crowns = def
        .foliage
        .iter()
        .filter(|it| !is_low(it.shape))
        .map(|it| (it.radius.clamp(0.55, 0.8), it.height[1] + 0.3));
    let solids = def.solids.iter().map(|it| (it.radius * 0.8, it.length.min(it.radius * 8.0)));
    let (radius, height) =
        crowns.chain(solids).fold((0.35_f32, 0.4_f32), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    (radius, height.min(3.5))
}

impl Running {
    /// The ground or the water that shows under the pointer.
    pub(super) fn ground_pointed_at(&self) -> Option<Position> {
        let (ray, land, here) =
            (self.camera.ray(self.pointer?), self.game.land(), self.game.player().position);
        let feet = here.relative_to(self.camera.origin());
        let at_height =
            |height: f32| here.moved(ray.get_point((height - ray.origin.y) / ray.dir.y) - feet);
        let settle = |place: Position, _| {
            at_height(afloat(land.ground_near(place).0, land.water_at(place.chunk)))
        };
        Some((0..3).fold(at_height(feet.y), settle))
    }

    pub(super) fn target(&self) -> Option<Target> {
        let ground = self.ground_pointed_at().filter(|_| {
            self.desk.is_idle()
                && !self.menus.is_open()
                && !self.map.is_open
                && self.slot_pointed_at().is_none()
        })?;
        let (game, ray, origin) =
            (&self.game, self.camera.ray(self.pointer?), self.camera.origin());
        if let Some(recipe) =
            self.placing.as_ref().and_then(|id| Some((id, game.content().recipes.get(id)?)))
        {
            let (label, site) = (recipe.1.name(game.content()).into(), game.site(recipe.1, ground));
            return Some(Target {
                label,
                command: Command::Build { recipe: recipe.0.clone(), at: site.at },
                bounds: self.bounds_of(&site),
            });
        }
        let is_hit = |it: &AxisAlignedBoundingBox| sight::entry(&ray, it).is_some();
        let miss = |it: &AxisAlignedBoundingBox| {
            (it.center() - ray.origin).cross(&ray.dir.normalize()).norm()
        };
        let nearest = |a: &Target, b: &Target| miss(&a.bounds).total_cmp(&miss(&b.bounds));
        let creatures =
            game.creatures().iter().filter(|it| it.mood != Mood::Dead).filter_map(|it| {
                Some(Target {
                    label: game.content().creatures.get(&it.kind)?.name.clone(),
                    command: Command::Attack(Some(game.player().position.to(&it.position).xz())),
                    bounds: standing(it.position.relative_to(origin), [CREATURE; 2], [0.0, 1.0]),
                })
            });
        let creature = creatures.filter(|it| is_hit(&it.bounds)).min_by(nearest);
        if creature.is_some() || self.desk.pointed_at().is_some() {
            return creature;
        }
        let is_hidden = |it: &AxisAlignedBoundingBox| {
            self.covered.iter().any(|cabin| cabin.shelters(it.center()))
        };
        let props = game.props_around(ground, LEAN).into_iter().filter_map(
            |Placed { key, at, scale, def }| {
                let (radius, height) = girth(def);
                let bounds =
                    standing(at.relative_to(origin), [radius * scale; 2], [0.0, height * scale]);
                let label = def
                    .harvest
                    .as_ref()
                    .filter(|_| is_hit(&bounds) && !is_hidden(&bounds))?
                    .label
                    .clone();
                Some(Target { label, command: Command::Gather(key), bounds })
            },
        );
        let rooms = self.covered.iter().flat_map(|cabin| {
            let boxes = cabin.plan.rooms.iter().zip(cabin.boxes()).filter(|(_, it)| is_hit(it));
            boxes.map(|(room, bounds)| {
                let [min, max] = room.ends();
                let middle = cabin.place((min + max) / 2.0, 0.0);
                let command = Command::Come(Position::in_chunk(ground.level, origin, middle));
                Target { label: "Go inside".into(), command, bounds }
            })
        });
        props.min_by(nearest).or_else(|| rooms.min_by(nearest)).or_else(|| {
            let shore = self.shore_towards(ground)?;
            let bounds = standing(ground.relative_to(origin), [0.3; 2], [0.0, 0.0]);
            Some(Target { label: "Drink".into(), command: Command::Drink(shore), bounds })
        })
    }

    /// The nearest fresh water on the way to some that is pointed at.
    fn shore_towards(&self, water: Position) -> Option<Position> {
        let here = self.game.player().position;
        let steps = self
            .game
            .is_drinkable(water)
            .then(|| (here.to(&water).norm() * 2.0).ceil().max(1.0))?;
        let places =
            (0..=steps as u32).map(|step| here.moved(here.to(&water) * step as f32 / steps));
        places.into_iter().find(|place| self.game.is_drinkable(*place))
    }

    fn bounds_of(&self, site: &Site) -> AxisAlignedBoundingBox {
        let wall = 3.0 * CabinPlan::LOG_HEIGHT;
        let heights = match site.part {
            Some(Part::Floor) => [0.0, 0.1],
            Some(Part::Roof) => [wall, wall + 0.4],
            Some(_) => [0.0, wall],
            None => [0.0, 0.6],
        };
        standing(site.at.relative_to(self.camera.origin()), site.half.into(), heights)
    }

    /// The piece that stands where the one in hand would.
    pub(super) fn piece_in_the_way(&self) -> Option<PropKey> {
        let recipe = self.game.content().recipes.get(self.placing.as_ref()?)?;
        let Site { at, part, .. } = self.game.site(recipe, self.ground_pointed_at()?);
        let is_alike = |own: Part| {
            part.is_some_and(|part| part == own || part.is_upright() && own.is_upright())
        };
        self.game
            .props_around(at, 0.2)
            .into_iter()
            .find(|it| it.def.part.is_some_and(is_alike))
            .map(|it| it.key)
    }

    /// Why it cannot be done. Distance is no reason, since the player walks there.
    pub(super) fn obstacle(&self, target: &Target) -> Option<Refusal> {
        let is_passing =
            |it: &Refusal| matches!(it, Refusal::OutOfReach | Refusal::Moving | Refusal::MidSwing);
        self.game.check(&target.command).err().filter(|it| !is_passing(it))
    }

    pub(super) fn caption(&self, target: &Target) -> Vec<Row> {
        let (game, obstacle) = (&self.game, self.obstacle(target));
        let hint = match target.command {
            Command::Gather(key) => game.harvest_of(key).map(|it| game.content().listed(&it.gives)),
            Command::Attack(_) => {
                Some(self.keeping.settings.keys.fill("Click or {attack} to strike"))
            }
            Command::Build { .. } if self.piece_in_the_way().is_some() => {
                Some("Right-click takes it down".into())
            }
            Command::Build { .. } => Some("Esc stops building".into()),
            _ => None,
        };
        let is_sited = matches!(target.command, Command::Build { .. });
        let verdict = obstacle
            .map(|it| Row::verdict(it, false))
            .or_else(|| is_sited.then(|| Row::verdict("Click to build", true)));
        [Row::new(&target.label, Ink::Accent)]
            .into_iter()
            .chain(verdict)
            .chain(hint.map(|it| Row::new(it, Ink::Faint)))
            .collect()
    }

    /// Sends `command` now, or after a walk if only the distance forbids it.
    pub(super) fn go_and_do(&mut self, command: Command) {
        match self.game.check(&command) {
            Err(Refusal::MidSwing) => {}
            Err(Refusal::OutOfReach) => self.send(&Command::Approach(command.into())),
            _ => self.send(&command),
        }
    }
}
