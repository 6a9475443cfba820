//! The ways to write a graph.

use fastrand::Rng;
use upstar_rules::graph::{Graph, Style};

fn edges(text: &str, style: Style) -> Vec<[usize; 2]> {
    let graph =
        Graph::read(text, style).unwrap_or_else(|refusal| panic!("{text}: {}", refusal.message));
    let mut edges: Vec<_> = graph.edges.iter().map(|edge| edge.ends).collect();
    edges.sort_unstable();
    edges
}

#[test]
fn pairs_are_edges() {
    for text in [
        "0 1, 1 2, 2 3",
        "0,1 1,2 2,3",
        "0 1; 1 2; 2 3",
        "0 1\n1 2\n2 3\n",
        "0 1 {}\n1 2 {}\n2 3 {}",
        "[(0, 1), (1, 2), (2, 3)]",
        "{{1,2},{2,3},{3,4}}",
    ] {
        assert_eq!(
            edges(text, Style::Plain),
            [[0, 1], [1, 2], [2, 3]],
            "{text}"
        );
    }
}

#[test]
fn numbers_that_could_be_vertices_or_edges_are_refused() {
    for text in [
        "0 1 1 2 2 3",
        "01 12 23",
        "0 1, 2 3, 4",
        "0-1, 1 2",
        "0 1, 1 2, 1:B",
        "0 1 2\n1 2",
        "4 2\n0 1\n2 3",
    ] {
        let refusal = Graph::read(text, Style::Plain).unwrap_err();
        assert!(refusal.message.contains("could be"), "{text}: {refusal:?}");
    }
}

/// The examples are those of McKay's description of the formats.
#[test]
fn nautys_formats_are_read() {
    assert_eq!(edges("DQc", Style::Plain), [[0, 2], [0, 4], [1, 3], [3, 4]]);
    assert_eq!(
        edges(">>sparse6<<:Fa@x^", Style::Plain),
        [[0, 1], [0, 2], [1, 2], [5, 6]]
    );
    assert_eq!(
        edges("&DI?AO?", Style::Directed),
        [[0, 2], [0, 4], [3, 1], [3, 4]]
    );
    for text in [
        "&DI?AO?",
        "&DI?AO",
        ";Fa",
        ":",
        ":~~~~~~~~",
        ":Fa@x^~~~",
        ":@N",
    ] {
        assert!(Graph::read(text, Style::Plain).is_err(), "{text}");
    }
}

/// A plain writer of sparse6, for at most 62 vertices and edges in order of their larger ends.
fn sparse6(vertices: usize, edges: &[[usize; 2]]) -> String {
    let width = vertices.next_power_of_two().ilog2() as usize;
    let mut bits = String::new();
    let mut current = 0;
    for &[low, high] in edges {
        if high > current + 1 {
            bits += &format!("1{high:0width$b}");
            current = high;
        }
        bits += &format!("{}{low:0width$b}", high - current);
        current = high;
    }
    // Padding of ones alone could read as a loop at the last vertex.
    let padding = bits.len().next_multiple_of(6) - bits.len();
    if vertices == 1 << width && current == vertices - 2 && padding > width {
        bits.push('0');
    }
    bits += &"1".repeat(bits.len().next_multiple_of(6) - bits.len());
    let sixes = (0..bits.len())
        .step_by(6)
        .map(|start| u8::from_str_radix(&bits[start..start + 6], 2).unwrap());
    let code: String = [vertices as u8]
        .into_iter()
        .chain(sixes)
        .map(|six| char::from(63 + six))
        .collect();
    format!(":{code}")
}

#[test]
fn random_graphs_come_back_from_sparse6() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..3000 {
        let vertices = rng.usize(2..20);
        let all = (1..vertices).flat_map(|high| (0..high).map(move |low| [low, high]));
        let mut chosen: Vec<[usize; 2]> = all.filter(|_| rng.usize(..vertices) < 2).collect();
        let text = sparse6(vertices, &chosen);
        chosen.sort_unstable();
        assert_eq!(edges(&text, Style::Plain), chosen, "{text}");
    }
}
