//! Rules, grids and pattern files, as people write them and as we do.

use ghostline_core::{Input, Placement, World};
use ghostline_life::PatternFormat::{self, *};
use ghostline_life::{Life, Opened, Rule, Start};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn open(format: PatternFormat, text: &str) -> Result<Opened, String> {
    Start::read(format, text).and_then(|start| start.open(&[])).map_err(|error| error.to_string())
}

fn written(life: &Life, format: PatternFormat, step: u64) -> String {
    let mut text = Vec::new();
    life.write(format, step, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn spelled(rule: &str) -> Result<String, String> {
    let opened = open(Rle, &format!("x = 0, y = 0, rule = {rule}\n!"))?;
    Ok(opened.life.summary().get("rule").unwrap().to_string())
}

#[test]
fn every_spelling_of_a_rule_gives_its_plainest() {
    for (plainest, spellings) in [
        (
            "B3/S23",
            &[
                "b3s23",
                "S23/B3",
                "23/3",
                "B3/32",
                "Life",
                " B3 / S23 ",
                "B3_S23",
                "23/3/2",
                "Conway's Life",
                "B3/S23:P0,0",
            ][..],
        ),
        ("B234/S", &["B234", "/234", "serviettes"]),
        ("B3678/S34678", &["Day & Night", "DayAndNight"]),
        (
            "345/2/4",
            &["B2/S345/C4", "B2/S345/4", "g4b2s345", "B2S345C4", "b2/s345/c4", "Star Wars"],
        ),
        ("/2/3", &["Brian's Brain", "BriansBrain", "B2/S/3"]),
        ("B2-a/S12", &["B2cekin/S12", "b2-as12", "B2-A/S12"]),
        ("B23/S", &["B2-3/S", "B2aceikn3/S"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("LifeHistory", &["B3/S23History", "lifehistory"]),
        ("B2/S34HSuper", &["b2s34hsuper"]),
        ("B2/S34H", &["b2s34h", "34/2H"]),
        ("1/2/5V", &["B2/S1/C5V"]),
        ("B3/S23:T8,8", &["B3/S23:T8", "life:t8,8"]),
        ("B3/S23:K10,20*", &["B3/S23:K10,20", "B3/S23:K10,20*+0"]),
        ("B3/S23:T30+7,20", &["B3/S23:T30+37,20"]),
    ] {
        for spelling in spellings.iter().chain([&plainest]) {
            assert_eq!(spelled(spelling).as_deref(), Ok(plainest), "{spelling}");
        }
    }
}

#[test]
fn what_cannot_be_run_is_refused_by_name() {
    for (rule, words) in [
        ("B3/S239", "line 1, column 28: 9 is not a count of neighbours"),
        ("B5/S1V", "expected 0 to 4"),
        ("B1a/S", "`a` is no shape of 1"),
        ("23/3/257", "not a number of states"),
        ("23/03/4", "B0 in a Generations rule"),
        ("Banks-IV", "names no built-in rule"),
        ("JvN29", "JvN29 is not supported"),
        ("B3/B6", "is not a rule"),
        ("23", "is not a rule"),
        ("MAPAA", "base64"),
        ("B3/S23:K0,5", "only a plane or a torus"),
        ("B3/S23:S5,6", "as wide as it is high"),
        ("B3/S23:T5+1,6+1", "on one side"),
        ("B3/S23:Q5", "not a grid"),
        ("B36/S23Investigator", "an Investigator rule is not supported"),
        ("345/2/4History", "History in a Generations rule"),
        ("B03/S23:P0,5", "B0 on a bounded plane"),
    ] {
        let message = spelled(rule).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_glider_is_the_same_in_every_format() {
    let glider = Life::plane().with_cells([(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]).unwrap();
    for (format, text) in [
        (Rle, "x=3, y=3\nbo$2bo$3o!"),
        (Plaintext, "!Name: Glider\n.*\n..*\n***"),
        (Plaintext, "x = 3, y = 3\nbo$2bo$3o!"),
        (Life105, "#Life 1.05\n#N\n#P\n.*\n..*\n***\n"),
        (Life105, "#LIFE 1.05\r#R 23/3\r#P 0 2\r***\r\r#P 1 0\r*\r.*\r"),
        (Life105, "#Life 1.06\r\n1 0\r\n2\t1\r\n\r\n0,2\r\n+1 2.0\r\n(2; 2)"),
        (Life106, "My glider\n1 0\n2 1\n0 2\n1 2\n2 2\n2 2"),
        (Life106, "bo$2bo$3o!"),
        (Macrocell, "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n"),
        (
            Rle,
            "[M2]\r\n1 0 0 0 1\r\n1 0 0 1 1\r\n1 1 0 1 0\r\n2 0 0 1 0\r\n2 2 3 0 0\r\n3 0 4 0 5\r\n",
        ),
    ] {
        assert_eq!(open(format, text).map(|it| it.life).as_ref(), Ok(&glider), "{text}");
    }
    assert_eq!(written(&glider, Apgcode, 0), "xq4_153\n");
}

#[test]
fn damaged_files_are_refused_with_their_place() {
    for (format, text, words) in [
        (
            Macrocell,
            "[M2]\n*$\n4 2 0 0 0",
            "line 3, column 3: found `2`; expected 0, or the number of an earlier node",
        ),
        (Macrocell, "[M2]\n*$\n5 1 0 0 0", "of the level below"),
        (Macrocell, "[M2]\n*********$", "line 2, column 9"),
        (Macrocell, "[M2]\n99 0 0 0 0", "past the limit"),
        (Macrocell, "[M2]\n1 0 0 0 2", "state 2"),
        (Macrocell, "4 0 0 0 1", "`[M2]`"),
        (
            Rle,
            "x = 2, y = 1, rule = B03/S23History\nAF!",
            "line 2, column 2: this cell is in state 6",
        ),
        (Rle, "x = 2, y = 1, rule = B36/S23History\nG!", "state 7, and the rule has only"),
        (Macrocell, "[M2]\n#R LifeHistory\n1 0 1 7 0", "state 7, and the rule has only"),
        (Rle, "x = 3, y = 3\nbo$2bo$3o\nfound in a soup", "line 3, column 1: found `f`"),
        (Rle, "x = 3, y = 1, rule = /2/3\nAz!", "found `z`"),
        (Rle, "x = 3, y = 1\n2oB!", "state 2"),
        (Rle, "x = 3, y = 2\n3o$2", "cut off"),
        (Rle, "!Name: Slip\n.O.\n.+O", "state 15"),
        (Rle, "hello there", "no pattern"),
        (Life106, "#Life 1.06\n1 2 3", "line 2, column 1"),
        (Life105, "#MCell 4.20", "there is no pattern here"),
        (Rle, "x = 1, y = 1, rule = /2/3\nAC!", "line 2, column 2: this cell is in state 3"),
        (Rle, "99999999999999o!", "past the limit"),
        (Rle, "#CXRLE Pos=3,0\nx = 3, y = 1, rule = B3/S23:P8,8\n3o!", "outside the grid P8,8"),
        (Apgcode, "xs5_33", "the number of cells"),
        (Apgcode, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "not supported"),
    ] {
        let message = open(format, text).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_format_is_known_by_its_text_under_any_name() {
    let glider = Life::plane().with_cells([(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]).unwrap();
    let marked = [
        "bo$2bo$3o!",
        "bo$2bo$3o",
        "bo\n$2bo$3o!",
        "My glider\nbo$2bo$3o!",
        "!Name: Glider\nbo$2bo$3o!",
        "!Name: Glider\n.O.\n..O\nOOO",
        "Glider\n.*.\n..*\n***",
        ".o\n..o\nooo",
        "#P 0 0\n.*\n..*\n***",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
        "A glider\n[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    ];
    for format in [Rle, Plaintext, Life105, Life106, Macrocell, Apgcode] {
        for text in marked.into_iter().chain(["1 0\n2 1\n0 2\n1 2\n2 2"]) {
            let opened = open(format, text).map(|it| it.life);
            assert_eq!(opened.as_ref(), Ok(&glider), "{format:?}: {text}");
        }
        assert_eq!(open(format, "xq4_153\n").unwrap().life.apgcode().unwrap(), "xq4_153");
    }
    for text in marked {
        assert!(PatternFormat::is_declared_in(text), "{text}");
    }
}

#[test]
fn a_very_long_line_is_told_by_its_start() {
    let cells = format!("x = 2, y = 40000, rule = B3/S23 {}!", "2o$".repeat(40_000));
    assert!(PatternFormat::is_declared_in(&cells));
    assert!(!PatternFormat::is_declared_in(&format!("Walls\n{}bo$o!", "12,".repeat(40_000))));
}

#[test]
fn walls_and_maps_are_never_taken_for_patterns() {
    for text in [
        "2 5\n1 3",
        "Wow!\n2 5 1",
        "bob!\n2\n5",
        "***\n2,5,1\n***",
        "o\n3\n4",
        "x = [2, 5, 1]",
        "x=3, y=2\n1 2 3\n4 5 6",
        "$2\n$5",
        "5,3,2 too!",
        "1e3\n2e3",
        "...\n...",
        "xs4_33\n1\n2",
        "",
    ] {
        assert!(!PatternFormat::is_declared_in(text), "{text}");
    }
}

#[test]
fn other_letters_and_stray_counts_are_read_with_a_notice() {
    for (untidy, clean, notice) in [
        ("2o2b2x$2o2b2y!", "2o2b2o$2o2b2o!", "live cells"),
        ("xyp\n$2q", "3o$2o!", "live cells"),
        ("2zb2c$aZ!", "2ob2o$2o!", "Golly skips"),
        ("3o2!", "3o!", "counts nothing"),
        ("3o$12\n!", "3o!", "counts nothing"),
        ("3o0b2o$0oo!", "5o$o!", "count of 0"),
    ] {
        let [untidy, clean] =
            [untidy, clean].map(|cells| open(Rle, &format!("x = 0, y = 0\n{cells}")).unwrap());
        assert_eq!(untidy.life, clean.life);
        assert!(matches!(&untidy.notices[..], [only] if only.text.contains(notice)), "{notice}");
    }
    let aged = open(Rle, "x = 0, y = 0, rule = /2/60\nxp\nAB!").unwrap().life;
    assert_eq!([0, 1, 2].map(|column| aged.state(0, column)), [1, 25, 2]);
}

#[test]
fn a_boundary_cannot_be_pasted_under_another_rule_but_a_saved_paste_still_replays() {
    let text = "x = 2, y = 1, rule = B36/S23History\nAF!";
    let mut life = Life::plane().with_cells([(9, 9)]).unwrap();
    assert!(life.abilities().before_paste(text).unwrap_err().to_string().contains("state 6"));
    life.apply(&Input::Paste(text.to_owned(), Placement::default())).unwrap();
    assert_eq!(life.live_cells().count(), 2);
}

#[test]
fn under_a_plain_rule_a_marked_pattern_has_its_odd_states_alive() {
    let plain = [("rule".to_owned(), "Life".to_owned())];
    for text in ["x = 2, y = 2, rule = LifeHistory\nBC$DE!", "[M2]\n#R LifeSuper\n1 2 3 4 25"] {
        let opened = Start::read(Rle, text).unwrap().open(&plain).unwrap();
        assert_eq!((opened.life.grid(), opened.notices.len()), (Ok((1, vec![1, 1])), 1));
    }
}

#[test]
fn under_b0_and_s8_a_file_of_the_plane_lists_the_holes_unless_it_says_otherwise() {
    let holes = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
    for text in [
        "x = 3, y = 3, rule = AntiLife\nbo$2bo$3o!",
        "!Rule: AntiLife\n.O\n..O\nOOO",
        "#Life 1.05\n#R 01234678/0123478\n.*\n..*\n***",
        "#Life 1.06\n#R 01234678/0123478\n1 0\n2 1\n0 2\n1 2\n2 2",
        "[M2]\n#R B0123478/S01234678\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    ] {
        let Opened { life, notices, .. } = open(Rle, text).unwrap();
        assert!(life.cell(99, 99) && life.live_cells().eq(holes), "{text}");
        assert!(notices[0].text.contains("dead cells"));
    }
    let marked = "#CXRLE Pos=0,0 Background=dead\nx = 3, y = 3, rule = AntiLife\nbo$2bo$3o!";
    let opened = open(Rle, marked).unwrap();
    assert_eq!((opened.life.population(), opened.notices), (5, vec![]));
}

#[test]
fn a_bounded_b0_grid_is_read_literally_unless_gollys_reading_is_asked_for() {
    let golly = [("b0".to_owned(), "golly".to_owned())];
    for (rule, generation, is_open) in
        [("B0/S8:T4,4", 0, true), ("B0/S:K4*,4", 3, true), ("B0/S:T4,4", 2, false)]
    {
        let text = format!("#CXRLE Pos=-1,0 Gen={generation}\nx = 3, y = 1, rule = {rule}\n3o!");
        let literal = open(Rle, &text).unwrap();
        assert_eq!((literal.life.population(), literal.notices.len()), (3, is_open.into()));
        let asked = Start::read(Rle, &text).unwrap().open(&golly).unwrap();
        assert_eq!(
            (asked.life.population(), asked.notices),
            (if is_open { 13 } else { 3 }, vec![])
        );

        // The choice can still be made later, even after a trip through a document.
        let saved = serde_json::to_value(&literal.life).unwrap();
        let mut later: Life = serde_json::from_value(saved).unwrap();
        assert_eq!(later.apply(&Input::set("b0", "golly")).is_ok(), is_open);
        assert_eq!(later, asked.life);

        for format in [Rle, Plaintext, Life105, Life106, Macrocell] {
            let ours = written(&literal.life, format, generation);
            assert_eq!(
                Start::read(format, &ours).unwrap().open(&golly).unwrap().life,
                literal.life
            );
        }
    }
}

#[test]
fn names_and_comments_go_through_every_format() {
    let text = "#CXRLE Pos=-7,9 Gen=12\n#N Blinker\n#O Nobody\n#C First!\n#C\n#C   Rule: none\nx = 3, y = 1, rule = B36/S23\n3o!\n";
    let mut opened = open(Rle, text).unwrap();
    for format in [Plaintext, Life105, Life106, Macrocell] {
        opened = open(format, &written(&opened.life, format, opened.step)).unwrap();
        assert_eq!(written(&opened.life, Rle, opened.step), text, "{format:?}");
    }
    assert!(
        written(&open(Rle, "3o! An afterword").unwrap().life, Rle, 0).contains("#C An afterword\n")
    );
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let refusal = |rle: &str, format| {
        open(Rle, rle).unwrap().life.write(format, 0, Vec::new()).unwrap_err().to_string()
    };
    assert!(refusal("x = 2, y = 1, rule = /2/3\nAB!", Life106).contains("dying"));
    assert!(refusal("o999999$999999bo!", Plaintext).contains("too widely spread"));
    assert!(refusal("b2o$2o$bo!", Apgcode).contains("has an apgcode"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 200, ..ProptestConfig::default() })]

    #[test]
    fn files_keep_the_cells_rule_grid_place_and_generation(
        rule in "B3/S23|B036/S2|B0/S8|B2-a/S1e2|B2/S34H|345/2/4|1/12/60|MAP[A-Za-z0-9]{85}A",
        grid in r"|:T150,40|:T0,40|:K150\*,40|:S150",
        (width, height, density) in (1..150_u64, 1..40_u64, prop_oneof![Just(0.0), 0.0..0.01, 0.0..1.0]),
        (steps, step) in (0..40_u64, any::<u64>()),
    ) {
        let settings = [("rule".into(), rule + &grid), ("density".into(), density.to_string())];
        let mut life = Start::soup(&format!("{width}x{height}")).unwrap().open(&settings).unwrap().life;
        life.advance(steps);
        let formats = [Rle, Macrocell, Plaintext, Life105, Life106];
        for format in formats.into_iter().take(if life.rule().states() > 2 { 2 } else { 5 }) {
            let opened = Start::read(format, &written(&life, format, step)).unwrap().open(&settings[1..]).unwrap();
            prop_assert_eq!((&opened.life, opened.step, opened.notices), (&life, step, vec![]), "{:?}", format);
        }
        prop_assert_eq!(serde_json::from_value::<Life>(serde_json::to_value(&life).unwrap()).unwrap(), life);
    }

    #[test]
    fn a_rule_reads_back_as_it_is_spelled(spelling in "B([1-7]-?[ce]?){0,4}/S(4-?[aceijknqrtwyz]{0,9}[0-8])?(/[3-9])?") {
        let rule: Rule = spelling.parse().unwrap();
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }

    #[test]
    fn no_text_makes_a_reader_panic(
        start in r"|\[M2\]\n|#Life 1.05\n|xp2_|x=1,y=1,rule=",
        text in r"(x|y|rule|=|,|#CXRLE|#[PRNGD] ?|Pos|Gen|!Rule:|B3/S2|MAP|:[TKSP]|[-+/_]|[0-9]{1,22}|[0-6]( [0-2]){4}\n|[bo$!.O*éApz \n\r]){0,12}",
    ) {
        for format in [Rle, Plaintext, Life105, Macrocell, Apgcode] {
            if let Ok(Opened { life, .. }) = open(format, &format!("{start}{text}")) {
                prop_assert_eq!(open(Macrocell, &written(&life, Macrocell, 0)).map(|it| it.life), Ok(life));
            }
        }
    }
}
