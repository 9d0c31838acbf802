//! The crafting window: every recipe, and what the chosen one needs and lacks.

use super::{
    Area, Card, Ink, Part, Picture, Point, Row, Skin,
    card::PADDING,
    covers, middle,
    skin::{CARD, TICK},
    title,
};
use rummage_sim::{
    Command, Player, Simulation,
    content::{Product, RecipeDef, RecipeId, fill},
    crafting::Supplies,
    items::ItemKey,
    world::Position,
};
use std::collections::BTreeSet;

const LIST_WIDTH: i32 = 120;
const DETAIL_WIDTH: i32 = 170;
const LINES: usize = 10;
const LINE_HEIGHT: i32 = 18;
const ICON_WIDTH: i32 = 22;

pub struct Line {
    pub recipe: RecipeId,
    pub name: String,
    pub can_make: bool,
    pub area: Area,
    icon: Area,
}

/// Only the lines in view are laid out, however many recipes there are.
#[derive(Default)]
pub struct CraftingView {
    /// Whether it lists what is built, and not what is crafted.
    pub is_building: bool,
    pub lines: Vec<Line>,
    pub detail: Card,
    pub button: Area,
    pub size: Point,
    chosen: Option<RecipeId>,
    can_make: bool,
    /// Where the player stood when the list was made.
    made_at: Position,
    /// The index of the first line in view, and how many there are in all.
    first: usize,
    total: usize,
}

impl CraftingView {
    pub fn new(is_building: bool) -> Self {
        Self { is_building, ..Self::default() }
    }

    pub fn refresh(&mut self, skin: &Skin, game: &Simulation) {
        let (content, bar) = (game.content(), title::height(skin));
        let mut supplies = Supplies::in_reach(game);
        let mut offers = supplies.offers();
        offers.retain(|offer| content.recipes[offer.recipe].built == self.is_building);
        (self.total, self.made_at) = (offers.len(), game.player().position);
        self.first = self.first.min(self.total.saturating_sub(LINES));
        let shown = offers[self.first..].iter().zip(0..LINES as i32);
        let line = shown.map(|(offer, index)| {
            let recipe = &content.recipes[offer.recipe];
            Line {
                recipe: offer.recipe.clone(),
                name: recipe.name(content).into(),
                can_make: offer.missing == 0,
                area: Area::new(3, bar + 3 + index * LINE_HEIGHT, LIST_WIDTH - 6, LINE_HEIGHT),
                icon: skin.miniature(&content.items[&recipe.makes[0].item].icon),
            }
        });
        self.lines = line.collect();

        let chosen = offers
            .iter()
            .find(|offer| Some(offer.recipe) == self.chosen.as_ref())
            .or(offers.first());
        self.chosen = chosen.map(|offer| offer.recipe.clone());
        self.can_make = chosen.is_some_and(|offer| offer.missing == 0);
        self.detail = match chosen {
            Some(offer) => {
                let recipe = &content.recipes[offer.recipe];
                let Card(mut rows) = recipe_card(skin, game, &mut supplies, recipe);
                rows.extend(
                    Card::wrapped(skin, advice(game, &mut supplies, recipe), DETAIL_WIDTH).0,
                );
                Card(rows)
            }
            None => Card::of_text(skin, "There are no recipes.", Ink::Faint),
        };
        let body = (LINES as i32 * LINE_HEIGHT + 6).max(self.detail.size(skin).y + bar + PADDING.x);
        self.size = Point::new(LIST_WIDTH + DETAIL_WIDTH, bar + body);
        let corner = Point::new(LIST_WIDTH + PADDING.x, self.size.y - bar - PADDING.x);
        self.button =
            Area { position: corner, size: Point::new(DETAIL_WIDTH - 2 * PADDING.x, bar) };
    }

    /// On the move the list is made again only every few steps.
    pub fn is_left_behind(&self, player: &Player) -> bool {
        self.made_at.to(&player.position).norm() > if player.speed > 0.0 { 0.5 } else { 0.0 }
    }

    /// Call [`Self::refresh`] after this and after [`Self::choose`].
    pub fn scroll(&mut self, lines: isize) {
        self.first = self.first.saturating_add_signed(lines);
    }

    pub fn choose(&mut self, line: usize) {
        self.chosen = Some(self.lines[line].recipe.clone());
    }

    /// What the button sends: it stops the work in hand, or else starts the chosen recipe.
    pub fn command(&self, game: &Simulation) -> Command {
        Command::Craft(
            self.chosen.clone().filter(|_| self.is_building || game.player().job.is_none()),
        )
    }

    pub fn part_at(&self, point: Point) -> Part {
        match self.lines.iter().position(|line| covers(line.area, point)) {
            Some(line) => Part::Recipe(line),
            None if covers(self.button, point) => Part::Button(0),
            None => Part::Handle,
        }
    }

    pub fn paint(&self, skin: &Skin, game: &Simulation, hovered: Option<Part>) -> Picture {
        let mut picture = Picture::new(self.size);
        title::paint(
            &mut picture,
            skin,
            if self.is_building { "Building" } else { "Recipes" },
            hovered == Some(Part::Close),
        );
        let top = title::height(skin);
        let list = Area::new(0, top, LIST_WIDTH, self.size.y - top);
        picture.frame(skin.atlas.place(CARD), list);
        self.detail.paint_onto(
            &mut picture,
            skin,
            Area::new(LIST_WIDTH, top, DETAIL_WIDTH, list.h()),
        );
        for (index, line) in self.lines.iter().enumerate() {
            let is_chosen = Some(&line.recipe) == self.chosen.as_ref();
            let glow =
                35 * u8::from(is_chosen) + 20 * u8::from(hovered == Some(Part::Recipe(index)));
            picture.fill(skin, line.area, skin.colour(Ink::Accent).with_new_alpha(glow));
            line.paint(&mut picture, skin);
        }
        if self.total > LINES {
            let track = list.h() - 8;
            let length = (track * LINES as i32 / self.total as i32).max(6);
            let from = (track - length) as usize * self.first / (self.total - LINES);
            picture.fill(
                skin,
                Area::new(LIST_WIDTH - 5, top + 4 + from as i32, 2, length),
                skin.colour(Ink::Faint),
            );
        }
        self.paint_button(&mut picture, skin, game, hovered == Some(Part::Button(0)));
        picture
    }

    fn paint_button(
        &self,
        picture: &mut Picture,
        skin: &Skin,
        game: &Simulation,
        is_hovered: bool,
    ) {
        let job = game.player().job.as_ref().filter(|_| !self.is_building);
        let (label, ink) = match (job, self.can_make) {
            _ if self.is_building => {
                ("Choose a place", if is_hovered { Ink::Accent } else { Ink::Good })
            }
            (Some(_), _) => ("Stop", Ink::Plain),
            (None, true) => ("Make", if is_hovered { Ink::Accent } else { Ink::Good }),
            (None, false) => ("Something is missing", Ink::Faint),
        };
        if let Some(job) = job {
            let done = i64::from(self.button.w()) * i64::from(job.ticks_done)
                / i64::from(job.ticks.max(1));
            let bar = Area { size: Point::new(done as i32, self.button.h()), ..self.button };
            picture.fill(skin, bar, skin.colour(Ink::Good).with_new_alpha(110));
        }
        picture.border(skin, self.button, skin.colour(ink));
        let text = Point::new(skin.width_of(label), skin.line_height);
        picture.text(skin, label, middle(self.button) - text / 2, ink);
    }
}

/// What a recipe makes, what it has and lacks among `supplies`, and how long it takes.
pub fn recipe_card<'a>(
    skin: &Skin,
    game: &Simulation,
    supplies: &mut Supplies<'a>,
    recipe: &'a RecipeDef,
) -> Card {
    let name =
        |made: &Product| format!("{} ×{}", game.content().items[&made.item].name, made.count);
    let products = recipe.makes.iter().map(name).collect::<Vec<_>>().join(", ");
    let needs = supplies.explain(recipe);
    let parts = needs.iter().all(|need| need.met).then(|| supplies.parts_for(recipe).ok());
    let rows = [Row::new(products, Ink::Accent)]
        .into_iter()
        .chain(needs.into_iter().map(Row::from))
        .chain(parts.flatten().map(|parts| Row::new(uses_up(game, &parts), Ink::Plain)))
        .chain([Row::new(format!("Takes {} s", recipe.seconds), Ink::Faint)]);
    Card::wrapped(skin, rows, DETAIL_WIDTH)
}

/// What the product is for, and where to get each part that is lacking.
fn advice<'a>(
    game: &'a Simulation,
    supplies: &mut Supplies<'a>,
    recipe: &'a RecipeDef,
) -> Vec<Row> {
    let content = game.content();
    let lacking = recipe.uses.iter().zip(supplies.explain(recipe)).filter(|(_, need)| !need.met);
    let sources = lacking.filter_map(|(clause, _)| {
        let part = clause.options()[0].item.as_ref()?;
        Some(format!("{}: {}", content.items[part].name, content.source_of(part)))
    });
    let made = &content.items[&recipe.makes[0].item];
    let purpose = made.tooltip.last().and_then(|line| fill(line, &made.meta).ok());
    purpose.into_iter().chain(sources).map(|line| Row::new(line, Ink::Faint)).collect()
}

/// Which things a tag or a group has come down to.
fn uses_up(game: &Simulation, parts: &[(ItemKey, u32)]) -> String {
    let names: BTreeSet<_> = parts.iter().map(|(key, _)| game.items().name(*key)).collect();
    let names = Vec::from_iter(names).join(", ");
    format!("Uses up: {}", if names.is_empty() { "nothing" } else { &names })
}

impl Line {
    fn paint(&self, picture: &mut Picture, skin: &Skin) {
        let cell = Area { size: Point::new(ICON_WIDTH, LINE_HEIGHT), ..self.area };
        picture.cropped(self.icon, cell);
        let tick = skin.atlas.place(TICK);
        let right = self.area.x() + self.area.w() - tick.w() - 5;
        if self.can_make {
            picture.stamp(
                tick,
                Point::new(right, middle(cell).y - tick.h() / 2),
                skin.colour(Ink::Good),
            );
        }
        let pen =
            cell.position + Point::new(ICON_WIDTH + 2, (LINE_HEIGHT - skin.line_height) / 2 + 1);
        let ink = if self.can_make { Ink::Plain } else { Ink::Faint };
        picture.text(skin, skin.fitting(&self.name, right - pen.x), pen, ink);
    }
}
