use crate::{bit_row, size::Size};

/// Where each cell of a torus lies in memory.
///
/// The torus is cut into 64 *runs* side by side and, from top to bottom, into one *stripe* for each
/// 64-bit lane of the CPU's vectors. A vector holds the same place of every piece: its bit is the
/// run and its lane is the stripe. So all eight neighbours of a vector's cells are in the eight
/// vectors around it, bit for bit, and stepping needs no shifts except at the pieces' edges.
///
/// ```text
///              run 0       run 1      ...  run 63
///  stripe 0  | a b c d  |  a b c d  | ... | a b c |     The cells called a make one vector,
///            | e f g h  |  e f g h  | ... | e f g |     and a b c d make one tier.
///  stripe 1  | a b c d  |  a b c d  | ... | a b c |
///            | e f g h  |  e f g h  | ... | e f g |
/// ```
///
/// Any size fits with next to no waste. The first `long_runs` runs are one cell longer than the
/// rest, so only a tier's last vector has unused bits, which stay zero. Where the stripes add up to
/// more than the height, they go on round the torus, and those rows are held twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: Size,
    /// Stripes, and words in a vector.
    pub lanes: usize,
    /// Rows in a stripe.
    pub tiers: usize,
    /// Vectors in a tier, and cells in a long run.
    pub vectors: usize,
    /// From 1 to 64.
    pub long_runs: usize,
}

impl Layout {
    pub fn new(size: Size, lanes: usize) -> Self {
        let vectors = size.width.div_ceil(64);
        let long_runs = size.width - 64 * (vectors - 1);
        Self { size, lanes, tiers: size.height.div_ceil(lanes), vectors, long_runs }
    }

    pub fn tier_words(&self) -> usize {
        self.vectors * self.lanes
    }

    /// The index of the first word of `row`, which may be a second copy past the height. Its other
    /// words follow at intervals of `lanes`.
    pub fn row_start(&self, row: usize) -> usize {
        row % self.tiers * self.tier_words() + row / self.tiers
    }

    /// [`row_start`](Self::row_start) for every copy of `row`.
    pub fn copies(self, row: usize) -> impl Iterator<Item = usize> {
        let rows = (row..self.tiers * self.lanes).step_by(self.size.height);
        rows.map(move |copy| self.row_start(copy))
    }

    /// How far the word of `column` is from the start of its row, and the cell's bit in that word.
    pub fn place(&self, column: usize) -> (usize, u64) {
        let (run, vector) = match column.checked_sub(self.long_runs * self.vectors) {
            None => (column / self.vectors, column % self.vectors),
            Some(rest) => (self.long_runs + rest / (self.vectors - 1), rest % (self.vectors - 1)),
        };
        (vector * self.lanes, 1 << run)
    }

    /// Converts the row that starts at `words[0]` to plain order.
    pub fn unpack(&self, words: &[u64], plain: &mut [u64]) {
        plain.fill(0);
        for first in (0..self.vectors).step_by(64) {
            let mut square = [0; 64];
            let stored = words[first * self.lanes..].iter().step_by(self.lanes);
            square
                .iter_mut()
                .zip(stored.take(self.vectors - first))
                .for_each(|(to, from)| *to = *from);
            if square != [0; 64] {
                bit_row::transpose(&mut square);
                for (run, cells) in square.into_iter().enumerate() {
                    bit_row::paint(plain, self.run_start(run) + first, cells);
                }
            }
        }
    }

    /// Converts `plain` into the row that starts at `words[0]`.
    pub fn pack(&self, plain: &[u64], words: &mut [u64]) {
        for first in (0..self.vectors).step_by(64) {
            let mut square = std::array::from_fn(|run| {
                let (start, end) = (self.run_start(run) + first, self.run_start(run + 1));
                bit_row::window(plain, start) & bit_row::low_bits(end - start)
            });
            bit_row::transpose(&mut square);
            let stored = words[first * self.lanes..].iter_mut().step_by(self.lanes);
            stored.take(self.vectors - first).zip(square).for_each(|(to, from)| *to = from);
        }
    }

    fn run_start(&self, run: usize) -> usize {
        run * (self.vectors - 1) + run.min(self.long_runs)
    }
}
