//! Finds what the pointer is on in the world.

use super::running::Running;
use crate::ui::Aim;
use fyrox::core::math::aabb::AxisAlignedBoundingBox;
use rummage_sim::items::ItemKey;

/// How far, in metres, a click may miss a thing.
const CLICK_SLACK: f32 = 0.15;

impl Running {
    /// All that can be pointed at, with the box around each in the level's coordinates.
    pub(super) fn things(&self) -> impl Iterator<Item = (ItemKey, &AxisAlignedBoundingBox)> {
        let lying = self.litter.things.iter().map(|thing| (thing.key, &thing.bounds));
        // The list is of the last frame.
        let lying = lying.filter(|(key, _)| {
            self.game.items().get(*key).is_ok_and(|item| item.container().is_none())
        });
        self.game.placed().map(|(key, container)| (key, &container.bounds)).chain(lying)
    }

    pub(super) fn aim(&self) -> Aim {
        let Some(pointer) = self.pointer else { return Aim::default() };
        let ray = self.camera.ray(pointer);
        let hits = self.things().filter(|(_, bounds)| {
            ray.box_intersection(
                &bounds.min.add_scalar(-CLICK_SLACK),
                &bounds.max.add_scalar(CLICK_SLACK),
            )
            .is_some()
        });
        // The one whose middle is nearest, so that a small thing beside a large one can be had.
        let miss =
            |bounds: &AxisAlignedBoundingBox| (bounds.center() - ray.origin).cross(&ray.dir).norm();
        let thing = hits.min_by(|a, b| miss(a.1).total_cmp(&miss(b.1))).map(|(key, _)| key);

        let here = self.game.player().position;
        let feet = here.coordinates().cast::<f32>();
        let level_with_feet = ray.get_point((feet.y - ray.origin.y) / ray.dir.y);
        Aim { thing, ground: Some(here.moved(level_with_feet - feet)) }
    }
}
