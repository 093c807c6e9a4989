//! Coordinate systems and units by their codes in the EPSG dataset.

use super::{Description, Length, proj};

/// Its heading gives its source and its form.
const TABLE: &str = include_str!("epsg.txt");

/// The horizontal or vertical system that has this `code`.
pub fn describe(code: u16) -> Option<Description> {
    let holds_code = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        matches!((first.parse(), last.parse()), (Ok(first), Ok(last)) if (first..=last).contains(&code))
    };
    let mut heading = "";
    for line in TABLE.lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with('+') {
            heading = line;
        } else if line.split(' ').any(holds_code) {
            return proj::describe(heading);
        }
    }
    None
}

/// The code in a text such as `EPSG:4326`.
pub fn code_in(text: &str) -> Option<u16> {
    text.trim().to_uppercase().strip_prefix("EPSG:")?.parse().ok()
}

/// The usual units of length, and the odd ones that some system in the table has, in metres.
#[rustfmt::skip]
const LENGTHS: [(u16, f64); 22] = [
    (9001, 1.0), (9002, 0.3048), (9003, Length::US_FOOT.0), (1025, 0.001), (1033, 0.01), (9036, 1000.0),
    (9005, 0.304_797_265_4), (9014, 1.8288), (9030, 1852.0), (9031, 1.000_013_596_5),
    (9037, 0.914_391_796_2), (9039, 0.201_166_195_164), (9040, 0.914_398_414_616_029),
    (9041, 0.304_799_471_538_676), (9042, 20.116_765_121_552_6), (9062, 20.116_782_494_375_9),
    (9084, 0.914_398_530_744_441), (9094, 0.304_799_710_181_509), (9095, 0.304_800_749_1),
    (9096, 0.9144), (9098, 0.201_168), (9301, 20.116_756),
];

pub fn length(code: u16) -> Option<Length> {
    LENGTHS.iter().find(|it| it.0 == code).map(|it| Length(it.1))
}

pub fn code_of_length(length: Length) -> Option<u16> {
    LENGTHS.iter().find(|it| it.1 == length.0).map(|it| it.0)
}

/// The degrees in a unit of angle. The many codes for ways of writing a degree have none.
pub fn degrees(code: u16) -> Option<f64> {
    match code {
        9101 => Some(1_f64.to_degrees()),
        9102 | 9122 => Some(1.0),
        9103 => Some(1.0 / 60.0),
        9104 => Some(1.0 / 3600.0),
        9105 | 9106 => Some(0.9),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crs::{CellUnit, HeightUnit};

    #[test]
    fn every_heading_of_the_table_names_a_unit() {
        for heading in TABLE.lines().filter(|line| line.starts_with('+')) {
            let Description { cell_unit, height_unit, .. } = proj::describe(heading).unwrap();
            assert!(cell_unit != CellUnit::Unknown || matches!(height_unit, HeightUnit::Length(_)));
        }
        assert_eq!(describe(2263).unwrap().cell_unit, CellUnit::Length(Length::US_FOOT));
        assert_eq!(describe(4807).unwrap().cell_unit, CellUnit::Angle(0.9));
        assert!(describe(5715).unwrap().counts_down && describe(1).is_none());
    }
}
