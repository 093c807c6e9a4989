use crate::Desk;

#[test]
fn an_error_points_at_its_line() {
    let desk = Desk::new();
    desk.write("bad.rle", "#C A comment\r\nx = 1, y = 1, rule = B3/S239\r\no!");
    assert_eq!(
        desk.error("fate bad.rle"),
        "error: bad.rle: line 2, column 28: 9 is not a count of neighbours; expected 0 to 8\n  \
         | x = 1, y = 1, rule = B3/S239\n  |                            ^\n"
    );
}

#[test]
fn bad_input_ends_in_status_1_and_leaves_no_file() {
    let desk = Desk::new();
    for (line, message) in [
        ("fate nothing.rle", "no such file or example"),
        ("fate heights:2,-5", "column 3: the height -5 is negative"),
        ("fate cells:9,9 --set torus=4", "outside the grid T4,4"),
        ("fate acorn --rule R5,C0,M1,S34..58,B34..45,NM:T8", "twice its range"),
        ("fate acorn --rule WierWorld", "no table or tree of that name"),
        ("fate acorn --memory 1K", "a size from 64K to 64G"),
        ("fate soup:9x9 --set torus=2e9", "past the limit"),
        ("fate pinhole --set gravty=1", "this world has mode, physics, gravity"),
        ("fate pinhole --set radius=nan", "expected a number from 0 to 10000"),
        ("run puddle --steps 9 --input 3@click:9,0", "expected one from 0 to 8"),
        ("run puddle --steps 2^60 -o a.rle", "can be saved as .ghost, .puddle"),
        ("fate heights:1e9,0,1e9 -o a.puddle", "past the limit"),
        ("record glider -o a.jpg", "expected .gif, .apng, .png, .svg or .html"),
        ("record glider --cell-size 1e5 -o a.gif", "past the limit"),
        ("record glider --steps 1e9 --every 1 -o a.gif", "past the limit"),
        ("record pinhole --ghosts 4000000000 -o a.png", "past the limit"),
    ] {
        assert!(desk.error(line).contains(message), "{line}");
    }
    assert_eq!(desk.files(), [""; 0]);
}

#[test]
fn a_model_and_its_document_say_how_to_get_python() {
    let desk = Desk::new();
    desk.write("ball.py", "def start():\n    return 0\n");
    desk.write("ball.ghost", include_str!("../../../python/tests/fixtures/ball-version-2.ghost"));
    for line in ["fate ball.py", "fate ball.ghost", "fate ball.ghost --trust"] {
        assert!(desk.error(line).contains("`pip install`"), "{line}");
    }
}

#[test]
fn bad_usage_ends_in_status_2() {
    for line in [
        "run glider",
        "run glider --steps 1.5",
        "fate glider --set torus",
        "record glider -o a.gif --every 0",
    ] {
        Desk::new().ending_in(2, line);
    }
}
