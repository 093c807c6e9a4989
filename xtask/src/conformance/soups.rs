//! Soups in every family of rules and on every kind of grid, which bgolly reads in our spelling.

use std::fs;

use anyhow::{Context, Result};
use ghostline::Source;
use ghostline::life::Rule;

use super::golly::{Algorithm, Golly};

const GENERATIONS: u64 = 60;

/// Each with a soup that fills it.
const GRIDS: [(&str, &str); 24] = [
    ("", "40x30"),
    (":T1,1", "1"),
    (":T2,3", "2x3"),
    (":T50,50", "50"),
    (":T65,64", "65x64"),
    (":T131,70", "131x70"),
    (":T30+7,20", "30x20"),
    (":T33-5,21", "33x21"),
    (":T31,40+3", "31x40"),
    (":T0,19", "30x19"),
    (":T34,0", "34x30"),
    (":P37,33", "37x33"),
    (":P0,12", "30x12"),
    (":K40*,20", "40x20"),
    (":K21,35*", "21x35"),
    (":K20,20", "20"),
    (":K24*+1,19", "24x19"),
    (":K19,24*+3", "19x24"),
    (":K25*+1,19", "25x19"),
    (":C40,21", "40x21"),
    (":C3,2", "3x2"),
    (":S31", "31"),
    (":S2", "2"),
    (":S64", "64"),
];

pub fn run(golly: &mut Golly) -> Result<usize> {
    let lopsided = Rule::from_fn(|cells| cells[0][0] ^ (cells[1][2] & cells[2][1])).to_string();
    let families =
        ["B3/S23", "B36/S23", "B1357/S1357", &lopsided, "B2/S34H", "345/2/4", "234/34678/24"];
    let mut cases: Vec<_> = families
        .iter()
        .flat_map(|rule| GRIDS.map(|(grid, soup)| (format!("{rule}{grid}"), soup)))
        .collect();
    let others = [
        "B13/S012V",
        "B2-a/S12",
        "12/2-a/200",
        "1/2/5H",
        "0/1/3V",
        "B03/S23",
        "W110",
        "B01245/S01245H",
        "R3,C0,M1,S14..26,B12..19,NM",
        "R4,C5,M0,S9..21,B8..15,NN:T41,33",
        "R6,C0,M1,S35..80,B30..60,NC:P50,44",
        "R14,C3,M1,S200..420,B180..330,NM:T40,30",
        "2,5,8,6,11",
        "LifeHistory",
        "LifeHistory:T41,33",
        "MAPFv4Xfg",
        "MAPFgFoF2gXgH5oF4B+gH4A6A",
    ];
    cases.extend(others.map(|rule| (rule.to_owned(), "40x30")));
    for (count, letters) in
        (1..).zip(["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"])
    {
        cases.extend(
            letters.chars().map(|letter| (format!("B{count}{letter}/S012345678"), "40x30")),
        );
    }
    for (seed, (rule, soup)) in cases.iter().enumerate() {
        let mut ours = Source::new(format!("soup:{soup}"))
            .set("rule", rule)
            .set("seed", seed)
            .open()?
            .timeline;
        let start = golly.path("start.rle");
        ghostline::save(&ours, &start)?;
        // bgolly gets the rule as it was typed, so that a rule we misread is not misread alike.
        let text = fs::read_to_string(&start)?;
        let (before, after) = text.split_once("rule = ").context("no rule")?;
        fs::write(
            &start,
            format!("{before}rule = {rule}\n{}", after.split_once('\n').context("no cells")?.1),
        )?;
        ours.advance(GENERATIONS);
        golly
            .agrees(&start, Algorithm::for_rule_of(&ours)?, &ours, &["rle", "mc"])
            .context(rule.clone())?;
    }
    Ok(cases.len() + unplaced_files_land_alike(golly)? + b0_files_are_read_alike(golly)?)
}

/// With B0 and S8, Golly takes a file for the dead cells. Its state at a later step, read in the same
/// way, must be ours. On the plane that reading is the usual one.
fn b0_files_are_read_alike(golly: &mut Golly) -> Result<usize> {
    let rules = ["B0123478/S01234678", "B013468/S0238", "B0123478/S01234678:T20,20"];
    for rule in rules {
        let start = golly.path("holes.rle");
        fs::write(&start, format!("x = 3, y = 3, rule = {rule}\nb2o$2o$bo!"))?;
        let source = Source::new(&start);
        let source = if rule.contains(':') { source.set("b0", "golly") } else { source };
        let mut ours = source.open()?.timeline;
        ours.advance(GENERATIONS);
        if rule.contains(':') {
            // Turning the reading back leaves the dead cells as the live ones, which is what Golly lists.
            ours.apply(ghostline::Input::set("b0", "literal"))?;
        }
        golly.agrees(&start, Algorithm::QuickLife, &ours, &["rle"]).context(rule)?;
    }
    Ok(rules.len())
}

/// A file that states no position must land where Golly puts it, and stay there once we write it.
fn unplaced_files_land_alike(golly: &mut Golly) -> Result<usize> {
    let rle = |grid: &str| ("rle", format!("x = 5, y = 4, rule = B3/S23{grid}\n$2bo$3bo$b3o!"));
    let mut files = ["", ":T21,16", ":T0,9", ":P8,0", ":K10*,9", ":S7"].map(rle).to_vec();
    files.push(("rle", "x = 6, y = 3, rule = B3/S23\n2o2b2x$pyb2o$o12!".to_owned()));
    files.push(("cells", "!Glider\n...\n..O\n...O\n.OOO\n".to_owned()));
    for (format, text) in &files {
        let original = golly.path(&format!("original.{format}"));
        fs::write(&original, text)?;
        let ours = Source::new(&original).open()?.timeline;
        golly
            .agrees(&original, Algorithm::HashLife, &ours, &["rle", format])
            .context(text.clone())?;
    }
    Ok(files.len())
}
