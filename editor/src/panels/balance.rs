//! The Balance panel: the numbers of a family of items, side by side, to sort and to change.

use super::{
    Studio, View,
    browser::finder,
    counted, form,
    listing::{Listing, lines_in},
    picker::{Choice, Picker, opener},
};
use crate::{
    content::{Catalog, Entry, Key, Target},
    view::{LINE, Tone, arrow, button, field, line, live_field, nothing, pane, row, text},
};
use rummage_sim::content::{BASE_ITEM, ItemDef, Section};
use std::{cell::OnceCell, cmp::Reverse, collections::BTreeMap};

const NAME_WIDTH: f32 = 170.0;
const CELL_WIDTH: f32 = 76.0;

pub struct Balance {
    family: String,
    search: String,
    /// The column that it is sorted by, or `None` for the ids.
    order: Option<Column>,
    is_descending: bool,
    first: usize,
    first_column: usize,
    /// The ids as they were last shown. They keep their rows while numbers are typed into them.
    shown: Vec<String>,
    /// Made when the panel is next shown.
    table: OnceCell<Table>,
}

struct Table {
    columns: Vec<Column>,
    /// Indices into the catalog.
    rows: Vec<usize>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    Size,
    Weight,
    Room,
    WeightLimit,
    Drain,
    Meta(String),
}

impl Column {
    fn key(&self) -> Key {
        match self {
            Self::Size => "size".into(),
            Self::Weight => "weight".into(),
            Self::Room => "storage.room".into(),
            Self::WeightLimit => "storage.weight_limit".into(),
            Self::Drain => "device.drain".into(),
            Self::Meta(key) => Key::from("meta").join(key),
        }
    }

    fn number(&self, item: &ItemDef) -> Option<f64> {
        Some(match self {
            Self::Size => item.size.into(),
            Self::Weight => item.weight.into(),
            Self::Room => item.storage.as_ref()?.room.into(),
            Self::WeightLimit => item.storage.as_ref()?.weight_limit?.into(),
            Self::Drain => item.device.as_ref()?.drain,
            Self::Meta(key) => item.meta.get(key)?.number()?,
        })
    }
}

impl Default for Balance {
    fn default() -> Self {
        Self {
            family: BASE_ITEM.into(),
            search: String::new(),
            order: None,
            is_descending: false,
            first: 0,
            first_column: 0,
            shown: Vec::new(),
            table: OnceCell::new(),
        }
    }
}

impl Balance {
    /// Call it before `catalog` is replaced.
    pub fn forget_rows(&mut self, catalog: &Catalog) {
        if let Some(Table { rows, .. }) = self.table.take() {
            self.shown = rows
                .iter()
                .map(|index| catalog.entries(Section::Items)[*index].id.clone())
                .collect();
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        self.first = 0;
        self.shown.clear();
        self.table.take();
    }

    fn make_table(&self, studio: &Studio) -> Table {
        let (catalog, is_found) = (&studio.report.catalog, finder(&self.search));
        let entries = catalog.entries(Section::Items);
        let family = catalog.index_of(&Target::new(Section::Items, &self.family));
        let members = family.map_or(0..entries.len(), |index| index..entries[index].end);
        let found = members.filter(|index| is_found(&entries[*index].words));
        let mut rows: Vec<_> =
            found.filter_map(|index| Some((index, definition(studio, &entries[index])?))).collect();

        let mut counts = BTreeMap::<&str, usize>::new();
        for (key, _) in rows
            .iter()
            .flat_map(|(_, item)| item.meta.iter())
            .filter(|(_, value)| value.number().is_some())
        {
            *counts.entry(key).or_default() += 1;
        }
        let mut keys = Vec::from_iter(counts);
        keys.sort_by_key(|(_, count)| Reverse(*count));
        let fixed =
            [Column::Size, Column::Weight, Column::Room, Column::WeightLimit, Column::Drain];
        let fixed = fixed
            .into_iter()
            .filter(|column| rows.iter().any(|(_, item)| column.number(item).is_some()));
        let columns =
            fixed.chain(keys.into_iter().map(|(key, _)| Column::Meta(key.into()))).collect();

        rows.sort_by(|(_, a), (_, b)| {
            let [x, y] = [a, b]
                .map(|item| self.order.as_ref().map_or(Some(0.0), |column| column.number(item)));
            let order = x.unwrap_or(0.0).total_cmp(&y.unwrap_or(0.0)).then_with(|| a.id.cmp(&b.id));
            // Items that lack the number come last either way.
            x.is_none().cmp(&y.is_none()).then(if self.is_descending {
                order.reverse()
            } else {
                order
            })
        });
        let places: BTreeMap<_, _> = self.shown.iter().zip(0..).collect();
        rows.sort_by_cached_key(|(index, _)| {
            places.get(&entries[*index].id).copied().unwrap_or(usize::MAX)
        });
        Table { columns, rows: rows.into_iter().map(|(index, _)| index).collect() }
    }
}

fn definition<'a>(studio: &'a Studio, entry: &Entry) -> Option<&'a ItemDef> {
    Some(studio.content()?.items.get(&entry.id.as_str().into())?)
}

pub fn view(studio: &Studio, [width, height]: [f32; 2]) -> View {
    let balance = &studio.balance;
    let Table { columns, rows } = balance.table.get_or_init(|| balance.make_table(studio));
    let fitting = (((width - NAME_WIDTH - 16.0) / CELL_WIDTH) as usize).max(1);
    let last_start = columns.len().saturating_sub(fitting);
    let start = balance.first_column.min(last_start);
    let shown = &columns[start..columns.len().min(start + fitting)];
    let family = opener(
        Some(studio.icon_of(Section::Items, &balance.family)),
        &balance.family,
        Tone::Plain,
        |studio| {
            let entries = studio.report.catalog.entries(Section::Items).iter().enumerate();
            let parents = entries
                .filter(|(index, entry)| entry.end > index + 1)
                .map(|(_, entry)| Choice::of(entry));
            Picker::new(parents, |studio, choice| {
                studio.balance.change(|balance| balance.family = choice.id().into())
            })
        },
    );
    let search = live_field(&balance.search, "Search").named("balance.search").on_text(
        |studio: &mut Studio, typed| studio.balance.change(|balance| balance.search = typed.into()),
    );
    let summary = match &studio.form.slip {
        Some((_, cause)) => text(cause, Tone::Note),
        None => text(
            format!("{}. Faint numbers are inherited.", counted(rows.len(), "item")),
            Tone::Faint,
        ),
    };
    let next = if start < last_start { start + fitting } else { 0 };
    let pager = match last_start {
        0 => nothing(),
        _ => button("More columns")
            .on_click(move |studio: &mut Studio| studio.balance.first_column = next),
    };
    let filters = row([
        text("Under", Tone::Plain),
        family.named("balance.family").sized(150.0),
        search.sized(150.0),
        summary.stretched(),
        pager,
    ]);
    let headings =
        shown.iter().map(|column| heading(balance, Some(column.clone())).sized(CELL_WIDTH));
    let headings = row([heading(balance, None).sized(NAME_WIDTH)].into_iter().chain(headings));

    let entries = studio.report.catalog.entries(Section::Items);
    let listing = Listing {
        total: rows.len(),
        first: balance.first,
        lines: lines_in(height - 2.0 * LINE),
        kept_at: |studio| Some(&mut studio.balance.first),
    };
    pane([
        filters.sized(LINE),
        headings.sized(LINE),
        listing.view(|line| row_view(studio, &entries[rows[line]], shown)),
    ])
}

fn heading(balance: &Balance, column: Option<Column>) -> View {
    let is_order = balance.order == column;
    let title =
        column.as_ref().map_or("item".into(), |column| column.key().last().replace("weight_", ""));
    let mark = if is_order && balance.is_descending { arrow(true) } else { nothing() };
    line(is_order, row([text(&title, Tone::Plain).stretched(), mark.sized(14.0)]))
        .named(format!("sort.{title}"))
        .on_click(move |studio: &mut Studio| {
            studio.balance.change(|balance| {
                (balance.order, balance.is_descending) =
                    (column.clone(), is_order && !balance.is_descending)
            });
        })
}

fn row_view(studio: &Studio, entry: &Entry, columns: &[Column]) -> View {
    let (Some(item), Some(sheet)) = (definition(studio, entry), studio.sheet_of(&entry.file))
    else {
        return nothing();
    };
    let cells = columns.iter().map(|column| {
        let Some(number) = column.number(item) else { return nothing().sized(CELL_WIDTH) };
        let slot = sheet.slot(column.key());
        let tone = if slot.is_overridden() { Tone::Plain } else { Tone::Faint };
        let shown = slot.value().map_or_else(|| number.to_string(), form::plain);
        let cell = field(shown, "", tone).named(format!("cell.{}.{}", entry.id, slot.key));
        cell.on_text(move |studio, typed| form::type_number(studio, &slot, typed)).sized(CELL_WIDTH)
    });
    let (file, name) = (
        entry.file.clone(),
        [studio.icon(entry.icon.as_ref()), text(&entry.id, Tone::Plain).stretched()],
    );
    let name = line(studio.selected() == Some(&file), row(name))
        .named(format!("row.{}", entry.id))
        .carrying(&file);
    row([name.on_click(move |studio| studio.select(&file)).sized(NAME_WIDTH)]
        .into_iter()
        .chain(cells))
}
