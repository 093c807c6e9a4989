//! Pinhole's puzzles and pictures.

use crate::Desk;

/// The walls to draw in each puzzle.
const SOLUTIONS: [&str; 12] = [
    "-230,60,-130,0",
    "-90,-14,66,-108",
    "-143,-109,-111,-125",
    "-85,187,10,204 -150,82,-32,-7",
    "-312,229,-219,116 -290,-44,-118,-82",
    "-260,83,-226,48",
    "-185,206,-91,176 0,-63,9,-157",
    "-206,-124,-159,-153 180,34,245,94",
    "-263,83,-198,28 -124,-100,-45,-114",
    "292,175,309,141 -3,-160,56,-149",
    "-287,185,-215,144 -186,112,-126,89",
    "-270,217,-194,166 -159,66,-45,28",
];

#[test]
fn every_puzzle_can_be_won_and_none_by_doing_nothing() {
    let desk = Desk::new();
    for (number, solution) in (1..).zip(SOLUTIONS) {
        let drags: String = solution.split(' ').map(|it| format!(" --input drag:{it}")).collect();
        let bare = desk.json(&format!("fate puzzle-{number}"));
        assert!(bare["proved"] == true && bare["fate"] != "goal", "{number}: {bare}");
        desk.text(&format!("run puzzle-{number}{drags} --steps 100 -o solved.pinhole"));
        assert_eq!(desk.json("fate solved.pinhole")["fate"], "goal", "{number}");
    }
}

#[test]
fn the_physics_may_be_named_after_its_parameters() {
    let fate = Desk::new().json("fate pinhole --set restitution=0 --set physics=rolling");
    assert_eq!(
        [&fate["transient"], &fate["balls"][0]["y"]].map(|it| it.as_f64().unwrap().round()),
        [175.0, -219.0]
    );
}

#[test]
fn the_curve_is_written_as_its_true_arcs() {
    let desk = Desk::new();
    desk.write(
        "drop.pinhole",
        r#"{"physics": "rolling", "spawn": [0, 150], "walls": [[[-900, 0], [900, 0]]],
            "parameters": {"radius": 0, "restitution": 1, "vx": 1}}"#,
    );
    desk.text("record drop.pinhole --curve --ghosts 2 --ghost-every 300 -o a.svg");
    let svg = desk.read("a.svg");
    let arcs = svg.split("<path d=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let numbers = |arc: &str| -> Vec<i32> {
        let numbers = arc.split(['M', 'Q', ',', ' ']).filter_map(|it| it.parse::<f32>().ok());
        numbers.map(|it| it.round() as i32).collect()
    };
    let arcs: Vec<_> = arcs.map(numbers).collect();
    assert_eq!(arcs[..2], [[0, 150, 50, 150, 100, 0], [100, 0, 200, 300, 300, 0]]);
}

#[test]
fn built_in_levels_have_the_newest_physics_and_old_ones_get_it_only_when_asked() {
    let desk = Desk::new();
    let version = |source: &str| {
        desk.text(&format!("run {source} --steps 0 -o saved.pinhole"));
        let saved: serde_json::Value = serde_json::from_str(&desk.read("saved.pinhole")).unwrap();
        saved["physics_version"].clone()
    };
    let puzzles = (1..=12).map(|number| format!("puzzle-{number}"));
    for source in puzzles.chain(["new-level", "pinhole --set physics=rolling"].map(String::from)) {
        assert_eq!(version(&source), 2, "{source}");
    }
    desk.write("old.pinhole", r#"{"spawn": [0, 9], "walls": []}"#);
    assert_eq!(version("old.pinhole --set physics=rolling"), 1);
    assert_eq!(version("old.pinhole --set physics-version=2 --set physics=rolling"), 2);
}
