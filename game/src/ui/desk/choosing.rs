//! Opening a menu, choosing from it, and answering what it asks.

use super::{
    Desk, Hand, OFF_SCREEN,
    menu::{Choice, Menu},
    pointer::{Hit, from_here},
    windows::View,
};
use crate::ui::Part;
use fyrox::{
    event::KeyEvent,
    keyboard::{Key, NamedKey},
};
use rummage_sim::{Command, Simulation};

impl Desk {
    /// A press of the other button. It opens the menu of the item under the pointer, or of the
    /// container whose window that is. During a drag it only cancels that.
    pub fn ask_menu(&mut self, game: &Simulation) {
        let was_dragging = !self.lifted().is_empty();
        self.let_go();
        let item = match self.under_pointer() {
            Some(Hit { part: Part::Item(item), .. }) => Some(item),
            Some(Hit { view: View::Container(view), .. }) => Some(view.key),
            Some(_) => None,
            None => self.aim.thing,
        };
        if let Some(item) = item.filter(|_| !was_dragging) {
            let mut menu = Menu::new(game, item, &self.selected);
            menu.corner = self.windows.on_screen(
                self.pointer.add_scalar(2),
                menu.card(&self.skin, OFF_SCREEN).size(&self.skin),
            );
            self.hand = Hand::Menu(menu);
        }
    }

    pub(super) fn choose(&mut self, game: &Simulation, menu: &Menu) -> Vec<Command> {
        match menu.choose(&self.skin, game, self.pointer) {
            Some(Choice::Send(commands)) => {
                return commands.into_iter().map(|command| from_here(game, command)).collect();
            }
            Some(Choice::Ask(mut prompt)) => {
                prompt.corner =
                    self.windows.on_screen(prompt.corner, prompt.paint(&self.skin).size);
                self.hand = Hand::Prompt(prompt);
            }
            None => {}
        }
        Vec::new()
    }

    /// Whether a name or a number is being typed, so that keys belong to [`Self::type_key`].
    pub fn is_typing(&self) -> bool {
        matches!(self.hand, Hand::Prompt(_))
    }

    pub fn type_key(&mut self, game: &Simulation, key: &KeyEvent) -> Option<Command> {
        let Hand::Prompt(prompt) = &mut self.hand else { return None };
        match key.logical_key {
            Key::Named(NamedKey::Escape) => self.let_go(),
            Key::Named(NamedKey::Enter) => {
                let command = from_here(game, prompt.command());
                // After a refusal the text stays, to be put right.
                if game.check(&command).is_ok() {
                    self.let_go();
                }
                return Some(command);
            }
            _ => prompt.field.edit(key),
        }
        None
    }
}
