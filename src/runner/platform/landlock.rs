//! Confinement on Linux: Landlock restricts files and signals, and the seccomp filters the rest. Neither needs root.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;

use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};

use super::seccomp;
use crate::runner::protocol::Access;

/// The newest version whose rights are requested. An older kernel enforces those that it has.
const MAX_ABI: ABI = ABI::V10;

/// A Landlock ruleset, built once and applied to each process.
pub struct Confinement {
    ruleset: OwnedFd,
    /// Landlock restricts signals from ABI 6 (Linux 6.12).
    needs_signal_filter: bool,
}

/// Whether this kernel and architecture support the sandbox.
pub fn is_sandbox_available() -> bool {
    let ruleset = create_strict_ruleset().handle_access(AccessFs::from_all(ABI::V1));
    ruleset.and_then(Ruleset::create).is_ok() && seccomp::is_available()
}

fn create_strict_ruleset() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

impl Confinement {
    /// Compiles `rules`, with write access to `workspace`. A path that does not exist is skipped.
    pub fn new(rules: &[(OsString, Access)], workspace: &Path) -> io::Result<Self> {
        let create_ruleset = || -> Result<_, RulesetError> {
            let ruleset = Ruleset::default().handle_access(AccessFs::from_all(MAX_ABI))?;
            let ruleset = ruleset.scope(Scope::from_all(MAX_ABI))?.create()?;
            let workspace_rule = (workspace.into(), Access::Write);
            ruleset.add_rules(rules.iter().chain([&workspace_rule]).flat_map(|(path, access)| {
                let rights = match access {
                    Access::List => AccessFs::ReadDir.into(),
                    Access::Read => AccessFs::from_read(MAX_ABI),
                    Access::Write => AccessFs::from_all(MAX_ABI) & !(AccessFs::MakeChar | AccessFs::MakeBlock),
                };
                path_beneath_rules([path], rights)
            }))
        };
        let ruleset = Option::from(create_ruleset().map_err(io::Error::other)?).ok_or(io::ErrorKind::Unsupported)?;
        Ok(Self { ruleset, needs_signal_filter: create_strict_ruleset().scope(Scope::Signal).is_err() })
    }

    /// Confines the calling process, which has inherited `no_new_privs` from [`seccomp::restrict_system_calls`]. The
    /// launcher stays outside of its domain, so the process can neither signal nor trace it.
    #[expect(unsafe_code)]
    pub fn enter(&self) -> io::Result<()> {
        // SAFETY: the call takes no pointer, and `self` owns the descriptor.
        if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.ruleset.as_raw_fd(), 0) } != 0 {
            return Err(io::Error::last_os_error());
        }
        if self.needs_signal_filter { seccomp::restrict_signals() } else { Ok(()) }
    }
}
