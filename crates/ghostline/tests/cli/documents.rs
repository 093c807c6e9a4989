use serde_json::json;

use crate::Desk;

#[test]
fn saving_and_going_on_equals_never_having_stopped() {
    let desk = Desk::new();
    for source in [
        "soup:70x33 --rule B036/S23:T70,33 --seed 5 --input 9@click:0,0 --input 60@rule=B3/S23 --input 70@torus=90",
        "soup:600x600 --rule B36/S23 --input 30@engine=hashlife --input 37@click:900,0",
        "soup:20x20 --rule 345/2/4:K20*,20 --input 50@rule=/2/3",
        "acorn --rule B013/S23 --input 7@click:9,9",
        "galton --input 200@drag:-30,60,30,50 --input 300@friction=0.4",
        "new-level --input star:-200,100 --input 20@hold:-250,50,-100,0 --input 70@mode=play",
        "landscape:60x40 --seed 2 --set rain=0.0001 --input 20@dam:5,5,50,30 --input 30@hold:9,30,20,9 --input 50@rain=0.0003",
        "valleys --seed 3 --input drip --input 20@drip --input 50@drip",
        "valleys --set flow=classic --seed 2 --input 80@flow=settling",
        "switchback --set normal=1.3 --set vx=0.1 --input 5@hold:-300,150,-100,170 --input 90@drag:0,0,9,9",
    ] {
        desk.text(&format!("run {source} --steps 400 -o whole.ghost"));
        desk.text(&format!("run {source} --steps 0 -o parts.ghost"));
        for steps in [1, 36, 23, 340] {
            desk.text(&format!("run parts.ghost --steps {steps} -o parts.ghost"));
        }
        assert_eq!(desk.read("parts.ghost"), desk.read("whole.ghost"), "{source}");
    }
}

#[test]
fn a_setting_on_a_document_acts_from_its_present() {
    let desk = Desk::new();
    desk.text("run dozen --steps 20 -o a.ghost");
    assert_eq!(
        desk.json("run a.ghost --rule B36/S23 --steps 30"),
        desk.json("run dozen --input 20@rule=B36/S23 --steps 50")
    );
}

/// The fixtures are never rewritten: they are what users have on their disks.
#[test]
fn version_1_documents_open_whole() {
    let desk = Desk::new();
    for (text, key, expected) in [
        (include_str!("../fixtures/version-1/life.ghost"), "/population", json!(9)),
        (include_str!("../fixtures/version-1/plane.ghost"), "/population", json!(38)),
        (
            include_str!("../fixtures/version-1/rolling.ghost"),
            "/balls/1/x",
            json!(109.35842218107845),
        ),
        (include_str!("../fixtures/version-1/terrain.ghost"), "/volume", json!(299.9199999999945)),
        (include_str!("../fixtures/version-1/settling.ghost"), "/water", json!(10)),
        (include_str!("../fixtures/version-1/classic.ghost"), "/water", json!(13)),
        (
            include_str!("../fixtures/version-1/pinhole.ghost"),
            "/balls/0/x",
            json!(234.07101440429688),
        ),
    ] {
        desk.write("saved.ghost", text);
        let resumed = desk.json("run saved.ghost --steps 200");
        assert_eq!(resumed.pointer(key), Some(&expected));
        // With the present left out, the start and the inputs must lead to the same place.
        desk.write("replayed.ghost", text.replace("\"present\":", "\"ignored\":"));
        assert_eq!(desk.json("run replayed.ghost --steps 200"), resumed);
    }
}

#[test]
fn foreign_and_damaged_documents_say_so() {
    let desk = Desk::new();
    let good = include_str!("../fixtures/version-1/settling.ghost");
    for (text, message) in [
        (good.replace("\"version\":1", "\"version\":2"), "needs a newer Ghostline"),
        (good.replace("\"puddle\"", "\"ant\""), "a world called `ant`"),
        (good.replace("\"first_step\":0", "\"first_step\":99"), "out of order"),
        (good.replace("\"depths\":[0", "\"depths\":[7"), "does not fit these walls"),
        (good[..100].to_owned(), "line 1, column 100"),
        ("{}".to_owned(), "not a Ghostline document"),
    ] {
        desk.write("a.ghost", text);
        assert!(desk.error("info a.ghost").contains(message), "{message}");
    }
}
