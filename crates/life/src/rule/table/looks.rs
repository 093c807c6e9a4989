//! The colours and names of a rule's states. As in Golly, a line that makes no sense is passed over.

use ghostline_core::Color;
use ghostline_core::text::printable;

use super::{sections, statements};

const LONGEST_NAME: usize = 40;

/// For each state.
#[derive(PartialEq, Eq)]
pub struct Looks {
    pub colors: Vec<Option<Color>>,
    pub names: Vec<Option<String>>,
}

impl Looks {
    pub fn read(rule: &str, states: usize) -> Self {
        let section =
            |wanted| sections(rule).find(|(marker, _)| *marker == wanted).map_or("", |it| it.1);
        let mut looks = Self { colors: vec![None; states], names: vec![None; states] };
        statements(section("@COLORS")).for_each(|line| looks.read_color(line));
        for (state, name) in
            statements(section("@NAMES")).filter_map(|it| it.split_once(char::is_whitespace))
        {
            if let Some(own) =
                state.parse().ok().and_then(|state: usize| looks.names.get_mut(state))
            {
                *own = Some(name.trim().chars().take(LONGEST_NAME).map(printable).collect());
            }
        }
        looks
    }

    /// A state and its colour, or the two ends of a gradient over all states but 0.
    fn read_color(&mut self, line: &str) {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let numbers: Vec<u8> = words.map_while(|word| word.parse().ok()).collect();
        let color = |rgb: &[u8]| Color::hex(u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]));
        let steps = self.colors.len().saturating_sub(2).max(1) as f64;
        if numbers.len() >= 6 {
            for (step, own) in self.colors[1..].iter_mut().enumerate() {
                *own = Some(color(&numbers).mix(color(&numbers[3..]), step as f64 / steps));
            }
        } else if numbers.len() >= 4
            && let Some(own) = self.colors.get_mut(usize::from(numbers[0]))
        {
            *own = Some(color(&numbers[1..]));
        }
    }
}
