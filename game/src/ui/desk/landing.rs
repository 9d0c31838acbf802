//! What letting go of a drag would do. The preview and the drop both ask here.

use super::{
    Carry, Desk, Hand,
    pointer::{Hit, from_here},
    windows::View,
};
use crate::ui::{Part, at_origin, covers, middle};
use rummage_sim::{Command, Refusal, Simulation, content::State, items::ItemKey};

pub struct Landing {
    pub command: Command,
    /// What it does, unless that is plain to see.
    pub words: Option<String>,
    /// The thing under the pointer that it acts on.
    pub target: Option<ItemKey>,
}

impl Desk {
    pub(super) fn landing(&self, game: &Simulation) -> Option<Landing> {
        let Hand::Carry(carry @ Carry { is_drag: true, .. }) = &self.hand else { return None };
        if !covers(at_origin(self.windows.screen), self.pointer) {
            return None;
        }
        let Some(Hit { corner, view, part }) = self.under_pointer() else {
            return Some(self.landing_in_world(game, carry));
        };
        let View::Container(view) = view else { return None };
        let on_floor = matches!(part, Part::Item(_) | Part::Floor);
        let spots = carry.things.iter().map(|thing| {
            (thing.key, on_floor.then(|| view.spot(self.pointer - corner + middle(thing.area))))
        });
        let command = Command::Move { items: spots.collect(), into: view.key };
        let words = (!on_floor).then(|| format!("Into {}", view.title));
        let laid = Landing { command, words, target: None };
        let Part::Item(under) = part else { return Some(laid) };
        Some(onto(game, carry, under).or_else(|| swap(game, carry, under, &laid)).unwrap_or(laid))
    }

    fn landing_in_world(&self, game: &Simulation, carry: &Carry) -> Landing {
        match self.pointed_at().and_then(|thing| onto(game, carry, thing)) {
            Some(landing) => Landing { command: from_here(game, landing.command), ..landing },
            None => {
                let items = carry.things.iter().map(|thing| thing.key).collect();
                let command = Command::Drop { items, towards: self.aim.ground };
                Landing { command, words: Some("Onto the ground".into()), target: None }
            }
        }
    }
}

/// Into a closed container, or onto an identical thing.
fn onto(game: &Simulation, carry: &Carry, under: ItemKey) -> Option<Landing> {
    let (command, words) = match &carry.things[..] {
        things if game.items().is_in(under, State::Container) => {
            let items = things.iter().map(|thing| (thing.key, None)).collect();
            (Command::Move { items, into: under }, format!("Into {}", game.items().name(under)))
        }
        [only] => (Command::Merge { item: only.key, pile: under }, "Add to the pile".into()),
        _ => return None,
    };
    let is_alike = !matches!(game.check(&command), Err(Refusal::Differs | Refusal::PileFull));
    is_alike.then_some(Landing { command, words: Some(words), target: Some(under) })
}

/// In place of the thing under the pointer, if there is no other way in.
fn swap(game: &Simulation, carry: &Carry, under: ItemKey, laid: &Landing) -> Option<Landing> {
    let command = Command::Swap(carry.gripped, under);
    let helps = carry.things.len() == 1
        && game.check(&laid.command).is_err()
        && game.check(&command).is_ok();
    helps.then(|| Landing {
        command,
        words: Some(format!("Swap with {}", game.items().name(under))),
        target: Some(under),
    })
}
