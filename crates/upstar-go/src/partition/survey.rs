//! Which stones and points of a large area can be taken for granted, by reading.
//!
//! A chain that seems alive is a wall only if it cannot be captured after the other player has filled the
//! neutral points and pushed in, and its group has two eyes even then. Everything that a successful attack
//! touches stays in play, and so does every point that both players can reach.

use upstar_value::{ByPlayer, Player, Result, Worker};

use super::Partition;
use super::studies::LARGE_WALL;
use crate::board::Goban;
use crate::points::{Layout, Points, Set};
use crate::reading::{Claim, Ownership, Proofs, Safety, Tactics};
use crate::record::Scene;

/// A point is on the frontier if both players reach it in so many steps.
const REACH: u32 = 2;
/// A share of the playouts beyond this makes a chain seem alive or dead, and a space seem territory.
pub(super) const CLEAR: f64 = 0.3;
/// A group with more empty points inside is taken to have two eyes, if it seems alive.
const AMPLE_EYE_SPACE: u32 = 14;
/// In a space with more empty points, an invasion is not read out.
const LARGEST_INVASION: u32 = 26;
/// A place with up to so many empty points in and round it is cheap to play out.
const CRAMPED: u32 = 4;
const STEPS_FOR_LIFE: u64 = 1_000_000;
const STEPS_FOR_DEATH: u64 = 4_000_000;
/// A dead chain keeps at most so many of its liberties in play.
const MOST_DEAD_LIBERTIES: usize = 4;
/// So small a space beside an open one is searched with it, since it may be a false eye.
const SMALL_SPACE: u32 = 2;

/// How much is taken for granted.
#[derive(Clone, Copy)]
pub(super) struct Level {
    /// A chain with up to so many liberties must stand an attack after its neutral ones are filled. Any
    /// other need only stand one now.
    weak_liberties: u32,
    /// Whether a group that seems alive must also show two eyes.
    tests_eyes: bool,
    /// A share of the playouts beyond this makes a chain seem alive or dead.
    clear: f64,
    /// Whether the territory behind a frontier is searched a step deeper.
    is_deep: bool,
}

pub(super) const LEVELS: [Level; 6] = [
    Level {
        weak_liberties: u32::MAX,
        tests_eyes: true,
        clear: CLEAR,
        is_deep: true,
    },
    Level {
        weak_liberties: 3,
        tests_eyes: true,
        clear: CLEAR,
        is_deep: true,
    },
    Level {
        weak_liberties: 3,
        tests_eyes: false,
        clear: CLEAR,
        is_deep: true,
    },
    Level {
        weak_liberties: 2,
        tests_eyes: false,
        clear: CLEAR,
        is_deep: true,
    },
    Level {
        weak_liberties: 0,
        tests_eyes: false,
        clear: CLEAR,
        is_deep: true,
    },
    Level {
        weak_liberties: 0,
        tests_eyes: false,
        clear: CLEAR / 2.0,
        is_deep: false,
    },
];

pub(super) struct Survey<'a> {
    pub(super) scene: &'a Scene,
    pub(super) cut: &'a Partition,
    pub(super) ownership: &'a Ownership,
    pub(super) area: Points,
    pub(super) level: Level,
}

/// What a survey takes for granted.
pub(super) struct Findings {
    safe: Points,
    /// Those of them that have not been read with their outside liberties filled.
    untested: Points,
    seem_dead: Points,
    territory: ByPlayer<Points>,
    /// The stones that seem alive.
    pub(super) living: Points,
    /// The places with so few empty points that stones there have to show their life.
    pub(super) cramped: Points,
    /// The points inside groups whose eyes are in doubt.
    pub(super) eye_space: Points,
    /// The points of each player's territory that the other reaches with one more step.
    pub(super) hinterland: ByPlayer<Points>,
}

impl Findings {
    pub(super) fn apply(&self, board: &Goban, cut: &mut Partition) {
        cut.assumed = cut.assumed | self.safe;
        cut.seem_dead = cut.seem_dead | self.seem_dead;
        cut.suspect = cut.suspect | self.untested | self.safe & cut.doubtful_eyes;
        cut.doubtful_eyes = cut.doubtful_eyes | self.eye_space;
        for owner in Player::BOTH {
            let outside = board.flood(
                self.territory[owner] & (board.border | board.around(cut.outside[owner])),
                self.territory[owner],
            );
            cut.outside[owner] = cut.outside[owner] | outside;
            cut.territory[owner] = cut.territory[owner] | (self.territory[owner] - outside);
            cut.assumed_territory = cut.assumed_territory | (self.territory[owner] - outside);
        }
    }
}

impl Survey<'_> {
    fn board(&self) -> &Goban {
        &self.scene.board
    }

    /// What can be taken for granted.
    pub(super) fn run(&self, worker: &mut Worker, proofs: &mut Proofs) -> Result<Findings> {
        let board = self.board();
        let mut dead = self.dead_stones();
        for owner in Player::BOTH {
            dead = dead | self.doomed_invaders(worker, proofs, owner, dead)?;
        }
        let living = ByPlayer::from_fn(|player| board.stones[player] - dead);
        let near = ByPlayer::from_fn(|player| self.reach(player, dead, REACH));
        let owned = ByPlayer::from_fn(|player| self.owned(player, dead, near));

        let spaces = self.area - living[Player::Left] - living[Player::Right];
        let mut in_play = spaces - owned[Player::Left] - owned[Player::Right];
        let mut eye_space = Points::default();
        for defender in Player::BOTH {
            let attacked = self.under_attack(worker, defender, dead)?;
            eye_space =
                eye_space | self.unsettled_groups(worker, proofs, defender, dead, attacked)?;
            in_play = in_play | attacked | eye_space;
        }
        let sekis = self.possible_sekis(dead);
        let eye_space = eye_space | sekis;
        let in_play = self.with_surroundings(in_play | sekis, dead, owned);

        let safe = (self.area & board.all_stones()) - dead - in_play;
        let is_untested = |&(owner, chain): &(Player, Points)| {
            let liberties = board.liberties(chain);
            chain.meets(safe)
                && liberties.count() > self.level.weak_liberties
                && liberties.meets(self.outside_liberties(owner, dead))
        };
        let is_cramped =
            |place: &Points| (board.liberties(*place) | *place & board.empty()).count() <= CRAMPED;
        Ok(Findings {
            safe,
            untested: board
                .chains()
                .filter(is_untested)
                .map(|(_, chain)| chain)
                .collect(),
            seem_dead: dead & self.area,
            living: self.living_stones(dead),
            cramped: board.pieces(in_play).filter(is_cramped).collect(),
            eye_space,
            hinterland: ByPlayer::from_fn(|owner| {
                self.reach(
                    owner.opponent(),
                    dead,
                    REACH + u32::from(self.level.is_deep),
                )
            }),
            territory: ByPlayer::from_fn(|player| owned[player] - in_play),
        })
    }

    /// The stones that are marked dead, are counted so already, or seem so.
    fn dead_stones(&self) -> Points {
        let board = self.board();
        let seems_dead = |&(player, chain): &(Player, Points)| {
            chain.meets(self.area) && self.ownership.share(player, chain) < -self.level.clear
        };
        let outside =
            Player::BOTH.map(|player| self.cut.outside[player] & board.stones[player.opponent()]);
        let guessed = board.chains().filter(seems_dead).map(|(_, chain)| chain);
        guessed
            .chain(outside)
            .chain([self.scene.dead, self.cut.dead(board)])
            .collect()
    }

    fn living_stones(&self, dead: Points) -> Points {
        let living = self
            .board()
            .chains()
            .filter(|&(owner, chain)| self.ownership.share(owner, chain) > CLEAR);
        living.map(|(_, chain)| chain).collect::<Points>() - dead
    }

    /// The stones in doubt that cannot make two eyes among the owner's living stones, even if they start.
    fn doomed_invaders(
        &self,
        worker: &mut Worker,
        proofs: &mut Proofs,
        owner: Player,
        dead: Points,
    ) -> Result<Points> {
        let board = self.board();
        let invader = owner.opponent();
        let alive = |player: Player, least: f64| -> Points {
            let chains = board.chains_among(board.stones[player]);
            chains
                .filter(|&chain| self.ownership.share(player, chain) > least)
                .collect()
        };
        let walls = alive(owner, CLEAR);
        let outside = alive(invader, 2.0 * CLEAR) | self.cut.safe() & board.stones[invader];
        let frontier = board.liberties(outside);
        let mut doomed = Points::default();
        for space in board.pieces(board.points - walls - outside - frontier) {
            let invaders = (space & board.stones[invader] & self.area) - dead;
            let is_shut_in = !board.around(space & board.stones[invader]).meets(frontier)
                && !space.meets(board.border);
            if invaders.is_empty()
                || !is_shut_in
                || (space & board.empty()).count() > LARGEST_INVASION
            {
                continue;
            }
            let claim = Claim {
                owner,
                chains: Points::default(),
                space,
                anchors: board.around(space) - space,
                keeps_space: true,
            };
            if proofs.test(worker, board, claim, STEPS_FOR_DEATH)? == Safety::Proved {
                doomed = doomed | invaders;
            }
        }
        Ok(doomed)
    }

    /// The points that a player's living stones get to in so many steps. A dead chain of that player is
    /// crossed in one.
    fn reach(&self, player: Player, dead: Points, steps: u32) -> Points {
        let board = self.board();
        let revivable = (dead - self.scene.dead) & board.stones[player];
        let passable = board.empty() | dead;
        let mut reached = board.stones[player] - dead;
        for _ in 0..steps {
            reached = board.flood(
                reached | board.around(reached) & (passable - revivable),
                revivable,
            );
        }
        reached
    }

    /// The points of the area that seem a player's, and that the other player is not `near`.
    fn owned(&self, player: Player, dead: Points, near: ByPlayer<Points>) -> Points {
        let board = self.board();
        let spaces = (board.empty() | dead) & self.area;
        let beyond = spaces - near[player.opponent()];
        let likely = self.ownership.owned(player, beyond & near[player], 0.0);
        let clear = self.ownership.owned(player, beyond - near[player], CLEAR);
        // The playouts are rough, so a closed space is judged as a whole.
        let enemies = board.stones[player.opponent()] - dead;
        let is_closed = |space: &Points| {
            let has_prisoners = space.meets(dead & board.stones[player.opponent()]);
            !board.around(*space).meets(enemies)
                && (has_prisoners || self.ownership.share(player, *space) > CLEAR)
        };
        let closed: Points = board
            .pieces(board.empty() | dead)
            .filter(is_closed)
            .collect();
        let marked = self.scene.dead & board.stones[player.opponent()] & self.area;
        ((likely | clear | closed & spaces) - board.stones[player] - self.scene.dead) | marked
    }

    /// The points that the attacker can fill: the liberties of living stones, and the neutral points a step further.
    fn outside_liberties(&self, defender: Player, dead: Points) -> Points {
        let attacker = defender.opponent();
        let board = self.board();
        let first = self.reach(attacker, dead, 1);
        // Stones that seem dead, but are joined on the way, bring their own liberties.
        let second = self.reach(attacker, dead, 2) & board.empty();
        let revived = first & dead & board.stones[attacker];
        let neutral = (second - self.ownership.owned(defender, second, 2.0 * CLEAR))
            | board.liberties(revived);
        let third = board.liberties(neutral);
        (first | neutral | (third - self.ownership.owned(defender, third, CLEAR))) & board.empty()
    }

    /// The board after the attacker has filled some points. The defender's chains that have no liberty left are
    /// the attacker's too, unless they are `safe`.
    fn filled(&self, defender: Player, points: Points, safe: Points) -> Goban {
        let mut filled = Goban {
            ko: None,
            ..self.board().clone()
        };
        filled.set(self.scene.dead, None);
        filled.set(points, Some(defender.opponent()));
        let own = filled.stones[defender];
        let breathing = own & (filled.around(filled.empty()) | filled.border | safe);
        filled.set(
            own - filled.flood(breathing, own),
            Some(defender.opponent()),
        );
        filled
    }

    /// The defender's chains that can be captured, now or on the filled board, and the points where that happens.
    fn under_attack(&self, worker: &mut Worker, defender: Player, dead: Points) -> Result<Points> {
        let board = self.board();
        let living = (board.stones[defender] & self.area) - dead;
        let is_weak = |chain: &Points| board.liberties(*chain).count() <= self.level.weak_liberties;
        let weak: Points = board.chains_among(living).filter(is_weak).collect();
        let strong = (board.stones[defender] - dead) - weak;

        let near = board.liberties(weak) | board.liberties(board.liberties(weak));
        let filled = self.filled(
            defender,
            self.outside_liberties(defender, dead) & near,
            strong,
        );
        let immortal = filled.stones[defender.opponent()] - dead;
        let later = attacks(
            worker,
            &filled,
            defender,
            weak & filled.stones[defender],
            immortal,
        )?;

        let present = self.filled(defender, Points::default(), strong);
        let now = attacks(
            worker,
            &present,
            defender,
            living - weak,
            self.cut.safe() & immortal,
        )?;
        Ok((now | later | (weak - filled.stones[defender])) & self.area)
    }

    /// The stones and the inner points of the defender's groups that do not surely have two eyes.
    fn unsettled_groups(
        &self,
        worker: &mut Worker,
        proofs: &mut Proofs,
        defender: Player,
        dead: Points,
        attacked: Points,
    ) -> Result<Points> {
        let filled = self.filled(
            defender,
            self.outside_liberties(defender, dead),
            self.cut.safe(),
        );
        let enemies = filled.stones[defender.opponent()];
        let outside = filled.flood(enemies - dead, enemies);
        let mut unsettled = Points::default();
        for group in filled.pieces(filled.points - outside) {
            let stones = (group & filled.stones[defender]) - dead;
            let chains = stones - attacked;
            if !stones.meets(self.area)
                || stones.meets(self.cut.safe())
                || group.meets(filled.border)
            {
                continue;
            }
            let seems_alive = self.ownership.share(defender, stones) > self.level.clear;
            let is_small = (group & filled.empty()).count() <= AMPLE_EYE_SPACE;
            // A group that is all under attack is in play already, and lives by connecting or capturing.
            let safety = if seems_alive && (!self.level.tests_eyes || chains.is_empty()) {
                Safety::Unknown
            } else if chains.is_empty() {
                Safety::Refuted
            } else if is_small {
                let anchors = Points::default();
                let claim = Claim {
                    owner: defender,
                    chains,
                    space: group - chains,
                    anchors,
                    keeps_space: false,
                };
                proofs.test(worker, &filled, claim, STEPS_FOR_LIFE)?
            } else {
                Safety::Unknown
            };
            if safety == Safety::Refuted || safety == Safety::Unknown && !seems_alive {
                // Where life is in doubt, so is every move at the edge of the eye space.
                let edge = if seems_alive {
                    Points::default()
                } else {
                    self.board().liberties(group)
                };
                unsettled = unsettled | group | edge;
            }
        }
        Ok(unsettled & self.area)
    }

    /// The chains that seem dead but cannot be approached, with the chains round them and all their liberties.
    fn possible_sekis(&self, dead: Points) -> Points {
        let board = self.board();
        let mut sekis = Points::default();
        for (owner, chain) in board
            .chains()
            .filter(|(_, chain)| chain.meets((dead - self.scene.dead) & self.area))
        {
            let is_approach = |point: usize| {
                let after = board.with_move(owner.opponent(), point, Points::default());
                after.is_some_and(|after| {
                    let captor = after.chains_at(Points::single(point));
                    after.liberties(captor).count() > 1
                        || !after.all_stones().meets(chain)
                        || captor.count() == 1
                })
            };
            let liberties = board.liberties(chain);
            if chain.count() > 1 && !liberties.each().any(is_approach) {
                let captors = board.chains_at(board.around(liberties));
                sekis = sekis | captors | board.liberties(captors);
            }
        }
        sekis & self.area
    }

    /// Some points in play, with what they cannot be searched without: the liberties of their chains, the
    /// dead chains beside them, and small spaces that would be left over.
    fn with_surroundings(&self, points: Points, dead: Points, owned: ByPlayer<Points>) -> Points {
        let board = self.board();
        let chains = board.chains_at(points) - dead;
        let mut in_play = points | chains | board.liberties(chains);
        // A chain is no refuge for one in play unless it keeps two liberties of its own.
        for owner in Player::BOTH {
            let stones = board.stones[owner] & self.area;
            let refuges = board.around(board.liberties(chains & stones)) & (stones - dead - chains);
            for refuge in board.chains_among(board.chains_at(refuges)) {
                let liberties = board.liberties(refuge);
                if liberties.count() <= self.level.weak_liberties.max(2)
                    && (liberties - in_play).count() < 2
                {
                    in_play = in_play | refuge | liberties;
                }
            }
        }
        // A large chain is worth saving from a step further away.
        let near = board.chains_at(board.around(board.liberties(in_play)) & dead);
        let large: Points = board
            .chains_among(near)
            .filter(|chain| chain.count() >= LARGE_WALL)
            .collect();
        let saviours = Player::BOTH
            .map(|owner| large & board.stones[owner] & self.reach(owner, dead, REACH + 1));
        let large = saviours.into_iter().collect();
        let touched =
            (board.chains_at((in_play | board.around(in_play)) & dead) | large) - self.scene.dead;
        for chain in board.chains_among(touched & self.area) {
            let liberties = board.liberties(chain);
            let nearest = (liberties & board.around(in_play)) - in_play;
            let wanted = MOST_DEAD_LIBERTIES.saturating_sub((liberties & in_play).count() as usize);
            let more = nearest
                .each()
                .chain((liberties - in_play - nearest).each())
                .take(wanted);
            in_play = in_play | chain | more.map(Points::single).collect();
        }
        let walls = self.cut.walls(board);
        let safe = (board.all_stones() - dead) - in_play;
        for owner in Player::BOTH {
            let anchors = walls[owner] | safe & board.stones[owner];
            for space in board.pieces(owned[owner] - in_play) {
                let is_small = space.count() <= SMALL_SPACE && board.around(space).meets(in_play);
                let is_adrift = !board.around(space).meets(anchors) && !space.meets(board.border);
                if (is_small && !board.around(space).meets(walls[owner] - safe)) || is_adrift {
                    in_play = in_play | space;
                }
            }
        }
        (in_play & self.area) - self.scene.dead
    }
}

/// Those of some chains that can be captured, and the points where that happens.
fn attacks(
    worker: &mut Worker,
    board: &Goban,
    defender: Player,
    targets: Points,
    immortal: Points,
) -> Result<Points> {
    let mut tactics = Tactics::new(defender.opponent(), immortal, targets);
    let mut attacked = Points::default();
    for chain in board.chains_among(targets) {
        if let Some(attack) = tactics.attack(worker, board, chain)? {
            attacked = attacked | attack.moves | attack.victims & targets;
        }
    }
    Ok(attacked)
}
