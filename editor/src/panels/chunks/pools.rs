//! The Pools panel: a row of counters for each kind of entry.

use super::{Chunks, chart, map::GROUND, tuning};
use crate::{
    panels::{
        Studio, View,
        listing::{Listing, lines_in},
    },
    view::{LINE, Sketch, Tone, line, link, nothing, pane, row, sketch, text},
};
use fyrox::core::color::Color;
use rummage::{
    monitor::{Moment, PoolRow, megabytes},
    stream::{ChunkState, Kind, Limit, Stats},
};
use strum::{Display, EnumIter, IntoEnumIterator};

/// The width of a listing's scroll bar.
const BAR_WIDTH: f32 = 16.0;

#[derive(Default)]
pub struct Table {
    /// The column that it is sorted by, from the greatest, or `None` for the kinds.
    order: Option<Column>,
    is_reversed: bool,
    first: usize,
}

#[derive(Clone, Copy, PartialEq, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
enum Column {
    Active,
    Idle,
    Cap,
    Peak,
    Made,
    Reused,
    #[strum(serialize = "taken over")]
    TakenOver,
    Starved,
    Memory,
    Suggested,
}

impl Column {
    fn of(self, pool: &PoolRow) -> usize {
        match self {
            Self::Active => pool.stats.active,
            Self::Idle => pool.stats.idle,
            Self::Cap => pool.stats.cap,
            Self::Peak => pool.stats.peak,
            Self::Made => pool.stats.made,
            Self::Reused => pool.stats.reused,
            Self::TakenOver => pool.stats.taken_over,
            Self::Starved => pool.stats.starved,
            Self::Memory => pool.bytes,
            Self::Suggested => pool.suggested_cap(),
        }
    }

    /// Its width, and what it means.
    fn about(self) -> (f32, &'static str) {
        match self {
            Self::Active => (46.0, "Entries that are lent now."),
            Self::Idle => (36.0, "Entries that wait to be reused."),
            Self::Cap => (44.0, "The most entries that the pool makes. Type another to try it."),
            Self::Peak => (40.0, "The most that were active at once."),
            Self::Made => (44.0, "How many times no idle entry was there."),
            Self::Reused => (52.0, "How many times an idle entry was lent."),
            Self::TakenOver => (78.0, "How many times an entry was taken from a thing off screen."),
            Self::Starved => (58.0, "How many things on screen have had to go without."),
            Self::Memory => (72.0, "The meshes of the active and the idle entries."),
            Self::Suggested => {
                (72.0, "A quarter over the most that was asked for. Click to try it.")
            }
        }
    }
}

impl Chunks {
    pub(super) fn select_kind(&mut self, kind: &Kind) {
        self.kind = (self.kind.as_ref() != Some(kind)).then(|| kind.clone());
    }
}

pub fn view(chunks: &Chunks, height: f32) -> View {
    let table = &chunks.table;
    let Some(moment) = chunks.moment() else {
        return text("Nothing is recorded yet. The Chunks panel says why.", Tone::Faint);
    };
    let mut pools = Vec::from_iter(&moment.pools);
    pools.sort_by_key(|pool| std::cmp::Reverse(table.order.map(|column| column.of(pool))));
    if table.is_reversed {
        pools.reverse();
    }
    let headings = Column::iter().map(|column| {
        let (width, tip) = column.about();
        heading(table, Some(column)).tip(tip).sized(width)
    });
    let headings = [heading(table, None).stretched()].into_iter().chain(headings);
    let listing = Listing {
        total: pools.len(),
        first: table.first,
        lines: lines_in(height - 3.0 * LINE),
        kept_at: |studio| Some(&mut studio.chunks.table.first),
    };
    pane([
        row(headings.chain([nothing().sized(BAR_WIDTH)])).sized(LINE),
        listing.view(|index| row_view(chunks, moment, pools[index])).named("pools"),
        tuning::limits(chunks, moment).sized(LINE),
        tuning::buttons(chunks).sized(LINE),
    ])
}

fn heading(table: &Table, column: Option<Column>) -> View {
    let is_order = table.order == column;
    let title = column.map_or("pool".into(), |column| column.to_string());
    line(is_order, text(&title, Tone::Plain)).named(format!("pools.sort.{title}")).on_click(
        move |studio: &mut Studio| {
            let table = &mut studio.chunks.table;
            *table = Table { order: column, is_reversed: is_order && !table.is_reversed, first: 0 }
        },
    )
}

fn row_view(chunks: &Chunks, moment: &Moment, pool: &PoolRow) -> View {
    let kind = &pool.kind;
    let cells = Column::iter().map(|column| {
        let (number, limit) = (column.of(pool), Limit::Cap(kind.clone()));
        let cell = match column {
            Column::Cap => {
                return tuning::limit_field(chunks, moment, limit, number as f64)
                    .sized(column.about().0);
            }
            Column::Suggested if chunks.suggestion(pool).is_none() => nothing(),
            Column::Suggested => link(number).on_click(move |studio: &mut Studio| {
                studio.tune(vec![(limit.clone(), number as f64)])
            }),
            Column::Memory => text(megabytes(number), Tone::Plain),
            Column::Starved if number > 0 => text(number, Tone::Bad),
            _ => text(number, if number == 0 { Tone::Faint } else { Tone::Plain }),
        };
        cell.named(format!("pool.{kind}.{column}")).sized(column.about().0)
    });
    // A model's folder would crowd out its name.
    let whole = kind.to_string();
    let name = text(whole.rsplit('/').next().unwrap_or(&whole), Tone::Plain);
    let name = pane([name.stretched(), sketch(bar(&pool.stats)).sized(5.0)]).height(LINE - 1.0);
    let chosen = kind.clone();
    line(chunks.kind.as_ref() == Some(kind), row([name.stretched()].into_iter().chain(cells)))
        .named(format!("pool.{kind}"))
        .on_click(move |studio: &mut Studio| studio.chunks.select_kind(&chosen))
}

/// The active entries, then the idle ones, and a tick at the peak. The whole bar is the cap.
fn bar(stats: &Stats) -> Sketch {
    const WIDTH: f32 = 100.0;
    let mut bar = Sketch::on(Color::TRANSPARENT, [WIDTH + 8.0, 1.0]);
    let place = |count: f32| 4.0 + WIDTH * (count / stats.cap.max(1) as f32).min(1.0);
    let [active, idle, peak] = [stats.active, stats.idle, stats.peak].map(|count| count as f32);
    let colour = |state| chart::look_of(state).1;
    let lent = if stats.active < stats.cap { colour(ChunkState::InVision) } else { chart::SPOILED };
    for (end, colour) in [
        (place(f32::MAX), GROUND.lerp(Color::WHITE, 0.18)),
        (place(active + idle), colour(ChunkState::Loaded)),
        (place(active), lent),
    ] {
        bar.rectangle([place(0.0), 0.0], [end, 1.0], colour);
    }
    bar.rectangle([place(peak) - 1.0, 0.0], [place(peak) + 1.0, 1.0], Color::WHITE);
    bar
}
