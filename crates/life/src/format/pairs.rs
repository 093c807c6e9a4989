//! Cells as typed on a command line: `1,1;1,2;2,1`.

use super::Read;
use super::words::{pair, unexpected};

/// Reads (row, column) pairs. Brackets and spaces may stand anywhere.
pub fn read(text: &str) -> Read<Vec<(i64, i64)>> {
    const EXPECTED: &str = "a row and a column such as `1,2`, with `;` between cells";
    let mut cells = Vec::new();
    for field in text.split([';', ')', ']', '\n', '\r']) {
        if let Some((row, column)) = pair(text, field, EXPECTED)? {
            let cell = row.try_into().ok().zip(column.try_into().ok());
            cells.push(cell.ok_or_else(|| unexpected(text, field, "numbers below 2^63"))?);
        }
    }
    Ok(cells)
}
