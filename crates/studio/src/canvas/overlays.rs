//! The layers of a world that can be switched on over its picture.

use std::sync::Arc;

use egui::Painter;
use ghostline_core::kind;
use ghostline_files::Library;

use super::{Layer, camera::Lens};

pub struct Overlays<W> {
    library: Option<Arc<dyn Library<W>>>,
    pub switches: Vec<Switch>,
}

pub struct Switch {
    pub layer: &'static kind::Layer,
    pub is_on: bool,
    painted: Layer,
}

impl<W> Overlays<W> {
    pub fn new(library: Option<Arc<dyn Library<W>>>, world: &W) -> Self {
        let layers =
            library.as_ref().map(|library| library.layers(world)).unwrap_or_default().iter();
        let switch = |layer| Switch { layer, is_on: false, painted: Layer::default() };
        Self {
            switches: layers.filter(|layer| layer.overlay.is_some()).map(switch).collect(),
            library,
        }
    }

    /// `version` changes whenever `world` does.
    pub fn paint(&mut self, painter: &Painter, lens: Lens, world: &W, version: u64) {
        let Some(library) = &self.library else { return };
        for Switch { layer, painted, .. } in self.switches.iter_mut().filter(|it| it.is_on) {
            painted.paint(painter, lens, version, |view| library.draw_layer(world, layer, view));
        }
    }
}
