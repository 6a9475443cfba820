//! The page of an analysis: its stones and its regions, in a Go player's words.

use dashu_ratio::RBig;
use upstar_draw::Page;
use upstar_value::{ByPlayer, Player};

use super::numbers::{abridged, lead_text, points_text};
use super::picture::thermograph_picture;
use crate::advice::Advice;
use crate::analysis::Analysis;
use crate::board::colour_name;
use crate::open_region::OpenRegion;
use crate::partition::{Obstacle, Unvalued};
use crate::points::{PointSet, Points};

/// With more regions than this, some labels have two letters.
const LETTERS: usize = 26;
const REGION_HEADINGS: [&str; 8] = [
    "", "Black", "White", "Miai", "Swing", "Kind", "Count", "Chilled",
];

impl Obstacle {
    fn words(self) -> &'static str {
        match self {
            Obstacle::TooLarge => "is too large to search",
            Obstacle::Unsettled => "holds a group whose life is in doubt",
            Obstacle::Cycle => "has a cycle that goes beyond a ko",
            Obstacle::Open => "runs off the diagram",
        }
    }
}

impl Analysis {
    /// The report. Counts are in Black's favour.
    pub fn page(&self) -> Page {
        let mut page = self.opening();
        self.write_stones(&mut page);
        self.write_findings(&mut page);
        page
    }

    /// The report for a reader who has the board in view, with its stones marked.
    pub fn page_without_stones(&self) -> Page {
        let mut page = self.opening();
        self.write_findings(&mut page);
        page
    }

    /// The title, the picture and the result.
    fn opening(&self) -> Page {
        let mut page = Page::new(self.title());
        page.figures([self.picture()]);
        let has_figures = self.is_complete() || !self.open.is_empty() || self.settled != RBig::ZERO;
        if self.focus.is_none() && has_figures {
            self.write_result(&mut page);
        }
        page
    }

    fn write_findings(&self, page: &mut Page) {
        self.write_regions(page);
        if let Some(region) = self.studied_region() {
            self.write_study(page, region);
        }
    }

    fn title(&self) -> String {
        let mut title = "The endgame".to_owned();
        if let Some(outline) = &self.outline {
            let [one, other] = outline
                .corners
                .map(|point| self.situation.board.name(point));
            title = format!("The outline from {one} to {other}");
        }
        let info = &self.record.info;
        if info.games > 1 {
            title += &format!(" of game {} of {}", info.number, info.games);
        }
        if self.situation.moves > 0 {
            title += &format!(" after move {}", self.situation.moves);
        }
        if let Some(player) = self.situation.turn {
            title += &format!(", {} to play", colour_name(player));
        }
        title
    }

    fn write_stones(&self, page: &mut Page) {
        let partition = &self.partition;
        page.heading("The stones");
        page.lines(self.board_lines());

        let dead = self.dead();
        let in_play = self.situation.board.all_stones() - partition.safe() - dead;
        let searched = partition.searched();
        let outline = self.outline.as_ref();
        let walls = outline.map_or(Points::NONE, |outline| outline.walls);
        let kinds = [
            ("Proved safe (X, O)", partition.proved),
            (
                "Safe as marked, or by going on beyond the border (X, O)",
                partition.given - walls,
            ),
            ("Taken as safe, as walls of the outline (X, O)", walls),
            ("Assumed safe (Y, Q)", partition.assumed),
            (
                "Dead, given those (Z, P)",
                dead - partition.assumed_territory,
            ),
            ("Assumed dead (Z, P)", dead & partition.assumed_territory),
            ("Played out by search (B, W)", in_play & searched),
            ("Of those, dead whoever starts", self.doomed & searched),
            ("Not judged (B, W)", in_play & partition.unvalued_points()),
        ];
        let mut key = Vec::new();
        for (words, stones) in kinds {
            if !stones.is_empty() {
                key.push(format!(
                    "{words}: the chains at {}",
                    self.chain_names(stones)
                ));
            }
        }
        page.lines(key);

        if let Some(advice) = self.advice_on_assumptions() {
            page.say(format!(
                "Small letters are regions, and commas are assumed territory. {advice}"
            ));
        }
    }

    /// A sentence on what to do about the assumptions, if there are any.
    pub(super) fn advice_on_assumptions(&self) -> Option<String> {
        let assumed = self.partition.assumed | self.partition.assumed_territory;
        if assumed.is_empty() {
            return None;
        }
        let advice = Advice::CorrectAssumptions.words(self.options.face);
        Some(format!("All figures rest on what is assumed; {advice}."))
    }

    /// The board in characters, under the names of its columns.
    fn board_lines(&self) -> Vec<String> {
        let board = &self.situation.board;
        let regions = self.open.len() + self.partition.unvalued.len();
        let width = if regions > LETTERS { 3 } else { 2 };
        let line = |name: &str, cells: Vec<String>| {
            let mut line = format!("{name:>2}");
            for cell in cells {
                line += &format!("{cell:>width$}");
            }
            line
        };
        let mut lines = vec![line("", board.column_names())];
        for row in 0..board.rows {
            let symbols = (0..board.columns).map(|column| self.symbol(board.point(row, column)));
            lines.push(line(&board.row_name(row), symbols.collect()));
        }
        lines
    }

    fn symbol(&self, point: usize) -> String {
        let partition = &self.partition;
        let sure = partition.proved | partition.given;
        let symbol = match self.situation.board.owner(point) {
            Some(player) if self.dead().contains(point) => player.pick("Z", "P"),
            Some(player) if sure.contains(point) => player.pick("X", "O"),
            Some(player) if partition.assumed.contains(point) => player.pick("Y", "Q"),
            Some(player) => player.pick("B", "W"),
            None if partition.assumed_territory.contains(point) => ",",
            None => return self.region_label(point).unwrap_or(".".into()),
        };
        symbol.into()
    }

    fn region_label(&self, point: usize) -> Option<String> {
        if let Some(region) = self
            .open
            .iter()
            .find(|region| region.points.contains(point))
        {
            return Some(region.label.clone());
        }
        let mut unvalued = self.partition.unvalued.iter();
        let index = unvalued.position(|region| region.points.contains(point))?;
        Some(self.unvalued_label(index))
    }

    /// One point of each chain among some stones.
    pub(super) fn chain_names(&self, stones: Points) -> String {
        let board = &self.situation.board;
        let firsts = board.chains_among(stones).filter_map(Points::first);
        board.names(firsts.collect()).join(" ")
    }

    fn write_regions(&self, page: &mut Page) {
        let is_neutral = |region: &&OpenRegion| {
            region.miai() <= RBig::ZERO
                && region.count() == RBig::ZERO
                && !region.has_ko
                && self.focus.is_none()
        };
        let (neutral, others): (Vec<&OpenRegion>, Vec<&OpenRegion>) =
            self.open.iter().partition(is_neutral);
        page.heading("The moves, largest first");
        let rows = others.iter().map(|region| self.region_row(region));
        page.table(&REGION_HEADINGS, rows.collect());
        if !neutral.is_empty() {
            let labels: Vec<&str> = neutral.iter().map(|region| &*region.label).collect();
            page.say(format!("Nothing is at stake in {}.", labels.join(" ")));
        }
        for (index, Unvalued { points, obstacle }) in self.partition.unvalued.iter().enumerate() {
            page.say(format!(
                "Region {}, of {} points from {}, {}. It has no value here, and is left out of \
                 every figure.",
                self.unvalued_label(index),
                points.count(),
                self.situation.board.move_name(points.first()),
                obstacle.words()
            ));
        }

        if self.open.is_empty() && self.partition.unvalued.is_empty() {
            page.say(match self.focus {
                Some(point) if self.partition.safe().contains(point) => {
                    "There is nothing to play for at that point.".into()
                }
                Some(_) => format!(
                    "There is nothing to play for at that point. Its region counts {}.",
                    lead_text(&self.settled)
                ),
                None => "There is nothing left to play for.".into(),
            });
        }
    }

    fn region_row(&self, region: &OpenRegion) -> Vec<String> {
        let board = &self.situation.board;
        let moves = |player: Player| abridged(board.names(region.best_moves[player]).join(" "));
        let count = region.count();
        let remark = match (&region.chilled, &region.count_if_komaster) {
            (Some(chilled), _) => abridged(chilled.clone()),
            (_, ByPlayer([Some(black), Some(white)])) if *black != count || *white != count => {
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
            points_text(&count),
            remark,
        ]
    }

    fn write_study(&self, page: &mut Page, region: &OpenRegion) {
        let corners = region.thermograph.corners();
        let mut rows = Vec::new();
        for player in Player::BOTH {
            for [temperature, value] in &corners[player] {
                rows.push(vec![
                    format!("{} first", colour_name(player)),
                    points_text(temperature),
                    points_text(value),
                ]);
            }
        }
        page.heading("The thermograph");
        page.table(&["Wall", "Temperature", "Count"], rows);
        page.figures([thermograph_picture(region)]);

        let mut values = Vec::new();
        if let Some(value) = &region.value {
            values.push(format!("Value: {value}"));
        }
        if let Some(chilled) = &region.chilled {
            values.push(format!("Chilled: {chilled}"));
        }
        page.lines(values);
        page.say(self.basis_words());
    }
}
