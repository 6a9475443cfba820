//! Reducing a form to its canonical value.

use smallvec::SmallVec;

use crate::cache::Question;
use crate::compare::Ranked;
use crate::number::Cut;
use crate::{ByPlayer, Options, Player, Result, Store, UpStar, Value, Worker, Working};

/// A form that is not a number, while it is simplified. No step changes its value or its cuts.
struct Form<'o> {
    options: &'o ByPlayer<Options>,
    cuts: ByPlayer<Cut>,
    serial: u64,
}

impl Store {
    /// The best cut that `player` reaches by moving to one of `options`.
    #[inline]
    pub(crate) fn best_cut(&self, options: &[Value], player: Player) -> Option<Cut> {
        self.best_of(
            options
                .iter()
                .map(|&option| self.cut(option, player.opponent())),
            player,
        )
    }

    #[inline]
    pub(crate) fn best_of(&self, cuts: impl Iterator<Item = Cut>, player: Player) -> Option<Cut> {
        cuts.reduce(|best, cut| {
            if self.cut_better(player, cut, best) {
                cut
            } else {
                best
            }
        })
    }
}

impl Worker<'_> {
    /// The value of `{left | right}`.
    pub fn game(&mut self, left: &[Value], right: &[Value]) -> Result<Value> {
        self.simplify(&mut ByPlayer::new(left.into(), right.into()))
    }

    /// The value of the form with these options. The lists are used as working space.
    pub fn simplify(&mut self, options: &mut ByPlayer<Options>) -> Result<Value> {
        let store = self.store;
        self.spend(1 + (options.0[0].len() + options.0[1].len()) as u64 / 2)?;
        let cuts = match Player::BOTH.map(|player| store.best_cut(&options[player], player)) {
            [Some(left), Some(right)] if !store.cut_below(left, right) => {
                ByPlayer::new(left, right)
            }
            // The simplicity rule.
            [left, right] => return Ok(Value::number(store.simplest(left, right))),
        };
        for player in Player::BOTH {
            self.drop_outranked(&mut options[player], player, cuts[player]);
        }
        if cuts.0[0].at == cuts.0[1].at
            && let Some(value) = self.as_known_infinitesimal(options)?
        {
            return Ok(value);
        }
        for player in Player::BOTH {
            self.drop_dominated(&mut options[player], player)?;
        }
        self.forms += 1;
        for player in Player::BOTH {
            self.bypass_reversible(options, player, cuts)?;
        }
        if cuts.0[0].at == cuts.0[1].at
            && let Some(value) = self.as_known_infinitesimal(options)?
        {
            return Ok(value);
        }
        self.intern_form(options, cuts)
    }

    /// Drops repeats, and the options that a number separates from the best. Puts likely best first.
    #[inline]
    fn drop_outranked(&self, options: &mut Options, player: Player, best: Cut) {
        if options.len() < 2 {
            return;
        }
        let store = self.store;
        let mut ranked: SmallVec<[(i64, u64); 24]> = SmallVec::new();
        for &option in options.iter() {
            let cuts = ByPlayer::from_fn(|player| store.cut(option, player));
            if cuts[player.opponent()] == best || !store.cut_better(player, best, cuts[player]) {
                // Only an order of trial, so it does no harm that big numbers rank at random.
                ranked.push((
                    player.signed(-cuts.0[0].rank() - cuts.0[1].rank()),
                    option.to_bits(),
                ));
            }
        }
        ranked.sort_unstable();
        ranked.dedup();
        options.clear();
        options.extend(ranked.iter().map(|&(_, bits)| Value::from_bits(bits)));
    }

    /// Keeps only the options that no other is at least as good as, for `player`.
    #[inline(always)]
    pub fn drop_dominated(&mut self, options: &mut Options, player: Player) -> Result<()> {
        if options.len() < 2 {
            return Ok(());
        }
        let mut kept: SmallVec<[Ranked; 16]> = SmallVec::new();
        'options: for &option in options.iter() {
            let option = self.store.ranked(option);
            self.spend(kept.len() as u64 / 8)?;
            for &other in kept.iter() {
                if self.at_least_ranked(player, other, option)? {
                    continue 'options;
                }
            }
            for index in (0..kept.len()).rev() {
                if self.at_least_ranked(player, option, kept[index])? {
                    kept.remove(index);
                }
            }
            kept.push(option);
        }
        options.clear();
        options.extend(kept.iter().map(|option| option.value));
        Ok(())
    }

    #[inline]
    fn bypass_reversible(
        &mut self,
        options: &mut ByPlayer<Options>,
        player: Player,
        cuts: ByPlayer<Cut>,
    ) -> Result<()> {
        let (mut index, mut changed) = (0, false);
        while let Some(&option) = options[player].get(index) {
            let form = Form {
                options,
                cuts,
                serial: self.forms,
            };
            let Some(reply) = self.reversing_reply(option, player, &form)? else {
                index += 1;
                continue;
            };
            let list = &mut options[player];
            list.swap_remove(index);
            // A number's own option would be dominated by the option that sets the form's stop.
            if !reply.is_number() {
                self.any_option(reply, player, |worker, next| {
                    worker.spend(list.len() as u64 / 16)?;
                    if !list.contains(&next) {
                        list.push(next);
                        changed = true;
                    }
                    Ok(false)
                })?;
            }
        }
        if changed {
            self.drop_dominated(&mut options[player], player)
        } else {
            Ok(())
        }
    }

    /// A reply to `player`'s `option` that leaves the opponent at least as well off as in the form.
    #[inline]
    fn reversing_reply(
        &mut self,
        option: Value,
        player: Player,
        form: &Form,
    ) -> Result<Option<Value>> {
        // An undominated number sets the form's stop, and its replies are worse than that.
        if option.is_number() {
            return Ok(None);
        }
        // Every reply to number + ups + star is infinitely close to that number.
        let (store, far_stop) = (self.store, form.cuts[player.opponent()].at);
        let lead = player.pick((far_stop, option.offset), (option.offset, far_stop));
        if store.as_up_star(option).is_some() && store.num_cmp(lead.0, lead.1).is_lt() {
            return Ok(None);
        }
        let mut found = None;
        self.any_option(option, player.opponent(), |worker, reply| {
            found = worker
                .at_least_form(player.opponent(), reply, form)?
                .then_some(reply);
            Ok(found.is_some())
        })?;
        Ok(found)
    }

    /// Whether `g` is at least as good as the form for `player`.
    #[inline(always)]
    fn at_least_form(&mut self, player: Player, g: Value, form: &Form) -> Result<bool> {
        let (store, opponent) = (self.store, player.opponent());
        let (first, second) = (store.cut(g, player), store.cut(g, opponent));
        if store.cut_better(player, second, form.cuts[player]) {
            return Ok(true);
        }
        if store.cut_better(player, form.cuts[player], first)
            || store.cut_better(player, form.cuts[opponent], second)
        {
            return Ok(false);
        }
        self.at_least_form_by_options(player, g, form)
    }

    #[inline(never)]
    fn at_least_form_by_options(&mut self, player: Player, g: Value, form: &Form) -> Result<bool> {
        for &option in &form.options[player] {
            if self.at_least(player, option, g)? {
                return Ok(false);
            }
        }
        let question = Question::about_form(g.to_bits(), form.serial, player == Player::Left);
        if let Some(answer) = self.answers.get(question) {
            return Ok(answer);
        }
        let opponent = player.opponent();
        let answer = !self.deeper(|worker| {
            worker.any_option(g, opponent, |worker, reply| {
                worker.at_least_form(opponent, reply, form)
            })
        })?;
        self.answers.set(question, answer, self.budget);
        Ok(answer)
    }

    /// Recognises number + ups + star in a form that has no repeats and whose two stops are equal.
    #[inline]
    fn as_known_infinitesimal(&mut self, options: &ByPlayer<Options>) -> Result<Option<Value>> {
        let store = self.store;
        let x = options[Player::Left][0].offset;
        let mut sides: ByPlayer<SmallVec<[UpStar; 8]>> = ByPlayer::default();
        for player in Player::BOTH {
            for &option in &options[player] {
                match store.as_up_star(option) {
                    Some((offset, rest)) if offset == x => sides[player].push(rest),
                    _ => return Ok(None),
                }
            }
        }
        recognise(&mut sides)
            .map(|rest| self.up_star(x, rest))
            .transpose()
    }
}

fn recognise(sides: &mut ByPlayer<SmallVec<[UpStar; 8]>>) -> Option<UpStar> {
    const ZERO: UpStar = UpStar { ups: 0, star: 0 };
    if sides.0.iter().flatten().all(|option| option.ups == 0) {
        // The mex rule. Larger nimbers reverse out, so the two lists need only agree on the mex.
        let mex = ByPlayer::from_fn(|player| {
            sides[player].sort_unstable_by_key(|option| option.star);
            sides[player]
                .iter()
                .zip(0..)
                .take_while(|(option, n)| option.star == *n)
                .count() as u64
        });
        if mex.0[0] == mex.0[1] {
            return Some(UpStar {
                ups: 0,
                star: mex.0[0],
            });
        }
    }
    Player::BOTH.into_iter().find_map(|player| {
        match (&sides[player][..], &sides[player.opponent()][..]) {
            ([ZERO], &[reply]) if player.signed(reply.ups) >= 0 => Some(UpStar {
                ups: reply.ups + player.signed(1),
                star: reply.star ^ 1,
            }),
            ([ZERO, UpStar { ups: 0, star: 1 }], [ZERO]) => Some(UpStar {
                ups: player.signed(1),
                star: 1,
            }),
            _ => None,
        }
    })
}
