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
            desk.text(&example.split('>').next().unwrap().replace('\'', ""));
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
