//! What time and fire do to food.

use super::{Item, ItemKey, Items};
use crate::content::{COOKED, FRESHNESS, Product};

impl Item {
    pub(super) fn can_spoil(&self) -> bool {
        self.def.spoils > 0.0 && self.number(FRESHNESS).is_some_and(|freshness| freshness > 0.0)
    }
}

impl Items {
    /// All things age at the same moment, so that those which are alike stay so and still pile.
    pub(crate) fn spoil_all(&mut self, hours: f64) {
        self.spoil(self.perishing.iter().copied().collect(), hours);
    }

    /// A landmark that nobody has touched is as it was made.
    pub(crate) fn spoil(&mut self, keys: Vec<ItemKey>, hours: f64) {
        for key in keys {
            if hours > 0.0 && self.perishing.contains(&key) && !self.is_untouched(key) {
                self.add_to(key, FRESHNESS, -self[key].def.spoils * hours);
            }
        }
    }

    /// Gives a second of heat to all that lies in a fire. Returns each pile that is done, with
    /// what it is to become. What has gone bad stays bad.
    pub(crate) fn cook(&mut self, fire: ItemKey) -> Vec<(ItemKey, Product)> {
        let mut done = Vec::new();
        for key in Vec::from_iter(self[fire].contents.iter()) {
            let is_sound =
                self[key].number(FRESHNESS) != Some(0.0) && self[key].contents.is_empty();
            let Some(cooking) = self[key].def.cooks.clone().filter(|_| is_sound) else { continue };
            let step = 100.0 / f64::from(cooking.seconds);
            if self[key].number(COOKED).unwrap_or(0.0) + step > 99.99 {
                done.push((key, Product { item: cooking.into, count: self[key].count }));
            } else {
                self.add_to(key, COOKED, step);
            }
        }
        done
    }
}
