//! Where a map lies, and how large its cells are on the ground.

use crate::crs::geokeys::{self, GeoKeys};
use crate::crs::{CellUnit, Description, Length, Stretch, System};

/// Georeferencing. What Ghostline has no use for itself is kept as it came, to be written again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// As in GDAL: `x = t[0] + column * t[1] + row * t[2]`, and y likewise from `t[3]`, at the
    /// top left corner of a cell.
    pub transform: Option<[f64; 6]>,
    pub system: System,
    pub keys: Option<GeoKeys>,
    /// The coordinate system as text, usually from a `.prj` file.
    pub projection: Option<String>,
}

impl Place {
    pub fn new(transform: [f64; 6], cell_unit: CellUnit) -> Self {
        Self { transform: Some(transform), system: System::plain(cell_unit), ..Self::default() }
    }

    /// Whether every cell has a place and an area.
    pub fn is_sound(&self) -> bool {
        let [_, a, b, _, c, d] = self.transform_or_cells();
        self.transform_or_cells().iter().all(|it| it.abs() < 1e15)
            && (a * d - b * c).abs() > 1e-30
            && self.system.is_sound()
    }

    pub fn transform_or_cells(&self) -> [f64; 6] {
        self.transform.unwrap_or([0.0, 1.0, 0.0, 0.0, 0.0, 1.0])
    }

    /// The x and y of a point that is given in columns and rows.
    pub fn locate(&self, column: f64, row: f64) -> (f64, f64) {
        let [x, a, b, y, c, d] = self.transform_or_cells();
        (x + column * a + row * b, y + column * c + row * d)
    }

    /// The column and row of a point that is given in x and y.
    pub fn find(&self, x: f64, y: f64) -> (f64, f64) {
        let [left, a, b, top, c, d] = self.transform_or_cells();
        let (x, y, determinant) = (x - left, y - top, a * d - b * c);
        ((x * d - y * b) / determinant, (y * a - x * c) / determinant)
    }

    /// The code of its horizontal system in the EPSG dataset, if its file gives one.
    pub fn epsg_code(&self) -> Option<u16> {
        let of_keys = self.keys.as_ref().and_then(GeoKeys::epsg_code);
        of_keys.or_else(|| geokeys::code_of_text(self.projection.as_deref()?))
    }

    /// In words, how the coordinate system of an `other` place differs, if it is known to.
    pub fn conflict_with(&self, other: &Self) -> Option<String> {
        let units = [other, self].map(|place| place.system.cell_unit);
        match (other.epsg_code(), self.epsg_code()) {
            (Some(theirs), Some(own)) => {
                (theirs != own).then(|| format!("EPSG:{theirs}, and not EPSG:{own}"))
            }
            _ if units.contains(&CellUnit::Unknown) || units[0] == units[1] => None,
            _ => Some("one with another unit".to_owned()),
        }
    }

    /// What `description` comes to for a map of this many `columns` and `rows`, in this place.
    pub fn system_of(&self, description: Description, columns: usize, rows: usize) -> System {
        let Some([.., rise_along_rows, _]) = self.transform else {
            return System { height_unit: description.height_unit, ..System::default() };
        };
        let shares = [0.5, 0.0, 1.0].into_iter().flat_map(|it| [(it, 0.5), (it, 0.0), (it, 1.0)]);
        let points: Vec<_> = shares
            .map(|(across, down)| self.locate(across * columns as f64, down * rows as f64))
            .collect();
        let mut system = description.at(&points);
        // Areas are kept row by row, which needs each row to follow a parallel.
        if matches!(system.stretch, Stretch::Undone(_)) && rise_along_rows != 0.0 {
            system.stretch = Stretch::Unknown;
        }
        system
    }

    /// Whether all of the map would have a longitude and a latitude, if it were in degrees.
    pub fn fits_the_globe(&self, columns: usize, rows: usize) -> bool {
        let corners = [(0.5, 0.5), (columns as f64 - 0.5, rows as f64 - 0.5)];
        let fits = |(x, y): (f64, f64)| x.abs() <= 360.0 && y.abs() <= 90.0 + 1e-9;
        self.transform.is_some() && corners.into_iter().all(|(x, y)| fits(self.locate(x, y)))
    }

    /// No survey in metres or feet has cells this small, or of a whole number of arc minutes, and
    /// lies this near its origin.
    pub fn looks_like_degrees(&self, columns: usize, rows: usize) -> bool {
        let side = self.transform_or_cells()[1].abs();
        let is_in_minutes =
            [1.0, 2.0, 2.5, 5.0, 10.0].iter().any(|it| (side * 60.0 / it - 1.0).abs() < 1e-3);
        let [x, _, _, y, ..] = self.transform_or_cells();
        // Surveys of a few centimetres a cell in local coordinates begin at the origin.
        let is_far_out =
            side <= 0.1 && x.abs().min(y.abs()) > 2.0 * side * columns.max(rows) as f64;
        !self.keys.as_ref().is_some_and(GeoKeys::is_projected)
            && self.fits_the_globe(columns, rows)
            && (side < 0.01 || is_in_minutes || is_far_out)
    }

    /// The latitude at `y` and the longitudes in a `width` of x, both in degrees, for a map whose rows
    /// follow parallels.
    fn on_the_globe(&self, y: f64, width: f64) -> Option<(f64, f64)> {
        match (self.system.cell_unit, self.system.stretch) {
            (CellUnit::Angle(degrees), _) => Some((y * degrees, width * degrees)),
            (CellUnit::Length(Length(metres)), Stretch::Undone(cylinder)) => {
                Some((cylinder.latitude(y * metres), cylinder.longitudes(width * metres)))
            }
            _ => None,
        }
    }

    /// The latitude of a `row`, for a map whose cells change their size with it.
    pub fn latitude(&self, columns: usize, row: f64) -> Option<f64> {
        self.on_the_globe(self.locate(columns as f64 / 2.0, row).1, 0.0).map(|it| it.0)
    }

    /// The latitudes of the lower and the upper edge of a `row`, and the longitudes in a cell of it.
    fn band(&self, columns: usize, row: f64) -> Option<([f64; 2], f64)> {
        let [_, a, b, _, c, d] = self.transform_or_cells();
        let (y, half) = (self.locate(columns as f64 / 2.0, row).1, libm::hypot(b, d) / 2.0);
        let width = (a * d - b * c).abs() / (2.0 * half);
        let (south, longitudes) = self.on_the_globe(y - half, width)?;
        Some(([south, self.on_the_globe(y + half, width)?.0], longitudes))
    }

    fn metres_in_a_length(&self) -> f64 {
        self.system.ground_length().map_or(1.0, |Length(metres)| metres)
    }

    /// The area on the ground of one cell of each row, in the square of the map's unit, or of a metre
    /// if that is an angle.
    pub fn areas(&self, columns: usize, rows: usize) -> Vec<f64> {
        let [_, a, b, _, c, d] = self.transform_or_cells();
        let (ellipsoid, metres) = (self.system.ellipsoid, self.metres_in_a_length());
        let area = |row: usize| match self.band(columns, row as f64 + 0.5) {
            Some(([south, north], longitudes)) => {
                let zone = ellipsoid.zone(north) - ellipsoid.zone(south);
                (zone * longitudes.to_radians() / (metres * metres)).max(f64::MIN_POSITIVE)
            }
            None => (a * d - b * c).abs(),
        };
        (0..rows).map(area).collect()
    }

    /// The width and height on the ground of a cell at `row`, in the same unit as its area.
    pub fn cell_size(&self, columns: usize, row: f64) -> (f64, f64) {
        let [_, a, b, _, c, d] = self.transform_or_cells();
        let Some(([south, north], longitudes)) = self.band(columns, row) else {
            let scale =
                if let Stretch::Measured(scale) = self.system.stretch { scale } else { 1.0 };
            return (libm::hypot(a, c) / scale, libm::hypot(b, d) / scale);
        };
        let (across, up) = self.system.ellipsoid.radians_at((south + north) / 2.0);
        // At a pole a cell has no width, and beyond Mercator's reach no height.
        let side = |degrees: f64, radian: f64| {
            (degrees.to_radians() * radian / self.metres_in_a_length()).max(1e-12)
        };
        (side(longitudes, across), side(north - south, up))
    }
}
