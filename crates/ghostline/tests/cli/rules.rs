//! Where a rule's table is found, how it travels, and the files that Golly's users have beside RLE.

use std::fs;
use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::Desk;

/// Each cell takes the state of its neighbour to the west, or else to the north.
fn drift(name: &str, is_eastward: bool) -> String {
    let line = if is_eastward { "a,b,c,d,e,e" } else { "a,e,b,c,d,e" };
    let variables = "var a={0,1,2}\nvar b={a}\nvar c={a}\nvar d={a}\nvar e={a}";
    format!(
        "@RULE {name}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n{variables}\n{line}\n"
    )
}

const PATTERN: &str = "x = 2, y = 1, rule = Drift\nAB!\n";

fn shift(desk: &Desk, line: &str) -> String {
    desk.json(&format!("fate {line}"))["shift"].to_string()
}

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_table_is_looked_for_in_each_place_in_turn() {
    let desk = Desk::new();
    for folder in ["own", "named", "usual"] {
        fs::create_dir(desk.path(folder)).unwrap();
    }
    desk.write("own/a.rle", PATTERN);
    let error = desk.error("fate own/a.rle --rules named");
    assert!(
        error.contains("line 1, column 22")
            && error.contains("after the pattern, or in own, named"),
        "{error}"
    );
    assert_eq!(desk.json("run own/a.rle --rule WireWorld --steps 2")["population"], 2);

    desk.write("usual/Drift.table", drift("", false).split_once("@TABLE").unwrap().1);
    let with_variable = |line: &str| {
        let output =
            desk.command(&format!("fate {line} --json")).env("GHOSTLINE_RULES", "usual").output();
        serde_json::from_slice::<serde_json::Value>(&output.unwrap().stdout).unwrap()["shift"]
            .to_string()
    };
    assert_eq!(with_variable("own/a.rle"), "[0,1]");
    desk.write("named/drift.rule", drift("Drift", true).replace('\n', "\r\n"));
    assert_eq!(with_variable("own/a.rle --rules named"), "[1,0]");
    desk.write("own/Drift.rule", drift("Drift", false));
    assert_eq!(shift(&desk, "own/a.rle --rules named"), "[0,1]");
    desk.write(
        "own/b.rle",
        format!("{PATTERN}\n{}{}", drift("Other", false), drift("Drift", true)),
    );
    assert_eq!(shift(&desk, "own/b.rle"), "[1,0]");
    assert_eq!(shift(&desk, "cells:0,0 --rule own/Drift.rule"), "[0,1]");
    assert_eq!(
        desk.text("sweep own/a.rle --vary rule=Drift,R2,C0,M1,S1..2,B9..9,NM,Life --json")
            .lines()
            .count(),
        3
    );
}

#[test]
fn a_name_is_never_a_path() {
    let desk = Desk::new();
    fs::create_dir(desk.path("own")).unwrap();
    desk.write("Drift.rule", drift("Drift", true));
    let whole = desk.path("Drift").display().to_string();
    for name in ["../Drift", "..\\Drift", &whole] {
        desk.write("own/a.rle", PATTERN.replace("Drift", name));
        assert!(desk.error("fate own/a.rle").contains("line 1"), "{name}");
    }
    desk.write(
        "own/a.zip",
        zip(&[("../../a.rle", PATTERN), ("/rules/Drift.rule", &drift("Drift", false))]),
    );
    assert_eq!(shift(&desk, "own/a.zip"), "[0,1]");
    assert_eq!(desk.files(), ["Drift.rule", "own"]);
}

#[test]
fn a_table_goes_along_into_documents_rle_and_archives() {
    let desk = Desk::new();
    desk.write("Drift.rule", drift("Drift", true));
    desk.write("Down.rule", drift("Down", false));
    desk.write("a.rle", PATTERN);
    for file in ["b.rle", "b.zip"] {
        desk.text(&format!("run a.rle --steps 3 -o {file}"));
    }
    desk.text("run a.rle --input 2@rule=Down --input 5@rule=Drift:T20,20 --steps 3 -o b.ghost");
    desk.text("run cells:0,0 --steps 0 -o plain.ghost");
    assert_eq!(shift(&desk, "plain.ghost --rule Down"), "[0,1]");
    for file in ["Drift.rule", "Down.rule"] {
        fs::remove_file(desk.path(file)).unwrap();
    }
    for file in ["b.rle", "b.zip"] {
        assert_eq!(desk.json(&format!("run {file} --steps 1"))["bounds"].to_string(), "[4,0,2,1]");
    }
    assert_eq!(desk.json("run b.ghost --steps 4")["bounds"].to_string(), "[4,3,2,1]");
}

#[test]
fn an_archive_tells_what_it_leaves_out() {
    let desk = Desk::new();
    let members = [
        ("more/b.rle", "3o!"),
        ("__MACOSX/._a.rle", "\0"),
        ("a.rle", "2o$2o!"),
        ("go.lua", ""),
        ("readme.txt", "Hello"),
    ];
    desk.write("a.zip", zip(&members));
    let notices = String::from_utf8(desk.ending_in(0, "fate a.zip").stderr).unwrap();
    assert!(
        notices.contains("opened a.rle, and the archive also has more/b.rle")
            && notices.contains("skips go.lua"),
        "{notices}"
    );
    assert_eq!(desk.json("fate a.zip --set member=b.rle")["period"], 2);
    assert!(desk.error("fate a.zip --set member=c.rle").contains("it has a.rle and more/b.rle"));
    desk.write("a.zip", zip(&members[3..]));
    assert!(desk.error("fate a.zip").contains("only the script `go.lua`"));
    desk.write("a.zip", &zip(&members)[..90]);
    assert!(desk.error("fate a.zip").contains("the zip archive cannot be read"));

    // Its directory says that the one member has a gigabyte.
    let mut bomb = zip(&[("a.rle", "o!")]);
    let directory = bomb.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    bomb[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    desk.write("a.zip", bomb);
    assert!(desk.error("fate a.zip").contains("512 MiB"));
}

#[test]
fn every_family_comes_back_from_every_format_that_holds_states() {
    let desk = Desk::new();
    for source in [
        "circuit",
        "bug --set torus=41x30",
        "acorn --rule LifeSuper",
        "soup:30 --rule 345/2/60:K40*,30",
        "soup:9 --rule B2o/S2m34H:P20,21",
    ] {
        let expected = desk.json(&format!("run {source} --steps 50"));
        for file in ["a.rle", "a.mc", "a.mcl", "a.zip", "a.ghost"] {
            desk.text(&format!("run {source} --steps 40 -o {file}"));
            assert_eq!(desk.json(&format!("run {file} --steps 10")), expected, "{source} {file}");
        }
    }
}

#[test]
fn mcell_puts_a_pattern_in_the_middle_of_its_board() {
    let desk = Desk::new();
    desk.write("a.mcl", "#MCell 4.20\r\n#GAME Generations\r\n#RULE 345/2/40\r\n#BOARD 20x11\r\n#WRAP 1\r\n#L 2A.a\r\n#L B$C\r\n");
    desk.text("run a.mcl --steps 0 -o a.rle");
    assert_eq!(
        desk.read("a.rle"),
        "#CXRLE Pos=-2,0\nx = 4, y = 2, rule = 345/2/40:T20,11\n2A.pB$C!\n"
    );
    desk.write("a.mcl", "#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A\n");
    assert!(desk.error("fate a.mcl").contains("line 2, column 7: found `Cyclic CA`"));
}

#[test]
fn in_version_1_a_history_rule_was_the_plain_one() {
    let desk = Desk::new();
    desk.write("a.ghost", include_str!("../fixtures/version-1/history.ghost"));
    let reached = desk.json("run a.ghost --steps 20");
    assert_eq!(reached["rule"], "B3/S23");
    assert_eq!(reached, desk.json("run acorn --steps 22"));
}

#[test]
fn a_post_may_have_its_rule_first_and_words_after_it() {
    let (desk, rule) = (Desk::new(), drift("Drift", true));
    desk.write("first.rle", format!("{rule}{PATTERN}"));
    desk.write("words.rle", format!("[code]{PATTERN}[/code]\n[code]{rule}[/code]\nEnjoy!"));
    desk.write("both.rle", format!("[code]{rule}[/code]\nTry:\n[code]{PATTERN}[/code]"));
    for file in ["first.rle", "words.rle", "both.rle"] {
        assert_eq!(shift(&desk, file), "[1,0]", "{file}");
    }
    desk.write("slip.rle", format!("{rule}{}", PATTERN.replace("AB", "AC")));
    assert!(desk.error("info slip.rle").contains("line 13, column 2: this cell is in state 3"));
    desk.write("long.rle", format!("{PATTERN}{rule}0,0,0,0,1,0,0,0,0,1"));
    assert!(desk.error("info long.rle").contains("line 14, column 1: in the rule Drift, found"));
}

#[test]
fn an_archive_gives_the_rule_that_is_nearest_to_the_pattern() {
    let (desk, [east, south]) = (Desk::new(), [true, false].map(|it| drift("Drift", it)));
    let members = [("old/Drift.rule", &*south), ("new/Drift.rule", &east), ("new/a.rle", PATTERN)];
    desk.write("two.zip", zip(&members));
    assert_eq!(shift(&desk, "two.zip"), "[1,0]");
}

#[test]
fn a_world_can_go_back_to_a_table_that_came_with_its_pattern() {
    let desk = Desk::new();
    desk.write("a.rle", format!("{PATTERN}{}", drift("Drift", true)));
    assert_eq!(shift(&desk, "a.rle --input rule=WireWorld --input rule=drift"), "[1,0]");
}
