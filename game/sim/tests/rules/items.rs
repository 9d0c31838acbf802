use crate::{CONTENT, seeded, start};
use proptest::prelude::*;
use rummage_harness::Sandbox;
use rummage_sim::{
    Command, Event, Refusal, Simulation,
    content::{Action, Content, DeviceState},
    items::{ItemKey, MAX_NESTING},
    script::Interpreter,
};
use serde_json::{Value, json};

/// Runs `script`, and returns the last reply. Every earlier one must be a success.
fn run(script: &str) -> Value {
    let mut interpreter = Interpreter::new(start(Default::default()));
    let mut replies: Vec<_> =
        script.split(';').map(|line| interpreter.run(line).unwrap().unwrap()).collect();
    let last = replies.pop().unwrap();
    assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
    last
}

fn spawn(game: &mut Simulation, kind: &str, into: Option<ItemKey>) -> Result<ItemKey, Refusal> {
    game.apply(&Command::Spawn { kind: kind.into(), into, meta: Vec::new() })?;
    match game.take_events().pop() {
        Some(Event::Spawned(key)) => Ok(key),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_console_needs_exactly_one_large_chip_and_two_cables_before_a_battery_helps() {
    let cases = [
        ("", "broken"),
        ("battery", "broken"),
        ("large_chip,cable,battery", "broken"),
        ("small_chip,cable,cable", "broken"),
        ("large_chip,large_chip,cable,cable,cable,battery", "broken"),
        ("large_chip,cable,cable", "working"),
        ("cable,cable,cable,large_chip", "working"),
        ("large_chip,cable,cable,battery charge=0", "working"),
        ("large_chip,cable,cable,battery charge=0,battery charge=0.5", "powered"),
        ("battery,cable,cable,large_chip", "powered"),
    ];
    for (parts, state) in cases {
        let spawns =
            parts.split_terminator(',').map(|part| part.split_once(' ').unwrap_or((part, "")));
        let spawns: String =
            spawns.map(|(kind, meta)| format!("spawn {kind} as part in tv {meta};")).collect();
        assert_eq!(
            run(&format!("spawn video_console as tv;{spawns}show tv"))["state"],
            state,
            "{parts}"
        );
    }
}

#[test]
fn shifting_a_part_inside_a_device_does_not_break_it_but_taking_it_out_does() {
    let mut game = start(Default::default());
    let device = spawn(&mut game, "video_console", None).unwrap();
    let [_, _, item] =
        ["large_chip", "cable", "cable"].map(|part| spawn(&mut game, part, Some(device)).unwrap());
    game.apply(&Command::Move { item, into: device, spot: Some([5, 5]) }).unwrap();
    assert_eq!(game.take_events(), []);
    game.apply(&Command::Act(item, Action::Take)).unwrap();
    assert_eq!(game.take_events(), [Event::DeviceChanged { device, state: DeviceState::Broken }]);
}

#[test]
fn show_gives_the_menu_and_the_tooltip() {
    let battery = run("spawn backpack as pack;spawn battery as cell in pack charge=12.5;show cell");
    assert_eq!(battery["tooltip"], json!(["Battery", "An electronic part.", "Charge 12.5%"]));
    assert_eq!(
        battery["menu"][0],
        json!({ "action": "inspect", "enabled": false, "reason": "It stores nothing" })
    );
    assert_eq!((&battery["parent"], &battery["meta"]["charge"]), (&json!("pack"), &json!(12.5)));
}

#[test]
fn the_shipped_containers_hold_what_they_should() {
    let packed = "spawn crate as c;spawn backpack as b in c;spawn video_console as v in b;spawn large_chip as l in b;spawn battery as y in b;\
        spawn tin as t in b;move l into t;move t into player;census";
    assert_eq!(run(packed)["items"]["large_chip"], 1);
}

#[test]
fn a_refusal_gives_its_reason() {
    let cases = [
        (
            "spawn crate as a;spawn backpack as b in a;spawn tin as c in b;move a into c",
            "It cannot go inside itself",
        ),
        (
            "spawn tin as a;spawn video_console as b;throw b at a",
            "No room: it takes 24 and 8 is free",
        ),
        ("spawn stick as a;spawn cable as b;move b into a", "It stores nothing"),
        ("spawn stick as a;teleport 50 50;move a into player", "Out of reach"),
        ("drop player", "It cannot be moved"),
        ("spawn battery as a charge=101", "`charge` is 101, but must be from 0 to 100"),
        ("spawn battery as a charge=full", "`charge` must be a number, not `full`"),
        ("spawn batery as a", "there is no item `batery`; did you mean `battery`?"),
        ("spawn tin as player", "the name `player` is reserved"),
        ("show @99", "there is no item named `@99`"),
        ("teleport 1e30 0", "The world ends 1000 km from its centre"),
    ];
    for (script, reason) in cases {
        assert_eq!(run(script), json!({ "ok": false, "reason": reason }), "{script}");
    }
}

#[test]
fn nesting_stops_at_its_limit_from_either_end() {
    let sandbox = Sandbox::copy_of_shipped_data();
    sandbox.edit("content/items/tin.toml", "room = 8", "room = 100");
    let (mut game, _) =
        Simulation::start(Content::load(&sandbox.data()).unwrap().into(), Default::default());
    let outermost = spawn(&mut game, "tin", None).unwrap();
    let innermost = (0..MAX_NESTING)
        .fold(outermost, |around, _| spawn(&mut game, "tin", Some(around)).unwrap());
    assert_eq!(spawn(&mut game, "cable", Some(innermost)), Err(Refusal::TooDeep));
    assert_eq!(game.apply(&Command::Act(outermost, Action::Take)), Err(Refusal::TooDeep));
}

fn any_command() -> impl Strategy<Value = Command> {
    let key = || (0..16_u64).prop_map(ItemKey);
    let kind = prop::sample::select(CONTENT.items.keys().cloned().collect::<Vec<_>>());
    prop_oneof![
        3 => (kind, prop::option::of(key())).prop_map(|(kind, into)| Command::Spawn { kind, into, meta: Vec::new() }),
        6 => (key(), key(), any::<Option<[i32; 2]>>()).prop_map(|(item, into, spot)| Command::Move { item, into, spot }),
        1 => key().prop_map(Command::Drop),
        1 => key().prop_map(|item| Command::Act(item, Action::Take)),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_commands_lose_duplicate_or_overfill(commands in prop::collection::vec(any_command(), 0..120)) {
        let mut game = start(Default::default());
        let mut made = 1;
        for command in &commands {
            let (before, checked) = (game.digest(), game.check(command));
            prop_assert_eq!(&game.apply(command), &checked);
            prop_assert!(checked.is_ok() || game.digest() == before, "a refused {:?} changed something", command);
            made += usize::from(checked.is_ok() && matches!(command, Command::Spawn { .. }));

            let items = game.items();
            prop_assert_eq!(items.iter().count(), made);
            for (key, item) in items.iter() {
                let mut listed = item.contents.clone();
                listed.sort();
                let owned: Vec<_> = items.iter().map(|(other, _)| other).filter(|other| items.container_of(*other) == Some(key)).collect();
                prop_assert_eq!(listed, owned);
                prop_assert_eq!(item.filled, item.contents.iter().map(|inner| items.def(*inner).size).sum::<u32>());
                prop_assert!(item.filled <= items.storage(key).map_or(0, |storage| storage.room));
                prop_assert!(items.outwards(key).nth(made).is_none(), "a cycle");
            }
        }
    }

    #[test]
    fn any_line_is_answered_or_explained(lines in prop::collection::vec("((spawn|move|show|act|wait|teleport|as|in|into|a|tin|player|@1|-1|0.1|nan|x=|[\"'#\\\\é]) ?){0,6}", 0..30)) {
        let mut interpreter = Interpreter::new(start(Default::default()));
        for line in &lines {
            match interpreter.run(line) {
                Ok(reply) => prop_assert!(reply.is_none_or(|reply| reply["ok"] == true || reply["reason"].is_string())),
                Err(cause) => prop_assert!(!cause.is_empty()),
            }
        }
    }
}
