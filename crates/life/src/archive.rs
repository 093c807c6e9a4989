//! Zip archives of patterns and their rules. Nothing is ever unpacked to a disk, and a member's name is
//! only compared with others.

use std::io::{self, Cursor, Read, Write};

use ghostline_core::kind::LARGEST_FILE;
use ghostline_core::{Notice, text};
use zip::{ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use crate::rule::table::Origin;
use crate::{Life, PatternFormat, format};

/// The setting that chooses among an archive's patterns.
pub const MEMBER: &str = "member";
const MOST_MEMBERS: usize = 10_000;
const MOST_LISTED: usize = 8;
const RULES: [&str; 3] = ["rule", "table", "tree"];
const SCRIPTS: [&str; 3] = ["lua", "py", "pl"];

/// Why an archive gives no pattern.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("the zip archive cannot be read: {0}")]
    Zip(#[from] ZipError),
    #[error("`{0}` in the zip archive cannot be unpacked: {1}")]
    Member(String, io::Error),
    #[error("the zip archive is past the limit of {MOST_MEMBERS} files, or of {} MiB once it is unpacked", LARGEST_FILE >> 20)]
    TooLarge,
    #[error("the zip archive holds no pattern")]
    NoPattern,
    #[error("the zip archive holds no pattern but only the script `{0}`, and scripts are not run")]
    OnlyScript(String),
    #[error("the zip archive has no pattern `{0}`; it has {1}")]
    NoMember(String, String),
}

pub struct Archive {
    /// The chosen pattern's name and text.
    pub name: String,
    pub pattern: String,
    /// Each rule's file name without its folder, and its text. Those nearest to the pattern come first.
    pub rules: Vec<(String, String)>,
    pub notices: Vec<Notice>,
}

/// Chooses the `wanted` pattern, or else the first of those that are in the fewest folders.
pub fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Archive, ArchiveError> {
    let (mut patterns, mut rules, mut scripts) = (Vec::new(), Vec::new(), Vec::new());
    for (name, text) in members(bytes)? {
        let extension = file_name(&name).rsplit_once('.').map(|it| it.1.to_lowercase());
        match extension.as_deref() {
            Some(extension) if RULES.contains(&extension) => rules.push((name, text)),
            Some(extension) if SCRIPTS.contains(&extension) => scripts.push(name),
            Some(extension) if format::named_by(extension).is_some() => patterns.push((name, text)),
            Some("txt") | None if PatternFormat::is_declared_in(&text) => {
                patterns.push((name, text))
            }
            _ => {}
        }
    }
    if patterns.is_empty() && scripts.is_empty() {
        // Like a file of a rule alone, it then opens as an empty world.
        patterns.extend(rules.iter().filter(|(_, text)| text.contains("@RULE")).cloned());
    }
    patterns.sort_by_key(|(name, _)| name.matches('/').count());
    let names: Vec<_> = patterns.iter().map(|(name, _)| name.clone()).collect();
    let is_wanted = |name: &String| {
        wanted.is_none_or(|it| {
            [name, file_name(name)].iter().any(|name| name.eq_ignore_ascii_case(it))
        })
    };
    let Some((name, pattern)) = patterns.into_iter().find(|(name, _)| is_wanted(name)) else {
        return Err(match (wanted.filter(|_| !names.is_empty()), scripts.first()) {
            (Some(wanted), _) => ArchiveError::NoMember(text::excerpt(wanted), listed(&names)),
            (None, Some(script)) => ArchiveError::OnlyScript(printable(script)),
            (None, None) => ArchiveError::NoPattern,
        });
    };
    let mut notices = Vec::new();
    if let [_, others @ ..] = &names[..]
        && !others.is_empty()
    {
        let notice =
            format!("opened {}, and the archive also has {}", printable(&name), listed(others));
        notices.push(Notice::from(notice).or_set(MEMBER, "NAME", "opens another"));
    }
    if !scripts.is_empty() {
        notices.push(format!("scripts are not run, so this skips {}", listed(&scripts)).into());
    }
    rules.sort_by_key(|(rule, _)| folders_between(rule, &name));
    let rules = rules.into_iter().map(|(rule, text)| (file_name(&rule).to_owned(), text)).collect();
    Ok(Archive { name: printable(&name), pattern, rules, notices })
}

/// How many folders one must leave and enter to get from one member to another.
fn folders_between(one: &str, other: &str) -> usize {
    let [one, other] = [one, other]
        .map(|name| Vec::from_iter(name.split_inclusive('/').filter(|it| it.ends_with('/'))));
    let shared = one.iter().zip(&other).take_while(|(one, other)| one == other).count();
    one.len() + other.len() - 2 * shared
}

/// The name and the text of each file.
fn members(bytes: &[u8]) -> Result<Vec<(String, String)>, ArchiveError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    if archive.len() > MOST_MEMBERS || archive.decompressed_size() > Some(LARGEST_FILE.into()) {
        return Err(ArchiveError::TooLarge);
    }
    let (mut members, mut room) = (Vec::new(), LARGEST_FILE);
    for index in 0..archive.len() {
        let member = archive.by_index(index)?;
        let name = String::from_utf8_lossy(member.name_raw()).replace('\\', "/");
        // A Mac adds a hidden twin of each file, with its attributes.
        if member.is_dir() || file_name(&name).starts_with('.') {
            continue;
        }
        // The sizes that an archive states may be false.
        let mut bytes = Vec::new();
        let length = member.take(room + 1).read_to_end(&mut bytes);
        let length = length.map_err(|error| ArchiveError::Member(printable(&name), error))?;
        room = room.checked_sub(length as u64).ok_or(ArchiveError::TooLarge)?;
        members.push((name, ghostline_core::text::decode(&bytes).into_owned()));
    }
    Ok(members)
}

fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

fn printable(name: &str) -> String {
    name.chars().take(200).map(text::printable).collect()
}

fn listed(names: &[String]) -> String {
    let mut shown: Vec<_> = names.iter().take(MOST_LISTED).map(|name| printable(name)).collect();
    shown
        .extend((names.len() > MOST_LISTED).then(|| format!("{} more", names.len() - MOST_LISTED)));
    text::listed(&shown, "and")
}

/// The pattern, and its rule if that is a table which Golly may lack.
pub fn write(life: &Life, step: u64, out: &mut dyn Write) -> io::Result<()> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    if let Some(table) = life.rule().table().filter(|table| table.origin != Origin::BuiltIn) {
        archive.start_file(format!("{}.rule", table.name), SimpleFileOptions::default())?;
        archive.write_all(table.text.as_bytes())?;
    }
    let format = life.compact_format();
    let name = if format == PatternFormat::Rle { "pattern.rle" } else { "pattern.mc" };
    archive.start_file(name, SimpleFileOptions::default())?;
    life.write_alone(format, step, &mut archive)?;
    out.write_all(&archive.finish()?.into_inner())
}
