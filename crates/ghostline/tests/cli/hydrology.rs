//! A hydrologist's jobs: storms, dams, mosaics, and maps that are larger than memory.

use std::fs;

use serde_json::{Value, json};

use crate::Desk;

/// Two ponds in a row, which hold 300 m³ each, and have catchments of 200 and 300 m².
const VALLEY: &str = "ncols 7\nnrows 3\nxllcorner 500000\nyllcorner 4000000\ncellsize 10\n\
                      9 9 9 9 9 9 9\n9 5 6 7 1 4 3\n9 9 9 9 9 9 9\n";

fn valley() -> Desk {
    let desk = Desk::new();
    desk.write("valley.asc", VALLEY);
    desk.write("valley.prj", "EPSG:32633");
    desk
}

fn features(desk: &Desk, name: &str) -> Vec<Value> {
    let collection: Value = serde_json::from_str(&desk.read(name)).unwrap();
    collection["features"].as_array().unwrap().clone()
}

/// The middle row of a raster.
fn middle(desk: &Desk, name: &str) -> Vec<f64> {
    desk.text(&format!("run {name} --steps 0 -o cells.csv"));
    let cells = desk.read("cells.csv");
    cells.lines().nth(1).unwrap().split(',').map(|it| it.parse().unwrap()).collect()
}

#[test]
fn a_storm_takes_a_unit_a_loss_and_a_share() {
    let desk = valley();
    let volume = |options: &str| {
        let report = desk.json(&format!("run valley.asc --steps 1 {options}"));
        (report["volume_m3"].as_f64().unwrap() * 1e6).round() / 1e6
    };
    assert_eq!(
        ["50mm", "5CM", "2in"].map(|it| volume(&format!("--set rain={it}"))),
        [25.0, 25.0, 25.4]
    );
    assert_eq!(volume("--set rain=50mm --set height-units=feet"), 25.0);
    assert_eq!(volume("--set rain=50mm --set loss=10mm --set runoff=50%"), 10.0);

    let header =
        |x: &str| format!("ncols 7\nnrows 3\nxllcorner {x}\nyllcorner 4000000\ncellsize 10\n");
    desk.write("paved.asc", header("500000") + &"1 1 1 0 0 0 0\n".repeat(3));
    desk.write("elsewhere.asc", header("600000") + &"1 1 1 0 0 0 0\n".repeat(3));
    assert_eq!(volume("--set rain=50mm --set runoff=paved.asc"), 10.0);
    assert!(desk.error("fate valley.asc --set runoff=elsewhere.asc").contains("elsewhere.asc"));
    fs::remove_file(desk.path("valley.prj")).unwrap();
    assert!(desk.error("fate valley.asc --set rain=50mm").contains("height-units"));
}

#[test]
fn ponds_and_their_overflows_lie_on_the_map() {
    let desk = valley();
    desk.text(
        "run valley.asc --set rain=2 --steps 1 --also lakes=ponds.geojson \
         --also overflows=ways.geojson --also catchments=feeds.tif",
    );
    let (ponds, ways) = (features(&desk, "ponds.geojson"), features(&desk, "ways.geojson"));
    assert_eq!(ponds[0]["properties"]["downstream_id"], ponds[1]["properties"]["id"]);
    let corners = ponds[1]["geometry"]["coordinates"][0][0].as_array().unwrap();
    for corner in [[500_040.0, 4_000_010.0], [500_050.0, 4_000_020.0]] {
        assert!(corners.iter().any(|it| [it[0].as_f64(), it[1].as_f64()] == corner.map(Some)));
    }
    let volumes = ways.iter().map(|way| way["properties"]["overflow_volume"].as_f64());
    assert_eq!(Vec::from_iter(volumes), [Some(100.0), Some(400.0)]);
    assert_eq!(middle(&desk, "feeds.tif"), [0.0, 9.0, 9.0, 12.0, 12.0, 12.0, 0.0]);
}

#[test]
fn a_dam_in_map_coordinates_has_a_crest_a_curve_and_a_difference() {
    let desk = valley();
    let dam = "--set brush=1 --set crest=6.5m --input dam:500055,4000005,500055,4000025";
    desk.text(&format!(
        "fate valley.asc {dam} --also curve=curve.csv --compare valley.asc --also difference=more.tif"
    ));
    assert_eq!(desk.column("curve.csv", "level").last(), Some(&Some(6.5)));
    assert!((desk.column("curve.csv", "volume_m3").pop().unwrap().unwrap() - 550.0).abs() < 1e-9);
    assert_eq!(middle(&desk, "more.tif"), [0.0, 0.0, 0.0, 0.0, 2.5, 0.0, 0.0]);

    desk.text(
        "run valley.asc --set rain=0.5 --steps 1 --compare rain=0.25 --also difference=more.tif",
    );
    assert_eq!(middle(&desk, "more.tif")[4], 0.75);
    desk.text("run valley.asc --set rain=0.5 --steps 1 -o storm.ghost");
    assert_eq!(desk.json("run storm.ghost --steps 0 --compare rain=0.25")["volume_change"], 125.0);
    let notices = desk.ending_in(0, "run storm.ghost --steps 0 --compare valley.asc").stderr;
    assert!(String::from_utf8(notices).unwrap().contains("other settings too: rain=0.01"));
    assert!(desk.error("fate valley.asc --also difference=none.tif").contains("--compare"));
    assert!(desk.error("fate valley.asc --compare landscape").contains("landscape"));
}

#[test]
fn a_sweep_saves_a_layer_of_each_row() {
    let desk = valley();
    desk.text("sweep valley.asc --vary rain=250mm,0.5 --steps 1 --also depth=depth-{rain}.tif");
    let depths = ["depth-250mm.tif", "depth-0.5.tif"].map(|name| middle(&desk, name)[4]);
    assert_eq!(depths, [0.75, 1.5]);
}

#[test]
fn a_hole_in_a_ponds_floor_drains_it_with_a_notice_unless_only_the_collar_drains() {
    let desk = Desk::new();
    desk.write("holed.csv", "9,9,9,9,9,nan\n9,1,nan,9,2,nan\n9,1,1,9,9,9\n9,9,9,9,9,9\n");
    let notices = |options: &str| desk.ending_in(0, &format!("fate holed.csv {options}")).stderr;
    assert!(String::from_utf8(notices("")).unwrap().contains("nodata=collar"));
    assert_eq!(notices("--set nodata=collar"), b"");
    let wet = ["drain", "collar", "wall"]
        .map(|role| desk.json(&format!("fate holed.csv --set nodata={role}"))["wet_cells"].clone());
    assert_eq!(json!(wet), json!([0, 3, 4]));
}

#[test]
fn a_figure_has_its_storm_and_a_world_file() {
    let desk = valley();
    for figure in ["figure.svg", "figure.png"] {
        desk.text(&format!("record valley.asc --set rain=50mm --steps 1 --size 700 -o {figure}"));
    }
    for words in ["50 mm", ">N<", ">12<"] {
        assert!(desk.read("figure.svg").contains(words), "{words}");
    }
    let place: Vec<f64> = desk.read("figure.pgw").lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!([place[0], place[3], place[4]], [0.1, -0.1, 500_000.05]);
}

#[test]
fn tiles_are_one_map_in_a_folder_and_in_a_vrt() {
    let desk = valley();
    fs::create_dir(desk.path("tiles")).unwrap();
    let mut sources = String::new();
    for (name, first, columns) in [("west", 0, 4), ("east", 4, 3)] {
        let rows = VALLEY.lines().skip(5).map(|row| row[2 * first..][..2 * columns - 1].to_owned());
        let x = 500_000 + 10 * first;
        let header =
            format!("ncols {columns}\nnrows 3\nxllcorner {x}\nyllcorner 4000000\ncellsize 10");
        desk.write("tile.asc", format!("{header}\n{}", Vec::from_iter(rows).join("\n")));
        desk.text(&format!("run tile.asc --steps 0 -o tiles/{name}.tif"));
        sources += &format!(
            r#"<SimpleSource><SourceFilename relativeToVRT="1">tiles/{name}.tif</SourceFilename>
            <SrcRect xOff="0" yOff="0" xSize="{columns}" ySize="3"/>
            <DstRect xOff="{first}" yOff="0" xSize="{columns}" ySize="3"/></SimpleSource>"#
        );
    }
    desk.write(
        "all.vrt",
        format!(
            r#"<VRTDataset rasterXSize="7" rasterYSize="3"><GeoTransform>500000,10,0,4000030,0,-10</GeoTransform>
            <VRTRasterBand dataType="Int32" band="1">{sources}</VRTRasterBand></VRTDataset>"#
        ),
    );
    for source in ["tiles", "all.vrt"] {
        desk.text(&format!("fate {source} --also lakes=lakes.csv"));
        assert_eq!(desk.column("lakes.csv", "volume"), [Some(300.0); 2]);
        assert_eq!(desk.column("lakes.csv", "deepest_x"), [Some(500_015.0), Some(500_045.0)]);
    }
    fs::remove_file(desk.path("tiles/east.tif")).unwrap();
    assert!(desk.error("fate all.vrt").contains("east.tif"));
}

#[test]
fn a_map_that_is_read_in_parts_gives_the_files_that_it_does_in_memory() {
    let desk = Desk::new();
    desk.text("run landscape:1100x1200 --steps 0 -o dem.tif");
    let fate = |name: &str, options: &str| {
        let outputs = format!("-o {name}.tif --also depth={name}.npy");
        let report = desk.json(&format!("fate dem.tif {outputs} {options}"));
        let files = ["tif", "npy"].map(|it| fs::read(desk.path(&format!("{name}.{it}"))).unwrap());
        (["lakes", "wet_cells", "max_depth"].map(|key| report[key].clone()), files)
    };
    let whole = fate("whole", "");
    assert!(whole == fate("parts", "--memory 16M"));
    let plain = fate("plain", "--compress none").1;
    assert!(plain[0].len() > 4 * 1100 * 1200 && whole.1[0].len() < plain[0].len() * 3 / 4);
    assert!(plain == fate("plain-parts", "--compress none --memory 16M").1);
}
