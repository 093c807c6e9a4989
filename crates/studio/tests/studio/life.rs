//! Life's tools.

use egui::{Event, Key};
use ghostline_catalog::AnyWorld;
use ghostline_core::{Figure, Rect, Theme, World};

use crate::desk::{CONTROL, Desk};

/// On this torus the cell at x, y is in column x + 10 of row y + 10.
fn empty() -> Desk {
    Desk::with("cells:", &[("torus", "20")])
}

fn cells_of(world: AnyWorld) -> Vec<(i64, i64)> {
    let AnyWorld::Life(life) = world else { panic!("this is not Life") };
    life.live_cells().map(|(row, column)| (column - 10, row - 10)).collect()
}

fn cells(desk: &Desk) -> Vec<(i64, i64)> {
    cells_of(desk.world())
}

/// An L of four cells, selected.
fn selected_ell() -> Desk {
    let mut desk = empty();
    desk.drag((0.5, 0.5), (0.5, 2.5)).tap((1.5, 2.5)).click("Select").drag((2.5, 2.5), (0.5, 0.5));
    desk
}

#[test]
fn the_pencil_draws_without_gaps_and_the_eraser_erases() {
    let mut desk = empty();
    assert_eq!(cells(desk.drag((0.5, 0.5), (3.5, 3.5))), [(0, 0), (1, 1), (2, 2), (3, 3)]);
    assert_eq!(cells(desk.press(Key::Num2).drag((1.5, 1.5), (2.5, 2.5))), [(0, 0), (3, 3)]);
}

#[test]
fn the_pencil_takes_the_state_that_is_picked_by_its_name() {
    let mut desk = Desk::with("cells:", &[("rule", "WireWorld:T20,20")]);
    desk.click("3: wire").drag((0.5, 0.5), (2.5, 0.5)).click("1: electron head").tap((0.5, 0.5));
    let AnyWorld::Life(life) = desk.world() else { panic!("this is not Life") };
    assert_eq!([10, 11, 12, 13].map(|column| life.state(10, column)), [1, 3, 3, 0]);
}

#[test]
fn hexagons_are_drawn_on_where_they_are_seen_and_turn_by_sixths() {
    let mut desk = Desk::with("cells:", &[("rule", "B2/S34H:T20,20")]);
    let seen = |x: f64, y: f64| (x + 0.25 - y / 2.0, (y + 0.5) * 0.866);
    assert_eq!(cells(desk.drag(seen(-1.0, -4.0), seen(1.0, -4.0))), [(-1, -4), (0, -4), (1, -4)]);
    desk.click("Select").drag(seen(-1.0, -5.0), seen(1.0, -3.0));
    assert_eq!(cells(desk.click("Turn")), [(-1, -5), (0, -4), (1, -3)]);
    assert_eq!(cells(desk.click("Turn")), [(0, -5), (0, -4), (0, -3)]);
    assert_eq!(cells(desk.click("Turn")), [(-1, -4), (0, -4), (1, -4)]);
}

#[test]
fn a_selection_moves_turns_and_flips() {
    let mut desk = selected_ell();
    assert_eq!(cells(desk.drag((1.5, 1.5), (4.5, 2.5))), [(3, 1), (3, 2), (3, 3), (4, 3)]);
    assert_eq!(cells(desk.click("Turn")), [(3, 1), (4, 1), (5, 1), (3, 2)]);
    assert_eq!(cells(desk.press(Key::X)), [(3, 1), (4, 1), (5, 1), (5, 2)]);
    assert_eq!(cells(desk.click("Flip down")), [(5, 2), (3, 3), (4, 3), (5, 3)]);
    assert_eq!(cells(desk.press(Key::Delete)), []);
}

#[test]
fn a_selection_takes_nothing_along_from_where_it_passes() {
    let mut desk = empty();
    let before = cells(desk.drag((-2.5, 0.5), (3.5, 0.5)).tap((0.5, -2.5)));
    desk.click("Select").drag((-2.5, 0.5), (3.5, 0.5));
    assert_eq!(cells(desk.press(Key::Period).press(Key::Comma)), before);
}

#[test]
fn a_selection_that_was_moved_empty_carries_what_is_put_in_it_later() {
    let mut desk = empty();
    desk.click("Select").drag((0.5, 0.5), (3.5, 3.5)).drag((1.5, 1.5), (2.5, 1.5));
    let filled = cells(desk.press(Key::N));
    let moved: Vec<_> = filled.iter().map(|&(x, y)| (x + 2, y)).collect();
    assert!(!moved.is_empty());
    assert_eq!(cells(desk.drag((2.5, 1.5), (4.5, 1.5))), moved);
}

#[test]
fn rle_goes_through_the_clipboard() {
    let mut desk = selected_ell();
    assert_eq!(cells(desk.send(Event::Cut)), []);
    assert_eq!(desk.clipboard, "x = 3, y = 3, rule = B3/S23\no$o$2o!\n");
    desk.send(Event::Paste(desk.clipboard.clone())).tap((-4.4, -4.4));
    assert_eq!(cells(&desk), [(-6, -6), (-6, -5), (-6, -4), (-5, -4)]);
    assert!(desk.send(Event::Paste("3o$2?!".to_owned())).says("cannot be pasted"));
}

fn population(desk: &Desk) -> f64 {
    desk.world().measures().get("population").unwrap().as_number().unwrap()
}

/// A glider on a `grid` of 10, selected, three cells from the right edge.
fn selected_glider(grid: &str) -> Desk {
    let rule = format!("B3/S23:{grid}");
    let mut desk = Desk::with("cells:4,5;5,6;6,4;6,5;6,6", &[("rule", &rule)]);
    desk.click("Zoom out").click("Select").drag((-0.5, -0.5), (1.5, 1.5));
    desk
}

#[test]
fn a_selection_that_is_dragged_over_a_joined_edge_and_back_is_as_it_was() {
    for grid in ["T10,10", "T10,10+3", "K10,10*", "K10*,10", "C10,10"] {
        let mut desk = selected_glider(grid);
        let before = desk.world();
        assert_eq!(population(desk.drag((0.5, 0.5), (5.5, 0.5))), 5.0, "{grid}");
        assert_ne!(desk.world(), before);
        assert_eq!(desk.drag((5.5, 0.5), (0.5, 0.5)).world(), before, "{grid}");
    }
}

#[test]
fn a_selection_over_the_edge_is_turned_copied_cut_and_filled_whole() {
    let mut desk = selected_glider("T10,10");
    let start = desk.world();
    let glider = desk.send(Event::Copy).clipboard.clone();
    // A step there and back makes the selection forget what it has carried.
    desk.drag((0.5, 0.5), (5.5, 0.5)).press(Key::ArrowRight).press(Key::ArrowLeft);
    let over_the_edge = desk.world();
    for key in [Key::Period, Key::Period, Key::X, Key::Y] {
        assert_eq!(population(desk.press(key)), 5.0);
    }
    assert_eq!(desk.world(), over_the_edge);
    desk.clipboard.clear();
    assert_eq!(population(desk.send(Event::Cut)), 0.0);
    assert_eq!(desk.clipboard, glider);
    assert_eq!(population(desk.enter("Density value", "1").press(Key::N)), 9.0);
    assert_eq!(population(desk.press(Key::Delete)), 0.0);

    let mut desk = selected_glider("T10,10");
    desk.drag((0.5, 0.5), (5.5, 0.5)).drag((-4.5, 0.5), (0.5, 0.5));
    assert_eq!(desk.world(), start, "the part that has come round can be dragged too");
}

#[test]
fn a_selection_past_the_limit_is_refused_and_nothing_is_erased() {
    let mut desk = Desk::open("gun");
    desk.enter("Step", "2^30").until(|desk| desk.step() == 1 << 30).press(Key::F);
    desk.chord(CONTROL, Key::A);
    let middle = desk.world().stage().area.unwrap().center();
    let refused = |desk: &mut Desk, done: &str| {
        let words = format!("cannot be {done}: it is past the clipboard's limit of 16777216 cells");
        assert!(desk.says(&words), "{done}");
        assert_eq!((desk.timeline().inputs(), &*desk.clipboard), (&[][..], ""));
    };
    refused(desk.send(Event::Cut), "cut");
    refused(desk.send(Event::Copy), "copied");
    refused(desk.press(Key::Period), "turned");
    refused(desk.press(Key::X), "flipped");
    refused(desk.drag((middle.x, middle.y), (1.5 * middle.x, middle.y)), "moved");
    assert_eq!(population(desk.press(Key::Delete)), 0.0, "to erase needs no copy");
}

#[test]
fn a_pasted_rule_is_taken_by_an_empty_world_and_undone_with_the_paste() {
    for (rule, cells, torus) in
        [("B36/S23", "3o!", "20x20"), ("B2/S/C3", "ABA!", "20x20"), ("B3/S23:T8,8", "3o!", "8x8")]
    {
        let mut desk = empty();
        let before = desk.world();
        desk.send(Event::Paste(format!("x = 3, y = 1, rule = {rule}\n{cells}")));
        assert_eq!(desk.world(), before, "nothing changes until it is dropped");
        assert!(desk.tap((0.5, 0.5)).says("brings its rule"));
        let named = Desk::with("cells:", &[("rule", rule)]).parameter("rule");
        assert_eq!((desk.parameter("rule"), &*desk.parameter("torus")), (named, torus));
        assert_eq!(population(&desk), 3.0);
        assert_eq!(desk.chord(CONTROL, Key::Z).world(), before);
    }
}

#[test]
fn a_marked_pattern_brings_its_marks_to_a_world_of_the_plain_rule() {
    let mut desk = empty();
    desk.tap((5.5, 5.5)).send(Event::Paste("x = 2, y = 1, rule = LifeHistory\nCF!".to_owned()));
    let AnyWorld::Life(life) = desk.tap((1.1, 0.6)).world() else { panic!("this is not Life") };
    assert_eq!([life.state(10, 10), life.state(10, 11), life.state(15, 15)], [3, 6, 1]);
}

#[test]
fn a_pasted_rule_gets_a_notice_where_there_are_cells() {
    let mut desk = empty();
    desk.tap((5.5, 5.5));
    for same in ["3o!", "x = 3, y = 1, rule = 23/3\n3o!"] {
        assert!(!desk.send(Event::Paste(same.to_owned())).says("The pattern"));
    }
    desk.send(Event::Paste("x = 3, y = 1, rule = B36/S23\n3o!".to_owned())).tap((0.5, 0.5));
    assert!(desk.says("made for the rule B36/S23, but this world keeps B3/S23"));
    assert_eq!((&*desk.parameter("rule"), population(&desk)), ("B3/S23", 4.0));
}

#[test]
fn a_stamp_shows_its_future_before_it_is_dropped() {
    let mut desk = empty();
    desk.click("Stamp").click("Pattern").click("Blinker").hover((3.6, 3.6)).settle();
    assert_eq!(cells(&desk), []);
    assert_eq!(cells_of(desk.ghosts().swap_remove(0).1), [(3, 2), (3, 3), (3, 4)]);
    assert!(desk.says("It repeats every 2 steps"));
    assert_eq!(cells(desk.tap((3.6, 3.6))), [(2, 3), (3, 3), (4, 3)]);
}

#[test]
fn a_random_fill_keeps_to_the_selection() {
    let mut desk = empty();
    let filled = cells(desk.click("Select").drag((0.5, 0.5), (7.5, 7.5)).press(Key::N));
    assert!((16..48).contains(&filled.len()));
    assert!(filled.iter().all(|(x, y)| (0..8).contains(x) && (0..8).contains(y)));
    assert!(desk.chord(CONTROL, Key::A).click("Copy").clipboard.contains("x = 8, y = 8"));
    assert!(cells(desk.click("Cut").chord(CONTROL, Key::A).click("Random fill")).len() > 150);
}

#[test]
fn the_rule_is_typed_or_picked_and_a_bad_one_is_explained() {
    let mut desk = Desk::open("dozen");
    assert_eq!(desk.click("Rule presets").click("HighLife").parameter("rule"), "B36/S23");
    assert_eq!(desk.enter("Rule", "b2s").parameter("rule"), "B2/S");
    assert_eq!(desk.enter("Rule", "B3/S239").parameter("rule"), "B2/S");
    assert!(desk.says("9 is not a count"));
}

#[test]
fn far_cells_blend_into_density() {
    let world = Desk::with("soup:256x256", &[("torus", "256")]).world();
    let view = world.stage().view(Rect::new(-128.0, -128.0, 256.0, 256.0), 0.25, Theme::Dark);
    let picture = world.draw(&view);
    let Figure::Raster(raster) = &picture.marks()[0].figure else { panic!("no cells") };
    let shades: std::collections::HashSet<_> = raster.colors().iter().collect();
    assert_eq!(raster.size(), (64, 64));
    assert!(shades.len() > 8);
}

#[test]
fn hyperspeed_takes_a_gun_far_into_its_future() {
    let mut desk = Desk::open("gun");
    desk.click("Hyper").until(|desk| desk.step() > 1 << 32).press(Key::P).settle();
    let population = desk.world().measures().get("population").unwrap().as_number().unwrap();
    assert!((population - desk.step() as f64 / 6.0).abs() < 100.0);
    assert!(desk.says("grows with period 30") && !desk.says("not proved"));
}

#[test]
fn a_selection_is_identified_as_if_it_were_alone_on_the_plane() {
    let mut desk = selected_glider("T10,10");
    desk.settle();
    for words in
        ["It moves by (1, 1) every 4 steps", "Heat: 4", "Min rule: B3aijn/S2ae3jnr", "1 glider"]
    {
        assert!(desk.says(words), "{words}");
    }
    assert_eq!(desk.parameter("torus"), "10x10");
    assert_eq!(desk.click("Isolate").parameter("torus"), "none");
}

#[test]
fn the_grid_has_a_control_of_its_own_and_what_is_seldom_changed_lies_under_more() {
    let mut desk = Desk::with("glider", &[("rule", "B3/S23:K20*,20")]);
    assert_eq!([desk.parameter("rule"), desk.parameter("grid")], ["B3/S23", "K20*,20"]);
    assert_eq!(desk.enter("Grid", "plane").world().summary().get("rule"), Some(&"B3/S23".into()));
    assert!(
        desk.says("No effect now")
            && !desk.says("Memory")
            && desk.click("More").settle().says("Memory")
    );
}

#[test]
fn a_spaceship_is_exported_as_one_period_and_leaving_hyper_restores_the_speed() {
    let mut desk = Desk::open("spaceship");
    desk.chord(CONTROL, Key::E).press(Key::Enter).until(|desk| desk.says("Exported"));
    assert!(desk.says("Exported 4 frames"));
    let steps_in_a_second = |desk: &mut Desk| {
        let before = desk.step();
        desk.frames(50).step() - before
    };
    let usual = steps_in_a_second(desk.press(Key::Space));
    assert!(steps_in_a_second(desk.press(Key::H).frames(150)) > 100 * usual);
    assert!(steps_in_a_second(desk.press(Key::H)).abs_diff(usual) <= 2);
}
