//! Placing the nodes of a directed acyclic graph in layers.

const GAP: f64 = 12.0;
const SWEEPS: usize = 24;

/// An edge between neighbouring layers, which would like its lower end `lean` to the right of its upper.
pub(crate) struct Link {
    pub(crate) upper: usize,
    pub(crate) lower: usize,
    pub(crate) lean: f64,
}

/// The length of the longest path to each node.
pub(crate) fn depths(count: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let mut depths = vec![0; count];
    loop {
        let before = depths.clone();
        edges
            .iter()
            .for_each(|&(from, to)| depths[to] = depths[to].max(depths[from] + 1));
        if depths == before {
            return depths;
        }
    }
}

/// The centre of each node across the page. Sweeps go down and up in turn, and move each node toward
/// its neighbours, which also untangles the edges.
pub(crate) fn centres(depths: &[usize], widths: &[f64], links: &[Link]) -> Vec<f64> {
    let mut layers = vec![Vec::new(); depths.iter().max().map_or(0, |deepest| deepest + 1)];
    depths
        .iter()
        .enumerate()
        .for_each(|(node, &depth)| layers[depth].push(node));
    let mut pulls: Vec<Vec<(usize, f64)>> = vec![Vec::new(); depths.len()];
    for link in links {
        pulls[link.lower].push((link.upper, link.lean));
        pulls[link.upper].push((link.lower, -link.lean));
    }
    let mut centres = vec![0.0; depths.len()];
    for sweep in 0..SWEEPS {
        for layer in &mut layers {
            let wish = |node: usize| {
                let heeded = pulls[node]
                    .iter()
                    .filter(|(other, _)| sweep > 0 || depths[*other] < depths[node]);
                let (count, total) = heeded.fold((0.0, 0.0), |(n, sum), &(other, lean)| {
                    (n + 1.0, sum + centres[other] + lean)
                });
                total / f64::max(count, 1.0)
            };
            layer.sort_by(|&a, &b| wish(a).total_cmp(&wish(b)));
            let wishes: Vec<(f64, f64)> = layer
                .iter()
                .map(|&node| (wish(node), widths[node]))
                .collect();
            layer
                .iter()
                .zip(spread(&wishes, GAP))
                .for_each(|(&node, centre)| centres[node] = centre);
        }
        layers.reverse();
    }
    centres
}

/// The centres nearest to those wished for at which things of these widths, in this order, keep
/// `gap` apart. Neighbours that would overlap are pooled and moved together.
pub(crate) fn spread(wishes: &[(f64, f64)], gap: f64) -> Vec<f64> {
    let mut offsets = Vec::new();
    let (mut edge, mut pools) = (0.0, Vec::<(f64, usize)>::new());
    for &(wish, width) in wishes {
        offsets.push(edge + width / 2.0);
        let mut pool = (wish - edge - width / 2.0, 1);
        while let Some(last) = pools.pop_if(|last| last.0 / last.1 as f64 > pool.0 / pool.1 as f64)
        {
            pool = (pool.0 + last.0, pool.1 + last.1);
        }
        pools.push(pool);
        edge += width + gap;
    }
    let shifts = pools
        .into_iter()
        .flat_map(|(total, count)| std::iter::repeat_n(total / count as f64, count));
    shifts
        .zip(offsets)
        .map(|(shift, offset)| shift + offset)
        .collect()
}
