//! Every definition in the order of its tree, and who names whom. It is made from the files
//! themselves, so it is there while the content is broken, which is when it is needed most.

use super::{
    Key, Target,
    references::{references, tags_asked},
};
use fyrox::fxhash::FxHashMap;
use rayon::prelude::*;
use rummage_sim::content::{AssetPath, Content, LabelId, Library, MetaValue, Section, Source};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Default)]
pub struct Catalog {
    sections: BTreeMap<Section, Vec<Entry>>,
    indices: FxHashMap<Target, usize>,
    uses: FxHashMap<Target, Vec<Use>>,
    tag_uses: FxHashMap<LabelId, Vec<Use>>,
    /// Every key that any item has, with one of its defaults.
    pub meta_keys: BTreeMap<String, MetaValue>,
}

pub struct Entry {
    pub id: String,
    pub file: PathBuf,
    /// What the player reads, if that is known.
    pub name: String,
    pub icon: Option<AssetPath>,
    pub parent: Option<usize>,
    pub depth: usize,
    /// Its descendants follow it, up to this index.
    pub end: usize,
    /// What a search looks in, in lower case.
    pub words: String,
}

/// A file that names something, and the key at which it does.
pub type Use = (Arc<Path>, Key);

struct Parsed {
    text: Arc<str>,
    parent: Option<Target>,
    references: Vec<(Key, Target)>,
    tags: Vec<(Key, LabelId)>,
}

impl Parsed {
    fn of(source: &Source) -> Self {
        let table = source.parse().unwrap_or_default();
        let mut references = references(&table);
        let parent = references
            .extract_if(.., |(key, _)| key.0 == ["parent"])
            .next()
            .map(|(_, parent)| parent);
        Self { text: source.text().clone(), parent, references, tags: tags_asked(&table) }
    }
}

/// Remembers each file's references, so that one edit parses one file.
#[derive(Default)]
pub struct Indexer(FxHashMap<PathBuf, Arc<Parsed>>);

impl Indexer {
    /// Names and icons come from `content`, which may be older than `library`.
    pub fn index(&mut self, library: &Library, content: Option<&Content>) -> Catalog {
        let sources: Vec<_> =
            library.files().filter_map(|(_, source)| source.as_ref().ok()).collect();
        let read = sources.par_iter().map(|source| {
            let known = self.0.get(source.path()).filter(|known| known.text == *source.text());
            (source.path().to_owned(), known.cloned().unwrap_or_else(|| Parsed::of(source).into()))
        });
        self.0 = read.collect();

        let mut catalog = Catalog::default();
        for source in sources {
            let file = Arc::<Path>::from(source.path());
            let Parsed { references, tags, .. } = &*self.0[source.path()];
            for (key, tag) in tags {
                catalog.tag_uses.entry(tag.clone()).or_default().push((file.clone(), key.clone()));
            }
            for (key, target) in references {
                catalog.uses.entry(target.clone()).or_default().push((file.clone(), key.clone()));
            }
        }
        for section in [Section::Items, Section::Recipes, Section::Loot, Section::Actions] {
            let entries = self.tree(library, section, content);
            let indices = entries.iter().enumerate().rev();
            catalog
                .indices
                .extend(indices.map(|(index, entry)| (Target::new(section, &entry.id), index)));
            catalog.sections.insert(section, entries);
        }
        for (key, value) in
            content.iter().flat_map(|all| all.items.values()).flat_map(|item| item.meta.iter())
        {
            if !catalog.meta_keys.contains_key(key) {
                catalog.meta_keys.insert(key.into(), value.clone());
            }
        }
        catalog
    }

    /// A file whose parent is missing, or in a loop, is shown as a root.
    fn tree(&self, library: &Library, section: Section, content: Option<&Content>) -> Vec<Entry> {
        let files = library
            .files_in(section)
            .filter_map(|(file, _)| Some((Target::of(file, library)?, file)));
        let mut files: Vec<_> = files.collect();
        files.sort();
        let parent_of = |file: &Path| self.0.get(file)?.parent.as_ref();
        let mut children = FxHashMap::<_, Vec<_>>::default();
        for (index, (_, file)) in files.iter().enumerate() {
            children.entry(parent_of(file)).or_default().push(index);
        }

        let (mut entries, mut is_listed) = (Vec::<Entry>::new(), vec![false; files.len()]);
        let roots = children.remove(&None).unwrap_or_default().into_iter().chain(0..files.len());
        let mut waiting: Vec<_> = roots.rev().map(|index| (index, None::<usize>)).collect();
        while let Some((index, parent)) = waiting.pop() {
            if std::mem::replace(&mut is_listed[index], true) {
                continue;
            }
            let (target, file) = &files[index];
            let own = children.remove(&Some(target)).unwrap_or_default();
            waiting.extend(own.into_iter().rev().map(|child| (child, Some(entries.len()))));
            let depth = parent.map_or(0, |parent| entries[parent].depth + 1);
            entries.push(Entry {
                parent,
                depth,
                end: entries.len() + 1,
                ..Entry::new(target, file, content)
            });
        }
        for index in (0..entries.len()).rev() {
            if let Entry { parent: Some(parent), end, .. } = entries[index] {
                entries[parent].end = entries[parent].end.max(end);
            }
        }
        entries
    }
}

impl Entry {
    fn new(Target { section, id }: &Target, file: &Path, content: Option<&Content>) -> Self {
        let look = content.and_then(|content| {
            let icon_of = |item| Some(content.items[item].icon.clone());
            match section {
                Section::Items => content
                    .items
                    .get(&id.as_str().into())
                    .map(|item| (item.name.as_str(), icon_of(&item.id))),
                Section::Recipes => content
                    .recipes
                    .get(&id.as_str().into())
                    .map(|recipe| (recipe.name(content), icon_of(&recipe.makes[0].item))),
                Section::Loot => content
                    .loot
                    .get(&id.as_str().into())
                    .map(|table| ("", table.kinds().next().and_then(icon_of))),
                _ => content
                    .actions
                    .get(&id.as_str().into())
                    .map(|action| (action.label.as_str(), action.button.clone())),
            }
        });
        let (name, icon) = look.unwrap_or_default();
        let words = format!("{id}\n{}", name.to_lowercase());
        Self {
            id: id.clone(),
            file: file.into(),
            name: name.into(),
            icon,
            parent: None,
            depth: 0,
            end: 0,
            words,
        }
    }
}

impl Catalog {
    pub fn entries(&self, section: Section) -> &[Entry] {
        self.sections.get(&section).map_or(&[], Vec::as_slice)
    }

    pub fn index_of(&self, target: &Target) -> Option<usize> {
        self.indices.get(target).copied()
    }

    pub fn get(&self, target: &Target) -> Option<&Entry> {
        Some(&self.entries(target.section)[self.index_of(target)?])
    }

    /// The definitions whose parent is `target`.
    pub fn children(&self, target: &Target) -> impl Iterator<Item = &Entry> {
        let (entries, own) = (self.entries(target.section), self.index_of(target));
        let end = own.map_or(0, |own| entries[own].end);
        let at = move |index: usize| entries[..end].get(index);
        std::iter::successors(own.and_then(|own| at(own + 1)), move |child| at(child.end))
    }

    pub fn tag_uses(&self, tag: &LabelId) -> &[Use] {
        self.tag_uses.get(tag).map_or(&[], Vec::as_slice)
    }

    /// All but its children's.
    pub fn uses(&self, target: &Target) -> &[Use] {
        self.uses.get(target).map_or(&[], Vec::as_slice)
    }
}
