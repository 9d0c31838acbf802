//! The prefabs and items that can be placed, each with its thumbnail.

use super::{Hand, chip, name, tool};
use crate::{
    level::{Shelf, files::title},
    panels::{Studio, View},
    view::{LINE, Tone, column, flow, image, line, live_field, nothing, row, text},
};
use fyrox::resource::texture::TextureResource;
use rummage_sim::content::Section;
use strum::VariantArray;

const CARD: f32 = 102.0;
const PICTURE: f32 = 80.0;
/// A search finds the rest.
const MOST_CARDS: usize = 96;

pub fn card(words: &str, picture: Option<TextureResource>, side: f32) -> View {
    let centred = |view| row([nothing().stretched(), view, nothing().stretched()]);
    let label = row([text(words, Tone::Plain).centred().stretched()]).height(LINE - 4.0);
    column([nothing().height(3.0), centred(image(picture).height(side).sized(side)), label])
}

/// In as many columns as `width` has room for.
pub fn cards(all: impl Iterator<Item = View>, width: f32) -> View {
    let (mut all, across) = (all.peekable(), ((width - LINE) / CARD).max(1.0) as usize);
    column(std::iter::from_fn(|| {
        all.peek()?;
        Some(row(all.by_ref().take(across).map(|card| card.sized(CARD))))
    }))
}

pub fn view(studio: &Studio, width: f32) -> [View; 2] {
    let (desk, search) = (&studio.level, studio.level.search.trim().to_lowercase());
    let is_shown = |shelf, words: &str| match search.is_empty() {
        true => shelf == desk.shelf,
        false => words.to_lowercase().contains(&search),
    };
    let shelves = Shelf::VARIANTS.iter().map(|&shelf| {
        let choose = move |studio: &mut Studio| {
            (studio.level.shelf, studio.level.search) = (shelf, String::new())
        };
        line(search.is_empty() && shelf == desk.shelf, chip(shelf.into()))
            .named(name(shelf.into()))
            .on_click(choose)
    });
    let prefabs = studio.report.offers.iter().filter_map(|offer| {
        let (words, picture) = (title(&offer.file), Some(offer.portrait.clone()));
        is_shown(offer.shelf, &words).then(|| {
            let hand = Hand::Prefab(offer.file.clone());
            tool(desk, hand, &format!("place.{words}"), card(&words, picture, PICTURE))
        })
    });
    let entries = studio.report.catalog.entries(Section::Items).iter().enumerate();
    // A parent is only there to be inherited from.
    let items =
        entries.filter(|(index, it)| it.end == index + 1 && is_shown(Shelf::PickUps, &it.name));
    let items = items.map(|(_, entry)| {
        let picture = entry.icon.as_ref().and_then(|icon| studio.thumbnail(icon.as_ref()));
        let hand = Hand::PickUp(entry.id.as_str().into());
        tool(desk, hand, &format!("lay.{}", entry.id), card(&entry.name, picture, PICTURE / 2.0))
    });
    let finder = live_field(&desk.search, "Search all shelves").named("level.search");
    let finder = finder.on_text(|studio: &mut Studio, typed| studio.level.search = typed.into());
    [
        column([nothing().height(4.0), finder, flow(shelves)]),
        cards(prefabs.chain(items).take(MOST_CARDS), width),
    ]
}
