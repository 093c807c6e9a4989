//! Finds a rule table by its name.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ghostline_core::kind::Folders;
use ghostline_core::text::{self, lines, listed, offset};

use super::{Origin, RuleTable, built_in, is_definition, marker_in, sections};
use crate::RuleError;

const VARIABLE: &str = "GHOSTLINE_RULES";
const LONGEST_NAME: usize = 200;
/// The files that a rule may be in, and what such a file lacks of being a `.rule`.
const FORMS: [(&str, &str); 3] = [("rule", ""), ("table", "@TABLE\n"), ("tree", "@TREE\n")];

/// Everywhere that a table may be, in the order of looking.
#[derive(Clone, Copy, Default)]
pub struct Shelf<'shelf> {
    /// A text in which rules may follow a pattern.
    pub text: &'shelf str,
    /// The names and texts of the files in the pattern's archive.
    pub archive: &'shelf [(String, String)],
    /// Those that the world whose rule is being changed has had, the latest first.
    pub held: &'shelf [Arc<RuleTable>],
    pub folders: Option<&'shelf Folders>,
}

/// Whether `text` could name a table. Such a name cannot lead out of a folder.
pub fn is_name(text: &str) -> bool {
    let is_allowed = |it: char| it.is_alphanumeric() || "-_+.,=@#&'()[]~!^".contains(it);
    text.len() <= LONGEST_NAME
        && text.starts_with(char::is_alphanumeric)
        && text.chars().all(is_allowed)
}

/// The name and the text of each rule in `text`.
pub fn attached_to(text: &str) -> impl Iterator<Item = (&str, &str)> {
    // Most texts are patterns alone, and some are huge.
    let text = if text.contains("@RULE") { text } else { &text[..0] };
    let mut starts = lines(text).filter_map(marker_in).filter(|&it| it == "@RULE").peekable();
    std::iter::from_fn(move || {
        let start = offset(text, starts.next()?);
        let rule = &text[start..starts.peek().map_or(text.len(), |next| offset(text, next))];
        let name = lines(rule).next()?.split_whitespace().nth(1).unwrap_or_default();
        Some((name.trim_end_matches(".rule"), without_sequel(rule)))
    })
}

/// In a forum's post, a rule's table may be followed by more words, or by a pattern.
fn without_sequel(rule: &str) -> &str {
    let Some((marker, _)) = sections(rule).find(|(marker, _)| is_definition(marker)) else {
        return rule;
    };
    let start = offset(rule, marker);
    let begins_pattern = |line: &&str| {
        let line = line.trim_start_matches("[code]");
        ["x =", "x=", "#CXRLE"].iter().any(|words| line.starts_with(words))
    };
    let pattern = lines(&rule[start..]).find(begins_pattern).map(|line| offset(rule, line));
    let end_of_code = rule[start..].find("[/code]").map(|place| start + place);
    &rule[..pattern.into_iter().chain(end_of_code).min().unwrap_or(rule.len())]
}

impl Shelf<'_> {
    /// The table that has come along with the pattern, if one of this `name` has.
    pub fn brought(&self, name: &str) -> Option<Result<Arc<RuleTable>, RuleError>> {
        let is_it = |(own, rule): &(&str, &str)| own.eq_ignore_ascii_case(name) && defines(rule);
        if let Some((_, rule)) = attached_to(self.text).find(is_it) {
            let table = RuleTable::read(self.text, rule, name, Origin::Own);
            return Some(table.map(Arc::new).map_err(|fault| RuleError::broken(name, fault)));
        }
        if let Some(held) = self.held.iter().find(|held| held.name.eq_ignore_ascii_case(name)) {
            return Some(Ok(held.clone()));
        }
        let read = |file: &str| {
            let found = self.archive.iter().find(|(own, _)| own.eq_ignore_ascii_case(file));
            found.map(|(_, text)| Ok(text.clone()))
        };
        in_files(name, Path::new(""), Origin::Own, &read)
    }

    /// The user's own folders come before the built-in tables, and Golly's after.
    pub fn find(&self, name: &str) -> Result<Arc<RuleTable>, RuleError> {
        let named = self.folders.iter().flat_map(|folders| folders.paths.clone());
        // In a browser there is no such variable, and splitting even an empty one would panic.
        let variable = env::var_os(VARIABLE);
        let listed = variable.iter().flat_map(env::split_paths).filter(|it| it != Path::new(""));
        let own: Vec<_> = named.chain(listed).collect();
        let gollys = gollys_folders();
        let in_folders = |paths: &[PathBuf], origin| {
            let folders = self.folders?;
            paths
                .iter()
                .find_map(|path| in_files(name, path, origin, &|file| (folders.read)(path, file)))
        };
        (self.brought(name).or_else(|| in_folders(&own, Origin::Own)))
            .or_else(|| built_in::named(name).map(Ok))
            .or_else(|| in_folders(&gollys, Origin::Golly))
            .unwrap_or_else(|| Err(self.not_found(name, own.iter().chain(&gollys))))
    }

    fn not_found<'paths>(
        &self,
        name: &str,
        paths: impl Iterator<Item = &'paths PathBuf>,
    ) -> RuleError {
        if self.folders.is_none() {
            return RuleError::Table(text::excerpt(name));
        }
        let paths: Vec<_> = paths.map(|path| path.display().to_string()).collect();
        let archive = if self.archive.is_empty() { "" } else { ", in its archive" };
        let beside = match attached_to(self.text).next() {
            Some((_, rule)) if !defines(rule) => " (whose @RULE has no @TABLE or @TREE)".to_owned(),
            Some((other, _)) => format!(" (whose own rule is `{}`)", text::excerpt(other)),
            None => String::new(),
        };
        let places = format!("after the pattern{beside}{archive}, or in {}", listed(&paths, "or"));
        RuleError::NoTable { name: text::excerpt(name), places }
    }
}

fn defines(rule: &str) -> bool {
    sections(rule).any(|(marker, _)| is_definition(marker))
}

/// Looks for the rule among the files of one `folder`, which `read` gives by their names.
fn in_files(
    name: &str,
    folder: &Path,
    origin: Origin,
    read: &dyn Fn(&str) -> Option<std::io::Result<String>>,
) -> Option<Result<Arc<RuleTable>, RuleError>> {
    FORMS.into_iter().find_map(|(extension, marker)| {
        let file = format!("{name}.{extension}");
        let path = folder.join(&file).display().to_string();
        let mut text = match read(&file)? {
            Ok(text) => text,
            Err(error) => return Some(Err(RuleError::UnreadableTable(path, error.to_string()))),
        };
        text.insert_str(0, marker);
        // One with only colours or icons is meant to go with a table that lies elsewhere.
        if !defines(&text) && sections(&text).any(|(it, _)| ["@COLORS", "@ICONS"].contains(&it)) {
            return None;
        }
        text += &shared_colors(name, &text, read).unwrap_or_default();
        let table = RuleTable::read(&text, &text, name, origin).map_err(|mut fault| {
            fault.line = fault.line.saturating_sub(marker.lines().count()).max(1);
            RuleError::broken(&path, fault)
        });
        Some(table.map(Arc::new))
    })
}

/// A rule `Worm-1` with no colours of its own has those of `Worm-shared`.
fn shared_colors(
    name: &str,
    own: &str,
    read: &dyn Fn(&str) -> Option<std::io::Result<String>>,
) -> Option<String> {
    let colors = |rule| sections(rule).find(|(marker, _)| *marker == "@COLORS").map(|it| it.1);
    let (family, _) = name.rsplit_once('-').filter(|_| colors(own).is_none())?;
    let shared = read(&format!("{family}-shared.rule"))?.ok()?;
    Some(format!("\n@COLORS{}", colors(&shared)?))
}

/// Where Golly keeps the rules that its user has added, and then where it is usually installed.
fn gollys_folders() -> Vec<PathBuf> {
    let under = |variable, folder| env::var_os(variable).map(|root| Path::new(&root).join(folder));
    let (own, installed): (_, &[&str]) = if cfg!(windows) {
        (under("APPDATA", "Golly/Rules"), &["C:/Program Files/Golly/Rules"])
    } else if cfg!(target_os = "macos") {
        (under("HOME", "Library/Application Support/Golly/Rules"), &["/Applications/Golly/Rules"])
    } else if cfg!(unix) {
        (under("HOME", ".golly/Rules"), &["/usr/local/share/golly/Rules", "/usr/share/golly/Rules"])
    } else {
        (None, &[])
    };
    own.into_iter().chain(installed.iter().map(PathBuf::from)).collect()
}
