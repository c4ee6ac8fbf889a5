//! A directory of solvers, and `stress` on the castle sample in it. A solver passes by printing 5 and 9.

use std::fs;
use std::ops::Deref;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use mazebench::Problem;

use crate::common::{BINARY, CommandOutput, TestDirectory};

pub const RIGHT_C: &str = "#include <stdio.h>\nint main(void) { puts(\"5\\n9\"); return 0; }\n";

/// The command runs in its subdirectory `work`, and has the cache `cache` beside that.
pub struct JobDirectory(TestDirectory);

impl Deref for JobDirectory {
    type Target = TestDirectory;

    fn deref(&self) -> &TestDirectory {
        &self.0
    }
}

impl JobDirectory {
    /// Creates `files`, by path relative to `work`.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let directory = Self(TestDirectory::new());
        directory.add_file("sample.in", Problem::CASTLE.sample);
        files.iter().for_each(|(name, content)| directory.add_file(name, content));
        directory
    }

    /// Creates a file in `work`, which is executable if it starts with `#!/bin/sh`.
    pub fn add_file(&self, name: &str, content: &str) {
        let path = self.path("work").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        if content.starts_with("#!/bin/sh") {
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
    }

    /// Runs the shell `script` in `work`. In it, `$0` is the `mazebench` command.
    pub fn run_shell(&self, script: &str) -> CommandOutput {
        let mut command = Command::new("sh");
        command.args(["-c", script, BINARY]).current_dir(self.path("work")).env("MAZEBENCH_CACHE", self.path("cache"));
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        CommandOutput { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }

    /// Runs `stress` with `arguments`, after the shell text `prefix`.
    pub fn stress_with(&self, prefix: &str, arguments: &str) -> CommandOutput {
        self.run_shell(&format!("{prefix} \"$0\" stress castle --input sample.in --shrink-time 1ms {arguments}"))
    }

    pub fn stress(&self, arguments: &str) -> CommandOutput {
        self.stress_with("", arguments)
    }
}

impl CommandOutput {
    #[track_caller]
    pub fn assert_verdict(self, solver: &str, verdict: &str) -> Self {
        self.assert_stdout_contains(&format!("{solver}: {verdict}"))
    }
}
