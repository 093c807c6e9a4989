//! The rules of the game, and the editor.

#![expect(clippy::disallowed_methods, reason = "no check here minds the sign of a zero")]

use ghostline_core::{Budget, Figure, GhostStyle, Input, Mark, Theme, Verdict, World};
use ghostline_pinhole::{Pinhole, PinholeError};
use serde_json::{Value, json};

/// A ball over a goal, with whatever `more` adds.
fn level(more: Value) -> Pinhole {
    let mut level = json!({"physics": "rolling", "spawn": [0, 200], "goal": [[-10, -240], [20, 0]], "walls": []});
    level.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    Pinhole::from_level(&level.to_string()).unwrap()
}

fn fate(game: &Pinhole) -> (Verdict, u64) {
    let fate = game.fate(&Budget::steps(20_000));
    (fate.verdict, fate.step.unwrap())
}

fn drag(game: &mut Pinhole, tool: &str, points: &[(f64, f64)]) {
    game.apply(&Input::PressWith(tool.to_owned(), points[0].into())).unwrap();
    points[1..].iter().for_each(|&at| game.apply(&Input::Drag(at.into())).unwrap());
    game.apply(&Input::Release(points[points.len() - 1].into())).unwrap();
}

fn saved(game: &Pinhole) -> Value {
    let mut text = Vec::new();
    game.write_level(0, &mut text).unwrap();
    serde_json::from_slice(&text).unwrap()
}

fn length(wall: &Value) -> f64 {
    let points: Vec<[f64; 2]> = serde_json::from_value(wall.clone()).unwrap();
    points
        .array_windows()
        .map(|[[a, b], [c, d]]| ((a - c) * (a - c) + (b - d) * (b - d)).sqrt())
        .sum()
}

#[test]
fn the_goal_is_reached_in_the_frame_of_the_touch_at_any_speed() {
    // The ball falls 420 pixels, which takes the root of 28,000 frames.
    assert_eq!(fate(&level(json!({}))), (Verdict::Goal, 168));
    assert_eq!(fate(&level(json!({"parameters": {"vy": -1000, "radius": 0}}))), (Verdict::Goal, 1));
    assert_eq!(fate(&level(json!({"physics": "classic"}))).0, Verdict::Escapes);
}

#[test]
fn stars_come_first_and_hazards_end_the_game() {
    let verdict = |more| fate(&level(more)).0;
    assert_eq!(verdict(json!({"stars": [[25, 0]]})), Verdict::Goal);
    assert_eq!(verdict(json!({"stars": [[35, 0]]})), Verdict::Escapes);
    assert_eq!(
        verdict(json!({"stars": [[0, -400]], "parameters": {"vy": -1000}})),
        Verdict::Escapes
    );
    assert_eq!(verdict(json!({"hazards": [[[15, 0], [50, 1]]]})), Verdict::Extinct);
    assert_eq!(
        verdict(json!({"hazards": [[[0, -300], [9, 9]]], "parameters": {"vy": -1000}})),
        Verdict::Goal
    );
}

#[test]
fn every_ball_must_get_home() {
    assert_eq!(fate(&level(json!({"more_spawns": [[5, 300]]}))).0, Verdict::Goal);
    let stranded = json!({"more_spawns": [[200, 20]], "walls": [[[150, 0], [250, 0]]]});
    assert_eq!(fate(&level(stranded)).0, Verdict::Escapes);
}

#[test]
fn a_bouncy_wall_gives_all_the_height_back() {
    let game = level(json!({"walls": [[[-50, 0], [50, 0]]], "bouncy": [0]}));
    let highest =
        game.future().skip(150).take(150).map(|it| it.positions()[0].y).fold(0.0, f64::max);
    assert!((highest - 200.0).abs() < 0.01);
}

#[test]
fn the_trail_is_marked_once_it_wins() {
    let wins = |game: &Pinhole| {
        let (stage, theme) = (game.stage(), Theme::Dark);
        let view = stage.view(stage.area.unwrap(), 1.0, theme);
        let picture = game.ghosts().style(GhostStyle::Both).draw(game, &view);
        let green = |mark: &Mark| matches!(mark.figure, Figure::Stroke(_, color, _) if color == view.palette.highlight);
        picture.marks().iter().any(green)
    };
    assert!(wins(&level(json!({}))) && !wins(&level(json!({"spawn": [90, 200]}))));
}

#[test]
fn walls_end_where_the_ink_does_or_a_zone_begins() {
    let mut game = level(json!({"parameters": {"ink": 150}, "no_draw": [[[100, -50], [50, 100]]]}));
    drag(&mut game, "wall", &[(40.0, 0.0), (300.0, 0.0)]);
    drag(
        &mut game,
        "freehand",
        &[(-200.0, 0.0), (-160.0, -30.0), (-159.0, -30.0), (-100.0, -30.0), (0.0, 0.0)],
    );
    let drawn = saved(&game)["drawn"].clone();
    assert!(
        (length(&drawn[0]) - 60.0).abs() < 0.01 && (length(&drawn[1]) - 90.0).abs() < 0.01,
        "{drawn}"
    );

    let refusal = |game: &Pinhole, at: (f64, f64)| {
        game.clone().apply(&Input::Press(at.into())).unwrap_err().to_string()
    };
    assert!(refusal(&game, (0.0, 0.0)).contains("ink"));
    game.apply(&Input::action("undo")).unwrap();
    assert!(
        refusal(&game, (120.0, 0.0)).contains("here")
            && refusal(&game, (0.0, 190.0)).contains("here")
    );
    drag(&mut game, "move", &[(70.0, 0.0), (100.0, 0.0)]);
    assert_eq!(saved(&game)["drawn"], json!([drawn[0]]));
}

#[test]
fn a_puzzle_starts_again_when_its_walls_change() {
    for (ink, height) in [(100, 200.0), (0, 162.5)] {
        let mut game = level(json!({"parameters": {"ink": ink}}));
        game.advance(50);
        drag(&mut game, "wall", &[(40.0, 0.0), (90.0, 0.0)]);
        assert!((game.positions()[0].y - height).abs() < 1e-9);
    }
}

#[test]
fn the_editor_builds_a_level_that_plays_and_saves() {
    let mut game = level(json!({"parameters": {"mode": "edit"}}));
    drag(&mut game, "wall", &[(-101.0, 52.0), (0.0, 0.0), (43.0, -2.0)]);
    drag(&mut game, "bouncy", &[(45.0, 5.0), (98.0, 31.0)]);
    drag(&mut game, "move", &[(40.0, 0.0), (61.0, -19.0)]);
    drag(&mut game, "move", &[(0.0, 210.0), (-50.0, 210.0)]);
    drag(&mut game, "ball", &[(200.0, 100.0)]);
    drag(&mut game, "star", &[(0.0, 100.0), (12.0, 112.0)]);
    drag(&mut game, "goal", &[(300.0, -200.0), (100.0, -230.0)]);
    drag(&mut game, "hazard", &[(-300.0, -200.0), (-200.0, -100.0), (-250.0, -150.0)]);
    drag(&mut game, "no-draw", &[(-300.0, 100.0), (-200.0, 200.0)]);
    drag(&mut game, "wall", &[(200.0, 0.0), (300.0, 0.0)]);
    drag(&mut game, "erase", &[(250.0, 30.0), (250.0, -30.0)]);
    game.apply(&Input::set("ink", 300)).and(game.apply(&Input::set("mode", "play"))).unwrap();
    let expected = json!({
        "version": 1, "physics": "rolling", "physics_version": 1, "parameters": {"ink": 300.0},
        "spawn": [-50.0, 200.0], "more_spawns": [[200.0, 100.0]], "stars": [[10.0, 110.0]],
        "goal": [[100.0, -230.0], [200.0, 30.0]], "hazards": [[[-300.0, -200.0], [50.0, 50.0]]],
        "no_draw": [[[-300.0, 100.0], [100.0, 100.0]]], "bouncy": [1],
        "walls": [[[-100.0, 50.0], [60.0, -20.0]], [[60.0, -20.0], [100.0, 30.0]]],
    });
    assert_eq!(saved(&game), expected);
    assert_eq!(Pinhole::from_level(&expected.to_string()).unwrap(), game);
}

#[test]
fn a_classic_ball_can_win_a_goal_that_has_an_area_and_moves_no_differently() {
    let mut real = level(json!({"physics": "classic", "goal": [[-10, -100], [20, 5]]}));
    let mut flat = level(json!({"physics": "classic"}));
    assert_eq!((fate(&real).0, fate(&flat).0), (Verdict::Goal, Verdict::Escapes));
    real.advance(300);
    flat.advance(300);
    assert_eq!(real.summary(), flat.summary());
}

#[test]
fn a_level_keeps_its_version_of_the_physics_until_that_is_set() {
    for (physics, given, kept) in [
        ("rolling", json!(null), 1),
        ("rolling", json!(1), 1),
        ("rolling", json!(2), 2),
        ("classic", json!(null), 1),
        ("classic", json!(2), 2),
    ] {
        let game = level(json!({"physics": physics, "physics_version": given}));
        let mut game = Pinhole::from_level(&saved(&game).to_string()).unwrap();
        game.apply(&Input::set("physics", "rolling")).unwrap();
        game.apply(&Input::set("mode", "edit")).unwrap();
        drag(&mut game, "ball", &[(200.0, 100.0)]);
        assert_eq!(saved(&game)["physics_version"], kept, "{physics} {given}");
        game.apply(&Input::set("physics-version", 3 - kept)).unwrap();
        assert_eq!(saved(&game)["physics_version"], 3 - kept);
        assert!(game.apply(&Input::set("physics-version", 3)).is_err());
    }
}

#[test]
fn walls_drawn_one_by_one_act_as_those_that_were_read_together() {
    for physics in ["classic", "rolling"] {
        let mut game = level(json!({"physics": physics, "walls": [[[-900, -240], [900, -240]]]}));
        for wall in 0..300 {
            let (x, y) = (f64::from(wall * 37 % 400 - 200), f64::from(wall * wall % 251 - 230));
            drag(&mut game, "wall", &[(x, y), (x + 5.0, y), (x + 30.0, y + f64::from(wall % 9))]);
            if wall % 7 == 0 {
                game.apply(&Input::action("undo")).unwrap();
            }
            let text = serde_json::to_string(&game).unwrap();
            let mut read: Pinhole = serde_json::from_str(&text).unwrap();
            game.advance(3);
            read.advance(3);
            assert_eq!(game, read, "{physics} at wall {wall}");
        }
    }
}

#[test]
fn no_wall_can_be_added_that_would_keep_a_level_from_opening() {
    // One wall of 999,999 pieces.
    let points = ["[0,0],[1,0]"; 500_000].join(",");
    let text = format!(r#"{{"spawn": [0, 200], "walls": [[{points}]]}}"#);
    let mut game = Pinhole::from_level(&text).unwrap();
    let stroke =
        |tool: &str| Input::Brush(tool.to_owned(), (0.0, 50.0).into(), (90.0, 50.0).into());
    game.add_wall((0.0, 9.0), (9.0, 9.0)).unwrap();
    assert_eq!(game.add_wall((0.0, 8.0), (9.0, 8.0)), Err(PinholeError::TooMany));
    for tool in ["wall", "freehand"] {
        assert!(game.apply(&stroke(tool)).unwrap_err().to_string().contains("past the limit"));
    }
}
