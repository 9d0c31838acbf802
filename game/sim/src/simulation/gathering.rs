//! Chopping, mining, foraging and water.

use super::{Simulation, building::Standing};
use crate::{
    Command, Event, Refusal,
    content::{Feat, Gesture, Harvest, PropDef, WEAR},
    crafting::Supplies,
    items::ItemKey,
    world::{CHUNK_METRES, Position, Prop, PropKey, grid},
};
use fyrox_core::algebra::Vector3;
use std::slice;

/// What each tree or rock does to a tool, and each blow to a weapon.
pub(super) const WEAR_A_USE: f64 = 2.0;

/// A prop where it stands.
pub struct Placed<'a> {
    pub key: PropKey,
    pub at: Position,
    pub scale: f32,
    pub def: &'a PropDef,
}

impl Simulation {
    /// The piece, or the plant or rock that has not been gathered.
    pub fn prop(&self, PropKey { chunk, id }: PropKey) -> Option<Prop> {
        let (changes, generated) = (self.changed.of(chunk), self.land.chunk(chunk));
        let mut all = changes.pieces(self.land.content()).chain(changes.grown(&generated));
        all.find(|prop| prop.id == id).cloned()
    }

    /// The nearest to `place` of those in its chunk and the next whose kind `suits`.
    pub fn nearest_prop(
        &self,
        place: Position,
        suits: impl Fn(&PropDef) -> bool,
    ) -> Result<PropKey, Refusal> {
        let found = self.props_around(place, CHUNK_METRES).into_iter().filter(|it| suits(it.def));
        let gap = |it: &Placed| place.to(&it.at).xz().norm();
        found.min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|it| it.key).ok_or(Refusal::NothingThere)
    }

    /// The pieces, and all that grows and has not been gathered, in a square around `centre`.
    pub fn props_around(&self, centre: Position, metres: f32) -> Vec<Placed<'_>> {
        let (content, mut found) = (self.land.content(), Vec::new());
        let chunks = centre.chunk.around((metres / CHUNK_METRES).ceil() as i32);
        for chunk in chunks.filter(|at| at.distance_to(centre.chunk, centre.offset) < metres) {
            let (changes, generated) = (self.changed.of(chunk), self.land.chunk(chunk));
            let all = changes.grown(&generated).chain(changes.pieces(content));
            let near =
                all.filter(|prop| (prop.offset - centre.relative_to(chunk)).xz().amax() < metres);
            found.extend(near.map(|prop| Placed {
                key: PropKey { chunk, id: prop.id },
                at: Position::in_chunk(centre.level, chunk, prop.offset),
                scale: prop.scale,
                def: &content.props[&prop.kind],
            }));
        }
        found
    }

    pub fn harvest_of(&self, key: PropKey) -> Option<&Harvest> {
        self.content.props.get(&self.prop(key)?.kind)?.harvest.as_ref()
    }

    /// The least worn thing in the bag with which `command` would be done.
    pub fn tool_for(&self, command: &Command) -> Option<ItemKey> {
        let Command::Gather(prop) = command else { return None };
        let (options, items) = (self.harvest_of(*prop)?.tool.as_ref()?.options(), self.items());
        let suits = |key: &ItemKey| options.iter().any(|option| option.covers(&items[*key].def));
        let tools = items.inside(self.player().bag).into_iter().filter(suits);
        tools.min_by_key(|key| items[*key].number(WEAR).unwrap_or(0.0) as u32)
    }

    pub(super) fn plan_gathering(&self, key: PropKey) -> Result<Standing, Refusal> {
        let (prop, harvest) =
            self.prop(key).zip(self.harvest_of(key)).ok_or(Refusal::NothingThere)?;
        if let Some(tool) = &harvest.tool {
            Supplies::in_reach(self).check_tools(slice::from_ref(tool))?;
        }
        Ok(Standing(key.chunk, prop))
    }

    pub(super) fn gather(&mut self, Standing(chunk, prop): Standing) {
        let (content, key) = (self.content.clone(), PropKey { chunk, id: prop.id });
        let Some(Harvest { gives, .. }) = &content.props[&prop.kind].harvest else { return };
        if let Some(tool) = self.tool_for(&Command::Gather(key)) {
            self.wear(tool);
        }
        self.remove_prop(Standing(chunk, prop));
        self.state.statistics.gathered += 1;
        self.tell(Event::Gathered(gives.clone()));
        for product in gives {
            self.note_of_kind(&product.item, Feat::Gathered);
        }
        self.give_onto_piles(gives);
    }

    pub(super) fn wear(&mut self, tool: ItemKey) {
        if self.items[tool].number(WEAR).is_some() {
            let tool = self.items.single_out(tool);
            self.items.add_to(tool, WEAR, WEAR_A_USE);
        }
    }

    pub fn is_drinkable(&self, place: Position) -> bool {
        let is_fresh =
            self.content.tiles.get(&self.land.tile_at(place)).is_some_and(|it| it.drinkable);
        is_fresh && self.content.survival.is_some()
    }

    pub fn water_in_reach(&self) -> Option<Position> {
        let (here, reach) = (self.player().position, self.content.player.reach * 0.99);
        let ways =
            grid(-1, 1).map(|(x, z)| (Vector3::new(x, 0, z).cast() * reach).cap_magnitude(reach));
        ways.map(|way| here.moved(way)).find(|place| self.is_drinkable(*place))
    }

    pub(super) fn check_water(&self) -> Result<(), Refusal> {
        let spring = self.content.survival.as_ref().map(|rules| &rules.spring);
        let is_spring = |key| spring.is_some_and(|spring| self.items[key].def.is_a(spring));
        match self.in_reach().any(|it| is_spring(it.key)) || self.water_in_reach().is_some() {
            true => Ok(()),
            false => Err(Refusal::NoWater),
        }
    }

    pub(super) fn drink(&mut self) {
        let drink = self.content.survival.as_ref().map(|rules| rules.drink);
        self.tell(Event::Gestured(Gesture::Eat));
        self.restore(drink.unwrap_or_default());
    }
}
