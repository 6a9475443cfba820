//! What every command works with: the calculator, its limits, Ctrl-C and standard output.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use upstar_api::{Format, Hooks, Report, Request, Session, Style};
use upstar_value::{Budget, Counters, Halt};

use super::checkpoint::SearchCheckpoint;
use super::failure::{Failure, Status};
use super::files::is_standard;
use super::options::{Options, Resumable};
use super::progress::{self, Progress};
use crate::{Error, Limits};

/// On a terminal, a text is cut off after so many bytes: about a dozen lines.
const TERMINAL_TEXT: usize = 1000;

pub(super) struct Shell {
    pub(super) session: Session,
    /// Whether `--json` was given.
    pub(super) json: bool,
    pub(super) limits: Limits,
    pub(super) style: Style,
    /// Where the searches of every request are saved.
    pub(super) checkpoint: Option<SearchCheckpoint>,
    /// Set by Ctrl-C, and while no request is running.
    stopped: Arc<AtomicBool>,
}

impl Shell {
    pub(super) fn new(options: &Options) -> Shell {
        let stopped = Arc::new(AtomicBool::new(true));
        let is_read_by_a_person = io::stdout().is_terminal() && !options.json;
        Shell {
            session: Session::default(),
            json: options.json,
            limits: options.limits().cancel_on(stopped.clone()),
            style: Style {
                notation: options.notation(),
                shorten_at: is_read_by_a_person.then_some(TERMINAL_TEXT),
            },
            checkpoint: None,
            stopped,
        }
    }

    /// From now on Ctrl-C cancels the request. With none to cancel, or pressed again, it ends the
    /// program.
    pub(super) fn catch_ctrl_c(&self) {
        let stopped = self.stopped.clone();
        // If the handler cannot be set, the system's own ends the program.
        let _ = ctrlc::set_handler(move || {
            if stopped.swap(true, SeqCst) {
                std::process::exit(Status::Interrupted as i32);
            }
        });
    }

    /// From now on searches are saved and resumed, if the option asks for that.
    pub(super) fn resume(&mut self, option: &Resumable) -> Result<(), Error> {
        let Some(path) = &option.checkpoint else {
            return Ok(());
        };
        if is_standard(path) {
            return Err(Error::input(
                "a checkpoint must be a file, and not standard output",
            ));
        }
        self.checkpoint = Some(SearchCheckpoint::new(path, |remark| {
            progress::clear_line();
            let _ = writeln!(io::stderr(), "{remark}");
        }));
        Ok(())
    }

    /// Answers a request, and shows the report.
    pub(super) fn run(&mut self, request: &Request) -> Result<(), Failure> {
        let report = self.answer(request)?;
        self.show(&report)
    }

    /// Answers a request under the limits, with progress shown.
    pub(super) fn answer(&mut self, request: &Request) -> Result<Report, Failure> {
        self.answer_with(request, Hooks::default(), &Progress::new())
    }

    /// The same with hooks, which may tell `progress` how far the work has got.
    pub(super) fn answer_with(
        &mut self,
        request: &Request,
        mut hooks: Hooks,
        progress: &Progress,
    ) -> Result<Report, Failure> {
        let style = self.style;
        let source = request.source().unwrap_or_default();
        self.work_on(&source, progress, |session, budget| {
            session.answer(request, style, hooks.reborrow(), budget)
        })
    }

    /// Does some work about the text `source`, under the limits and with any checkpoint.
    pub(super) fn work_on<T>(
        &mut self,
        source: &str,
        progress: &Progress,
        mut work: impl FnMut(&mut Session, &Budget) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let mut checkpoint = self.checkpoint.take();
        let result = self.under_limits(progress, |session, budget| match &mut checkpoint {
            Some(checkpoint) => checkpoint.around(session, budget, work),
            None => work(session, budget),
        });
        self.checkpoint = checkpoint;
        result.map_err(|error| Failure::in_text(error, source))
    }

    /// Does some work that follows a request, such as writing its files, under limits of its own.
    pub(super) fn follow_up<T>(
        &mut self,
        work: impl FnOnce(&mut Session, &Budget) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        Ok(self.under_limits(&Progress::new(), work)?)
    }

    fn under_limits<T>(
        &mut self,
        progress: &Progress,
        work: impl FnOnce(&mut Session, &Budget) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.stopped.store(false, SeqCst);
        self.limits.held = crate::allocator::in_process();
        let observer = |elapsed: Duration, done: &Counters| progress.update(elapsed, done);
        let result = self
            .limits
            .run(&observer, |budget| work(&mut self.session, budget));
        // Work that is too short to poll must not swallow a Ctrl-C.
        if self.stopped.swap(true, SeqCst) {
            return Err(Halt::Interrupted.into());
        }
        result
    }

    /// The format of reports on standard output.
    pub(super) fn format(&self) -> Format {
        if self.json {
            Format::Json
        } else {
            Format::Text
        }
    }

    /// Prints a report.
    pub(super) fn show(&self, report: &Report) -> Result<(), Failure> {
        self.show_rest(report, "")
    }

    /// Prints a report, but not its opening if that has been printed already.
    pub(super) fn show_rest(&self, report: &Report, opening: &str) -> Result<(), Failure> {
        if matches!(report, Report::Nothing) {
            return Ok(());
        }
        let text = report.render(self.format())?;
        let rest = text.strip_prefix(opening).unwrap_or(&text);
        self.print(rest.trim_end_matches('\n'))
    }

    /// Writes a line to standard output at once.
    pub(super) fn print(&self, line: &str) -> Result<(), Failure> {
        print(line).map_err(Failure::Output)
    }

    /// Writes some bytes to standard output at once.
    pub(super) fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let mut output = io::stdout().lock();
        output.write_all(bytes).map_err(Failure::Output)?;
        output.flush().map_err(Failure::Output)
    }
}

/// [`Shell::print`], for a hook that runs while the shell is busy with a request.
pub(super) fn print(line: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    writeln!(output, "{line}")?;
    output.flush()
}
