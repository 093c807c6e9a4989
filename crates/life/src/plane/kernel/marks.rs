//! Steps a History or a Super rule with the plain rule's circuit.

use fearless_simd::{dispatch, prelude::*};

use super::{
    HALF, Job, Kernel, Patch, ROWS, bytes, generations, next_rows, patch_of, rows_of, store,
};
use crate::plane::tile::{BLANK, SIDE, Square};
use crate::rule::circuit::{Circuit, Conway, Counting, Deciding};
use crate::rule::gates::Vector;
use crate::rule::marks::{Marks, WALL};
use crate::rule::{Counts, Form};

/// A bit for each cell of a patch.
type Rows = [u64; ROWS];

/// One of History's seven states, taken apart. A tile has state 1 in its first layer, and any higher state
/// less one in the next three.
struct Parts<Bits> {
    alive: Bits,
    envelope: Bits,
    marked: Bits,
    since_the_start: Bits,
    wall: Bits,
}

impl<Bits> Parts<Bits>
where
    Bits: Copy
        + std::ops::BitAnd<Output = Bits>
        + std::ops::BitOr<Output = Bits>
        + std::ops::Not<Output = Bits>,
{
    #[inline(always)]
    fn of([on, ones, twos, fours]: [Bits; 4]) -> Self {
        let since_the_start = fours & !ones;
        Self {
            alive: on | since_the_start | (twos & !ones),
            envelope: ones & !twos & !fours,
            marked: twos | since_the_start,
            since_the_start,
            wall: fours & ones,
        }
    }

    #[inline(always)]
    fn layers(self) -> [Bits; 4] {
        let Self { alive, envelope, marked, since_the_start, wall } = self;
        let ones = wall | (!alive & (marked | envelope));
        [alive & !marked, ones, marked & !since_the_start, wall | since_the_start]
    }
}

/// The rows that are one below those of the vector at `index`.
#[inline(always)]
fn risen<S: Simd>(patch: &Patch<S>, index: usize) -> Vector<S> {
    patch[index].slide::<1>(patch[index + 1])
}

impl Kernel {
    /// Apart from the plain rules' code, whose speed must not pay for this one's large frame on the stack.
    #[inline(never)]
    pub(super) fn step_with_marks(&self, job: Job<'_>, marks: Marks) {
        match &self.rule.form {
            Form::Counts(Counts::CONWAY) => {
                dispatch!(self.vectors.level, simd => job.run_with_marks(simd, Conway, marks))
            }
            Form::Counts(counts) => {
                dispatch!(self.vectors.level, simd => job.run_with_marks(simd, Counting::new(*counts, simd), marks))
            }
            Form::Decisions(table) => {
                dispatch!(self.vectors.level, simd => job.run_with_marks(simd, Deciding::new(table, simd), marks))
            }
        }
    }
}

impl Job<'_> {
    /// History's marks follow from whether a cell was ever alive and whether it always was, so they are
    /// left out until the end.
    #[inline(always)]
    fn run_with_marks<S: Simd>(self, simd: S, mut circuit: impl Circuit<S>, marks: Marks) {
        let (zero, vectors) = (Vector::<S>::splat(simd, 0), ROWS / Vector::<S>::LEN);
        let [mut alive, mut walls]: [Patch<S>; 2] = [[zero; _]; _];
        let (mut any_wall, mut any_higher) = (zero, zero);
        let (on, ones) = (self.around.load(simd, 0, 0), self.around.load(simd, 1, 0));
        let (twos, fours) = (self.around.load(simd, 2, 0), self.around.load(simd, 3, 0));
        for index in 0..vectors {
            let parts = Parts::of([on[index], ones[index], twos[index], fours[index]]);
            (alive[index], walls[index]) = (parts.alive, parts.wall);
            any_wall |= parts.wall;
            any_higher |= twos[index] & fours[index];
        }
        for layer in 4..self.middle.len() {
            for &cells in &self.around.load(simd, layer, 0)[..vectors] {
                any_higher |= cells;
            }
        }
        if any_higher.simd_ne(zero).any_true() {
            return self.run_cell_by_cell(simd, circuit, marks);
        }

        let has_walls = any_wall.simd_ne(zero).any_true();
        let mut deadly =
            if has_walls { patch_of(simd, &self.beside(&rows_of::<S>(&walls))) } else { walls };
        let (mut ever, mut always) = (alive, alive);
        for later in (0..self.generations as usize).rev() {
            // The other patches must rise by a row too.
            for index in 0..self.vectors_needed::<S>(SIDE, later) {
                let mut lives = next_rows(&mut circuit, alive[index], alive[index + 1]);
                if has_walls {
                    (walls[index], deadly[index]) =
                        (risen::<S>(&walls, index), risen::<S>(&deadly, index));
                    lives &= !(walls[index] | (deadly[index] & risen::<S>(&alive, index)));
                }
                (ever[index], always[index]) =
                    (risen::<S>(&ever, index) | lives, risen::<S>(&always, index) & lives);
                alive[index] = lives;
            }
        }

        let mut layers = [BLANK; 4];
        for (patch, square) in [&on, &ones, &twos, &fours].into_iter().zip(&mut layers) {
            store::<S>(patch, 0, zero, square);
        }
        let mut lives = [BLANK; 3];
        for (patch, square) in [&alive, &ever, &always].into_iter().zip(&mut lives) {
            store::<S>(patch, self.generations, zero, square);
        }
        let [alive, ever, always]: [Square; 3] = lives;
        let leaves_envelope = if marks == Marks::Walls { 0 } else { u32::MAX };
        for row in 0..SIDE {
            let mut parts =
                Parts::of([layers[0][row], layers[1][row], layers[2][row], layers[3][row]]);
            parts.alive = alive[row];
            parts.envelope |= ever[row] & leaves_envelope;
            parts.since_the_start &= always[row];
            [layers[0][row], layers[1][row], layers[2][row], layers[3][row]] = parts.layers();
        }
        self.middle[..4].copy_from_slice(&layers);
        self.middle[4..].fill(BLANK);
    }

    /// Super's further states depend on their neighbours' states. The circuit still says which cells are born
    /// and which die, and only those, the labels and the cells beside a wall are looked at one by one.
    #[inline(always)]
    fn run_cell_by_cell<S: Simd>(self, simd: S, mut circuit: impl Circuit<S>, marks: Marks) {
        let mut cells = bytes::unpack(simd, self.around, self.middle.len(), self.generations);
        let [mut alive, mut walls, mut labels, mut occupied] = [[0; ROWS]; 4];
        for (row, states) in cells.iter().enumerate() {
            let states = fearless_simd::u8x64::from_slice(simd, states);
            alive[row] = (states & 1).simd_eq(1).to_bitmask();
            walls[row] = states.simd_eq(WALL).to_bitmask();
            labels[row] = states.simd_ge(14).to_bitmask() & !alive[row];
            occupied[row] = states.simd_ne(0).to_bitmask();
        }
        let (deadly, places) = (self.beside(&walls), self.rule.neighbor_places());
        let mut changes = Vec::new();
        for margin in HALF - self.generations as usize + 1..=HALF {
            let mut patch = patch_of(simd, &alive);
            generations::<S, ROWS>(&mut circuit, &mut patch, 1);
            let risen = rows_of::<S>(&patch);
            for row in margin..ROWS - margin {
                let lives = risen[row - 1];
                let doubtful = (alive[row] ^ lives)
                    | labels[row]
                    | (deadly[row] & (occupied[row] | alive[row]));
                let mut columns = doubtful & u64::MAX >> (2 * margin) << margin;
                while columns != 0 {
                    let column = columns.trailing_zeros() as usize;
                    columns &= columns - 1;
                    let seen = |place: &usize| cells[row + place / 3 - 1][column + place % 3 - 1];
                    let around = places.iter().map(seen).fold(0, |set, state| set | 1 << state);
                    changes.push((
                        row,
                        column,
                        marks.next(cells[row][column], around, lives >> column & 1 == 1),
                    ));
                }
            }
            for (row, column, state) in changes.drain(..) {
                cells[row][column] = state;
                alive[row] = alive[row] & !(1 << column) | u64::from(state & 1) << column;
            }
        }
        bytes::pack(simd, &cells, self.middle);
    }

    /// The cells that have one of `cells` for a neighbour.
    fn beside(&self, cells: &Rows) -> Rows {
        let mut beside = [0; ROWS];
        for place in self.rule.neighbor_places() {
            for row in 1..ROWS - 1 {
                let seen = cells[row + place / 3 - 1];
                beside[row] |= [seen << 1, seen, seen >> 1][place % 3];
            }
        }
        beside
    }
}
