//! The files that lie beside a map's own.

use std::io;
use std::path::Path;

use ghostline_core::kind::SidecarName;

use crate::TerrainError;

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

impl Sidecar {
    pub(crate) const ALL: [Self; 4] =
        [Self::Projection, Self::WorldFile, Self::Auxiliary, Self::Mask];

    /// What it may be called, beside the map at `path`.
    pub(crate) fn names_beside(self, path: &Path) -> Vec<SidecarName> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let extension = Path::new(name.trim_end_matches(".gz")).extension().unwrap_or_default();
        self.names(&extension.to_string_lossy())
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Projection => ".prj",
            Self::WorldFile => "world file",
            Self::Auxiliary => ".aux.xml",
            Self::Mask => ".msk",
        }
    }

    /// A sidecar can change every figure, so a map is not opened without one that is there.
    pub(super) fn fault(self, reason: impl ToString) -> TerrainError {
        TerrainError::Sidecar(self.name(), reason.to_string())
    }

    pub(super) fn bytes(self, beside: Beside<'_>) -> Result<Option<Vec<u8>>, TerrainError> {
        beside(self).transpose().map_err(|error| self.fault(error))
    }

    /// An empty file says nothing.
    pub(super) fn text(self, beside: Beside<'_>) -> Result<Option<String>, TerrainError> {
        let text =
            self.bytes(beside)?.map(|bytes| ghostline_core::text::decode(&bytes).trim().to_owned());
        Ok(text.filter(|text| !text.is_empty()))
    }

    /// What it may be called, beside a map of this `extension`, which is in lower case with no dot.
    pub(crate) fn names(self, extension: &str) -> Vec<SidecarName> {
        let replacing = |extensions: &[&str]| {
            extensions.iter().map(|&it| SidecarName::Replacing(it.to_owned())).collect()
        };
        match self {
            Self::Projection => replacing(&["prj"]),
            Self::Auxiliary => vec![SidecarName::Following("aux.xml")],
            Self::Mask => vec![SidecarName::Following("msk")],
            // NumPy has no custom, so its arrays go with the world file of the raster that they came from.
            Self::WorldFile if extension == "npy" => replacing(&["npyw", "tfw", "pgw", "wld"]),
            Self::WorldFile => {
                let ends = extension.chars().take(1).chain(extension.chars().last());
                let short: String = ends.chain(['w']).collect();
                replacing(&[&short, &format!("{extension}w"), "wld"])
            }
        }
    }
}
