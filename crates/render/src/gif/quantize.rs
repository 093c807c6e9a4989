//! Fits a frame's colours into a GIF's palette.
//!
//! Pictures are flat colours with smooth edges. General quantizers shift the flat colours a little,
//! and differently in each frame, which flickers. Here the common colours stay exact.

use foldhash::{HashMap, HashMapExt};

use crate::pixels::Pixel;

/// How many of the commonest colours are never merged.
const KEPT_EXACT: usize = 48;

/// A pixel as one number, which is quicker to hash and has the same order.
type Key = u32;

/// How many pixels have each colour.
pub struct Tally {
    counts: HashMap<Key, u32>,
    /// Neighbours are mostly alike, so the latest colour is counted here until another comes.
    run: (Key, u32),
}

pub struct Palette {
    /// The red, green and blue of each colour.
    pub bytes: Vec<u8>,
    places: HashMap<Key, u32>,
    /// The latest answer. No pixel is transparent, and so none has the first.
    latest: (Key, u8),
}

impl Tally {
    /// It has room for the colours of a frame of ghosts.
    pub fn new() -> Self {
        Self { counts: HashMap::with_capacity(1 << 12), run: (0, 0) }
    }

    #[inline]
    pub fn add(&mut self, pixel: Pixel) {
        let key = Key::from_be_bytes(pixel);
        if key != self.run.0 {
            self.end_run();
        }
        self.run = (key, self.run.1 + 1);
    }

    #[inline]
    fn end_run(&mut self) {
        if self.run.1 > 0 {
            *self.counts.entry(self.run.0).or_default() += std::mem::take(&mut self.run.1);
        }
    }

    /// It has at most `room` colours.
    pub fn palette(mut self, room: usize) -> Palette {
        self.end_run();
        let mut colors: Vec<_> = self.counts.iter().map(|(&key, &count)| (key, count)).collect();
        // The commonest come first.
        colors
            .sort_unstable_by_key(|&(key, count)| u64::from(!count) << Key::BITS | u64::from(key));

        // The rest merge within ever larger cubes of colour. At the largest there is only one.
        let mut side = 1;
        let groups = loop {
            match grouped(&colors, side, room) {
                Some(groups) => break groups,
                None => side += 1 + side / 4,
            }
        };
        let mut sums = vec![(0, [0; 3]); groups.iter().max().map_or(0, |last| last + 1)];
        let mut places = self.counts;
        for ((key, count), group) in colors.into_iter().zip(groups) {
            let (weight, totals) = &mut sums[group];
            *weight += u64::from(count);
            for (total, channel) in totals.iter_mut().zip(key.to_be_bytes()) {
                *total += u64::from(channel) * u64::from(count);
            }
            places.insert(key, group as u32);
        }
        let means = sums.iter().flat_map(|(weight, totals)| totals.map(|it| (it / weight) as u8));
        Palette { bytes: means.collect(), places, latest: (0, 0) }
    }
}

impl Palette {
    /// The `pixel` must have been counted.
    #[inline]
    pub fn place_of(&mut self, pixel: Pixel) -> u8 {
        let key = Key::from_be_bytes(pixel);
        if key != self.latest.0 {
            self.latest = (key, self.places[&key] as u8);
        }
        self.latest.1
    }
}

/// The group of each colour, unless that takes more groups than there is `room` for.
fn grouped(colors: &[(Key, u32)], side: u32, room: usize) -> Option<Vec<usize>> {
    let common = colors.len().min(KEPT_EXACT);
    let cube_along: [u8; 256] = std::array::from_fn(|channel| (channel as u32 / side) as u8);
    let (mut groups, mut cubes) = (Vec::from_iter(0..common), HashMap::with_capacity(room));
    for &(key, _) in &colors[common..] {
        let cube = Key::from_be_bytes(key.to_be_bytes().map(|it| cube_along[usize::from(it)]));
        let next = common + cubes.len();
        groups.push(Some(*cubes.entry(cube).or_insert(next)).filter(|&group| group < room)?);
    }
    Some(groups)
}
