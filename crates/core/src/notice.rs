//! What a user should know about how their file was understood.

use std::fmt;

/// A guess or an oddity, perhaps with the setting that would overrule it.
///
/// The setting is kept apart from the words, because each way of using Ghostline spells it differently,
/// and because a notice is not worth showing to someone who has made that setting already.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// What was found or assumed, in lower case and with no full stop.
    pub text: String,
    /// How to say otherwise.
    pub remedy: Option<Remedy>,
}

/// A setting that overrules a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// The parameter's name.
    pub parameter: &'static str,
    /// A value for it, as a user would type it.
    pub value: String,
    /// The words that follow the setting, such as `if it is not`.
    pub purpose: &'static str,
}

impl Notice {
    /// Adds that `parameter` can be set to `value`, for a `purpose` such as `if it is not`.
    #[must_use]
    pub fn or_set(
        self,
        parameter: &'static str,
        value: impl ToString,
        purpose: &'static str,
    ) -> Self {
        Self { remedy: Some(Remedy { parameter, value: value.to_string(), purpose }), ..self }
    }

    /// Whether one of `settings`, each a name and a value, has taken the place of the guess.
    pub fn is_overruled_by(&self, settings: &[(String, String)]) -> bool {
        let is_set = |remedy: &Remedy| {
            settings.iter().any(|(name, _)| name.eq_ignore_ascii_case(remedy.parameter))
        };
        self.remedy.as_ref().is_some_and(is_set)
    }

    /// The whole of it, with the setting as `spell` writes a parameter and a value.
    pub fn spelled(&self, spell: impl FnOnce(&str, &str) -> String) -> String {
        match &self.remedy {
            Some(Remedy { parameter, value, purpose }) => {
                format!("{}; {} {purpose}", self.text, spell(parameter, value))
            }
            None => self.text.clone(),
        }
    }
}

impl<Text: Into<String>> From<Text> for Notice {
    fn from(text: Text) -> Self {
        Self { text: text.into(), remedy: None }
    }
}

/// In the spelling of the command line.
impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.spelled(|parameter, value| format!("--set {parameter}={value}")))
    }
}
