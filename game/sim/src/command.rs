//! What goes into the simulation and what comes out of it.

use crate::{
    content::{Action, DeviceState, ItemId},
    items::{ItemKey, MAX_NESTING, Spot},
    world::{MAX_METRES, Position},
};
use fyrox_core::algebra::Vector2;
use serde::Serialize;

/// In metres a second. Any faster, a tick's walk would leave the chunks that collision looks at.
pub(crate) const TOP_SPEED: f32 = 200.0;

/// A request from the keyboard, the mouse, a script or a test.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Keeps walking along `heading`, given as x and z. Zero stops.
    Walk {
        heading: Vector2<f32>,
        gait: Gait,
    },
    /// Walks up to a container and opens it.
    Approach(ItemKey),
    /// Goes to the nearest place where there is room to stand.
    Teleport(Position),
    /// Makes an item, on the ground unless `into` is given. `meta` holds keys and values as typed.
    Spawn {
        kind: ItemId,
        into: Option<ItemKey>,
        meta: Vec<(String, String)>,
    },
    /// Lays an item on top in a container, at `spot` or wherever there is most space.
    Move {
        item: ItemKey,
        into: ItemKey,
        spot: Option<Spot>,
    },
    Drop(ItemKey),
    Act(ItemKey, Action),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum Gait {
    #[default]
    Walk,
    Sprint,
    /// Metres a second, for benchmarks.
    Exactly(f32),
}

/// Something that happened, for the views to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Spawned(ItemKey),
    Opened(ItemKey),
    DeviceChanged {
        device: ItemKey,
        state: DeviceState,
    },
    /// The player gave up an approach because something is in the way.
    Blocked,
}

/// Why a command is not allowed, in the words that the player reads.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("That item does not exist")]
    NoSuchItem,
    #[error("{0}")]
    BadSpawn(String),
    #[error("It stores nothing")]
    StoresNothing,
    #[error("It cannot go inside itself")]
    InsideItself,
    #[error("No room: it takes {size} and {free} is free")]
    NoRoom { size: u32, free: u32 },
    #[error("Containers nest at most {MAX_NESTING} deep")]
    TooDeep,
    #[error("It cannot be moved")]
    Fixed,
    #[error("Out of reach")]
    OutOfReach,
    #[error("Already in your bag")]
    AlreadyCarried,
    #[error("It has no such action")]
    NoSuchAction,
    #[error("There is nowhere to stand near there")]
    NowhereToStand,
    #[error("The world ends {} km from its centre", MAX_METRES / 1000.0)]
    BeyondTheWorld,
    #[error("A walk needs a heading, and a speed of at most {TOP_SPEED} m/s")]
    ImpossibleWalk,
}
