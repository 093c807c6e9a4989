//! Files as people, Windows and spreadsheets save them.

use crate::Desk;

const WALLS: &str = "2,5,1,2";
const MAP: &str = "9,9,9,9\n9,1.5,2,7\n8,9,9,9\n";
const GLIDER: &str = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
const PICTURE: &str = "!Rule: B36/S23\n.O.\n..O\nOOO\n";
const LEVEL: &str =
    r#"{"version": 1, "spawn": [0, 9], "walls": [[[-9, -30], [9, -40]]], "bouncy": [0]}"#;

impl Desk {
    /// What comes of a file after some steps.
    fn outcome(&self, name: &str, contents: impl AsRef<[u8]>) -> serde_json::Value {
        self.write(name, contents);
        self.json(&format!("run {name} --steps 60"))
    }
}

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn encodings_and_line_ends_change_nothing_in_any_format() {
    let desk = Desk::new();
    for (source, extensions) in [
        ("xq4_153", &["rle", "cells", "lif", "life", "mc", "apg", "ghost"][..]),
        ("puddle", &["heights", "csv", "puddle"]),
        ("puzzle-12", &["pinhole"]),
        ("landscape:9x7", &["asc", "txt"]),
    ] {
        for extension in extensions {
            let name = format!("clean.{extension}");
            desk.text(&format!("run {source} --steps 0 -o {name}"));
            let text = desk.read(&name);
            let clean = desk.outcome(&name, &text);
            let mut variants = vec![
                format!("\u{feff}{text}").into_bytes(),
                utf_16(&text, u16::to_le_bytes),
                utf_16(&text, u16::to_be_bytes),
                format!("{text}\n\n\u{1a}").into_bytes(),
            ];
            variants
                .extend(["\r", "\r\n", "\r\r\n"].map(|end| text.replace('\n', end).into_bytes()));
            if !["ghost", "pinhole"].contains(extension) {
                variants.push([b"# Caf\xe9 am Flu\xdf\n", text.as_bytes()].concat());
                variants.push(format!("My first try\n{text}").into_bytes());
            }
            for variant in variants {
                let outcome =
                    desk.outcome(&format!("other.{}", extension.to_uppercase()), &variant);
                assert_eq!(outcome, clean, "{extension}: {}", variant.escape_ascii());
            }
        }
    }
}

#[test]
fn other_spellings_give_the_clean_result() {
    let desk = Desk::new();
    let walls = [
        "2;5;1;2;",
        "2\t5\t1\t2",
        "[2, 5.0, 1, 2] # holds 1",
        "heights = [2,\n5,\n1, 2]\n",
        "int[] walls = {2, 5, 1, 2};",
        "(list 2 5 1 2)",
        "{\"heights\": [2, 5, 1, 2]}",
        "Heights: 2 5 1 2",
        "wall,1,2,3,4\nheight,2,5,1,2",
        "2024 walls\n\n2,,\n5,,\n,,\n1,,\n2,,",
        "Walls (2024)\n2\n5\n1\n2",
        "Höhe\n2,0\n5,0\n1,0\n2,0",
        ",height\n0,2\n1,5\n2,1\n3,2",
        "\"\",\"x\"\n\"1\",2\n\"2\",5\n\"3\",1\n\"4\",2",
        "name,height\nA,2\nB,5\nC,1\nD,2",
        "name,height\nA#1,2 # low, for now\nB,5\nC,1\nD,2",
    ];
    let maps = [
        "sep=;\n9;9;9;9;\n9;1,5;2;7;\n\n8;9;9;9;",
        "9 9 9 9\n9 1,5 2 7\n8 9 9 9",
        "[[9, 9, 9, 9],\n [9, 1.5, 2, 7],\n [8, 9, 9, 9]]",
        ",0,1,2,3\n0,9,9,9,9\n1,9,1.5,2,7\n2,8,9,9,9",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",9,9,9,9\n\"2\",9,1.5,2,7\n\"3\",8,9,9,9",
    ];
    let gliders = [
        "Wow!\nx=3.0,y=3,B36/S23\nbo$2b\u{200b}o$3o!",
        "[code]x = 3, y = 3, rules = B36/S23 bo$2bo$3o![/code]",
        "> x = 3, y = 3, rule = B36/S23\n> bo$2bo$\n> 3o!",
    ];
    let pictures =
        ["!rule = B36/S23\n\t.O.\n\t..O\n\tOOO", "!Rule: B36/S23\n. O .\n  . . O\n  O O O"];
    let levels = [&*LEVEL.replace("1,", "1.0,").replace("[0]", "[0.0]")];
    for (name, clean, variants) in [
        ("a.csv", WALLS, &walls[..]),
        ("a.csv", MAP, &maps),
        ("a.rle", GLIDER, &gliders),
        ("a.cells", PICTURE, &pictures),
        ("a.life", "#Life 1.06\n0 0\n1 0\n2 0", &["x,y\n0,0\n1,0\n2.0,0"]),
        ("a.pinhole", LEVEL, &levels),
    ] {
        let clean = desk.outcome(name, clean);
        for variant in variants {
            assert_eq!(desk.outcome(name, variant), clean, "{variant}");
        }
    }
    let rows = |values| desk.text(&format!("sweep pinhole --steps 9 --vary vx={values}"));
    assert_eq!(rows("[-1,2]"), rows("-1;2"));
    assert_eq!(
        desk.json("run pinhole --steps 9 --set vx=−0,5"),
        desk.json("run pinhole --steps 9 --set vx=-0.5")
    );
}

#[test]
fn what_is_wrong_or_ambiguous_is_named() {
    let desk = Desk::new();
    for (name, text, message) in [
        ("a.csv", "Height\n2\n-5\n1", "line 3, column 1: the height -5 is negative"),
        ("a.csv", "2;5,5;1", "line 1, column 3: the height 5,5 is fractional"),
        ("a.csv", "1.000;500;2.000", "`1.000` is ambiguous"),
        ("a.csv", "2,,5", "a height is missing"),
        ("a.csv", "[[9,9,9],[9,1,9],[9,9,9]]", "brackets part these numbers into groups"),
        ("a.csv", "1.009;1.009;1.009\n1.009;998;1.009\n1.009;1.009;1.009", "`1.009` is ambiguous"),
        ("a.csv", "id,code,POINT_X,POINT_Y\n1,9,5,9\n2,8,6,9\n3,7,7,9", "a list of x, y and z"),
        ("a.csv", "r0,9,9,9\nr1,9,1,9\nr2,9,9,9", "found `r0`"),
        ("a.csv", "2\0,\x005\0", "this is not text"),
        ("a.asc", "north: 4\nsouth: 0\n1 2 3\n4 5 6", "GRASS"),
        ("a.rle", "bo$2bo$30!", "after a count"),
        ("a.cells", "#.#\n...", "found `#`"),
        ("a.pinhole", "", "the file is empty"),
    ] {
        desk.write(name, text);
        let error = desk.error(&format!("info {name}"));
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_guess_comes_with_a_notice() {
    let desk = Desk::new();
    for (name, text, notice) in [
        ("a.csv", "1,2\n2,5\n3,1", "can hold no water"),
        ("a.csv", "row,a,b,c\n1,9,9,9\n2,9,1,9\n3,9,9,9", "it counts the rows"),
        ("a.csv", ",10,20,30\n50,9,9,9\n60,9,1,9", "their corner is empty"),
        ("a.rle", &GLIDER.repeat(2), "another pattern follows"),
    ] {
        desk.write(name, text);
        let said = String::from_utf8(desk.ending_in(0, &format!("info {name}")).stderr).unwrap();
        assert!(said.contains(notice), "{text}: {said}");
    }
}

#[test]
fn a_projection_file_may_be_untidy_too() {
    let desk = Desk::new();
    let map = format!("ncols 4\nnrows 3\ncellsize 1\n{}", MAP.replace(',', " "));
    let volume = |projection: &[u8]| {
        desk.write("a.prj", projection);
        desk.outcome("a.asc", &map)["volume"].as_f64().unwrap()
    };
    let clean = r#"GEOGCS["GCS_WGS_1984",UNIT["Degree",0.0174532925199433]]"#;
    assert!(volume(clean.as_bytes()) > 1e9);
    for variant in [utf_16(clean, u16::to_le_bytes), [b"# H\xf6he\n", clean.as_bytes()].concat()] {
        assert_eq!(volume(&variant), volume(clean.as_bytes()));
    }
}
