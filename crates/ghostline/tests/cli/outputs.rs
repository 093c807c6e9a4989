//! Outputs that could destroy something, and are refused or take care.

use std::fs;
use std::io::Read;

use crate::Desk;

const MAP: &str = "9,9,9\n9,1,9\n9,9,9\n";
/// Were it ever begun, this work would outlast any test.
const ENDLESS: &str = "soup:64x64 --set torus=4096 --input 2^60@clear";

#[test]
fn no_output_replaces_the_source_with_another_kind_of_data() {
    let desk = Desk::new();
    desk.write("map.csv", MAP);
    desk.write("w.csv", "2,0,2\n");
    desk.write("grid.txt", "ncols 1\nnrows 1\ncellsize 1\n5\n");
    desk.write("grid.prj", "EPSG:4326");
    desk.text("run map.csv --steps 0 -o dem.tif");
    desk.text("record glider --theme classic -o h.png");
    fs::hard_link(desk.path("dem.tif"), desk.path("twin.tif")).unwrap();
    let contents =
        || desk.files().iter().map(|name| fs::read(desk.path(name)).unwrap()).collect::<Vec<_>>();
    let before = contents();
    for line in [
        "fate dem.tif --also depth=dem.tif",
        "fate dem.tif --also depth=./dem.tif",
        "fate dem.tif --also labels=twin.tif",
        "record h.png -o h.png",
        "run w.csv --steps 1 --trace w.csv",
        "fate map.csv --also lakes=map.csv",
        "sweep w.csv --vary seed=1,2 -o w.csv",
        "fate grid.txt -o grid.txt",
        "run grid.txt --steps 1 --trace grid.prj",
    ] {
        assert!(desk.error(line).contains("would replace the source"), "{line}");
    }
    assert_eq!(contents(), before);
    desk.text("fate dem.tif -o ./dem.tif");
    assert_eq!(desk.json("fate dem.tif")["volume"], 0.0);
}

#[cfg(unix)]
#[test]
fn links_and_standard_input_hide_no_file() {
    let desk = Desk::new();
    desk.write("map.csv", MAP);
    fs::create_dir(desk.path("real")).unwrap();
    for (target, link) in
        [("map.csv", "link.tif"), ("real", "alias"), ("later.tif", "dangling.tif")]
    {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
    }
    assert!(desk.error("fate map.csv -o link.tif").contains("would replace the source"));
    for outputs in [
        "-o x.tif --also depth=./x.tif",
        "-o real/x.tif --also depth=alias/x.tif",
        "-o x.tif --also depth=real/../x.tif",
        "-o later.tif --also depth=dangling.tif",
    ] {
        assert!(
            desk.error(&format!("fate map.csv {outputs}")).contains("two outputs"),
            "{outputs}"
        );
    }
    let mut piped = desk.command("fate - --format csv --also depth=map.csv");
    let status =
        piped.stdin(fs::File::open(desk.path("map.csv")).unwrap()).output().unwrap().status;
    assert_eq!((status.code(), &*desk.read("map.csv")), (Some(1), MAP));
}

#[test]
fn every_output_is_checked_before_the_work_begins() {
    let desk = Desk::new();
    for (command, extension) in [
        (format!("run {ENDLESS} --steps 1 -o"), "rle"),
        (format!("fate {ENDLESS} -o"), "ghost"),
        (format!("record {ENDLESS} -o"), "gif"),
        (format!("sweep {ENDLESS} --vary seed=1,2 -o"), "csv"),
        (format!("sweep {ENDLESS} --vary seed=1,2 -o"), "svg"),
        ("census --soups 2^50 -o".to_owned(), "json"),
    ] {
        let (folder, locked) = (format!("folder.{extension}"), format!("locked.{extension}"));
        fs::create_dir(desk.path(&folder)).unwrap();
        desk.write(&locked, "mine");
        let mut permissions = fs::metadata(desk.path(&locked)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(desk.path(&locked), permissions).unwrap();
        for (output, message) in [
            (&*folder, "is a folder"),
            (&*locked, "read-only"),
            (&format!("nowhere/a.{extension}"), "os error"),
            ("a.docx", "a.docx: "),
        ] {
            assert!(
                desk.error(&format!("{command} {output}")).contains(message),
                "{command} {output}"
            );
        }
        assert_eq!(desk.read(&locked), "mine");
    }
    assert!(
        desk.error(&format!("run {ENDLESS} --steps 1 --trace folder.csv")).contains("is a folder")
    );
    assert!(desk.error(&format!("run {ENDLESS} --steps 1 --trace a.tif")).contains("is a table"));
}

#[test]
fn a_raster_that_is_replaced_loses_what_was_derived_from_it() {
    let desk = Desk::new();
    desk.write("map.csv", MAP);
    for name in [
        "storm.tif",
        "storm.tif.ovr",
        "storm.tif.aux.xml",
        "storm.tif.msk",
        "storm.qml",
        "other.tif.ovr",
    ] {
        desk.write(name, "of the last storm");
    }
    desk.text("fate map.csv --also depth=storm.tif");
    assert_eq!(desk.files(), ["map.csv", "other.tif.ovr", "storm.qml", "storm.tif"]);
}

#[test]
fn a_prj_goes_with_its_grid_unless_another_file_may_need_it() {
    let desk = Desk::new();
    desk.write("map.csv", MAP);
    desk.write("dem.prj", "EPSG:3857");
    let notices =
        || String::from_utf8(desk.ending_in(0, "fate map.csv -o dem.asc").stderr).unwrap();
    assert!(notices().contains("dem.prj is not this file's"));
    desk.write("dem.png", "another map");
    assert!(notices().contains("dem.prj is not this file's"));
    fs::remove_file(desk.path("dem.png")).unwrap();
    assert_eq!((&*notices(), desk.path("dem.prj").exists()), ("", false));
}

#[test]
fn every_text_output_can_be_compressed() {
    let desk = Desk::new();
    for (command, name) in [
        ("run glider --steps 9 --trace ", "trace.csv"),
        ("sweep glider --vary torus=5..9 -o ", "rows.csv"),
        ("sweep glider --vary torus=5..9 -o ", "rows.jsonl"),
        ("sweep glider --vary torus=5..9 -o ", "plot.svg"),
        ("record glider -o ", "page.html"),
        ("census --soups 9 -o ", "census.json"),
        ("cycles 3 -o ", "cycles.csv"),
        ("fate landscape:40x30 --also lakes=", "lakes.csv"),
    ] {
        desk.text(&format!("{command}{name}"));
        desk.text(&format!("{command}{name}.gz"));
        let (packed, mut text) =
            (fs::read(desk.path(&format!("{name}.gz"))).unwrap(), String::new());
        flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
        assert_eq!(text, desk.read(name));
    }
    assert_eq!(desk.files().len(), 16);
}

#[test]
fn a_title_puts_no_character_that_xml_forbids_into_a_picture() {
    let desk = Desk::new();
    desk.write("a\u{fffe}.rle", "bo$2bo$3o!");
    desk.text("sweep a\u{fffe}.rle --vary torus=5..7 -o plot.svg");
    assert!(desk.read("plot.svg").contains(">a\u{fffd}.rle"));
}
