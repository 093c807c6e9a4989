use std::io::{self, Write};

use foldhash::HashMap;

use super::PICTURE_LEVEL;
use crate::format::header::{HASHES, background_field, write_extension};
use crate::plane::Id;
use crate::plane::tile::{self, SIDE, Square};
use crate::{Life, cells::Cells};

pub fn write(life: &Life, step: u64, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "[M2] (ghostline)\n#R {}", life.settings.full_rule())?;
    if step > 0 {
        writeln!(out, "#G {step}")?;
    }
    life.notes.write(HASHES, out)?;
    write_extension("#C ", background_field(life), out)?;
    let outline = match &life.cells {
        Cells::Tree(tree) => tree.outline(),
        cells => cells.to_tree(&life.settings, life.background).outline(),
    };
    let mut writer = Writer {
        out,
        numbers: HashMap::default(),
        count: 0,
        has_pictures: life.rule().table().is_none(),
    };
    let (mut tiles, mut branches) = (vec![0], vec![0]);
    for tile in outline.squares.chunks(outline.layers) {
        tiles.push(writer.part(tile, tile::LEVEL, (0, 0))?);
    }
    for (level, children) in outline.branches {
        let known = if level == tile::LEVEL + 1 { &tiles } else { &branches };
        let number = writer
            .line(format!("{level} {}", spaced(children.map(|child| known[child as usize]))))?;
        branches.push(number);
    }
    Ok(())
}

struct Writer<'out> {
    out: &'out mut dyn Write,
    /// Of the lines below the level of a tile.
    numbers: HashMap<String, Id>,
    count: Id,
    /// Golly wants the form for many states under any table, even one of two.
    has_pictures: bool,
}

impl Writer<'_> {
    /// Writes the square of `level` that starts at a row and a column of `tile`, and gives its number.
    fn part(
        &mut self,
        tile: &[Square],
        level: u8,
        (row, column): (usize, usize),
    ) -> io::Result<Id> {
        let side = 1 << level;
        let columns = (u32::MAX >> (SIDE - side)) << column;
        if tile::is_empty_within(tile, level, (row, column)) {
            return Ok(0);
        }
        let line = if level == 0 {
            return Ok(tile::state_at(tile, row, column).into());
        } else if let ([square], PICTURE_LEVEL, true) = (tile, level, self.has_pictures) {
            let symbols = |cells: u32| {
                (0..u32::BITS - cells.leading_zeros())
                    .map(move |it| if cells >> it & 1 == 1 { '*' } else { '.' })
            };
            let rows = square[row..row + side].iter().map(|cells| (cells & columns) >> column);
            rows.flat_map(|cells| symbols(cells).chain(['$']))
                .collect::<String>()
                .trim_end_matches('$')
                .to_owned()
                + "$"
        } else {
            let mut children = [0; 4];
            for (corner, child) in children.iter_mut().enumerate() {
                *child = self.part(
                    tile,
                    level - 1,
                    (row + corner / 2 * side / 2, column + corner % 2 * side / 2),
                )?;
            }
            format!("{level} {}", spaced(children))
        };
        if let Some(&known) = self.numbers.get(&line) {
            return Ok(known);
        }
        let number = self.line(line.clone())?;
        self.numbers.insert(line, number);
        Ok(number)
    }

    fn line(&mut self, line: String) -> io::Result<Id> {
        self.count += 1;
        writeln!(self.out, "{line}").map(|()| self.count)
    }
}

fn spaced([a, b, c, d]: [Id; 4]) -> String {
    format!("{a} {b} {c} {d}")
}
