//! What every command works with: the calculator, its limits, Ctrl-C and standard output.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use serde_json::json;
use upstar_api::{Effort, Report};
use upstar_api::{Session, Style, help};
use upstar_value::Budget;

use super::arguments::{CommandLine, Options};
use super::failure::{Failure, INTERRUPTED};
use super::output::Output;
use super::progress::Progress;
use crate::{Error, Limits};

/// About a dozen lines of a terminal.
const TERMINAL_TEXT: usize = 1000;

pub(super) struct Shell {
    pub(super) session: Session,
    pub(super) json: bool,
    pub(super) limits: Limits,
    style: Style,
    /// Set by Ctrl-C, and while no request is running.
    stopped: Arc<AtomicBool>,
}

impl Shell {
    pub(super) fn new(options: &Options) -> Shell {
        let stopped = Arc::new(AtomicBool::new(true));
        let shorten_at = (io::stdout().is_terminal() && !options.json).then_some(TERMINAL_TEXT);
        Shell {
            session: Session::default(),
            json: options.json,
            limits: options.limits().cancel_on(stopped.clone()),
            style: Style {
                notation: options.notation(),
                shorten_at,
            },
            stopped,
        }
    }

    /// From now on Ctrl-C cancels the request. With none to cancel, or pressed again, it ends the program.
    pub(super) fn catch_ctrl_c(&self) {
        let stopped = self.stopped.clone();
        // If the handler cannot be set, the system's own ends the program.
        let _ = ctrlc::set_handler(move || {
            if stopped.swap(true, SeqCst) {
                std::process::exit(INTERRUPTED.into());
            }
        });
    }

    /// Runs a request about `source` under the limits, with progress shown.
    pub(super) fn request<T>(
        &mut self,
        source: &str,
        work: impl FnOnce(&mut Session, Style, &Budget) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        self.request_showing(&Progress::new(), source, work)
    }

    /// The same, for work that tells `progress` how far it has got.
    pub(super) fn request_showing<T>(
        &mut self,
        progress: &Progress,
        source: &str,
        work: impl FnOnce(&mut Session, Style, &Budget) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        self.stopped.store(false, SeqCst);
        self.limits.held = crate::allocator::in_process();
        let result = self
            .limits
            .run(&|elapsed, done| progress.update(elapsed, done), |budget| {
                // A request too short to poll must not swallow a Ctrl-C.
                let result = work(&mut self.session, self.style, budget);
                if self.stopped.swap(true, SeqCst) {
                    Err(upstar_value::Halt::Interrupted.into())
                } else {
                    result
                }
            });
        result.map_err(|error| Failure::in_text(error, source))
    }

    /// Writes a line to standard output at once.
    pub(super) fn print(&self, line: &str) -> Result<(), Failure> {
        let mut output = io::stdout().lock();
        writeln!(output, "{line}")
            .and_then(|()| output.flush())
            .map_err(Failure::Output)
    }

    pub(super) fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let mut output = io::stdout().lock();
        output
            .write_all(bytes)
            .and_then(|()| output.flush())
            .map_err(Failure::Output)
    }

    pub(super) fn execute(&mut self, statement: &str) -> Result<(), Failure> {
        match self.request(statement, |session, style, budget| {
            session.execute(statement, style, budget)
        })? {
            Some(answer) if self.json => self.print(
                &json!({"input": statement, "result": answer.text, "kind": answer.kind})
                    .to_string(),
            ),
            Some(answer) => self.print(&answer.text),
            None => Ok(()),
        }
    }

    pub(super) fn solve(&mut self, position: &str, effort: Effort) -> Result<(), Failure> {
        let (mut announced, json) = (String::new(), self.json);
        let solution = self.request(position, |session, style, budget| {
            session.solve_announcing(position, effort, style, budget, &mut |line| {
                if !json && announced.is_empty() {
                    announced = format!("{line}\n");
                    super::progress::clear_line();
                    // If the output has failed, printing the rest will say so.
                    let _ = writeln!(io::stdout(), "{line}").and_then(|()| io::stdout().flush());
                }
            })
        })?;
        let report = if json {
            solution.to_json()
        } else {
            solution.to_string()
        };
        self.print(
            report
                .strip_prefix(&announced)
                .unwrap_or(&report)
                .trim_end(),
        )
    }

    pub(super) fn steps(&mut self, game: &str) -> Result<(), Failure> {
        let steps = self.request(game, |session, style, budget| {
            session.steps(game, style, budget)
        })?;
        self.print(
            if self.json {
                steps.to_json()
            } else {
                steps.to_string()
            }
            .trim_end(),
        )
    }

    /// Prints a report, or writes it to a file as HTML.
    pub(super) fn report(&self, report: &Report, output: Option<Output>) -> Result<(), Failure> {
        match output {
            Some(output) => output.write(report.page.html().as_bytes()),
            None if self.json => self.print(&report.to_json().to_string()),
            None => self.write(report.page.to_string().as_bytes()),
        }
    }

    pub(super) fn help(&self, name: &str) -> Result<(), Failure> {
        match name.trim().to_lowercase().as_str() {
            "" | "functions" | "rulesets" => self.print(&help::overview()),
            command => match (help::topic(name.trim()), CommandLine::help(Some(command))) {
                (Ok(topic), Some(command)) => {
                    self.print(&format!("{command}\n\nThe function {topic}"))
                }
                (_, Some(command)) => self.print(&command),
                (topic, None) => self.print(&topic?),
            },
        }
    }
}
