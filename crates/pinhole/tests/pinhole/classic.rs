//! Pinhole against the original's trajectories (every 50th frame), and as a player uses it.

use std::fs;

use ghostline_core::{Budget, Figure, Input, Point, Shape, Theme, Verdict, World};
use ghostline_pinhole::Pinhole;

fn data(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn bits(game: &Pinhole, ball: usize) -> Vec<u32> {
    let ball = game.balls()[ball];
    let numbers =
        [ball.center().x, ball.center().y, ball.velocity().x, ball.velocity().y, ball.angle()];
    numbers.map(|number| (number as f32).to_bits()).to_vec()
}

fn check_trajectory(mut game: Pinhole, ball: usize, reference: &str) {
    let rows = data(reference);
    assert_eq!(rows.lines().count(), 32);
    for row in rows.lines().skip(1) {
        let expected: Vec<u32> =
            row.split(',').skip(1).map(|it| it.parse::<f32>().unwrap().to_bits()).collect();
        assert_eq!(bits(&game, ball), expected, "{reference}: {row}");
        game.advance(50);
    }
}

fn after(mut game: Pinhole, inputs: impl IntoIterator<Item = Input>) -> Pinhole {
    inputs.into_iter().for_each(|input| game.apply(&input).unwrap());
    game
}

fn drag(from: (f64, f64), to: (f64, f64)) -> [Input; 3] {
    [Input::Press(from.into()), Input::Drag(to.into()), Input::Release(to.into())]
}

fn saved(game: &Pinhole) -> String {
    let mut text = Vec::new();
    game.write_level(0, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn assert_same_future(game: &Pinhole, other: &Pinhole) {
    assert!(
        game.future()
            .zip(other.future())
            .take(1500)
            .all(|(ours, theirs)| ours.balls() == theirs.balls())
    );
}

#[test]
fn all_twelve_trajectories_match_bit_for_bit() {
    let level = |name: &str| Pinhole::from_level(&data(&format!("{name}.pinhole"))).unwrap();
    for name in [
        "bowl",
        "default",
        "endpoint",
        "funnel",
        "gap",
        "ramp",
        "random200",
        "wedge",
        "zero-length",
        "zigzag",
    ] {
        check_trajectory(level(name), 0, &format!("{name}.csv"));
    }
    for normal in ["1.5", "5"] {
        check_trajectory(
            after(level("ramp"), [Input::set("normal", normal)]),
            0,
            &format!("ramp.normal-{normal}.csv"),
        );
    }
    assert_eq!(level("default"), Pinhole::default());
}

#[test]
fn each_of_several_balls_moves_as_it_would_alone() {
    let mut game =
        Pinhole::from_level(&data("random200.pinhole").replace("\"spawn\":[0,", "\"spawn\":[90,"))
            .unwrap();
    game.add_ball((0.0, 240.0)).unwrap();
    assert_ne!(bits(&game, 0), bits(&game, 1));
    check_trajectory(game, 1, "random200.csv");
}

#[test]
fn a_wall_acts_while_it_is_dragged_and_can_be_undone() {
    let [press, pull, release] = drag((-80.0, 120.0), (200.0, -20.0));
    let dragging = after(Pinhole::default(), [press, pull]);
    let drawn = after(dragging.clone(), [release]);
    assert!(dragging.future().nth(199).unwrap().balls()[0].center().x > 50.0);
    assert_same_future(&dragging, &drawn);
    assert_eq!(
        after(drawn.clone(), [Input::action("undo"), Input::action("undo")]),
        Pinhole::default()
    );
    assert_eq!(after(drawn.future().nth(300).unwrap(), [Input::action("restart")]), drawn);
}

#[test]
fn a_save_never_changes_the_future() {
    // The ball lies in the corner between these walls and the floor, where their order matters.
    let inputs = drag((-100.0, 100.0), (330.0, -250.0))
        .into_iter()
        .chain(drag((250.0, -250.0), (310.0, 0.0)));
    let game = after(
        Pinhole::default(),
        inputs.chain(drag((200.0, -260.0), (300.0, -190.0)).into_iter().take(2)),
    );
    let keys: Vec<String> = serde_json::from_str::<serde_json::Map<_, _>>(&saved(&game))
        .unwrap()
        .keys()
        .cloned()
        .collect();
    assert_eq!(keys, ["goal", "spawn", "walls"]);

    let mut changed = after(
        game.clone(),
        [Input::set("normal", 1.2), Input::set("vx", 0.1), Input::set("radius", 9)],
    );
    changed.add_ball((50.0, 200.0)).unwrap();
    for game in [game, changed.future().nth(123).unwrap(), changed] {
        assert_same_future(&game, &Pinhole::from_level(&saved(&game)).unwrap());
    }
}

#[test]
fn an_overflowed_ball_has_escaped_and_survives_a_document() {
    let mut game = after(Pinhole::default(), [Input::set("normal", 100)]);
    for wall in 0..20 {
        let side = f64::from(wall % 2 * 2 - 1) * 18.0;
        game.add_wall((side + 30.0, 340.0), (side - 30.0, 140.0)).unwrap();
    }
    game.advance(5);
    assert!(!game.balls()[0].center().x.is_finite());
    assert_eq!(game.ending(), Some(Verdict::Escapes));
    assert_eq!(
        serde_json::from_str::<Pinhole>(&serde_json::to_string(&game).unwrap()).unwrap(),
        game
    );
}

#[test]
fn a_ball_escapes_only_when_it_cannot_come_back() {
    let fate = Pinhole::from_level(&data("gap.pinhole")).unwrap().fate(&Budget::default());
    assert_eq!(fate.verdict, Verdict::Escapes);
    assert!(fate.state.future().take(500).all(|later| later.ending() == Some(Verdict::Escapes)));
    let thrown_high = after(Pinhole::default(), [Input::set("vy", 10)]);
    assert_ne!(thrown_high.fate(&Budget::default()).verdict, Verdict::Escapes);
}

#[test]
fn ghosts_look_as_in_the_original() {
    let game = Pinhole::default();
    let ghosts: Vec<_> = game.ghosts().states(&game).collect();
    assert_eq!((ghosts.len(), ghosts[0].0.ahead, ghosts[99].0.ahead), (100, 0, 1485));

    let stage = game.stage();
    let (ghost, state) = &ghosts[1];
    let picture = state.ghost(&stage.view(stage.area.unwrap(), 1.0, Theme::Classic), *ghost);
    let figures: Vec<_> = picture.marks().iter().map(|mark| mark.figure.clone()).collect();
    let [Figure::Stroke(_, grey, thickness), _, _, Figure::Stroke(Shape::Line(ends), green, _)] =
        &figures[..]
    else {
        panic!("{figures:?}")
    };
    assert!((thickness - 0.7497).abs() < 1e-4, "1 - ln 15 / ln 50000 is not {thickness}");
    assert_eq!((grey.rgba(), green.rgba()), ([191; 4], [0, 255, 0, 255]));
    assert!((ends[0].y - ends[1].y - 5.0 * 15.0 * 0.03).abs() < 1e-4);
}

#[test]
fn bad_levels_and_inputs_name_their_cause() {
    let message = |rest: &str| {
        Pinhole::from_level(&format!("{{\"goal\": [[0,0],[0,0]], \"walls\": [],\n{rest}}}"))
            .unwrap_err()
            .to_string()
    };
    assert!(message("\"spawn\": [1e20, 0]").starts_with("line 2, column 19: the coordinate 1"));
    assert!(message("\"spawn\": [1]").starts_with("line 2, column 12: invalid length 1"));
    assert!(
        message("\"spawn\": [0,0], \"physics\": \"jelly\"").contains("`physics` cannot be `jelly`")
    );
    assert!(message("\"spawn\": [0,0], \"version\": 2").contains("newer"));
    assert!(message("\"spawn\": [0,0], \"physics_version\": 3").contains("physics version 3"));
    assert!(message("\"spawn\": [0,0], \"bouncy\": [0]").contains("`bouncy` must"));
    assert!(message("\"spawn\": [1e999, 0]").contains("line 2, column 15: number out of range"));
    let overflowed = r#""spawn": [0,0], "physics": "rolling", "balls": [[0,0,"infinity",0,0]]"#;
    assert!(message(overflowed).contains("finite"));
    assert!(Pinhole::default().apply(&Input::Press(Point::new(1e300, 0.0))).is_err());
    for (parameter, value) in Pinhole::default().parameters() {
        assert_eq!(parameter.parse(parameter.default), Ok(value));
    }
}
