//! Where dropped things come to rest: in reach, apart from each other, and only where the player
//! could walk, so never inside a wall or a tree.

use super::Simulation;
use crate::{
    Event,
    content::{COUNT, ItemId, Product},
    items::{ItemKey, Spot, Target, Transfer},
    world::{ChangedChunks, Collision, GOLDEN_ANGLE, Position},
};
use fyrox_core::algebra::Vector3;

const PLACES: usize = 24;
/// The share of the reach within which things land, so that a small step leaves them in it.
const NEAR_ENOUGH: f32 = 0.8;
/// In metres.
const NEAREST: f32 = 0.9;
const FURTHEST: f32 = 1.6;
const HANDFUL_RADIUS: f32 = 0.4;
const LONGEST_FALL: f32 = 4.0;

/// A cache of the places around the player's feet, each of which takes a walk to find.
#[derive(Default)]
pub(super) struct Landings {
    feet: Position,
    places: [Option<Position>; PLACES],
}

/// The `index`th of [`PLACES`] points that cover a ring evenly, each far from the one before.
fn spiral(index: usize, inner: f32, outer: f32) -> Vector3<f32> {
    let index = (index % PLACES) as f32;
    // The first few fall up the screen at the camera's usual turn, where no window opens.
    let (z, x) = (2.8 + index * GOLDEN_ANGLE).sin_cos();
    Vector3::new(x, 0.0, z) * (inner + (outer - inner) * (index / PLACES as f32).sqrt())
}

/// Where a thing lands that no longer fits where it was, which is `None` if it was carried.
pub(super) fn spillway(
    collision: &mut Collision,
    changed: &ChangedChunks,
    feet: Position,
) -> impl FnMut(Option<Position>) -> Position {
    // A search is slow, and a container spills all its contents in a row.
    let mut last = None;
    move |was| {
        let was = was.unwrap_or(feet);
        if was.level != collision.level() {
            return was;
        }
        last.take_if(|(from, _)| *from != was);
        last.get_or_insert_with(|| (was, collision.standing_place(changed, was).unwrap_or(was))).1
    }
}

impl Simulation {
    /// The ground, for a check. The commit chooses the exact place.
    pub(super) fn underfoot(&self) -> Target {
        Target::Ground(self.player().position)
    }

    /// The next place around the player's feet.
    pub(super) fn landing(&mut self) -> Position {
        let (feet, index) = (self.player().position, self.state.drops % PLACES);
        self.state.drops += 1;
        if self.landings.feet != feet {
            self.landings = Landings { feet, ..Landings::default() };
        }
        let place = self.landings.places[index];
        let place = place.unwrap_or_else(|| self.slide(spiral(index, NEAREST, FURTHEST)));
        *self.landings.places[index].insert(place)
    }

    /// Where something that is pushed along the ground from the player's feet stops.
    fn slide(&mut self, way: Vector3<f32>) -> Position {
        let (feet, reach) = (self.player().position, self.content.player.reach);
        let way = way.cap_magnitude(reach * NEAR_ENOUGH);
        let stop = self.collision.walk(&self.changed, feet, way, LONGEST_FALL);
        if feet.to(&stop).norm() <= reach { stop } else { feet }
    }

    pub(super) fn lay_down(&mut self, mut transfer: Transfer, towards: Option<Position>) {
        let feet = self.player().position;
        let way = towards.filter(|there| there.level == feet.level).map(|there| {
            let way = feet.to(&there);
            Vector3::new(way.x, 0.0, way.z).cap_magnitude(self.content.player.reach * NEAR_ENOUGH)
        });
        let mut handful = Vec::new();
        let mut thrown = 0..;
        transfer.scatter(|| match (way, thrown.next().unwrap_or(0)) {
            (None, _) => self.landing(),
            (Some(way), index @ ..PLACES) => {
                handful.push(self.slide(way + spiral(index, 0.0, HANDFUL_RADIUS)));
                handful[index]
            }
            (Some(_), index) => handful[index % PLACES],
        });
        self.items.commit(transfer);
    }

    /// Moves what `container` holds into the one `around` it, or else onto the ground.
    pub(super) fn tip_out(&mut self, container: ItemKey, around: Option<ItemKey>) {
        let mut spilled = 0;
        for key in self.items()[container].contents.iter().collect::<Vec<_>>() {
            let to = |target| self.items().check_moves(vec![(key, target)]).ok();
            let inside = around.and_then(|around| to(Target::Inside(around, None)));
            spilled += usize::from(around.is_some() && inside.is_none());
            let transfer = inside.or_else(|| to(self.underfoot()));
            self.lay_down(transfer.expect("the ground takes anything"), None);
        }
        self.report_spill(spilled);
    }

    /// Makes `products` inside a container, or on the ground if there is none or they do not fit.
    pub(super) fn give(&mut self, products: &[Product], into: Option<(ItemKey, Option<Spot>)>) {
        let (mut spot, mut spilled) = (into.and_then(|(_, spot)| spot), 0);
        for Product { item, count } in products {
            let missed =
                self.make(item, *count, || into.map(|(into, _)| Target::Inside(into, spot.take())));
            spilled += if into.is_some() { missed } else { 0 };
        }
        self.report_spill(spilled);
    }

    /// Makes one pile, or each container apart, where `target` says. Returns how many landed around
    /// the player instead.
    pub(super) fn make(
        &mut self,
        kind: &ItemId,
        count: u32,
        mut target: impl FnMut() -> Option<Target>,
    ) -> usize {
        let piles = self.content.items[kind].storage.is_none();
        let (lots, each) = if piles { (1, count) } else { (count, 1) };
        let (meta, mut missed) = ([(COUNT.into(), each.to_string())], 0);
        for _ in 0..lots {
            let to = |target| self.items().check_spawn(kind, &meta, target).ok();
            let spawn = match target().and_then(to) {
                Some(spawn) => spawn,
                None => {
                    let mut spawn = to(self.underfoot()).expect("loading checked the product");
                    spawn.scatter(|| self.landing());
                    missed += 1;
                    spawn
                }
            };
            self.items.spawn(spawn);
        }
        missed
    }

    pub(super) fn spawned_since(&self, first_event: usize) -> impl Iterator<Item = ItemKey> {
        self.events()[first_event..].iter().filter_map(|event| match event {
            Event::Spawned(key) => Some(*key),
            _ => None,
        })
    }

    /// Makes `products` in the bag, each on a pile of its like if there is one.
    pub(super) fn give_onto_piles(&mut self, products: &[Product]) {
        let first_event = self.events().len();
        // One at a time, so that as many go in as fit.
        let single = |it: &Product| {
            (0..it.count).map(|_| Product { count: 1, ..it.clone() }).collect::<Vec<_>>()
        };
        self.give(
            &Vec::from_iter(products.iter().flat_map(single)),
            Some((self.player().bag, None)),
        );
        for key in Vec::from_iter(self.spawned_since(first_event)) {
            let pile = self.items.twins(key).next();
            if let Some(merge) = pile.and_then(|pile| self.items.check_merge(key, pile).ok()) {
                self.items.merge(merge);
            }
        }
    }

    /// Turns what is done in a fire into what it cooks to.
    pub(super) fn cook_in(&mut self, fire: ItemKey) {
        if !self.items.get(fire).is_ok_and(|it| it.burns()) {
            return;
        }
        for (raw, cooked) in self.items.cook(fire) {
            let (spot, place) = (self.items[raw].spot(), self.items.position(fire));
            self.items.use_up(raw, cooked.count);
            let fits = self.items.check_spawn(
                &cooked.item,
                &[(COUNT.into(), cooked.count.to_string())],
                Target::Inside(fire, spot),
            );
            match fits {
                Ok(spawn) => drop(self.items.spawn(spawn)),
                Err(_) => self
                    .strew(std::slice::from_ref(&cooked), place.unwrap_or(self.player().position)),
            }
            self.tell(Event::Cooked(cooked));
        }
    }

    pub(super) fn report_spill(&mut self, spilled: usize) {
        if spilled > 0 {
            self.tell(Event::Spilled(spilled));
        }
    }
}
