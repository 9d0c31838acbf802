//! The parts of the HUD that show numbers: the needs, the clock with its bearings, and the hotbar.

use super::{
    Area, Card, Ink, Picture, Point, Row, Skin, at_origin, card::PADDING, middle, skin::CARD,
};
use fyrox::core::{algebra::Vector2, color::Color};
use rummage_sim::{
    HOTBAR_SLOTS, Reading, Simulation,
    content::{CHARGE, Need, Needs, State},
    save::{Control, Keys},
};
use strum::IntoEnumIterator;

const MARK: i32 = 11;
const BAR: i32 = 44;
const SLOT: i32 = 26;
/// A need gets one more chevron for each of these that its trend passes, in an hour.
const PACES: [f32; 3] = [0.05, 5.0, 15.0];

/// Something to walk towards, as it lies on the screen from the player, in metres.
pub struct Bearing {
    pub name: &'static str,
    pub way: Vector2<f32>,
}

fn framed(skin: &Skin, size: Point) -> Picture {
    let mut picture = Picture::new(size);
    picture.frame(skin.atlas.place(CARD), at_origin(size));
    picture
}

/// A row for each need: its mark, how full it is, which way it is going and why.
pub fn needs(skin: &Skin, readings: &[Reading], is_blinking: bool) -> Picture {
    let words = |it: &Reading| match it.cause.as_str() {
        // The usual cause goes without saying, which leaves room for the need's own name.
        _ if it.is_low && it.need != Need::Health && it.trend <= 0.0 && it.need != Need::Warmth => {
            format!("{} is low", it.need)
        }
        "Awake" => it.need.to_string(),
        _ if it.trend == 0.0 && it.value >= Needs::FULL => it.need.to_string(),
        cause => format!("{}: {}", it.need, cause.to_lowercase()),
    };
    let Some(widest) = readings.iter().map(|it| skin.width_of(&words(it))).max() else {
        return Picture::default();
    };
    let text_at = PADDING.x + MARK + BAR + 14;
    let size = Point::new(
        text_at + widest.max(72) + PADDING.x,
        readings.len() as i32 * (MARK + 1) + 2 * PADDING.y + 1,
    );
    let mut picture = framed(skin, size);
    for (reading, row) in readings.iter().zip(0..) {
        let y = PADDING.y + 1 + row * (MARK + 1);
        picture.mark(
            skin,
            &reading.need.key(),
            Point::new(PADDING.x + MARK / 2 - 1, y + MARK / 2),
            Color::WHITE,
        );
        let ink = if reading.is_low { Ink::Bad } else { Ink::Plain };
        let bar = Area::new(PADDING.x + MARK + 1, y + 2, BAR, MARK - 4);
        picture.meter(
            skin,
            bar,
            reading.value / Needs::FULL,
            match reading.is_low {
                true => Ink::Bad,
                false if reading.value < Needs::FULL / 2.0 => Ink::Accent,
                false => Ink::Good,
            },
        );
        if reading.is_low && is_blinking {
            picture.border(skin, bar.inflate(1, 1), skin.colour(Ink::Plain));
        }
        let chevrons = PACES.iter().filter(|pace| reading.trend.abs() >= **pace).count() as i32;
        let (name, tint) = match reading.trend > 0.0 {
            true => ("rising", Ink::Good),
            false => ("falling", if chevrons > 1 { Ink::Bad } else { Ink::Faint }),
        };
        for index in 0..chevrons {
            let at = Point::new(text_at - 7, y + MARK / 2 + 3 * index - 3 * (chevrons - 1) / 2);
            picture.mark(skin, name, at, skin.colour(tint));
        }
        picture.text(skin, &words(reading), Point::new(text_at, y), ink);
    }
    picture
}

pub fn clock(skin: &Skin, game: &Simulation, bearings: &[Bearing]) -> Picture {
    let minutes = (game.hour() * 6.0) as u32 * 10;
    let time = format!("Day {}  {:02}:{:02}", game.day(), minutes / 60, minutes % 60);
    let felt = game.felt().map(|degrees| format!("  Feels {}°", degrees.round() as i32));
    let load = (game.pace() < 1.0)
        .then(|| format!("Heavy bag: {:.0}% slower", (1.0 - game.pace()) * 100.0));
    let first = Row::new(time + &felt.unwrap_or_default(), Ink::Plain);
    let ways = bearings
        .iter()
        .map(|it| Row::new(format!("{}, {:.0} m", it.name, it.way.norm()), Ink::Accent));
    let card = Card(
        [first].into_iter().chain(ways).chain(load.map(|it| Row::new(it, Ink::Bad))).collect(),
    );
    let mut picture = framed(skin, card.size(skin) + Point::x() * (MARK + 1));
    card.write(&mut picture, skin, Point::x() * (MARK + 1));
    let centre = |row: i32| {
        Point::new(
            PADDING.x + MARK / 2 - 1,
            PADDING.y + row * skin.line_height + skin.line_height / 2,
        )
    };
    picture.mark(skin, if game.is_night() { "moon" } else { "sun" }, centre(0), Color::WHITE);
    for (bearing, row) in bearings.iter().zip(1..) {
        picture.arrow(skin, centre(row), bearing.way, MARK / 2 - 1, Ink::Accent);
    }
    picture
}

/// The slot that a point of the hotbar's picture is on.
pub fn slot_at(point: Point) -> Option<usize> {
    super::covers(at_origin(Point::new(SLOT * HOTBAR_SLOTS as i32, SLOT)), point)
        .then_some((point.x / SLOT) as usize)
}

pub fn hotbar(skin: &Skin, game: &Simulation, keys: &Keys) -> Picture {
    let (items, mut picture) =
        (game.items(), Picture::new(Point::new(SLOT * HOTBAR_SLOTS as i32, SLOT)));
    for (control, slot) in Control::iter().filter_map(|control| Some((control, control.slot()?))) {
        let (area, carried) = (Area::new(slot as i32 * SLOT, 0, SLOT, SLOT), game.in_slot(slot));
        picture.frame(skin.atlas.place(CARD), area);
        if let Some(&first) = carried.first() {
            let whole = skin.atlas.place(items.icon(first));
            let icon = if whole.size.max() <= SLOT - 4 {
                whole
            } else {
                skin.miniature(items.icon(first))
            };
            picture.cropped(icon, area.deflate(1, 1));
            if items.is_in(first, State::Equipped) || items[first].is_on {
                picture.border(skin, area.deflate(1, 1), skin.colour(Ink::Accent));
            }
            let count: u32 = carried.iter().map(|key| items[*key].count).sum();
            if count > 1 {
                let text = count.to_string();
                picture.badge(
                    skin,
                    &text,
                    area.right_bottom_corner()
                        - Point::new(skin.width_of(&text) + 2, skin.line_height + 1),
                );
            }
            let cells = items[first].contents.iter().filter_map(|key| items[key].number(CHARGE));
            if let Some(charge) = cells.reduce(f64::max).filter(|_| !items[first].burns()) {
                let bar = Area::new(middle(area).x - 9, SLOT - 6, 18, 4);
                picture.meter(skin, bar, charge as f32 / 100.0, Ink::Good);
            }
        }
        picture.badge(
            skin,
            skin.fitting(keys.of(control), SLOT - 4),
            area.position + Point::new(3, 1),
        );
    }
    picture
}
