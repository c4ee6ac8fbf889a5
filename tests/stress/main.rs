//! `stress`.

#[path = "../common/mod.rs"]
mod common;
mod reports;
mod search;
