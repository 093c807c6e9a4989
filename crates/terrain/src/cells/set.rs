use std::ops::Range;

/// A bit for each of up to 64 `values` that is `wanted`. It has no branch to mispredict.
pub fn bits_of<Value: Copy>(values: &[Value], wanted: impl Fn(Value) -> bool) -> u64 {
    let mut flags = [0; 64];
    flags.iter_mut().zip(values).for_each(|(flag, &value)| *flag = u8::from(wanted(value)));
    // This product gathers the lowest bit of each byte in the highest byte.
    let gathered =
        |&bytes: &[u8; 8]| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | gathered(bytes))
}

/// Some of the cells of a map, as a bit for each.
#[derive(Clone)]
pub struct CellSet {
    words: Vec<u64>,
}

impl CellSet {
    /// None of so many `cells`.
    pub fn empty(cells: usize) -> Self {
        Self { words: vec![0; cells.div_ceil(64)] }
    }

    pub fn full(cells: usize) -> Self {
        let mut words = vec![u64::MAX; cells / 64];
        words.extend((!cells.is_multiple_of(64)).then(|| (1 << (cells % 64)) - 1));
        Self { words }
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.words[cell / 64] >> (cell % 64) & 1 == 1
    }

    /// Says whether the cell is new.
    pub fn insert(&mut self, cell: usize) -> bool {
        let is_new = !self.contains(cell);
        self.words[cell / 64] |= 1 << (cell % 64);
        is_new
    }

    /// Adds the cells from the `first` on whose `values` are `wanted`.
    pub fn insert_where<Value: Copy>(
        &mut self,
        mut first: usize,
        mut values: &[Value],
        wanted: impl Fn(Value) -> bool,
    ) {
        while let Some(part) = values.split_off(..values.len().min(64 - first % 64))
            && !part.is_empty()
        {
            self.words[first / 64] |= bits_of(part, &wanted) << (first % 64);
            first += part.len();
        }
    }

    pub fn remove(&mut self, cell: usize) {
        self.words[cell / 64] &= !(1 << (cell % 64));
    }

    pub fn remove_all(&mut self, others: &Self) {
        self.words.iter_mut().zip(&others.words).for_each(|(own, other)| *own &= !other);
    }

    /// Adds the `seeds`, and then whatever `next` leads to from each cell that is new.
    pub fn spread<Cells: IntoIterator<Item = usize>>(
        &mut self,
        seeds: impl IntoIterator<Item = usize>,
        mut next: impl FnMut(usize) -> Cells,
    ) {
        let mut pending: Vec<usize> = seeds.into_iter().filter(|&it| self.insert(it)).collect();
        while let Some(cell) = pending.pop() {
            pending.extend(next(cell).into_iter().filter(|&it| self.insert(it)));
        }
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.stretches().flatten()
    }

    /// The cells that stand side by side in a map of so many `columns`, each stretch after its row.
    pub fn spans(&self, columns: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.stretches().flat_map(move |Range { start, end }| {
            (start / columns..end.div_ceil(columns))
                .map(move |row| (row, start.max(row * columns)..end.min((row + 1) * columns)))
        })
    }

    /// The cells that follow each other in reading order.
    pub fn stretches(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = self.first_from(end, true)?;
            end = self.first_from(start, false).unwrap_or(64 * self.words.len());
            Some(start..end)
        })
    }

    /// The first cell from `start` on that `is_member`, or that is not.
    fn first_from(&self, start: usize, is_member: bool) -> Option<usize> {
        let flip = if is_member { 0 } else { u64::MAX };
        let (mut index, mut wanted) = (start / 64, u64::MAX << (start % 64));
        loop {
            match (self.words.get(index)? ^ flip) & wanted {
                0 => (index, wanted) = (index + 1, u64::MAX),
                found => return Some(64 * index + found.trailing_zeros() as usize),
            }
        }
    }
}
