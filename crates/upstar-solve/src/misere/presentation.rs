//! A quotient in letters: generators, relations, and a word for each element.

use std::fmt;

use rustc_hash::FxHashSet;
use upstar_rules::Cell;

use super::monoid::{Element, IDENTITY};
use super::quotient::Quotient;

/// With more generators, some have names of several letters, and factors are set apart by spaces.
const LETTERS: usize = 26;

/// The names of a quotient's elements.
pub struct Presentation {
    /// Each generator's letter, and the first heap that has it.
    pub generators: Vec<(String, u64)>,
    /// Equations that, with commutativity, bring every word to the name of its element.
    pub relations: Vec<String>,
    /// The name of each element.
    names: Vec<String>,
    /// The elements, in the order of their names.
    sorted: Vec<Element>,
}

/// A product of generators, as the power of each.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Word(Vec<usize>);

impl Word {
    fn times(&self, generator: usize) -> Word {
        let mut product = self.clone();
        product.0[generator] += 1;
        product
    }

    fn divided_by(&self, generator: usize) -> Option<Word> {
        let mut quotient = self.clone();
        quotient.0[generator] = self.0[generator].checked_sub(1)?;
        Some(quotient)
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut factors = Vec::new();
        for (generator, &power) in self.0.iter().enumerate() {
            match power {
                0 => {}
                1 => factors.push(Cell::column_name(generator)),
                _ => factors.push(format!("{}{power}", Cell::column_name(generator))),
            }
        }
        if factors.is_empty() {
            return f.write_str("1");
        }
        f.write_str(&factors.join(if self.0.len() > LETTERS { " " } else { "" }))
    }
}

struct Generator {
    first_heap: u64,
    element: Element,
}

/// The least word for each element, where words are compared by their last letters first.
struct LeastWords {
    generators: Vec<Generator>,
    by_element: Vec<Word>,
    /// The elements, in the order of their words.
    sorted: Vec<Element>,
}

impl LeastWords {
    fn new(quotient: &Quotient) -> LeastWords {
        let mut generators = Vec::new();
        let mut by_element = vec![Word(Vec::new()); quotient.order()];
        let mut is_named = vec![false; quotient.order()];
        is_named[usize::from(IDENTITY)] = true;
        let mut sorted = vec![IDENTITY];
        for first_heap in 1..=quotient.last_heap() {
            let element = quotient.element(first_heap).expect("a heap that is known");
            if is_named[usize::from(element)] {
                continue;
            }
            let letter = generators.len();
            generators.push(Generator {
                first_heap,
                element,
            });
            for word in &mut by_element {
                word.0.push(0);
            }
            // The list grows on the way, so each word gets the letter as often as that is of use.
            let mut next = 0;
            while let Some(&named) = sorted.get(next) {
                next += 1;
                let product = quotient.times(named, element);
                if !is_named[usize::from(product)] {
                    is_named[usize::from(product)] = true;
                    by_element[usize::from(product)] = by_element[usize::from(named)].times(letter);
                    sorted.push(product);
                }
            }
        }
        LeastWords {
            generators,
            by_element,
            sorted,
        }
    }

    fn of(&self, element: Element) -> &Word {
        &self.by_element[usize::from(element)]
    }

    /// One relation for each word that is not least, though all its proper factors are.
    fn relations(&self, quotient: &Quotient) -> Vec<String> {
        let least: FxHashSet<&Word> = self.by_element.iter().collect();
        let mut relations = Vec::new();
        for (letter, generator) in self.generators.iter().enumerate() {
            for &element in &self.sorted {
                let word = self.of(element).times(letter);
                // Each word is met once: as a least word times its own last letter.
                let ends_here = word.0[letter + 1..].iter().all(|&power| power == 0);
                let is_least_without = |other| {
                    let factor = word.divided_by(other);
                    factor.is_none_or(|factor| least.contains(&factor))
                };
                if ends_here && !least.contains(&word) && (0..letter).all(is_least_without) {
                    let name = self.of(quotient.times(element, generator.element));
                    relations.push(format!("{word} = {name}"));
                }
            }
        }
        relations
    }
}

impl Presentation {
    /// A heap is a new generator unless it is a product of smaller ones. An element's name is its
    /// least word, by the last letter first.
    pub fn new(quotient: &Quotient) -> Presentation {
        let words = LeastWords::new(quotient);
        let generators = words.generators.iter().map(|generator| {
            let letter = words.of(generator.element).to_string();
            (letter, generator.first_heap)
        });
        Presentation {
            generators: generators.collect(),
            relations: words.relations(quotient),
            names: words.by_element.iter().map(Word::to_string).collect(),
            sorted: words.sorted,
        }
    }

    /// The name of an element, like `ab2`.
    pub fn name(&self, element: Element) -> &str {
        &self.names[usize::from(element)]
    }

    /// The names of the elements from which whoever starts loses.
    pub fn lost(&self, quotient: &Quotient) -> Vec<&str> {
        let lost = self.sorted.iter().filter(|&&x| quotient.is_lost(x));
        lost.map(|&element| self.name(element)).collect()
    }
}
