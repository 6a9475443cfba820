//! Questions about a census.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::params;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;
use upstar_draw::{Page, Picture};

use crate::database::LARGEST_STORED;
use crate::statistics::{correlation, explained, mean, slope};
use crate::table::cells;
use crate::{Database, Failure, Table};

const POOLED: &str = "(pooled)";
/// In the report, a longer value is cut short.
const LONGEST_SHOWN: usize = 60;

/// The part of a census that is looked at.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// The rulesets, or all if there are none.
    pub rulesets: Vec<String>,
    /// The least size. If it is not given, the statistics leave out size 0 and the rest do not.
    pub min_size: Option<u64>,
    /// The largest size.
    pub max_size: Option<u64>,
}

/// How many positions of one ruleset and size have one value.
#[derive(Clone, Copy)]
struct Count {
    ruleset: usize,
    game: i64,
    size: u64,
    positions: u64,
}

#[derive(Clone, Copy)]
struct Game {
    birthday: u64,
    width: u64,
    is_number: bool,
}

/// A value at the least size that has it.
#[derive(Clone, Copy)]
struct Exhibit {
    size: u64,
    game: Game,
}

impl Exhibit {
    fn excess(&self) -> f64 {
        self.size as f64 - self.game.birthday as f64
    }
}

/// A census, ready for questions.
pub struct Questions {
    database: Database,
    view: View,
    rulesets: Vec<String>,
    /// By size.
    counts: Vec<Count>,
    games: FxHashMap<i64, Game>,
}

impl Questions {
    /// Reads the counts that are in view.
    pub fn new(database: Database, view: View) -> Result<Questions, Failure> {
        let mut rulesets: Vec<String> = database.rows(
            "SELECT ruleset FROM sweeps GROUP BY ruleset ORDER BY MIN(id)",
            [],
            |row| row.get(0),
        )?;
        if let Some(unknown) = view.rulesets.iter().find(|wanted| {
            !rulesets
                .iter()
                .any(|name| name.eq_ignore_ascii_case(wanted))
        }) {
            return Err(Failure::hinted(
                format!("this census has no ruleset {unknown}"),
                format!("it has {}", rulesets.join(", ")),
            ));
        }
        rulesets.retain(|name| {
            view.rulesets.is_empty()
                || view
                    .rulesets
                    .iter()
                    .any(|wanted| name.eq_ignore_ascii_case(wanted))
        });
        let mut counts = Vec::new();
        for (ruleset, name) in rulesets.iter().enumerate() {
            let query = "SELECT game, size, SUM(positions) FROM counts JOIN sweeps ON id = sweep WHERE ruleset = ? AND size BETWEEN ? AND ? GROUP BY game, size";
            counts.extend(database.rows(
                query,
                params![name, view.sizes()[0], view.sizes()[1]],
                |row| {
                    Ok(Count {
                        ruleset,
                        game: row.get(0)?,
                        size: row.get(1)?,
                        positions: row.get(2)?,
                    })
                },
            )?);
        }
        counts.sort_by_key(|count| count.size);
        let games = database.rows(
            "SELECT id, birthday, width, is_number FROM games",
            [],
            |row| {
                Ok((
                    row.get(0)?,
                    Game {
                        birthday: row.get(1)?,
                        width: row.get(2)?,
                        is_number: row.get(3)?,
                    },
                ))
            },
        )?;
        Ok(Questions {
            database,
            view,
            rulesets,
            counts,
            games: games.into_iter().collect(),
        })
    }

    /// The exhibits of one ruleset, or of all together, up to a size.
    fn exhibits(&self, ruleset: Option<usize>, cap: u64) -> Vec<Exhibit> {
        let mut seen = rustc_hash::FxHashSet::default();
        let wanted = self.counts.iter().filter(|count| {
            ruleset.is_none_or(|ruleset| ruleset == count.ruleset)
                && (self.view.min_size.unwrap_or(1)..=cap).contains(&count.size)
        });
        wanted
            .filter(|count| seen.insert(count.game))
            .filter_map(|count| {
                Some(Exhibit {
                    size: count.size,
                    game: *self.games.get(&count.game)?,
                })
            })
            .collect()
    }

    /// The sizes that the statistics cover, in words.
    fn caps(&self) -> String {
        let cap = |(ruleset, name): (usize, &String)| {
            Some(format!(
                "{name} {}",
                self.counts
                    .iter()
                    .rfind(|count| count.ruleset == ruleset)?
                    .size
            ))
        };
        let caps: Vec<String> = self.rulesets.iter().enumerate().filter_map(cap).collect();
        format!(
            "Sizes are from {} up to a cap: {}. A cap hides the values that cost most, so these figures depend on it.",
            self.view.min_size.unwrap_or(1),
            caps.join(", ")
        )
    }

    /// A table that warns if it rests on a sweep that is not whole.
    fn table(
        &self,
        title: &str,
        columns: &[&'static str],
        rows: Vec<Vec<Json>>,
    ) -> Result<Table, Failure> {
        let mut table = Table::new(title, columns, rows);
        for (number, heading) in self
            .database
            .sweeps()?
            .into_iter()
            .filter(|(_, heading)| self.rulesets.contains(&heading.ruleset))
        {
            table.notes.extend((!self.extent(number)?.1).then(|| {
                format!(
                    "The sweep of {} on {} is not complete.",
                    heading.ruleset, heading.family
                )
            }));
        }
        let is_at_limit = |count: &Count| {
            let game = self.games.get(&count.game);
            count.size == LARGEST_STORED
                || game.is_some_and(|game| game.birthday.max(game.width) == LARGEST_STORED)
        };
        // A file of version 1 may hold that number in place of any larger one.
        if self.counts.iter().any(is_at_limit) {
            table.notes.push(format!(
                "A size, a birthday or a width of {LARGEST_STORED} may stand for more."
            ));
        }
        Ok(table)
    }

    /// The largest cap that was asked of a sweep, and whether every shard has reached it.
    fn extent(&self, sweep: i64) -> Result<(Option<u64>, bool), Failure> {
        let query = "SELECT MAX(cap), EXISTS (SELECT * FROM runs WHERE sweep = ?1 AND is_complete AND cap IS (SELECT MAX(cap) FROM runs WHERE sweep = ?1) \
                     GROUP BY shards HAVING COUNT(*) = shards) FROM runs WHERE sweep = ?1";
        self.database
            .read(|connection| connection.query_row(query, [sweep], |row| row.try_into()))
    }

    /// Each sweep: how many positions and values it has, and whether it is complete.
    pub fn summary(&self) -> Result<Table, Failure> {
        let mut rows = Vec::new();
        for (number, heading) in self
            .database
            .sweeps()?
            .into_iter()
            .filter(|(_, heading)| self.rulesets.contains(&heading.ruleset))
        {
            let (summary, (cap, is_complete)) =
                (self.database.summary(number)?, self.extent(number)?);
            rows.push(cells![
                heading.ruleset,
                heading.family,
                cap,
                summary.positions,
                summary.values,
                summary.hottest,
                is_complete,
                summary.illegal
            ]);
        }
        let (positions, values) = (
            self.counts.iter().map(|count| count.positions).sum::<u64>(),
            self.counts
                .iter()
                .map(|count| count.game)
                .collect::<BTreeSet<_>>()
                .len(),
        );
        let table = Table::new(
            "Sweeps",
            &[
                "ruleset",
                "family",
                "cap",
                "positions",
                "values",
                "hottest",
                "complete",
                "illegal",
            ],
            rows,
        );
        Ok(table.noting(format!(
            "In view: {positions} positions and {values} distinct values."
        )))
    }

    /// Each ruleset's values with their exhibits. `tail` goes on from a `WHERE` clause.
    fn listing(
        &self,
        title: &str,
        tail: &str,
        value: Option<&str>,
        most: u64,
    ) -> Result<Table, Failure> {
        let query = format!(
            "SELECT ruleset, value, least, example, positions, birthday, width, least - birthday, outcome, mean, temperature FROM \
             (SELECT ruleset, game, MIN(size) AS least, example, SUM(positions) AS positions FROM \
              (SELECT ruleset, game, size, MIN(example) AS example, SUM(positions) AS positions FROM counts JOIN sweeps ON id = sweep \
               WHERE size BETWEEN ?1 AND ?2 AND ruleset IN (SELECT value FROM json_each(?3)) GROUP BY ruleset, game, size) \
              GROUP BY ruleset, game) JOIN games ON id = game WHERE (?4 IS NULL OR value = ?4) {tail} LIMIT ?5"
        );
        let cell = |row: &rusqlite::Row, index| {
            row.get::<_, i64>(index)
                .map(Json::from)
                .or_else(|_| row.get::<_, String>(index).map(Json::from))
        };
        let parameters = params![
            self.view.sizes()[0],
            self.view.sizes()[1],
            Json::from(&self.rulesets[..]).to_string(),
            value,
            most.min(LARGEST_STORED)
        ];
        let rows = self.database.rows(&query, parameters, |row| {
            (0..11).map(|index| cell(row, index)).collect()
        })?;
        self.table(
            title,
            &[
                "ruleset",
                "value",
                "least_size",
                "example",
                "positions",
                "birthday",
                "width",
                "excess",
                "outcome",
                "mean",
                "temperature",
            ],
            rows,
        )
    }

    /// The distinct values of each ruleset, cheapest first.
    pub fn values(&self, most: u64) -> Result<Table, Failure> {
        self.listing("Values", "ORDER BY ruleset, least, example", None, most)
    }

    /// The least position of each ruleset that has a value, which is given by its stored text.
    pub fn cheapest(&self, value: &str) -> Result<Table, Failure> {
        let table = self.listing(
            "The cheapest positions",
            "ORDER BY least, ruleset",
            Some(value),
            u64::MAX,
        )?;
        Ok(if table.rows.is_empty() {
            table.noting("No position in view has this value.")
        } else {
            table
        })
    }

    /// The hottest values.
    pub fn hottest(&self, most: u64) -> Result<Table, Failure> {
        self.listing(
            "The hottest positions",
            "ORDER BY temperature_real DESC, least, ruleset, example",
            None,
            most,
        )
    }

    fn by_birthday(&self) -> BTreeMap<[u64; 2], u64> {
        let mut counts = BTreeMap::new();
        self.exhibits(None, u64::MAX).iter().for_each(|exhibit| {
            *counts
                .entry([exhibit.game.birthday, exhibit.size])
                .or_default() += 1
        });
        counts
    }

    /// How many values have each birthday and least size.
    pub fn birthdays(&self) -> Result<Table, Failure> {
        let rows = self
            .by_birthday()
            .into_iter()
            .map(|([birthday, size], values)| cells![birthday, size, values])
            .collect();
        Ok(self
            .table(
                "Values by birthday and least size",
                &["birthday", "least_size", "values"],
                rows,
            )?
            .noting(self.caps()))
    }

    /// For each size of a ruleset: its positions, its distinct values, and those that are new.
    fn growth_of(&self, ruleset: usize) -> BTreeMap<u64, [u64; 3]> {
        let (mut sizes, mut seen) = (
            BTreeMap::<u64, [u64; 3]>::new(),
            rustc_hash::FxHashSet::default(),
        );
        for count in self.counts.iter().filter(|count| count.ruleset == ruleset) {
            let [positions, values, new] = sizes.entry(count.size).or_default();
            (*positions, *values, *new) = (
                *positions + count.positions,
                *values + 1,
                *new + u64::from(seen.insert(count.game)),
            );
        }
        sizes
    }

    /// New values, yield and rate, by ruleset and size.
    pub fn growth(&self) -> Result<Table, Failure> {
        let mut rows = Vec::new();
        for (ruleset, name) in self.rulesets.iter().enumerate() {
            let sizes = self.growth_of(ruleset);
            for (&size, &[positions, values, new]) in &sizes {
                let before = size
                    .checked_sub(1)
                    .and_then(|size| sizes.get(&size))
                    .map(|before| before[2])
                    .filter(|&before| before > 0);
                rows.push(cells![
                    name,
                    size,
                    positions,
                    values,
                    new,
                    new as f64 / positions as f64,
                    before.map(|before| new as f64 / before as f64)
                ]);
            }
        }
        let table = self.table(
            "Growth",
            &[
                "ruleset",
                "size",
                "positions",
                "values",
                "new",
                "yield",
                "rate",
            ],
            rows,
        )?;
        Ok(table.noting("A value is new at the least size that has it. Yield is new values over positions, and rate is new values over those of the size before."))
    }

    /// The pooled row and each ruleset's, with numbers and without.
    fn statistics_at(&self, cap: u64) -> Vec<Vec<Json>> {
        let mut rows = Vec::new();
        for has_numbers in [true, false] {
            let chosen = |ruleset| {
                Vec::from_iter(
                    self.exhibits(ruleset, cap)
                        .into_iter()
                        .filter(|exhibit| has_numbers || !exhibit.game.is_number),
                )
            };
            let own: Vec<Vec<Exhibit>> = (0..self.rulesets.len())
                .map(|ruleset| chosen(Some(ruleset)))
                .collect();
            let share = explained(
                &own.iter()
                    .map(|exhibits| exhibits.iter().map(Exhibit::excess).collect())
                    .collect::<Vec<_>>(),
            );
            let pooled = (self.rulesets.len() > 1).then(|| (POOLED, chosen(None), share));
            for (name, exhibits, share) in pooled.into_iter().chain(
                self.rulesets
                    .iter()
                    .zip(own)
                    .map(|(name, exhibits)| (&**name, exhibits, None)),
            ) {
                let pairs = |pair: fn(&Exhibit) -> (f64, f64)| {
                    exhibits.iter().map(pair).collect::<Vec<_>>()
                };
                let [negative, zero, positive] = [-1, 0, 1].map(|sign| {
                    exhibits
                        .iter()
                        .filter(|exhibit| exhibit.size.cmp(&exhibit.game.birthday) as i8 == sign)
                        .count()
                });
                let size_birthday = correlation(&pairs(|exhibit| {
                    (exhibit.size as f64, exhibit.game.birthday as f64)
                }));
                let width_excess = correlation(&pairs(|exhibit| {
                    (exhibit.game.width as f64, exhibit.excess())
                }));
                let slope = slope(&pairs(|exhibit| {
                    (exhibit.game.birthday as f64, exhibit.excess())
                }));
                rows.push(cells![
                    name,
                    has_numbers,
                    exhibits.len(),
                    negative,
                    zero,
                    positive,
                    mean(exhibits.iter().map(Exhibit::excess)),
                    size_birthday,
                    width_excess,
                    slope,
                    share
                ]);
            }
        }
        rows
    }

    const STATISTICS: [&str; 11] = [
        "ruleset",
        "numbers",
        "values",
        "negative",
        "zero",
        "positive",
        "mean_excess",
        "r_size_birthday",
        "r_width_excess",
        "slope",
        "explained",
    ];

    /// Excess, correlations and slopes.
    pub fn statistics(&self) -> Result<Table, Failure> {
        let meaning = "Excess is least size less birthday, and negative, zero and positive count values by it. r is Pearson's; slope is that of excess on birthday. \
                       Explained is the share of the variance in excess, over each ruleset's own exhibits, that lies between the rulesets.";
        Ok(self
            .table(
                "Statistics",
                &Self::STATISTICS,
                self.statistics_at(u64::MAX),
            )?
            .noting(self.caps())
            .noting(meaning))
    }

    /// The same at each size cap, or at about forty if there are more.
    pub fn by_cap(&self) -> Result<Table, Failure> {
        let sizes: BTreeSet<u64> = self
            .counts
            .iter()
            .map(|count| count.size)
            .filter(|&size| size >= self.view.min_size.unwrap_or(1))
            .collect();
        let caps: BTreeSet<u64> = sizes
            .iter()
            .rev()
            .step_by(sizes.len().div_ceil(40).max(1))
            .copied()
            .collect();
        let rows = caps
            .into_iter()
            .flat_map(|cap| {
                self.statistics_at(cap)
                    .into_iter()
                    .map(move |row| [cells![cap], row].concat())
            })
            .collect();
        Ok(self
            .table(
                "Statistics as the cap grows",
                &[&["cap"], &Self::STATISTICS[..]].concat(),
                rows,
            )?
            .noting(self.caps()))
    }

    /// The values by birthday against least size.
    pub fn birthday_plot(&self) -> Picture {
        upstar_draw::bubbles(
            ["birthday", "least size"],
            &Vec::from_iter(self.by_birthday()),
        )
    }

    /// Each ruleset's new values by size.
    pub fn growth_plot(&self) -> Picture {
        let curve = |(ruleset, name): (usize, &String)| {
            (
                name.clone(),
                self.growth_of(ruleset)
                    .into_iter()
                    .map(|(size, [.., new])| [size, new])
                    .collect(),
            )
        };
        upstar_draw::curves(
            ["size", "new values"],
            &self
                .rulesets
                .iter()
                .enumerate()
                .map(curve)
                .collect::<Vec<_>>(),
        )
    }

    /// All the answers on one page, with plots.
    pub fn report(&self) -> Result<Page, Failure> {
        let (mut page, mut hottest, mut caps) = (
            Page::new("Census report"),
            self.hottest(10)?,
            self.by_cap()?,
        );
        self.summary()?.write(&mut page);
        page.heading("Values by birthday and least size");
        page.figures([self.birthday_plot()]);
        self.statistics()?.write(&mut page);
        caps.rows
            .retain(|row| self.rulesets.len() == 1 || row[1] == POOLED);
        caps.write(&mut page);
        for value in hottest.rows.iter_mut().map(|row| &mut row[1]) {
            *value = value
                .as_str()
                .filter(|text| text.len() > LONGEST_SHOWN)
                .map_or(value.clone(), |text| {
                    format!("{text:.LONGEST_SHOWN$}…").into()
                });
        }
        hottest.write(&mut page);
        page.heading("New values by size");
        page.figures([self.growth_plot()]);
        self.growth()?.write(&mut page);
        Ok(page)
    }
}

impl View {
    fn sizes(&self) -> [u64; 2] {
        [
            self.min_size.unwrap_or(0),
            self.max_size.unwrap_or(u64::MAX),
        ]
        .map(|size| size.min(LARGEST_STORED))
    }
}
