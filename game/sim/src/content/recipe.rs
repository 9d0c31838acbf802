//! Something that the player can craft.

use super::{
    Clause, Content, ItemId, PropId,
    check::{Checker, Known},
    clause::one,
};
use serde::Deserialize;

const MAX_PRODUCTS: usize = 16;
/// Finding the parts may try every combination of options.
const MAX_COMBINATIONS: usize = 256;

/// One file of `content/recipes`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecipeDef {
    /// What the player reads in place of the name of the first thing that it makes.
    pub name: Option<String>,
    pub makes: Vec<Product>,
    /// The parts, which are used up.
    pub uses: Vec<Clause>,
    /// What must be in reach as well, and is kept.
    #[serde(default)]
    pub tools: Vec<Clause>,
    /// A tool that must stand in the world.
    pub station: Option<Clause>,
    pub seconds: f32,
    /// Whether the player chooses a place for what it makes, and does not get it in their bag.
    #[serde(default)]
    pub built: bool,
    /// What then stands there, in place of the item. The item only lends its name and its icon.
    pub prop: Option<PropId>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a product, such as `{ item = \"cable\" }`")]
pub struct Product {
    pub item: ItemId,
    #[serde(default = "one")]
    pub count: u32,
}

impl Product {
    pub(super) fn check_all(products: &[Self], check: &mut Checker, key: &str, known: &Known) {
        check.at_most(key, products.len(), MAX_PRODUCTS);
        for (index, product) in products.iter().enumerate().take(MAX_PRODUCTS) {
            check.refers(key, "item", &product.item, known.item_files);
            check.range(&format!("{key}.{index}.count"), product.count, 1..=1000);
        }
    }
}

impl RecipeDef {
    pub fn name<'a>(&'a self, content: &'a Content) -> &'a str {
        self.name.as_ref().unwrap_or(&content.items[&self.makes[0].item].name)
    }

    pub(super) fn check(&self, check: &mut Checker, known: &Known) {
        // An entry that was left out for a mistake has been reported already.
        if self.makes.is_empty() && !check.source.has("makes.0") {
            check.fail("makes", "a recipe makes at least one thing");
        }
        Product::check_all(&self.makes, check, "makes", known);
        Clause::check_all(&self.uses, check, "uses", known);
        Clause::check_all(&self.tools, check, "tools", known);
        self.station.iter().for_each(|station| station.check(check, "station", known));
        check_combinations(self.uses.iter().chain(&self.tools).chain(&self.station), check, "uses");
        if let Some(prop) = &self.prop {
            check.refers("prop", "prop", prop, known.prop_files);
            if !self.built {
                check.fail("prop", "a recipe with a `prop` needs `built = true`");
            }
        }
        check.range("seconds", self.seconds, 0.0..=3600.0);
    }
}

pub(super) fn check_combinations<'a>(
    clauses: impl IntoIterator<Item = &'a Clause>,
    check: &mut Checker,
    key: &str,
) {
    let options = clauses.into_iter().map(|clause| clause.options().len());
    if options.fold(1, usize::saturating_mul) > MAX_COMBINATIONS {
        let cause = format!(
            "its `any` groups combine in more than the limit of {MAX_COMBINATIONS} ways; give the options a tag instead"
        );
        check.fail(key, cause);
    }
}
