//! The bot's way through the objectives.

use super::{Bot, Outcome};
use rummage_sim::Command;

impl Bot {
    /// Takes what a player is told to take on their first morning, and dresses if it minds the cold.
    pub fn settle_in(&mut self) -> Outcome {
        let chest = self.fixture("Crate")?;
        self.act(chest, "inspect")?;
        let console = self.find_in(chest, "video_console")?;
        for part in ["large_chip", "cable", "battery"].map(|kind| self.all_in(chest, kind)).concat()
        {
            self.put(part, console)?;
        }
        let spare = self.find_in(chest, "small_chip")?;
        self.put(spare, self.game.player().bag)?;
        self.take_from(console, &["part"])?;
        self.take_from(chest, &["rag", "stick", "biscuit"])?;
        self.take_from(self.fixture("Workbench")?, &["clothing", "knife", "bean_can", "food"])?;
        for clothes in self.all_in(self.game.player().bag, "clothing") {
            self.act(clothes, "equip")?;
            if !self.minds_cold {
                self.act(clothes, "unequip")?;
            }
        }
        self.drink()?;
        self.take_from(self.fixture("Chest")?, &["axe"])?;
        self.act(self.carried("axe")?, "equip")?;
        self.take_from(self.fixture("Cupboard")?, &["matches", "bean_can", "food"])?;
        self.take_from(self.fixture("Store crate")?, &["bean_can", "food"])?;
        self.light_the_stove()?;
        self.act(self.fixture("Stove")?, "put_out")
    }

    /// Moves one of each of these from the bag into a device.
    fn fit(&mut self, device: rummage_sim::items::ItemKey, parts: &[&str]) -> Outcome {
        for kind in parts {
            let loose = self.all_in(self.game.player().bag, kind);
            let part =
                loose.into_iter().find(|key| self.game.items()[*key].container() != Some(device));
            self.put(part.ok_or(format!("has no {kind}"))?, device)?;
        }
        Ok(())
    }

    fn fetch_the_valve(&mut self) -> Outcome {
        self.take_from(self.fixture("Shelf")?, &["radio"])?;
        let radio = self.carried("radio")?;
        self.fit(radio, &["small_chip", "cable", "battery"])?;
        self.act(radio, "turn_on")?;
        // The signal gets more exact close to.
        for within in [25.0, 2.4] {
            self.walk_to(self.game.goal_place().ok_or("the radio points nowhere")?, within)?;
            self.wait(1)?;
        }
        let place = self.game.goal_place();
        let cache = self
            .game
            .placed()
            .find(|(_, it)| Some(it.position) == place)
            .ok_or("no container at the beacon")?
            .0;
        self.take_from(cache, &["valve", "bean_can", "jerky", "biscuit"])?;
        self.act(radio, "turn_off")?;
        self.walk_to(self.game.first_level().start, 2.0)?;
        // The way home can lie through the gate, which is now open.
        if self.game.level().name == "cove" { self.go_to("forest") } else { Ok(()) }
    }

    fn craft(&mut self, recipe: &str) -> Outcome {
        self.work_at(None, Command::Craft(Some(recipe.into())))
    }

    fn make_an_aerial(&mut self) -> Outcome {
        self.act(self.carried("bean_can")?, "open_can")?;
        self.act(self.carried("beans")?, "eat_from_can")?;
        self.act(self.fixture("Workbench")?, "inspect")?;
        ["wire", "twine", "aerial"].into_iter().try_for_each(|recipe| self.craft(recipe))
    }

    fn go_to(&mut self, level: &str) -> Outcome {
        let exit = self.game.level().exits.iter().find(|it| it.to == level).ok_or("no exit")?;
        self.walk_to(exit.position, 1.0)?;
        if self.game.level().name == level {
            Ok(())
        } else {
            Err(format!("the way to the {level} is shut"))
        }
    }

    pub fn win(&mut self) -> Outcome {
        self.settle_in()?;
        self.fetch_the_valve()?;
        self.see_to_needs()?;
        self.make_an_aerial()?;

        self.go_to("cove")?;
        let transmitter = self.fixture("Transmitter")?;
        self.act(transmitter, "inspect")?;
        self.fit(transmitter, &["valve", "large_chip", "cable", "aerial", "battery"])?;
        self.act(transmitter, "turn_on")?;
        self.act(transmitter, "turn_off")?;
        self.take_from(self.fixture("Smuggler's chest")?, &["dynamo", "cable"])?;
        self.go_to("forest")?;
        let charger = self.find_in(self.fixture("Cabin workbench")?, "hand_charger")?;
        self.fit(charger, &["dynamo", "cable"])?;

        while self.game.nights_to_go() > 0 {
            self.wait(10)?;
            self.see_to_needs()?;
        }
        self.go_to("cove")?;
        self.act(transmitter, "turn_on")?;
        self.walk_to(self.game.goal_place().ok_or("no boat has come")?, 2.4)?;
        let boat = self
            .game
            .items()
            .iter()
            .find(|(_, it)| it.def.id.as_ref() == "boat")
            .ok_or("no boat")?
            .0;
        self.act(boat, "board")?;
        if self.game.has_won() { Ok(()) } else { Err(format!("left with: {}", self.game.goal())) }
    }
}
