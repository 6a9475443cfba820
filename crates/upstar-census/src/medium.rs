//! What a ruleset is played on. A ruleset may be any expression, so that is found by trial.

use upstar_game::{Error, Game, Result, Scene};
use upstar_rules::graph::Style;
use upstar_rules::{Content, Diagram, Letters, Tiling};
use upstar_solve::Solver;

use crate::ruleset::{Rules, Setting, placed};

/// The letters for a line of Dots-and-Boxes.
pub(crate) const DRAWN: char = '-';
pub(crate) const NOT_DRAWN: char = '.';

const ONE_BOX: Setting = Setting::Text("+ +/   /+ +");

/// The settings that are tried, in order. Rules may fail at 1 and not at other sizes; the sweep
/// will then tell of that.
const TRIALS: [Setting; 11] = [
    Setting::Text("."),
    Setting::Text("T"),
    Setting::Text("LR"),
    Setting::Text("0-1"),
    Setting::Numbers(&[1]),
    Setting::Numbers(&[1, 1]),
    Setting::Numbers(&[0]),
    Setting::Numbers(&[0, 0]),
    Setting::Numbers(&[10]),
    Setting::Numbers(&[10, 10]),
    ONE_BOX,
];

/// What a ruleset is played on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    /// Strips and rectangles.
    Board(Letters),
    /// Rows of 1, 2, 3, … cells, as in Y.
    Triangle(Letters),
    /// The dots and lines of Dots-and-Boxes.
    Dots,
    /// Hackenbush strings and pictures.
    Stalk,
    Graph,
    /// One number.
    Heap,
    /// Two numbers.
    Pair,
}

impl Medium {
    /// What a game shows of its ruleset's medium, given what it was made from.
    fn shown_by(game: &Game, setting: Setting) -> Option<Medium> {
        let scene = game.parts().into_iter().next().and_then(|part| part.scene);
        match (setting, scene) {
            (_, Some(Scene::Dots(_))) => Some(Medium::Dots),
            (Setting::Numbers([_]), _) => Some(Medium::Heap),
            (Setting::Numbers(_), _) => Some(Medium::Pair),
            (Setting::Text(_), Some(Scene::Diagram(diagram))) => match &*diagram {
                Diagram::Board(board) if board.tiling == Tiling::Triangle => {
                    Some(Medium::Triangle(board.letters()))
                }
                Diagram::Board(board) => Some(Medium::Board(board.letters())),
                Diagram::Graph(graph) if graph.style == Style::Grounded => Some(Medium::Stalk),
                Diagram::Graph(_) => Some(Medium::Graph),
                Diagram::Heaps(_) | Diagram::Cakes(_) => None,
            },
            (Setting::Text(_), None) => None,
        }
    }

    pub(crate) fn is_numbers(self) -> bool {
        matches!(self, Medium::Heap | Medium::Pair)
    }

    /// The one spelling of a letter, if it is a letter of this medium.
    pub(crate) fn standard(self, letter: char) -> Option<char> {
        match (self, letter.to_ascii_uppercase()) {
            (Medium::Board(letters) | Medium::Triangle(letters), _) => {
                letters.read(letter).map(|content| symbol(letters, content))
            }
            (Medium::Dots, '-' | '|') => Some(DRAWN),
            (Medium::Dots, '.' | '_') => Some(NOT_DRAWN),
            (Medium::Graph, '.' | '_') => Some('.'),
            (Medium::Graph, 'B' | 'L' | 'X') => Some('B'),
            (Medium::Graph, 'R' | 'O') => Some('R'),
            (Medium::Stalk, 'B' | 'L') => Some('L'),
            (Medium::Stalk, 'R') => Some('R'),
            (Medium::Stalk, 'G' | 'E') => Some('G'),
            _ => None,
        }
    }
}

/// By custom, Left's and Right's pieces (`L`, `R`) and coins (`H`, `T`) are written in capitals.
fn symbol(letters: Letters, content: Content) -> char {
    let pieces = letters.piece_symbols();
    if pieces.contains(&'l') || pieces.contains(&'h') {
        letters.symbol(content).to_ascii_uppercase()
    } else {
        letters.symbol(content)
    }
}

/// A ruleset's medium, and a position that showed it.
pub(crate) struct Probe {
    pub(crate) medium: Medium,
    pub(crate) game: Game,
}

impl Probe {
    /// The first trial that makes a position.
    pub(crate) fn new(solver: &mut Solver, rules: Rules) -> Result<Probe> {
        for (index, &setting) in TRIALS.iter().enumerate() {
            if let Some(probe) = Probe::at(solver, rules, setting)? {
                return probe.preferring_finite(solver, rules, &TRIALS[index + 1..]);
            }
        }
        let cause = "this makes no position of a board, a graph or a heap";
        Err(match rules.apply(solver, TRIALS[0]) {
            Err(error) => placed(error, cause),
            Ok(_) => Error::input(cause).with_hint(
                "give a ruleset like clobber, or an expression in p like \
                 dawson_pawns(p, compulsory=true)",
            ),
        })
    }

    /// A position on dots, if the ruleset has any. Nimstring has those as well as graphs.
    pub(crate) fn on_dots(solver: &mut Solver, rules: Rules) -> Result<Option<Probe>> {
        let probe = Probe::at(solver, rules, ONE_BOX)?;
        Ok(probe.filter(|probe| probe.medium == Medium::Dots))
    }

    fn at(solver: &mut Solver, rules: Rules, setting: Setting) -> Result<Option<Probe>> {
        let Some(game) = rules.try_on(solver, setting)? else {
            return Ok(None);
        };
        Ok(Medium::shown_by(&game, setting).map(|medium| Probe { medium, game }))
    }

    /// A position in which play must end says where its rules came from, so it serves better.
    fn preferring_finite(
        self,
        solver: &mut Solver,
        rules: Rules,
        others: &[Setting],
    ) -> Result<Probe> {
        if !self.game.may_be_endless() {
            return Ok(self);
        }
        for &setting in others {
            if let Some(other) = Probe::at(solver, rules, setting)?
                && other.medium == self.medium
                && !other.game.may_be_endless()
            {
                return Ok(other);
            }
        }
        Ok(self)
    }
}
