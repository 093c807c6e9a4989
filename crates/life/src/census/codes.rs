//! Numbers for the apgcodes that a search has met, which are quicker to count than texts.

use foldhash::HashMap;

#[derive(Default)]
pub struct Codes {
    numbers: HashMap<String, u32>,
}

impl Codes {
    /// They count from 0, in the order in which they are first asked for.
    pub fn number(&mut self, code: &str) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(code.to_owned()).or_insert(next)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.numbers.iter().map(|(code, &number)| (&**code, number))
    }
}
