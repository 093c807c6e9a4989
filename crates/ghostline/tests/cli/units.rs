//! Maps whose numbers are not plain metres. Each holds one pit, 100 stored units deep, in cells of 10
//! map units. GDAL wrote the GeoTIFFs, and `cargo xtask conformance` has many more.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::Desk;

const US_FOOT: f64 = 1200.0 / 3937.0;

fn desk() -> Desk {
    let desk = Desk::new();
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/maps")).unwrap()
    {
        let entry = entry.unwrap();
        desk.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    desk
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, share: f64) {
    assert!(
        found.as_f64().is_some_and(|it| (it - expected).abs() <= share * expected),
        "{found} is not {expected}"
    );
}

/// The fate, and what was remarked on the way.
fn fate(desk: &Desk, line: &str) -> (Value, String) {
    let output = desk.ending_in(0, &format!("fate {line} --json"));
    (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn volumes_in_cubic_metres_hold_in_the_map_in_its_fill_and_in_a_document() {
    let desk = desk();
    for (name, own_volume, cubic_metres, metres_deep) in [
        ("scaled.tif", 1000.0, 1000.0, 10.0),
        ("scaled-vertical-crs.tif", 1000.0, 1000.0, 10.0),
        ("heights-in-feet.tif", 1e4, 1e4 * US_FOOT, 100.0 * US_FOOT),
        ("cells-in-feet.tif", 1e4, 1e4 * US_FOOT * US_FOOT, 100.0),
        ("mercator.tif", 2508.4, 2508.4, 100.0),
        ("south-up.tif", 1e4, 1e4, 100.0),
    ] {
        desk.text(&format!("run {name} --steps 0 -o again.tif"));
        desk.text(&format!("run {name} --steps 0 -o again.ghost"));
        for source in [name, "again.tif", "again.ghost"] {
            let fate = desk.json(&format!("fate {source} --also lakes=lakes.csv"));
            let share = if name == "mercator.tif" { 1e-4 } else { 1e-12 };
            assert_near(&fate["volume"], own_volume, share);
            assert_near(&fate["volume_m3"], cubic_metres, share);
            assert_near(&fate["max_depth_m"], metres_deep, 1e-12);
            assert_near(&fate["area_m2"], cubic_metres / metres_deep, share);
            for key in ["max_depth_m", "volume_m3", "area_m2"] {
                assert_eq!(desk.column("lakes.csv", key), [fate[key].as_f64()]);
            }
        }
    }
}

#[test]
fn a_scaled_map_is_written_as_it_was_stored_or_else_in_true_heights() {
    let desk = desk();
    for name in ["scaled.tif", "scaled-vertical-crs.tif"] {
        assert_eq!(desk.json(&format!("fate {name} -o full.tif"))["number_type"], "i16");
        assert_eq!(desk.json("run full.tif --steps 0 -o full.csv")["number_type"], "i16");
        assert_eq!(desk.read("full.csv").lines().nth(1), Some("300.0,300.0,300.0,300.0,300.0"));
        desk.text(&format!("run {name} --set rain=0.01 --steps 1 -o wet.tif"));
        desk.text("run wet.tif --steps 0 -o wet.asc");
        assert!(desk.read("wet.asc").contains("\n300.0 290.0"), "{}", desk.read("wet.asc"));
    }
}

#[test]
fn masks_odd_numbers_and_odd_names_are_understood() {
    let desk = desk();
    assert_eq!(desk.json("fate outer-mask.tif")["lakes"], 0);
    assert_eq!(desk.json("fate windows-nan.tif")["volume"], 1e4);
    assert_eq!(desk.json("fate pit.dem")["volume"], 1e4);
    fs::rename(desk.path("scaled.tif"), desk.path("scaled.dem")).unwrap();
    assert_eq!(desk.json("fate scaled.dem")["volume"], 1e3);
    desk.write("outer-mask.tif.msk", "no TIFF");
    assert!(desk.error("fate outer-mask.tif").contains("the .msk beside it cannot be read"));
}

#[test]
fn a_map_with_south_at_the_top_is_flipped_for_esri_ascii() {
    let desk = desk();
    desk.text("run south-up.tif --steps 0 -o flipped.asc");
    desk.text("run south-up.tif --steps 0 -o stored.csv");
    let (flipped, stored) = (desk.read("flipped.asc"), desk.read("stored.csv").replace(',', " "));
    assert!(flipped.contains("xllcorner 500000\nyllcorner 4000000\ncellsize 10\n"));
    assert_eq!(
        flipped.lines().skip(5).collect::<Vec<_>>(),
        stored.lines().rev().collect::<Vec<_>>()
    );
}

#[test]
fn a_prj_gives_the_units_in_each_of_its_styles() {
    let desk = desk();
    let utm = r#"PROJCS["UTM",GEOGCS["G",DATUM["D",SPHEROID["S",6378137.0,298.257222101]],UNIT["Degree",0.0174532925199433]],
        PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["Scale_Factor",0.9996],UNIT["Meter",1.0]]"#;
    let old = "Projection    UTM\r\nZone          15\r\nDatum         NAD83\r\n";
    for (prj, cubic_metres) in [
        (utm.to_owned(), 1e4),
        (
            format!(
                r#"{utm},VERTCS["NAVD_1988",PARAMETER["Direction",1.0],UNIT["Foot_US",0.3048006096012192]]"#
            ),
            1e4 * US_FOOT,
        ),
        (format!(r#"COMPD_CS["C",{utm},VERT_CS["V",UNIT["foot",0.3048],AXIS["Up",UP]]]"#), 3048.0),
        (
            r#"ENGCRS["Site",CS[Cartesian,2],AXIS["x",east,LENGTHUNIT["yard",0.9144]]]"#.to_owned(),
            1e4 * 0.9144_f64.powi(3),
        ),
        (
            format!("{old}Zunits        FEET\r\nUnits         METERS\r\nParameters\r\n"),
            1e4 * US_FOOT,
        ),
        (format!("{old}Zunits        100.0\r\nUnits         METERS\r\n"), 100.0),
        ("+proj=utm +zone=15 +units=m +vunits=ft".to_owned(), 3048.0),
        ("EPSG:2263".to_owned(), 1e4 * US_FOOT.powi(3)),
    ] {
        desk.write("pit.prj", &prj);
        desk.text("run pit.dem --steps 0 -o again.tif");
        for source in ["pit.dem", "again.tif"] {
            let (fate, notices) = fate(&desk, source);
            assert_near(&fate["volume_m3"], cubic_metres, 1e-12);
            assert!(!notices.contains("distort"), "{prj}: {notices}");
        }
        assert!(!fs::read(desk.path("again.tif")).unwrap().windows(6).any(|it| it == b"Zunits"));
    }
}

#[test]
fn angles_are_measured_in_their_own_unit_and_on_their_own_planet() {
    let desk = desk();
    let pit = desk.read("pit.dem").replace("500000", "0").replace("4000000", "-25");
    let square_metres = |cell_size: &str, prj: &str| {
        desk.write("globe.asc", pit.replace("cellsize 10", cell_size));
        desk.write("globe.prj", prj);
        desk.text("run globe.asc --steps 0 -o globe.tif");
        let [own, again] =
            ["asc", "tif"].map(|it| desk.json(&format!("fate globe.{it}"))["area_m2"].clone());
        assert_near(&again, own.as_f64().unwrap(), 1e-9);
        own
    };
    // Ten seconds of arc each way at the equator, by the radii of curvature of WGS 84 there.
    let arc = (10.0 / 3600_f64).to_radians();
    let old_style = "Projection GEOGRAPHIC\nDatum WGS84\nZunits NO\nUnits DS\n";
    assert_near(
        &square_metres("cellsize 10", old_style),
        arc * arc * 6_378_137.0 * 6_335_439.327,
        1e-6,
    );
    let moon = r#"GEOGCS["Moon",DATUM["D",SPHEROID["S",1737400.0,0.0]],UNIT["Degree",0.0174532925199433]]"#;
    let zone = 2.0 * 0.087_155_742_747_658_17; // Twice the sine of five degrees.
    assert_near(
        &square_metres("cellsize 10", moon),
        1_737_400_f64.powi(2) * zone * 10_f64.to_radians(),
        1e-12,
    );
}

#[test]
fn an_unknown_unit_gives_null_until_it_is_set_and_a_guess_gives_a_notice() {
    let desk = desk();
    let figures = |options: &str| {
        let fate = desk.json(&format!("fate pit.dem {options} --also lakes=lakes.csv"));
        json!([fate["volume_m3"], fate["area_m2"], fate["max_depth_m"]])
    };
    assert_eq!(figures(""), json!([null, null, null]));
    assert_eq!(desk.column("lakes.csv", "volume_m3"), [None]);
    assert_eq!(figures("--set height-units=cm"), json!([null, null, 1.0]));
    assert_eq!(figures("--set units=metres"), json!([1e4, 100.0, 100.0]));
    assert_eq!(
        figures("--set height-units=feet --set units=metres"),
        json!([3048.0, 100.0, 30.48])
    );
    assert_eq!(
        figures("--set units=metres --set height-units=unknown"),
        json!([null, 100.0, null])
    );

    for (prj, words) in [
        ("EPSG:2263", "took the heights to be in"),
        ("EPSG:3413", "distorts areas"),
        ("+proj=robin", "may distort"),
        ("+proj=omerc +alpha=90", "distorts areas"),
    ] {
        desk.write("pit.prj", prj);
        assert!(fate(&desk, "pit.dem").1.contains(words), "{prj}");
    }
}

#[test]
fn the_scale_bar_is_true_on_the_ground() {
    let desk = desk();
    // There is room for 0.6 cells, which on the Mercator map are 3 m and not 6.
    for (name, words) in
        [("south-up.tif", ">5 m<"), ("mercator.tif", ">2 m<"), ("cells-in-feet.tif", ">5 ft<")]
    {
        desk.text(&format!("record {name} --size 700 -o map.svg"));
        assert!(desk.read("map.svg").contains(words), "{name}");
    }
}

#[test]
fn a_stroke_off_the_map_is_refused_with_its_extent_but_spoils_no_document() {
    let desk = desk();
    for input in ["dam:600010,4000030,600030,4000030", "dig:-9,0,-9,4", "click:6,1", "drag:0,9,5,9"]
    {
        let error = desk.error(&format!("fate pit.dem --input {input}"));
        assert!(error.contains("wholly off the map") && error.contains("0,0 to 5,4"), "{error}");
    }
    desk.write(
        "alps.asc",
        "ncols 3\nnrows 3\nxllcorner 1\nyllcorner 2\ncellsize 0.001\n5 5 5 5 1 5 5 5 5",
    );
    let volume =
        |line: &str| desk.json(&format!("fate alps.asc --input dig:{line}"))["volume"].clone();
    assert_eq!([volume("1.0005,2.0015,1.0015,2.0015"), volume("0.5,1.5,1.5,1.5")], [0.0; 2]);
    desk.text("run pit.dem --input dig:-9,1.5,1.5,1.5 --steps 0 -o dug.ghost");
    assert_eq!(desk.json("fate dug.ghost")["volume"], 0.0);
    let mut document: Value =
        serde_json::from_str(&desk.read("dug.ghost").replace("1.5", "-9")).unwrap();
    document["present"] = Value::Null;
    desk.write("missed.ghost", document.to_string());
    assert_eq!(desk.json("fate missed.ghost")["volume"], 1e4);
}
