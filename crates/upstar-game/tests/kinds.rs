//! Each kind's theory, held against a plain search that knows only the interface's moves.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use upstar_game::{DotsAndBoxes, Game, GameTree, Identity, Nimstring, Progress, Referee};
use upstar_rules::goal::GOAL_GAMES;
use upstar_rules::graph::{Graph, Style};
use upstar_rules::heap::HeapRules;
use upstar_rules::{Argument, Arguments};
use upstar_solve::loony::Boxes;
use upstar_solve::{Engine, Part, Position};
use upstar_value::loopy::Loopy;
use upstar_value::{Budget, Player};

/// A position and the player to move.
type State = (Identity, Player);

struct Node {
    game: Game,
    mover: Player,
    /// Each move's words, and the node that it leads to.
    moves: Vec<(String, usize)>,
    winner: Option<Player>,
}

/// Every state that play can reach, whoever starts.
fn explore(referee: &mut Referee, start: &Game) -> Vec<Node> {
    let mut numbers: HashMap<State, usize> = HashMap::new();
    let mut waiting = Vec::new();
    let mut number = |referee: &mut Referee, waiting: &mut Vec<_>, game: Game, mover| {
        let state = (game.identity(referee).unwrap(), mover);
        *numbers.entry(state).or_insert_with(|| {
            waiting.push((game, mover));
            waiting.len() - 1
        })
    };
    for first in Player::BOTH {
        number(referee, &mut waiting, start.clone(), first);
    }
    let mut nodes = Vec::new();
    while let Some((game, mover)) = waiting.get(nodes.len()).cloned() {
        let mut moves = Vec::new();
        for made in game.moves(referee, mover).unwrap() {
            moves.push((
                made.text,
                number(referee, &mut waiting, made.next, made.to_move),
            ));
        }
        let winner = game.final_winner(mover).filter(|_| moves.is_empty());
        nodes.push(Node {
            game,
            mover,
            moves,
            winner,
        });
    }
    nodes
}

/// Marks wins until nothing changes. What is left is drawn.
fn find_winners(nodes: &mut [Node]) {
    loop {
        let mut has_changed = false;
        for index in (0..nodes.len()).rev() {
            let Node { mover, moves, .. } = &nodes[index];
            let mut results = moves.iter().map(|&(_, next)| nodes[next].winner);
            let winner = if results.clone().any(|winner| winner == Some(*mover)) {
                Some(*mover)
            } else if !moves.is_empty() && results.all(|w| w == Some(mover.opponent())) {
                Some(mover.opponent())
            } else {
                continue;
            };
            has_changed |= nodes[index].winner != winner;
            nodes[index].winner = winner;
        }
        if !has_changed {
            return;
        }
    }
}

/// Compares the winner, the winning moves and the drawing moves in every state.
fn check(referee: &mut Referee, start: &Game) {
    let mut nodes = explore(referee, start);
    find_winners(&mut nodes);
    for node in &nodes {
        let Node { game, mover, .. } = node;
        let place = format!(
            "{:?}, {mover} at {:?}",
            start.label(),
            game.state(referee.solver())
        );
        let plain_moves = |winner| {
            let moves = node
                .moves
                .iter()
                .filter(|(_, next)| nodes[*next].winner == winner);
            sorted(moves.map(|(text, _)| text.clone()))
        };
        assert_eq!(
            game.winner(referee, *mover).unwrap(),
            node.winner,
            "{place}"
        );

        let winning = game.winning_moves(referee, *mover).unwrap();
        let texts = sorted(winning.iter().map(|winning| winning.made.text.clone()));
        assert_eq!(texts, plain_moves(Some(*mover)), "{place}");
        if let Some(best) = winning.first() {
            assert_eq!(best.progress, Progress::Nearer, "{place}");
        }

        let drawing = game.moves_with_result(referee, *mover, None).unwrap();
        let texts = sorted(drawing.into_iter().map(|made| made.text));
        assert_eq!(texts, plain_moves(None), "{place}");
    }
}

fn sorted(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut texts = Vec::from_iter(texts);
    texts.sort();
    texts
}

fn check_seeded(count: usize, make: impl Fn(&mut Referee, &mut Rng) -> Game) {
    let engine = Engine::default();
    let budget = Budget::unlimited();
    let mut solver = engine.solver(&budget);
    let referee = &mut Referee::new(&mut solver);
    let mut rng = Rng::with_seed(19);
    for _ in 0..count {
        let game = make(referee, &mut rng);
        check(referee, &game);
    }
}

fn sum(referee: &mut Referee, terms: &[Game]) -> Game {
    upstar_game::sum(referee.solver(), terms).unwrap()
}

fn built_in(name: &str, arguments: &[Argument]) -> Position {
    let rulesets = upstar_library::rulesets();
    let entry = rulesets.iter().find(|entry| entry.name == name).unwrap();
    let setup = (entry.build)(Arguments(arguments)).unwrap();
    Part::from_setup(name, setup).into()
}

fn kayles(heap: u64) -> Position {
    let rules = Arc::new(HeapRules::from_code("0.77").unwrap());
    Part::from_heap("kayles", rules, heap).into()
}

fn clobber(rng: &mut Rng) -> Position {
    let strip = (0..5).map(|_| *rng.choice(&['x', 'x', 'o', 'o', '.']).unwrap());
    built_in("clobber", &[Argument::Text(strip.collect())])
}

/// A board of up to four boxes, with up to eight free lines.
fn boxes(rng: &mut Rng) -> Boxes {
    let mut board = Boxes::with_lines(rng.usize(1..=2), 2, "").unwrap();
    let mut lines = board.free_lines();
    rng.shuffle(&mut lines);
    board.drawn.extend(lines.into_iter().skip(rng.usize(3..=8)));
    board
}

fn edges(rng: &mut Rng, count: usize, link: char, colours: &[&str]) -> String {
    let edge = |_| {
        let colour = rng.choice(colours).unwrap();
        format!(" {}{link}{}{colour}", rng.u8(..4), rng.u8(..4))
    };
    format!("0{link}1") + &(0..count).map(edge).collect::<String>()
}

#[test]
fn normal_and_misere_sums() {
    for make in [Game::normal as fn(Position) -> Game, Game::misere] {
        check_seeded(15, |referee, rng| {
            sum(referee, &[make(clobber(rng)), make(kayles(rng.u64(..5)))])
        });
    }
}

#[test]
fn games_with_a_goal() {
    let games: [(&str, &[u64]); 3] = [("hex", &[2]), ("y", &[3]), ("in_a_row", &[2, 3, 3])];
    for (name, numbers) in games {
        let entry = GOAL_GAMES.iter().find(|entry| entry.name == name).unwrap();
        let arguments = Vec::from_iter(numbers.iter().copied().map(Argument::Whole));
        let position = (entry.build)(Arguments(&arguments)).unwrap();
        check_seeded(1, |_, _| Game::positional(name, position.clone()));
    }
}

#[test]
fn dots_and_boxes_with_a_running_score() {
    check_seeded(25, |_, rng| Game::new(DotsAndBoxes::new("", boxes(rng))));
}

#[test]
fn sums_with_entailing_and_complimenting_moves() {
    check_seeded(25, |referee, rng| {
        let strings = if rng.bool() {
            Nimstring::on_board("board", boxes(rng))
        } else {
            let text = edges(rng, 4, '-', &[""]);
            Nimstring::on_graph(&text, Graph::read(&text, Style::Grounded).unwrap())
        };
        let terms = [
            Game::top_entails(vec![rng.u64(..5)]),
            Game::nimstring(strings),
            Game::normal(kayles(rng.u64(..3))),
        ];
        sum(referee, &terms)
    });
    check_seeded(6, |_, rng| {
        Game::top_entails(vec![rng.u64(..8), rng.u64(..5)])
    });
}

fn token(rng: &mut Rng) -> Game {
    let graph = edges(rng, 5, '>', &["", ":L", ":R"]);
    Game::loopy(built_in(
        "token",
        &[Argument::Text(graph), Argument::Whole(0)],
    ))
}

#[test]
fn loopy_positions_and_values() {
    check_seeded(40, |_, rng| token(rng));
    check_seeded(20, |referee, rng| {
        let name = rng.choice(["on", "off", "over", "under", "upon"]).unwrap();
        let value = Game::from_loopy_value(Loopy::named(name).unwrap());
        sum(referee, &[value, Game::normal(clobber(rng))])
    });
}

#[test]
fn the_tree_of_a_loopy_game_has_no_cycle() {
    check_seeded(40, |referee, rng| {
        let game = token(rng);
        let tree = GameTree::new(referee, &game, 100, &|_, _| Ok(true))
            .unwrap()
            .unwrap();
        let mut layer = vec![0];
        for _ in &tree.nodes {
            let options = layer
                .iter()
                .flat_map(|&node| tree.nodes[node].options.0.concat());
            layer = options.collect();
            layer.sort_unstable();
            layer.dedup();
        }
        assert_eq!(layer, [0; 0]);
        game
    });
}
