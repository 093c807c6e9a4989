use serde_json::json;

use crate::Desk;

const GRID: &str = "ncols 4\nnrows 3\nxllcorner 100\nyllcorner 200\ncellsize 2\nNODATA_value -1\n\
                    9 9 9 9\n9 1 3 5\n9 9 9 9\n";

#[test]
fn a_fill_keeps_the_place_and_writes_its_layers() {
    let desk = Desk::new();
    desk.write("dem.ASC", GRID);
    desk.write("dem.prj", "PROJCS[\"Local\",UNIT[\"Meter\",1.0]]");
    let fate = desk.json("fate dem.ASC -o filled.tif --also depth=depth.npy --also lakes=lakes.csv --also labels=labels.asc");
    for (key, value) in [
        ("wet_cells", json!(2)),
        ("depth_sum", json!(6.0)),
        ("volume", json!(24.0)),
        ("max_depth", json!(4.0)),
        ("lakes", json!(1)),
    ] {
        assert_eq!(fate[key], value, "{key}");
    }
    desk.text("run filled.tif --steps 0 -o filled.asc");
    assert_eq!(desk.read("filled.asc"), GRID.replace("1 3 5", "5 5 5"));
    desk.text("run depth.npy --steps 0 -o depth.csv");
    assert_eq!(desk.read("depth.csv").lines().nth(1), Some("0.0,4.0,2.0,0.0"));
    assert_eq!(
        desk.read("lakes.csv").lines().nth(1),
        Some("1,2,8,24,4,5,5,3,1,107,203,1,1,103,203,8,24,4,6,8,24,1,0,0,3,24,0")
    );
    assert!(desk.read("labels.asc").contains("\n0 1 1 0\n"));
    assert_eq!(desk.read("labels.prj"), desk.read("dem.prj"));
}

#[test]
fn a_table_is_terrain_and_a_row_is_a_puddle() {
    let desk = Desk::new();
    desk.write("table.csv", "9.5,9,9\n9,1,5\n9,9,9\n");
    desk.write("row.csv", "9,1,5\n");
    assert_eq!(desk.json("run table.csv --set rain=0.5 --steps 3")["volume"], 1.5);
    assert_eq!(desk.json("fate row.csv")["water"], 4);
}

#[test]
fn a_wrong_layer_is_refused_before_anything_is_saved() {
    let desk = Desk::new();
    assert!(
        desk.error("fate landscape -o a.tif --also deep=a.npy").contains("depth, ground, labels")
    );
    assert!(desk.error("fate landscape -o a.tif --also lakes=b.tif").contains(".csv"));
    assert!(desk.error("fate pinhole --also depth=b.tif").contains("this world has none"));
    assert_eq!(desk.files(), [""; 0]);
}

#[test]
fn a_recording_runs_until_the_lakes_are_full() {
    let desk = Desk::new();
    let source = "landscape:120x80 --set rain=0.02";
    let recorded = desk.json(&format!("record {source} --future -o rain.gif"));
    assert!(recorded["frames"].as_u64() > Some(3));
    assert_eq!(recorded["step"], desk.json(&format!("fate {source}"))["transient"]);
    desk.text(&format!("record {source} -o full.svg"));
    assert!(desk.read("full.svg").contains("<image") && desk.read("full.svg").contains("m deep"));
}
