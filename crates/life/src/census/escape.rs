//! Takes gliders out of a soup once nothing can ever catch them. They would otherwise be a third of the work.
//!
//! Along a diagonal, no pattern advances faster than a glider, in any rule that has B3 and none of B1, B2,
//! S4 and S5. To gain two diagonals in two generations, a cell on the front would have to survive with
//! four or five neighbours. So a glider that is well ahead of all other cells in its own direction stays so.

use super::arena::{Arena, Word};
use crate::Rule;
use crate::rule::Form;

/// How many diagonals behind a glider's foremost cell must have no other cells. It spans three, cells four
/// diagonals apart can have a neighbour in common, and either side may be one off its mean speed.
const CLEAR_DIAGONALS: i32 = 10;
/// A glider's phases on its way to greater x and y, as the steps back from its foremost cell that has the
/// greater y, sorted. The other two phases are their mirror images.
const PHASES: [[(i32, i32); 5]; 2] =
    [[(0, 0), (0, 1), (1, 0), (1, 2), (2, 0)], [(-1, 1), (-1, 2), (0, 0), (0, 1), (1, 2)]];

pub const GLIDER: &str = "xq4_153";

/// Whether `rule` has the glider, and nothing faster along a diagonal.
pub fn is_certain_under(rule: &Rule) -> bool {
    matches!(rule.form, Form::Counts(counts) if counts.birth & 0b11_1111 == 0b1000 && counts.survival & 0b11_1110 == 0b1100)
}

/// Says how many it took. `words` is room to work in.
pub fn take_gliders(arena: &mut Arena, words: &mut Vec<Word>) -> usize {
    arena.words_with_cells(words);
    let mut taken = 0;
    for way in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        if let Some(cells) = leading_glider(words, way) {
            cells.into_iter().for_each(|(x, y)| arena.kill(x, y));
            taken += 1;
        }
    }
    taken
}

/// The x and y of a glider's cells, if one is going this way well ahead of all others.
#[inline(always)]
fn leading_glider(words: &[Word], (across, down): (i32, i32)) -> Option<[(i32, i32); 5]> {
    let lead = |word: &Word| {
        let foremost = if across > 0 { word.cells.ilog2() } else { word.cells.trailing_zeros() };
        across * (word.left + foremost as i32) + down * word.y
    };
    let last_diagonal = words.iter().map(lead).max()? - CLEAR_DIAGONALS;
    let ahead = words.iter().filter(|word| lead(word) >= last_diagonal).flat_map(Word::cells);
    let mut ahead =
        ahead.map(|(x, y)| (across * x, down * y)).filter(|(x, y)| x + y >= last_diagonal);
    let cells = [ahead.next()?, ahead.next()?, ahead.next()?, ahead.next()?, ahead.next()?];
    let has_phase = |cells: [(i32, i32); 5]| {
        let (first_x, first_y) =
            cells.into_iter().max_by_key(|&(x, y)| (x + y, y)).unwrap_or_default();
        let mut steps = cells.map(|(x, y)| (first_x - x, first_y - y));
        steps.sort_unstable();
        PHASES.contains(&steps)
    };
    let is_glider =
        ahead.next().is_none() && (has_phase(cells) || has_phase(cells.map(|(x, y)| (y, x))));
    is_glider.then(|| cells.map(|(x, y)| (across * x, down * y)))
}
