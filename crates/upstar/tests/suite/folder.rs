//! A temporary folder in which the command is run.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::support::binary;

/// It is removed, with its files, when it is dropped.
pub struct Folder(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

impl Run {
    /// Runs the command to its end, which must not be by a signal.
    pub fn of(command: &mut Command) -> Run {
        let done = command.output().unwrap();
        Run {
            status: done.status.code().unwrap(),
            output: String::from_utf8(done.stdout).unwrap(),
            errors: String::from_utf8(done.stderr).unwrap(),
        }
    }
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> BTreeSet<OsString> {
        fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .collect()
    }

    /// The arguments are parted by spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = binary(&[]);
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    /// Runs a command line in a shell, after `prelude` has run there.
    pub fn run_after(&self, prelude: &str, line: &str) -> Run {
        let script = format!("{prelude}; exec \"$@\"");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, "sh", env!("CARGO_BIN_EXE_upstar")])
            .args(line.split_whitespace());
        Run::of(shell.current_dir(self.0.path()))
    }
}
