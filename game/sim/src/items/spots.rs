//! Where on a container's floor things come to lie.

use super::{ItemKey, Items, Owner, Spot};
use crate::world::seeded_rng;
use rand::RngExt;
use std::cmp::Reverse;

/// Between tidied things, in icon pixels.
const GAP: i32 = 2;

impl Items {
    pub(super) fn icon_size(&self, key: ItemKey) -> [i32; 2] {
        self.content.size_of(self.icon(key))
    }

    fn floor(&self, container: ItemKey) -> [i32; 2] {
        self.storage(container).map_or([0, 0], |storage| storage.area)
    }

    /// The nearest spot to `wanted` that keeps an `icon` of this size on the floor.
    pub(super) fn spot_in(&self, container: ItemKey, icon: [i32; 2], wanted: Option<Spot>) -> Spot {
        let floor = self.floor(container);
        let least = [0, 1].map(|axis| icon[axis].min(floor[axis]) / 2);
        let most = [0, 1].map(|axis| floor[axis] - (icon[axis].min(floor[axis]) - least[axis]));
        match wanted {
            Some(spot) => [0, 1].map(|axis| spot[axis].clamp(least[axis], most[axis])),
            None => self.emptiest_spot(container, icon, least, most),
        }
    }

    /// The best of some random spots: things look tossed in, but seldom hide each other.
    fn emptiest_spot(&self, container: ItemKey, icon: [i32; 2], least: Spot, most: Spot) -> Spot {
        const TRIES: usize = 32;
        const NEIGHBOURS: usize = 32;
        /// Any wider a gap is no better, or everything would end up against the walls.
        const ENOUGH: i32 = 5;
        let contents = &self[container].contents;
        let topmost = contents.iter().rev().take(NEIGHBOURS);
        let others: Vec<_> =
            topmost.filter_map(|key| Some((self[key].spot()?, self.icon_size(key)))).collect();
        let gap = |spot: &Spot| {
            let gaps = others.iter().map(|(other, size)| {
                let along =
                    |axis: usize| (other[axis] - spot[axis]).abs() - (size[axis] + icon[axis]) / 2;
                along(0).max(along(1))
            });
            gaps.fold(ENOUGH, i32::min)
        };
        let mut rng = seeded_rng(&[container.0, contents.len() as u64]);
        let tries =
            (0..TRIES).map(|_| [0, 1].map(|axis| rng.random_range(least[axis]..=most[axis])));
        tries.max_by_key(gap).unwrap_or(least)
    }

    /// A place for something that comes off `key`, where both can be seen.
    pub(super) fn beside(&self, key: ItemKey) -> Owner {
        match self[key].owner {
            Owner::Container(container, [x, y]) => {
                let icon = self.icon_size(key);
                // Clear of a pile's count too.
                let step = icon[0] + 4 * GAP;
                let fits_right = x + step + icon[0] / 2 <= self.floor(container)[0];
                let wanted = [if fits_right { x + step } else { x - step }, y];
                Owner::Container(container, self.spot_in(container, icon, Some(wanted)))
            }
            owner => owner,
        }
    }

    /// Lays the contents out in rows by category and kind. If they cannot all lie apart they
    /// overlap evenly, with the small on top. Nothing but their places changes.
    pub(crate) fn tidy(&mut self, container: ItemKey) {
        let mut things: Vec<_> =
            self[container].contents.iter().map(|key| (key, self.icon_size(key))).collect();
        things.sort_by_key(|(key, size)| {
            let def = &self[*key].def;
            (&def.category, Reverse(size[1]), &def.id, *key)
        });
        let floor = self.floor(container);
        let mut crowding = 1.0_f32;
        let mut laid = loop {
            let wide = floor.map(|side| (side as f32 * crowding) as i32);
            match in_rows(things.iter().map(|(_, size)| *size), wide) {
                Some(spots) => break things.into_iter().zip(spots).collect::<Vec<_>>(),
                None => crowding *= 1.05,
            }
        };
        laid.sort_by_key(|((_, size), _)| Reverse(size[0] * size[1]));
        for ((key, size), spot) in laid {
            let spot = spot.map(|along| (along as f32 / crowding) as i32);
            self.detach(key);
            self.attach(
                key,
                Owner::Container(container, self.spot_in(container, size, Some(spot))),
            );
        }
    }
}

/// The centres of boxes of these sizes, set like words on a page, unless they do not fit on it.
fn in_rows(sizes: impl Iterator<Item = [i32; 2]>, page: [i32; 2]) -> Option<Vec<Spot>> {
    let (mut x, mut top, mut bottom) = (0, 0, 0);
    let spots = sizes.map(|[width, height]| {
        if x > 0 && x + width > page[0] {
            (x, top) = (0, bottom + GAP);
        }
        bottom = bottom.max(top + height);
        x += width + GAP;
        (bottom <= page[1]).then_some([x - GAP - width + width / 2, top + height / 2])
    });
    spots.collect()
}
