use crate::Desk;

#[test]
fn every_help_has_examples_that_work() {
    let desk = Desk::new();
    for command in ["", "demo", "run", "fate", "record", "info", "examples", "completions"] {
        let help = desk.text(&format!("{command} --help"));
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        let examples: Vec<_> =
            examples.lines().filter_map(|line| line.trim().strip_prefix("ghostline ")).collect();
        assert!(examples.len() >= 2, "{help}");
        // The demo is slow in a build for tests, and has a test of its own.
        for example in examples.into_iter().filter(|example| !example.starts_with("demo")) {
            desk.text(&example.split('>').next().unwrap().replace('\'', ""));
        }
    }
}

#[test]
fn the_demo_prints_three_fates_and_writes_three_gifs() {
    let desk = Desk::new();
    let text = desk.text("demo -o .");
    for fate in ["Life repeats every 6 steps from step 185", "Puddle is steady", "Pinhole escapes"]
    {
        assert!(text.contains(fate), "{text}");
    }
    assert_eq!(desk.files(), ["dozen.gif", "switchback.gif", "valleys.gif"]);
}
