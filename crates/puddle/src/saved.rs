//! A puddle inside a document.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Puddle, landscape::Landscape, puddle::Water};

#[derive(Serialize, Deserialize)]
struct Saved<'puddle> {
    parameters: Parameters,
    heights: Cow<'puddle, [u64]>,
    rows: u64,
    random_drips: u64,
    /// Its one key is the `flow` parameter.
    water: Cow<'puddle, Water>,
}

#[derive(Serialize, Deserialize)]
struct Parameters {
    rain: bool,
    seed: u64,
}

impl Serialize for Puddle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            parameters: Parameters { rain: self.raining, seed: self.seed },
            heights: Cow::Borrowed(self.heights()),
            rows: self.landscape.rows,
            random_drips: self.random_drips,
            water: Cow::Borrowed(&self.water),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puddle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { parameters, heights, rows, random_drips, water } =
            Saved::deserialize(deserializer)?;
        let landscape = Landscape::new(heights.into_owned(), Some(rows)).map_err(Error::custom)?;
        let possible = match &*water {
            Water::Settling(water) => water.suits(&landscape),
            Water::Classic(water) => water.suits(&landscape),
        };
        if !possible {
            return Err(Error::custom("the water does not fit these walls"));
        }
        let Parameters { rain: raining, seed } = parameters;
        Ok(Self {
            water: water.into_owned(),
            landscape: Arc::new(landscape),
            raining,
            seed,
            random_drips,
        })
    }
}
