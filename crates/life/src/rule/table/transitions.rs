//! Reads a `@TABLE`: a list of transitions, of which the first that matches a cell decides.

use std::collections::BTreeMap;

use foldhash::HashMap;
use ghostline_core::text::{listed, locate};

use super::{Fault, Read, missing, number, statements, unexpected};

/// Counted once each variable that stands twice in a line has been given each of its states.
pub const MOST_TRANSITIONS: usize = 1 << 19;

/// A set of states, as its place among [`Transitions::sets`].
pub type SetId = u32;
/// The set of all states.
pub const ANY: SetId = 0;

pub struct Transitions {
    pub states: usize,
    pub neighborhood: &'static Neighborhood,
    pub symmetry: Symmetry,
    /// Each is sorted. The first is [`ANY`], and then come the single states in order.
    pub sets: Vec<Vec<u8>>,
    /// A set for each of the neighbourhood's places, and the next state. The last ones leave a cell as it is.
    pub list: Vec<(Vec<SetId>, u8)>,
}

pub struct Neighborhood {
    name: &'static str,
    /// The cell itself and then its neighbours clockwise, as places among the nine in reading order.
    pub places: &'static [usize],
    symmetries: &'static [&'static str],
}

/// The orders in which a transition's neighbours may stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    Any,
    /// Turned in so many equal steps, and perhaps with left and right exchanged too.
    Turns {
        count: usize,
        is_mirrored: bool,
    },
}

const NEIGHBORHOODS: [Neighborhood; 4] = [
    Neighborhood {
        name: "vonNeumann",
        places: &[4, 1, 5, 7, 3],
        symmetries: &["rotate4", "rotate4reflect", "reflect_horizontal"],
    },
    Neighborhood {
        name: "Moore",
        places: &[4, 1, 2, 5, 8, 7, 6, 3, 0],
        symmetries: &[
            "rotate4",
            "rotate8",
            "rotate4reflect",
            "rotate8reflect",
            "reflect_horizontal",
        ],
    },
    Neighborhood {
        name: "hexagonal",
        places: &[4, 1, 5, 8, 7, 3, 0],
        symmetries: &["rotate2", "rotate3", "rotate6", "rotate6reflect"],
    },
    Neighborhood { name: "oneDimensional", places: &[4, 3, 5], symmetries: &["reflect"] },
];

/// Reads the `body` of a `@TABLE`, which is a slice of the `whole`.
pub fn read(whole: &str, body: &str) -> Read<Transitions> {
    const EXPECTED: &str =
        "n_states:, neighborhood: and symmetries: before any variable or transition";
    let mut lines = statements(body).peekable();
    let (mut states, mut neighborhood, mut symmetry) = (None, None, None);
    while let Some((key, value)) = lines.peek().and_then(|line| line.split_once(':')) {
        match &*key.trim().to_ascii_lowercase() {
            "n_states" => states = Some(number(whole, value, 2..=256, "a number of states")?),
            "neighborhood" | "neighbourhood" => {
                neighborhood = Some(Neighborhood::named(whole, value.trim())?)
            }
            "symmetries" => symmetry = Some(value.trim()),
            _ => return Err(unexpected(whole, key, "n_states, neighborhood or symmetries")),
        }
        lines.next();
    }
    let (Some(states), Some(neighborhood), Some(symmetry)) = (states, neighborhood, symmetry)
    else {
        let first = lines.next();
        return Err(
            first.map_or(missing(whole, body, EXPECTED), |it| unexpected(whole, it, EXPECTED))
        );
    };
    let symmetry = neighborhood.symmetry(whole, symmetry)?;
    let table = Transitions { states, neighborhood, symmetry, sets: Vec::new(), list: Vec::new() };
    let mut reader =
        Reader { whole, table, variables: BTreeMap::new(), set_ids: HashMap::default() };
    let all: Vec<u8> = (0..states).map(|state| state as u8).collect();
    reader.set_of(&all);
    all.iter().for_each(|&state| _ = reader.set_of(&[state]));
    for line in lines {
        match line.split_once(char::is_whitespace) {
            Some((word, definition)) if word.eq_ignore_ascii_case("var") => {
                reader.variable(definition)?
            }
            _ => reader.transition(line)?,
        }
    }
    for state in all {
        let mut sets = vec![ANY; neighborhood.places.len()];
        sets[0] = single(state);
        reader.table.list.push((sets, state));
    }
    Ok(reader.table)
}

fn single(state: u8) -> SetId {
    1 + SetId::from(state)
}

impl Transitions {
    pub fn is_hexagonal(&self) -> bool {
        self.neighborhood.name == "hexagonal"
    }
}

impl Neighborhood {
    fn named(whole: &str, name: &str) -> Read<&'static Self> {
        let names = NEIGHBORHOODS.each_ref().map(|it| it.name);
        let found = NEIGHBORHOODS.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| unexpected(whole, name, listed(&names, "or")))
    }

    fn symmetry(&self, whole: &str, typed: &str) -> Read<Symmetry> {
        let (name, known) =
            (typed.to_ascii_lowercase(), [&["none", "permute"], self.symmetries].concat());
        let count = name.chars().find_map(|it| it.to_digit(10)).unwrap_or(1) as usize;
        match &*name {
            name if !known.contains(&name) => Err(unexpected(whole, typed, listed(&known, "or"))),
            // Two neighbours have only two orders.
            "permute" | "reflect" => Ok(Symmetry::Any),
            name => Ok(Symmetry::Turns { count, is_mirrored: name.contains("reflect") }),
        }
    }
}

struct Reader<'text> {
    whole: &'text str,
    table: Transitions,
    /// Their states in the order in which they were given, and as a set.
    variables: BTreeMap<&'text str, (Vec<u8>, SetId)>,
    set_ids: HashMap<Vec<u8>, SetId>,
}

impl<'text> Reader<'text> {
    fn set_of(&mut self, states: &[u8]) -> SetId {
        let mut sorted = states.to_vec();
        sorted.sort_unstable();
        *self.set_ids.entry(sorted).or_insert_with_key(|sorted| {
            self.table.sets.push(sorted.clone());
            self.table.sets.len() as SetId - 1
        })
    }

    fn state(&self, word: &str) -> Read<u8> {
        let what = "a variable that has been defined, or a state";
        Ok(number(self.whole, word, 0..=self.table.states - 1, what)? as u8)
    }

    fn variable(&mut self, definition: &'text str) -> Read<()> {
        let mut words =
            definition.split(['=', '{', '}', ',', ';', ' ', '\t']).filter(|it| !it.is_empty());
        let (name, mut states) = (words.next(), Vec::new());
        for word in words {
            let named = self.variables.get(word).map(|(states, _)| Ok(states.clone()));
            let mut more = named.unwrap_or_else(|| Ok(vec![self.state(word)?]))?;
            more.retain(|state| !states.contains(state));
            states.append(&mut more);
        }
        let name = (name.filter(|_| !states.is_empty()))
            .ok_or_else(|| unexpected(self.whole, definition, "a variable such as a={0,1,2}"))?;
        let set = self.set_of(&states);
        self.variables.insert(name, (states, set));
        Ok(())
    }

    /// The inputs and then the output. Like Golly, this passes over any words after those, unless they
    /// make the line a transition of a larger neighbourhood.
    fn words(&self, line: &'text str) -> Read<Vec<&'text str>> {
        let count = self.table.neighborhood.places.len() + 1;
        let all = line.split([',', ' ', '\t']).filter(|it| !it.is_empty());
        let words: Vec<_> = all.clone().take(count).collect();
        let entries = all
            .take_while(|it| self.variables.contains_key(it) || it.parse::<u8>().is_ok())
            .count();
        let is_misplaced =
            entries > count && NEIGHBORHOODS.iter().any(|it| it.places.len() + 1 == entries);
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        match words.len() {
            _ if self.table.states <= 10 && digits >= count => {
                Ok((0..count).map(|it| &line[it..=it]).collect())
            }
            found if found == count && !is_misplaced => Ok(words),
            _ => Err(unexpected(
                self.whole,
                line,
                format!("a transition of {count} states or variables"),
            )),
        }
    }

    /// A variable that stands more than once has one state throughout, so the line is added for each. Under a
    /// symmetry several of those may match one cell, so they come in Golly's order: by the variables' names,
    /// with the first changing fastest.
    fn transition(&mut self, line: &'text str) -> Read<()> {
        let words = self.words(line)?;
        let is_bound = |word: &&str| words.iter().filter(|it| *it == word).count() > 1;
        let variable = |word| self.variables.get_key_value(word).map(|(name, it)| (*name, &it.0));
        let bound: BTreeMap<_, _> =
            words.iter().copied().filter(is_bound).filter_map(variable).collect();
        let cases =
            bound.values().fold(1_usize, |cases, states| cases.saturating_mul(states.len()));
        if cases > MOST_TRANSITIONS - self.table.list.len() {
            let fault = Fault::TooLarge(
                MOST_TRANSITIONS,
                "transitions, counting each state of a repeated variable",
            );
            return Err(locate(self.whole, line, fault));
        }
        for mut case in 0..cases {
            let mut chosen = BTreeMap::new();
            for (name, states) in &bound {
                chosen.insert(*name, states[case % states.len()]);
                case /= states.len();
            }
            let set = |word: &&str| match (chosen.get(word), self.variables.get(word)) {
                (Some(&state), _) => Ok(single(state)),
                (None, Some(&(_, set))) => Ok(set),
                (None, None) => self.state(word).map(single),
            };
            let mut sets = words.iter().map(set).collect::<Read<Vec<_>>>()?;
            let Some(&[output]) = sets.pop().map(|set| &self.table.sets[set as usize][..]) else {
                let expected = "a state, or a variable that is among the inputs, as the output";
                return Err(unexpected(self.whole, words[words.len() - 1], expected));
            };
            self.table.list.push((sets, output));
        }
        Ok(())
    }
}
