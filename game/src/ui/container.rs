//! One open container: a title, a floor on which items lie loose, its buttons, and a device's list
//! of needs. Painting and picking share one layout, so what is seen is what is grabbed.

use super::{
    Area, Card, Ink, Part, Picture, Point, Row, Skin, at_origin,
    card::PADDING,
    covers, middle,
    picture::SHADOW,
    skin::{CARD, WORN},
    title,
};
use fyrox::core::color::Color;
use rummage_sim::{
    Refusal, Simulation,
    content::{ActionId, COOKED, State},
    items::{ItemKey, Items, Spot},
};
use std::collections::{BTreeMap, BTreeSet};

/// The width of the rim around the floor.
const RIM: i32 = 8;
const SMALLEST_SCREEN: i32 = 324;
const BUTTON_WIDTH: i32 = 14;
/// How many pixels a click may miss an icon by, if it hits no other.
const SLACK: i32 = 3;
/// An icon no more than this across has a pixel or two of slack even over a larger one.
const SMALL: i32 = 13;
/// Any that lie deeper are hidden by these anyway, and show as the heap is cleared.
const MOST_SHOWN: usize = 1000;
/// Shadows double the pixels drawn, and cannot be told apart deep in a heap.
const MOST_SHADOWS: usize = 64;

/// An item's icon, and where it lies in the window.
#[derive(Clone, Copy)]
pub struct Lying {
    pub key: ItemKey,
    pub icon: Area,
    pub area: Area,
    count: u32,
    is_equipped: bool,
    /// In per cent, while it lies in a fire.
    cooked: Option<u8>,
}

pub struct Button {
    pub action: ActionId,
    pub label: String,
    pub allowed: Result<(), Refusal>,
    pub area: Area,
    icon: Area,
}

/// What the pointer is doing to a container.
#[derive(Default)]
pub struct Marks {
    pub hovered: Option<Part>,
    /// Each leaves only its shadow.
    pub lifted: BTreeSet<ItemKey>,
    pub outlined: BTreeMap<ItemKey, Ink>,
    /// The box that is being drawn around things.
    pub band: Option<Area>,
}

pub struct ContainerView {
    pub key: ItemKey,
    pub title: String,
    pub needs: Card,
    /// From the bottom of the heap to the top.
    pub items: Vec<Lying>,
    pub buttons: Vec<Button>,
    pub size: Point,
    /// The floor with its rim.
    pub tray: Area,
    tray_skin: Area,
    foot: Area,
    /// How much of its room is taken, and what that weighs.
    gauges: [String; 2],
}

impl Lying {
    /// With its top left corner at the origin.
    pub fn new(skin: &Skin, items: &Items, key: ItemKey) -> Self {
        let (icon, is_equipped) =
            (skin.atlas.place(items.icon(key)), items.is_in(key, State::Equipped));
        let is_heated = items[key].container().is_some_and(|it| items[it].burns());
        let cooked =
            items[key].number(COOKED).filter(|it| is_heated && *it > 0.0).map(|it| it as u8);
        Self { key, icon, area: at_origin(icon.size), count: items[key].count, is_equipped, cooked }
    }

    pub fn shifted(&self, by: Point) -> Self {
        Self { area: self.area.translate(by), ..*self }
    }

    /// Draws it with its top left corner at `at`, and its shadow `lift` pixels lower.
    pub fn paint(
        &self,
        picture: &mut Picture,
        skin: &Skin,
        at: Point,
        lift: i32,
        outline: Option<Ink>,
    ) {
        let layers =
            (0..self.count.min(3) as i32).rev().map(|layer| at + Point::new(-2, -1) * layer);
        for at in layers.clone() {
            if lift > 0 {
                picture.stamp(self.icon, at + Point::new(lift / 2, lift), SHADOW);
            }
            outline.into_iter().for_each(|ink| picture.outline(self.icon, at, skin.colour(ink)));
        }
        layers.for_each(|at| picture.stamp(self.icon, at, Color::WHITE));
        if self.count > 1 {
            let count = self.count.to_string();
            let size = Point::new(skin.width_of(&count), skin.line_height);
            picture.badge(skin, &count, at + self.icon.size - size + Point::new(3, 3));
        }
        if let Some(cooked) = self.cooked {
            let bar = Area::new(at.x + self.icon.size.x / 2 - 9, at.y - 3, 18, 4);
            picture.meter(skin, bar, f32::from(cooked) / 100.0, Ink::Accent);
        }
        if self.is_equipped {
            let star = skin.atlas.place(WORN);
            picture.outline(star, at.add_scalar(-1), skin.colour(Ink::Shadow));
            picture.stamp(star, at.add_scalar(-1), skin.colour(Ink::Accent));
        }
    }

    fn is_within(&self, skin: &Skin, slack: i32, point: Point) -> bool {
        let near =
            (-slack..=slack).flat_map(|y| (-slack..=slack).map(move |x| point + Point::new(x, y)));
        covers(self.area.inflate(slack, slack), point)
            && near
                .filter(|at| covers(self.area, *at))
                .any(|at| skin.atlas.is_opaque(self.icon.position + at - self.area.position))
    }

    fn is_small(&self) -> bool {
        self.icon.size.min() <= SMALL
    }
}

impl ContainerView {
    pub fn new(skin: &Skin, game: &Simulation, key: ItemKey) -> Result<Self, Refusal> {
        let items = game.items();
        let (storage, item) = (items.storage(key)?, &items[key]);
        let bar = title::height(skin);
        let tray = Area {
            position: Point::y() * bar,
            size: Point::from(storage.area).add_scalar(2 * RIM),
        };
        let foot = Area::new(0, bar + tray.h(), tray.w(), bar);
        let mut needs = items.requirements(key);
        // The end of a long list may be off the screen, so it has what is settled.
        if foot.y() + bar + (needs.len() as i32 + 2) * skin.line_height > SMALLEST_SCREEN {
            needs.sort_by_key(|need| need.met);
        }
        let needs = status(items, key).into_iter().chain(needs.into_iter().map(Row::from));
        let needs = Card::wrapped(skin, needs, tray.w());

        let lying = item.contents.iter().rev().take(MOST_SHOWN).filter_map(|inner| {
            let mut lying = Lying::new(skin, items, inner);
            let centre = tray.position.add_scalar(RIM) + Point::from(items[inner].spot()?);
            // A device's icon can change size with its state.
            let corner =
                (centre - lying.icon.size / 2).inf(&(tray.right_bottom_corner() - lying.icon.size));
            lying.area.position = corner.sup(&tray.position);
            Some(lying)
        });
        let mut lying: Vec<_> = lying.collect();
        lying.reverse();

        let with_button = game
            .menu(key)
            .into_iter()
            .filter_map(|entry| Some((entry.action.button.as_ref()?, entry)));
        let buttons = with_button.zip(0..(foot.w() - PADDING.y) / BUTTON_WIDTH).map(
            |((icon, entry), index)| Button {
                action: entry.id.clone(),
                label: entry.action.label.clone(),
                // The window closes when it is out of reach, and the editor's has no player near.
                allowed: if entry.allowed == Err(Refusal::OutOfReach) {
                    Ok(())
                } else {
                    entry.allowed
                },
                area: Area::new(PADDING.y + index * BUTTON_WIDTH, foot.y(), BUTTON_WIDTH, bar),
                icon: skin.atlas.place(icon),
            },
        );
        Ok(Self {
            key,
            title: items.name(key).into(),
            size: Point::new(tray.w(), foot.y() + foot.h() + needs.size(skin).y),
            items: lying,
            buttons: buttons.collect(),
            tray_skin: skin.atlas.place(&storage.skin),
            gauges: [format!("{}/{}", item.filled, storage.room), item.load.to_string()],
            needs,
            tray,
            foot,
        })
    }

    pub fn close_button(&self, skin: &Skin) -> Area {
        title::close_button(skin, self.size)
    }

    /// The spot on the floor that lies under `point`.
    pub fn spot(&self, point: Point) -> Spot {
        (point - self.tray.position.add_scalar(RIM)).into()
    }

    /// What is at `point`, looking through the items that are `lifted` out.
    pub fn part_at(&self, skin: &Skin, point: Point, lifted: &BTreeSet<ItemKey>) -> Part {
        if !covers(self.tray, point) {
            let button = self.buttons.iter().position(|button| covers(button.area, point));
            return button.map_or(Part::Handle, Part::Button);
        }
        let from_top = || self.items.iter().rev().filter(|item| !lifted.contains(&item.key));
        let exact = from_top().find(|item| item.is_within(skin, 0, point));
        let near = match exact {
            None => (1..=SLACK)
                .find_map(|slack| from_top().find(|item| item.is_within(skin, slack, point))),
            Some(large) if !large.is_small() => from_top()
                .take_while(|item| item.key != large.key)
                .find(|item| item.is_small() && item.is_within(skin, SLACK - 1, point)),
            Some(_) => None,
        };
        near.or(exact).map_or(Part::Floor, |item| Part::Item(item.key))
    }

    /// The items whose middles are in `band`, buried or not.
    pub fn within(&self, band: Area) -> impl Iterator<Item = ItemKey> {
        self.items.iter().filter(move |item| covers(band, middle(item.area))).map(|item| item.key)
    }

    pub fn paint(&self, skin: &Skin, marks: &Marks) -> Picture {
        let mut picture = Picture::new(self.size);
        title::paint(&mut picture, skin, &self.title, marks.hovered == Some(Part::Close));
        picture.frame(self.tray_skin, self.tray);
        self.paint_foot(&mut picture, skin, marks.hovered);
        let below = self.foot.y() + self.foot.h();
        self.needs.paint_onto(
            &mut picture,
            skin,
            Area::new(0, below, self.size.x, self.size.y - below),
        );

        for (depth, item) in (0..self.items.len()).rev().zip(&self.items) {
            if marks.lifted.contains(&item.key) {
                picture.stamp(item.icon, item.area.position, SHADOW);
                continue;
            }
            let is_hovered = marks.hovered == Some(Part::Item(item.key));
            let outline =
                marks.outlined.get(&item.key).copied().or(is_hovered.then_some(Ink::Plain));
            item.paint(
                &mut picture,
                skin,
                item.area.position,
                i32::from(depth < MOST_SHADOWS),
                outline,
            );
        }
        if let Some(band) = marks.band {
            picture.fill(skin, band, skin.colour(Ink::Accent).with_new_alpha(40));
            picture.border(skin, band, skin.colour(Ink::Accent));
        }
        picture
    }

    /// The buttons come first, and each gauge shows only if there is room for it.
    fn paint_foot(&self, picture: &mut Picture, skin: &Skin, hovered: Option<Part>) {
        picture.frame(skin.atlas.place(CARD), self.foot);
        for (index, button) in self.buttons.iter().enumerate() {
            let colour = match button.allowed {
                Err(_) => skin.colour(Ink::Faint).with_new_alpha(90),
                Ok(()) if hovered == Some(Part::Button(index)) => skin.colour(Ink::Accent),
                Ok(()) => skin.colour(Ink::Plain),
            };
            picture.stamp(button.icon, middle(button.area) - button.icon.size / 2, colour);
        }
        let mut pen = Point::new(self.size.x, self.foot.y() + PADDING.y);
        for gauge in &self.gauges {
            pen.x -= skin.width_of(gauge) + PADDING.x;
            if pen.x > PADDING.y + self.buttons.len() as i32 * BUTTON_WIDTH {
                picture.text(skin, gauge, pen, Ink::Faint);
            }
        }
    }
}

fn status(items: &Items, device: ItemKey) -> Option<Row> {
    let ink = match items.check_ready(device) {
        Ok(()) => Ink::Good,
        Err(Refusal::NoPower) => Ink::Plain,
        Err(_) => Ink::Bad,
    };
    Some(Row::new(items[device].status()?, ink))
}
