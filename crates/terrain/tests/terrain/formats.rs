//! Files as they are really saved, and files that lie. `cargo xtask conformance` has GDAL's.

use ghostline_core::{Budget, Input, World};
use ghostline_terrain::format::{MapFormat, Read, Sidecar, is_grid, read_bytes, read_text};
use ghostline_terrain::layers::{self, Layer};
use ghostline_terrain::{Terrain, TerrainError};

const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 2\n";
const HEIGHTS: &str = "[1.5, 2.0, NaN, -4.0, 5.0, 6.0]";

fn text(text: &str) -> Terrain {
    read_text(text, &|_| None).unwrap().terrain
}

fn read_binary(format: MapFormat, bytes: &[u8], name: &str) -> Result<Read, TerrainError> {
    read_bytes(format, bytes, name, &|_| None)
}

fn shown(terrain: &Terrain) -> String {
    format!("{:?}", terrain.surface())
}

fn written(terrain: &Terrain, layer: Layer, format: MapFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    layers::write(terrain, layer, format, &mut bytes).unwrap();
    bytes
}

fn npy(header: &str, numbers: &[u8]) -> Result<Terrain, TerrainError> {
    let bytes =
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), numbers].concat();
    read_binary(MapFormat::Npy, &bytes, "").map(|read| read.terrain)
}

#[test]
fn every_spelling_of_an_esri_grid_is_the_same_map() {
    let clean = text(&format!("{HEADER}NODATA_value -9999\n1.5 2 -9999\n-4 5 6\n"));
    assert_eq!(shown(&clean), HEIGHTS);
    for variant in [
        format!("{HEADER}1.5 2 -9999\n-4 5 6"),
        format!(
            "{}nodata_value -9999.0\r\n\r\n 1,5 2\r\n-9999 -4\r\n5\t6\r\n\u{1a}",
            HEADER.to_uppercase()
        ),
        format!("My survey\n{HEADER}NODATA_value -9999\n1.5,2,nan\n-4,5,6,\n"),
        "nrows 2\nncols 3.0\nxllcenter 101\nyllcenter 201,0\ndx 2\ndy 2\n1.5e0 2 -9999 -4 +5 6"
            .to_owned(),
    ] {
        let [theirs, ours] =
            [&text(&variant), &clean].map(|it| written(it, Layer::Surface, MapFormat::GeoTiff));
        assert_eq!(theirs, ours, "{variant}");
    }
}

#[test]
fn every_spelling_of_a_table_is_the_same_map() {
    for variant in [
        "1.5,2,\n-4,5,6",
        "Heights\na;b;c\n1,5;2;#N/A;\r\n;;;\r\n-4;5;6;\r\n",
        "# metres\n1.5\t2\tNA\r-4\t5\t6",
        "[[ 1.5  2.  nan]\n [-4.   5.   6. ]]",
        "[[1.5, 2, null],\n[-4, 5, 6]]",
        "\"1,5\",\"2\",\"\"\n\"-4\",\"5\",\"6\"",
        ",0,1,2\n0,1.5,2,\n1,-4,5,6",
    ] {
        assert!(is_grid(variant), "{variant}");
        assert_eq!(shown(&text(variant)), HEIGHTS, "{variant}");
    }
    assert!(!is_grid("1,2,3") && !is_grid("1\n2\n3") && !is_grid("1,\n2,\n"));
}

#[test]
fn faults_in_text_are_named_with_their_place() {
    for (wrong, message) in [
        (format!("{HEADER}1 2 3\n4 five 6"), "line 7, column 3: found `five`; expected a height"),
        (format!("{HEADER}10 20 30\n40 50"), "line 7, column 6: the heights end after 5"),
        (format!("{HEADER}1 2 3\n4 5 6 7"), "line 7, column 7: the heights go on past the 6"),
        (HEADER.replace("cellsize 2", "cellsize 0"), "line 5, column 10: found `0`"),
        (HEADER.replace("nrows 2\n", ""), "no `nrows`"),
        (HEADER.replace(" 3", " 30000").replace("s 2", "s 30000"), "more than the file holds"),
        (HEADER.replace("s 2", "s 2e9").replace(" 3", " 2e9"), "past the limit"),
        ("1,2,3\n4,5".to_owned(), "line 2, column 1: this row has 2 heights, and the first has 3"),
        ((0..36).map(|it| format!("{} {} 7\n", it % 6, it / 6)).collect(), "a list of x, y and z"),
        ("990;1,200\n980;1,100".to_owned(), "`1,200` is ambiguous"),
        ("x1,9,9\n9,1,9\n9,9,9".to_owned(), "found `x1`"),
        ("9,9,9\n9,(5),9".to_owned(), "found `(5)`"),
        ("X,Y,Z\n0,0,5\n1,0,6".to_owned(), "a list of x, y and z"),
    ] {
        let error = read_text(&wrong, &|_| None).map(drop).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn arrays_come_in_either_order_and_any_number_type() {
    let by_column = npy(
        "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }",
        &[0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 1, 0],
    );
    assert_eq!(by_column.unwrap().surface(), [1.0, 2.0, 3.0, 4.0, 5.0, 256.0]);
    let band = npy("{'shape': (1, 1, 2), 'descr': '|u1', 'fortran_order': False}", &[7, 8]);
    assert_eq!(band.unwrap().size(), (2, 1));
    let array = |descr, shape, numbers| {
        npy(&format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': {shape}}}"), numbers)
    };
    assert_eq!(array("<f4", "(30000, 30000)", &[0; 9]), Err(TerrainError::CutShort(30000, 30000)));
    assert_eq!(array("<u8", "(1, 1)", &[9; 9]), Err(TerrainError::Inexact));
    assert!(matches!(array("<c8", "(1, 1)", &[0; 9]), Err(TerrainError::Unsupported(..))));
    assert!(matches!(array("|u1", "(9,)", &[0; 9]), Err(TerrainError::Unsupported(..))));
}

#[test]
fn an_srtm_tile_has_its_place_in_its_name() {
    let bytes: Vec<u8> =
        [9, 9, 9, 9, 1, 9, 9, 9, -32768_i16].into_iter().flat_map(i16::to_be_bytes).collect();
    let tile = read_binary(MapFormat::Hgt, &bytes, "s34w071.SRTMGL1.hgt").unwrap().terrain;
    let grid = String::from_utf8(written(&tile, Layer::Surface, MapFormat::Ascii)).unwrap();
    assert!(
        grid.contains(
            "xllcorner -71.25\nyllcorner -34.25\ncellsize 0.5\nNODATA_value -32768\n9 9 9\n"
        ),
        "{grid}"
    );
    assert_eq!(read_binary(MapFormat::Hgt, &bytes, "tile.hgt").unwrap().notices.len(), 1);
    assert!(read_binary(MapFormat::Hgt, &bytes[2..], "tile.hgt").is_err());
    let narrow = read_binary(MapFormat::Hgt, &vec![0; 2 * 1801 * 3601], "N55E006.hgt").unwrap();
    assert_eq!(narrow.terrain.size(), (1801, 3601));
}

#[test]
fn what_is_written_reads_back_and_no_damage_to_it_panics() {
    let map = text(&format!("{HEADER}NODATA_value 0\n0.1 2 0\n-4 5 1e-9"));
    for format in [MapFormat::Ascii, MapFormat::Csv] {
        let again = text(str::from_utf8(&written(&map, Layer::Surface, format)).unwrap());
        assert_eq!(shown(&again), shown(&map));
    }
    for format in [MapFormat::GeoTiff, MapFormat::Npy] {
        let bytes = written(&map, Layer::Surface, format);
        assert_eq!(shown(&read_binary(format, &bytes, "").unwrap().terrain), shown(&map));
        for at in 0..bytes.len() {
            assert!(read_binary(format, &bytes[..at], "").is_err());
            for byte in [0, 1, 3, 0x7f, 0xff] {
                let mut damaged = bytes.clone();
                damaged[at] = byte;
                if let Ok(read) = read_binary(format, &damaged, "") {
                    assert!(read.terrain.fate(&Budget::default()).proved);
                }
            }
        }
    }
}

#[test]
fn a_depth_of_zero_is_not_taken_for_no_data() {
    let full = text("ncols 4\nnrows 3\ncellsize 1\nnodata_value 0\n5 5 5 0\n5 1 5 5\n5 5 5 5")
        .fate(&Budget::default())
        .state;
    let depths =
        read_binary(MapFormat::GeoTiff, &written(&full, Layer::Depth, MapFormat::GeoTiff), "")
            .unwrap()
            .terrain;
    assert_eq!(format!("{:?}", &depths.surface()[2..6]), "[0.0, NaN, 0.0, 4.0]");
}

#[test]
fn what_stands_for_no_data_by_custom_is_no_height_unless_it_is_said_to_be() {
    let with_none = |mut terrain: Terrain| {
        terrain.apply(&Input::set("nodata-value", "none")).map(|()| shown(&terrain))
    };
    let read = read_text("1,-9999\n-32768,-3.4e38", &|_| None).unwrap();
    assert_eq!((shown(&read.terrain), read.notices.len()), ("[1.0, NaN, NaN, NaN]".to_owned(), 3));
    assert_eq!(with_none(text("1,-9999\n2,3")).unwrap(), "[1.0, -9999.0, 2.0, 3.0]");
    assert_eq!(with_none(text("1,-9999\n2,nan")).unwrap(), "[1.0, NaN, 2.0, NaN]");
}

#[test]
fn georeferencing_from_the_files_beside_a_map_goes_into_its_geotiff() {
    let beside = |sidecar| match sidecar {
        Sidecar::Projection => Some(Ok(b"GEOGCS[]".to_vec())),
        Sidecar::WorldFile => Some(Ok(b"3\n0\n0\n-3\n11.5\n48.5\n".to_vec())),
        _ => None,
    };
    let plain = written(&text("5,5,5\n5,1,5\n5,5,5"), Layer::Surface, MapFormat::GeoTiff);
    let placed = read_bytes(MapFormat::GeoTiff, &plain, "", &beside).unwrap().terrain;
    let again =
        read_binary(MapFormat::GeoTiff, &written(&placed, Layer::Surface, MapFormat::GeoTiff), "")
            .unwrap()
            .terrain;
    let [placed, again] = [placed, again].map(|it| it.fate(&Budget::default()).state.measures());
    assert!(placed == again && placed.get("volume").unwrap().as_number() > Some(3e11));
}

#[test]
fn no_damage_to_a_sidecar_panics_or_gives_a_figure_that_is_no_number() {
    let conic = r#"PROJCS["é",GEOGCS["g",DATUM["d",SPHEROID["s",6378137,298]]],PROJECTION["Lambert"],PARAMETER["standard_parallel_1",33],UNIT["m",1]]"#;
    let auxiliary = "<P><SRS>+proj=merc +k=1 +a=9e3 +rf=3</SRS><GeoTransform>9,1,0,9,0,-1</GeoTransform><PAMRasterBand><Scale>2</Scale></PAMRasterBand></P>";
    let keywords =
        "Projection MERCATOR\nUnits 3.28\nZunits 10\nParameters\n0\n60 0 0 /* true\n0\n0";
    let grid = "ncols 3\nnrows 3\ncellsize 2\n5 5 5 5 1 5 5 5 5";
    for (kind, text) in [
        (Sidecar::Projection, conic),
        (Sidecar::Projection, keywords),
        (Sidecar::Auxiliary, auxiliary),
    ] {
        for (at, insertion) in (0..text.len())
            .flat_map(|at| ["[", "]", "\"", "-", "0", "e300", "e-300"].map(|it| (at, it)))
        {
            let damaged =
                [&text.as_bytes()[..at], insertion.as_bytes(), &text.as_bytes()[at + 1..]].concat();
            let Ok(mut read) =
                read_text(grid, &|sidecar| (sidecar == kind).then(|| Ok(damaged.clone())))
            else {
                continue;
            };
            read.terrain.step();
            assert!(
                read.terrain
                    .summary()
                    .iter()
                    .filter_map(|(_, it)| it.as_number())
                    .all(f64::is_finite)
            );
            let saved = serde_json::to_string(&read.terrain).unwrap();
            assert_eq!(serde_json::from_str::<Terrain>(&saved).unwrap(), read.terrain);
        }
    }
    let nested = |sidecar| {
        (sidecar == Sidecar::Projection).then(|| Ok("GEOGCS[".repeat(1 << 20).into_bytes()))
    };
    assert!(read_text(grid, &nested).unwrap().notices[0].text.contains("no known unit"));
}

#[test]
fn a_lake_at_the_no_data_value_is_still_there() {
    let mut wet = text("ncols 3\nnrows 3\ncellsize 1\nnodata_value 0\n5 5 5 5 -1 5 5 5 5");
    wet.advance(100);
    let again =
        read_binary(MapFormat::GeoTiff, &written(&wet, Layer::Surface, MapFormat::GeoTiff), "")
            .unwrap();
    assert!(wet.surface()[4] == 0.0 && again.terrain.surface()[4].abs() < 1e-300);
}
