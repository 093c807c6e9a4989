//! What the studio has to tell, until it is read.

use std::fmt::Display;

const MOST_NOTICES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    News,
    Refusal,
    /// It stays until it is dismissed.
    Failure,
}

pub struct Notice {
    pub tone: Tone,
    pub text: String,
    /// When it first showed, on the window's clock.
    pub since: Option<f64>,
}

/// Oldest first.
#[derive(Default)]
pub struct Notices(pub Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: impl Display) {
        self.add(Tone::News, text.to_string());
    }

    pub fn warn(&mut self, text: impl Display) {
        self.add(Tone::Refusal, text.to_string());
    }

    pub fn fail(&mut self, text: impl Display) {
        self.add(Tone::Failure, text.to_string());
    }

    fn add(&mut self, tone: Tone, text: String) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { tone, text, since: None });
        self.0.drain(..self.0.len().saturating_sub(MOST_NOTICES));
    }
}
