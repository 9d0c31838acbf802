//! References: what each kind can be, and writing the one that is chosen.

use super::{Form, Studio, View, change, controls::tone, plain, schema::Pick};
use crate::{
    content::{Document, Key, Sheet, Slot},
    panels::picker::{Choice, Picker, opener},
};
use rummage_sim::content::{Gesture, Section, Verb};
use strum::VariantNames;
use toml::Value;

impl Pick {
    pub fn choices(self, studio: &Studio, sheet: &Sheet) -> Vec<Choice> {
        match self {
            Self::Parent => {
                let (catalog, entries) =
                    (&studio.report.catalog, studio.report.catalog.entries(Section::Items));
                let own =
                    catalog.index_of(&sheet.target).map_or(0..0, |index| index..entries[index].end);
                (0..)
                    .zip(entries)
                    .filter(|(index, _)| !own.contains(index))
                    .map(|(_, entry)| Choice::of(entry))
                    .collect()
            }
            Self::Item => studio.definitions(Section::Items).collect(),
            Self::Action => studio.definitions(Section::Actions).collect(),
            Self::Family => {
                let tags = studio.labels("tags").into_iter().map(|tag| {
                    Choice::new(tag.id(), format!("#{}", tag.label), "Any with this tag")
                        .under("tag")
                });
                studio
                    .definitions(Section::Items)
                    .map(|item| item.under("item"))
                    .chain(tags)
                    .collect()
            }
            Self::Label(table, _) => studio.labels(table),
            Self::Image(usual) => studio.files(&["png"], usual),
            Self::Model => studio.files(&["glb", "gltf", "fbx", "rgs"], "models/"),
            Self::Verb | Self::Gesture => {
                let words = if self == Self::Verb { Verb::VARIANTS } else { Gesture::VARIANTS };
                words.iter().map(|word| Choice::new(*word, word, "")).collect()
            }
            Self::FormerId => Vec::new(),
        }
    }

    /// A picker for `slot`. A label that is new is declared in the same step of undo.
    pub fn picker(
        self,
        choices: Vec<Choice>,
        slot: &Slot,
        write: impl Fn(&Slot, &mut Document, Option<&Value>) + 'static,
    ) -> Picker {
        let (slot, labels) = (
            slot.clone(),
            if let Self::Label(table, noun) = self { Some((table, noun)) } else { None },
        );
        let accept = move |studio: &mut Studio, choice: &Choice| {
            let edit = |document: &mut Document| write(&slot, document, choice.value.as_ref());
            let Some((table, noun)) = labels.filter(|_| choice.to_make.is_some()) else {
                return change(studio, &slot, "Choose", edit);
            };
            let declare = |document: &mut Document| {
                document.set(&Key::from(table).join(choice.id()), &choice.label.as_str().into())
            };
            let store = &studio.store;
            let changes = [
                store.rewrite(&store.library.folder().join("labels.toml"), |text| {
                    Document::edit(text, declare)
                }),
                store.rewrite(&slot.sheet.file, |text| Document::edit(text, edit)),
            ];
            studio.commit(
                format!("New {noun} {}", choice.id()),
                changes.into_iter().collect(),
                None,
            );
        };
        Picker::new(choices, accept).making(labels.map(|(_, noun)| noun).as_slice())
    }
}

/// An item's id, or a tag's after a `#`.
pub fn family_name(family: &Value) -> String {
    let tag = || family.get("tag").map(|tag| format!("#{}", plain(tag)));
    family
        .get("item")
        .map(plain)
        .or_else(tag)
        .unwrap_or_else(|| if family.is_table() { String::new() } else { plain(family) })
}

impl Form<'_> {
    pub(super) fn pick(&self, slot: &Slot, pick: Pick, is_optional: bool) -> View {
        let icon = slot.text().and_then(|id| match pick {
            Pick::Parent | Pick::Item => Some(self.studio.icon_of(Section::Items, id)),
            Pick::Image(_) => Some(self.studio.image(id)),
            _ => None,
        });
        let (words, own) = (slot.value().map_or("(none)".into(), plain), slot.clone());
        let open = move |studio: &Studio| {
            let choices =
                is_optional.then(Choice::none).into_iter().chain(pick.choices(studio, &own.sheet));
            pick.picker(choices.collect(), &own, |slot, document, value| match value {
                Some(value) => slot.set(document, value),
                None => slot.clear(document),
            })
        };
        opener(icon, &words, tone(slot), open).named(&slot.key)
    }
}
