//! Statements and expressions. The grammar heads the parent module.

use upstar_value::{Limit, Player, Worker, Working};

use super::cursor::{Parser, check_nesting};
use super::literal::{is_down, is_numeral};
use super::plain::{self, CLOSE_QUOTE, OPEN_QUOTE};
use super::{Argument, Clause, Name, Node, NodeId, Operator, Statement, Tree};
use crate::{Error, Result};

pub const KEYWORDS: &[&str] = &["and", "else", "for", "if", "in", "let", "not", "or", "then"];

/// About the most memory that parsing takes for each byte of text.
const BYTES_PER_BYTE: usize = 48;

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 7;
const PRODUCT: u8 = 8;

/// Where one spelling begins another, the longer comes first.
const OPERATORS: &[(&str, Operator, u8)] = &[
    ("or", Operator::Or, 1),
    ("and", Operator::And, 2),
    ("==", Operator::Equal, COMPARISON),
    ("!=", Operator::NotEqual, COMPARISON),
    ("<=", Operator::AtMost, COMPARISON),
    (">=", Operator::AtLeast, COMPARISON),
    ("<>", Operator::Confused, COMPARISON),
    ("<", Operator::Less, COMPARISON),
    (">", Operator::Greater, COMPARISON),
    ("..", Operator::Range, 5),
    ("xor", Operator::Xor, 6),
    ("&", Operator::Sides, 6),
    ("*", Operator::Times, PRODUCT),
    ("/", Operator::Over, PRODUCT),
    ("%", Operator::Mod, PRODUCT),
    ("mod", Operator::Mod, PRODUCT),
    ("div", Operator::Div, PRODUCT),
];

pub fn parse(worker: &mut Worker, source: &str) -> Result<(Tree, Statement)> {
    if source.len() as u64 > Limit::MAX_TEXT {
        return Err(Error::too_large(format!(
            "a statement has at most {} MB",
            Limit::MAX_TEXT >> 20
        )));
    }
    let lease = worker.store().meter().lease();
    lease.grow(source.len() * 6, worker.budget())?;
    let plain = plain::rewrite(source)?;
    check_nesting(&plain)?;
    lease.grow(source.len() * BYTES_PER_BYTE, worker.budget())?;
    let mut parser = Parser {
        worker,
        source,
        plain: &plain,
        position: 0,
        nodes: Vec::new(),
    };
    let statement = parser.statement()?;
    if !parser.ahead().is_empty() {
        return Err(parser.unexpected("the end of the line"));
    }
    Ok((
        Tree {
            nodes: parser.nodes,
        },
        statement,
    ))
}

pub fn parse_expression(worker: &mut Worker, source: &str) -> Result<(Tree, NodeId)> {
    match parse(worker, source)? {
        (tree, Statement::Expression(root)) => Ok((tree, root)),
        _ => Err(Error::input("expected an expression")),
    }
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS
        .iter()
        .any(|keyword| keyword.eq_ignore_ascii_case(word))
}

impl Parser<'_, '_> {
    fn statement(&mut self) -> Result<Statement> {
        if self.ahead().is_empty() {
            return Ok(Statement::Blank);
        }
        let head = self
            .ahead()
            .trim_start_matches(|c: char| c.is_alphanumeric() || " _(),".contains(c));
        if self.word().is_empty()
            || !head.starts_with('=')
            || head.starts_with("==")
            || !self.is_definition(head)
        {
            return Ok(Statement::Expression(self.expression()?));
        }
        let name = self.new_name()?;
        let mut parameters = None;
        if self.eat("(") {
            let (names, opening) = (parameters.insert(Vec::new()), self.position - 1);
            while !self.ahead().starts_with(')') && (names.is_empty() || self.eat(",")) {
                let (start, parameter) = (self.skip_spaces(), self.new_name()?);
                self.worker.handle(size_of_val(&names[..]))?;
                if names.contains(&parameter) {
                    return Err(
                        self.error_from(start, format!("the parameter {parameter} is named twice"))
                    );
                }
                names.push(parameter);
            }
            self.close(")", opening)?;
        }
        let body = self.assigned_value()?;
        Ok(match parameters {
            Some(parameters) => Statement::Definition(name, parameters, body),
            None => Statement::Assignment(name, body),
        })
    }

    /// Whether what stands before `rest` is one name, alone or with one closed pair of parentheses.
    fn is_definition(&self, rest: &str) -> bool {
        let ahead = self.ahead();
        let between = ahead[self.word().len()..ahead.len() - rest.len()].trim();
        let inside = between
            .strip_prefix('(')
            .and_then(|between| between.strip_suffix(')'));
        between.is_empty() || inside.is_some_and(|inside| !inside.contains(['(', ')']))
    }

    fn assigned_value(&mut self) -> Result<NodeId> {
        if self.eat("=") {
            self.expression()
        } else {
            Err(self.unexpected("`=`"))
        }
    }

    fn new_name(&mut self) -> Result<Name> {
        let (start, word) = (self.skip_spaces(), self.word());
        if word.is_empty() {
            return Err(self.unexpected("a name"));
        }
        self.position += word.len();
        if is_down(word) || is_keyword(word) {
            let reason = if is_down(word) {
                "v is the game down"
            } else {
                "it is a keyword"
            };
            return Err(self
                .error_from(start, format!("{word} is reserved: {reason}"))
                .with_hint("choose another name"));
        }
        Ok(word.into())
    }

    pub(super) fn expression(&mut self) -> Result<NodeId> {
        self.deeper(|parser| {
            let start = parser.skip_spaces();
            let node = if parser.eat_keyword("let") {
                let mut bindings = Vec::new();
                while bindings.is_empty() || parser.eat(",") {
                    bindings.push((parser.new_name()?, parser.assigned_value()?));
                }
                parser.expect_keyword("in")?;
                Node::Let(bindings, parser.expression()?)
            } else if parser.eat_keyword("if") {
                let test = parser.expression()?;
                parser.expect_keyword("then")?;
                let yes = parser.expression()?;
                parser.expect_keyword("else")?;
                Node::If(test, yes, parser.expression()?)
            } else {
                return parser.binary(0);
            };
            Ok(parser.push(node, start))
        })
    }

    /// An expression whose operators all bind at least as tightly as `least`.
    fn binary(&mut self, least: u8) -> Result<NodeId> {
        let start = self.skip_spaces();
        let mut left = if least <= NOT && self.eat_keyword("not") {
            let inner = self.deeper(|parser| parser.binary(NOT))?;
            self.push(Node::Not(inner), start)
        } else {
            self.operand(false)?
        };
        let (mut last_level, mut last_factor) = (u8::MAX, left);
        loop {
            if least <= SUM && self.ahead().starts_with(['+', '-']) {
                left = self.sum(left, start)?;
                continue;
            }
            let (ahead, word) = (self.ahead(), self.word());
            let is_next = |sign: &str| {
                if word.is_empty() {
                    ahead.starts_with(sign)
                } else {
                    word.eq_ignore_ascii_case(sign)
                }
            };
            let Some(&(sign, operator, level)) = OPERATORS.iter().find(|(sign, ..)| is_next(sign))
            else {
                break;
            };
            if level < least {
                break;
            }
            let sign_start = self.skip_spaces();
            self.position += sign.len();
            self.check_operator(
                sign_start,
                operator,
                level == COMPARISON && last_level == COMPARISON,
            )?;
            let right = match level {
                PRODUCT => self.operand(operator != Operator::Times)?,
                _ => self.binary(level + 1)?,
            };
            if operator == Operator::Times {
                self.check_product(last_factor, sign_start, right)?;
            }
            (left, last_level, last_factor) = (
                self.push(Node::Binary(operator, left, right), start),
                level,
                right,
            );
        }
        Ok(left)
    }

    fn check_operator(&mut self, start: usize, operator: Operator, is_chained: bool) -> Result<()> {
        let (message, hint) = match operator {
            _ if is_chained => ("comparisons do not chain", "write a < b and b < c"),
            Operator::Times
                if self.rest().starts_with('*') && !self.plain.text[..start].ends_with(' ') =>
            {
                ("there is no ** operator", "for a power, write pow(2, 30)")
            }
            Operator::Times
                if self.ahead().is_empty()
                    || self.ahead().starts_with([')', ',', '|', '}', ']']) =>
            {
                (
                    "this * has nothing to multiply by",
                    "to add a star to a name or a bracket, write G + *",
                )
            }
            Operator::Sides if self.rest().starts_with('&') => (
                "there is no && operator",
                "logic is written with the words and, or, not",
            ),
            Operator::Range if self.rest().starts_with('.') => {
                ("a range has two dots", "write 1..10")
            }
            _ => return Ok(()),
        };
        Err(self.error_from(start, message).with_hint(hint))
    }

    fn sum(&mut self, first: NodeId, start: usize) -> Result<NodeId> {
        let mut terms = vec![(Player::Left, first)];
        loop {
            let sign_start = self.skip_spaces();
            if self.eat_joined("+-") {
                terms.push((
                    Player::Left,
                    self.switch(sign_start, |parser| parser.binary(PRODUCT))?,
                ));
            } else if let Some(player) = Player::BOTH
                .into_iter()
                .find(|player| self.eat_joined(player.pick("+", "-")))
            {
                terms.push((player, self.binary(PRODUCT)?));
            } else {
                self.position = self.plain.text[..sign_start].trim_end().len();
                return Ok(self.push(Node::Sum(terms), start));
            }
        }
    }

    /// What follows the `+-` at `start`.
    fn switch(&mut self, start: usize, operand: fn(&mut Self) -> Result<NodeId>) -> Result<NodeId> {
        let option = if self.eat("{") {
            match self.braces(self.position - 1, true)? {
                (switch, true) => return Ok(switch),
                (game, false) => game,
            }
        } else {
            self.deeper(operand)?
        };
        Ok(self.push(Node::Switch(vec![option]), start))
    }

    pub(super) fn operand(&mut self, is_divisor: bool) -> Result<NodeId> {
        let start = self.skip_spaces();
        if self.eat_joined("+-") {
            return self.switch(start, |parser| parser.operand(false));
        }
        if self.eat_joined("+") {
            return self.deeper(|parser| parser.operand(is_divisor));
        }
        if self.eat_joined("-") {
            if is_numeral(self.ahead()) {
                return self.literal(start, Player::Right, is_divisor);
            }
            let inner = self.deeper(|parser| parser.operand(is_divisor))?;
            return Ok(self.push(Node::Negative(inner), start));
        }
        if self.at_literal() {
            return self.literal(start, Player::Left, is_divisor);
        }
        let mut node = self.atom(start)?;
        loop {
            let next = if self.eat("(") {
                Node::Call(node, self.arguments()?)
            } else if self.eat_joined("[") {
                let (opening, index) = (self.position - 1, self.expression()?);
                self.close("]", opening)?;
                Node::Index(node, index)
            } else {
                return Ok(node);
            };
            node = self.push(next, start);
        }
    }

    fn atom(&mut self, start: usize) -> Result<NodeId> {
        let word = self.word();
        let node = if !word.is_empty() && !is_keyword(word) {
            self.position += word.len();
            Node::Name(word.into())
        } else if self.eat_joined("{") {
            return Ok(self.braces(start, false)?.0);
        } else if self.eat_joined("(") {
            let inner = self.expression()?;
            return self.close(")", start).map(|()| inner);
        } else if self.eat_joined("[") {
            let node = self.list_or_comprehension()?;
            self.close("]", start)?;
            node
        } else if self.rest().starts_with(OPEN_QUOTE) {
            self.position += 1;
            let text = self.take_while(|c| c != CLOSE_QUOTE);
            self.position += 1;
            let offsets = text
                .char_indices()
                .map(|(offset, _)| offset)
                .chain([text.len()]);
            Node::Text(
                text.into(),
                offsets
                    .map(|offset| self.plain.origins[start + 1 + offset])
                    .collect(),
            )
        } else {
            return Err(self.unexpected("a value"));
        };
        Ok(self.push(node, start))
    }

    /// Expressions between commas, or none if one of `ends` comes first.
    pub(super) fn list(&mut self, ends: &[char]) -> Result<Vec<NodeId>> {
        let mut items = Vec::new();
        let is_empty = self.ahead().starts_with(ends) || self.ahead().is_empty();
        while !is_empty && (items.is_empty() || self.eat(",")) {
            items.push(self.expression()?);
        }
        Ok(items)
    }

    fn list_or_comprehension(&mut self) -> Result<Node> {
        let items = self.list(&[']'])?;
        let mut clauses = Vec::new();
        while items.len() == 1 {
            if self.eat_keyword("for") {
                let name = self.new_name()?;
                self.expect_keyword("in")?;
                clauses.push(Clause::For(name, self.binary(0)?));
            } else if !clauses.is_empty() && self.eat_keyword("if") {
                clauses.push(Clause::If(self.binary(0)?));
            } else {
                break;
            }
        }
        Ok(if clauses.is_empty() {
            Node::List(items)
        } else {
            Node::Comprehension(items[0], clauses)
        })
    }

    fn arguments(&mut self) -> Result<Vec<Argument>> {
        let (opening, mut arguments) = (self.position - 1, Vec::new());
        let is_empty = self.ahead().starts_with(')') || self.ahead().is_empty();
        while !is_empty && (arguments.is_empty() || self.eat(",")) {
            let (start, word) = (self.skip_spaces(), self.word());
            let after = self.rest()[word.len()..].trim_start();
            let is_named = !word.is_empty() && after.starts_with('=') && !after.starts_with("==");
            let name = is_named.then(|| (word.into(), self.span(start, start + word.len())));
            if is_named {
                self.position = self.plain.text.len() - after.len() + 1;
            }
            arguments.push(Argument {
                name,
                value: self.expression()?,
            });
        }
        self.close(")", opening)?;
        Ok(arguments)
    }
}
