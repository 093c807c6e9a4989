//! From what a reader has found in a file, and in the files beside it, to a map whose numbers have a meaning.

use std::io::Cursor;

use ghostline_core::text::excerpt;
use ghostline_core::{Notice, table};

use super::band::{Auxiliary, Band};
use super::geotiff::Mask;
use super::{Beside, Sidecar};
use crate::crs::{CellUnit, Description, HeightUnit, Length};
use crate::number::NumberType;
use crate::{Map, TerrainError, place::Place};

/// All that is known of a map, apart from its cells.
pub struct Header {
    pub columns: usize,
    pub rows: usize,
    pub number_type: NumberType,
    pub place: Place,
    pub declares_nodata: bool,
    pub description: Description,
    pub band: Band,
    pub notices: Vec<Notice>,
    /// That of a `.msk`.
    pub mask: Option<Mask>,
}

impl Header {
    pub fn new((columns, rows): (usize, usize), number_type: NumberType) -> Self {
        Self {
            columns,
            rows,
            number_type,
            place: Place::default(),
            declares_nodata: false,
            description: Description::default(),
            band: Band::default(),
            notices: Vec::new(),
            mask: None,
        }
    }

    /// For a file that has been read whole.
    pub fn of(map: &Map) -> Self {
        Self { place: map.place.clone(), ..Self::new((map.columns, map.rows), map.number_type) }
    }

    /// As in GDAL, an `.aux.xml` overrides the file, and the other sidecars make up for what it lacks.
    pub fn take_sidecars(&mut self, beside: Beside<'_>) -> Result<(), TerrainError> {
        if let Some(xml) = Sidecar::Auxiliary.text(beside)? {
            match Auxiliary::parse(&xml) {
                Ok(auxiliary) => self.take_auxiliary(auxiliary),
                // Most of them hold only statistics, and GDAL passes over a damaged one too.
                Err(error) => self
                    .notices
                    .push(format!("passed over the .aux.xml, which is damaged: {error}").into()),
            }
        }
        if self.place.transform.is_none()
            && let Some(text) = Sidecar::WorldFile.text(beside)?
        {
            self.place.transform = transform_of(&text);
            let doubt =
                "passed over the world file, which is not six numbers that give the cells an area";
            self.notices.extend(self.place.transform.is_none().then(|| doubt.into()));
        }
        let needs_projection =
            self.place.transform.is_some() && self.description.cell_unit == CellUnit::Unknown;
        if needs_projection && let Some(text) = Sidecar::Projection.text(beside)? {
            self.take_projection(Sidecar::Projection, text);
        }
        if let Some(bytes) = Sidecar::Mask.bytes(beside)? {
            let mask = Mask::of_file(Box::new(Cursor::new(bytes)), (self.columns, self.rows));
            self.mask = Some(mask.map_err(|error| Sidecar::Mask.fault(error))?);
        }
        Ok(())
    }

    /// Decides on the units, once all that could name them has been read.
    pub fn settle(&mut self) {
        self.settle_height_unit();
        self.settle_system();
    }

    /// Takes away what the sidecars say is no data, from the rows of the map that begin with the `first`.
    pub fn hide(&mut self, part: &mut Map, first: usize) -> Result<(), TerrainError> {
        if self.band.nodata.is_some() {
            part.replace_nodata(self.band.nodata);
        }
        let masked = self.mask.as_mut().map(|mask| mask.apply(part, first));
        masked.unwrap_or(Ok(())).map_err(|error| Sidecar::Mask.fault(error))
    }

    /// Turns the numbers of some rows into true heights, in their place. It must be [settled](Self::settle).
    pub fn interpret(&mut self, part: &mut Map) -> Result<(), TerrainError> {
        for notice in part.assume_nodata(self.declares_nodata) {
            self.note(notice);
        }
        part.place = self.place.clone();
        self.band.scaling().map_or(Ok(()), |scaling| part.scale(scaling))
    }

    /// Adds a notice, unless another part of the map has given it already.
    pub fn note(&mut self, notice: Notice) {
        if self.notices.iter().all(|known| known.text != notice.text) {
            self.notices.push(notice);
        }
    }

    pub fn take_auxiliary(&mut self, Auxiliary { projection, transform, band }: Auxiliary) {
        let place = &mut self.place;
        place.transform = transform.filter(|&it| is_sound(it)).or(place.transform);
        self.declares_nodata |= band.nodata.is_some();
        self.band = band.or(std::mem::take(&mut self.band));
        if let Some(text) = projection.filter(|text| Description::of_text(text).is_some()) {
            self.take_projection(Sidecar::Auxiliary, text);
        }
    }

    fn take_projection(&mut self, sidecar: Sidecar, text: String) {
        let own_heights = self.description.height_unit;
        self.description = Description::of_text(&text).unwrap_or_default();
        if self.description.height_unit == HeightUnit::AsCells {
            self.description.height_unit = own_heights;
        }
        if self.description.cell_unit == CellUnit::Unknown {
            let doubt = format!(
                "the {} names no known unit, so volumes are in that of the cell size",
                sidecar.name()
            );
            self.notices.push(Notice::from(doubt).or_set(
                "units",
                "degrees",
                "if it is in degrees",
            ));
        }
        // The file's own keys no longer say where it lies, and must not be written again.
        if let Some(keys) = &mut self.place.keys {
            keys.directory.clear();
        }
        self.place.projection = Some(text);
    }

    /// The band's own unit wins over that of a vertical system, as in GDAL.
    fn settle_height_unit(&mut self) {
        let of_system = self.description.height_unit;
        let Some(name) = self.band.unit.as_deref() else {
            if of_system == HeightUnit::Unknown {
                self.doubt_height_unit(
                    "the heights have a vertical system whose unit is not known",
                    "metres",
                    "if that is it",
                );
            }
            return;
        };
        let shown = excerpt(name);
        self.description.height_unit = match (Length::of_band(name), of_system) {
            // GDAL repeats the vertical system's unit in the band, under names that may be rare.
            (None, HeightUnit::Length(_)) => of_system,
            (Some(own), HeightUnit::Length(other)) if own.plural() == other.plural() => of_system,
            (Some(own), HeightUnit::Length(other)) => {
                let guess = format!("took the heights to be in `{shown}`, as the band says");
                self.doubt_height_unit(
                    &guess,
                    other.plural().unwrap_or("metres"),
                    "follows their vertical system instead",
                );
                HeightUnit::Length(own)
            }
            (Some(own), _) => HeightUnit::Length(own),
            (None, _) => {
                self.doubt_height_unit(
                    &format!("the heights are in `{shown}`, which is no known length"),
                    "metres",
                    "or another unit names it",
                );
                HeightUnit::Unknown
            }
        };
    }

    fn doubt_height_unit(&mut self, guess: &str, other: &str, purpose: &'static str) {
        self.notices.push(Notice::from(guess).or_set("height-units", other, purpose));
    }

    fn settle_system(&mut self) {
        let (columns, rows, place) = (self.columns, self.rows, &mut self.place);
        if self.description.cell_unit == CellUnit::Unknown
            && place.looks_like_degrees(columns, rows)
        {
            self.description.cell_unit = CellUnit::DEGREES;
            self.notices.push(Notice::from("took the cell size to be in degrees").or_set(
                "units",
                "metres",
                "if it is not",
            ));
        }
        place.system = place.system_of(self.description, columns, rows);
        let system = place.system;
        self.notices.extend(system.stretch.notice().map(Notice::from));
        if self.description.counts_down {
            self.notices.push("the vertical system counts depths downwards, but larger numbers were taken for higher ground".into());
        }
        let (Some(ground), Some(height)) = (system.ground_length(), system.height_length()) else {
            return;
        };
        let [ground_name, height_name] =
            [ground, height].map(|it| it.plural().unwrap_or("another unit"));
        if system.height_unit == HeightUnit::AsCells && ground != Length::METRE {
            self.doubt_height_unit(
                &format!("took the heights to be in the unit of the cells, {ground_name}"),
                "metres",
                "if they are not",
            );
        } else if ground_name != height_name {
            self.notices.push(format!(
                "the heights and the rain are in {height_name} and the cells in {ground_name}, so `volume` mixes the two; `volume_m3` does not"
            ).into());
        }
    }
}

fn is_sound(transform: [f64; 6]) -> bool {
    Place::new(transform, CellUnit::Unknown).is_sound()
}

/// A world file has six numbers, and places the middle of the first cell.
fn transform_of(world_file: &str) -> Option<[f64; 6]> {
    let numbers: Vec<f64> = world_file.split_whitespace().map_while(table::number).collect();
    let [a, c, b, d, x, y] = numbers[..] else { return None };
    Some([x - (a + b) / 2.0, a, b, y - (c + d) / 2.0, c, d]).filter(|&it| is_sound(it))
}
