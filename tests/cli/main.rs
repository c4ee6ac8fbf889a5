//! `run`, `solve`, `gen`, `validate` and `show`, and what all commands share.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod io_failures;
mod out_dir;
mod overwrite;
mod show;
