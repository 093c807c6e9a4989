//! Cells as typed on a command line: `1,1;1,2;2,1`.

use super::{Read, coordinate, unexpected};

/// Reads (row, column) pairs. Brackets and spaces may stand anywhere.
pub fn read(text: &str) -> Read<Vec<(i64, i64)>> {
    const EXPECTED: &str = "a row and a column such as `1,2`, with `;` between cells";
    let mut cells = Vec::new();
    for pair in text.split([';', ')', ']', '\n', '\r']) {
        let numbers = pair.split([',', ' ', '\t', '(', '[']).filter(|number| !number.is_empty());
        match numbers.take(3).collect::<Vec<_>>()[..] {
            [] => {}
            [row, column] => cells.push((coordinate(text, row)?, coordinate(text, column)?)),
            _ => return Err(unexpected(text, pair.trim(), EXPECTED)),
        }
    }
    Ok(cells)
}
