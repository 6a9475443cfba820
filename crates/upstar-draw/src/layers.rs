//! Placing the nodes of a directed acyclic graph in layers, after Sugiyama.

/// The least room between neighbours in a layer.
const GAP: f64 = 12.0;
const SWEEPS: usize = 24;

/// An edge between neighbouring layers.
pub(crate) struct Link {
    pub(crate) upper: usize,
    pub(crate) lower: usize,
    /// How far to the right of its upper end it would like its lower end.
    pub(crate) lean: f64,
}

/// A neighbour, and how far to the right of it a node would like to be.
#[derive(Clone)]
struct Pull {
    neighbour: usize,
    offset: f64,
}

/// Something to place along a line, and where it would like its centre.
#[derive(Clone, Copy)]
pub(crate) struct Wish {
    pub(crate) centre: f64,
    pub(crate) width: f64,
}

/// The length of the longest path to each of `count` nodes. An edge is its tail and its head.
pub(crate) fn depths(count: usize, edges: &[[usize; 2]]) -> Vec<usize> {
    let mut depths = vec![0; count];
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for &[from, to] in edges {
            if depths[to] <= depths[from] {
                depths[to] = depths[from] + 1;
                has_changed = true;
            }
        }
    }
    depths
}

/// The centre of each node across the page, by the barycentre method. Sweeps go down and up in
/// turn, and move each node toward its neighbours, which also untangles the edges.
pub(crate) fn centres(depths: &[usize], widths: &[f64], links: &[Link]) -> Vec<f64> {
    let layer_count = depths.iter().max().map_or(0, |deepest| deepest + 1);
    let mut layers = vec![Vec::new(); layer_count];
    for (node, &depth) in depths.iter().enumerate() {
        layers[depth].push(node);
    }
    let mut pulls = vec![Vec::new(); depths.len()];
    for link in links {
        pulls[link.lower].push(Pull {
            neighbour: link.upper,
            offset: link.lean,
        });
        pulls[link.upper].push(Pull {
            neighbour: link.lower,
            offset: -link.lean,
        });
    }

    let mut centres = vec![0.0; depths.len()];
    for sweep in 0..SWEEPS {
        for layer in &mut layers {
            let barycentre = |node: usize| {
                let mut total = 0.0;
                let mut count = 0;
                for &Pull { neighbour, offset } in &pulls[node] {
                    // In the first sweep, the nodes below have no place yet.
                    if sweep > 0 || depths[neighbour] < depths[node] {
                        total = total + centres[neighbour] + offset;
                        count += 1;
                    }
                }
                total / f64::from(count.max(1))
            };
            layer.sort_by(|&a, &b| barycentre(a).total_cmp(&barycentre(b)));
            let wishes: Vec<Wish> = layer
                .iter()
                .map(|&node| Wish {
                    centre: barycentre(node),
                    width: widths[node],
                })
                .collect();
            for (&node, centre) in layer.iter().zip(spread(&wishes, GAP)) {
                centres[node] = centre;
            }
        }
        layers.reverse();
    }
    centres
}

/// Neighbours that touch, and so move together.
struct Pool {
    /// The sum of the shifts that its members would like.
    total: f64,
    count: usize,
}

impl Pool {
    fn shift(&self) -> f64 {
        self.total / self.count as f64
    }
}

/// The centres nearest to those wished for at which some things, in this order, keep `gap` apart.
///
/// The things are first packed from 0. The shifts from there must not decrease, so they are found
/// by isotonic regression, with the pool adjacent violators algorithm.
pub(crate) fn spread(wishes: &[Wish], gap: f64) -> Vec<f64> {
    let mut packed = Vec::new();
    let mut pools: Vec<Pool> = Vec::new();
    let mut edge = 0.0;
    for &Wish { centre, width } in wishes {
        packed.push(edge + width / 2.0);
        let mut pool = Pool {
            total: centre - edge - width / 2.0,
            count: 1,
        };
        while let Some(last) = pools.pop_if(|last| last.shift() > pool.shift()) {
            pool.total += last.total;
            pool.count += last.count;
        }
        pools.push(pool);
        edge += width + gap;
    }
    let shifts = pools
        .iter()
        .flat_map(|pool| std::iter::repeat_n(pool.shift(), pool.count));
    shifts
        .zip(packed)
        .map(|(shift, centre)| shift + centre)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn things_that_would_overlap_give_way_equally_and_others_stay() {
        let wishes = [0.0, 0.0, 100.0].map(|centre| Wish {
            centre,
            width: 10.0,
        });
        assert_eq!(spread(&wishes, 2.0), [-6.0, 6.0, 100.0]);
    }

    #[test]
    fn a_node_lies_below_its_deepest_parent() {
        assert_eq!(depths(4, &[[2, 3], [0, 3], [1, 2], [0, 1]]), [0, 1, 2, 3]);
    }
}
