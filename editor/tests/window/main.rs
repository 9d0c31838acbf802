//! Drives the real editor in a real window, with the pointer and the keys.

mod designer;
mod inspectors_crates;
mod inspectors_files;
mod inspectors_items;
mod level_tools;
mod pool_panel;
mod scenes;
mod terrain;
