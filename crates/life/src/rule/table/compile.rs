//! Turns a list of transitions into a tree.
//!
//! A node stands for what is left of the transitions that still match, once some cells are known. Many ways
//! lead to the same remainders, and each such list is followed only once. Where neighbours may stand in any
//! order, a remainder is a bag of sets, so those orders are never listed.

use std::rc::Rc;

use foldhash::HashMap;

use super::Fault;
use super::transitions::{ANY, SetId, Symmetry, Transitions};
use super::tree::DecisionTree;

/// The most remainders that may be put into lists in all, which takes about a second.
const MOST_EFFORT: usize = 1 << 26;
/// What a new remainder costs beside that, in time and in memory.
const EFFORT_OF_REMAINDER: usize = 32;

/// The sets that the cells which have yet to be asked for must be in, and the output if they are.
type Remainder = (Vec<SetId>, u8);
/// A remainder's place in [`Compiler::remainders`].
type RemainderId = u32;

struct Entry {
    remainder: Remainder,
    /// Whether it matches whatever those cells are.
    is_sure: bool,
    /// For each set that the next cell may be in, what then remains.
    sequels: Option<Rc<[(SetId, RemainderId)]>>,
}

struct Compiler<'table> {
    table: &'table Transitions,
    /// For each of the table's sets, whether it has each state.
    members: Vec<Vec<bool>>,
    tree: DecisionTree,
    remainders: Vec<Entry>,
    remainder_ids: HashMap<Remainder, RemainderId>,
    nodes_of_lists: HashMap<Vec<RemainderId>, u32>,
    /// By level and branches.
    distinct_nodes: HashMap<(usize, Vec<u32>), u32>,
    effort: usize,
}

pub fn tree_of(table: &Transitions) -> Result<DecisionTree, Fault> {
    let tree = DecisionTree::without_nodes(table.states, table.neighborhood.places);
    let (remainders, remainder_ids, nodes_of_lists, distinct_nodes) = Default::default();
    let members_of = |set: &Vec<u8>| {
        (0..table.states).map(|it| set.binary_search(&(it as u8)).is_ok()).collect()
    };
    let mut compiler = Compiler {
        table,
        members: table.sets.iter().map(members_of).collect(),
        tree,
        remainders,
        remainder_ids,
        nodes_of_lists,
        distinct_nodes,
        effort: 0,
    };
    let mut list = Vec::new();
    for (sets, output) in &table.list {
        list.extend(
            images(sets, table.symmetry).into_iter().map(|it| compiler.id_of((it, *output))),
        );
        compiler.spend(0)?;
    }
    compiler.node(0, list)?;
    Ok(compiler.tree)
}

/// A transition's `sets` in every order that has to be listed. The cell's own set stays first.
fn images(sets: &[SetId], symmetry: Symmetry) -> Vec<Vec<SetId>> {
    let Symmetry::Turns { count, is_mirrored } = symmetry else {
        let mut bag = sets.to_vec();
        bag[1..].sort_unstable();
        return vec![bag];
    };
    let mut images = Vec::new();
    for turn in 0..count {
        let mut image = sets.to_vec();
        image[1..].rotate_left(turn * (sets.len() - 1) / count);
        if is_mirrored {
            images.push(image.clone());
            image[2..].reverse();
        }
        images.push(image);
    }
    images
}

impl Compiler<'_> {
    fn id_of(&mut self, remainder: Remainder) -> RemainderId {
        *self.remainder_ids.entry(remainder).or_insert_with_key(|remainder| {
            let is_sure = remainder.0.iter().all(|&set| set == ANY);
            self.remainders.push(Entry { remainder: remainder.clone(), is_sure, sequels: None });
            self.effort += EFFORT_OF_REMAINDER;
            self.remainders.len() as RemainderId - 1
        })
    }

    fn spend(&mut self, effort: usize) -> Result<(), Fault> {
        self.effort += effort;
        let fault = Fault::TooLarge(MOST_EFFORT, "steps in which to make a tree of its table");
        if self.effort <= MOST_EFFORT { Ok(()) } else { Err(fault) }
    }

    /// The node of this `level` that decides by the first of `list` to match. One of them always does.
    fn node(&mut self, level: usize, list: Vec<RemainderId>) -> Result<u32, Fault> {
        if level == self.tree.levels.len() {
            return Ok(self.output(list[0]).into());
        }
        let list = self.tidied(list);
        if let Some(&known) = self.nodes_of_lists.get(&list) {
            return Ok(known);
        }
        let sequels =
            list.iter().flat_map(|&it| self.sequels(level, it).to_vec()).collect::<Vec<_>>();
        let (mut branches, mut effort) = (Vec::new(), EFFORT_OF_REMAINDER);
        for (state, first) in self.first_alike(&sequels, &mut effort).into_iter().enumerate() {
            branches.push(match branches.get(first) {
                Some(&branch) => branch,
                None => {
                    self.spend(std::mem::take(&mut effort) + sequels.len())?;
                    self.node(level + 1, self.remaining(&sequels, state))?
                }
            });
        }
        let key: (usize, Vec<u32>) = (level, branches);
        let node = match self.distinct_nodes.get(&key) {
            Some(&known) => known,
            None => self.tree.add_node(level, &key.1)?,
        };
        self.distinct_nodes.insert(key, node);
        self.nodes_of_lists.insert(list, node);
        Ok(node)
    }

    /// For each state, the first that is in just the same sets of these `sequels`, and so has the same branch.
    fn first_alike(&self, sequels: &[(SetId, RemainderId)], effort: &mut usize) -> Vec<usize> {
        let mut sets: Vec<SetId> =
            sequels.iter().map(|&(set, _)| set).filter(|&set| set != ANY).collect();
        sets.sort_unstable();
        sets.dedup();
        // Each set parts every class that it meets: those of its members get a new number.
        let (mut classes, mut parts) = (vec![0; self.table.states], vec![(ANY, 0)]);
        for set in sets {
            for &state in &self.table.sets[set as usize] {
                let class = &mut classes[usize::from(state)];
                if parts[*class].0 != set {
                    parts[*class] = (set, parts.len());
                    parts.push((ANY, 0));
                }
                *class = parts[*class].1;
            }
            *effort += self.table.sets[set as usize].len();
        }
        *effort += classes.len();
        let mut firsts = vec![None; parts.len()];
        classes
            .iter()
            .enumerate()
            .map(|(state, &class)| *firsts[class].get_or_insert(state))
            .collect()
    }

    /// Those of the `sequels` that a cell in `state` leaves, up to the first that is sure to match.
    fn remaining(&self, sequels: &[(SetId, RemainderId)], state: usize) -> Vec<RemainderId> {
        let mut list = Vec::new();
        for &(_, sequel) in sequels.iter().filter(|&&(set, _)| self.members[set as usize][state]) {
            list.push(sequel);
            if self.remainders[sequel as usize].is_sure {
                break;
            }
        }
        list
    }

    fn sequels(&mut self, level: usize, id: RemainderId) -> Rc<[(SetId, RemainderId)]> {
        if let Some(known) = &self.remainders[id as usize].sequels {
            return known.clone();
        }
        let (sets, output) = self.remainders[id as usize].remainder.clone();
        let is_bag = level > 0 && self.table.symmetry == Symmetry::Any;
        let choices = (0..sets.len()).filter(|&it| it == 0 || (is_bag && sets[it] != sets[it - 1]));
        let without = |chosen: usize| [&sets[..chosen], &sets[chosen + 1..]].concat();
        let sequels = choices.map(|it| (sets[it], self.id_of((without(it), output)))).collect();
        self.remainders[id as usize].sequels.insert(sequels).clone()
    }

    /// One form for lists that decide alike. Among neighbours with one output the order makes no difference,
    /// and the sure one at the end makes those before it needless.
    fn tidied(&self, mut list: Vec<RemainderId>) -> Vec<RemainderId> {
        let agree =
            |&one: &RemainderId, &other: &RemainderId| self.output(one) == self.output(other);
        let is_sure = |last: &mut RemainderId| self.remainders[*last as usize].is_sure;
        let sure = list.pop_if(is_sure);
        while list.pop_if(|last| sure.is_some_and(|sure| agree(last, &sure))).is_some() {}
        list.chunk_by_mut(agree).for_each(|run| run.sort_unstable());
        list.dedup();
        list.extend(sure);
        list
    }

    fn output(&self, id: RemainderId) -> u8 {
        self.remainders[id as usize].remainder.1
    }
}
