//! A quotient in letters: generators, relations, and a word for each element.

use super::monoid::Element;
use super::quotient::Quotient;

/// The names of a quotient's elements.
pub struct Presentation {
    /// Each generator's letter, and the first heap that has it.
    pub generators: Vec<(String, u64)>,
    /// Equations that, with commutativity, bring every word to the name of its element.
    pub relations: Vec<String>,
    /// The name of each element, and the elements in the order of their names.
    names: Vec<String>,
    order: Vec<Element>,
}

fn word(powers: &[usize]) -> String {
    let factor = |(index, &power): (usize, &usize)| {
        upstar_rules::Cell::column_name(index)
            + &if power > 1 {
                power.to_string()
            } else {
                String::new()
            }
    };
    let factors: Vec<String> = powers
        .iter()
        .enumerate()
        .filter(|(_, power)| **power > 0)
        .map(factor)
        .collect();
    if factors.is_empty() {
        "1".into()
    } else {
        factors.join(if powers.len() > 26 { " " } else { "" })
    }
}

impl Presentation {
    /// A heap is a new generator unless it is a product of smaller ones. An element's name is its least word, by the last letter first.
    pub fn new(quotient: &Quotient) -> Presentation {
        let (mut powers, mut order, mut generators) = (
            vec![None::<Vec<usize>>; quotient.order()],
            vec![0],
            Vec::new(),
        );
        powers[0] = Some(Vec::new());
        let times = |powers: &[usize], index: usize, count: usize| {
            (0..count)
                .map(|other| powers.get(other).copied().unwrap_or(0) + usize::from(other == index))
                .collect::<Vec<_>>()
        };
        for (heap, element) in
            (1..=quotient.last_heap()).filter_map(|heap| Some((heap, quotient.element(heap)?)))
        {
            let mut next = if powers[usize::from(element)].is_some() {
                continue;
            } else {
                0
            };
            generators.push((heap, element));
            while let Some(&known) = order.get(next) {
                let product = usize::from(quotient.times(known, element));
                if powers[product].is_none() {
                    powers[product] = powers[usize::from(known)]
                        .as_ref()
                        .map(|powers| times(powers, generators.len() - 1, generators.len()));
                    order.push(product as Element);
                }
                next += 1;
            }
        }
        let powers: Vec<Vec<usize>> = powers
            .into_iter()
            .map(|powers| times(&powers.unwrap_or_default(), usize::MAX, generators.len()))
            .collect();
        let (least, mut relations) = (
            powers.iter().collect::<rustc_hash::FxHashSet<_>>(),
            Vec::new(),
        );
        for (index, &(_, generator)) in generators.iter().enumerate() {
            for &element in &order {
                let longer = times(&powers[usize::from(element)], index, generators.len());
                let is_least_without = |factor: usize| {
                    longer[factor] == 0
                        || least.contains(
                            &(0..longer.len())
                                .map(|other| longer[other] - usize::from(other == factor))
                                .collect::<Vec<_>>(),
                        )
                };
                if !least.contains(&longer)
                    && longer[index + 1..].iter().all(|&power| power == 0)
                    && (0..index).all(is_least_without)
                {
                    relations.push(format!(
                        "{} = {}",
                        word(&longer),
                        word(&powers[usize::from(quotient.times(element, generator))])
                    ));
                }
            }
        }
        let names: Vec<String> = powers.iter().map(|powers| word(powers)).collect();
        Presentation {
            generators: generators
                .into_iter()
                .map(|(heap, element)| (names[usize::from(element)].clone(), heap))
                .collect(),
            relations,
            names,
            order,
        }
    }

    /// The name of an element, like `ab2`.
    pub fn name(&self, element: Element) -> &str {
        &self.names[usize::from(element)]
    }

    /// The names of the elements from which whoever starts loses.
    pub fn lost(&self, quotient: &Quotient) -> Vec<&str> {
        self.order
            .iter()
            .filter(|&&element| quotient.is_lost(element))
            .map(|&element| self.name(element))
            .collect()
    }
}
