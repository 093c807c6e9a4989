//! How much rain has fallen.

use serde::{Deserialize, Serialize};

/// The steps are counted and not added up, so that one long jump equals many short ones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rain {
    pub per_step: f64,
    pub earlier: Earlier,
    pub steps: u64,
}

/// What fell before the rain of a step was last set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Earlier {
    /// More than enough to fill everything.
    Endless,
    #[serde(untagged)]
    Depth(f64),
}

impl Rain {
    pub fn fallen(self) -> f64 {
        match self.earlier {
            Earlier::Endless => f64::INFINITY,
            Earlier::Depth(earlier) => earlier + self.per_step * self.steps as f64,
        }
    }

    pub fn changed_to(self, per_step: f64) -> Self {
        let earlier = match self.earlier {
            Earlier::Endless => Earlier::Endless,
            Earlier::Depth(_) => Earlier::Depth(self.fallen()),
        };
        Self { per_step, earlier, steps: 0 }
    }
}
