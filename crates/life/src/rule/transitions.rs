//! The transitions that a notation has names for, such as "birth with three neighbours in a row".
//!
//! Each stands for some of the 512 neighbourhoods. A rule that treats those alike is a set of transitions,
//! which is how it is spelled, and how the rules between two others are listed.

use std::sync::LazyLock;

use super::{CENTER, HEXAGONAL, MOORE, NEIGHBORHOODS, Rule, VON_NEUMANN, hensel};

/// A bit for each transition of a notation. Hensel's has the most, with 102.
pub type TransitionSet = u128;

static COUNTS: LazyLock<Notation> = LazyLock::new(|| Notation::new(MOORE, "", |_| ' '));
static VON_NEUMANN_COUNTS: LazyLock<Notation> =
    LazyLock::new(|| Notation::new(VON_NEUMANN, "V", |_| ' '));
static HEXAGONAL_COUNTS: LazyLock<Notation> =
    LazyLock::new(|| Notation::new(HEXAGONAL, "H", |_| ' '));
pub static HENSEL: LazyLock<Notation> = LazyLock::new(|| Notation::new(MOORE, "", hensel::letter));
pub static CALLAHAN: LazyLock<Notation> =
    LazyLock::new(|| Notation::new(HEXAGONAL, "H", hensel::hexagonal_letter));

/// Every notation, the plainest first.
pub fn notations() -> impl Iterator<Item = &'static Notation> {
    [&COUNTS, &VON_NEUMANN_COUNTS, &HEXAGONAL_COUNTS, &HENSEL, &CALLAHAN]
        .into_iter()
        .map(|it| &**it)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Transition {
    is_birth: bool,
    count: u32,
    letter: char,
}

pub struct Notation {
    /// Sorted.
    transitions: Vec<Transition>,
    /// For each neighbourhood, the place of its transition among those.
    places: [u8; NEIGHBORHOODS],
    suffix: &'static str,
}

impl Notation {
    fn new(neighbors: usize, suffix: &'static str, letter: fn(usize) -> char) -> Self {
        let all: [_; NEIGHBORHOODS] = std::array::from_fn(|index| Transition {
            is_birth: index & CENTER == 0,
            count: (index & neighbors).count_ones(),
            letter: letter(index),
        });
        let mut transitions = all.to_vec();
        transitions.sort_unstable();
        transitions.dedup();
        let places = all.map(|own| transitions.partition_point(|it| *it < own) as u8);
        Self { transitions, places, suffix }
    }

    pub fn all(&self) -> TransitionSet {
        (1 << self.transitions.len()) - 1
    }

    /// The transition of the neighbourhood that has this `index`.
    pub fn of_neighborhood(&self, index: usize) -> TransitionSet {
        1 << self.places[index]
    }

    /// The transitions that lead to a live cell, unless `rule` tells apart what this notation cannot.
    pub fn of_rule(&self, rule: &Rule) -> Option<TransitionSet> {
        let mut by_outcome = [0; 2];
        for index in 0..NEIGHBORHOODS {
            by_outcome[usize::from(rule.next_at(index))] |= self.of_neighborhood(index);
        }
        let [dead, alive] = by_outcome;
        (dead & alive == 0).then_some(alive)
    }

    /// The rule that has just these `transitions`, as Golly would write it.
    pub fn spelling(&self, transitions: TransitionSet, states: u16) -> String {
        let (mut birth, mut survival, mut place) = (String::new(), String::new(), 0);
        let of_one_count = |one: &Transition, other: &Transition| {
            (one.is_birth, one.count) == (other.is_birth, other.count)
        };
        for shapes in self.transitions.chunk_by(of_one_count) {
            let (mut with, mut without) = (String::new(), String::new());
            for shape in shapes {
                if transitions >> place & 1 == 1 { &mut with } else { &mut without }
                    .push(shape.letter);
                place += 1;
            }
            let Transition { is_birth, count, .. } = shapes[0];
            let words = match (with.len(), without.len()) {
                (0, _) => continue,
                (_, 0) => count.to_string(),
                (listed, left_out) if listed <= left_out + 1 => format!("{count}{with}"),
                _ => format!("{count}-{without}"),
            };
            if is_birth { &mut birth } else { &mut survival }.push_str(&words);
        }
        match states {
            2 => format!("B{birth}/S{survival}{}", self.suffix),
            _ => format!("{survival}/{birth}/{states}{}", self.suffix),
        }
    }
}
