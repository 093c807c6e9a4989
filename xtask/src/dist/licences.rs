//! The notices that the crates and fonts inside the program ask to be passed on.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::programs::{output, workspace};

/// Each crate with its licence, and then each text once, under the crates that have it.
pub fn of_dependencies() -> Result<String> {
    let cargo = |line: &str| {
        output(Command::new(env!("CARGO")).args(line.split(' ')).current_dir(workspace()))
    };
    let tree =
        cargo("tree --locked --package ghostline --edges normal,no-proc-macro --prefix none")?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata: Value = serde_json::from_str(&cargo("metadata --locked --format-version 1")?)?;

    let (mut notice, mut texts) = (String::new(), BTreeMap::<String, Vec<String>>::new());
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(&*name) {
            continue;
        }
        notice += &format!("{name}: {}, {}\n", field("license"), field("repository"));
        for file in licence_files(&Path::new(field("manifest_path")).with_file_name("")) {
            let text = String::from_utf8_lossy(&fs::read(file)?).into_owned();
            texts.entry(text).or_default().push(name.clone());
        }
    }
    let sections =
        texts.iter().map(|(text, names)| format!("\n==== {}\n\n{text}", names.join(", ")));
    Ok(notice + &sections.collect::<String>())
}

/// A font has its licence in a text file beside it.
fn licence_files(package: &Path) -> Vec<PathBuf> {
    let files =
        |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    let is_licence = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        file.is_file() && ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start))
    };
    let of_fonts =
        files(&package.join("fonts")).filter(|file| file.extension().is_some_and(|it| it == "txt"));
    files(package).filter(is_licence).chain(of_fonts).collect()
}
