//! Rules of up to 256 states that are given as Golly's `.rule` files give them.
//!
//! A table of transitions is read and compiled to a tree, or else a tree is read as it is. The tree is the
//! rule's meaning. For stepping, its levels are merged into a few large lookups.

mod built_in;
mod compile;
mod looks;
mod lookup;
mod shelf;
mod transitions;
mod tree;

use std::fmt;
use std::sync::OnceLock;

use ghostline_core::text::{Located, excerpt, lines, locate, offset};

pub use lookup::{BATCH, Lookup};
pub use shelf::{Shelf, attached_to, is_name};

use looks::Looks;
use tree::DecisionTree;

pub struct RuleTable {
    pub name: String,
    /// Its file without the icons, which is what a document carries.
    pub text: String,
    pub origin: Origin,
    pub tree: DecisionTree,
    pub looks: Looks,
    pub is_hexagonal: bool,
    lookup: OnceLock<Lookup>,
}

/// Who else is likely to have a rule, and so whether it must go along with a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    Golly,
    Own,
}

/// What is wrong in a rule's text.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("found `{0}`; expected {1}")]
    Unexpected(String, String),
    #[error("the section ends here; expected {0}")]
    Missing(&'static str),
    #[error("the rule is past the limit of {0} {1}")]
    TooLarge(usize, &'static str),
    #[error("in this rule empty space comes alive, which is not supported in a table")]
    FillsTheVoid,
}

type Read<Value> = Result<Value, Located<Fault>>;

impl RuleTable {
    /// Reads the sections of a `rule`. Errors are placed in the `whole` that it is a slice of.
    fn read(whole: &str, rule: &str, name: &str, origin: Origin) -> Read<Self> {
        let (marker, body) = (sections(rule).find(|(marker, _)| is_definition(marker)))
            .ok_or_else(|| missing(whole, rule, "@TABLE or @TREE"))?;
        let (tree, is_hexagonal) = if marker == "@TABLE" {
            let transitions = transitions::read(whole, body)?;
            let tree = compile::tree_of(&transitions).map_err(|it| locate(whole, marker, it))?;
            (tree, transitions.is_hexagonal())
        } else {
            (DecisionTree::read(whole, body)?, false)
        };
        if tree.next([0; 9]) != 0 {
            return Err(locate(whole, marker, Fault::FillsTheVoid));
        }
        // Its name is the one that it was asked for by, so that it is found again wherever this text goes.
        let kept = sections(rule).map(|(marker, body)| match marker {
            "@RULE" => ["", &body[body.find(['\n', '\r']).unwrap_or(0)..]],
            "@ICONS" => ["", ""],
            _ => [marker, body],
        });
        Ok(Self {
            name: name.to_owned(),
            text: format!("@RULE {name}\n{}\n", kept.flatten().collect::<String>().trim()),
            origin,
            looks: Looks::read(rule, tree.states),
            is_hexagonal,
            tree,
            lookup: OnceLock::new(),
        })
    }

    pub fn lookup(&self) -> &Lookup {
        self.lookup.get_or_init(|| Lookup::new(&self.tree))
    }
}

fn is_definition(marker: &str) -> bool {
    ["@TABLE", "@TREE"].contains(&marker)
}

/// Each marker such as `@TABLE`, with all that follows it up to the next.
fn sections(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut markers = lines(text).filter_map(marker_in).peekable();
    std::iter::from_fn(move || {
        let marker = markers.next()?;
        let end = markers.peek().map_or(text.len(), |next| offset(text, next));
        Some((marker, &text[offset(text, marker) + marker.len()..end]))
    })
}

fn marker_in(line: &str) -> Option<&str> {
    // A forum may have put its mark before it.
    let word = line.split_whitespace().next()?.trim_start_matches("[code]");
    word.strip_prefix('@')?.starts_with(|it: char| it.is_ascii_uppercase()).then_some(word)
}

/// The lines of a section that say something, without their comments. The marker's own line does not.
fn statements(body: &str) -> impl Iterator<Item = &str> {
    let bare = lines(body).skip(1).filter_map(|line| line.split('#').next());
    bare.map(|line| line.trim().trim_end_matches("[/code]")).filter(|line| !line.is_empty())
}

fn unexpected(whole: &str, found: &str, expected: impl Into<String>) -> Located<Fault> {
    locate(whole, found, Fault::Unexpected(excerpt(found), expected.into()))
}

fn missing(whole: &str, section: &str, expected: &'static str) -> Located<Fault> {
    locate(whole, &section[section.trim_end().len()..], Fault::Missing(expected))
}

/// A whole number within `allowed`, which is `what` it is called in an error.
fn number(
    whole: &str,
    word: &str,
    allowed: std::ops::RangeInclusive<usize>,
    what: &str,
) -> Read<usize> {
    let expected = || format!("{what} from {} to {}", allowed.start(), allowed.end());
    let number =
        word.trim().trim_end_matches([';', ',']).parse().ok().filter(|it| allowed.contains(it));
    number.ok_or_else(|| unexpected(whole, word.trim(), expected()))
}

impl PartialEq for RuleTable {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.tree, &self.looks) == (&other.name, &other.tree, &other.looks)
    }
}

impl Eq for RuleTable {}

impl fmt::Debug for RuleTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)
    }
}
