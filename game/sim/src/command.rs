//! What goes into the simulation and what comes out of it.

use crate::{
    content::{
        ActionId, DeviceState, Gesture, Grams, ItemId, Needs, PlayerRules, Product, PropId,
        RecipeId,
    },
    items::{ItemKey, MAX_NESTING, MAX_PILE, Spot},
    simulation::{FELLING_RANGE, HOTBAR_SLOTS},
    world::{MAX_METRES, MAX_PIECES, Position, PropKey},
};
use fyrox_core::algebra::Vector2;
use serde::{Deserialize, Serialize};

/// In metres a second. Any faster, a tick's walk would leave the chunks that collision looks at.
pub(crate) const TOP_SPEED: f32 = 200.0;

/// A request from the keyboard, the mouse, a script or a test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Keeps walking along `heading`, given as x and z. Zero stops.
    Walk {
        heading: Vector2<f32>,
        gait: Gait,
    },
    /// Walks up to the one thing in this command that is not carried, and then sends it.
    Approach(Box<Command>),
    /// Goes to the nearest place where there is room to stand.
    Teleport(Position),
    /// Makes an item, on the ground unless `into` is given. `meta` holds keys and values as typed.
    Spawn {
        kind: ItemId,
        into: Option<ItemKey>,
        meta: Vec<(String, String)>,
    },
    /// Lays all of `items` or none on top in a container, each at its spot or else wherever there
    /// is most space. It never merges them.
    Move {
        items: Vec<(ItemKey, Option<Spot>)>,
        into: ItemKey,
    },
    /// Lays them on the ground, as near to `towards` as can be reached.
    Drop {
        items: Vec<ItemKey>,
        towards: Option<Position>,
    },
    /// Each goes where the other was, or neither moves.
    Swap(ItemKey, ItemKey),
    Merge {
        item: ItemKey,
        pile: ItemKey,
    },
    /// `text` is the new name for a rename, and how many to take for a split.
    Act {
        item: ItemKey,
        action: ActionId,
        text: Option<String>,
    },
    /// Starts making something, or with `None` stops any work.
    Craft(Option<RecipeId>),
    /// Fells the tree, or takes down the piece, that is nearest to this place.
    Fell(Position),
    /// Stands a prop on the ground, turned by `yaw` radians from along x.
    Place {
        kind: PropId,
        at: Position,
        yaw: f32,
    },
    Gesture(Gesture),
    /// Chops, mines or picks it.
    Gather(PropKey),
    /// From the fresh water there.
    Drink(Position),
    /// Makes a recipe that is `built`, at the nearest place that it snaps to.
    Build {
        recipe: RecipeId,
        at: Position,
    },
    TakeDown(PropKey),
    /// Swings this way, or else at the nearest creature.
    Attack(Option<Vector2<f32>>),
    /// Puts a kind into a slot of the hotbar, or clears that.
    Assign {
        slot: usize,
        kind: Option<ItemId>,
    },
    /// Gets up from sleep, or comes back from death.
    Rise,
    Die,
    /// Goes to the level of this name, whether or not a way is open.
    Travel(String),
    /// Does nothing but need this place in reach, so that [`Self::Approach`] walks there.
    Come(Position),
}

impl Command {
    /// Moves one thing to wherever there is most space.
    pub fn put(item: ItemKey, into: ItemKey) -> Self {
        Self::Move { items: vec![(item, None)], into }
    }

    pub fn act(item: ItemKey, action: impl Into<ActionId>) -> Self {
        Self::Act { item, action: action.into(), text: None }
    }

    /// The things that must be in reach.
    pub(crate) fn touches(&self) -> Vec<ItemKey> {
        match self {
            Self::Move { items, into } => {
                items.iter().map(|(key, _)| *key).chain([*into]).collect()
            }
            Self::Drop { items, .. } => items.clone(),
            Self::Swap(one, other) | Self::Merge { item: one, pile: other } => vec![*one, *other],
            Self::Act { item, .. } => vec![*item],
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Gait {
    #[default]
    Walk,
    Sprint,
    /// Metres a second, for benchmarks.
    Exactly(f32),
}

impl Gait {
    pub fn speed(self, rules: &PlayerRules) -> f32 {
        match self {
            Self::Walk => rules.walk_speed,
            Self::Sprint => rules.sprint_speed,
            Self::Exactly(speed) => speed,
        }
    }
}

/// Something that happened, for the views to show.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// This is a fresh game, in which no earlier key means anything.
    Started,
    Spawned(ItemKey),
    /// `item` has joined `pile`, and its key names nothing now.
    Merged {
        item: ItemKey,
        pile: ItemKey,
    },
    Opened(ItemKey),
    /// A blow fell on nothing.
    Missed,
    /// A thing on the ground has gone into the bag.
    PickedUp(ItemKey),
    /// By an action, so that the player did not choose where.
    Dropped(ItemKey),
    DeviceChanged {
        device: ItemKey,
        state: DeviceState,
    },
    Switched {
        device: ItemKey,
        is_on: bool,
    },
    Crafted(RecipeId),
    Felled(PropId, Position),
    Placed(PropId, Position),
    Gestured(Gesture),
    Said(String),
    /// This many things did not fit where they were bound, and are on the ground.
    Spilled(usize),
    /// Taking all left this many things, the first of them for this reason.
    LeftBehind(usize, Refusal),
    /// The definitions have changed, and this many things that no longer fit are on the ground.
    Reloaded {
        spilled: usize,
    },
    /// From the land, or from a piece that was taken down.
    Gathered(Vec<Product>),
    Built(RecipeId),
    Cooked(Product),
    Restored(Needs),
    /// The hour or a need calls for attention.
    Warned(String),
    FellAsleep,
    Woke,
    /// The creature with this id is about to leap.
    Growled(u64),
    Struck {
        creature: u64,
        damage: f32,
    },
    /// The player has lost this much health.
    Wounded(f32),
    Died(String),
    Revived,
    /// The player is in another level.
    Travelled,
    /// An objective is done, and this is said of it.
    Achieved(Option<String>),
    Won,
    /// An approach or some work could not be finished.
    GaveUp(Refusal),
}

/// Why a command is not allowed, in the words that the player reads.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("That item does not exist")]
    NoSuchItem,
    /// In words that come from the content.
    #[error("{0}")]
    Said(String),
    #[error("It stores nothing")]
    StoresNothing,
    #[error("It is empty")]
    Empty,
    #[error("It cannot go inside itself")]
    InsideItself,
    #[error("Those must be separate things")]
    Tangled,
    #[error("No room: it takes {size} and {free} is free")]
    NoRoom { size: i64, free: i64 },
    #[error("Too heavy: {container} can take {spare} more")]
    TooHeavy { container: String, spare: Grams },
    #[error("Only for: {0}")]
    NotAccepted(String),
    #[error("Containers nest at most {MAX_NESTING} deep")]
    TooDeep,
    #[error("It cannot be moved")]
    Fixed,
    #[error("Out of reach")]
    OutOfReach,
    #[error("Something is in the way")]
    Blocked,
    #[error("Already in your bag")]
    AlreadyCarried,
    #[error("Only identical things pile")]
    Differs,
    #[error("Containers do not pile")]
    DoesNotPile,
    #[error("A pile holds at most {MAX_PILE}")]
    PileFull,
    #[error("It is not a pile")]
    NotAPile,
    #[error("Nothing identical lies beside it")]
    NoTwin,
    #[error("Give a whole number from 1 to {most}")]
    BadCount { most: u32 },
    #[error("A name is one line of at most {longest} characters")]
    BadName { longest: usize },
    #[error("It cannot be equipped")]
    NoSlot,
    #[error("It is not a device")]
    NotADevice,
    #[error("It is broken")]
    Broken,
    #[error("It has no power")]
    NoPower,
    #[error("It has nothing to burn")]
    NoFuel,
    #[error("It holds no battery")]
    NothingToCharge,
    #[error("Its battery is full")]
    Charged,
    #[error("Its battery would not last")]
    TooFlat,
    #[error("There is no fresh water here")]
    NoWater,
    #[error("You are not tired. Come back after {0}:00")]
    NotTired(u32),
    #[error("Not with a hunter so near")]
    Hunted,
    #[error("You are dead")]
    Dead,
    #[error("You are still swinging")]
    MidSwing,
    #[error("There is nothing there")]
    NothingThere,
    #[error("The hotbar has {HOTBAR_SLOTS} slots")]
    NoSuchSlot,
    #[error("It is built, so it needs a place")]
    NeedsAPlace,
    #[error("It is crafted, and not built")]
    NotBuilt,
    #[error("Nothing is built in water")]
    InWater,
    #[error("The ground is too steep")]
    TooSteep,
    #[error("Something is built there already")]
    Taken,
    #[error("A roof needs a wall or another roof beside it")]
    Unsupported,
    #[error("It has no such action")]
    NoSuchAction,
    #[error("That action takes no text")]
    NeedsNoText,
    #[error("Needs {0}")]
    Lacking(String),
    #[error("Stand still for that")]
    Moving,
    #[error("Nothing within {FELLING_RANGE} m can be felled")]
    NothingToFell,
    #[error("Nothing can stand on a cliff or in deep water")]
    NoFooting,
    #[error("You are standing there")]
    OnThePlayer,
    #[error("A chunk holds at most {MAX_PIECES} pieces")]
    Crowded,
    #[error("There is nowhere to stand near there")]
    NowhereToStand,
    #[error("The world ends {} km from its centre", MAX_METRES / 1000.0)]
    BeyondTheWorld,
    #[error("A walk needs a heading, and a speed of at most {TOP_SPEED} m/s")]
    ImpossibleWalk,
}
