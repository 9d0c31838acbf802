//! Finds what the pointer is on in the world.

use super::running::Running;
use crate::{sight, ui::Aim};
use fyrox::core::math::aabb::AxisAlignedBoundingBox;
use rummage_sim::{items::ItemKey, world::PlacedContainer};

/// How far, in metres, a click may miss a thing.
const CLICK_SLACK: f32 = 0.15;

impl Running {
    /// The containers that stand in the world, with the box around each in the scene.
    pub(super) fn standing(
        &self,
    ) -> impl Iterator<Item = (ItemKey, &PlacedContainer, AxisAlignedBoundingBox)> {
        self.game.placed().map(|(key, container)| {
            let mut bounds = container.bounds;
            bounds.offset(container.position.relative_to(self.camera.origin()));
            (key, container, bounds)
        })
    }

    /// The same for the things that lay on the ground in the last frame.
    pub(super) fn lying(&self) -> impl Iterator<Item = (ItemKey, AxisAlignedBoundingBox)> {
        self.litter.iter().flat_map(|(at, litter)| {
            litter.things.iter().map(|thing| {
                let mut bounds = thing.bounds;
                bounds.offset(at.corner_from(self.camera.origin()));
                (thing.key, bounds)
            })
        })
    }

    pub(super) fn still_lies(&self, key: ItemKey) -> bool {
        self.game.items().get(key).is_ok_and(|item| item.container().is_none())
    }

    pub(super) fn aim(&self) -> Aim {
        let is_free =
            self.placing.is_none() && !self.map.is_open && self.slot_pointed_at().is_none();
        let Some(pointer) = self.pointer.filter(|_| is_free) else { return Aim::default() };
        let ray = self.camera.ray(pointer);
        let is_hit = |(_, bounds): &(ItemKey, AxisAlignedBoundingBox)| {
            let (min, max) =
                (bounds.min.add_scalar(-CLICK_SLACK), bounds.max.add_scalar(CLICK_SLACK));
            sight::entry(&ray, &AxisAlignedBoundingBox { min, max }).is_some()
                && !self.covered.iter().any(|cabin| cabin.shelters(bounds.center()))
        };
        let standing = self.standing().map(|(key, _, bounds)| (key, bounds)).filter(is_hit);
        let hits =
            standing.chain(self.lying().filter(is_hit).filter(|(key, _)| self.still_lies(*key)));
        // The one whose middle is nearest, so that a small thing beside a large one can be had.
        let miss =
            |bounds: &AxisAlignedBoundingBox| (bounds.center() - ray.origin).cross(&ray.dir).norm();
        let thing = hits.min_by(|a, b| miss(&a.1).total_cmp(&miss(&b.1))).map(|(key, _)| key);

        let here = self.game.player().position;
        let feet = here.relative_to(self.camera.origin());
        let level_with_feet = ray.get_point((feet.y - ray.origin.y) / ray.dir.y);
        Aim { thing, ground: Some(here.moved(level_with_feet - feet)) }
    }
}
