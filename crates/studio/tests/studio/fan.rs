//! The futures for a range of values.

use ghostline_core::{Input, World};

use crate::desk::{Desk, after};

#[test]
fn clicking_a_curve_of_a_fan_takes_its_value() {
    let mut desk = Desk::open("pinhole");
    desk.click("Fan of vx").settle();
    let usual = desk
        .world()
        .parameters()
        .into_iter()
        .find(|it| it.0.name == "vx")
        .unwrap()
        .0
        .usual
        .unwrap();
    let mut fastest = desk.world();
    fastest.apply(&Input::set("vx", usual.1)).unwrap();
    let on_its_way = after(20, fastest).positions()[0];
    assert_eq!(
        desk.tap((on_its_way.x, on_its_way.y)).settle().parameter("vx"),
        usual.1.to_string()
    );
    assert_eq!(
        desk.click(&format!("Take {}", usual.0)).settle().parameter("vx"),
        usual.0.to_string()
    );
    assert!(desk.ghosts().is_empty() && !desk.click("Fan of vx").settle().ghosts().is_empty());
}

#[test]
fn any_world_has_fans() {
    let mut desk = Desk::open("landscape");
    assert_eq!(
        desk.click("Fan of rain").settle().click("Take 0.01").settle().parameter("rain"),
        "0.01"
    );
    let mut desk = Desk::open("valleys");
    assert_eq!(desk.click("Fan of seed").settle().click("Take 8").settle().parameter("seed"), "8");
}
