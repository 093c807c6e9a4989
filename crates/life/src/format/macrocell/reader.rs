use ghostline_core::text::{lines, locate};

use super::{MOST_NODES, PICTURE_LEVEL};
use crate::area::FARTHEST;
use crate::format::words::{after, character_at, unexpected};
use crate::format::{Body, FormatError, Header, Pattern, Read, States};
use crate::plane::tile::{self, EMPTY, SIDE, Square};
use crate::plane::{Id, Outline};
use crate::rule::marks::Marks;

const HIGHEST_LEVEL: u8 = FARTHEST.ilog2() as u8 + 1;

#[derive(Clone, Copy)]
enum Node {
    /// Row r is byte r.
    Picture(u64),
    Branch(u8, [Id; 4]),
    /// A tile or a branch of the outline, by its level and its number there.
    Outlined(u8, Id),
}

struct Reader<'text> {
    text: &'text str,
    states: States,
    /// Node 0 is empty.
    nodes: Vec<Node>,
    outline: Outline,
    highest: u8,
    /// The last node, as it was written.
    root: Node,
}

pub fn read(text: &str) -> Read<Pattern<'_>> {
    let mut header = Header::default();
    let mut body = lines(text).map(str::trim).filter(|line| !line.is_empty());
    let first = body.clone().next().ok_or_else(|| locate(text, text, FormatError::Empty))?;
    // Whatever stands above it is a title.
    (body.find_map(|line| after(line, "[M2]")))
        .ok_or_else(|| unexpected(text, first, "`[M2]`, with which a macrocell file begins"))?;
    for line in body.clone().filter(|line| line.starts_with('#')) {
        match line.split_at(line.ceil_char_boundary(2)) {
            ("#R", rule) => header.read_rule(text, rule)?,
            ("#r", rule) if rule.starts_with(' ') => header.read_rule(text, rule)?,
            ("#G", generation) => header.read_generation(text, generation)?,
            _ if line.starts_with("#FRAME") => {
                return Err(locate(
                    text,
                    line,
                    FormatError::Foreign("a macrocell file with a timeline"),
                ));
            }
            _ => header.read_hash_line(text, line)?,
        }
    }
    // With no rule in the file, one that is given later may have any number of states.
    let known = header.rule.as_ref().filter(|_| header.table.is_none());
    let states =
        States::up_to(known.map_or(256, |it| it.marks.map_or(it.rule.states, Marks::states)));
    let (outline, root) = (Outline::empty(), Node::Picture(0));
    let mut reader = Reader { text, states, nodes: vec![root], outline, highest: 0, root };
    body.filter(|line| !line.starts_with('#')).try_for_each(|line| reader.read_node(line))?;
    reader.raise_small_root();
    Ok(Pattern::new(header, Body::Outline(reader.outline, reader.highest)))
}

impl Node {
    fn level(self) -> u8 {
        match self {
            Self::Picture(_) => PICTURE_LEVEL,
            Self::Branch(level, _) | Self::Outlined(level, _) => level,
        }
    }
}

impl Reader<'_> {
    fn read_node(&mut self, line: &str) -> Read<()> {
        if self.nodes.len() > MOST_NODES || self.outline.squares.len() > MOST_NODES / 4 {
            return Err(locate(self.text, line, FormatError::TooManyNodes));
        }
        self.root = if line.starts_with(['.', '*', '$']) {
            self.picture(line)?
        } else {
            self.branch(line)?
        };
        let node = match self.root {
            Node::Branch(tile::LEVEL, _) => {
                let mut scratch = EMPTY;
                self.draw(self.root, (0, 0), &mut |row, columns, state| {
                    tile::paint(&mut scratch, row, columns as u32, state)
                });
                Node::Outlined(tile::LEVEL, self.add_tile(&scratch))
            }
            Node::Branch(level, children) if level > tile::LEVEL => {
                let number = |child: Id| {
                    if let Node::Outlined(_, it) = self.nodes[child as usize] { it } else { 0 }
                };
                Node::Outlined(level, self.outline.add_branch(level, children.map(number)))
            }
            small => small,
        };
        self.nodes.push(node);
        Ok(())
    }

    fn picture(&mut self, line: &str) -> Read<Node> {
        let (mut cells, mut row, mut column) = (0, 0, 0);
        for (index, symbol) in line.char_indices() {
            match symbol {
                '$' => (row, column) = (row + 1, 0),
                '.' | '*' if row < 8 && column < 8 => {
                    cells |= u64::from(symbol == '*') << (8 * row + column);
                    column += 1;
                }
                _ => {
                    return Err(unexpected(
                        self.text,
                        character_at(line, index),
                        "8 rows of up to 8 of `.` and `*`, each ending in `$`",
                    ));
                }
            }
        }
        Ok(Node::Picture(cells))
    }

    fn branch(&mut self, line: &str) -> Read<Node> {
        const EXPECTED: &str = "a level and the numbers of four nodes";
        let mut fields = line.split_ascii_whitespace();
        let [Some(level), Some(a), Some(b), Some(c), Some(d), None] =
            [(); 6].map(|()| fields.next())
        else {
            return Err(unexpected(self.text, line, EXPECTED));
        };
        let number =
            |field: &str| field.parse::<Id>().map_err(|_| unexpected(self.text, field, EXPECTED));
        let own = match number(level)? {
            0 => return Err(unexpected(self.text, level, "a level from 1 up")),
            own if own > HIGHEST_LEVEL.into() => {
                return Err(locate(self.text, level, FormatError::TooFar));
            }
            own => own as u8,
        };
        let mut children = [0; 4];
        for (child, field) in children.iter_mut().zip([a, b, c, d]) {
            *child = number(field)?;
            if own == 1 {
                let state = self.states.of((*child).try_into().unwrap_or(u16::MAX));
                let state = state.map_err(|error| locate(self.text, field, error))?;
                (*child, self.highest) = (state.into(), self.highest.max(state));
            } else if *child != 0
                && self.nodes.get(*child as usize).is_none_or(|it| it.level() != own - 1)
            {
                return Err(unexpected(
                    self.text,
                    field,
                    "0, or the number of an earlier node of the level below",
                ));
            }
        }
        Ok(Node::Branch(own, children))
    }

    /// Gives `paint` a row, a mask of columns and a state, for a node up to the size of a tile.
    fn draw(
        &self,
        node: Node,
        (row, column): (usize, usize),
        paint: &mut dyn FnMut(usize, u64, u8),
    ) {
        match node {
            Node::Picture(cells) => {
                let rows = (row..).zip(cells.to_le_bytes()).filter(|&(_, cells)| cells != 0);
                rows.for_each(|(row, cells)| paint(row, u64::from(cells) << column, 1));
            }
            Node::Branch(level, children) => {
                for (corner, child) in
                    children.into_iter().enumerate().filter(|&(_, child)| child != 0)
                {
                    let place = (
                        row + ((corner / 2) << (level - 1)),
                        column + ((corner % 2) << (level - 1)),
                    );
                    match level {
                        1 => paint(place.0, 1 << place.1, child as u8),
                        _ => self.draw(self.nodes[child as usize], place, paint),
                    }
                }
            }
            Node::Outlined(..) => {}
        }
    }

    /// The outline gets more layers as soon as a state needs them.
    fn add_tile(&mut self, tile: &[Square]) -> Id {
        let layers = tile::layers_for((u16::from(self.highest) + 1).max(2));
        if layers > self.outline.layers {
            let tiles = self.outline.squares.chunks(self.outline.layers);
            let widened = tiles.flat_map(|tile| tile.iter().chain(&EMPTY).take(layers));
            (self.outline.squares, self.outline.layers) = (widened.copied().collect(), layers);
        }
        self.outline.add_tile(&tile[..layers])
    }

    /// A root no larger than a tile lies across the corners of four.
    fn raise_small_root(&mut self) {
        if self.root.level() > tile::LEVEL {
            return;
        }
        let (mut tiles, corner) = ([EMPTY; 4], SIDE - (1 << (self.root.level() - 1)));
        self.draw(self.root, (corner, corner), &mut |row, columns, state| {
            for (side, columns) in
                [columns as u32, (columns >> SIDE) as u32].into_iter().enumerate()
            {
                tile::paint(&mut tiles[row / SIDE * 2 + side], row % SIDE, columns, state);
            }
        });
        let children = tiles.map(|tile| self.add_tile(&tile));
        self.outline.add_branch(tile::LEVEL + 1, children);
    }
}
