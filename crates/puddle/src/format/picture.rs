//! The `.puddle` picture: the top row first, in `#`, `~` and `.`.

use std::io::{self, Write};

use ghostline_core::text::{excerpt, lines, locate};

use super::FormatError;
use crate::landscape::Landscape;
use crate::{Puddle, PuddleError};

const WALL: u8 = b'#';
const WATER: u8 = b'~';
const AIR: u8 = b'.';
const MOST_CELLS: u128 = 50_000_000;

pub fn read(text: &str) -> Result<Puddle, PuddleError> {
    let is_title = |line: &&str| {
        let is_drawn =
            line.starts_with(['.', '~']) || line.ends_with(['#', '~']) || line.contains("..");
        !is_drawn && line.chars().filter(|it| it.is_alphabetic()).count() >= 2
    };
    let picture = lines(text).map(str::trim).filter(|line| !line.is_empty()).skip_while(is_title);
    let width = picture.clone().next().ok_or(PuddleError::NoWalls)?.len();
    let rows = picture.clone().count() as u64;
    if u128::from(rows) * width as u128 > MOST_CELLS {
        return Err(locate(text, text, FormatError::TooManyCells(MOST_CELLS)).into());
    }

    let (mut heights, mut water) = (vec![0; width], Vec::new());
    for (row, line) in (0..rows).rev().zip(picture) {
        let error = |column: usize, cause| Err(locate(text, &line[column..], cause).into());
        if let Some((column, stray)) = line.match_indices(|it| !"#~.".contains(it)).next() {
            return error(column, FormatError::NotACell(excerpt(stray)));
        }
        if line.len() != width {
            return error(0, FormatError::Ragged(line.len(), width));
        }
        for (column, cell) in line.bytes().enumerate().rev() {
            match cell {
                WALL => heights[column] = heights[column].max(row + 1),
                _ if heights[column] > row => return error(column, FormatError::Overhang),
                WATER => water.push((row, column)),
                _ => {}
            }
        }
    }
    water.reverse();
    Ok(Puddle::with_water(Landscape::new(heights, Some(rows))?, &water))
}

pub fn write(puddle: &Puddle, mut out: impl Write) -> io::Result<()> {
    if puddle.landscape.cells() > MOST_CELLS {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            FormatError::TooManyCells(MOST_CELLS),
        ));
    }
    let mut drops = puddle.drops();
    for row in (0..puddle.landscape.rows).rev() {
        let cell = |(column, &height): (usize, &u64)| match row.checked_sub(height) {
            None => WALL,
            Some(above) if above < puddle.depth(column) => WATER,
            Some(_) => AIR,
        };
        let mut line: Vec<u8> =
            puddle.heights().iter().enumerate().map(cell).chain([b'\n']).collect();
        while let Some((_, column)) = drops.pop_if(|drop| drop.0 == row) {
            line[column] = WATER;
        }
        out.write_all(&line)?;
    }
    Ok(())
}
