//! What a definition is made from, where it is found and what uses it, as links.

use super::{Form, LABEL_WIDTH, Studio, View};
use crate::{
    content::{Target, Use, references},
    panels::{Request, dialog::noun},
    view::{LINE, Tone, column, flow, link, nothing, row, text},
};
use rummage_sim::content::Section;
use std::collections::BTreeSet;

const MOST_LINKS: usize = 12;

impl Form<'_> {
    pub(super) fn links(&self) -> View {
        let (target, catalog) = (&self.sheet.target, &self.studio.report.catalog);
        let is_product =
            |key: &crate::content::Key| key.0.iter().any(|part| part == "makes" || part == "gives");
        let is_loot = |(_, key): &&Use| key.0[0] == "entries";
        let direct = || catalog.uses(target).iter();
        let groups = match target.section {
            Section::Items => vec![
                ("Made from", self.uses(direct().filter(|(_, key)| is_product(key)))),
                (
                    "Found in",
                    self.uses(direct().filter(is_loot)).into_iter().chain(self.scenes()).collect(),
                ),
                (
                    "Used in",
                    self.uses(
                        direct()
                            .chain(self.family_uses())
                            .filter(|found| !is_product(&found.1) && !is_loot(found)),
                    ),
                ),
            ],
            section => {
                let named = |wanted: bool| {
                    let own = references(self.sheet.own())
                        .into_iter()
                        .filter(|(key, _)| (is_product(key) || section == Section::Loot) == wanted);
                    own.filter_map(|(_, target)| self.definition(&target))
                        .take(MOST_LINKS)
                        .collect()
                };
                let users = self.uses(direct()).into_iter().chain(self.scenes()).collect();
                vec![
                    ("Gives", named(true)),
                    (if section == Section::Recipes { "Made from" } else { "Needs" }, named(false)),
                    ("Used in", users),
                ]
            }
        };
        let rows = groups.into_iter().filter(|(_, links)| !links.is_empty());
        let rows = rows.map(|(label, links)| {
            row([text(label, Tone::Plain).sized(LABEL_WIDTH), flow(links).stretched()])
        });
        column([nothing().height(LINE / 2.0)].into_iter().chain(rows))
    }

    /// The clauses that count the item for one of its ancestors or its tags.
    fn family_uses(&self) -> impl Iterator<Item = &Use> {
        let catalog = &self.studio.report.catalog;
        let item = self
            .studio
            .content()
            .and_then(|content| content.items.get(&self.sheet.target.id.as_str().into()));
        let ancestors = item
            .into_iter()
            .flat_map(|item| &item.lineage[1..])
            .flat_map(|id| catalog.uses(&Target::new(Section::Items, id.as_ref())));
        let tags =
            item.into_iter().flat_map(|item| &item.tags).flat_map(|tag| catalog.tag_uses(tag));
        ancestors.chain(tags).filter(|(_, key)| key.last() != "bag")
    }

    fn uses<'a>(&self, uses: impl Iterator<Item = &'a Use>) -> Vec<View> {
        let mut files = BTreeSet::new();
        let mut fresh = uses.filter(|(file, _)| files.insert(file.clone()));
        let to_use = |(file, key): &Use| {
            let words = Target::of(file, &self.studio.store.library).map_or_else(
                || self.studio.short(file).display().to_string(),
                |target| format!("{} ({})", target.id, noun(target.section)),
            );
            let (file, key) = (file.clone(), key.to_string());
            link(&words)
                .named(format!("link.{words}"))
                .on_click(move |studio: &mut Studio| studio.go_to(&file, &key))
        };
        let mut links: Vec<_> = fresh.by_ref().take(MOST_LINKS).map(to_use).collect();
        links.extend(fresh.next().map(|_| text("and more", Tone::Faint)));
        links
    }

    fn definition(&self, target: &Target) -> Option<View> {
        let file = self.studio.report.catalog.get(target)?.file.clone();
        Some(
            link(&target.id)
                .named(format!("link.{}", target.id))
                .on_click(move |studio: &mut Studio| studio.select(&file)),
        )
    }

    fn scenes(&self) -> impl Iterator<Item = View> {
        let mentions =
            self.studio.report.scenes.iter().flat_map(|(file, facts)| {
                facts.mentions.iter().map(move |mention| (file, mention))
            });
        mentions.filter(|(_, mention)| mention.target == self.sheet.target).take(MOST_LINKS).map(
            |(file, mention)| {
                let words = format!(
                    "{} ({})",
                    mention.name,
                    file.file_name().unwrap_or_default().display()
                );
                let (file, node) = (file.clone(), mention.node);
                link(words).on_click(move |studio: &mut Studio| {
                    studio.requests.push(Request::Visit(file.clone(), node))
                })
            },
        )
    }
}
