//! What a user asks of a map, which changes neither its ground nor the rain that falls on it.

use ghostline_core::Point;
use serde::{Deserialize, Serialize};

use crate::Terrain;
use crate::coordinates::Coordinates;
use crate::format::Compression;
use crate::lakes::{Budget, Curve, Lake, Least};
use crate::number::round_down;
use crate::sculpt::cells_near;
use crate::surface::Surface;

/// Unless it is set, a stream drains about this share of the map.
const USUAL_STREAM_SHARE: f64 = 1.0 / 200.0;

/// Its places are in columns and rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Study {
    pub least: Least,
    pub stream_area: Option<f64>,
    pub outlet: Option<Point>,
    pub pond: Option<Point>,
    /// The ends of the latest dam, whose pond is the one of interest unless another has been named.
    pub dam: Option<[Point; 2]>,
    pub coordinates: Coordinates,
    pub compression: Compression,
}

/// Why a layer cannot be made.
#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error("a watershed needs an outlet; set `outlet` to X,Y")]
    NoOutlet,
    #[error(
        "no cell drains the `stream-area` of {0}, so there is no stream for the outlet to lie on"
    )]
    NoStream(f64),
    #[error("no pond lies at the place that `pond` names, and none gets its water")]
    NoPondThere,
    #[error("the map has no pond")]
    NoPond,
    #[error(
        "a difference needs another scenario; name one with --compare, or `compared` in Python"
    )]
    NothingToCompare,
    #[error("the two scenarios are not on one grid: one has {} x {} cells and the other {} x {}, and both must lie in one place, the same way up", .0.0, .0.1, .1.0, .1.1)]
    OtherGrid((usize, usize), (usize, usize)),
}

impl Terrain {
    pub(crate) fn usual_stream_area(&self) -> f64 {
        let map = &self.ground.map;
        let (width, height) = map.place.cell_size(map.columns, map.rows as f64 / 2.0);
        let cells = (map.cells() as f64 * USUAL_STREAM_SHARE).max(2.0);
        let area = round_down(cells * width * height).min(1e20);
        format!("{area:.0e}").parse().unwrap_or(area)
    }

    pub(crate) fn stream_area(&self) -> f64 {
        self.study.stream_area.unwrap_or_else(|| self.usual_stream_area())
    }

    /// The cell of a stream that is nearest to the outlet, and how far that is on the ground.
    pub(crate) fn outlet(&self) -> Result<(usize, f64), StudyError> {
        let outlet = self.study.outlet.ok_or(StudyError::NoOutlet)?;
        let nearest = self.ground.streams(self.stream_area()).nearest(&self.ground.map, outlet);
        nearest.ok_or(StudyError::NoStream(self.stream_area()))
    }

    /// That of the pond that `pond` names, or else of the one behind the latest dam, or else of the largest.
    pub(crate) fn curve(&self) -> Result<Curve, StudyError> {
        let (now, full) =
            (self.ground.after(self.runoff_depth()), self.ground.after(f64::INFINITY));
        let curve_at =
            |water: &Surface<'_>, cell| Some(Curve::new(water, water.shown_lake_at(cell)?.1));
        if let Some(cell) = self.study.pond.and_then(|at| full.map.cell_at(at)) {
            let fed = || curve_at(&full, Budget::new(&full).fed_by(cell).checked_sub(1)? as usize);
            let found = curve_at(&now, cell).or_else(|| curve_at(&full, cell)).or_else(fed);
            return found.ok_or(StudyError::NoPondThere);
        }
        let by_volume = |one: &&Lake, other: &&Lake| one.volume.total_cmp(&other.volume);
        let reach = self.brush.width / 2.0 + 2.0;
        let beside_dam =
            self.study.dam.iter().flat_map(|&[from, to]| cells_near(full.map, from, to, reach));
        let dammed =
            beside_dam.filter_map(|cell| Some(full.shown_lake_at(cell)?.1)).max_by(by_volume);
        let lake = dammed.or_else(|| full.lakes().lakes.iter().max_by(by_volume));
        Ok(Curve::new(&full, lake.ok_or(StudyError::NoPond)?))
    }

    /// The same terrain, which also tells how its water differs from that of an `other`.
    pub(crate) fn compared_with(&self, other: &Self) -> Result<Self, StudyError> {
        let [own, theirs] = [self, other].map(|it| &it.ground.map);
        if !own.has_the_grid_of(theirs) {
            return Err(StudyError::OtherGrid(self.size(), other.size()));
        }
        Ok(Self { baseline: Some(Self { baseline: None, ..other.clone() }.into()), ..self.clone() })
    }
}
