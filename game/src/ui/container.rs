//! One open container: a title, a floor on which items lie loose, and a device's list of needs.
//! Painting and picking share one layout, so what is seen is what is grabbed.

use super::{Area, Card, Ink, Picture, Point, Row, Skin, covers, skin::CLOSE};
use fyrox::core::color::Color;
use rummage_sim::{
    Refusal,
    content::DeviceState,
    items::{ItemKey, Items, Owner, Spot},
};

/// The width of the rim around the floor.
const RIM: i32 = 8;
/// How many pixels a click may miss an icon by, if it hits no other.
const SLACK: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Close,
    Item(ItemKey),
    Floor,
    /// The title or the list of needs, by which the window is moved.
    Handle,
}

/// An item's icon, and where it lies in the window.
pub struct Lying {
    pub key: ItemKey,
    pub icon: Area,
    pub area: Area,
}

pub struct ContainerView {
    pub title: Card,
    pub needs: Card,
    /// From the bottom of the heap to the top.
    pub items: Vec<Lying>,
    pub size: Point,
    /// The floor with its rim.
    pub tray: Area,
    tray_skin: Area,
    fullness: String,
}

impl ContainerView {
    pub fn new(skin: &Skin, items: &Items, key: ItemKey) -> Result<Self, Refusal> {
        let storage = items.storage(key)?;
        let title = Card(vec![Row::new(items.name(key), Ink::Accent)]);
        let state = items[key].state.map(|state| match state {
            DeviceState::Broken => Row::new("Broken", Ink::Bad),
            DeviceState::Working => Row::new("Working, but has no power", Ink::Plain),
            DeviceState::Powered => Row::new("Powered", Ink::Good),
        });
        let needs = Card(
            state.into_iter().chain(items.requirements(key).into_iter().map(Row::from)).collect(),
        );
        let fullness = format!("{}/{}", items[key].filled, storage.room);

        let floor = Point::from(storage.area);
        let tray =
            Area { position: Point::y() * title.size(skin).y, size: floor.add_scalar(2 * RIM) };
        let lying = items[key].contents.iter().filter_map(|inner| {
            let Owner::Container(_, spot) = items[*inner].owner else { return None };
            let icon = skin.atlas.place(items.icon(*inner));
            // The rules know nothing of an icon's size, so it is kept off the rim here.
            let corner =
                (Point::from(spot) - icon.size / 2).inf(&(floor - icon.size)).sup(&Point::zeros());
            Some(Lying {
                key: *inner,
                icon,
                area: Area { position: tray.position.add_scalar(RIM) + corner, size: icon.size },
            })
        });
        Ok(Self {
            size: Point::new(tray.w(), tray.y() + tray.h() + needs.size(skin).y),
            items: lying.collect(),
            tray_skin: skin.atlas.place(&storage.skin),
            title,
            needs,
            tray,
            fullness,
        })
    }

    pub fn close_button(&self) -> Area {
        Area::new(self.size.x - self.tray.y(), 0, self.tray.y(), self.tray.y())
    }

    /// The spot on the floor that lies under `point`.
    pub fn spot(&self, point: Point) -> Spot {
        (point - self.tray.position.add_scalar(RIM)).into()
    }

    /// What is at `point`, not counting the item that is `lifted` out.
    pub fn part_at(&self, skin: &Skin, point: Point, lifted: Option<ItemKey>) -> Option<Part> {
        if !covers(Area { position: Point::zeros(), size: self.size }, point) {
            return None;
        }
        if !covers(self.tray, point) {
            return Some(if covers(self.close_button(), point) {
                Part::Close
            } else {
                Part::Handle
            });
        }
        let topmost_within = |slack: i32| {
            self.items.iter().rev().filter(|item| Some(item.key) != lifted).find(|item| {
                let mut near = (-slack..=slack)
                    .flat_map(|y| (-slack..=slack).map(move |x| point + Point::new(x, y)));
                near.any(|at| {
                    covers(item.area, at)
                        && skin.atlas.is_opaque(item.icon.position + at - item.area.position)
                })
            })
        };
        Some(
            topmost_within(0)
                .or_else(|| topmost_within(SLACK))
                .map_or(Part::Floor, |item| Part::Item(item.key)),
        )
    }

    pub fn paint(&self, skin: &Skin, hovered: Option<Part>, lifted: Option<ItemKey>) -> Picture {
        let mut picture = Picture::new(self.size);
        self.paint_title(&mut picture, skin, hovered == Some(Part::Close));
        picture.frame(self.tray_skin, self.tray);
        let below = self.tray.y() + self.tray.h();
        self.needs.paint_onto(
            &mut picture,
            skin,
            Area::new(0, below, self.size.x, self.size.y - below),
        );
        for item in &self.items {
            if Some(item.key) == lifted {
                picture.stamp(item.icon, item.area.position, Color::from_rgba(0, 0, 0, 90));
            } else {
                let raised = i32::from(hovered == Some(Part::Item(item.key)));
                picture.icon(item.icon, item.area.position - Point::y() * raised, 1 + 2 * raised);
            }
        }
        picture
    }

    /// The name comes first: the fullness shows only if there is room, and a long name is cut short.
    fn paint_title(&self, picture: &mut Picture, skin: &Skin, closing: bool) {
        let button = self.close_button();
        let mut title = self.title.clone();
        while title.size(skin).x > button.x() + RIM && title.0[0].text.pop().is_some() {}
        title.paint_onto(picture, skin, Area::new(0, 0, self.size.x, button.h()));

        let fullness =
            Point::new(button.x() - skin.width_of(&self.fullness), title.row_area(skin, 0).y());
        if fullness.x >= title.size(skin).x {
            picture.text(skin, &self.fullness, fullness, Ink::Faint);
        }
        let cross = skin.atlas.place(CLOSE);
        picture.stamp(
            cross,
            button.position + (button.size - cross.size) / 2,
            skin.colour(if closing { Ink::Accent } else { Ink::Plain }),
        );
    }
}
