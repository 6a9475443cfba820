//! Games on heaps of counters.

use crate::Side;

/// Either player takes any number of counters from the heap.
pub fn nim(heap: &u64, _: Side) -> Vec<u64> {
    (0..*heap).collect()
}

/// The ways to make exactly `parts` heaps of at least `least` from `counters`, smallest first.
fn partitions(counters: u64, parts: u64, least: u64) -> Vec<Vec<u64>> {
    match parts {
        0 if counters == 0 => vec![vec![]],
        1 if counters >= least => vec![vec![counters]],
        0 | 1 => vec![],
        _ => {
            let with_first = |first| {
                partitions(counters - first, parts - 1, first)
                    .into_iter()
                    .map(move |rest| [vec![first], rest].concat())
            };
            (least..=counters / parts).flat_map(with_first).collect()
        }
    }
}

/// What each move can leave of a heap. `digit(k)` has the bit 2^j if taking k may leave j heaps, and
/// the bit 16 if two heaps must be unequal.
pub fn take_and_break(heap: u64, digit: &dyn Fn(u64) -> u32) -> Vec<Vec<u64>> {
    (0..=heap).flat_map(|take| leavings(heap - take, digit(take))).collect()
}

/// The heaps that a digit allows so many counters to be left in.
fn leavings(counters: u64, digit: u32) -> Vec<Vec<u64>> {
    let all = (0..4).filter(|parts| digit >> parts & 1 == 1).flat_map(|parts| partitions(counters, parts, 1));
    all.filter(|left| digit < 16 || left.len() != 2 || left[0] != left[1]).collect()
}

/// The nim values of the heaps below `count`: each is the least that no move leaves.
pub fn nim_values(count: u64, moves: &dyn Fn(u64) -> Vec<Vec<u64>>) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for heap in 0..count {
        let nim_sum = |left: Vec<u64>| left.iter().fold(0, |sum, &part| sum ^ values[part as usize]);
        let options: std::collections::HashSet<u64> = moves(heap).into_iter().map(nim_sum).collect();
        values.push((0..).find(|value| !options.contains(value)).unwrap_or_default());
    }
    values
}

/// A heap game, spelled like `takes 1:7 2:7`, `takes 0:4 1:[3]` or `takes 1:[3] part:4`.
#[derive(Default)]
pub struct Code {
    /// Each take that has its own digit, as for [`take_and_break`].
    pub digits: std::collections::BTreeMap<u64, u32>,
    /// The take from which some digits repeat for ever, and those digits.
    pub cycle: Option<(u64, Vec<u32>)>,
    /// A heap may be split, with nothing taken, if either part is one of these.
    pub parts: Vec<u64>,
    /// Whether a heap may be split into halves.
    pub halves: bool,
    /// Whether a take that is larger than the heap empties it.
    pub overshoots: bool,
}

impl Code {
    /// Nothing, if it is malformed.
    pub fn read(text: &str) -> Option<Code> {
        let digits = |text: &str| {
            text.chars().try_fold(Vec::new(), |mut digits, character| {
                let digit =
                    if character == '!' { digits.pop()? % 16 + 16 } else { character.to_digit(16)? };
                Some([digits, vec![digit]].concat())
            })
        };
        let mut code = Code::default();
        for word in text.strip_prefix("takes")?.split_whitespace() {
            match word.split_once(':') {
                None if word == "halves" => code.halves = true,
                None if word == "overshoots" => code.overshoots = true,
                Some(("part", part)) => {
                    code.parts.push(part.parse::<u32>().ok().filter(|&part| part > 0)?.into())
                }
                Some((take, digit)) if digit.starts_with('[') => {
                    code.cycle = Some((
                        take.parse::<u32>().ok().filter(|&take| take > 0)?.into(),
                        digits(digit.trim_matches(['[', ']'])).filter(|cycle| !cycle.is_empty())?,
                    ))
                }
                Some((take, digit)) => {
                    code.digits.extend([(take.parse::<u32>().ok()?.into(), *digits(digit)?.first()?)])
                }
                None => return None,
            }
        }
        // Taking nothing must split the heap, or play would not end.
        code.digits.get(&0).is_none_or(|digit| digit & 3 == 0).then_some(code)
    }

    /// The digit of a take.
    pub fn digit(&self, take: u64) -> u32 {
        match &self.cycle {
            Some((start, cycle)) if take >= *start => cycle[(take - start) as usize % cycle.len()],
            _ => self.digits.get(&take).copied().unwrap_or(0),
        }
    }

    /// The largest take that has a digit of its own, or that comes before the repeating ones.
    pub fn last_take(&self) -> u64 {
        let listed = self.digits.keys().next_back().copied().unwrap_or(0);
        listed.max(self.cycle.as_ref().map_or(0, |(start, _)| start - 1))
    }

    /// Visits what each move can leave of a heap, smallest first.
    pub fn each_move(&self, heap: u64, mut visit: impl FnMut(&[u64])) {
        let start = self.cycle.as_ref().map_or(u64::MAX, |(start, _)| *start);
        let own = self.digits.keys().copied().take_while(|&take| take <= heap && take < start);
        for take in own.chain(start..=heap) {
            let (digit, rest) = (self.digit(take), heap - take);
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                visit(&[rest][..usize::from(rest > 0)]);
            }
            if digit & 4 != 0 {
                (1..rest / 2 + 1).filter(|a| digit < 16 || 2 * a != rest).for_each(|a| visit(&[a, rest - a]));
            }
            for a in (1..=rest / 3).take_while(|_| digit & 8 != 0) {
                (a..=(rest - a) / 2).for_each(|b| visit(&[a, b, rest - a - b]));
            }
        }
        let parts = self
            .parts
            .iter()
            .copied()
            .chain((self.halves && heap > 0 && heap.is_multiple_of(2)).then_some(heap / 2));
        parts
            .filter(|&part| part < heap)
            .for_each(|part| visit(&[part.min(heap - part), part.max(heap - part)]));
        if self.overshoots && heap > 0 && self.digits.keys().any(|&take| take > heap) {
            visit(&[]);
        }
    }

    /// What each move can leave of a heap.
    pub fn moves(&self, heap: u64) -> Vec<Vec<u64>> {
        let mut moves = Vec::new();
        self.each_move(heap, |left| moves.push(left.to_vec()));
        moves
    }
}
