//! Hensel's letters, which tell apart the shapes that a number of neighbours can make.

use super::{CENTER, HEXAGONAL, MOORE, NEIGHBORHOODS};

/// One shape for each letter, as three rows. Those of five to seven neighbours are the complements.
#[rustfmt::skip]
const SHAPES: [&[(char, usize)]; 5] = [
    &[(' ', 0)],
    &[('c', 0b100_000_000), ('e', 0b010_000_000)],
    &[
        ('a', 0b110_000_000), ('c', 0b101_000_000), ('e', 0b010_100_000),
        ('i', 0b010_000_010), ('k', 0b010_000_001), ('n', 0b100_000_001),
    ],
    &[
        ('a', 0b110_100_000), ('c', 0b101_000_100), ('e', 0b010_101_000), ('i', 0b111_000_000),
        ('j', 0b011_100_000), ('k', 0b010_100_001), ('n', 0b110_000_100), ('q', 0b110_000_001),
        ('r', 0b110_000_010), ('y', 0b101_000_010),
    ],
    &[
        ('a', 0b111_100_000), ('c', 0b101_000_101), ('e', 0b010_101_010), ('i', 0b101_101_000),
        ('j', 0b011_100_010), ('k', 0b011_100_001), ('n', 0b111_000_100), ('q', 0b110_100_001),
        ('r', 0b110_101_000), ('t', 0b111_000_010), ('w', 0b011_100_100), ('y', 0b101_000_110),
        ('z', 0b110_000_011),
    ],
];

/// The shapes of `count` neighbours in alphabetical order. The one shape of 0 or of 8 has a space.
pub fn shapes(count: u8) -> impl Iterator<Item = (char, usize)> + Clone {
    let complement = if count > 4 { MOORE } else { 0 };
    SHAPES[usize::from(count.min(8 - count))]
        .iter()
        .map(move |&(letter, shape)| (letter, shape ^ complement))
}

/// A neighbourhood turned and mirrored in all eight ways.
pub fn images(index: usize) -> impl Iterator<Item = usize> {
    /// The other cells' bits, clockwise.
    const RING: [usize; 8] = [8, 7, 6, 3, 0, 1, 2, 5];
    (0..8).map(move |way| {
        let from =
            |place: usize| RING[(way / 2 * 2 + if way % 2 == 0 { place } else { 8 - place }) % 8];
        (0..8)
            .fold(index & CENTER, |image, place| image | (index >> from(place) & 1) << RING[place])
    })
}

/// Hensel's letter for the shape of the live neighbours, or a space for none or all of them.
pub fn letter(index: usize) -> char {
    let is_its = |&(_, shape): &(char, usize)| images(shape).any(|image| image == index & MOORE);
    shapes((index & MOORE).count_ones() as u8).find(is_its).map_or(' ', |(letter, _)| letter)
}

/// Callahan's letter for the shape of two to four live neighbours on the hexagonal grid, and otherwise a space.
pub fn hexagonal_letter(index: usize) -> char {
    /// The six neighbours' bits, clockwise.
    const RING: [usize; 6] = [8, 7, 3, 0, 1, 5];
    let count = (index & HEXAGONAL).count_ones();
    // Four go by the two that they leave out.
    let holds = |place: usize| (index >> RING[place % 6] & 1 == 1) != (count == 4);
    let pairs = |apart| (0..6).filter(|&place| holds(place) && holds(place + apart)).count();
    match (count, pairs(1)) {
        (2 | 4, 1) | (3, 2) => 'o',
        (2 | 4, _) if pairs(3) > 0 => 'p',
        (3, 0) => 'p',
        (2..=4, _) => 'm',
        _ => ' ',
    }
}

/// Like [`shapes`], on the hexagonal grid.
pub fn hexagonal_shapes(count: u8) -> Vec<(char, usize)> {
    let example = |letter| {
        let is_one =
            |index: &usize| index & !HEXAGONAL == 0 && index.count_ones() == u32::from(count);
        Some((
            letter,
            (0..NEIGHBORHOODS).filter(is_one).find(|&it| hexagonal_letter(it) == letter)?,
        ))
    };
    " omp".chars().filter_map(example).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_arrangement_of_neighbours_has_exactly_one_letter() {
        for index in (0..512).filter(|index| index & CENTER == 0) {
            let is_its = |&(_, shape): &(char, usize)| images(shape).any(|image| image == index);
            assert_eq!(shapes(index.count_ones() as u8).filter(is_its).count(), 1, "{index:09b}");
        }
    }
}
