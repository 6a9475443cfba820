//! Starting the command again, as the server does for its workers.

use std::ffi::OsString;
use std::process::Command;

/// The program that is `upstar`, and the arguments that it needs before the command's own.
#[derive(Clone, Debug)]
pub struct Launcher {
    /// The executable file.
    pub program: OsString,
    /// For an interpreter, what makes it run the command.
    pub arguments: Vec<OsString>,
}

impl Launcher {
    /// The executable file that is running.
    pub fn current() -> Launcher {
        let program = std::env::current_exe().map_or_else(|_| "upstar".into(), Into::into);
        Launcher {
            program,
            arguments: Vec::new(),
        }
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }
}
