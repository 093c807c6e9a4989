//! A rule as a tree that asks for the state of one cell after another, and in which equal branches are shared.

use ghostline_core::text::locate;

use super::{Fault, Read, missing, number, statements, unexpected};

/// The most branches of all nodes together. They take four bytes each.
pub const MOST_BRANCHES: usize = 1 << 23;

/// The cells that Golly's trees ask for, as places among the nine in reading order.
const FOUR_NEIGHBORS: &[usize] = &[1, 3, 5, 7, 4];
const EIGHT_NEIGHBORS: &[usize] = &[0, 2, 6, 8, 1, 3, 5, 7, 4];

#[derive(PartialEq, Eq)]
pub struct DecisionTree {
    pub states: usize,
    /// The root is the last node of the first level.
    pub levels: Vec<Level>,
}

#[derive(PartialEq, Eq)]
pub struct Level {
    /// Which of the nine cells it asks for, in reading order.
    pub place: usize,
    /// For each node and then each state: a node of the next level, or after the last level the answer.
    pub branches: Vec<u32>,
}

impl DecisionTree {
    pub fn without_nodes(states: usize, places: &[usize]) -> Self {
        let levels = places.iter().map(|&place| Level { place, branches: Vec::new() });
        Self { states, levels: levels.collect() }
    }

    /// Gives the new node's number within its level.
    pub fn add_node(&mut self, level: usize, branches: &[u32]) -> Result<u32, Fault> {
        if self.levels.iter().map(|it| it.branches.len()).sum::<usize>() >= MOST_BRANCHES {
            return Err(Fault::TooLarge(MOST_BRANCHES, "branches in its tree"));
        }
        self.levels[level].branches.extend(branches);
        Ok(self.nodes(level) as u32 - 1)
    }

    pub fn nodes(&self, level: usize) -> usize {
        self.levels[level].branches.len() / self.states
    }

    /// The next state of the middle one of nine `cells`.
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        let mut node = self.nodes(0) - 1;
        for Level { place, branches } in &self.levels {
            node = branches[node * self.states + usize::from(cells[*place])] as usize;
        }
        node as u8
    }

    /// Whether the cell that a `level` asks for ever makes a difference.
    pub fn heeds(&self, level: &Level) -> bool {
        level.branches.chunks(self.states).any(|node| node.iter().any(|&branch| branch != node[0]))
    }

    /// Reads the `body` of a `@TREE`, which is a slice of the `whole`.
    pub(super) fn read(whole: &str, body: &str) -> Read<Self> {
        let mut lines = statements(body).peekable();
        let [mut states, mut neighbors, mut count] = [None; 3];
        while let Some((key, value)) = lines.peek().and_then(|line| line.split_once('=')) {
            match key.trim() {
                "num_states" => states = Some(number(whole, value, 2..=256, "a number of states")?),
                "num_nodes" => {
                    count = Some(number(whole, value, 1..=MOST_BRANCHES, "a number of nodes")?)
                }
                "num_neighbors" if ["4", "8"].contains(&value.trim()) => {
                    neighbors = value.trim().parse().ok()
                }
                "num_neighbors" => return Err(unexpected(whole, value, "4 or 8")),
                _ => return Err(unexpected(whole, key, "num_states, num_neighbors or num_nodes")),
            }
            lines.next();
        }
        let (Some(states), Some(neighbors), Some(count)) = (states, neighbors, count) else {
            const EXPECTED: &str = "num_states=, num_neighbors= and num_nodes= before any node";
            let first = lines.next();
            return Err(
                first.map_or(missing(whole, body, EXPECTED), |it| unexpected(whole, it, EXPECTED))
            );
        };
        let places = if neighbors == 4 { FOUR_NEIGHBORS } else { EIGHT_NEIGHBORS };
        let (mut tree, mut nodes) = (Self::without_nodes(states, places), Vec::new());
        for line in lines {
            if nodes.len() == count {
                return Err(unexpected(
                    whole,
                    line,
                    format!("only the {count} nodes of num_nodes"),
                ));
            }
            nodes.push(tree.read_node(whole, line, &nodes)?);
        }
        match nodes.last() {
            _ if nodes.len() < count => {
                Err(missing(whole, body, "as many nodes as num_nodes says"))
            }
            Some((0, _)) => Ok(tree),
            _ => Err(missing(whole, body, "the root as the last node")),
        }
    }

    /// Gives the node's level and its number there, as `earlier` has them for each line so far.
    fn read_node(
        &mut self,
        whole: &str,
        line: &str,
        earlier: &[(usize, u32)],
    ) -> Read<(usize, u32)> {
        let words: Vec<&str> = line.split_whitespace().collect();
        if words.len() != self.states + 1 {
            return Err(unexpected(whole, line, format!("a depth and {} numbers", self.states)));
        }
        let depth = number(whole, words[0], 1..=self.levels.len(), "a depth")?;
        let level = self.levels.len() - depth;
        let branch = |word: &&str| match word.parse().ok().and_then(|it: usize| earlier.get(it)) {
            _ if depth == 1 => Ok(number(whole, word, 0..=self.states - 1, "a state")? as u32),
            Some(&(own, node)) if own == level + 1 => Ok(node),
            _ => Err(unexpected(whole, word, format!("an earlier node of depth {}", depth - 1))),
        };
        let branches = words[1..].iter().map(branch).collect::<Read<Vec<_>>>()?;
        Ok((level, self.add_node(level, &branches).map_err(|fault| locate(whole, line, fault))?))
    }
}
