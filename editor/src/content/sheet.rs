//! One definition with its ancestors: what each value is, which file it comes from, and what must
//! be written in the definition's own file to change it.

use super::{Catalog, Document, Key, Target};
use rummage_sim::content::{
    BASE_ITEM, Layer, Library, MAX_ANCESTORS, Problem, Section, Source, is_gathered,
};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
};
use toml::{Table, Value};

pub struct Sheet {
    pub file: PathBuf,
    pub target: Target,
    /// Its text, if it has any that can be read.
    pub source: Result<Source, Problem>,
    /// The id of each layer. Its own is the last.
    ids: Vec<String>,
    layers: Vec<Layer>,
}

/// One value of a sheet, which need not be there.
#[derive(Clone)]
pub struct Slot {
    pub sheet: Rc<Sheet>,
    /// Its place once everything is inherited, by which problems know it.
    pub key: Key,
    /// Its place in the sheet's own file, which differs in a list that adds to a parent's.
    written: Key,
    /// The inherited list that it is in, which the file must take over before it can be changed.
    inherited_list: Option<Key>,
    /// For an entry of a list, the layer that brought it.
    layer: Option<usize>,
}

impl Sheet {
    pub fn open(file: &Path, library: &Library, catalog: &Catalog) -> Option<Self> {
        let (target, source) = (Target::of(file, library)?, library.get(file)?.clone());
        let parent_of = |source: &Source| {
            let table: Table = source.parse().ok().filter(|_| target.section == Section::Items)?;
            let parent = Target::new(Section::Items, table.get("parent")?.as_str()?);
            let listed = catalog.get(&parent).and_then(|entry| library.get(&entry.file));
            // The catalog is a moment behind a rename.
            let source = listed.or_else(|| library.get(parent.file_in(library)?))?;
            Some((parent.id, source.clone().ok()?))
        };
        let own = source.clone().or_else(|_| Source::of(file.into(), b"")).ok()?;
        let mut line = vec![(target.id.clone(), own)];
        while let Some(parent) = parent_of(&line[line.len() - 1].1)
            && line.len() <= MAX_ANCESTORS
            && line.iter().all(|(id, _)| *id != parent.0)
        {
            line.push(parent);
        }
        let layers = Layer::stack(line.iter().rev().map(|(_, source)| source));
        let ids = line.into_iter().rev().map(|(id, _)| id).collect();
        Some(Self { file: file.into(), target, source, ids, layers })
    }

    pub fn slot(self: &Rc<Self>, key: Key) -> Slot {
        Slot { sheet: self.clone(), written: key.clone(), key, inherited_list: None, layer: None }
    }

    /// The game needs the base item, and we do not know what names a tile or a prop.
    pub fn can_be_restructured(&self) -> bool {
        !self.target.section.is_about_land()
            && self.target != Target::new(Section::Items, BASE_ITEM)
    }

    /// The inherited fields that the file leaves out.
    pub fn unsets(&self) -> Vec<Value> {
        one_or_many(self.own().get("unset"))
    }

    pub fn own(&self) -> &Table {
        &self.layers[self.layers.len() - 1].own
    }
}

impl Slot {
    pub fn at(&self, part: impl ToString) -> Self {
        let part = part.to_string();
        Self { key: self.key.join(&part), written: self.written.join(&part), ..self.clone() }
    }

    pub fn value(&self) -> Option<&Value> {
        self.key.find(&self.sheet.layers.last()?.merged)
    }

    pub fn text(&self) -> Option<&str> {
        self.value()?.as_str()
    }

    fn own(&self) -> Option<&Value> {
        self.written.find(self.sheet.own())
    }

    /// What it would be if the file said nothing of it.
    pub fn inherited(&self) -> Option<&Value> {
        let parent = self.sheet.layers.iter().rev().nth(1).filter(|_| self.layer.is_none())?;
        self.key.find(&parent.merged)
    }

    /// The ancestor that the value comes from, or `None` if it is the file's own or is not there.
    pub fn ancestor(&self) -> Option<&str> {
        let Sheet { layers, ids, .. } = &*self.sheet;
        let says = |layer: &Layer| self.key.find(&layer.own).is_some();
        let layer = self.layer.or_else(|| self.value().and(layers.iter().rposition(says)))?;
        (layer + 1 < layers.len()).then(|| ids[layer].as_str())
    }

    /// Whether the file says anything of it, so that [`Self::reset`] would change something.
    pub fn is_overridden(&self) -> bool {
        self.own().is_some() || self.is_unset()
    }

    fn is_unset(&self) -> bool {
        self.sheet.unsets().contains(&self.key.to_string().into())
    }

    /// Must come before any change at or below this slot.
    fn take_over(&self, document: &mut Document) {
        let list = self.inherited_list.clone().map(|list| self.sheet.slot(list));
        if let Some((list, entries)) = list.as_ref().and_then(|list| Some((list, list.value()?))) {
            document.set(&list.key, entries);
        }
    }

    pub fn set(&self, document: &mut Document, value: &Value) {
        self.take_over(document);
        document.set(&self.written, value);
        if !value.is_table() {
            self.forget_unset(document);
        }
    }

    /// Makes it inherited again.
    pub fn reset(&self, document: &mut Document) {
        self.take_over(document);
        document.remove(&self.written);
        self.forget_unset(document);
    }

    /// Leaves it with no value, inherited or not.
    pub fn clear(&self, document: &mut Document) {
        self.take_over(document);
        document.remove(&self.written);
        if self.inherited().is_some() && !self.is_unset() {
            let others = self
                .sheet
                .unsets()
                .into_iter()
                .filter(|own| own.as_str().is_none_or(|own| !self.key.covers(own)));
            let all = others.chain([self.key.to_string().into()]).collect();
            document.set(&"unset".into(), &Value::Array(all));
        }
    }

    /// It asks the document, since one edit can call this twice.
    pub fn forget_unset(&self, document: &mut Document) {
        let (key, name) = (Key::from("unset"), Value::from(self.key.to_string()));
        let listed = one_or_many(document.get(&key).as_ref());
        if let Some(index) = listed.iter().position(|own| *own == name) {
            document.remove(&if listed.len() == 1 { key } else { key.join(index) });
        }
    }

    /// The entries of the list that is here, each with the layer that brought it.
    pub fn entries(&self) -> Vec<Self> {
        let list = self.value().and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let layers = &self.sheet.layers;
        let entry = |(index, value): (usize, &Value)| {
            let slot = self.at(index);
            if self.layer.is_some() {
                return slot;
            }
            let last = layers.len() - 1;
            let layer = (0..=last)
                .rev()
                .find(|layer| self.place_in(*layer, value, list.len() - index).is_some());
            match self.place_in(last, value, list.len() - index) {
                Some(written) => Self { written, layer: Some(last), ..slot },
                None => Self {
                    inherited_list: Some(self.key.clone()),
                    layer: layer.or(Some(0)),
                    ..slot
                },
            }
        };
        list.iter().enumerate().map(entry).collect()
    }

    /// Where one layer's file lists `entry`, which is `from_end` entries from the end of the list.
    fn place_in(&self, layer: usize, entry: &Value, from_end: usize) -> Option<Key> {
        let Layer { own, .. } = &self.sheet.layers[layer];
        [self.key.clone(), self.key.join("add"), self.key.join("set")].into_iter().find_map(|key| {
            let list = key.find(own)?.as_array()?;
            // Equal entries are told apart by their place.
            let in_place = list.len().checked_sub(from_end).filter(|index| list[*index] == *entry);
            Some(key.join(in_place.or_else(|| list.iter().position(|own| own == entry))?))
        })
    }

    /// The inherited entries that the file takes out of this list.
    pub fn removed(&self) -> Vec<Value> {
        self.own().and_then(|own| own.get("remove")?.as_array().cloned()).unwrap_or_default()
    }

    /// Adds to the list that is here. What it inherits goes on following the parent.
    pub fn push(&self, document: &mut Document, entry: &Value) {
        if let Some(index) = self.removed().iter().position(|removed| removed == entry)
            && !entry.is_table()
        {
            return self.restore(document, index);
        }
        self.take_over(document);
        let inherits = self.value().and_then(Value::as_array).is_some_and(|list| !list.is_empty());
        let is_edit = match self.own() {
            Some(own) => own.is_table(),
            None => inherits && self.layer.is_none() && !is_gathered(self.key.last()),
        };
        document
            .push(&if is_edit { self.written.join("add") } else { self.written.clone() }, entry);
    }

    /// Takes `entry`, which is one of [`Self::entries`], out of the list that is here.
    pub fn remove(&self, document: &mut Document, entry: &Self) {
        let (Some(value), true) = (entry.value(), is_gathered(self.key.last())) else {
            return entry.reset(document);
        };
        if entry.inherited_list.is_none() {
            let list = Key(entry.written.0[..entry.written.0.len() - 1].into());
            return self.shorten(document, &list, &entry.written);
        }
        if let Some(own) = self.own().filter(|own| own.is_array()) {
            document.set(&self.written, &Table::from_iter([("add".into(), own.clone())]).into());
        }
        document.push(&self.written.join("remove"), value);
    }

    /// Brings back one of [`Self::removed`].
    pub fn restore(&self, document: &mut Document, index: usize) {
        let list = self.written.join("remove");
        self.shorten(document, &list, &list.join(index));
    }

    /// A list that would be left empty goes too, unless it is there to replace the parent's.
    fn shorten(&self, document: &mut Document, list: &Key, entry: &Key) {
        let is_last = list
            .find(self.sheet.own())
            .and_then(Value::as_array)
            .is_some_and(|list| list.len() == 1);
        document.remove(if is_last && list.last() != "set" { list } else { entry });
    }
}

fn one_or_many(value: Option<&Value>) -> Vec<Value> {
    value.map_or(Vec::new(), |value| value.as_array().cloned().unwrap_or(vec![value.clone()]))
}
