//! The stones and the regions of an analysis, in a Go player's words.

use dashu_ratio::RBig;
use upstar_draw::Page;
use upstar_value::{ByPlayer, Player};

use super::{lead, points_text, short};
use crate::analysis::{Analysis, Open};
use crate::colour;
use crate::partition::Trouble;
use crate::points::{Points, Set};

/// With more regions than this, some labels have two letters.
const LETTERS: usize = 26;

impl Trouble {
    fn words(self) -> &'static str {
        match self {
            Trouble::TooLarge => "is too large to search",
            Trouble::Unsettled => "holds a group whose life is in doubt",
            Trouble::Cycle => "has a cycle that goes beyond a ko",
            Trouble::Open => "runs off the diagram",
        }
    }
}

impl Analysis {
    fn region_label(&self, point: usize) -> Option<String> {
        let open = self.open.iter().find(|region| region.points.has(point));
        let unvalued = self
            .cut
            .unvalued
            .iter()
            .position(|(points, _)| points.has(point));
        open.map(|region| region.label.clone())
            .or(unvalued.map(|index| self.unvalued_label(index)))
    }

    fn symbol(&self, point: usize) -> String {
        let cut = &self.cut;
        let symbol = match self.scene.board.owner(point) {
            Some(player) if self.dead().has(point) => player.pick("Z", "P"),
            Some(player) if (cut.proved | cut.given).has(point) => player.pick("X", "O"),
            Some(player) if cut.assumed.has(point) => player.pick("Y", "Q"),
            Some(player) => player.pick("B", "W"),
            None if cut.assumed_territory.has(point) => ",",
            None => return self.region_label(point).unwrap_or(".".into()),
        };
        symbol.into()
    }

    fn board_lines(&self) -> Vec<String> {
        let board = &self.scene.board;
        let width = if self.open.len() + self.cut.unvalued.len() > LETTERS {
            3
        } else {
            2
        };
        let line = |label: String, cell: &dyn Fn(usize) -> String| {
            (0..board.columns).fold(format!("{label:>2}"), |line, column| {
                format!("{line}{:>width$}", cell(column))
            })
        };
        let mut lines = vec![line(String::new(), &|column| board.column_name(column))];
        for row in 0..board.rows {
            lines.push(line(board.row_name(row).to_string(), &|column| {
                self.symbol(board.index(row, column))
            }));
        }
        lines
    }

    /// One point of each chain among some stones.
    fn chain_names(&self, stones: Points) -> String {
        let board = &self.scene.board;
        let firsts = board
            .chains_among(stones)
            .filter_map(Points::first)
            .map(Points::single);
        board.names(firsts.collect()).join(" ")
    }

    fn write_stones(&self, page: &mut Page) {
        let cut = &self.cut;
        let in_play = self.scene.board.all_stones() - cut.safe() - self.dead();
        let searched = cut.searched();
        let kinds = [
            ("Proved safe (X, O)", cut.proved),
            (
                "Safe as marked, or by going on beyond the border (X, O)",
                cut.given,
            ),
            ("Assumed safe (Y, Q)", cut.assumed),
            (
                "Dead, given those (Z, P)",
                self.dead() - cut.assumed_territory,
            ),
            ("Assumed dead (Z, P)", self.dead() & cut.assumed_territory),
            ("Played out by search (B, W)", in_play & searched),
            ("Of those, dead whoever starts", self.doomed & searched),
            ("Not judged (B, W)", in_play & cut.unvalued_points()),
        ];
        let kinds = kinds.into_iter().filter(|(_, stones)| !stones.is_empty());
        page.heading("The stones");
        page.lines(self.board_lines());
        page.lines(
            kinds
                .map(|(words, stones)| {
                    format!("{words}: the chains at {}", self.chain_names(stones))
                })
                .collect(),
        );
        if !(cut.assumed | cut.assumed_territory).is_empty() {
            page.say("Small letters are regions, and commas are assumed territory. All figures rest on what is assumed; correct it with --safe and --dead, or forbid it with --strict.");
        }
    }

    fn region_row(&self, region: &Open) -> Vec<String> {
        let moves = |player: Player| short(self.scene.board.names(region.best[player]).join(" "));
        let remark = match (&region.chilled, &region.mastered) {
            (Some(chilled), _) => short(chilled.clone()),
            (_, ByPlayer([Some(black), Some(white)])) if [black, white] != [&region.count(); 2] => {
                format!(
                    "komaster B {}, W {}",
                    points_text(black),
                    points_text(white)
                )
            }
            _ if region.has_ko => "has a ko".into(),
            _ => String::new(),
        };
        vec![
            region.label.clone(),
            moves(Player::Left),
            moves(Player::Right),
            points_text(&region.miai()),
            points_text(&region.swing),
            region.kind().into(),
            points_text(&region.count()),
            remark,
        ]
    }

    fn write_regions(&self, page: &mut Page) {
        let is_neutral = |region: &&Open| {
            region.miai() <= RBig::ZERO
                && region.count() == RBig::ZERO
                && !region.has_ko
                && self.focus.is_none()
        };
        let (neutral, others): (Vec<&Open>, Vec<&Open>) = self.open.iter().partition(is_neutral);
        page.heading("The moves, largest first");
        page.table(
            &[
                "", "Black", "White", "Miai", "Swing", "Kind", "Count", "Chilled",
            ],
            others
                .iter()
                .map(|region| self.region_row(region))
                .collect(),
        );
        if !neutral.is_empty() {
            let labels: Vec<&str> = neutral.iter().map(|region| &*region.label).collect();
            page.say(format!("Nothing is at stake in {}.", labels.join(" ")));
        }
        for (index, (points, trouble)) in self.cut.unvalued.iter().enumerate() {
            page.say(format!(
                "Region {}, of {} points from {}, {}. It has no value here, and is left out of every figure.",
                self.unvalued_label(index),
                points.count(),
                self.scene.board.move_name(points.first()),
                trouble.words()
            ));
        }
        if !self.open.is_empty() || !self.cut.unvalued.is_empty() {
            return;
        }
        page.say(match self.focus {
            Some(point) if self.cut.safe().has(point) => {
                "There is nothing to play for at that point.".into()
            }
            Some(_) => format!(
                "There is nothing to play for at that point. Its region counts {}.",
                lead(&self.settled)
            ),
            None => "There is nothing left to play for.".into(),
        });
    }

    fn write_study(&self, page: &mut Page, region: &Open) {
        let corners = region.heat.corners();
        let mut rows = Vec::new();
        for player in Player::BOTH {
            for [temperature, value] in &corners[player] {
                rows.push(vec![
                    format!("{} first", colour(player)),
                    points_text(temperature),
                    points_text(value),
                ]);
            }
        }
        page.heading("The thermograph");
        page.table(&["Wall", "Temperature", "Count"], rows);
        page.figures([self.thermograph(region)]);
        let texts = [("Value", &region.value), ("Chilled", &region.chilled)];
        page.lines(
            texts
                .into_iter()
                .filter_map(|(name, text)| Some(format!("{name}: {}", text.as_ref()?)))
                .collect(),
        );
        page.say(self.basis_words());
    }

    fn title(&self) -> String {
        let mut title = "The endgame".to_owned();
        let info = &self.record.info;
        if info.games > 1 {
            title += &format!(" of game {} of {}", info.number, info.games);
        }
        if self.scene.moves > 0 {
            title += &format!(" after move {}", self.scene.moves);
        }
        if let Some(player) = self.scene.turn {
            title += &format!(", {} to play", colour(player));
        }
        title
    }

    /// The report. Counts are in Black's favour.
    pub fn page(&self) -> Page {
        let mut page = Page::new(self.title());
        let has_figures = self.is_complete() || !self.open.is_empty() || self.settled != RBig::ZERO;
        page.figures([self.picture()]);
        if self.focus.is_none() && has_figures {
            self.write_result(&mut page);
        }
        self.write_stones(&mut page);
        self.write_regions(&mut page);
        if let Some(region) = self.open.first().filter(|_| self.focus.is_some()) {
            self.write_study(&mut page, region);
        }
        page
    }
}
