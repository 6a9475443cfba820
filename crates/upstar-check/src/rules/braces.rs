//! Games that are written out, like `{0,*2|{1|-1/2}}`.

use crate::Side;

/// The options of a form in braces, a nimber `*n`, an integer, or a fraction in lowest terms.
pub(super) fn moves(text: &str, side: Side) -> Option<Vec<Vec<String>>> {
    let sign = if side == Side::Left { 1 } else { -1 };
    let options: Vec<String> = if let Some(inside) = text.strip_prefix('{') {
        let [left, right] = outer_split(inside.strip_suffix('}')?, '|')[..] else { return None };
        let listed = outer_split(if side == Side::Left { left } else { right }, ',');
        listed.into_iter().filter(|option| !option.is_empty()).map(String::from).collect()
    } else if let Some(size) = text.strip_prefix('*') {
        (0..size.parse::<u16>().ok()?).map(|smaller| format!("*{smaller}")).collect()
    } else if let Some((above, below)) = text.split_once('/') {
        let (above, below) = (above.parse::<i32>().ok()?, below.parse::<u32>().ok()?);
        (above % 2 != 0 && below > 1 && below.is_power_of_two()).then_some(())?;
        let next = i64::from(above) - sign;
        let shift = next.trailing_zeros().min(below.ilog2());
        vec![if below >> shift == 1 {
            (next >> shift).to_string()
        } else {
            format!("{}/{}", next >> shift, below >> shift)
        }]
    } else {
        let number = i64::from(text.parse::<i32>().ok()?);
        Vec::from_iter((number * sign > 0).then(|| (number - sign).to_string()))
    };
    Some(options.into_iter().map(|option| vec![option]).collect())
}

/// The pieces between those signs that are outside all braces.
fn outer_split(text: &str, sign: char) -> Vec<&str> {
    let mut depth = 0;
    text.split(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0 && character == sign
    })
    .collect()
}
