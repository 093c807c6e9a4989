//! Numbers that may be typed with a unit, as in `50mm`.

use crate::table;

/// The unit of a parameter's plain numbers, among those that it can be given in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    /// What follows a plain number when it is shown. It is empty if that is not known.
    pub symbol: &'static str,
    /// Its size on the scale of the `others`, or else what the user must do for that to be known.
    pub size: Result<f64, &'static str>,
    /// Symbols in lower case, with `2` for a square and `3` for a cube, each before its size.
    pub others: &'static [(&'static str, f64)],
}

impl Unit {
    /// The plain number for one that was `typed` with a symbol, if it was.
    pub fn convert(&self, typed: &str) -> Option<Result<f64, &'static str>> {
        let typed = typed.to_lowercase().replace('²', "2").replace('³', "3").replace('^', "");
        let (number, size) = self.others.iter().find_map(|&(symbol, size)| {
            let digits = typed.strip_suffix(symbol)?.trim_end();
            let number = table::number(digits).filter(|it| it.is_finite())?;
            (!table::may_be_grouped(digits, ',')).then_some((number, size))
        })?;
        // Rounded, so that 50 mm is the very float that 0.05 is.
        let rounded = |exact: f64| format!("{exact:.14e}").parse().unwrap_or(exact);
        Some(self.size.map(|own| rounded(number * size / own)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symbol_may_be_spelled_in_many_ways() {
        let others = &[("m", 1.0), ("mm", 0.001), ("in", 0.0254), ("km2", 1e6)];
        let feet = Unit { symbol: "ft", size: Ok(0.3048), others };
        let metres = Unit { size: Ok(1.0), ..feet };
        for typed in ["50mm", "50 MM", "5e1mm", "0,05m", "5e-8 km²", "5e-8km^2"] {
            assert_eq!(metres.convert(typed), Some(Ok(0.05)), "{typed}");
        }
        assert_eq!(feet.convert("3in"), Some(Ok(0.25)));
        assert_eq!(["mm", "5", "5cm", "1,200mm"].map(|it| metres.convert(it)), [None; 4]);
    }
}
