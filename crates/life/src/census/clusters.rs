//! Whether a soup has settled, and into what.
//!
//! Its cells are gathered into clusters by nearness. Each shape of cluster is taken apart only once,
//! by the same exact means as a fate's ash, and after that it is merely looked up.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use ghostline_core::Budget;

use super::arena::{Arena, STRIDE, Word};
use super::codes::Codes;
use crate::Life;
use crate::area::Run;
use crate::fate::ash::{Ash, Hull};
use crate::fate::orbit::{Orbit, alone};
use crate::fate::{names::apgcode, walker::Walker};

pub const LONGEST_PERIOD: u64 = 240;
const LARGEST_CLUSTER: usize = 1000;
/// The known shapes are forgotten when there are this many.
const MOST_SHAPES: usize = 100_000;

/// A y and an x.
type Cell = (i32, i32);

/// A cluster that repeats when it is alone.
pub struct Known {
    /// The numbers of its objects' codes.
    pub codes: Vec<u32>,
    hull: Hull,
    /// How many of its cells a pass changes.
    changes: u64,
}

pub struct Clusters {
    like: Life,
    known: HashMap<Vec<Cell>, Option<Rc<Known>>>,
    words: Vec<Word>,
    cells: Vec<Cell>,
}

impl Clusters {
    pub fn new(like: Life) -> Self {
        Self { like, known: HashMap::default(), words: Vec::new(), cells: Vec::new() }
    }

    /// The clusters of cells within `reach` of each other, if they will go on as they are for ever.
    pub fn settled(
        &mut self,
        arena: &Arena,
        reach: i32,
        codes: &mut Codes,
    ) -> Option<Vec<Rc<Known>>> {
        arena.words_with_cells(&mut self.words);
        self.words.sort_unstable_by_key(|word| word.y << 16 | word.left);
        self.cells.clear();
        self.cells.extend(self.words.iter().flat_map(Word::cells).map(|(x, y)| (y, x)));
        let (mut found, mut shape) =
            (Vec::with_capacity(self.cells.len() / 3), Vec::with_capacity(32));
        for cluster in gather(&self.cells, reach).chunk_by(|one, other| one.0 == other.0) {
            let (top, left) = cluster[0].1;
            shape.clear();
            shape.extend(cluster.iter().map(|&(_, (y, x))| (y - top, x - left)));
            let known = self.look_up(&shape, codes)?;
            found.push((known.hull.moved(left.into(), top.into()), known));
        }
        // If what the last pass changed is just what the restless clusters would change by
        // themselves, the others are at rest together. The restless ones must then keep clear of all.
        let is_accounted_for =
            found.iter().map(|(_, known)| known.changes).sum::<u64>() == arena.changed;
        let mut restless = found.iter().enumerate().filter(|(_, it)| it.1.changes > 0);
        let keep_clear = restless.all(|(index, (own, _))| {
            found
                .iter()
                .enumerate()
                .all(|(other, (hull, _))| other == index || !own.will_meet(hull))
        });
        (is_accounted_for && keep_clear)
            .then(|| found.into_iter().map(|(_, known)| known).collect())
    }

    fn look_up(&mut self, shape: &[Cell], codes: &mut Codes) -> Option<Rc<Known>> {
        if let Some(known) = self.known.get(shape) {
            return known.clone();
        }
        (shape.len() <= LARGEST_CLUSTER).then_some(())?;
        if self.known.len() == MOST_SHAPES {
            self.known.clear();
        }
        let known = self.take_apart(shape, codes).map(Rc::new);
        self.known.entry(shape.to_vec()).or_insert(known).clone()
    }

    fn take_apart(&self, shape: &[Cell], codes: &mut Codes) -> Option<Known> {
        let life = alone(&self.like, shape.iter().map(|&(y, x)| Run::cell(x.into(), y.into(), 1)));
        let orbit = Orbit::of(&life, LONGEST_PERIOD)?;
        let budget = Budget::default();
        let ash = Ash::find(
            &life,
            orbit.period(),
            16 * orbit.period(),
            orbit.shift,
            &Walker::new(&life, &budget),
        )?;
        let codes = ash
            .objects
            .iter()
            .map(|object| Some(codes.number(&apgcode(&object.orbit, life.rule())?)));
        let [now, before] = [0, -(STRIDE as i128)].map(|generations| {
            let cells =
                orbit.at(generations).flat_map(|run| run.columns().map(move |x| (x, run.y)));
            cells.collect::<HashSet<_>>()
        });
        let changes = now.symmetric_difference(&before).count() as u64;
        Some(Known { codes: codes.collect::<Option<_>>()?, hull: Hull::of(&orbit), changes })
    }
}

/// Each of the `cells`, which are in reading order, after the number of its cluster; sorted.
fn gather(cells: &[Cell], reach: i32) -> Vec<(u32, Cell)> {
    let (mut clusters, mut first_near) = (ghostline_core::Sets::new(cells.len()), 0);
    for (index, &(y, x)) in cells.iter().enumerate() {
        first_near += cells[first_near..].iter().take_while(|it| it.0 < y - reach).count();
        for other in (first_near..index).filter(|&other| (cells[other].1 - x).abs() <= reach) {
            clusters.join(other as u32, index as u32);
        }
    }
    let mut numbered: Vec<_> =
        (0..).zip(cells).map(|(index, &cell)| (clusters.first(index) as u32, cell)).collect();
    numbered.sort_by_key(|&(cluster, _)| cluster);
    numbered
}
