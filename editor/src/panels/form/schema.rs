//! What each field of a definition is called in the Inspector, and how it is edited. A test holds
//! these lists to the types that the game reads the files into.

use Shape::*;
use rummage_sim::content::Section;

pub struct Field {
    pub key: &'static str,
    pub label: &'static str,
    pub shape: Shape,
    pub help: &'static str,
}

pub enum Shape {
    /// With what stands for it when it is left out.
    Text(&'static str),
    Number(&'static str),
    /// A width and a height.
    Size,
    /// A least and a most.
    Range,
    Flag,
    Pick(Pick),
    /// The same, but it can be left out.
    Optional(Pick),
    /// A list of references.
    Chips(Pick),
    Lines,
    /// A list of small tables, a row each.
    Rows(Row),
    /// One of those, or none.
    OptionalRow(Row),
    /// A table that can be switched on, with the TOML that it then starts from.
    Feature(&'static [Field], &'static str),
    /// A table that is always there, and whether it starts folded.
    Group(&'static [Field], bool),
    /// An item's own keys, each with its limits.
    Meta,
    /// Values for keys that items have.
    MetaValues,
    /// Shown by another field.
    Elsewhere,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    Parent,
    Item,
    Action,
    /// An item with its descendants, or a tag.
    Family,
    /// A key of this table of `labels.toml`, and what one is called.
    Label(&'static str, &'static str),
    /// With the folder in which they usually are.
    Image(&'static str),
    Model,
    Verb,
    Gesture,
    /// An id that it had before. These can only be removed.
    FormerId,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    Clause,
    /// Of an action, which may give a reason.
    Condition,
    Product,
    Loot,
}

const fn field(key: &'static str, label: &'static str, shape: Shape, help: &'static str) -> Field {
    Field { key, label, shape, help }
}

pub fn fields(section: Section) -> &'static [Field] {
    match section {
        Section::Items => ITEM,
        Section::Recipes => RECIPE,
        Section::Loot => LOOT,
        Section::Actions => ACTION,
        Section::Tiles | Section::Props | Section::Biomes | Section::Landmarks => &[],
    }
}

pub const FIRST_STORAGE: &str = "room = 10\narea = [96, 64]\nskin = 'ui/skin/canvas.png'";

#[rustfmt::skip]
const ITEM: &[Field] = &[
    field("parent", "Parent", Pick(Pick::Parent), "It inherits all that it does not override."),
    field("name", "Name", Text(""), "What the player reads."),
    field("icon", "Icon", Pick(Pick::Image("icons/")), "It is shown pixel for pixel."),
    field("model", "Model", Optional(Pick::Model), "For the ground. Without one, its icon lies there."),
    field("held_model", "Held model", Optional(Pick::Model), "For the player's hand, while it is equipped."),
    field("category", "Category", Optional(Pick::Label("categories", "category")), "Tidying sorts by it."),
    field("size", "Size", Number(""), "How much of a container's room it takes."),
    field("weight", "Weight", Number("0"), "In kilograms."),
    field("slot", "Slot", Optional(Pick::Label("slots", "slot")), "Where it is equipped."),
    field("tags", "Tags", Chips(Pick::Label("tags", "tag")), "Clauses and containers can ask for a tag."),
    field("actions", "Actions", Chips(Pick::Action), "Its context menu."),
    field("tooltip", "Tooltip", Lines, "{key} stands for the thing's own metadata."),
    field("meta", "Metadata", Meta, "The values that each new thing starts with."),
    field("limits", "", Elsewhere, ""),
    field("storage", "Storage", Feature(STORAGE, FIRST_STORAGE), "It holds other things."),
    field("device", "Device", Feature(DEVICE, "needs = []"), "It works when the right parts are inside."),
    field("quick", "Quick uses", Chips(Pick::Action), "The hotbar does the first of these that is allowed."),
    field("warmth", "Warmth", Number("0"), "The degrees that it adds while it is equipped."),
    field("spoils", "Spoils", Number("0"), "The freshness that it loses in an hour."),
    field("nourishes", "Nourishes", Group(NEEDS, true), "What consuming it gives."),
    field("cooks", "Cooks", Feature(COOKING, "into = 'item'\nseconds = 10"), "A fire turns it into something else."),
    field("weapon", "Weapon", Feature(WEAPON, "damage = 10\nreach = 1.5\nwind_up = 0.3"), "It strikes while it is equipped."),
    field("was", "Former ids", Chips(Pick::FormerId), "Saves and scripts still find it by these."),
];

#[rustfmt::skip]
const NEEDS: &[Field] = &[
    field("health", "Health", Number("0"), "Of 100."),
    field("food", "Food", Number("0"), "Of 100."),
    field("water", "Water", Number("0"), "Of 100."),
    field("warmth", "Warmth", Number("0"), "Of 100."),
    field("rest", "Rest", Number("0"), "Of 100."),
];

#[rustfmt::skip]
const COOKING: &[Field] = &[
    field("into", "Into", Pick(Pick::Item), "What it becomes."),
    field("seconds", "Seconds", Number(""), "How long it must lie in the fire."),
];

#[rustfmt::skip]
const WEAPON: &[Field] = &[
    field("damage", "Damage", Number(""), "The health that a blow takes."),
    field("reach", "Reach", Number(""), "In metres."),
    field("wind_up", "Wind-up", Number(""), "The seconds from the swing to the blow."),
];

#[rustfmt::skip]
const STORAGE: &[Field] = &[
    field("room", "Room", Number(""), "The total size that fits."),
    field("weight_limit", "Weight limit", Number("none"), "The most kilograms inside, at any depth."),
    field("accepts", "Accepts", Chips(Pick::Family), "With any of these, it takes nothing else."),
    field("area", "Floor", Size, "Its width and height, in icon pixels."),
    field("skin", "Window", Pick(Pick::Image("ui/skin/")), "The nine-slice that its window is drawn with."),
];

#[rustfmt::skip]
const DEVICE: &[Field] = &[
    field("needs", "Needs", Rows(Row::Clause), "It works while all of these hold for what is inside."),
    field("power", "Power", Optional(Pick::Item), "It has power while it holds one with some charge."),
    field("drain", "Drain", Number("1"), "The charge that it uses in a minute while on."),
    field("burns", "Burns", Flag, "It is a fire, which uses its power sources up and cooks."),
    field("broken", "When broken", Group(LOOK, true), "What changes in this state."),
    field("working", "When working", Group(LOOK, true), "What changes while it works but has no power."),
    field("powered", "When powered", Group(LOOK, true), "What changes in this state."),
    field("on", "When on", Group(LOOK, true), "This lies over the state that it is in."),
];

#[rustfmt::skip]
const LOOK: &[Field] = &[
    field("name", "Name", Text("its own"), "{name} stands for the item's own."),
    field("icon", "Icon", Optional(Pick::Image("icons/")), "In place of its own."),
    field("model", "Model", Optional(Pick::Model), "In place of its own."),
    field("actions", "Actions", Chips(Pick::Action), "Added to its own."),
    field("tooltip", "Tooltip", Lines, "Added to its own."),
    field("light", "Light", Number("none"), "How many metres it lights."),
    field("heat", "Heat", Number("none"), "The degrees that it adds beside it."),
    field("scares", "Scares", Number("none"), "How many metres hunters keep from it."),
    field("bearings", "Bearings", Flag, "It points the way while it is carried."),
];

#[rustfmt::skip]
const RECIPE: &[Field] = &[
    field("name", "Name", Text("its first product's"), "What the crafting list shows."),
    field("makes", "Makes", Rows(Row::Product), "What the player gets."),
    field("uses", "Uses up", Rows(Row::Clause), "The parts."),
    field("tools", "Tools", Rows(Row::Clause), "These must be in reach too, and are kept."),
    field("station", "Station", OptionalRow(Row::Clause), "A tool that must stand in the world."),
    field("seconds", "Seconds", Number(""), "How long it takes."),
    field("built", "Built", Flag, "The player chooses a place for what it makes."),
    field("prop", "Prop", Text("none"), "The file of content/props that then stands there."),
];

#[rustfmt::skip]
const LOOT: &[Field] = &[
    field("rolls", "Rolls", Range, "The least and the most times that an entry is drawn."),
    field("entries", "Entries", Rows(Row::Loot), "Each roll draws one, by weight."),
    field("was", "Former ids", Chips(Pick::FormerId), "Saves still find it by these."),
];

#[rustfmt::skip]
const ACTION: &[Field] = &[
    field("label", "Label", Text(""), "Its words in the menu."),
    field("button", "Button", Optional(Pick::Image("ui/skin/")), "With one, it is also on a container's window."),
    field("shown", "Shown if", Rows(Row::Condition), "It is left out of the menu unless all of these hold."),
    field("needs", "Needs", Rows(Row::Condition), "It is locked unless all of these hold."),
    field("tools", "Tools", Rows(Row::Clause), "What must be in reach."),
    field("by_water", "By water", Flag, "Fresh water must be in reach."),
    field("seconds", "Seconds", Number("0"), "How long the player must stand still for it."),
    field("effects", "Effects", Group(EFFECTS, false), "They happen in this order."),
];

#[rustfmt::skip]
const EFFECTS: &[Field] = &[
    field("does", "Does", Optional(Pick::Verb), "One of the things that the rules can do."),
    field("gesture", "Gesture", Optional(Pick::Gesture), "What the player is seen to do."),
    field("restores", "Restores", Group(NEEDS, true), "Added to the player's needs."),
    field("charges", "Charges", Number("0"), "Added to the charge of the power source inside."),
    field("set", "Sets", MetaValues, "Gives the thing's metadata these values."),
    field("add", "Adds", MetaValues, "Adds to the thing's numbers, within their limits."),
    field("says", "Says", Text("nothing"), "A notice. {key} stands for the thing's metadata."),
    field("uses_up", "Uses it up", Flag, "What it held is tipped out first."),
    field("gives", "Gives", Rows(Row::Product), "Made in its container, or at the player's feet."),
];

#[cfg(test)]
mod tests {
    use super::*;
    use rummage_sim::content::{ActionDef, ItemDef, LootTable, RecipeDef};
    use serde::de::DeserializeOwned;
    use std::collections::BTreeSet;

    /// serde lists the fields that it knows when it meets one that it does not.
    fn assert_covers<T: DeserializeOwned>(fields: &[Field], prefix: &str) {
        let error = toml::from_str::<T>(&format!("{prefix}no_such_field = 1")).err().unwrap();
        let known: BTreeSet<_> = error.message().split('`').skip(3).step_by(2).collect();
        assert_eq!(known, fields.iter().map(|field| field.key).collect(), "under `{prefix}`");
        for field in fields {
            if let Feature(inner, _) | Group(inner, _) = field.shape {
                assert_covers::<T>(inner, &format!("{prefix}{}.", field.key));
            }
        }
    }

    #[test]
    fn the_inspectors_have_every_field_that_the_game_reads() {
        assert_covers::<ItemDef>(ITEM, "");
        assert_covers::<RecipeDef>(RECIPE, "");
        assert_covers::<LootTable>(LOOT, "");
        assert_covers::<ActionDef>(ACTION, "");
    }
}
