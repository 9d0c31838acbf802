//! The game's container windows, for a designer: things are dropped in, dragged about, opened and
//! changed. The test bench and the inventory inspector each have one.

use super::{
    Studio, View,
    picker::{Picker, opener},
};
use crate::{
    content::Target,
    view::{
        LINE, Pointer, Tone, button, check, column, field, flow, nothing, paragraph, picture, row,
        text,
    },
};
use fyrox::gui::message::KeyCode;
use rummage::ui::{ContainerView, Ink, Lying, Marks, Part, Point, Skin, middle};
use rummage_sim::{
    Bench, Refusal,
    content::{COUNT, ItemId, MetaValue, NAME, Section, Verb},
    items::{ItemKey, Spot},
};
use std::{collections::BTreeSet, path::Path, sync::Arc};

/// How far, in the window's pixels, the pointer moves before a click becomes a drag.
const SLIP: i32 = 2;
const LABEL_WIDTH: f32 = 96.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    TestBench,
    Inventory,
}

pub struct Shelf {
    pub bench: Bench,
    skin: Arc<Skin>,
    /// Containers inside the root whose windows are shown too.
    open: Vec<ItemKey>,
    chosen: Option<ItemKey>,
    held: Option<Held>,
    /// The window that the pointer is on, and where.
    pointer: Option<(ItemKey, Point)>,
    /// Why the last change was refused, or else what the player would have been told of it.
    said: Option<(String, Tone)>,
}

struct Held {
    item: ItemKey,
    /// From the pointer to the middle of its icon.
    grip: Point,
    /// Where it was picked up, until it has moved.
    from: Option<Point>,
}

impl Shelf {
    /// What was open or chosen on `old` stays so, if it is still in the same place.
    pub fn new(mut bench: Bench, skin: Arc<Skin>, old: Option<&Self>) -> Self {
        bench.news();
        let find = |key: &ItemKey| counterpart(*key, &old?.bench, &bench);
        let open = old.iter().flat_map(|old| &old.open).filter_map(find).collect();
        let chosen = old.and_then(|old| find(&old.chosen?));
        Self {
            bench,
            skin,
            open,
            chosen,
            held: None,
            pointer: None,
            said: old.and_then(|old| old.said.clone()),
        }
    }

    pub fn let_go(&mut self) -> bool {
        self.held.take().is_some()
    }

    fn window(&self, key: ItemKey) -> Option<ContainerView> {
        ContainerView::new(&self.skin, self.bench.game(), key).ok()
    }

    fn lifted(&self) -> BTreeSet<ItemKey> {
        self.held.iter().filter(|held| held.from.is_none()).map(|held| held.item).collect()
    }

    /// As in the game, what is dropped on a closed container goes into it.
    fn landing(
        &self,
        window: &ContainerView,
        pointer: Point,
        grip: Point,
    ) -> (ItemKey, Option<Spot>) {
        match window.part_at(&self.skin, pointer, &self.lifted()) {
            Part::Item(key) if self.bench.game().items().storage(key).is_ok() => (key, None),
            _ => (window.key, Some(window.spot(pointer + grip))),
        }
    }

    fn toggle(&mut self, key: ItemKey) {
        match self.open.iter().position(|open| *open == key) {
            Some(index) => drop(self.open.remove(index)),
            None => self.open.extend(self.bench.game().items().storage(key).ok().map(|_| key)),
        }
    }
}

/// The thing on `new` that lies where `key` does on `old`.
fn counterpart(key: ItemKey, old: &Bench, new: &Bench) -> Option<ItemKey> {
    let (before, after) = (old.game().items(), new.game().items());
    if key == old.root {
        return Some(new.root);
    }
    let container = before.get(key).ok()?.container()?;
    let index = before[container].contents.iter().position(|other| other == key)?;
    let twin = after[counterpart(container, old, new)?].contents.iter().nth(index)?;
    (after[twin].def.id == before[key].def.id).then_some(twin)
}

impl Owner {
    fn shelf(self, studio: &mut Studio) -> Option<&mut Shelf> {
        match self {
            Self::TestBench => studio.bench.shelf.as_mut(),
            Self::Inventory => studio.inventory.as_mut()?.shelf.as_mut(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::TestBench => "bench",
            Self::Inventory => "inventory",
        }
    }

    /// `name` is what the command stack calls it.
    pub fn change(
        self,
        studio: &mut Studio,
        name: &str,
        change: impl FnOnce(&mut Shelf) -> Result<(), Refusal>,
    ) {
        let Some(shelf) = self.shelf(studio) else { return };
        let before = shelf.bench.contents();
        let refusal = change(shelf).err().map(|refusal| (refusal.to_string(), Tone::Bad));
        let news = shelf.bench.news().filter(|_| self == Self::TestBench);
        shelf.said = refusal.or(news.map(|news| (news, Tone::Good)));
        let items = shelf.bench.game().items();
        shelf.open.retain(|key| items.get(*key).is_ok());
        shelf.chosen.take_if(|key| items.get(*key).is_err());
        let after = shelf.bench.contents();
        if self == Self::Inventory && after != before {
            studio.restock(name, after);
        }
    }

    fn add(
        self,
        studio: &mut Studio,
        kind: ItemId,
        place: impl FnOnce(&Shelf) -> (ItemKey, Option<Spot>),
    ) {
        self.change(studio, &format!("Add {kind}"), |shelf| {
            let (into, spot) = place(shelf);
            shelf.bench.add(&kind, into, spot).map(|key| shelf.chosen = Some(key))
        });
    }

    fn remove_chosen(self, studio: &mut Studio) {
        let chosen = self.shelf(studio).and_then(|shelf| Some((shelf.chosen?, &*shelf)));
        if let Some((key, shelf)) = chosen {
            let name = format!("Remove {}", shelf.bench.game().items()[key].def.id);
            self.change(studio, &name, |shelf| shelf.bench.remove(key));
        }
    }

    fn drop(self, studio: &mut Studio, window: ItemKey, file: &Path, at: Point) {
        if let Some(Target { section: Section::Items, id }) =
            Target::of(file, &studio.store.library)
        {
            self.add(studio, id.into(), |shelf| {
                shelf
                    .window(window)
                    .map_or((window, None), |view| shelf.landing(&view, at, Point::zeros()))
            });
        }
    }

    fn point(self, studio: &mut Studio, key: ItemKey, what: Pointer, at: Point) {
        let Some((window, shelf)) =
            self.shelf(studio).and_then(|shelf| Some((shelf.window(key)?, shelf)))
        else {
            return;
        };
        shelf.pointer = (what != Pointer::Left).then_some((key, at));
        match (what, window.part_at(&shelf.skin, at, &shelf.lifted())) {
            (Pointer::Down, Part::Item(item)) => {
                let lying = window.items.iter().find(|lying| lying.key == item);
                shelf.held =
                    lying.map(|lying| Held { item, grip: middle(lying.area) - at, from: Some(at) });
                shelf.chosen = Some(item);
            }
            (Pointer::Down, Part::Button(index)) => {
                let does = shelf.bench.game().content().actions[&window.buttons[index].action]
                    .effects
                    .does;
                self.press(studio, key, does);
            }
            (Pointer::Down, _) if window.close_button(&shelf.skin).contains(at) => {
                shelf.open.retain(|open| *open != key)
            }
            (Pointer::Down, _) => shelf.chosen = None,
            (Pointer::DoubleClick, Part::Item(item)) => shelf.toggle(item),
            (Pointer::Moved | Pointer::Left, _) => {
                if let Some(held) = &mut shelf.held {
                    held.from
                        .take_if(|from| what == Pointer::Left || (at - *from).abs().max() > SLIP);
                }
            }
            (Pointer::Up, _) => {
                let Some(&Held { item, grip, from: None }) = shelf.held.as_ref() else { return };
                let (into, spot) = shelf.landing(&window, at, grip);
                let name = format!("Move {}", shelf.bench.game().items()[item].def.id);
                self.change(studio, &name, |shelf| shelf.bench.shift(item, into, spot));
            }
            _ => {}
        }
    }

    /// A window's own button. Those that need a player do nothing here.
    fn press(self, studio: &mut Studio, window: ItemKey, does: Option<Verb>) {
        self.change(studio, "Tidy", |Shelf { bench, .. }| match does {
            Some(Verb::Tidy) => bench.tidy(window),
            Some(verb @ (Verb::TurnOn | Verb::TurnOff))
                if self == Self::TestBench && window == bench.root =>
            {
                bench.switch(verb == Verb::TurnOn)
            }
            _ => Err(Refusal::Said("That button is only for the player".into())),
        });
    }
}

/// The scale at which a picture of the game's is shown in a space this wide.
pub fn scale_for(picture: Point, width: f32) -> f32 {
    if picture.x as f32 * 2.0 <= width { 2.0 } else { 1.0 }
}

pub fn view(shelf: &Shelf, owner: Owner, width: f32) -> View {
    let windows = [shelf.bench.root].into_iter().chain(shelf.open.iter().copied());
    let windows = windows
        .filter_map(|key| shelf.window(key))
        .map(|window| window_view(shelf, owner, &window, width));
    let add = opener(None, "Add", Tone::Plain, move |studio| {
        Picker::new(studio.definitions(Section::Items), move |studio, choice| {
            owner.add(studio, choice.id().into(), |shelf| {
                (shelf.open.last().copied().unwrap_or(shelf.bench.root), None)
            });
        })
    });
    let (said, tone) = shelf
        .said
        .clone()
        .unwrap_or(("Or drag items in from the Content panel.".into(), Tone::Faint));
    let adding = row([
        add.named(format!("{}.add", owner.name())).sized(64.0),
        paragraph(said, tone).stretched(),
    ]);
    let details = shelf.chosen.map_or_else(nothing, |key| details(shelf, owner, key));
    column([flow(windows), adding, details, misfits(shelf, owner)]).on_key(move |studio, key| {
        if key == KeyCode::Delete {
            owner.remove_chosen(studio);
        }
    })
}

fn window_view(shelf: &Shelf, owner: Owner, window: &ContainerView, width: f32) -> View {
    let (skin, key, lifted) = (&shelf.skin, window.key, shelf.lifted());
    let pointer = shelf.pointer.filter(|(on, _)| *on == key).map(|(_, at)| at);
    let hovered = pointer.map(|at| window.part_at(skin, at, &lifted));
    let outlined = shelf.chosen.iter().map(|key| (*key, Ink::Accent)).collect();
    let mut painted = window.paint(skin, &Marks { hovered, lifted, outlined, band: None });
    if let Some((Held { item, grip, from: None }, at)) = shelf.held.as_ref().zip(pointer) {
        let lying = Lying::new(skin, shelf.bench.game().items(), *item);
        lying.paint(&mut painted, skin, at + grip - lying.icon.size / 2, 3, Some(Ink::Accent));
    }
    let says = window.needs.lines().collect::<Vec<_>>().join("\n");
    picture(painted, skin, scale_for(window.size, width), says)
        .named(format!("{}.{}", owner.name(), window.title))
        .on_pointer(move |studio, what, at| owner.point(studio, key, what, at))
        .on_drop(move |studio, file, at| owner.drop(studio, key, file, at))
}

/// The chosen thing's name, count and metadata. What is still as its kind has it is faint.
fn details(shelf: &Shelf, owner: Owner, key: ItemKey) -> View {
    let item = &shelf.bench.game().items()[key];
    let named = |part: &str| format!("{}.{part}", owner.name());
    let set = |name: &str| {
        let (name, step) = (name.to_owned(), format!("Set {name} of {}", item.def.id));
        move |studio: &mut Studio, typed: &str| {
            owner.change(studio, &step, |shelf| shelf.bench.set(key, &name, typed))
        }
    };
    let setting = |name: &str, value: &MetaValue, is_own: bool| {
        let (set, tone) = (set(name), if is_own { Tone::Plain } else { Tone::Faint });
        let editor = match value {
            MetaValue::Flag(flag) => {
                check(*flag).on_check(move |studio, flag| set(studio, &flag.to_string()))
            }
            _ => field(value.as_typed(), "", tone).on_text(set),
        };
        row([text(name, Tone::Plain).sized(LABEL_WIDTH), editor.named(named(name)).stretched()])
            .height(LINE)
    };
    let open = match item.def.storage {
        Some(_) => button(if shelf.open.contains(&key) { "Close" } else { "Open" })
            .named(named("open"))
            .on_click(move |studio| {
                if let Some(shelf) = owner.shelf(studio) {
                    shelf.toggle(key);
                }
            }),
        None => nothing(),
    };
    let remove =
        button("Remove").named(named("remove")).on_click(move |studio| owner.remove_chosen(studio));
    let heading =
        row([text(&item.def.id, Tone::Note).stretched(), open.sized(64.0), remove.sized(72.0)]);
    let name = setting(NAME, &MetaValue::Text(item.name.clone().unwrap_or_default()), true);
    let count = item
        .def
        .storage
        .is_none()
        .then(|| setting(COUNT, &MetaValue::Number(item.count.into()), item.count > 1));
    let meta = item
        .meta
        .iter()
        .map(|(name, value)| setting(name, value, item.def.meta.get(name) != Some(value)));
    column([heading, name].into_iter().chain(count).chain(meta))
}

/// Entries that break a rule stay in the scene until they are removed, and come back if they can.
fn misfits(shelf: &Shelf, owner: Owner) -> View {
    column(shelf.bench.misfits.iter().enumerate().map(|(index, misfit)| {
        let forget = move |studio: &mut Studio| {
            owner.change(studio, "Remove an entry", |shelf| {
                if index < shelf.bench.misfits.len() {
                    shelf.bench.misfits.remove(index);
                }
                Ok(())
            })
        };
        match misfit.left_out {
            Some(_) => row([
                paragraph(format!("Left out: {}", misfit.cause), Tone::Bad).stretched(),
                button("Remove").on_click(forget).sized(72.0),
            ]),
            None => paragraph(&misfit.cause, Tone::Bad),
        }
    }))
}
