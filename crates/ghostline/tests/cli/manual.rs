use std::fs;
use std::path::{Path, PathBuf};

use crate::Desk;

#[test]
fn every_help_has_examples_that_work() {
    let desk = Desk::new();
    for command in [
        "",
        "demo",
        "play",
        "run",
        "fate",
        "record",
        "sweep",
        "solve",
        "census",
        "cycles",
        "info",
        "examples",
        "completions",
    ] {
        let help = desk.text(&format!("{command} --help"));
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        let examples: Vec<_> =
            examples.lines().filter_map(|line| line.trim().strip_prefix("ghostline ")).collect();
        assert!(examples.len() >= 2, "{help}");
        // These have tests of their own.
        let is_quick =
            |example: &&str| !example.starts_with("demo") && !example.starts_with("play");
        for example in examples.into_iter().filter(is_quick) {
            desk.text(&example.split(" > ").next().unwrap().replace('\'', ""));
        }
    }
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|it| it == "md"));
    pages.chain([root.join("README.md")])
}

#[test]
fn the_commands_of_the_manual_work() {
    let mut count = 0;
    // The recipes need a shell, and have a test of their own.
    for page in pages().filter(|page| !page.ends_with("recipes.md")) {
        let (desk, text) = (Desk::new(), fs::read_to_string(&page).unwrap());
        desk.text("run landscape:120x80 --steps 0 -o dem.tif");
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        for line in blocks.flat_map(str::lines).filter_map(|line| line.strip_prefix("ghostline ")) {
            // Elsewhere there is always a display, and the demo would wait in its window.
            if line == "demo" && !cfg!(target_os = "linux") {
                continue;
            }
            let line = line.split(" #").next().unwrap();
            // `info` takes all that `play` does, and needs no window.
            desk.text(
                &line.strip_prefix("play ").map_or(line.to_owned(), |rest| format!("info {rest}")),
            );
            count += 1;
        }
    }
    assert!(count > 25);
}

#[test]
fn the_links_of_the_manual_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_anchored = || {
                let text = fs::read_to_string(&target).unwrap().to_lowercase();
                let mut headings = text.lines().filter_map(|line| line.split_once("## "));
                headings.any(|(_, heading)| heading.replace(' ', "-") == anchor)
            };
            let is_found = target.exists() && (anchor.is_empty() || is_anchored());
            assert!(is_found, "{}: {link}", page.display());
        }
    }
}

#[test]
#[cfg(all(target_os = "linux", feature = "studio"))]
fn with_no_display_the_studio_points_to_record() {
    let desk = Desk::new();
    for line in ["", "play pinhole", "play soup:512x512 --set torus=512 --rule HighLife"] {
        let message = desk.error(line);
        assert!(message.contains("no display") && message.contains("`record`"), "{message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_demo_prints_three_fates_and_writes_three_gifs() {
    let desk = Desk::new();
    let text = desk.text("demo -o .");
    for fate in ["Life repeats every 6 steps from step 185", "Puddle is steady", "Pinhole escapes"]
    {
        assert!(text.contains(fate), "{text}");
    }
    assert_eq!(desk.files(), ["dozen.gif", "switchback.gif", "valleys.gif"]);
}
