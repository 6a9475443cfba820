//! Partizan heap games, in which each player has a code or a subtraction set.

use std::sync::Arc;

use upstar_value::{ByPlayer, Outcome, Player, Result, Worker, Working};

use crate::heap::HeapRules;
use crate::{Diagram, Entry, Flow, Host, Refusal, Ruleset, Setup, Turn, Words};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "partizan_kayles",
        signatures: &[&["pins"]],
        rules: "Left takes one pin from a row, and Right two adjacent pins.",
        source: "Milley, Partizan Kayles and misère invertibility, 2015",
        example: ["partizan_kayles(7)", "{3|2}"],
        build: |arguments| {
            let codes =
                ByPlayer::try_from_fn(|player| HeapRules::from_code(player.pick("0.7", "0.07")))?;
            Ok::<_, Refusal>(
                PartizanHeaps::new(codes).setup(arguments.whole(0, "the number of pins")?),
            )
        },
    }
}

/// About a second of looking for the period of the outcomes.
const PATIENCE: u64 = 40_000_000;

/// Each player's rules.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PartizanHeaps(Arc<ByPlayer<HeapRules>>);

/// The outcomes of single heaps up to the end of their first period, which holds for ever.
/// Only [`PartizanHeaps::outcome_cycle`], which proves that, makes one.
#[derive(Clone, Debug)]
pub struct OutcomeCycle {
    /// The outcome of each heap from 0.
    outcomes: Vec<Outcome>,
    period: usize,
    checked_to: usize,
}

impl OutcomeCycle {
    /// The least period.
    pub fn period(&self) -> usize {
        self.period
    }

    /// The largest heap that the proof relies on.
    pub fn checked_to(&self) -> usize {
        self.checked_to
    }

    /// The outcomes of one period, from the preperiod on.
    pub fn repeating(&self) -> &[Outcome] {
        &self.outcomes[self.preperiod()..]
    }

    /// The first heap from which the period holds.
    pub fn preperiod(&self) -> usize {
        self.outcomes.len() - self.period
    }

    fn at(&self, heap: u64) -> Outcome {
        let start = self.preperiod() as u64;
        self.outcomes[heap
            .checked_sub(start)
            .map_or(heap, |beyond| start + beyond % self.period as u64)
            as usize]
    }
}

impl PartizanHeaps {
    /// The game in which each player moves by their own rules.
    pub fn new(rules: ByPlayer<HeapRules>) -> PartizanHeaps {
        PartizanHeaps(Arc::new(rules))
    }

    /// Each player's rules.
    pub fn rules(&self) -> &ByPlayer<HeapRules> {
        &self.0
    }

    /// One heap.
    pub fn setup<H: Host>(&self, heap: u64) -> Setup<H> {
        let rules = self.clone();
        Setup::whole(
            Diagram::Heaps(vec![heap]),
            self.clone(),
            Words::from_slice(&[heap]),
            move |turn: Turn<Self>| {
                let (index, take) = turn.made;
                let left = &turn.after[index..][..turn.after.len() + 1 - turn.before.len()];
                rules.0[turn.player].name_move(
                    turn.before[index],
                    take,
                    left,
                    turn.before.len() > 1,
                )
            },
        )
    }

    /// For finite rules that never split a heap: a heap's outcome depends only on a window of those
    /// before it, so once a window recurs, they repeat for ever.
    pub fn outcome_cycle(
        &self,
        worker: &mut Worker,
        is_misere: bool,
    ) -> Result<Option<OutcomeCycle>> {
        if self
            .0
            .0
            .iter()
            .any(|rules| rules.most_heaps() > 1 || !rules.cycle.is_empty() || rules.is_partial)
        {
            return Ok(None);
        }
        let window = self.0.0.iter().map(HeapRules::last_take).max().unwrap_or(0) as usize + 1;
        let (mut outcomes, mut mark, lease) = (
            Vec::<Outcome>::new(),
            window,
            worker.store().meter().lease(),
        );
        worker.within(PATIENCE, |worker| {
            loop {
                let wins = ByPlayer::from_fn(|player| {
                    let mut is_stuck = true;
                    let found = self.0[player].moves(outcomes.len() as u64, |_, left| {
                        is_stuck = false;
                        let reply = outcomes[left.first().map_or(0, |&heap| heap as usize)];
                        if reply.wins_moving_first(player.opponent()) {
                            Flow::Continue(())
                        } else {
                            Flow::Break(())
                        }
                    });
                    found.is_break() || (is_stuck && is_misere)
                });
                outcomes.push(Outcome::from_first_wins(wins));
                lease.force(2);
                // Brent's method: the newest window is compared with one at a mark that doubles.
                let end = outcomes.len();
                let alike = (1..window)
                    .take_while(|back| end > mark && outcomes[end - back] == outcomes[mark - back])
                    .count();
                worker.spend(
                    1 + (self.0.0[0].digits.len() + self.0.0[1].digits.len() + alike) as u64 / 8,
                )?;
                if end > mark && alike == window - 1 {
                    let period = end - mark;
                    let preperiod = (0..mark)
                        .rfind(|&heap| outcomes[heap] != outcomes[heap + period])
                        .map_or(0, |heap| heap + 1);
                    outcomes.truncate(preperiod + period);
                    return Ok(OutcomeCycle {
                        outcomes,
                        period,
                        checked_to: preperiod.max(1) + period + window - 2,
                    });
                }
                mark = if end == 2 * mark { end } else { mark };
            }
        })
    }
}

impl Ruleset for PartizanHeaps {
    type Position = Words;
    /// Which heap, and the take.
    type Move = (usize, u64);

    fn moves<B>(
        &self,
        heaps: &Words,
        player: Player,
        mut visit: impl FnMut(Self::Move, Words) -> Flow<B>,
    ) -> Flow<B> {
        (0..heaps.len())
            .filter(|&index| !heaps[..index].contains(&heaps[index]))
            .try_for_each(|index| {
                self.0[player].moves(heaps[index], |take, left| {
                    visit(
                        (index, take),
                        heaps[..index]
                            .iter()
                            .chain(left)
                            .chain(&heaps[index + 1..])
                            .copied()
                            .collect(),
                    )
                })
            })
    }

    fn split(&self, heaps: &Words, mut visit: impl FnMut(Words)) {
        heaps
            .iter()
            .for_each(|&heap| visit(Words::from_slice(&[heap])));
    }

    fn is_impartial(&self) -> bool {
        self.0[Player::Left] == self.0[Player::Right]
    }

    fn known_outcome(&self, heaps: &Words, worker: &mut Worker) -> Result<Option<Outcome>> {
        let [heap] = heaps[..] else { return Ok(None) };
        Ok(self
            .outcome_cycle(worker, false)?
            .map(|cycle| cycle.at(heap)))
    }
}
