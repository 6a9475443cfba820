//! Reading statements.
//!
//! ```text
//! statement  = name "=" expression | name "(" names ")" "=" expression | expression
//! expression = "let" name "=" expression {"," name "=" expression} "in" expression
//!            | "if" expression "then" expression "else" expression
//!            | operand {operator operand}
//! operator   = "or" < "and" < ("not") < "==" "!=" "<" "<=" ">" ">=" "<>" < ".." < "xor" "&"
//!            < "+" "-" "+-" < "*" "/" "mod" "div"             (loosest first)
//! operand    = ("-" | "+" | "+-") operand | "+-" "{" list "}" | atom {"(" arguments ")" | "[" expression "]"}
//! atom       = literal | name | string | "(" expression ")" | "{" list bars list {bars list} "}"
//!            | "[" list "]" | "[" expression {"for" name "in" expression | "if" expression} "]"
//! literal    = [numeral] [arrows | power] [star] | numeral ("Tiny" | "Miny") "(" expression ")"
//! numeral    = ["-"] digits ["/" digits | "." digits] ["e" ["-"] digits] | ["-"] digits " " digits "/" digits
//! arrows     = ("^" | "v") digits | {"^" | "v"}
//! power      = ("^" | "v") ("<" digits ">" | "[" expression "]")
//! star       = "*" [digits]
//! ```
//!
//! Only a mixed number has a space inside. There is no separate lexer, since what `*`, `-`, `/` and `v` mean
//! depends on their neighbours. Unicode and LaTeX are first rewritten in this grammar by [`plain`].

mod braces;
mod cursor;
mod literal;
mod parser;
mod plain;
mod tree;

pub use parser::{KEYWORDS, parse, parse_expression};
pub use tree::{Argument, Clause, Name, Node, NodeId, Operator, Statement, Tree};
