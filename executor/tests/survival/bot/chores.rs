//! What keeps the bot alive: food, water, firewood and a bed.

use super::{Bot, Outcome};
use rummage_sim::{Command, content::FRESHNESS};

/// It sees to a need that is under this.
const WANTING: f32 = 50.0;
/// The hours at which it sets out and turns for home.
const WORKING_DAY: [f32; 2] = [6.0, 16.5];

impl Bot {
    /// Harvests the nearest thing that gives `kind` and can be got at.
    pub(super) fn gather(&mut self, kind: &str) -> Outcome {
        let here = self.here();
        let mut props = self.game.props_around(here, 70.0);
        props.retain(|it| {
            it.def.harvest.iter().flat_map(|it| &it.gives).any(|it| it.item.as_ref() == kind)
        });
        props.sort_by_key(|it| here.to(&it.at).norm() as u32);
        for (key, at) in Vec::from_iter(props.iter().take(8).map(|it| (it.key, it.at))) {
            if self.game.ways().route(at, 2.4).is_some() {
                return self.work_at(Some(at), Command::Gather(key));
            }
        }
        Err(format!("no {kind} to be had"))
    }

    fn eat(&mut self) -> Outcome {
        while self.game.needs().food < WANTING {
            let items = self.game.items();
            let is_good = |key: &_| {
                items[*key].number(FRESHNESS) > Some(0.0) && items[*key].def.nourishes.food > 0.0
            };
            match (
                self.all_in(self.game.player().bag, "food").into_iter().find(is_good),
                self.carried("bean_can"),
            ) {
                (Some(food), _) => self.send(self.game.quick(food).ok_or("not to be eaten")?)?,
                (None, Ok(can)) => self.act(can, "open_can")?,
                (None, _) => self.gather("berries")?,
            }
        }
        Ok(())
    }

    pub fn drink(&mut self) -> Outcome {
        let well = self.fixture("Well")?;
        (0..2).try_for_each(|_| self.act(well, "draw"))
    }

    pub(super) fn light_the_stove(&mut self) -> Outcome {
        let stove = self.fixture("Stove")?;
        if self.all_in(stove, "log").len() < 2 {
            if self.carried("log").is_err() {
                self.gather("log")?;
            }
            let logs = self.carried("log")?;
            if self.game.items()[logs].count > 2 {
                self.send(Command::Act {
                    item: logs,
                    action: "split".into(),
                    text: Some("1".into()),
                })?;
            }
            self.put(logs, stove)?;
        }
        if self.game.items()[stove].is_on { Ok(()) } else { self.act(stove, "light") }
    }

    fn sleep(&mut self) -> Outcome {
        let bed = self.fixture("Bed")?;
        while self.game.is_night() {
            if self.minds_cold && !self.game.items()[self.fixture("Stove")?].is_on {
                self.light_the_stove()?;
            }
            self.act(bed, "sleep")?;
            while self.game.player().is_asleep {
                self.tick()?;
            }
        }
        Ok(())
    }

    /// Ends at the camp, by day, with its needs met.
    pub fn see_to_needs(&mut self) -> Outcome {
        self.eat()?;
        if self.game.needs().water < WANTING {
            self.drink()?;
        }
        let is_late = !(WORKING_DAY[0]..WORKING_DAY[1]).contains(&self.game.hour());
        if self.minds_cold && (is_late || self.game.needs().warmth < WANTING) {
            self.light_the_stove()?;
            while self.game.needs().warmth < 90.0 && self.game.items()[self.fixture("Stove")?].is_on
            {
                self.wait(1)?;
            }
        }
        if is_late {
            self.act(self.fixture("Bed")?, "inspect")?;
            while self.game.hour() > WORKING_DAY[1] && !self.game.is_night() {
                self.wait(1)?;
            }
            self.sleep()?;
            return self.see_to_needs();
        }
        Ok(())
    }
}
