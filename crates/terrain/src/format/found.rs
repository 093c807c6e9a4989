//! From what a reader has found in a file, and in the files beside it, to a map whose numbers have a meaning.

use std::io;

use ghostline_core::text::excerpt;
use ghostline_core::{Notice, table};

use super::band::{Auxiliary, Band};
use super::{Read, geotiff};
use crate::crs::{CellUnit, Description, HeightUnit, Length};
use crate::{Map, TerrainError, place::Place};

/// A file that lies beside a map's own, and says more about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sidecar {
    /// A `.prj`, with the coordinate system.
    Projection,
    /// A `.tfw` or the like, with the place and the size of the cells.
    WorldFile,
    /// GDAL's `.aux.xml`, with whatever the map's format has no room for.
    Auxiliary,
    /// GDAL's `.msk`, a TIFF that says which cells have data.
    Mask,
}

/// Gives the contents of a map's sidecar, if it has one of that kind.
pub type Beside<'files> = &'files dyn Fn(Sidecar) -> Option<io::Result<Vec<u8>>>;

/// What a reader finds. The map still has the numbers as they are stored.
pub struct Found {
    pub map: Map,
    pub declares_nodata: bool,
    pub description: Description,
    pub band: Band,
    pub notices: Vec<Notice>,
}

impl Sidecar {
    pub(crate) const ALL: [Self; 4] =
        [Self::Projection, Self::WorldFile, Self::Auxiliary, Self::Mask];

    fn name(self) -> &'static str {
        match self {
            Self::Projection => ".prj",
            Self::WorldFile => "world file",
            Self::Auxiliary => ".aux.xml",
            Self::Mask => ".msk",
        }
    }

    /// A sidecar can change every figure, so a map is not opened without one that is there.
    fn fault(self, reason: impl ToString) -> TerrainError {
        TerrainError::Sidecar(self.name(), reason.to_string())
    }

    fn bytes(self, beside: Beside<'_>) -> Result<Option<Vec<u8>>, TerrainError> {
        beside(self).transpose().map_err(|error| self.fault(error))
    }

    /// An empty file says nothing.
    fn text(self, beside: Beside<'_>) -> Result<Option<String>, TerrainError> {
        let text =
            self.bytes(beside)?.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.trim().to_owned());
        Ok(text.filter(|text| !text.is_empty()))
    }
}

impl Found {
    pub fn bare(map: Map) -> Self {
        let (description, band) = Default::default();
        Self { map, declares_nodata: false, description, band, notices: Vec::new() }
    }

    /// As in GDAL, an `.aux.xml` overrides the file, and the other sidecars make up for what it lacks.
    pub fn opened(mut self, beside: Beside<'_>) -> Result<Read, TerrainError> {
        if let Some(xml) = Sidecar::Auxiliary.text(beside)? {
            match Auxiliary::parse(&xml) {
                Ok(auxiliary) => self.take_auxiliary(auxiliary),
                // Most of them hold only statistics, and GDAL passes over a damaged one too.
                Err(error) => self
                    .notices
                    .push(format!("passed over the .aux.xml, which is damaged: {error}").into()),
            }
        }
        if self.map.place.transform.is_none()
            && let Some(text) = Sidecar::WorldFile.text(beside)?
        {
            self.map.place.transform = transform_of(&text);
            let doubt =
                "passed over the world file, which is not six numbers that give the cells an area";
            self.notices.extend(self.map.place.transform.is_none().then(|| doubt.into()));
        }
        let needs_projection =
            self.map.place.transform.is_some() && self.description.cell_unit == CellUnit::Unknown;
        if needs_projection && let Some(text) = Sidecar::Projection.text(beside)? {
            self.take_projection(Sidecar::Projection, text);
        }
        if let Some(mask) = Sidecar::Mask.bytes(beside)? {
            geotiff::apply_mask_file(&mask, &mut self.map)
                .map_err(|error| Sidecar::Mask.fault(error))?;
        }

        self.notices.extend(self.map.assume_nodata(self.declares_nodata));
        if let Some(scaling) = self.band.scaling() {
            self.map.scale(scaling)?;
        }
        self.settle_height_unit();
        self.settle_system();
        Ok(Read { terrain: self.map.into(), notices: self.notices })
    }

    fn take_auxiliary(&mut self, Auxiliary { projection, transform, band }: Auxiliary) {
        let place = &mut self.map.place;
        place.transform = transform.filter(|&it| is_sound(it)).or(place.transform);
        if band.nodata.is_some() {
            self.map.replace_nodata(band.nodata);
            self.declares_nodata = true;
        }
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
        if let Some(keys) = &mut self.map.place.keys {
            keys.directory.clear();
        }
        self.map.place.projection = Some(text);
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
        let (columns, rows, place) = (self.map.columns, self.map.rows, &mut self.map.place);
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
