//! The sandbox interface on platforms that have no sandbox.

use std::io;

#[cfg(unix)]
pub(super) enum Confinement {}

#[cfg(unix)]
impl Confinement {
    pub fn new<Rule>(_rules: &[Rule], _workspace: &std::path::Path) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn enter(&self) -> io::Result<()> {
        match *self {}
    }
}

pub fn is_sandbox_available() -> bool {
    false
}

pub fn restrict_system_calls() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
