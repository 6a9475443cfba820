//! Cutting the board into safe stones, settled territory and independent regions.
//!
//! As little as possible is assumed. Each area is first tried with only the stones that are proved safe, and one
//! that is too large is tried again with more and more taken for granted.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Player, Result, Worker, Working};

use crate::board::Goban;
use crate::life;
use crate::local::{Local, State};
use crate::points::{Layout, Points, Set};
use crate::record::Scene;
use crate::region::Region;

/// What is taken for granted at each try: that chains which seem alive are safe if they have more than so many
/// liberties, and that points which the other player needs more than so many steps to reach are territory.
const TRIES: [(u32, Option<u32>); 6] =
    [(2, None), (2, Some(4)), (2, Some(3)), (1, Some(3)), (1, Some(2)), (0, Some(2))];
/// Ownership beyond this, one way or the other, makes a chain seem alive or dead, and a space seem territory.
const CLEAR: f64 = 0.3;
/// The steps for a region, and how many times more it gets when there is no other way to count it.
const STEPS: u64 = 5_000_000;
const LAST_RESORT: u64 = 5;
const SMALL_BOARD: u32 = 81;

pub(crate) type Shared = Rc<RefCell<Region>>;

/// An area, its rim, its position, and whether the search assumes anything.
type Key = (Points, ByPlayer<Points>, State, bool);

/// The regions that have been studied, and for those that were too large, the steps that were not enough.
#[derive(Default)]
pub(crate) struct Library(FxHashMap<Key, std::result::Result<Shared, u64>>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trouble {
    TooLarge,
    /// It holds a group whose life is in doubt, and is too large to tell.
    Unsettled,
    /// Play can go round in more than a ko.
    Cycle,
    /// It goes on beyond a partial diagram.
    Open,
}

#[derive(Default)]
pub(crate) struct Partition {
    /// Stones that pass Benson's test.
    pub(crate) proved: Points,
    /// Stones that are safe because the user says so, or because they go on beyond the border.
    pub(crate) given: Points,
    pub(crate) assumed: Points,
    /// Each player's territory that is counted without search, with the dead stones in it.
    pub(crate) territory: ByPlayer<Points>,
    /// That part of it which follows neither from the safe stones nor from the user's marks.
    pub(crate) assumed_territory: Points,
    /// What lies open to the rest of a partial board, and is not counted.
    pub(crate) outside: ByPlayer<Points>,
    pub(crate) regions: Vec<(Points, Shared)>,
    pub(crate) unvalued: Vec<(Points, Trouble)>,
}

pub(crate) struct Cutter<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) library: &'a mut Library,
    pub(crate) may_assume: bool,
    /// If one region is to be studied, a point of it.
    pub(crate) focus: Option<usize>,
    pub(crate) ownership: Vec<f64>,
    pub(crate) cut: Partition,
}

/// The stones that are safe by Benson's test, or by going on beyond the border, or by the user's word.
pub(crate) fn sure_stones(board: &Goban, marked: Points, dead: Points) -> (Points, Points) {
    let given = board.chains_at(board.border | marked) - dead;
    let alive = |player: Player| {
        let (stones, exposed) =
            (board.stones[player], board.border | given & board.stones[player.opponent()]);
        board.unconditionally_alive(stones - given, board.points - stones, board.empty(), exposed)
    };
    (Player::BOTH.into_iter().map(alive).collect(), given)
}

impl Cutter<'_> {
    pub(crate) fn run(mut self, worker: &mut Worker) -> Result<Partition> {
        let Scene { board, safe, dead, .. } = self.scene;
        (self.cut.proved, self.cut.given) = sure_stones(board, *safe, *dead);
        self.areas(worker, board.points, 0)?;
        self.cut.regions.sort_by_key(|(points, _)| points.first());
        self.cut.unvalued.sort_by_key(|(points, _)| points.first());
        Ok(self.cut)
    }

    /// For each player, the safe stones and the points that count as such.
    fn walls(&self) -> ByPlayer<Points> {
        let (cut, stones) = (&self.cut, self.scene.board.stones);
        ByPlayer::from_fn(|player| {
            (cut.proved | cut.given | cut.assumed) & stones[player]
                | cut.territory[player]
                | cut.outside[player]
        })
    }

    /// Deals with each connected area of those `points` that are still in play. `tries` have been made on them.
    fn areas(&mut self, worker: &mut Worker, points: Points, tries: usize) -> Result<()> {
        let (board, walls) = (&self.scene.board, self.walls());
        for area in board.pieces(points - walls.0[0] - walls.0[1]) {
            if self.focus.is_none_or(|point| area.has(point))
                && !self.is_territory(area, tries)
                && !self.is_region(worker, area, tries)?
            {
                self.assume(worker, area, tries)?;
            }
        }
        Ok(())
    }

    /// How surely `player` is expected to own some points, from −1 to 1.
    fn share(&self, player: Player, points: Points) -> f64 {
        player.signed(points.each().map(|point| self.ownership[point]).sum::<f64>())
            / f64::from(points.count())
    }

    fn is_territory(&mut self, area: Points, tries: usize) -> bool {
        let (Scene { board, dead, .. }, walls) = (self.scene, self.walls());
        let near = ByPlayer::from_fn(|player| board.around(walls[player]) & area);
        let Some(owner) = Player::BOTH
            .into_iter()
            .find(|&player| !near[player].is_empty() && near[player.opponent()].is_empty())
        else {
            return false;
        };
        let invaders = area & board.stones[owner.opponent()];
        let is_sure = !board.has_room_for_eyes(area, near[owner])
            || (!invaders.is_empty() && (invaders - *dead).is_empty() && !area.meets(board.stones[owner]));
        let seems_dead = |chain| self.share(owner, chain) > CLEAR;
        let seems_so = tries > 0
            && !area.meets(board.stones[owner])
            && board.pieces(invaders).all(seems_dead)
            && (area.meets(board.border) || self.share(owner, area) > CLEAR);
        if area.meets(board.border) && (seems_so || (area & board.all_stones()).is_empty()) {
            self.cut.outside[owner] = self.cut.outside[owner] | area;
        } else if !area.meets(board.border) && (is_sure || seems_so) {
            self.claim(owner, area, is_sure);
        } else {
            return false;
        }
        true
    }

    fn claim(&mut self, owner: Player, points: Points, is_sure: bool) {
        self.cut.territory[owner] = self.cut.territory[owner] | points;
        if !is_sure {
            self.cut.assumed_territory = self.cut.assumed_territory | points;
        }
    }

    /// The points of assumed territory that touch an area, and no other. Each is
    /// next to a point where its owner's stone would not be safe at once.
    fn rim(&self, area: Points, walls: ByPlayer<Points>) -> ByPlayer<Points> {
        let (board, cut) = (&self.scene.board, &self.cut);
        let elsewhere = board.around(board.points - area - walls.0[0] - walls.0[1]);
        ByPlayer::from_fn(|owner| {
            let spaces = cut.territory[owner] & cut.assumed_territory | cut.outside[owner];
            let exposed = area - board.around(walls[owner] - spaces);
            (spaces & board.empty() & board.around(exposed)) - elsewhere
        })
    }

    fn is_region(&mut self, worker: &mut Worker, area: Points, tries: usize) -> Result<bool> {
        let (Scene { board, dead, .. }, walls) = (self.scene, self.walls());
        // Open points that touch no wall make a search far larger than those along one.
        let (empty, near) = (area & board.empty(), board.around(walls.0[0] | walls.0[1]));
        // A small diagram has few areas, so each is worth a long search before anything is assumed.
        let is_patient =
            tries == TRIES.len() || !self.may_assume || (tries == 0 && board.points.count() <= SMALL_BOARD);
        let steps =
            STEPS * if is_patient { LAST_RESORT } else { 1 } * if self.focus.is_some() { 10 } else { 1 };
        let is_hopeless = empty.count() + 2 * (empty - near).count()
            > if is_patient || self.focus.is_some() { 40 } else { 26 };
        if is_hopeless || area.meets(board.border | *dead) {
            return Ok(false);
        }
        let rim = self.rim(area, walls);
        let Some((mut local, mut state)) = Local::new(board, area | rim.0[0] | rim.0[1], walls) else {
            return Ok(false);
        };
        local.set_rim(rim, &mut state);
        local.assumes = tries > 1;
        let key = (area, rim, state, local.assumes);
        let region = match self.library.0.get(&key) {
            Some(Ok(region)) => Ok(region.clone()),
            Some(&Err(spent)) if spent >= steps => Err(spent),
            _ => worker
                .attempt(steps, |worker| Region::study(worker, local, state))?
                .flatten()
                .map(|region| Rc::new(RefCell::new(region)))
                .ok_or(steps),
        };
        self.library.0.insert(key, region.clone());
        match region {
            Ok(region) if region.borrow().is_valued() => self.cut.regions.push((area, region)),
            Ok(_) => self.cut.unvalued.push((area, Trouble::Cycle)),
            Err(_) => return Ok(false),
        }
        Ok(true)
    }

    /// On a partial board no game can be played out, so a chain seems alive if it has room.
    fn guess(&mut self, worker: &mut Worker) -> Result<()> {
        let (Scene { board, dead, .. }, sure) = (self.scene, self.cut.proved | self.cut.given);
        if !self.ownership.is_empty() {
            return Ok(());
        } else if board.border.is_empty() {
            let mut cleared = board.clone();
            cleared.set(*dead, None);
            self.ownership = life::ownership(worker, &cleared, sure)?;
        } else {
            let open = board.flood(board.border & board.empty(), board.empty());
            self.ownership = vec![0.0; Points::CAPACITY];
            for (player, chain) in board.chains().filter(|&(_, chain)| {
                chain.meets(sure) || board.liberties(chain).meets(open) || board.liberties(chain).count() > 4
            }) {
                chain.each().for_each(|point| self.ownership[point] = player.signed(1.0));
            }
            for (player, space) in board
                .pieces(board.empty())
                .flat_map(|space| Player::BOTH.map(|player| (player, space)))
                .filter(|&(player, space)| !board.around(space).meets(board.stones[player.opponent()]))
            {
                space.each().for_each(|point| self.ownership[point] = player.signed(1.0));
            }
        }
        for (player, chain) in board.chains().filter(|(_, chain)| chain.meets(*dead)) {
            chain.each().for_each(|point| self.ownership[point] = player.signed(-1.0));
        }
        Ok(())
    }

    /// Takes more for granted about an area that could not be counted, and goes on with what is left of it.
    fn assume(&mut self, worker: &mut Worker, area: Points, tries: usize) -> Result<()> {
        let Scene { board, dead, .. } = self.scene;
        let chains = || board.chains().filter(|(_, chain)| chain.meets(area));
        let Some(&(weak, depth)) = TRIES.get(tries).filter(|_| self.may_assume) else {
            let is_in_doubt = self.may_assume
                && chains()
                    .any(|(player, chain)| chain.count() > 2 && self.share(player, chain).abs() <= CLEAR);
            let trouble = match is_in_doubt {
                true => Trouble::Unsettled,
                false if area.meets(board.border) => Trouble::Open,
                false => Trouble::TooLarge,
            };
            self.cut.unvalued.push((area, trouble));
            return Ok(());
        };
        self.guess(worker)?;
        let strong: Points = chains()
            .filter(|&(player, chain)| {
                self.share(player, chain) > CLEAR && board.liberties(chain).count() > weak
            })
            .map(|(_, chain)| chain)
            .collect();
        self.cut.assumed = self.cut.assumed | strong;
        if let Some(depth) = depth {
            let mut in_play = Points::default();
            for (player, chain) in chains()
                .filter(|&(player, chain)| !chain.meets(strong) && self.share(player, chain) >= -CLEAR)
            {
                let is_in_doubt = self.share(player, chain) <= CLEAR;
                in_play = in_play
                    | chain
                    | board.liberties(chain)
                    | if is_in_doubt { board.liberties(board.liberties(chain)) } else { Points::default() };
            }
            self.trim(area - strong, depth, in_play, if weak == 0 { board.all_stones() } else { *dead });
        }
        self.areas(worker, area, tries + 1)
    }

    /// Gives each player the points of an area that the other cannot reach in `depth` steps, except those `in_play`.
    /// A dead chain near what is left stays on the board with its liberties, unless it is among `removed`.
    fn trim(&mut self, area: Points, depth: u32, mut in_play: Points, removed: Points) {
        let (board, walls) = (&self.scene.board, self.walls());
        let dead: Points = board
            .chains()
            .filter(|&(player, chain)| chain.meets(area) && self.share(player, chain) < -CLEAR)
            .map(|(_, chain)| chain)
            .collect();
        let reach = |player: Player, steps: u32| {
            let (living, guarded) = (
                area & (board.stones[player] - dead),
                walls[player] - self.cut.territory[player] - self.cut.outside[player],
            );
            (0..steps).fold(living | guarded, |reached, _| {
                reached | board.around(reached) & (area - (board.stones[player.opponent()] - dead))
            })
        };
        let near = ByPlayer::from_fn(|player| reach(player, depth));
        let mut owned = ByPlayer::from_fn(|player| reach(player, 19) & (area - near[player.opponent()]));
        let shared = owned.0[0] & owned.0[1];
        for point in shared.each() {
            let loser = if self.ownership[point] > 0.0 { Player::Right } else { Player::Left };
            owned[loser] = owned[loser] - Points::single(point);
        }
        let is_whole = board.border.is_empty();
        for player in Player::BOTH {
            let doubtful = owned[player].each().filter(|&point| {
                (is_whole || shared.has(point))
                    && player.signed(self.ownership[point]) <= if shared.has(point) { CLEAR } else { 0.0 }
            });
            owned[player] = (owned[player] - doubtful.map(Points::single).collect() - board.stones[player])
                | board.stones[player.opponent()] & dead & area;
        }
        in_play = in_play | (area - owned.0[0] - owned.0[1]);
        for chain in board
            .pieces(dead & board.stones.0[0])
            .chain(board.pieces(dead & board.stones.0[1]))
            .collect::<Vec<_>>()
        {
            if !chain.meets(removed) && board.around(chain).meets(in_play) {
                in_play = in_play | chain | board.liberties(chain);
            }
        }
        for (player, space) in Player::BOTH
            .into_iter()
            .flat_map(|player| {
                board.pieces(owned[player] - (in_play - (removed & dead))).map(move |space| (player, space))
            })
            .collect::<Vec<_>>()
        {
            if space.meets(board.border) {
                self.cut.outside[player] = self.cut.outside[player] | space
            } else {
                self.claim(player, space, false)
            }
        }
        // A chain with a liberty in its own territory cannot be captured here.
        let walls = self.walls();
        let rooted: Points = Player::BOTH
            .into_iter()
            .map(|player| {
                board.chains_at(
                    board.around(walls[player]) & (area & (board.stones[player] - walls[player.opponent()])),
                )
            })
            .collect();
        self.cut.assumed = self.cut.assumed | rooted;
    }
}
