//! An analysis in a Go player's words, and as JSON.

use dashu_ratio::RBig;
use serde_json::{Value as Json, json};
use upstar_draw::Page;
use upstar_value::{ByPlayer, Player};

use crate::analysis::{Analysis, Ending, Open};
use crate::colour;
use crate::partition::Trouble;
use crate::points::{Points, Set};

/// In a table, a longer value or list is cut short.
const LONGEST_CELL: usize = 32;

/// A number of points as players write it: `6.5`, or `1 1/8`.
pub(crate) fn points_text(number: &RBig) -> String {
    let (sign, size) = if *number < RBig::ZERO { ("-", -number) } else { ("", number.clone()) };
    match (size.trunc().to_string(), size.fract().to_string()) {
        (whole, rest) if rest == "0" => format!("{sign}{whole}"),
        (whole, rest) if rest == "1/2" => format!("{sign}{whole}.5"),
        (whole, rest) if whole == "0" => format!("{sign}{rest}"),
        (whole, rest) => format!("{sign}{whole} {rest}"),
    }
}

fn lead(score: &RBig) -> String {
    match score.cmp(&RBig::ZERO) {
        std::cmp::Ordering::Equal => "even".into(),
        std::cmp::Ordering::Greater => format!("B+{}", points_text(score)),
        std::cmp::Ordering::Less => format!("W+{}", points_text(&-score)),
    }
}

fn short(text: String) -> String {
    if text.len() > LONGEST_CELL { format!("{text:.LONGEST_CELL$}…") } else { text }
}

fn by_first(mut entry: impl FnMut(Player) -> Json) -> Json {
    json!({"black_first": entry(Player::Left), "white_first": entry(Player::Right)})
}

fn by_colour(mut entry: impl FnMut(Player) -> Json) -> Json {
    json!({"black": entry(Player::Left), "white": entry(Player::Right)})
}

impl Trouble {
    fn name(self) -> &'static str {
        ["too large", "unsettled", "cycle", "open"][self as usize]
    }

    fn words(self) -> &'static str {
        [
            "is too large to search",
            "holds a group whose life is in doubt",
            "has a cycle that goes beyond a ko",
            "runs off the diagram",
        ][self as usize]
    }
}

impl Ending {
    fn exact(&self) -> Option<&RBig> {
        (self.score[0] == self.score[1]).then_some(&self.score[0])
    }

    fn text(&self) -> String {
        self.exact()
            .map_or_else(|| format!("from {} to {}", lead(&self.score[0]), lead(&self.score[1])), lead)
    }
}

impl Analysis {
    fn is_complete(&self) -> bool {
        self.cut.unvalued.is_empty() && self.focus.is_none()
    }

    fn move_names(&self, moves: impl IntoIterator<Item = Option<usize>>) -> Vec<String> {
        moves
            .into_iter()
            .map(|point| point.map_or("pass".into(), |point| self.scene.board.name(point)))
            .collect()
    }

    fn best_names(&self, ending: &Ending) -> Option<Vec<String>> {
        ending.best.as_ref().map(|best| {
            if best.is_empty() {
                vec!["pass".into()]
            } else {
                self.move_names(best.iter().copied().map(Some))
            }
        })
    }

    /// How the two scorings differ when a player starts, as far as is known.
    fn differences(&self, first: Player) -> Vec<&'static str> {
        let [territory, area] = self.endings.each_ref().map(|endings| &endings[first]);
        let scores = territory.exact().zip(area.exact());
        let differ = [
            scores.is_some_and(|(a, b)| a != b),
            scores.is_some_and(|(a, b)| a.cmp(&RBig::ZERO) != b.cmp(&RBig::ZERO)),
            territory.best.as_ref().zip(area.best.as_ref()).is_some_and(|(a, b)| a != b),
        ];
        ["score", "winner", "moves"]
            .into_iter()
            .zip(differ)
            .filter_map(|(name, differs)| differs.then_some(name))
            .collect()
    }

    fn symbol(&self, point: usize) -> String {
        let (board, cut) = (&self.scene.board, &self.cut);
        let open =
            self.open.iter().find(|region| region.points.has(point)).map(|region| region.label.clone());
        let label = open.or(cut
            .unvalued
            .iter()
            .position(|(points, _)| points.has(point))
            .map(|index| self.unvalued_label(index)));
        match board.owner(point) {
            Some(player) if self.dead().has(point) => player.pick("Z", "P").into(),
            Some(player) if (cut.proved | cut.given).has(point) => player.pick("X", "O").into(),
            Some(player) if cut.assumed.has(point) => player.pick("Y", "Q").into(),
            Some(player) => player.pick("B", "W").into(),
            None => label.unwrap_or(if cut.assumed_territory.has(point) { "," } else { "." }.into()),
        }
    }

    fn board_lines(&self) -> Vec<String> {
        let board = &self.scene.board;
        let width = if self.open.len() + self.cut.unvalued.len() > 26 { 3 } else { 2 };
        let line = |label: String, cell: &dyn Fn(usize) -> String| {
            (0..board.columns)
                .fold(format!("{label:>2}"), |line, column| format!("{line}{:>width$}", cell(column)))
        };
        let rows = (0..board.rows).map(|row| {
            line(board.row_name(row).to_string(), &|column| self.symbol(board.index(row, column)))
        });
        [line(String::new(), &|column| board.column_name(column))].into_iter().chain(rows).collect()
    }

    fn write_stones(&self, page: &mut Page) {
        let (cut, board) = (&self.cut, &self.scene.board);
        let in_play = board.all_stones() - cut.proved - cut.given - cut.assumed - self.dead();
        let kinds = [
            ("Proved safe (X, O)", cut.proved),
            ("Safe as marked, or by going on beyond the border (X, O)", cut.given),
            ("Assumed safe (Y, Q)", cut.assumed),
            ("Dead, given those (Z, P)", self.dead() - cut.assumed_territory),
            ("Assumed dead (Z, P)", self.dead() & cut.assumed_territory),
            ("Played out by search (B, W)", in_play),
        ];
        let kinds = kinds
            .into_iter()
            .filter(|(_, stones)| !stones.is_empty() && (self.focus.is_none() || *stones != in_play));
        page.heading("The stones");
        page.lines(self.board_lines());
        page.lines(
            kinds
                .map(|(words, stones)| {
                    format!("{words}: the chains at {}", self.chain_names(stones).join(" "))
                })
                .collect(),
        );
        if !(cut.assumed | cut.assumed_territory).is_empty() {
            page.say("Small letters are regions, and commas are assumed territory. All figures rest on what is assumed; correct it with --safe and --dead, or forbid it with --strict.");
        }
    }

    fn region_row(&self, region: &Open) -> Vec<String> {
        let moves = |player: Player| short(self.scene.board.names(region.best[player]).join(" "));
        let counts = region.mastered.0.iter().flatten().map(points_text).collect::<Vec<_>>();
        let varies = region.mastered.0.iter().flatten().any(|count| *count != region.count());
        let remark = region.texts[1].clone().map(short).unwrap_or_else(|| match &counts[..] {
            [black, white] if varies => format!("komaster B {black}, W {white}"),
            _ => if region.has_ko { "has a ko" } else { "" }.into(),
        });
        vec![
            region.label.clone(),
            moves(Player::Left),
            moves(Player::Right),
            points_text(&region.miai()),
            points_text(&region.swing()),
            region.kind().into(),
            points_text(&region.count()),
            remark,
        ]
    }

    fn write_regions(&self, page: &mut Page) {
        let (neutral, others): (Vec<&Open>, Vec<&Open>) = self.open.iter().partition(|region| {
            region.miai() <= RBig::ZERO && region.count() == RBig::ZERO && self.focus.is_none()
        });
        page.heading("The moves, largest first");
        page.table(
            &["", "Black", "White", "Miai", "Swing", "Kind", "Count", "Chilled"],
            others.iter().map(|region| self.region_row(region)).collect(),
        );
        if !neutral.is_empty() {
            page.say(format!(
                "Nothing is at stake in {}.",
                neutral.iter().map(|region| &*region.label).collect::<Vec<_>>().join(" ")
            ));
        }
        for (index, (points, trouble)) in self.cut.unvalued.iter().enumerate() {
            let place = self.scene.board.name(points.first().unwrap_or(0));
            page.say(format!("Region {}, of {} points from {place}, {}. It has no value here, and is left out of every figure.", self.unvalued_label(index), points.count(), trouble.words()));
        }
        if self.open.is_empty() && self.cut.unvalued.is_empty() {
            page.say(if self.focus.is_some() {
                "There is nothing to play for at that point."
            } else {
                "There is nothing left to play for."
            });
        }
    }

    fn write_study(&self, page: &mut Page, region: &Open) {
        page.heading("The thermograph");
        let corners = region.heat.corners();
        let row = |player: Player| {
            corners[player].iter().map(move |[temperature, value]| {
                vec![format!("{} first", colour(player)), points_text(temperature), points_text(value)]
            })
        };
        page.table(&["Wall", "Temperature", "Count"], Player::BOTH.into_iter().flat_map(row).collect());
        page.figures([self.thermograph(region)]);
        page.lines(
            ["Value", "Chilled"]
                .into_iter()
                .zip(&region.texts)
                .filter_map(|(name, text)| Some(format!("{name}: {}", text.as_ref()?)))
                .collect(),
        );
    }

    fn write_result(&self, page: &mut Page) {
        page.heading(if self.is_complete() {
            "The result"
        } else {
            "The result, without the regions that have no value"
        });
        let (prisoners, open) = (
            self.scene.prisoners.0,
            self.open.iter().fold(RBig::ZERO, |total, region| total + region.count()),
        );
        page.say(format!(
            "The count is {}: settled territory and dead stones {}, the regions {}, prisoners {} for Black and {} for White, komi {}.",
            lead(&self.count), lead(&self.settled), lead(&open), prisoners[0], prisoners[1], points_text(&self.scene.komi)
        ));
        let row = |(first, (scoring, endings)): (Player, (&str, &ByPlayer<Ending>))| {
            vec![
                colour(first).into(),
                scoring.into(),
                endings[first].text(),
                self.best_names(&endings[first]).map_or(String::new(), |best| short(best.join(" "))),
            ]
        };
        page.table(
            &["First", "Scoring", "Best play", "Best first moves"],
            Player::BOTH
                .into_iter()
                .flat_map(|first| {
                    ["territory", "area"].into_iter().zip(&self.endings).map(move |scoring| (first, scoring))
                })
                .map(row)
                .collect(),
        );
        if !self.is_added {
            page.say(
                "There are too many regions to add up exactly, so these are bounds from their thermographs.",
            );
        } else if self.endings.iter().flat_map(|endings| &endings.0).any(|ending| ending.exact().is_none()) {
            page.say("Where the score depends on who wins the kos, it is given from White's winning them all to Black's, without even having to fill them. The moves are best at both ends or, if none is, for a player who loses the kos.");
        }
        for first in Player::BOTH {
            let (line, differences) =
                (self.move_names(self.lines[first].iter().copied()), self.differences(first));
            let verb = if self.endings[0][first].exact().is_some() { "is" } else { "begins" };
            let line =
                (!line.is_empty()).then(|| format!("A best line by territory {verb} {}.", line.join(" ")));
            let differences = (!differences.is_empty()).then(|| {
                format!(
                    "The scorings differ in the {}.",
                    differences.join(" and the ").replace("moves", "best first moves")
                )
            });
            if line.is_some() || differences.is_some() {
                page.say(format!(
                    "{} first: {}",
                    colour(first),
                    line.into_iter().chain(differences).collect::<Vec<_>>().join(" ")
                ));
            }
        }
    }

    /// The report. Counts are in Black's favour.
    pub fn page(&self) -> Page {
        let turn = self.scene.turn.map_or(String::new(), |player| format!(", {} to play", colour(player)));
        let mut page = Page::new(if self.scene.moves > 0 {
            format!("The endgame after move {}{turn}", self.scene.moves)
        } else {
            format!("The endgame{turn}")
        });
        page.figures([self.picture()]);
        self.write_stones(&mut page);
        self.write_regions(&mut page);
        match (self.focus, self.open.first()) {
            (None, None) if !self.is_complete() && self.settled == RBig::ZERO => {}
            (None, _) => self.write_result(&mut page),
            (_, Some(region)) => self.write_study(&mut page, region),
            (_, None) => {}
        }
        page
    }

    fn region_json(&self, region: &Open) -> Json {
        let (names, corners) =
            (|points: Points| json!(self.scene.board.names(points)), region.heat.corners());
        json!({
            "count": region.count().to_string(),
            "miai": region.miai().to_string(),
            "swing": region.swing().to_string(),
            "kind": region.kind(),
            "label": region.label,
            "points": names(region.points),
            "best_moves": by_colour(|player| names(region.best[player])),
            "value": region.texts[0],
            "chilled": region.texts[1],
            "has_ko": region.has_ko,
            "count_if_komaster": by_colour(|player| json!(region.mastered[player].as_ref().map(RBig::to_string))),
            "thermograph": by_first(|player| corners[player].iter().map(|corner| json!(corner.each_ref().map(RBig::to_string))).collect()),
        })
    }

    /// The same as JSON. The figures of the whole board are null unless every region has a value.
    pub fn to_json(&self) -> Json {
        let (cut, names) = (&self.cut, |points: Points| json!(self.scene.board.names(points)));
        let scores = |endings: &ByPlayer<Ending>| {
            by_first(|first| {
                json!(endings[first].exact().filter(|_| self.is_complete()).map(RBig::to_string))
            })
        };
        let scoring = |endings: &ByPlayer<Ending>| {
            by_first(
                |first| json!({"at_least": endings[first].score[0].to_string(), "at_most": endings[first].score[1].to_string(), "best_moves": self.best_names(&endings[first])}),
            )
        };
        let unvalued = cut.unvalued.iter().enumerate().map(|(index, &(points, trouble))| json!({"label": self.unvalued_label(index), "points": names(points), "reason": trouble.name()}));
        json!({
            "count": self.is_complete().then(|| self.count.to_string()),
            "score": scores(&self.endings[0]),
            "regions": self.open.iter().map(|region| self.region_json(region)).collect::<Json>(),
            "area_score": scores(&self.endings[1]),
            "unvalued": unvalued.collect::<Json>(),
            "unsettled_points": {"valued": cut.unsettled()[0], "unvalued": cut.unsettled()[1]},
            "analysed": {
                "count": self.count.to_string(),
                "territory": scoring(&self.endings[0]),
                "area": scoring(&self.endings[1]),
                "line": by_first(|first| json!(self.move_names(self.lines[first].iter().copied()))),
                "scorings_differ_in": by_first(|first| json!(self.differences(first))),
            },
            "stones": {"proved": names(cut.proved), "given": names(cut.given), "assumed": names(cut.assumed), "dead": names(self.dead())},
            "territory": {"black": names(cut.territory.0[0]), "white": names(cut.territory.0[1]), "assumed": names(cut.assumed_territory)},
            "move": self.scene.moves,
            "to_play": self.scene.turn.map(|player| colour(player).to_lowercase()),
            "prisoners": by_colour(|player| json!(self.scene.prisoners[player])),
            "komi": self.scene.komi.to_string(),
        })
    }
}
