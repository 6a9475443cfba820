//! Games whose position is a few numbers. A move leaves a list of such positions.

use crate::Side;

/// What one move leaves.
pub type Left = Vec<Vec<u64>>;

/// The side that a player cuts is replaced by each of these lengths.
fn cakes(cake: &[u64], side: Side, cuts: impl Fn(u64) -> Vec<Vec<u64>>) -> Vec<Left> {
    let &[rows @ 1..=u64::MAX, columns @ 1..=u64::MAX] = cake else { return Vec::new() };
    let piece = |length| if side == Side::Left { vec![rows, length] } else { vec![length, columns] };
    cuts(if side == Side::Left { columns } else { rows })
        .into_iter()
        .map(|lengths| lengths.into_iter().map(piece).collect())
        .collect()
}

/// A cake of rows and columns is cut in two.
pub fn cutcake(cake: &[u64], side: Side) -> Vec<Left> {
    cakes(cake, side, |length| (1..=length / 2).map(|part| vec![part, length - part]).collect())
}

/// A cake is cut into equal pieces.
pub fn maundy_cake(cake: &[u64], side: Side) -> Vec<Left> {
    cakes(cake, side, |length| {
        (2..=length)
            .filter(|count| length % count == 0)
            .map(|count| vec![length / count; count as usize])
            .collect()
    })
}

/// A heap and the last take, which is 0 at the start.
pub fn fibonacci_nim(position: &[u64], _: Side) -> Vec<Left> {
    let &[heap, last] = position else { return Vec::new() };
    (1..=heap)
        .filter(|&take| if last == 0 { take < heap } else { take <= 2 * last })
        .map(|take| vec![vec![heap - take, take]])
        .collect()
}

/// Any number from one of two heaps, or the same from both.
pub fn wythoff(heaps: &[u64], _: Side) -> Vec<Left> {
    let &[a, b] = heaps else { return Vec::new() };
    let takes = (1..=a.max(b)).flat_map(|take| [(take, 0), (0, take), (take, take)]);
    takes
        .filter(|&(first, second)| first <= a && second <= b)
        .map(|(first, second)| vec![vec![a - first, b - second]])
        .collect()
}

/// Any numbers from at least one heap and at most `most`.
pub fn moore_nim(heaps: &[u64], most: u64) -> Vec<Left> {
    let changed =
        |after: &Vec<u64>| after.iter().zip(heaps).filter(|(after, before)| after != before).count() as u64;
    let mut ways = vec![Vec::new()];
    for &heap in heaps {
        ways = ways
            .iter()
            .flat_map(|start| (0..=heap).map(|left| [&start[..], &[left]].concat()))
            .filter(|way| changed(way) <= most)
            .collect();
    }
    ways.into_iter().filter(|way| changed(way) > 0).map(|way| vec![way]).collect()
}

/// Coins go down one step, and from the first step out of play.
pub fn staircase_nim(steps: &[u64], _: Side) -> Vec<Left> {
    let moved = |from: usize, coins| {
        (0..steps.len())
            .map(|step| {
                steps[step] + if step + 1 == from { coins } else { 0 } - if step == from { coins } else { 0 }
            })
            .collect()
    };
    (0..steps.len()).flat_map(|from| (1..=steps[from]).map(move |coins| vec![moved(from, coins)])).collect()
}
