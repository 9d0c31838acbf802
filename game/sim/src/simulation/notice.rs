//! What the player is told of each event.

use super::Simulation;
use crate::{Event, content::DeviceState};

/// In metres.
const FIRE_SEEN_FROM: f32 = 15.0;

impl Simulation {
    pub fn notice(&self, event: &Event) -> Option<String> {
        let item = |key| self.items().get(key).ok();
        // Not the name of its state, which would read "Broken torch is broken".
        let name = |key| item(key).map(|item| item.name.as_deref().unwrap_or(&item.def.name));
        let things =
            |count: usize| if count == 1 { "1 thing".into() } else { format!("{count} things") };
        Some(match *event {
            Event::Started
            | Event::Spawned(_)
            | Event::Merged { .. }
            | Event::Opened(_)
            | Event::Gestured(_)
            | Event::Felled(..)
            | Event::Placed(..)
            | Event::FellAsleep
            | Event::Woke
            | Event::Growled(_)
            | Event::Struck { .. }
            | Event::Wounded(_)
            | Event::Revived
            | Event::Travelled
            | Event::Achieved(None) => {
                return None;
            }
            Event::PickedUp(key) => {
                item(key).map(|_| format!("Picked up: {}", self.items().title(key)))?
            }
            Event::Dropped(key) => {
                item(key).map(|_| format!("Dropped: {}", self.items().title(key)))?
            }
            Event::DeviceChanged { device, .. } if item(device)?.burns() => {
                // Only one that is near can be seen to.
                (self.distance_to(device) < FIRE_SEEN_FROM).then_some(())?;
                let has_fuel = self.items().check_ready(device).is_ok();
                format!(
                    "{} {}",
                    name(device)?,
                    if has_fuel { "is ready to light" } else { "has nothing left to burn" }
                )
            }
            Event::Switched { device, is_on } if item(device)?.burns() => {
                format!("{} is {}", name(device)?, if is_on { "burning" } else { "out" })
            }
            Event::DeviceChanged { device, state } => {
                let news = match (state, item(device)?.def.device.as_ref()?.ready_state()) {
                    (DeviceState::Broken, _) => "is broken",
                    (DeviceState::Working, DeviceState::Powered) => "works, but has no power",
                    _ => "is ready to turn on",
                };
                format!("{} {news}", name(device)?)
            }
            Event::Switched { device, is_on } => {
                format!("{} is {}", name(device)?, if is_on { "on" } else { "off" })
            }
            Event::Crafted(ref recipe) => {
                format!("Made: {}", self.content.recipes.get(recipe)?.name(&self.content))
            }
            Event::Built(ref recipe) => {
                format!("Built: {}", self.content.recipes.get(recipe)?.name(&self.content))
            }
            Event::Gathered(ref products) if products.is_empty() => return None,
            Event::Gathered(ref products) => format!("Got: {}", self.content.listed(products)),
            Event::Cooked(ref product) => {
                format!("Cooked: {}", self.content.listed(std::slice::from_ref(product)))
            }
            Event::Missed => "Missed".into(),
            Event::Restored(needs) => needs.wording(),
            Event::Won => self.content.story.as_ref()?.ending.clone(),
            Event::Said(ref line)
            | Event::Warned(ref line)
            | Event::Died(ref line)
            | Event::Achieved(Some(ref line)) => line.clone(),
            Event::Spilled(count) => {
                format!("{} did not fit, and fell to the ground", things(count))
            }
            Event::LeftBehind(count, ref reason) => {
                format!("{} left behind. {reason}", things(count))
            }
            Event::Reloaded { spilled: 0 } => "Content reloaded".into(),
            Event::Reloaded { spilled } => {
                format!(
                    "Content reloaded. {} no longer fitted, and fell to the ground",
                    things(spilled)
                )
            }
            Event::GaveUp(ref reason) => reason.to_string(),
        })
    }
}
