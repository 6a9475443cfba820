//! `upstar play`.

use std::collections::HashMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use upstar_api::request::Turn;
use upstar_api::{Lesson, Report, Request};

use super::export::expect_ending;
use super::failure::{Failure, file_error, refusal_to_replace};
use super::files;
use super::lines::Lines;
use super::parsers::{self, joined};
use super::shell::Shell;
use super::whole_file::{self, Replacing};
use crate::{Error, Player};

#[derive(Clone, Copy, ValueEnum)]
enum First {
    #[value(alias = "you", alias = "human")]
    Me,
    Computer,
    Left,
    Right,
}

#[derive(Args)]
pub(super) struct PlayArguments {
    /// Like 'subtraction([1, 2, 3])(26)' or 'domineering(4, 4)'
    #[arg(required = true)]
    position: Vec<String>,
    /// The side that you play: left or right
    #[arg(long = "as", value_name = "PLAYER", value_parser = parsers::player)]
    #[arg(default_value = "left")]
    player: Player,
    /// Who starts
    #[arg(long, value_enum, ignore_case = true, default_value = "me")]
    first: First,
    /// Make the computer's choices the same on every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep a lesson record in this file, up to date after every line
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl PlayArguments {
    fn lesson(&self) -> Lesson {
        let first = match self.first {
            First::Me => self.player,
            First::Computer => self.player.opponent(),
            First::Left => Player::Left,
            First::Right => Player::Right,
        };
        // The keys of a hasher are the standard library's source of randomness.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        Lesson::new(self.player, first, seed)
    }
}

pub(super) fn run(shell: &mut Shell, arguments: &PlayArguments) -> Result<(), Failure> {
    let lines = Lines::new(io::stdin().lock(), shell.limits.memory);
    let mut sitting = Sitting {
        shell,
        position: joined(&arguments.position),
        lesson: arguments.lesson(),
        record: arguments.record.as_deref(),
        saved: HashMap::new(),
    };
    if let Some(record) = sitting.record {
        sitting.what_a_record_replaces(record)?;
    }
    sitting.play(None)?;
    sitting.prompt()?;
    for line in lines {
        let line = line.map_err(|error| file_error("read", "standard input", &error))?;
        match sitting.obey(line.trim()) {
            Ok(ControlFlow::Break(())) => break,
            Ok(ControlFlow::Continue(())) => {}
            Err(failure) if failure.ends_the_program() => return Err(failure),
            Err(failure) => {
                failure.report();
            }
        }
        sitting.prompt()?;
    }
    Ok(())
}

/// One run of the command, which may hold several games.
struct Sitting<'a> {
    shell: &'a mut Shell,
    position: String,
    lesson: Lesson,
    /// The record that is kept up to date.
    record: Option<&'a Path>,
    /// The text that this sitting last put in each place. Only that may be replaced.
    saved: HashMap<PathBuf, String>,
}

impl Sitting<'_> {
    fn obey(&mut self, line: &str) -> Result<ControlFlow<()>, Failure> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word.to_lowercase().as_str() {
            "quit" | "exit" | "q" => return Ok(ControlFlow::Break(())),
            "save" if rest.trim().is_empty() => {
                let error = Error::input("save needs the name of a file");
                return Err(error.with_hint("type: save lesson.json").into());
            }
            "save" => {
                self.save(Path::new(rest.trim().trim_matches('"')))?;
                if !self.shell.json {
                    let note = "Saved. `upstar lesson FILE` shows it.\n";
                    self.shell.print(note)?;
                }
            }
            _ => self.play(Some(line))?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn play(&mut self, line: Option<&str>) -> Result<(), Failure> {
        let report = self.shell.answer(&Request::Turn(Turn {
            position: self.position.clone(),
            lesson: self.lesson.clone(),
            line: line.map(String::from),
        }))?;
        // In words, the page's own last line end leaves a blank line before the next prompt.
        self.shell.print(&report.render(self.shell.format())?)?;
        if let Report::Turn(turn) = report {
            self.lesson = turn.lesson;
        }
        Ok(())
    }

    /// Brings the record up to date, and asks for the next line.
    fn prompt(&mut self) -> Result<(), Failure> {
        if let Some(record) = self.record {
            self.save(record)?;
        }
        if io::stdin().is_terminal() {
            self.shell.write(b"> ")?;
        }
        Ok(())
    }

    fn save(&mut self, file: &Path) -> Result<(), Failure> {
        let text = self.shell.follow_up(|session, budget| {
            session.lesson_record(&self.position, &self.lesson, budget)
        })?;
        if files::is_standard(file) {
            return self.shell.write(text.as_bytes());
        }
        let replacing = self.what_a_record_replaces(file)?;
        whole_file::write_replacing(file, text.as_bytes(), replacing)?;
        if let Ok(place) = whole_file::final_place(file) {
            self.saved.insert(place, text);
        }
        Ok(())
    }

    /// Fails if the name is not that of a record, or if the file is not this sitting's own.
    fn what_a_record_replaces(&self, file: &Path) -> Result<Replacing, Error> {
        let hint = "a record is .json; `upstar lesson FILE -o FILE.html` makes a page of it";
        expect_ending(file, &["json"], hint)?;
        if !file.is_file() {
            return Ok(Replacing::Nothing);
        }
        if let Ok(place) = whole_file::final_place(file)
            && let Some(saved) = self.saved.get(&place)
            && fs::read(file).is_ok_and(|found| found == saved.as_bytes())
        {
            return Ok(Replacing::Own);
        }
        let cause = format!("{} exists already", file.display());
        Err(refusal_to_replace(cause))
    }
}
