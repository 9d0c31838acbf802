//! Changes the content files as a careful person would: one line at a time, and never over
//! somebody else's change. Nothing here knows of widgets.

mod catalog;
mod document;
mod key;
mod layout;
mod references;
pub mod restructure;
pub mod scenes;
mod sheet;
mod store;

pub use catalog::{Catalog, Entry, Indexer, Use};
pub use document::Document;
pub use key::Key;
pub use references::{Target, references};
pub use sheet::{Sheet, Slot};
pub use store::{Change, Store, write_disk};

#[cfg(test)]
mod tests;
