//! The fill of a map that is larger than memory, from its files to others.
//!
//! The map is read in bands of whole rows, once for the rims of its tiles and once to finish and write them.
//! Rules under which some no data holds water back take one more reading, to find out which does.

use std::ops::Range;

use ghostline_core::kind::{ReadError, Settings, Sink, StreamedFate};
use ghostline_core::{Input, Measures, Notice, Progress, World, settings, text};

use crate::cells::{RegionCounter, Runs, Voids};
use crate::fill::{InMemory, Rim, Tiles, in_passes};
use crate::format::{Encoding, MapFormat, PartWriter, Sheet, Stored};
use crate::grid::{MOST_CELLS, zeroed};
use crate::map::Heights;
use crate::summary::Summary;
use crate::{Grid, Height, Map, NoData, Rules, Terrain, TerrainError, remarks, surface};

/// What a fill in memory needs for each byte of a height: the file, the heights, the surface and the lakes.
const BYTES_IN_MEMORY: u64 = 4;
const USUAL_MEMORY: u64 = 512 << 20;
const TILE: (usize, usize) = (512, PartWriter::ROWS);
/// A band is as high as a chunk of the file, up to this.
const MOST_ROWS: usize = 8 * PartWriter::ROWS;
/// The parameters that mean the same for a band as for the whole map, or that a fill has no use for.
const SETTINGS: [&str; 7] =
    ["connectivity", "nodata", "nodata-value", "units", "height-units", "compress", "routing"];
const MEMORY: &str = "memory";

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Surface,
    Depth,
}

/// Gives the work, if the map is large and can be streamed. The `outputs` are `None` if some cannot.
pub fn plan(
    stored: Stored<'static>,
    settings: &Settings,
    outputs: Option<Vec<(Output, MapFormat)>>,
) -> Result<Option<StreamedFate>, ReadError> {
    let (header, is_memory) = (&stored.header, |name: &str| name.eq_ignore_ascii_case(MEMORY));
    let memory = match settings.iter().rfind(|(name, _)| is_memory(name)) {
        Some((_, typed)) => {
            text::bytes(typed).ok_or("`memory` must be a size such as 500M or 4G")?
        }
        None => USUAL_MEMORY,
    };
    let is_single = header.number_type.fits_single() && header.band.scaling().is_none();
    let cells = header.columns as u64 * header.rows as u64;
    if cells <= MOST_CELLS && cells * BYTES_IN_MEMORY * if is_single { 4 } else { 8 } <= memory {
        return Ok(None);
    }
    let settings: Vec<_> = settings.iter().filter(|(name, _)| !is_memory(name)).cloned().collect();
    let is_known = |(name, _): &(String, String)| text::find_named(SETTINGS, name, |it| it).is_ok();
    let writers = outputs.filter(|_| settings.iter().all(is_known)).and_then(|outputs| {
        let writer = |(output, format)| Some((output, PartWriter::new(format, header.rows)?));
        outputs.into_iter().map(writer).collect::<Option<Vec<_>>>()
    });
    let Some(writers) = writers else {
        let refusal = "a map of this size can only be filled, with its surface and its depth saved as .tif or .npy";
        return if cells <= MOST_CELLS { Ok(None) } else { Err(refusal.into()) };
    };
    Ok(Some(Box::new(move |sinks, progress| {
        let bands = Bands::new(stored, &settings, progress)?;
        let outputs = writers.into_iter().zip(sinks.iter_mut());
        let outputs =
            outputs.map(|((output, writer), sink)| (output, writer, &mut **sink as &mut dyn Sink));
        let (rules, job) = (bands.rules, Job { bands, outputs: outputs.collect() });
        if is_single { in_passes::<f32, _>(job, rules) } else { in_passes::<f64, _>(job, rules) }
    })))
}

/// A map that is read again and again, with what has been learned about the whole of it.
struct Bands {
    stored: Stored<'static>,
    inputs: Vec<Input>,
    rules: Rules,
    progress: Progress,
    /// The rows that have been read, of all that will be.
    rows_read: (u64, u64),
    voids: Voids,
    outlets: Vec<usize>,
    nodata: Option<f64>,
}

impl Bands {
    fn new(
        mut stored: Stored<'static>,
        settings: &Settings,
        progress: &Progress,
    ) -> Result<Self, ReadError> {
        let mut sample = Terrain::from(stored.part(0..1)?);
        let inputs = settings::as_inputs(settings, &sample);
        inputs.iter().try_for_each(|input| sample.apply(input))?;
        let (rules, rows) = (sample.ground.rules, stored.header.rows as u64);
        let rows_read = (0, if rules.nodata == NoData::Drain { 2 * rows } else { 3 * rows });
        let (progress, voids, outlets) = (progress.clone(), Voids::default(), Vec::new());
        Ok(Self { stored, inputs, rules, progress, rows_read, voids, outlets, nodata: None })
    }

    fn spans(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let rows = self.stored.header.rows;
        let height = self.stored.rows_at_once().next_multiple_of(PartWriter::ROWS).min(MOST_ROWS);
        (0..rows).step_by(height).map(move |top| top..rows.min(top + height))
    }

    /// Some rows under the user's settings.
    fn read(&mut self, rows: Range<usize>) -> Result<Terrain, ReadError> {
        if self.progress.is_cancelled() {
            return Err("the fill was cancelled".into());
        }
        self.progress.report(self.rows_read.0, self.rows_read.1);
        self.rows_read.0 += rows.len() as u64;
        let mut band = Terrain::from(self.stored.part(rows)?);
        self.inputs.iter().try_for_each(|input| band.apply(input))?;
        self.nodata = self.nodata.or(band.ground.map.nodata);
        band.edit().map_mut().nodata = self.nodata;
        Ok(band)
    }

    /// The tiles of a `band` whose first row is the `top` one of the map.
    fn tiles<'band, H: Height>(
        &self,
        band: &'band Map,
        top: usize,
        surface: &'band mut [H],
    ) -> InMemory<'band, H> {
        let first = top * band.columns;
        let outlets = &self.outlets[self.outlets.partition_point(|&cell| cell < first)..];
        let outlets =
            outlets.iter().map(|cell| cell - first).take_while(|&cell| cell < band.cells());
        InMemory::new(grid_of(band), self.rules, &Vec::from_iter(outlets), TILE, surface)
    }
}

fn grid_of<H: Height>(band: &Map) -> Grid<'_, H> {
    Grid::of(band.columns, bytemuck::cast_slice(band.heights.bytes()))
}

struct Job<'sinks> {
    bands: Bands,
    outputs: Vec<(Output, PartWriter, &'sinks mut dyn Sink)>,
}

impl<H: Height> Tiles<H> for Job<'_>
where
    Heights: From<Vec<H>>,
{
    type Filled = (Measures, Vec<Notice>);
    type Error = ReadError;

    fn across(&self) -> usize {
        self.bands.stored.header.columns.div_ceil(TILE.0)
    }

    fn rims(&mut self) -> Result<Vec<Rim<H>>, ReadError> {
        let (bands, mut rims, mut labels) = (&mut self.bands, Vec::new(), Vec::new());
        let all_drains = bands.rules.nodata == NoData::Drain;
        if !all_drains {
            for rows in bands.spans() {
                let band = bands.read(rows)?;
                bands.voids.add(grid_of::<H>(&band.ground.map));
            }
            bands.outlets = bands.voids.outlets(bands.rules);
        }
        for rows in bands.spans() {
            let band = bands.read(rows.clone())?.into_map();
            if all_drains {
                bands.voids.add(grid_of::<H>(&band));
            }
            labels.resize(band.cells(), H::MISSING);
            let Ok(own) = bands.tiles(&band, rows.start, &mut labels).rims();
            rims.extend(own);
        }
        Ok(rims)
    }

    fn finish(self, mut levels: Vec<Vec<H>>) -> Result<Self::Filled, ReadError> {
        let Self { mut bands, mut outputs } = self;
        let (columns, rows, rules) =
            (bands.stored.header.columns, bands.stored.header.rows, bands.rules);
        let mut summary = Summary { rows, nodata_cells: bands.voids.count(), ..Summary::default() };
        let (has_missing, mut lakes, mut report) =
            (summary.nodata_cells > 0, RegionCounter::default(), Measures::new());
        for span in bands.spans() {
            let band = bands.read(span.clone())?;
            let (map, mut surface) = (&*band.ground.map, zeroed::<H>(columns * span.len())?);
            let mut tiles = bands.tiles(map, span.start, &mut surface);
            let Ok(rims) = tiles.rims();
            let own: Vec<_> = levels.drain(..rims.len()).collect();
            if rims.iter().zip(&own).any(|(rim, levels)| rim.ports() != levels.len()) {
                return Err(TerrainError::Unreadable(
                    "the map has changed while it was being read".to_owned(),
                )
                .into());
            }
            let Ok(()) = tiles.finish(own);

            let surface = Heights::from(surface);
            let levels = |row, levels: &mut Vec<f64>| surface.copy_to(map.row_span(row), levels);
            let depths = |row, depths: &mut Vec<f64>| {
                levels(row, depths);
                surface::subtract(depths, map, row);
            };
            for (output, writer, sink) in &mut outputs {
                let compression = band.study.compression;
                let sheet = match output {
                    Output::Surface => {
                        let encoding =
                            Encoding::of_heights(map, false, writer.format == MapFormat::GeoTiff);
                        Sheet::new(map, encoding, has_missing, compression, &levels)
                    }
                    Output::Depth => Sheet::new(
                        map,
                        Encoding::of_depths(map, has_missing),
                        has_missing,
                        compression,
                        &depths,
                    ),
                };
                writer.add(&sheet, *sink)?;
            }
            let (areas, mut numbers) = (map.place.areas(columns, span.end), Vec::new());
            for (row, &area) in areas[span.start..].iter().enumerate() {
                depths(row, &mut numbers);
                lakes.push_row(add_up(&numbers, area, &mut summary), rules.connectivity);
            }
            summary.lakes = lakes.count;
            report = summary.report(map);
        }

        let mut notices = bands.stored.header.notices;
        // Whether any of them does would take another fill to find out.
        if rules.nodata == NoData::Drain && bands.voids.has_holes(rules.connectivity) {
            notices.push(remarks::keeping_holes(
                "the map has holes with no data, which may drain depressions".to_owned(),
            ));
        }
        Ok((report, notices))
    }
}

/// Adds the `depths` along a row, whose cells have this `area`, to a `summary`. Gives the wet ones.
fn add_up(depths: &[f64], area: f64, summary: &mut Summary) -> Runs {
    let (mut wet, total, mut sum, mut cells) = (Runs::default(), &mut summary.total, 0.0, 0);
    wet.push_row(depths, |depth| depth > 0.0);
    for &depth in wet.row(0).flat_map(|(_, run)| &depths[run.columns()]) {
        (sum, cells) = (sum + depth, cells + 1);
        total.max_depth = total.max_depth.max(depth);
    }
    (total.cells, total.depth_sum) = (total.cells + cells, total.depth_sum + sum);
    (total.area, total.volume) = (total.area + area * cells as f64, total.volume + area * sum);
    wet
}
