//! What a user may type in place of a ruleset's expression: an octal code, or a rule file's name.

use upstar_lang::show::quoted;

/// A code or a rule file by itself stands for its ruleset: `0.77` for `octal("0.77")`.
pub fn heap_expression(typed: &str) -> String {
    if is_octal_code(typed) {
        format!("octal(\"{typed}\")")
    } else if typed.to_lowercase().ends_with(".rules") {
        let path = typed.strip_prefix("./").unwrap_or(typed);
        format!("load({})", quoted(path))
    } else {
        typed.into()
    }
}

/// The same where only a ruleset can stand, so that `4` is the code `4.0`, and no number.
pub fn ruleset_expression(typed: &str) -> String {
    match typed.trim() {
        code @ ("4" | "4!") => heap_expression(&format!("{code}.0")),
        other => heap_expression(other),
    }
}

fn is_octal_code(typed: &str) -> bool {
    let is_of_a_code = |c: char| c.is_ascii_hexdigit() || ".·[]!".contains(c);
    typed.contains(['.', '·']) && typed.chars().all(is_of_a_code)
}
