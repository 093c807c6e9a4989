//! Life inside a document.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{Life, Start};

#[derive(Serialize, Deserialize)]
struct Saved {
    parameters: Parameters,
    /// Extended RLE, whose header has the rule and the torus.
    cells: String,
}

#[derive(Serialize, Deserialize)]
struct Parameters {
    rule: String,
    density: f64,
    seed: u64,
}

impl Serialize for Life {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut cells = Vec::new();
        self.write_rle(0, &mut cells).map_err(ser::Error::custom)?;
        let cells = String::from_utf8(cells).map_err(ser::Error::custom)?;
        let (density, seed) = (self.settings.density, self.settings.seed);
        Saved { parameters: Parameters { rule: self.full_rule(), density, seed }, cells }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Life {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { parameters: Parameters { rule, density, seed }, cells } =
            Saved::deserialize(deserializer)?;
        let typed = [("rule", rule), ("density", density.to_string()), ("seed", seed.to_string())];
        let opened = Start::rle(&cells)
            .and_then(|start| start.open(&typed.map(|(name, value)| (name.into(), value))));
        opened.map(|opened| opened.life).map_err(|error| {
            de::Error::custom(format!("the state that ends here is wrong ({error})"))
        })
    }
}
