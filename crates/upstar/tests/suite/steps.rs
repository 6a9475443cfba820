//! Simplification step by step, as the command prints it.

use crate::errors::transcript;

#[test]
fn steps_in_words() {
    let printed = transcript(&[
        &["steps", "{^, * | 0, {1|1/2, 2}}"],
        &["steps", "form(\"{-1, {0|1} | 3}\")"],
        &["steps", "domineering(2, 3)"],
        &["steps", "{0|*}", "--json"],
        &["steps", "^"],
    ]);
    insta::assert_snapshot!(printed);
}
