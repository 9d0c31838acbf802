//! The Test bench: the selected definition in the game's own widgets, under the game's own rules.

use super::{
    Studio, View, counted, odds,
    shelf::{self, Owner, Shelf, scale_for},
};
use crate::{
    content::Target,
    view::{LINE, Tone, button, column, flow, nothing, paragraph, picture, row, scroll, text},
};
use rummage::{
    Assets,
    ui::{Card, ContainerView, Marks, Menu, Picture, Point, recipe_card},
};
use rummage_sim::{
    Bench,
    content::{Content, LootTable, Section},
    crafting::Supplies,
    items::Stock,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

const SAMPLES: u64 = 4;

#[derive(Default)]
pub struct TestBench {
    pub shelf: Option<Shelf>,
    /// What is on the bench, and the content that it was made from.
    subject: Option<(Target, Arc<Content>)>,
    /// What each definition had on the bench when it was left.
    parts: BTreeMap<Target, Vec<Stock>>,
    samples: Vec<Bench>,
    rolled: u64,
}

impl Studio {
    /// Puts the selected definition on the bench, unless it is there already.
    pub(super) fn set_up_bench(&mut self) {
        let (Some(sheet), Some(Assets { content, skin, .. })) = (&self.sheet, &self.report.assets)
        else {
            return;
        };
        let (target, bench) = (&sheet.target, &mut self.bench);
        if bench
            .subject
            .as_ref()
            .is_some_and(|(own, used)| own == target && Arc::ptr_eq(used, content))
        {
            return;
        }
        let before =
            bench.subject.replace((target.clone(), content.clone())).map(|(before, _)| before);
        let old = bench.shelf.take();
        bench.parts.extend(before.clone().zip(old.as_ref().map(|old| old.bench.contents())));
        let old = old.filter(|_| before.as_ref() == Some(target));

        let parts = bench.parts.get(target).map_or(&[][..], Vec::as_slice);
        let fresh = match target.section {
            Section::Items => {
                Bench::holding(content.clone(), Some(&target.id.as_str().into()), parts)
            }
            Section::Recipes => Bench::holding(content.clone(), None, parts),
            _ => None,
        };
        bench.shelf = fresh.map(|mut fresh| {
            if old.as_ref().is_some_and(|old| is_on(&old.bench)) {
                fresh.switch(true).ok();
            }
            Shelf::new(fresh, skin.clone(), old.as_ref())
        });
        bench.roll();
    }
}

impl TestBench {
    fn roll(&mut self) {
        let Some((target, content)) = &self.subject else { return };
        let table = content
            .loot
            .get(&target.id.as_str().into())
            .filter(|_| target.section == Section::Loot);
        let sample = |number| {
            let (table, mut tray) = (table?, Bench::holding(content.clone(), None, &[])?);
            tray.roll(table, number);
            Some(tray)
        };
        self.samples = (self.rolled..self.rolled + SAMPLES).filter_map(sample).collect();
    }
}

fn is_on(bench: &Bench) -> bool {
    bench.game().items()[bench.root].is_on
}

pub fn view(studio: &Studio, width: f32) -> View {
    let (Some(sheet), Some(assets)) = (&studio.sheet, studio.assets()) else {
        return paragraph(
            "Select an item, a recipe or a loot table in the Content panel.",
            Tone::Faint,
        );
    };
    let (content, id) = (&assets.content, sheet.target.id.as_str());
    let body = match (sheet.target.section, &studio.bench.shelf) {
        (Section::Items, Some(shelf)) => Some(item_view(assets, shelf, width)),
        (Section::Recipes, Some(shelf)) => content.recipes.get(&id.into()).map(|recipe| {
            let game = shelf.bench.game();
            let card =
                recipe_card(&assets.skin, game, &mut Supplies::on(game, shelf.bench.root), recipe);
            halves(
                shelf::view(shelf, Owner::TestBench, width / 2.0),
                [
                    caption("In the crafting window"),
                    card_view(assets, &card, "bench.recipe", width),
                ],
            )
        }),
        (Section::Loot, _) => {
            content.loot.get(&id.into()).map(|table| loot_view(studio, assets, table, width))
        }
        _ => Some(paragraph("An action shows in the menu of each item that has it.", Tone::Faint)),
    };
    let warning = match (studio.report.is_sound, &body) {
        (true, Some(_)) => nothing(),
        (true, None) => text("Loading", Tone::Faint),
        (false, _) => {
            paragraph("The content has errors. This is the last version that had none.", Tone::Bad)
        }
    };
    scroll(column([warning, body.unwrap_or_else(nothing)]).indented(6.0))
}

fn halves(left: View, right: impl IntoIterator<Item = View>) -> View {
    row([column([caption("Try it"), left]).stretched(), column(right).indented(6.0).stretched()])
}

fn caption(words: &str) -> View {
    text(words, Tone::Faint).height(LINE)
}

fn card_view(Assets { skin, .. }: &Assets, card: &Card, name: &str, width: f32) -> View {
    let says = card.lines().collect::<Vec<_>>().join("\n");
    picture(card.paint(skin), skin, scale_for(card.size(skin), width / 2.0 - 12.0), says)
        .named(name)
}

fn item_view(assets: &Assets, shelf: &Shelf, width: f32) -> View {
    let (skin, game, key) = (&assets.skin, shelf.bench.game(), shelf.bench.root);
    let place = skin.atlas.place(game.items().icon(key));
    let mut icon = Picture::new(place.size.add_scalar(2));
    icon.icon(place, Point::zeros(), 1);
    let icon = picture(icon, skin, 2.0, game.items().icon(key).as_ref().into()).named("bench.icon");
    let tooltip = Card::of_tooltip(skin, game.items().tooltip(key), None);
    let menu = Menu::new(game, key, &BTreeSet::new()).card(skin, -Point::x());
    let previews = [
        caption("Icon and tooltip"),
        flow([icon, card_view(assets, &tooltip, "bench.tooltip", width)]),
        caption("Context menu"),
        card_view(assets, &menu, "bench.menu", width),
    ];
    if game.items().storage(key).is_err() {
        return column(previews);
    }
    let is_on = is_on(&shelf.bench);
    let switch = game.items()[key].state.map(|_| {
        let press = move |studio: &mut Studio| {
            Owner::TestBench.change(studio, "", |shelf| shelf.bench.switch(!is_on))
        };
        row([
            button(if is_on { "Turn off" } else { "Turn on" })
                .named("bench.switch")
                .on_click(press)
                .sized(96.0),
            nothing().stretched(),
        ])
    });
    halves(
        column([shelf::view(shelf, Owner::TestBench, width / 2.0)].into_iter().chain(switch)),
        previews,
    )
}

fn loot_view(studio: &Studio, Assets { skin, .. }: &Assets, table: &LootTable, width: f32) -> View {
    let again = button("Roll again").named("bench.roll").on_click(|studio: &mut Studio| {
        studio.bench.rolled += SAMPLES;
        studio.bench.roll();
    });
    let samples =
        studio.bench.samples.iter().zip(studio.bench.rolled + 1..).filter_map(|(tray, number)| {
            let mut window = ContainerView::new(skin, tray.game(), tray.root).ok()?;
            window.title = format!("Sample {number}: {}", counted(window.items.len(), "thing"));
            Some(
                picture(
                    window.paint(skin, &Marks::default()),
                    skin,
                    scale_for(window.size, width / 2.0),
                    window.title,
                )
                .named(format!("bench.sample.{number}")),
            )
        });
    column([
        odds::view(studio, table),
        row([again.sized(96.0), nothing().stretched()]),
        flow(samples),
    ])
}
