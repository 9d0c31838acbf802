//! Collects the problems of a file that its types cannot rule out.

use super::{
    ActionDef, ActionId, AssetPath, ItemDef, ItemId, Labels, Problem, PropId, Source, unknown,
};
use fxhash::FxHashMap;
use std::{collections::BTreeMap, fmt::Display, ops::RangeInclusive, path::Path, sync::Arc};

/// What items, actions and recipes can refer to. A file that could not be built is still known by
/// its id, so that its problem is not repeated wherever it is used.
pub(super) struct Known<'a> {
    pub item_files: &'a BTreeMap<ItemId, Source>,
    pub items: &'a BTreeMap<ItemId, Arc<ItemDef>>,
    pub action_files: &'a BTreeMap<ActionId, Source>,
    pub actions: &'a BTreeMap<ActionId, ActionDef>,
    pub prop_files: &'a BTreeMap<PropId, Source>,
    pub labels: &'a Labels,
}

/// Answers that are slow to get, and that thousands of files can ask for.
#[derive(Default)]
pub(super) struct Memory {
    pub image_sizes: FxHashMap<AssetPath, Result<[i32; 2], String>>,
    files: FxHashMap<AssetPath, bool>,
    suggestions: FxHashMap<(&'static str, String), String>,
}

pub(super) struct Checker<'a> {
    pub data: &'a Path,
    pub source: &'a Source,
    pub memory: &'a mut Memory,
    pub problems: &'a mut Vec<Problem>,
}

impl Checker<'_> {
    pub fn fail(&mut self, key: &str, cause: impl ToString) {
        self.problems.push(self.source.problem(key, cause));
    }

    /// Blames the line below `key` that has `word`.
    pub fn fail_about(&mut self, key: &str, word: &str, cause: impl ToString) {
        self.problems.push(self.source.problem_about(key, Some(word), cause));
    }

    pub fn range<T: PartialOrd + Display>(
        &mut self,
        key: &str,
        value: T,
        range: RangeInclusive<T>,
    ) {
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            self.fail(key, format!("`{key}` is {value}, but must be from {least} to {most}"));
        }
    }

    pub fn at_most(&mut self, key: &str, entries: usize, most: usize) {
        if entries > most {
            self.fail(key, format!("`{key}` has {entries} entries, past the limit of {most}"));
        }
    }

    pub fn refers<Id: Ord + AsRef<str>, T>(
        &mut self,
        key: &str,
        kind: &'static str,
        id: &Id,
        known: &BTreeMap<Id, T>,
    ) {
        if !known.contains_key(id) {
            let name = id.as_ref();
            let cause = self.memory.suggestions.entry((kind, name.into()));
            let cause = cause.or_insert_with(|| unknown(kind, name, known.keys())).clone();
            self.fail_about(key, name, cause);
        }
    }

    pub fn image(&mut self, key: &str, image: &AssetPath) {
        let measure = || {
            let (name, file) = (image.as_ref(), self.data.join(image.as_ref()));
            match image::image_dimensions(&file) {
                Ok(size) => Ok([size.0, size.1].map(|side| side.min(1 << 15) as i32)),
                Err(error) if file.is_file() => Err(format!("`{name}` is not a PNG: {error}")),
                Err(_) => Err(missing("image", image, self.data)),
            }
        };
        if let Err(cause) = self.memory.image_sizes.entry(image.clone()).or_insert_with(measure) {
            self.problems.push(self.source.problem(key, cause));
        }
    }

    pub fn model(&mut self, key: &str, model: &AssetPath) {
        // The engine panics when it is asked for any other file as a model.
        self.file(key, "model", model, &["glb", "gltf", "fbx", "rgs"]);
    }

    pub fn file(&mut self, key: &str, kind: &str, path: &AssetPath, endings: &[&str]) {
        let exists = || self.data.join(path.as_ref()).is_file();
        let ending = Path::new(path.as_ref()).extension().unwrap_or_default();
        if !endings.iter().any(|known| ending.eq_ignore_ascii_case(known)) {
            self.fail(
                key,
                format!("`{}` must be a .{} file", path.as_ref(), endings.join(" or .")),
            );
        } else if !*self.memory.files.entry(path.clone()).or_insert_with(exists) {
            self.fail(key, missing(kind, path, self.data));
        }
    }
}

/// Says that there is no file at `path`, and suggests one from the folder that it names.
fn missing(kind: &str, path: &AssetPath, data: &Path) -> String {
    let (folder, name) = path.as_ref().rsplit_once('/').unwrap_or(("", path.as_ref()));
    let files = data.join(folder).read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> = files.map(|file| file.file_name().display().to_string()).collect();
    names.retain(|other| !other.ends_with(".meta"));
    names.sort();
    let advice = super::id::closest(name, names).map(|other| format!("; did you mean `{other}`?"));
    format!(
        "there is no {kind} `{}` in the data folder{}",
        path.as_ref(),
        advice.unwrap_or_default()
    )
}
