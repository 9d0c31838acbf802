//! Building by the rules: where a piece snaps to, why it cannot stand there, and what it costs.

use super::{Simulation, building::Standing, gathering::Placed, job::Parts};
use crate::{
    Event, Refusal,
    content::{Part, Product, RecipeDef, RecipeId},
    crafting::Supplies,
    items::{Heap, Target},
    world::{BODY_RADIUS, Footing, Position, PropKey, Slot, grid},
};
use fyrox_core::algebra::{Vector2, Vector3};
use std::f32::consts::FRAC_PI_2;

/// In metres: how much the ground may rise across a piece, and across a whole building.
const UNEVEN: f32 = 0.6;
const BUILDING_RISE: f32 = 0.8;
const FURNITURE_RADIUS: f32 = 0.45;
const WALL_RADIUS: f32 = 0.25;

/// Where something would be built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// Its middle, on the ground.
    pub at: Position,
    /// Half its size along x and z.
    pub half: Vector2<f32>,
    pub part: Option<Part>,
}

/// Building that has passed its check.
pub(super) struct Erection {
    recipe: RecipeId,
    parts: Parts,
    at: Position,
    piece: Option<Standing>,
}

impl Site {
    /// How far outside it a place lies.
    fn gap(&self, place: Position) -> f32 {
        (self.at.to(&place).xz().abs() - self.half).sup(&Vector2::zeros()).norm()
    }

    fn is_upright(&self) -> bool {
        self.part.is_some_and(Part::is_upright)
    }
}

impl Simulation {
    /// Where `recipe` would go if the player pointed at `near`.
    pub fn site(&self, recipe: &RecipeDef, near: Position) -> Site {
        let part = recipe.prop.as_ref().and_then(|prop| self.land.content().props.get(prop)?.part);
        self.site_of(part, near)
    }

    pub fn site_of(&self, part: Option<Part>, near: Position) -> Site {
        let (mut at, half) = match part.map(|part| (part.is_upright(), Slot::near(near, part))) {
            Some((true, slot)) => {
                let (x, z) = slot.along();
                (slot.position(near), Vector2::new(x, z).cast().sup(&Vector2::repeat(WALL_RADIUS)))
            }
            Some((false, slot)) => (slot.position(near), Vector2::repeat(1.0)),
            None => {
                let snapped = near.offset.map(|metres| (metres * 2.0).round() / 2.0);
                (near.moved(snapped - near.offset), Vector2::repeat(FURNITURE_RADIUS))
            }
        };
        at.offset.y = self.land.ground_near(at).0;
        Site { at, half, part }
    }

    pub(super) fn plan_building(&self, id: &RecipeId, near: Position) -> Result<Erection, Refusal> {
        let recipe = Some(self.recipe(id)?).filter(|it| it.built).ok_or(Refusal::NotBuilt)?;
        let site = self.site(recipe, near);
        self.check_ground(&site)?;
        self.check_neighbours(&site)?;
        if site.is_upright() && site.gap(self.player().position) < BODY_RADIUS {
            return Err(Refusal::OnThePlayer);
        }
        let yaw = if site.half.x < site.half.y { FRAC_PI_2 } else { 0.0 };
        let piece = recipe.prop.as_ref().map(|prop| self.plan_placing(prop, site.at, yaw));
        let (piece, parts) = (piece.transpose()?, Supplies::in_reach(self).parts_for(recipe)?);
        Ok(Erection { recipe: id.clone(), parts, at: site.at, piece })
    }

    fn check_ground(&self, site: &Site) -> Result<(), Refusal> {
        for (x, z) in grid(-1, 1) {
            let way = Vector2::new(x, z).cast().component_mul(&site.half) * 0.9;
            let place = site.at.moved(way.insert_row(1, 0.0));
            let (height, footing) = self.land.ground_near(place);
            if self.land.water_at(place.chunk).is_some_and(|water| height < water) {
                return Err(Refusal::InWater);
            } else if footing != Footing::Firm || (height - site.at.offset.y).abs() > UNEVEN {
                return Err(Refusal::TooSteep);
            }
            // Furniture may go into a cabin, so long as it keeps off the walls.
            let is_indoors = site.part.is_none() && self.is_sheltered_at(place);
            if !is_indoors && self.land.is_taken(place, 0.05) {
                return Err(Refusal::Blocked);
            }
        }
        Ok(())
    }

    fn check_neighbours(&self, site: &Site) -> Result<(), Refusal> {
        let mut is_held_up = site.part != Some(Part::Roof);
        for Placed { at, scale, def, .. } in self.props_around(site.at, 5.0) {
            let (distance, rise) = (site.at.to(&at).xz().norm(), site.at.to(&at).y.abs());
            let is_wall = def.part.is_some_and(Part::is_upright);
            if distance < 0.1 && site.part.is_some() && (is_wall || def.part == site.part) {
                return Err(Refusal::Taken);
            }
            if site.part.is_some() && def.part.is_some() && distance < 4.5 && rise > BUILDING_RISE {
                return Err(Refusal::TooSteep);
            }
            is_held_up |=
                is_wall && distance < 1.1 || def.part == Some(Part::Roof) && distance < 2.1;
            let gap = match def.part {
                Some(_) if is_wall && site.part.is_none() => {
                    self.site_of(def.part, at).gap(site.at) - FURNITURE_RADIUS
                }
                None if def.blocks.is_some() => site.gap(at) - def.blocked_radius() * scale,
                _ => continue,
            };
            if gap < 0.0 {
                return Err(Refusal::Blocked);
            }
        }
        let lying = self.items.ground_around(site.at, 3.0).flat_map(Heap::iter);
        let furniture =
            lying.chain(self.placed().map(|(key, _)| key)).filter(|key| self.is_immovable(*key));
        let mut places = furniture.filter_map(|key| self.items.position(key));
        if site.part.is_none_or(Part::is_upright)
            && places.any(|at| site.gap(at) < FURNITURE_RADIUS)
        {
            return Err(Refusal::Blocked);
        }
        if is_held_up { Ok(()) } else { Err(Refusal::Unsupported) }
    }

    pub(super) fn build(&mut self, Erection { recipe, parts, at, piece }: Erection) {
        let content = self.content.clone();
        parts.into_iter().for_each(|(key, count)| self.items.use_up(key, count));
        match piece {
            Some(piece) => self.place_piece(piece),
            None => self.strew(&content.recipes[&recipe].makes, at),
        }
        self.state.statistics.built += 1;
        self.tell(Event::Built(recipe));
    }

    /// Makes `products` on the ground, the first at `at` and the others around it.
    pub(super) fn strew(&mut self, products: &[Product], at: Position) {
        for (index, Product { item, count }) in products.iter().enumerate() {
            let (z, x) = (index as f32 * crate::world::GOLDEN_ANGLE).sin_cos();
            let place = at.moved(Vector3::new(x, 0.0, z) * 0.25 * (index as f32).sqrt());
            self.make(item, *count, || Some(Target::Ground(place)));
        }
    }

    pub(super) fn plan_taking_down(&self, key: PropKey) -> Result<Standing, Refusal> {
        let mut pieces = self.changed.of(key.chunk).pieces(self.land.content());
        let piece = pieces.find(|piece| piece.id == key.id).ok_or(Refusal::NothingThere)?;
        Ok(Standing(key.chunk, piece.clone()))
    }

    /// Gives back each part that its recipe names.
    pub(super) fn take_down(&mut self, piece: Standing) {
        let recipe =
            self.content.recipes.values().find(|it| it.prop.as_ref() == Some(&piece.1.kind));
        let parts = recipe.into_iter().flat_map(|recipe| &recipe.uses).filter_map(|clause| {
            let first = &clause.options()[0];
            Some(Product { item: first.item.clone()?, count: first.takes() })
                .filter(|it| it.count > 0)
        });
        let parts = Vec::from_iter(parts);
        self.remove_prop(piece);
        self.tell(Event::Gathered(parts.clone()));
        self.give_onto_piles(&parts);
    }
}
