//! What a loot table comes to.

use super::{Studio, View};
use crate::view::{LINE, Tone, column, nothing, row, text};
use rummage_sim::content::{LootTable, Section};

const COLUMN: f32 = 84.0;

pub fn view(studio: &Studio, table: &LootTable) -> View {
    let cells = |icon: View, [name, cells @ ..]: [String; 4], tone| {
        let cells = cells.map(|cell| text(cell, tone).sized(COLUMN));
        row([icon, text(name, tone).stretched()].into_iter().chain(cells)).height(LINE)
    };
    let heading = cells(
        nothing().sized(LINE),
        ["Odds", "Each roll", "At least one", "On average"].map(Into::into),
        Tone::Faint,
    );
    let entries = table.entries.iter().zip(table.odds()).map(|(entry, odds)| {
        let id = entry.item.as_ref().map(|item| item.to_string());
        let [any, mean] = id
            .as_ref()
            .map(|_| [percent(odds.each_container), format!("{:.2}", odds.mean_count)])
            .unwrap_or_default();
        let icon = studio.icon_of(Section::Items, id.as_deref().unwrap_or_default());
        cells(
            icon,
            [id.unwrap_or("(nothing)".into()), percent(odds.each_roll), any, mean],
            Tone::Plain,
        )
    });
    column([heading].into_iter().chain(entries))
}

/// Only what is certain reads as 0% or 100%.
fn percent(chance: f64) -> String {
    match chance * 100.0 {
        0.0 => "0%".into(),
        100.0 => "100%".into(),
        ..0.1 => "<0.1%".into(),
        99.9.. => ">99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}
