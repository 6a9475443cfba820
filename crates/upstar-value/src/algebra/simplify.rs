//! Reducing a form to its canonical value. Searches for values spend much of their time here.
//!
//! The cheap tests come first, and each leaves fewer options for the next.

use smallvec::SmallVec;

use super::compare::Ranked;
use crate::store::Cut;
use crate::worker::Question;
use crate::{ByPlayer, Options, Player, Result, UpStar, Value, Worker, Working};

/// A form that is not a number, while it is simplified. No step changes its value or its cuts, so
/// what is cached under its serial number stays true.
struct Form<'o> {
    options: &'o ByPlayer<Options>,
    cuts: ByPlayer<Cut>,
    serial: u64,
}

/// One player's options in a form that has only leaves, without the number that they share.
type Leaves = SmallVec<[UpStar; 8]>;

impl Worker<'_> {
    /// The value of `{left | right}`.
    ///
    /// It takes up to one comparison for each pair of a player's options, and one for each reply to
    /// an option that is not dominated. The stops settle most of them at once.
    ///
    /// ```
    /// use upstar_value::{Budget, Store, Value, Worker};
    ///
    /// let store = Store::default();
    /// let budget = Budget::unlimited();
    /// let mut worker = Worker::new(&store, &budget);
    /// // ↓ is dominated by 0, and what is left is {0 | ∗}.
    /// let g = worker.game(&[Value::ZERO, Value::DOWN], &[Value::STAR])?;
    /// assert_eq!(g, Value::UP);
    /// # Ok::<(), upstar_value::Halt>(())
    /// ```
    pub fn game(&mut self, left: &[Value], right: &[Value]) -> Result<Value> {
        self.simplify(&mut ByPlayer::new(left.into(), right.into()))
    }

    /// The value in which `player` has the options `own`, and the opponent `other`.
    pub fn game_for(&mut self, player: Player, own: &[Value], other: &[Value]) -> Result<Value> {
        self.simplify(&mut ByPlayer::seen_by(player, own.into(), other.into()))
    }

    /// The value of the form with these options. The lists are used as working space.
    pub fn simplify(&mut self, options: &mut ByPlayer<Options>) -> Result<Value> {
        let store = self.store;
        let width = options[Player::Left].len() + options[Player::Right].len();
        self.spend(1 + width as u64 / 2)?;

        // 1. The simplicity theorem: if any number fits between the options, the simplest is it.
        let cuts = match Player::each(|player| store.best_cut(&options[player], player)) {
            [Some(left), Some(right)] if !store.cut_below(left, right) => {
                ByPlayer::new(left, right)
            }
            [left, right] => return Ok(Value::number(store.simplest(left, right))),
        };
        let is_numberish = cuts[Player::Left].at == cuts[Player::Right].at;

        // 2. Domination that the stops show.
        for player in Player::BOTH {
            self.drop_outranked(&mut options[player], player, cuts[player]);
        }

        // 3. Nimbers and multiples of ↑ are known by their forms, with no comparison.
        if is_numberish && let Some(leaf) = self.as_leaf(options)? {
            return Ok(leaf);
        }

        // 4. All other domination.
        for player in Player::BOTH {
            self.drop_dominated(&mut options[player], player)?;
        }

        // 5. Reversibility, which costs the most and so comes last.
        self.form_serial += 1;
        for player in Player::BOTH {
            self.bypass_reversible(options, player, cuts)?;
        }

        // 6. The form is canonical. A leaf must get its own handle, and never a node with options.
        if is_numberish && let Some(leaf) = self.as_leaf(options)? {
            return Ok(leaf);
        }
        self.intern_form(options, cuts)
    }

    /// Drops repeats, and the options that a number separates from the best. Puts the likely best
    /// first, so that the others meet what dominates them early.
    #[inline]
    fn drop_outranked(&self, options: &mut Options, player: Player, best: Cut) {
        if options.len() < 2 {
            return;
        }
        let store = self.store;
        // Each option's place in the order of trial, and its handle.
        let mut kept: SmallVec<[(i64, u64); 24]> = SmallVec::new();
        for &option in options.iter() {
            let cuts = ByPlayer::from_fn(|player| store.cut(option, player));
            let sets_the_stop = cuts[player.opponent()] == best;
            if sets_the_stop || !store.cut_better(player, best, cuts[player]) {
                // Only an order of trial, so it does no harm that big numbers rank at random.
                let sum_of_stops = cuts[Player::Left].rank() + cuts[Player::Right].rank();
                kept.push((player.signed(-sum_of_stops), option.to_bits()));
            }
        }
        kept.sort_unstable();
        kept.dedup();
        options.clear();
        options.extend(kept.iter().map(|&(_, bits)| Value::from_bits(bits)));
    }

    /// Keeps only the options that no other is at least as good as, for `player`.
    #[inline(always)]
    pub fn drop_dominated(&mut self, options: &mut Options, player: Player) -> Result<()> {
        if options.len() < 2 {
            return Ok(());
        }
        // The best of the options so far, which are an antichain.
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

    /// Replaces each reversible option of `player` by that player's options in the reply that
    /// reverses it. Those are tested in their turn.
    #[inline]
    fn bypass_reversible(
        &mut self,
        options: &mut ByPlayer<Options>,
        player: Player,
        cuts: ByPlayer<Cut>,
    ) -> Result<()> {
        let mut index = 0;
        let mut has_new_options = false;
        while let Some(&option) = options[player].get(index) {
            let form = Form {
                options,
                cuts,
                serial: self.form_serial,
            };
            let Some(reply) = self.reversing_reply(option, player, &form)? else {
                index += 1;
                continue;
            };
            let list = &mut options[player];
            list.swap_remove(index);
            // A number's own option would be dominated by the option that sets the form's stop.
            if !reply.is_number() {
                self.for_each_option(reply, player, |worker, next| {
                    worker.spend(list.len() as u64 / 16)?;
                    if !list.contains(&next) {
                        list.push(next);
                        has_new_options = true;
                    }
                    Ok(())
                })?;
            }
        }
        if has_new_options {
            self.drop_dominated(&mut options[player], player)?;
        }
        Ok(())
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
        // Every reply to number + ups + star is infinitely close to that number. So none will do if
        // the opponent's stop in the form is better than that.
        let store = self.store;
        let opponent = player.opponent();
        let stop = form.cuts[opponent].at;
        let (low, high) = player.pick((stop, option.offset), (option.offset, stop));
        if store.as_up_star(option).is_some() && store.num_cmp(low, high).is_lt() {
            return Ok(None);
        }
        let mut found = None;
        self.any_option(option, opponent, |worker, reply| {
            let reverses = worker.at_least_form(opponent, reply, form)?;
            if reverses {
                found = Some(reply);
            }
            Ok(reverses)
        })?;
        Ok(found)
    }

    /// Whether `g` is at least as good as the form for `player`.
    #[inline(always)]
    fn at_least_form(&mut self, player: Player, g: Value, form: &Form) -> Result<bool> {
        let store = self.store;
        let opponent = player.opponent();
        let moving_first = store.cut(g, player);
        let moving_second = store.cut(g, opponent);
        // A number lies between the two.
        if store.cut_better(player, moving_second, form.cuts[player]) {
            return Ok(true);
        }
        // A game that is at least as good has both cuts at least as good.
        if store.cut_better(player, form.cuts[player], moving_first)
            || store.cut_better(player, form.cuts[opponent], moving_second)
        {
            return Ok(false);
        }
        self.at_least_form_by_options(player, g, form)
    }

    /// The definition of the order. For Left, g ≥ F unless some Fᴸ ≥ g or some gᴿ ≤ F.
    #[inline(never)]
    fn at_least_form_by_options(&mut self, player: Player, g: Value, form: &Form) -> Result<bool> {
        for &option in &form.options[player] {
            if self.at_least(player, option, g)? {
                return Ok(false);
            }
        }
        let question = Question::about_form(player, g, form.serial);
        if let Some(answer) = self.comparisons.get(question) {
            return Ok(answer);
        }
        let opponent = player.opponent();
        let answer = !self.deeper(|worker| {
            worker.any_option(g, opponent, |worker, reply| {
                worker.at_least_form(opponent, reply, form)
            })
        })?;
        self.comparisons.set(question, answer, self.budget);
        Ok(answer)
    }

    /// Recognises number + ups + star in a form that has no repeats and whose two stops are equal.
    #[inline]
    fn as_leaf(&mut self, options: &ByPlayer<Options>) -> Result<Option<Value>> {
        let store = self.store;
        let x = options[Player::Left][0].offset;
        let mut leaves: ByPlayer<Leaves> = ByPlayer::default();
        for player in Player::BOTH {
            for &option in &options[player] {
                match store.as_up_star(option) {
                    Some((offset, rest)) if offset == x => leaves[player].push(rest),
                    _ => return Ok(None),
                }
            }
        }
        match as_nimber(&mut leaves).or_else(|| as_multiple_of_up(&leaves)) {
            Some(rest) => self.up_star(x, rest).map(Some),
            None => Ok(None),
        }
    }
}

/// The mex rule. Larger nimbers reverse out, so the two lists need only agree on the mex.
#[inline]
fn as_nimber(options: &mut ByPlayer<Leaves>) -> Option<UpStar> {
    if options.0.iter().flatten().any(|option| option.ups != 0) {
        return None;
    }
    let [left, right] = options.0.each_mut().map(|nimbers| {
        nimbers.sort_unstable_by_key(|nimber| nimber.star);
        let unbroken = nimbers
            .iter()
            .zip(0..)
            .take_while(|(nimber, n)| nimber.star == *n);
        unbroken.count() as u64
    });
    (left == right).then_some(UpStar::nimber(left))
}

/// For k ≥ 0, {0 | k↑∗n} is (k + 1)↑∗(n xor 1), and {0, ∗ | 0} is ↑∗. The same holds for ↓.
/// {0 | 0} is not among these, since the mex rule has taken it.
#[inline]
fn as_multiple_of_up(options: &ByPlayer<Leaves>) -> Option<UpStar> {
    Player::BOTH.into_iter().find_map(|player| {
        let arrow_and_star = UpStar {
            ups: player.signed(1),
            star: 1,
        };
        match (&options[player][..], &options[player.opponent()][..]) {
            ([UpStar::ZERO], &[reply]) if player.signed(reply.ups) >= 0 => {
                Some(reply.plus(arrow_and_star))
            }
            ([UpStar::ZERO, UpStar::STAR], [UpStar::ZERO]) => Some(arrow_and_star),
            _ => None,
        }
    })
}
