//! What is done to the ground before any water moves on it: culverts, and then breaches. The fill does the rest.

mod breach;
mod culverts;

use serde::{Deserialize, Serialize};

use crate::{Map, cells::Layout};
pub use breach::Limits;
pub use culverts::Culverts;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conditioning {
    pub culverts: Culverts,
    pub breaches: bool,
    /// Those that have been set. The others follow from the map.
    pub breach_depth: Option<f64>,
    pub breach_length: Option<f64>,
}

/// A road's embankment is seldom higher than this many metres, or wider than this many cells.
const USUAL_LIMITS: Limits = Limits { depth: 5.0, length: 100.0 };

impl Conditioning {
    pub fn changes_nothing(&self) -> bool {
        !self.breaches && self.culverts.is_empty()
    }

    pub fn usual_limits(map: &Map) -> Limits {
        let metres = map.place.system.metres(1.0).unwrap_or(1.0);
        let (width, height) = map.place.cell_size(map.columns, map.rows as f64 / 2.0);
        let [depth, length] =
            [USUAL_LIMITS.depth / metres, USUAL_LIMITS.length * width.max(height)]
                .map(|exact| format!("{exact:.1e}").parse().unwrap_or(exact));
        Limits { depth, length }
    }

    pub fn limits(&self, map: &Map) -> Limits {
        let Limits { depth, length } = Self::usual_limits(map);
        Limits {
            depth: self.breach_depth.unwrap_or(depth),
            length: self.breach_length.unwrap_or(length),
        }
    }

    pub fn applied_to(&self, map: &Map, layout: &Layout) -> Map {
        let mut map = map.clone();
        self.culverts.burn(&mut map);
        if self.breaches {
            let limits = self.limits(&map);
            breach::cut(layout, &mut map.heights, limits);
        }
        map
    }
}
