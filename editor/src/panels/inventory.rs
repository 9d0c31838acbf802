//! The inventory inspector: the selected container of a scene, as the player will open it.

use super::{
    Request, Studio, View, odds,
    picker::{Choice, Picker, opener},
    shelf::{self, Owner, Shelf, scale_for},
};
use crate::{
    content::Target,
    view::{LINE, Tone, button, check, column, link, nothing, paragraph, picture, row, text, well},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use rummage::ui::{ContainerView, Marks};
use rummage_sim::{
    Bench,
    content::{LootId, Section},
    items::Stock,
    world::LevelData,
};

pub struct Inventory {
    pub node: Handle<Node>,
    /// It has none if the container's own kind is at fault.
    pub shelf: Option<Shelf>,
    level: LevelData,
    /// The container's place in `level`.
    index: usize,
    prefab: Option<Prefab>,
    /// The same container once it has been searched, while the designer wants to see that.
    searched: Option<Bench>,
}

/// The prefab that a container is an instance of.
pub struct Prefab {
    pub name: String,
    pub is_overridden: bool,
}

/// A change to a container's script.
pub struct Restock {
    pub name: String,
    pub node: Handle<Node>,
    pub change: Restocking,
}

pub enum Restocking {
    Contents(Vec<Stock>),
    AsInPrefab,
    Loot(LootId),
}

impl Studio {
    /// Shows the container at `index` of the open scene's `level`.
    pub fn inspect(
        &mut self,
        node: Handle<Node>,
        level: LevelData,
        index: usize,
        prefab: Option<Prefab>,
    ) {
        let old = self.inventory.take().filter(|old| old.node == node);
        let shelf = self.assets().and_then(|assets| {
            let bench = Bench::in_level(assets.content.clone(), level.clone(), index)?;
            Some(Shelf::new(
                bench,
                assets.skin.clone(),
                old.as_ref().and_then(|old| old.shelf.as_ref()),
            ))
        });
        self.inventory = Some(Inventory { node, shelf, level, index, prefab, searched: None });
        self.show_searched(old.is_some_and(|old| old.searched.is_some()));
    }

    pub(super) fn restock(&mut self, name: &str, contents: Vec<Stock>) {
        self.change_container(name, Restocking::Contents(contents));
    }

    fn change_container(&mut self, name: &str, change: Restocking) {
        let node = self.inventory.as_ref().map(|inventory| inventory.node);
        self.requests
            .extend(node.map(|node| Request::Restock(Restock { name: name.into(), node, change })));
    }

    fn show_searched(&mut self, shows: bool) {
        let (Some(inventory), Some(assets)) = (&mut self.inventory, &self.report.assets) else {
            return;
        };
        let start =
            || Bench::in_level(assets.content.clone(), inventory.level.clone(), inventory.index);
        inventory.searched = shows.then(start).flatten();
        if let Some(searched) = &mut inventory.searched {
            searched.search();
        }
    }
}

pub fn view(studio: &Studio, inventory: &Inventory, width: f32) -> View {
    let container = &inventory.level.containers[inventory.index];
    let (origin, reset) = match &inventory.prefab {
        Some(Prefab { name, is_overridden: true }) => {
            let reset = button("Reset")
                .named("inventory.reset")
                .tip(format!("Goes back to the contents of {name}."));
            (
                format!("overrides {name}"),
                reset.on_click(|studio: &mut Studio| {
                    studio.change_container("Reset contents", Restocking::AsInPrefab)
                }),
            )
        }
        Some(Prefab { name, .. }) => (format!("from {name}"), nothing()),
        None => (String::new(), nothing()),
    };
    let heading = row([
        text(format!("Contents of {}", container.name), Tone::Note).stretched(),
        text(origin, Tone::Faint),
        reset,
    ]);
    let contents = match &inventory.shelf {
        Some(shelf) => shelf::view(shelf, Owner::Inventory, width),
        None => paragraph(
            "Its Item, under Scripts below, must be a container, and the content must be sound.",
            Tone::Bad,
        ),
    };
    column([
        heading.height(LINE),
        contents,
        loot_view(studio, inventory, width),
        nothing().height(LINE / 2.0),
    ])
}

pub(super) fn loot_choice(inventory: &Inventory) -> View {
    let id = inventory.level.containers[inventory.index].loot.as_ref();
    opener(None, id.map_or("(none)", LootId::as_ref), Tone::Plain, |studio| {
        Picker::new(
            [Choice::none()].into_iter().chain(studio.definitions(Section::Loot)),
            |studio, choice| {
                studio.change_container("Set loot table", Restocking::Loot(choice.id().into()));
            },
        )
    })
}

fn loot_view(studio: &Studio, inventory: &Inventory, width: f32) -> View {
    let id = inventory.level.containers[inventory.index].loot.as_ref();
    let pick = loot_choice(inventory);
    let entry =
        id.and_then(|id| studio.report.catalog.get(&Target::new(Section::Loot, id.as_ref())));
    let edit = entry.map(|entry| entry.file.clone()).map_or_else(nothing, |file| {
        link("Edit").on_click(move |studio: &mut Studio| studio.select(&file))
    });
    let label = text("Loot table", Tone::Note)
        .tip("It adds to the contents when the player first opens the container.");
    let picking =
        row([label.sized(96.0), pick.named("inventory.loot").stretched(), edit.sized(36.0)]);
    let picking = column([nothing().height(LINE / 3.0), well(picking)]);

    let Some((assets, table)) =
        studio.assets().and_then(|assets| Some((assets, assets.content.loot_table(id?)?)))
    else {
        return column([picking]);
    };
    let toggle = check(inventory.searched.is_some())
        .named("inventory.searched")
        .on_check(Studio::show_searched);
    let toggle = row([
        toggle.sized(24.0),
        text("Show what the level's seed finds", Tone::Plain).stretched(),
    ]);
    let found = inventory
        .searched
        .iter()
        .filter_map(|bench| ContainerView::new(&assets.skin, bench.game(), bench.root).ok());
    let found = found.map(|window| {
        picture(
            window.paint(&assets.skin, &Marks::default()),
            &assets.skin,
            scale_for(window.size, width),
            String::new(),
        )
    });
    column([picking, odds::view(studio, table), toggle].into_iter().chain(found))
}
