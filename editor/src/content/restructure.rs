//! The changes that make, copy, rename or delete a whole definition.

use super::{Change, Document, Key, Store, Target, references::references, scenes::is_scene};
use rummage_sim::content::{Content, ItemId, Problem, Section};
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const LONGEST_ID: usize = 64;
/// Windows has no file of these names, with or without a digit after `com` and `lpt`.
const RESERVED: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// The id for what a designer typed. It has only letters, digits and underscores, so it is a
/// file's name on any system and never a path.
pub fn id_from(typed: &str) -> String {
    let lower = typed.to_lowercase();
    let words =
        lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

/// Whether it can name a file on any system.
pub fn check_id(id: &str) -> Result<(), String> {
    if id.is_empty() {
        Err("Type a name with a letter or a digit in it.".into())
    } else if id.len() > LONGEST_ID {
        Err(format!("An id has at most {LONGEST_ID} bytes."))
    } else if id.len() <= 4 && RESERVED.contains(&id.trim_end_matches(char::is_numeric)) {
        Err(format!("Windows cannot have a file called {id}."))
    } else {
        Ok(())
    }
}

/// Whether `target` is free to be used. An item may take back an id that `heir` once had.
pub fn check_free(
    target: &Target,
    heir: Option<&str>,
    store: &Store,
    content: Option<&Content>,
) -> Result<(), String> {
    let Target { section, id } = target;
    let renamed = content
        .filter(|_| *section == Section::Items)
        .and_then(|all| all.item(&id.as_str().into()));

    check_id(id)?;
    if heir == Some(id) {
        Err("Type its new id.".into())
    } else if target.file_in(&store.library).is_some() {
        Err(format!("There is one called {id} already."))
    } else if let Some(item) =
        renamed.filter(|item| ![Some(id.as_str()), heir].contains(&Some(item.id.as_ref())))
    {
        Err(format!("Old saves know {} as {id}.", item.id))
    } else {
        Ok(())
    }
}

pub fn file_for(id: &str, folder: &Path) -> PathBuf {
    folder.join(format!("{id}.toml"))
}

/// A new definition that is sound as it stands. `item` is an item's parent, or a recipe's product.
pub fn create(file: PathBuf, section: Section, name: &str, item: &str) -> Change {
    let (name, item) = (toml_edit::Value::from(name.trim()), toml_edit::Value::from(item));
    let text = match section {
        Section::Items => format!("parent = {item}\nname = {name}\n"),
        Section::Recipes => format!("makes = [{{ item = {item} }}]\nuses = []\nseconds = 3\n"),
        Section::Loot => "rolls = [1, 3]\nentries = []\n".into(),
        _ => format!("label = {name}\n\n[effects]\nsays = \"Nothing happens.\"\n"),
    };
    Change { file, before: None, after: Some(text.into()) }
}

pub fn duplicate(
    store: &Store,
    original: &Path,
    file: PathBuf,
    name: &str,
) -> Result<Change, Problem> {
    let key = match store.library.section_of(original) {
        Some(Section::Items) => Some("name"),
        Some(Section::Actions) => Some("label"),
        _ => None,
    };
    let copy = store.rewrite(original, |text| {
        Document::edit(text, |document| {
            document.remove(&"was".into());
            if let Some(key) = key {
                document.set(&key.into(), &name.trim().into());
            }
        })
    })?;
    Ok(Change { file, before: None, ..copy })
}

pub fn delete(store: &Store, file: &Path) -> Result<Change, Problem> {
    Ok(Change { file: file.into(), before: store.read(file)?, after: None })
}

/// Moves the definition in `file` to `new`, and changes every content file that names it.
pub fn rename(
    store: &Store,
    file: &Path,
    old: &Target,
    new: &Target,
) -> Result<Vec<Change>, Problem> {
    if let Some(scene) = store.unsaved.keys().find(|file| is_scene(file)) {
        return Err(Problem::in_file(
            scene,
            "is not saved since the last rename; save or discard that first",
        ));
    }
    let follow = |text: &str, is_own: bool| {
        let table: Table = toml::from_str(text).unwrap_or_default();
        Document::edit(text, |document| {
            for (key, _) in references(&table).iter().filter(|(_, target)| target == old) {
                document.set(key, &new.id.as_str().into());
            }
            if is_own && matches!(old.section, Section::Items | Section::Loot) {
                record(document, &table, &old.id, &new.id);
            }
        })
    };
    let moved = file_for(&new.id, file.parent().unwrap_or(file));
    let own = store.rewrite(file, |text| follow(text, true))?;
    // The new file comes first, so that a crash half way loses nothing.
    let mut changes = vec![Change { file: moved, before: None, after: own.after }];
    let others = store.library.files().filter(|(other, source)| {
        *other != file
            && source.as_ref().is_ok_and(|source| source.text().to_lowercase().contains(&old.id))
    });
    for (other, _) in others {
        let change = store.rewrite(other, |text| follow(text, false))?;
        changes.extend((change.before != change.after).then_some(change));
    }
    changes.push(Change { after: None, ..own });
    Ok(changes)
}

/// Adds `old` to the ids that it was known by. Every one of them may be in a save.
fn record(document: &mut Document, table: &Table, old: &str, new: &str) {
    let former = table.get("was").and_then(Value::as_array).into_iter().flatten();
    let others = former.filter(|id| id.as_str().map(ItemId::from) != Some(new.into()));
    document
        .set(&Key::from("was"), &others.cloned().chain([old.into()]).collect::<Vec<_>>().into());
}
