//! Life inside a document.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::area::{Area, FARTHEST};
use crate::b0::Reading;
use crate::settings::{ENGINE, MEMORY};
use crate::{FormatError, Life, PatternFormat, Start, rule::table::Origin};

#[derive(Serialize, Deserialize)]
struct Saved {
    parameters: Parameters,
    /// Extended RLE, or a macrocell for a large pattern, which may have far too many cells to list.
    cells: String,
    /// The text of the rule's file, if it is a table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    table: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Parameters {
    rule: String,
    density: f64,
    seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    engine: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    memory: Option<String>,
    /// It changes nothing in `cells`, which say what they are. A later input may change it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    b0: Option<String>,
}

impl Serialize for Life {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let reach = Area::new(-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST);
        if !reach.covers(&self.cells.bounds().unwrap_or_default()) {
            return Err(ser::Error::custom(FormatError::TooFar));
        }
        let mut cells = Vec::new();
        self.write_alone(self.compact_format(), 0, &mut cells).map_err(ser::Error::custom)?;
        let cells = String::from_utf8(cells).map_err(ser::Error::custom)?;
        let settings = &self.settings;
        let parameters = Parameters {
            rule: settings.full_rule(),
            density: settings.density,
            seed: settings.seed,
            engine: Some(settings.engine_name().to_owned()).filter(|it| it != ENGINE.default),
            memory: Some(settings.memory_in_units()).filter(|it| it != MEMORY.default),
            b0: settings.b0.0.map(|reading| reading.name().to_owned()),
        };
        let table =
            self.rule().table().filter(|it| it.origin != Origin::BuiltIn).map(|it| it.text.clone());
        Saved { parameters, cells, table }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Life {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved {
            parameters: Parameters { rule, density, seed, engine, memory, b0 },
            cells,
            table,
        } = Saved::deserialize(deserializer)?;
        let typed = [
            ("rule", Some(format!("{rule}\n{}", table.unwrap_or_default()))),
            ("density", Some(density.to_string())),
            ("seed", Some(seed.to_string())),
            ("engine", engine),
            ("memory", memory),
        ];
        let typed: Vec<_> =
            typed.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
        let opened = Start::read(PatternFormat::Rle, &cells).and_then(|start| start.open(&typed));
        let mut life = opened.map(|opened| opened.life).map_err(|error| {
            de::Error::custom(format!("the state that ends here is wrong ({error})"))
        })?;
        life.settings.b0.0 = b0.as_deref().and_then(Reading::named);
        Ok(life)
    }
}
