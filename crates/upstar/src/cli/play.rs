//! `upstar play`, and `upstar lesson`, which shows the record that it saves.

use std::collections::HashMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use upstar_api::Lesson;

use super::arguments::player;
use super::failure::{Failure, INTERRUPTED, file_error};
use super::files;
use super::lines::Lines;
use super::output::{self, Output};
use super::shell::Shell;
use super::whole_file::{self, Replacing};
use crate::{Error, Player};

const LONGEST_RECORD: usize = 64 << 20;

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
    #[arg(long = "as", value_name = "PLAYER", value_parser = player, default_value = "left")]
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

struct Table<'a> {
    shell: &'a mut Shell,
    position: &'a str,
    lesson: Lesson,
    /// The text that this sitting last put in each place. Only that may be replaced.
    saved: HashMap<PathBuf, String>,
}

impl Table<'_> {
    fn play(&mut self, line: Option<&str>) -> Result<(), Failure> {
        let page = self.shell.request(self.position, |session, _, budget| {
            session.play(self.position, &mut self.lesson, line, budget)
        })?;
        match self.shell.json {
            true => self.shell.print(
                &serde_json::json!({"over": self.lesson.is_over(), "blocks": page.to_json()["blocks"]})
                    .to_string(),
            ),
            false => self.shell.print(&page.to_string()),
        }
    }

    /// What a record with this name would replace, unless that is another's.
    fn check_name(&self, file: &Path) -> Result<Replacing, Error> {
        let hint = "a record is .json; `upstar lesson FILE -o FILE.html` makes a page of it";
        output::expect_ending(file, &["json"], hint)?;
        if !file.is_file() {
            return Ok(Replacing::Nothing);
        }
        let own = whole_file::final_place(file)
            .ok()
            .and_then(|place| self.saved.get(&place));
        match own.is_some_and(|own| fs::read(file).is_ok_and(|found| found == own.as_bytes())) {
            true => Ok(Replacing::Own),
            false => Err(Error::input(format!("{} exists already", file.display()))
                .with_hint("it was left as it is; name another file")),
        }
    }

    fn save(&mut self, file: &Path) -> Result<(), Failure> {
        let text = self.shell.request(self.position, |session, _, budget| {
            session.lesson_record(self.position, &self.lesson, budget)
        })?;
        if files::is_standard(file) {
            return self.shell.write(text.as_bytes());
        }
        whole_file::write_replacing(file, text.as_bytes(), self.check_name(file)?)?;
        self.saved.extend(
            whole_file::final_place(file)
                .ok()
                .map(|place| (place, text)),
        );
        Ok(())
    }

    /// Obeys a line, and says whether to go on.
    fn obey(&mut self, line: &str) -> Result<bool, Failure> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word.to_lowercase().as_str() {
            "quit" | "exit" | "q" => return Ok(false),
            "save" if rest.trim().is_empty() => {
                return Err(Error::input("save needs the name of a file")
                    .with_hint("type: save lesson.json")
                    .into());
            }
            "save" => {
                self.save(Path::new(rest.trim().trim_matches('"')))?;
                if !self.shell.json {
                    self.shell
                        .print("Saved. `upstar lesson FILE` shows it.\n")?;
                }
            }
            _ => self.play(Some(line))?,
        }
        Ok(true)
    }
}

pub(super) fn run(shell: &mut Shell, arguments: &PlayArguments) -> Result<(), Failure> {
    let first = match arguments.first {
        First::Me => arguments.player,
        First::Computer => arguments.player.opponent(),
        First::Left => Player::Left,
        First::Right => Player::Right,
    };
    let (position, seed) = (
        arguments.position.join(" "),
        arguments
            .seed
            .unwrap_or_else(|| RandomState::new().hash_one(0)),
    );
    let mut table = Table {
        shell,
        position: position.trim(),
        lesson: Lesson::new(arguments.player, first, seed),
        saved: HashMap::new(),
    };
    arguments
        .record
        .iter()
        .try_for_each(|file| table.check_name(file).map(drop))?;
    table.play(None)?;
    let unreadable = |error| file_error("read", "standard input", &error);
    let prompt = |table: &mut Table| {
        arguments
            .record
            .iter()
            .try_for_each(|file| table.save(file))?;
        if io::stdin().is_terminal() {
            table.shell.write(b"> ")
        } else {
            Ok(())
        }
    };
    prompt(&mut table)?;
    for line in Lines::new(io::stdin().lock(), table.shell.limits.memory) {
        match table.obey(line.map_err(unreadable)?.trim()) {
            Ok(false) => break,
            Ok(true) => {}
            Err(failure)
                if matches!(failure, Failure::Output(_)) || failure.status() == INTERRUPTED =>
            {
                return Err(failure);
            }
            Err(failure) => drop(failure.report()),
        }
        prompt(&mut table)?;
    }
    Ok(())
}

pub(super) fn show_record(
    shell: &Shell,
    file: &Path,
    output: Option<&Path>,
) -> Result<(), Failure> {
    let report = upstar_teach::read_record(&files::read_within(shell, file, LONGEST_RECORD)?)
        .map_err(|cause| Error::input(format!("cannot read {}: {cause}", file.display())))?;
    shell.report(
        &report,
        output.map(|name| Output::page(name, &[file])).transpose()?,
    )
}
