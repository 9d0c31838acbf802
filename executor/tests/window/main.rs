//! Plays the real game in a real window, with the pointer and the keys.

mod diagnostics;
mod land;
mod look;
mod player;
mod rummaging;
mod saving;
mod surviving;
mod tools;
mod world;
