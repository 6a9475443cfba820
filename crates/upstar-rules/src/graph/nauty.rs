//! McKay's formats graph6, sparse6 and digraph6. Each is a number of vertices and then a string of bits,
//! six to a character.

use super::families::Outline;
use super::text::too_large;
use super::{Graph, Style};
use crate::Refusal;

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
/// The characters for six zeros and for six ones.
const ZEROS: u8 = 63;
const ONES: u8 = 126;

impl Graph {
    /// A text without what nauty may put before the first graph of a file.
    pub fn without_header(text: &str) -> &str {
        HEADERS
            .iter()
            .find_map(|header| text.strip_prefix(header))
            .unwrap_or(text)
    }
}

/// The graph, if the text has the look of one of these formats.
pub(super) fn read(text: &str, style: Style) -> Option<Result<Outline, Refusal>> {
    let text = Graph::without_header(text);
    // In quotes, a code's backslash may have joined its next letter as an escape. The length of a code
    // with a whole matrix shows whether that is so.
    let unescaped = || {
        text.replace('\n', "\\n")
            .replace('\r', "\\r")
            .replace('\t', "\\t")
    };
    Some(match text.as_bytes() {
        [] => return None,
        [b':', code @ ..] => Code::new(code)
            .ok_or_else(|| unsound("sparse6"))
            .and_then(Code::sparse6),
        [b';', code @ ..] if Code::new(code).is_some() => Err(Refusal::new(
            "this is incremental sparse6, which depends on the graph before it",
        )
        .hint("convert the file with nauty's copyg -s")),
        [b'&', ..] if style != Style::Directed => Err(Refusal::new(
            "this is digraph6, but the edges of this game have no direction",
        )),
        [b'&', ..] => Code::new(&unescaped().as_bytes()[1..])
            .ok_or_else(|| unsound("digraph6"))
            .and_then(Code::digraph6),
        _ => Code::new(unescaped().as_bytes())?.graph6(),
    })
}

fn unsound(format: &str) -> Refusal {
    Refusal::new(format!(
        "this is neither a list of edges nor sound {format}"
    ))
    .hint(
        "write edges like \"0-1 1-2\", or a name like \"path 5\"; in quotes, \\\\ is one backslash",
    )
}

struct Code<'a> {
    /// None if the text ends within this number.
    vertices: Option<u64>,
    body: &'a [u8],
}

impl<'a> Code<'a> {
    /// None if some character is not of the formats.
    fn new(code: &'a [u8]) -> Option<Code<'a>> {
        let (head, body) = match code {
            _ if !code.iter().all(|byte| (ZEROS..=ONES).contains(byte)) => return None,
            [ONES, ONES, rest @ ..] => rest.split_at_checked(6),
            [ONES, rest @ ..] => rest.split_at_checked(3),
            _ => code.split_at_checked(1),
        }
        .unzip();
        let number = |head: &[u8]| {
            head.iter()
                .fold(0, |number, byte| number << 6 | u64::from(byte - ZEROS))
        };
        Some(Code {
            vertices: head.map(number),
            body: body.unwrap_or_default(),
        })
    }

    fn bits(&self) -> impl Iterator<Item = bool> {
        self.body.iter().flat_map(|byte| {
            (0..6)
                .rev()
                .map(move |place| (byte - ZEROS) >> place & 1 == 1)
        })
    }

    fn vertices(&self, format: &str) -> Result<u64, Refusal> {
        self.vertices.ok_or_else(|| unsound(format))
    }

    /// The edges among `count` pairs, each of which has a bit. The bits after those must be zeros.
    fn matrix(
        &self,
        format: &str,
        count: u128,
        pairs: impl Iterator<Item = [u64; 2]>,
    ) -> Result<Vec<[u64; 2]>, Refusal> {
        if count.div_ceil(6) != self.body.len() as u128
            || self.bits().skip(count as usize).any(|bit| bit)
        {
            return Err(unsound(format));
        }
        let edges = pairs
            .zip(self.bits())
            .filter_map(|(ends, is_edge)| is_edge.then_some(ends));
        let edges: Vec<_> = edges.take(Graph::MAX_SIZE + 1).collect();
        if edges.len() > Graph::MAX_SIZE {
            Err(too_large())
        } else {
            Ok(edges)
        }
    }

    /// The upper triangle of the adjacency matrix, column by column.
    fn graph6(self) -> Result<Outline, Refusal> {
        let vertices = self.vertices("graph6")?;
        let count = u128::from(vertices) * u128::from(vertices.saturating_sub(1)) / 2;
        let pairs = (1..vertices).flat_map(|high| (0..high).map(move |low| [low, high]));
        Ok((vertices, self.matrix("graph6", count, pairs)?))
    }

    /// The whole adjacency matrix, row by row.
    fn digraph6(self) -> Result<Outline, Refusal> {
        let vertices = self.vertices("digraph6")?;
        let pairs = (0..vertices).flat_map(|from| (0..vertices).map(move |to| [from, to]));
        Ok((
            vertices,
            self.matrix("digraph6", u128::from(vertices).pow(2), pairs)?,
        ))
    }

    /// Steps of one bit and one vertex. The bit advances the current vertex. A larger vertex then becomes
    /// the current one, and any other is joined to it.
    fn sparse6(self) -> Result<Outline, Refusal> {
        let vertices = self.vertices("sparse6")?;
        if vertices > Graph::MAX_SIZE as u64 {
            return Err(too_large());
        }
        let width = vertices.next_power_of_two().ilog2() as usize;
        let mut bits = self.bits();
        let mut unread = 6 * self.body.len();
        let mut current = 0;
        let mut edges = Vec::new();
        while unread > width && current < vertices {
            current += u64::from(bits.next() == Some(true));
            let other = bits
                .by_ref()
                .take(width)
                .fold(0, |number, bit| number << 1 | u64::from(bit));
            unread -= 1 + width;
            if other > current {
                current = other;
            } else if current < vertices {
                edges.push([other, current]);
            }
            if edges.len() > Graph::MAX_SIZE {
                return Err(too_large());
            }
        }
        // Only the padding of the last character may lead past the last vertex.
        if unread >= 6 && current >= vertices {
            Err(unsound("sparse6"))
        } else {
            Ok((vertices, edges))
        }
    }
}
