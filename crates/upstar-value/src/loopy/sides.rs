//! The sides of any loopy game, by sidling.
//!
//! The onside is the greatest solution of the equations G = {Gᴸ | Gᴿ}, and `on` is a bound on it. Ending play
//! with such bounds after some number of alternating moves in a row gives stoppers that are better bounds.
//! Once those satisfy the equations they are no greater than the onsides either, and so equal them.

use crate::{ByPlayer, Limit, Player, Result, Worker};
use rustc_hash::FxHashMap;

use super::Stopper;
use super::arena::{Draft, Id, Link, StopperArena, components, own};

/// Short runs are cheap, and nearly always enough. Longer ones find sides with cycles of both players' moves.
const RUNS: [(usize, usize); 6] = [(1, 24), (2, 6), (4, 3), (8, 2), (16, 2), (32, 2)];

/// Whether the players can go round some of the positions by moving in turn.
fn has_alternating_cycle(drafts: &[Draft]) -> bool {
    let next = |state: usize| {
        own(&drafts[state / 2].0[state % 2]).map(move |option| 2 * option + 1 - state % 2)
    };
    drafts.iter().any(|draft| own(&draft.0[0]).next().is_some())
        && components(2 * drafts.len(), next).len() < 2 * drafts.len()
}

/// The drafts, followed by a copy of each for every way to arrive by a run of alternating moves.
fn unrolled(drafts: &[Draft], longest: usize, bounds: &[Id]) -> Vec<Draft> {
    let mut states: Vec<(usize, Option<Player>, usize)> =
        (0..drafts.len()).map(|number| (number, None, 0)).collect();
    let (mut numbers, mut copies) = (FxHashMap::default(), Vec::new());
    while let Some(&(number, last, run)) = states.get(copies.len()) {
        copies.push(ByPlayer::from_fn(|player| {
            let run = if last == Some(player) { 1 } else { run + 1 };
            let link = |link: &Link| match *link {
                Link::Own(next) if run > longest => Link::Done(bounds[next]),
                Link::Own(next) => {
                    Link::Own(*numbers.entry((next, player, run)).or_insert_with(|| {
                        (states.len(), states.push((next, Some(player), run))).0
                    }))
                }
                done => done,
            };
            drafts[number][player].iter().map(link).collect()
        }));
    }
    copies
}

fn relinked(draft: &Draft, link: impl Fn(usize) -> Link) -> Draft {
    ByPlayer::from_fn(|player| {
        draft[player]
            .iter()
            .map(|&old| {
                if let Link::Own(number) = old {
                    link(number)
                } else {
                    old
                }
            })
            .collect()
    })
}

impl StopperArena {
    /// The canonical form of each draft, when endless play is a win for `side`.
    pub(super) fn side(
        &mut self,
        worker: &mut Worker,
        drafts: &[Draft],
        side: Player,
    ) -> Result<Vec<Id>> {
        let mut links = vec![Link::Own(0); drafts.len()];
        for component in components(drafts.len(), |number| {
            drafts[number].0.iter().flat_map(|links| own(links))
        }) {
            component
                .iter()
                .enumerate()
                .for_each(|(place, &number)| links[number] = Link::Own(place));
            let inner: Vec<Draft> = component
                .iter()
                .map(|&number| relinked(&drafts[number], |next| links[next]))
                .collect();
            let forms = if has_alternating_cycle(&inner) {
                self.sidle(worker, &inner, side)?
            } else {
                self.settle(worker, &inner)?
            };
            component
                .iter()
                .zip(forms)
                .for_each(|(&number, form)| links[number] = Link::Done(form));
        }
        Ok(links
            .into_iter()
            .filter_map(|link| {
                if let Link::Done(form) = link {
                    Some(form)
                } else {
                    None
                }
            })
            .collect())
    }

    fn sidle(&mut self, worker: &mut Worker, drafts: &[Draft], side: Player) -> Result<Vec<Id>> {
        let mut forms = vec![self.enter(worker, &Stopper::passing(side, None))?; drafts.len()];
        'runs: for longest in RUNS
            .into_iter()
            .flat_map(|(longest, rounds)| std::iter::repeat_n(longest, rounds))
        {
            let edges: usize = drafts
                .iter()
                .flat_map(|draft| &draft.0)
                .map(|links| 4 + links.len())
                .sum();
            worker
                .store()
                .meter()
                .lease()
                .grow(64 * edges * longest, worker.budget())?;
            forms = self.side(worker, &unrolled(drafts, longest, &forms), side)?;
            forms.truncate(drafts.len());
            let again = self.append(
                &drafts
                    .iter()
                    .map(|draft| relinked(draft, |next| Link::Done(forms[next])))
                    .collect::<Vec<_>>(),
            );
            for (again, &form) in again.zip(&forms) {
                if !self.is_as_good(worker, side, again, form)? {
                    continue 'runs;
                }
            }
            return Ok(forms);
        }
        Err(Limit::Sides.into())
    }
}
