//! The `completions` subcommand.

use clap::CommandFactory;
use clap_complete::Shell;

use super::common::CommandStatus;
use super::common::output::Output;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  mazebench completions bash > ~/.local/share/bash-completion/completions/mazebench")]
pub struct Args {
    /// Target shell
    shell: Shell,
}

impl Args {
    pub fn run(self) -> anyhow::Result<CommandStatus> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "mazebench", &mut script);
        let mut script = String::from_utf8(script)?;
        if self.shell == Shell::Zsh {
            // After an argument that matches `*::NAME`, zsh completes no option. `*:NAME` has no such effect.
            script = script.replace("\n'*::", "\n'*:");
        }
        Output::stdout().save(script.as_bytes())?;
        Ok(CommandStatus::Success)
    }
}
