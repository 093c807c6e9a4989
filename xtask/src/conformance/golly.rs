//! Runs bgolly, and compares cells with none of Ghostline's code.
//!
//! Golly's macrocells keep positions, which its RLE does not. The same cells can be written as
//! different trees, so each is entered, down to single cells, in one table of distinct squares.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ghostline::{AnyWorld, Timeline, life::Life};
use tempfile::TempDir;

use crate::tools::{self, output};

const ROOT_LEVEL: u32 = 80;

/// Equal only for the same cells in the same place. The numbers below 256 are single cells.
pub type Square = usize;

pub struct Golly {
    scratch: TempDir,
    squares: HashMap<[Square; 4], Square>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Algorithm {
    HashLife,
    Generations,
    /// The only one for B0. It cannot write a macrocell, so positions are lost.
    QuickLife,
    /// It cannot write one either.
    LargerThanLife,
    /// For tables, among which bgolly 3 has `LifeHistory`.
    RuleLoader,
}

impl Algorithm {
    pub fn for_rule_of(timeline: &Timeline<AnyWorld>) -> Result<Self> {
        let rule = timeline.present().get::<Life>().context("this is not Life")?.rule();
        let spelled = rule.to_string();
        Ok(match (rule.states(), rule.next([[false; 3]; 3])) {
            _ if spelled.contains(',') => Self::LargerThanLife,
            _ if !spelled.contains('/') && !spelled.starts_with("MAP") => Self::RuleLoader,
            (2, false) => Self::HashLife,
            (2, true) => Self::QuickLife,
            _ => Self::Generations,
        })
    }

    fn has_macrocells(self) -> bool {
        !matches!(self, Self::QuickLife | Self::LargerThanLife)
    }
}

impl Golly {
    pub fn new() -> Result<Self> {
        // bgolly takes one folder of rules, and ours and those from archives must be in it too.
        let scratch = TempDir::new()?;
        for entry in fs::read_dir(tools::GOLLY_RULES)? {
            let rule = entry?.path();
            if let Some(name) = rule.file_name().filter(|_| rule.is_file()) {
                fs::copy(&rule, scratch.path().join(name))?;
            }
        }
        Ok(Self { scratch, squares: HashMap::new() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Checks that bgolly takes `file` to the present of `ours`, and reads what we write of that.
    pub fn agrees(
        &mut self,
        file: &Path,
        algorithm: Algorithm,
        ours: &Timeline<AnyWorld>,
        formats: &[&str],
    ) -> Result<()> {
        let theirs = self.cells(file, algorithm, ours.step())?;
        for format in formats.iter().filter(|&&it| it != "mc" || algorithm.has_macrocells()) {
            let copy = self.path(&format!("ours.{format}"));
            ghostline::save(ours, &copy)?;
            let algorithm = Algorithm::for_rule_of(ours)?;
            ensure!(
                self.cells(&copy, algorithm, 0)? == theirs,
                "our .{format} differs from bgolly's cells"
            );
        }
        self.squares = HashMap::new();
        Ok(())
    }

    /// The cells that bgolly has for `file` at `generation`, or at the file's own if that is later.
    pub fn cells(&mut self, file: &Path, algorithm: Algorithm, generation: u64) -> Result<Square> {
        let result = self.path(if algorithm.has_macrocells() { "golly.mc" } else { "golly.rle" });
        let name = match algorithm {
            Algorithm::HashLife => "HashLife",
            Algorithm::Generations => "Generations",
            Algorithm::QuickLife => "QuickLife",
            Algorithm::LargerThanLife => "Larger than Life",
            Algorithm::RuleLoader => "RuleLoader",
        };
        let mut golly = Command::new("bgolly");
        golly.args([
            "-q",
            "-q",
            "-a",
            name,
            "-m",
            &generation.to_string(),
            "-s",
            &format!("{}/", self.scratch.path().display()),
            "-o",
        ]);
        output(golly.arg(&result).arg(file))?;
        let text = fs::read_to_string(&result)?;
        fs::remove_file(&result)?;
        if algorithm.has_macrocells() {
            return self.enter(&text);
        }
        let cells = text.lines().skip_while(|line| line.starts_with(['#', 'x']));
        fs::write(
            self.path("shape.rle"),
            format!("x = 0, y = 0, rule = //256\n{}\n", cells.collect::<Vec<_>>().join("\n")),
        )?;
        self.cells(&self.path("shape.rle"), Algorithm::Generations, 0)
    }

    fn enter(&mut self, macrocell: &str) -> Result<Square> {
        // Node 0 is empty, and the root comes last.
        let (mut nodes, mut root) = (vec![0], (3, [0; 4]));
        for line in macrocell.lines().filter(|line| !line.starts_with(['#', '['])) {
            root =
                match line.split(' ').map(str::parse).collect::<Result<Vec<usize>, _>>().as_deref()
                {
                    Ok(&[1, a, b, c, d]) => (1, [a, b, c, d]),
                    Ok(&[level, a, b, c, d]) => {
                        (level as u32, [a, b, c, d].map(|child| nodes[child]))
                    }
                    _ => (3, self.quarters(&line.split('$').collect::<Vec<_>>(), 0, 0, 4)),
                };
            nodes.push(self.square(root.1));
        }
        let widen = |[a, b, c, d]: [Square; 4], _| {
            [[0, 0, 0, a], [0, 0, b, 0], [0, c, 0, 0], [d, 0, 0, 0]].map(|it| self.square(it))
        };
        let quarters = (root.0..ROOT_LEVEL).fold(root.1, widen);
        Ok(self.square(quarters))
    }

    fn quarters(&mut self, rows: &[&str], x: usize, y: usize, half: usize) -> [Square; 4] {
        [(x, y), (x + half, y), (x, y + half), (x + half, y + half)].map(|(x, y)| {
            if half == 1 {
                return usize::from(
                    rows.get(y).and_then(|row| row.as_bytes().get(x)) == Some(&b'*'),
                );
            }
            let quarters = self.quarters(rows, x, y, half / 2);
            self.square(quarters)
        })
    }

    fn square(&mut self, quarters: [Square; 4]) -> Square {
        let next = 256 + self.squares.len();
        if quarters == [0; 4] { 0 } else { *self.squares.entry(quarters).or_insert(next) }
    }
}
