//! The real program in a real window, on an X server of the test's own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

/// Ends with the test, however that ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn eventually<Found>(what: &str, mut look: impl FnMut() -> Option<Found>) -> Found {
    let found = (0..600).find_map(|_| {
        std::thread::sleep(Duration::from_millis(100));
        look()
    });
    found.unwrap_or_else(|| panic!("waited in vain for {what}"))
}

/// The server, which keeps its screen in `folder`, and the name of its display.
fn x_server(folder: &Path) -> (Running, String) {
    let mut server = Command::new("Xvfb");
    server
        .args(["-noreset", "-displayfd", "1", "-screen", "0", "1200x760x24", "-fbdir"])
        .arg(folder);
    let mut server = Running(server.stdout(Stdio::piped()).spawn().expect("Xvfb"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

/// How many pixels of the canvas have the green of a velocity. The ball and each ghost have one.
fn green_pixels(folder: &Path) -> usize {
    let screen = fs::read(folder.join("Xvfb_screen0")).unwrap();
    let (_, pixels) = screen.as_rchunks::<4>();
    let rows = pixels[pixels.len() - 1200 * 760..].chunks(1200).take(560).skip(50);
    let is_green = |&&[blue, green, red, _]: &&[u8; 4]| green > red.max(blue).saturating_add(25);
    rows.flat_map(|row| &row[..900]).filter(is_green).count()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_wall_is_dragged_and_saved() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    fs::create_dir(home.join("Documents")).unwrap();
    let (_server, display) = x_server(home);
    let mut program = Command::new(env!("CARGO_BIN_EXE_ghostline"));
    program.args(["play", "pinhole"]).env_clear().env("DISPLAY", &display).env("HOME", home);
    let _program = Running(program.spawn().unwrap());
    let xdotool = |arguments: &str| {
        let mut command = Command::new("xdotool");
        let output = command.args(arguments.split(' ')).env("DISPLAY", &display).output();
        output.expect("xdotool").status.success().then_some(())
    };

    eventually("the window", || {
        xdotool("search --onlyvisible --name Ghostline windowfocus --sync")
    });
    eventually("the first ghosts", || (green_pixels(home) > 100).then_some(()));
    xdotool("mousemove 380 300 key p key Home").unwrap();
    xdotool("mousedown 1 sleep 0.2 mousemove 500 340 sleep 0.2 mousemove 620 380 mouseup 1")
        .unwrap();
    xdotool("key f").unwrap();
    eventually("F to hide the ghosts", || (green_pixels(home) < 20).then_some(()));
    xdotool("key s").unwrap();

    let path = home.join("Documents/Pinhole/level_00.pinhole");
    let level: Value =
        serde_json::from_slice(&eventually("the level", || fs::read(&path).ok())).unwrap();
    let walls: Vec<[[f64; 2]; 2]> = serde_json::from_value(level["walls"].clone()).unwrap();
    // The drag went down to the right, one in three, and passed under the ball.
    let is_drawn = |[[from_x, from_y], [to_x, to_y]]: &&[[f64; 2]; 2]| {
        *from_x < 0.0 && *to_x > 0.0 && ((to_x - from_x) / (from_y - to_y) - 3.0).abs() < 0.01
    };
    assert_eq!((walls.len(), walls.iter().filter(is_drawn).count()), (5, 1), "{walls:?}");
}
