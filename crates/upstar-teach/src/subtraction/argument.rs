//! The strategy for a subtraction game, written out.

use upstar_draw::Page;
use upstar_value::PlayConvention;

use super::solution::{LONGEST_PATTERN, Subtraction, Take};
use crate::words::{count, list, row, runs};

/// A table of replies with more rows than this is left out. The rule that makes it is still given.
const MOST_ROWS: usize = 20_000;
const MOST_LANDMARKS: usize = 40;
/// So many losing heaps are worked as examples.
const WORKED_HEAPS: usize = 4;

const NO_REPLY_NEEDED: &str = "no move: you have won";

impl Subtraction {
    /// The whole argument. `start` is the heap, if there is one.
    pub(crate) fn write(&self, page: &mut Page, start: Option<u64>) {
        if let Some(heap) = start {
            self.write_result(page, heap);
        }

        page.heading("The pattern to keep");
        if let Some((goal, heap)) = self.goal.zip(start) {
            self.write_landmarks(page, goal, heap);
        }
        page.claim(
            format!("{} Whoever has to move from there loses.", self.pattern()),
            self.scope,
        );
        if !self.has_pairs() {
            self.write_working(page);
        }

        page.heading("A reply to every move");
        if let Some(heap) = start {
            self.write_first_round(page, heap);
        }
        if self.has_pairs() {
            self.write_pairs(page);
        } else {
            self.write_classes(page);
        }

        page.heading("Why the game ends, and when to stop");
        self.write_why_play_ends(page);
        self.write_when_to_stop(page);
        if self.has_pairs() {
            self.write_replies_near_the_end(page);
        }
    }

    /// What the players see: the heap, or the total so far.
    fn shown(&self, heap: u64) -> u64 {
        self.goal.map_or(heap, |goal| goal.saturating_sub(heap))
    }

    /// Like `take 2, leaving 24`.
    fn describe(&self, take: Take) -> String {
        let participle = if self.goal.is_some() {
            "making"
        } else {
            "leaving"
        };
        let shown = self.shown(take.left);
        format!("{} {}, {participle} {shown}", self.verb(), take.amount)
    }

    fn write_result(&self, page: &mut Page, heap: u64) {
        page.heading("Who wins");
        page.say(match self.winning_take(heap) {
            Some(take) => format!(
                "The first player wins. Go first, and {}.",
                self.describe(take)
            ),
            None if self.is_losing(heap) => format!(
                "The second player wins. Let your opponent go first, from {}.",
                self.shown(heap)
            ),
            None => "The first player wins at once, having no move.".into(),
        });
    }

    fn write_landmarks(&self, page: &mut Page, goal: u64, start: u64) {
        let mut losing = (0..=start.min(LONGEST_PATTERN)).filter(|&heap| self.is_losing(heap));
        let nearest = Vec::from_iter(losing.by_ref().take(MOST_LANDMARKS));
        if nearest.is_empty() {
            return;
        }
        let ellipsis = if losing.next().is_some() { "…, " } else { "" };
        let totals = nearest.iter().rev().map(|&heap| self.shown(heap));
        let totals = Vec::from_iter(totals.map(|total| total.to_string())).join(", ");
        page.say(format!(
            "Count back from {goal} to find the landmarks: {ellipsis}{totals}. Land on a landmark \
             at every turn."
        ));
    }

    fn why_it_loses(&self, heap: u64) -> String {
        let options = Vec::from_iter(self.moves(heap).map(|take| take.left));
        let reason = match options[..] {
            [] => "there is no move".into(),
            [only] => format!("its only move leaves {only}, which wins"),
            [_, _] => format!("{} both win", list(&options, "and")),
            _ => format!("{} all win", list(&options, "and")),
        };
        format!("{heap} loses because {reason}.")
    }

    /// How the first losing heaps are found, and why the table proves the pattern.
    fn write_working(&self, page: &mut Page) {
        let block = self.smallest_take() + self.largest_take();
        if let Some(lonely) = self.takes.iter().find(|&&take| !self.allows(block - take)) {
            page.say(format!(
                "The two moves of a round cannot always be made to total {block}: the answer to \
                 {lonely} would be {}, which is not allowed. So work upward from 0.",
                block - lonely
            ));
        }

        let noun = self.noun();
        let period = self.period;
        let reasons: Vec<String> = (0..self.preperiod + 2 * period)
            .filter(|&heap| self.is_losing(heap))
            .take(WORKED_HEAPS)
            .map(|heap| self.why_it_loses(heap))
            .collect();
        page.say(format!(
            "A {noun} wins for the player to move if some move leaves a losing {noun}, and \
             otherwise it loses. {}",
            reasons.join(" ")
        ));

        let window = self.largest_take();
        let start = self.preperiod;
        let repeat = start + period;
        page.claim(
            format!(
                "Whether a {noun} wins depends only on the {window} just below it. The {window} \
                 from {repeat} on win and lose exactly as the {window} from {start} on do, so \
                 everything after them repeats too, every {period}."
            ),
            self.scope,
        );
    }

    /// A winning reply: the one that makes up a period, if that wins.
    fn reply_to(&self, take: Take) -> Option<Take> {
        let is_partner =
            |reply: &Take| take.amount + reply.amount == self.period && self.is_losing(reply.left);
        let partner = self.moves(take.left).find(is_partner);
        partner.or_else(|| self.winning_take(take.left))
    }

    fn write_first_round(&self, page: &mut Page, start: u64) {
        let heap = self.winning_take(start).map_or(start, |take| take.left);
        let mut rows = Vec::new();
        for take in self.moves(heap).take(MOST_ROWS) {
            let reply = match self.reply_to(take) {
                Some(reply) => self.describe(reply),
                None => NO_REPLY_NEEDED.into(),
            };
            rows.push(row![self.describe(take), reply]);
        }
        if !rows.is_empty() {
            page.say(format!("Your opponent moves from {}.", self.shown(heap)));
            page.table(&["Their move", "Your reply"], rows);
        }
    }

    /// The smallest heap from which a whole pair of takes surely keeps the pattern.
    fn least_heap_for_pairs(&self) -> u64 {
        self.preperiod + self.period
    }

    fn write_pairs(&self, page: &mut Page) {
        let verb = self.verb();
        let period = self.period;
        page.claim(
            format!(
                "In every round, if your opponent {verb}s k, {verb} {period} - k. The two moves \
                 total {period}, so the pattern is back."
            ),
            self.scope,
        );
        let takes = self.takes.iter().take(MOST_ROWS);
        let rows = takes.map(|&take| row![take, period - take]).collect();
        page.table(&[format!("They {verb}"), format!("You {verb}")], rows);

        page.heading("Why each reply is legal");
        page.claim(
            format!(
                "Whenever k is allowed, so is {period} - k. And while the {} before their move is \
                 at least {}, there is room for both moves.",
                self.noun(),
                self.least_heap_for_pairs()
            ),
            self.scope,
        );
    }

    /// The smallest heap from which the remainder alone gives a winning take.
    fn least_heap_for_classes(&self) -> u64 {
        let lacks_take = |&heap: &u64| !self.is_losing(heap) && self.lasting_take(heap).is_none();
        let mut doubtful = self.preperiod..self.preperiod + self.largest_take();
        doubtful
            .rfind(lacks_take)
            .map_or(self.preperiod, |heap| heap + 1)
    }

    fn write_classes(&self, page: &mut Page) {
        let verb = self.verb();
        let noun = self.noun();
        let period = self.period;
        let least = self.least_heap_for_classes();
        let proviso = match least {
            0 => String::new(),
            _ => format!(", if it is at least {least}"),
        };
        page.claim(
            format!(
                "No move from the pattern stays in it. After your opponent's move, divide the \
                 {noun} by {period}{proviso}, and look up the remainder."
            ),
            self.scope,
        );

        let mut winning = Vec::from_iter((least..least + period).filter(|&h| !self.is_losing(h)));
        winning.sort_by_key(|heap| heap % period);
        let mut rows = Vec::new();
        for heap in winning {
            if let Some(take) = self.lasting_take(heap) {
                rows.push(row![heap % period, take, (heap - take) % period, heap]);
            }
        }
        if rows.len() + least as usize > MOST_ROWS {
            page.say(format!(
                "The table would have more than {MOST_ROWS} rows. It says to {verb} the least \
                 number that brings the pattern back."
            ));
        } else {
            let you = format!("You {verb}");
            let smallest = format!("Smallest such {noun}");
            page.table(&["Remainder", &you, "New remainder", &smallest], rows);
            self.write_small_heaps(page, least);
        }

        page.heading("Why each reply is legal");
        page.claim(
            format!(
                "Every reply is one of the allowed numbers, and is no larger than the smallest \
                 {noun} for which it is used."
            ),
            self.scope,
        );
    }

    /// The winning take from each heap below `least`.
    fn write_small_heaps(&self, page: &mut Page, least: u64) {
        let mut rows = Vec::new();
        for heap in 0..least {
            if let Some(take) = self.winning_take(heap) {
                rows.push(row![heap, take.amount, take.left]);
            }
        }
        if rows.is_empty() {
            return;
        }
        page.say(format!(
            "Below {least}, look up the {} itself.",
            self.noun()
        ));
        let size = if self.goal.is_some() {
            "Distance"
        } else {
            "Pile"
        };
        page.table(&[size, &format!("You {}", self.verb()), "Leaving"], rows);
    }

    fn write_why_play_ends(&self, page: &mut Page) {
        let unit = if self.goal.is_some() {
            "step"
        } else {
            "counter"
        };
        let by = if self.overshoots {
            String::new()
        } else {
            format!(" by at least {}", count(self.smallest_take(), unit))
        };
        let noun = self.noun();
        page.claim(
            format!("Every move makes the {noun} smaller{by}, so play cannot go on for ever."),
            self.scope,
        );
    }

    fn least_heap_with_a_move(&self) -> u64 {
        if self.overshoots {
            1
        } else {
            self.smallest_take()
        }
    }

    /// Whether a player who leaves this heap has won, with no need to move again.
    fn is_final(&self, heap: u64) -> bool {
        let playable = self.least_heap_with_a_move();
        self.is_losing(heap)
            && match self.convention {
                PlayConvention::Misere => self.moves(heap).all(|take| take.left < playable),
                _ => heap < playable,
            }
    }

    fn write_when_to_stop(&self, page: &mut Page) {
        let mut finals: Vec<u64> = (0..2 * self.least_heap_with_a_move())
            .filter(|&heap| self.is_final(heap))
            .filter(|&heap| self.goal.is_none_or(|goal| heap <= goal))
            .map(|heap| self.shown(heap))
            .collect();
        finals.sort_unstable();
        let participle = if self.goal.is_some() { "made" } else { "left" };
        let place = format!("{participle} {}", runs(&finals, "or"));
        let advice = match self.convention {
            PlayConvention::Misere => format!(
                "Stop answering once you have {place}. Your opponent must then make the last \
                 move, and loses."
            ),
            _ => format!(
                "Keep answering until you have {place}. Your opponent then has no move, so yours \
                 was the last, and you win."
            ),
        };
        page.claim(advice, self.scope);
    }

    /// What to do from the losing heaps that are too small for a pair.
    fn write_replies_near_the_end(&self, page: &mut Page) {
        let least = self.least_heap_for_pairs();
        let row = |heap: u64, take: Take| match self.winning_take(take.left) {
            Some(reply) => row![heap, take.amount, reply.amount],
            None => row![heap, take.amount, NO_REPLY_NEEDED],
        };
        let rows: Vec<_> = (0..least)
            .filter(|&heap| self.is_losing(heap) && !self.is_final(heap))
            .flat_map(|heap| self.moves(heap).map(move |take| row(heap, take)))
            .take(MOST_ROWS)
            .collect();
        if rows.is_empty() {
            return;
        }
        page.say(format!(
            "Close to the end there is no room for a whole pair. From a {} below {least}, answer \
             like this.",
            self.noun()
        ));
        let verb = self.verb();
        page.table(
            &["From", &format!("They {verb}"), &format!("You {verb}")],
            rows,
        );
    }
}
