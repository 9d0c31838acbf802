//! The finer points of the pointer, with no window.

use rummage::ui::{Click, Desk, Point, Skin, View, middle};
use rummage_harness::Sandbox;
use rummage_sim::{
    Command, Simulation,
    content::Content,
    items::{ItemKey, Spot},
    save::Saves,
    script::Interpreter,
};
use std::sync::Arc;

const PACK: ItemKey = ItemKey(2);

/// An open backpack beside the bag, in which things lie at their spots from the bottom up.
struct Table {
    game: Simulation,
    desk: Desk,
    skin: Arc<Skin>,
    things: Vec<ItemKey>,
}

impl Table {
    fn laid(things: &[(&str, Spot)]) -> Self {
        Self::in_sandbox(&Sandbox::copy_of_shipped_data(), things)
    }

    fn in_sandbox(sandbox: &Sandbox, things: &[(&str, Spot)]) -> Self {
        let content = Content::load(&sandbox.data()).unwrap();
        let skin = Arc::new(Skin::load(&sandbox.data(), &content).unwrap());
        let (game, _) = Simulation::start(content.into(), Default::default());
        let mut table = Self { game, desk: Desk::new(skin.clone()), skin, things: Vec::new() };
        table.run("spawn backpack as pack");
        for ((kind, spot), number) in things.iter().zip(3..) {
            let (kind, meta) = kind.split_once(' ').unwrap_or((kind, ""));
            table.run(&format!("spawn {kind} as it {meta}"));
            table.send([Command::Move { items: vec![(ItemKey(number), Some(*spot))], into: PACK }]);
            table.things.push(ItemKey(number));
        }
        table.desk.open(&table.game, PACK);
        table
    }

    fn run(&mut self, line: &str) {
        let reply = Interpreter::new(&self.game)
            .run(&mut self.game, &mut Saves::in_folder(Default::default()), line)
            .unwrap()
            .unwrap();
        assert_eq!(reply["ok"], true, "{reply}");
        self.desk.update(&self.game);
    }

    fn send(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.game.apply(&command).unwrap());
        self.desk.update(&self.game);
    }

    fn place_of(&self, key: ItemKey) -> Point {
        let place = self.desk.views().find_map(|(corner, view)| match view {
            View::Container(view) => {
                Some(corner + middle(view.items.iter().find(|item| item.key == key)?.area))
            }
            View::Crafting(_) => None,
        });
        place.unwrap()
    }

    fn drag(&mut self, from: Point, to: Point, click: Click) {
        self.desk.point_at(from);
        let commands = self.desk.press(&self.game, click);
        self.send(commands);
        self.desk.point_at(to);
        let command = self.desk.release(&self.game);
        self.send(command);
    }

    fn click(&mut self, at: Point) {
        self.drag(at, at, Click::Plain);
    }

    fn popup(&self) -> Vec<String> {
        let rows = self.desk.popup(&self.game).into_iter().flat_map(|(_, card)| card.0);
        rows.map(|row| row.text).collect()
    }

    fn name_at(&mut self, at: Point) -> Option<String> {
        self.desk.point_at(at);
        self.popup().into_iter().next()
    }

    fn open_menu(&mut self, key: ItemKey) {
        self.desk.point_at(self.place_of(key));
        self.desk.ask_menu(&self.game);
    }

    fn choose(&mut self, entry: &str) {
        let (corner, card) = self.desk.popup(&self.game).unwrap();
        let row = card.0.iter().position(|row| row.text == entry).unwrap();
        self.click(corner + middle(card.row_area(&self.skin, row)));
    }

    fn containers(&self) -> Vec<Option<ItemKey>> {
        self.things.iter().map(|key| self.game.items()[*key].container()).collect()
    }
}

#[test]
fn picking_follows_the_shape_and_a_small_thing_has_slack_over_a_large_one() {
    let mut table =
        Table::laid(&[("coat", [40, 40]), ("small_chip", [40, 40]), ("stick", [100, 80])]);
    let [coat, chip, stick] = [0, 1, 2].map(|index| table.place_of(table.things[index]));
    let half_chip = table.game.content().size_of(table.game.items().icon(table.things[1]))[0] / 2;
    assert_eq!(table.name_at(chip + Point::new(half_chip + 1, 0)).unwrap(), "Small chip");
    assert_eq!(table.name_at(chip + Point::new(half_chip + 4, 0)).unwrap(), "Coat");
    assert_eq!(table.name_at(coat + Point::new(-21, -19)), None, "the corner of its box is floor");
    assert_eq!(table.name_at(stick + Point::new(0, 4)).unwrap(), "Stick");
}

#[test]
fn a_double_click_takes_one_thing_and_a_slip_is_still_a_click() {
    let mut table = Table::laid(&[("tin", [40, 40]), ("rag", [40, 40])]);
    let (at, bag) = (table.place_of(table.things[1]), Some(table.game.player().bag));
    table.drag(at, at.add_scalar(2), Click::Plain);
    table.click(at);
    assert_eq!(table.containers(), [Some(PACK), bag]);
    table.run("wait 0.4");
    table.click(at);
    assert_eq!(table.containers(), [bag, bag]);
}

#[test]
fn clicks_take_a_part_through_the_bag_into_the_device_in_front() {
    let mut table = Table::laid(&[("video_console", [40, 40]), ("cable", [100, 60])]);
    let (console, cable) = (table.things[0], table.things[1]);
    table.desk.open(&table.game, console);
    table.click(table.place_of(cable));
    table.click(table.place_of(cable));
    assert_eq!(table.containers()[1], Some(console));
}

#[test]
fn a_menu_acts_on_the_whole_selection() {
    let mut table = Table::laid(&[("cable", [20, 20]), ("rag", [60, 20]), ("spoon", [100, 60])]);
    for index in [0, 1] {
        let at = table.place_of(table.things[index]);
        table.drag(at, at, Click::Control);
    }
    table.open_menu(table.things[1]);
    assert_eq!(table.popup()[0], "2 things");
    let (corner, card) = table.desk.popup(&table.game).unwrap();
    table.desk.point_at(corner + middle(card.row_area(&table.skin, 1)));
    let locked = table.desk.press(&table.game, Click::Plain);
    assert_eq!(locked, [Command::act(table.things[1], "inspect")], "only to be told why not");

    table.open_menu(table.things[1]);
    table.choose("Drop");
    assert_eq!(table.containers(), [None, None, Some(PACK)]);
}

#[test]
fn a_click_elsewhere_cancels_a_question() {
    let mut table = Table::laid(&[("cable count=9", [40, 40])]);
    let before = table.game.digest();
    table.open_menu(table.things[0]);
    table.choose("Split");
    assert!(table.desk.is_typing());
    table.click(Point::new(5, 5));
    assert!(!table.desk.is_typing() && table.game.digest() == before);
}

#[test]
fn a_thing_with_no_room_swaps_with_the_one_that_it_is_dropped_on() {
    let mut table = Table::laid(&[("stick count=10", [60, 40])]);
    table.run("spawn stick as sticks in player count=28");
    table.run("spawn rag as rag in player");
    let (full, bag) = (table.things[0], table.game.player().bag);
    table.send([Command::Move {
        items: vec![(ItemKey(5), Some([20, 20])), (ItemKey(4), Some([90, 90]))],
        into: bag,
    }]);
    table.desk.point_at(table.place_of(ItemKey(5)));
    table.desk.press(&table.game, Click::Plain);
    let onto = table.place_of(full);
    assert!(
        table.name_at(onto).unwrap().starts_with("No room"),
        "the sticks would not fit in the bag"
    );

    table.send([Command::Drop { items: vec![ItemKey(4)], towards: None }]);
    assert_eq!(table.name_at(onto).unwrap(), "Swap with Stick");
    let command = table.desk.release(&table.game);
    table.send(command);
    assert_eq!(table.containers(), [Some(bag)]);
}

#[test]
fn a_button_follows_what_is_in_reach() {
    let sandbox = Sandbox::copy_of_shipped_data();
    sandbox.edit("content/actions/tidy.toml", "[effects]", "tools = [{ item = 'rag' }]\n[effects]");
    let mut table = Table::in_sandbox(&sandbox, &[("rag", [40, 40])]);
    table.run("spawn spoon as spoon in player");
    let can_tidy_the_bag = |table: &Table| matches!(table.desk.views().next(), Some((_, View::Container(bag))) if bag.buttons[0].allowed.is_ok());
    assert!(can_tidy_the_bag(&table));
    table.run("teleport 50 0");
    assert!(!can_tidy_the_bag(&table));
}

#[test]
fn a_long_menu_scrolls_to_its_last_entry() {
    let sandbox = Sandbox::copy_of_shipped_data();
    for index in 0..40 {
        let action = format!("label = 'Do {index}'\neffects.uses_up = true");
        sandbox.write(&format!("content/actions/a{index}.toml"), action);
    }
    let ids: String = (0..40).map(|index| format!("'a{index}',")).collect();
    sandbox.write("content/items/gizmo.toml", format!("parent = 'rag'\nactions = [{ids}]"));
    let mut table = Table::in_sandbox(&sandbox, &[("gizmo", [40, 40])]);
    table.open_menu(table.things[0]);
    let (corner, card) = table.desk.popup(&table.game).unwrap();
    assert!(corner.y + card.size(&table.skin).y <= 360);
    table.desk.scroll(&table.game, 100);
    table.choose("Do 39");
    assert!(table.game.items().get(table.things[0]).is_err());
}
