//! The rows of the file dialog that only saving or only exporting has.

use std::path::Path;

use egui::{ComboBox, RichText, Ui};
use ghostline_core::kind::Layer;

use crate::controls::{numbers::Field, widgets};
use crate::worker::Export;

/// What can be saved: the world, or one of its layers.
#[derive(Clone)]
pub struct Saving {
    /// The world's name, and its own formats.
    pub name: String,
    pub formats: Vec<&'static str>,
    pub layers: &'static [Layer],
    pub layer: Option<&'static Layer>,
}

impl Saving {
    pub fn extensions(&self) -> Vec<&'static str> {
        self.layer.map_or_else(|| self.formats.clone(), Layer::extensions)
    }

    /// Gives a name for the file, if something else has been chosen.
    pub fn choose(&mut self, ui: &mut Ui) -> Option<String> {
        let layers = Vec::from_iter(self.layers.iter().filter(|it| !it.extensions().is_empty()));
        let title = |layer: Option<&Layer>| {
            layer.map_or("This world".to_owned(), |it| widgets::spoken(it.name))
        };
        let before = title(self.layer);
        if !layers.is_empty() {
            widgets::row(ui, "What", |ui| {
                let list =
                    ComboBox::from_id_salt("layer").selected_text(&before).show_ui(ui, |ui| {
                        for layer in [None].into_iter().chain(layers.into_iter().map(Some)) {
                            if ui.selectable_label(title(layer) == before, title(layer)).clicked() {
                                self.layer = layer;
                            }
                        }
                    });
                list.response.accessible_name("What to save");
            });
        }
        let suffix = self.layer.map(|layer| format!("-{}", layer.name)).unwrap_or_default();
        (title(self.layer) != before)
            .then(|| format!("{}{suffix}{}", self.name, self.extensions()[0]))
    }

    /// What a file at `path` would hold. A world's first layer is what its own formats hold.
    pub fn contents(&self, path: &str) -> Option<String> {
        let is_named = |extension: &&str| path.to_lowercase().ends_with(extension);
        let own = self
            .layers
            .first()
            .filter(|it| it.data.as_ref().is_some_and(|it| it.0.iter().any(is_named)));
        match self.layer.or(own) {
            Some(layer) => Some(format!("It holds the {}. {}.", layer.name, layer.help)),
            None => (self.formats.len() > 1).then(|| {
                "A .ghost file keeps the whole timeline. The others keep the present.".to_owned()
            }),
        }
    }
}

pub fn export_rows(ui: &mut Ui, export: &mut Export, path: &Path) {
    widgets::row(ui, "Show", |ui| {
        for (is_range, words) in [(false, "This moment"), (true, "Steps")] {
            if widgets::choice(ui, export.is_range(path) == is_range, words).clicked() {
                export.is_range = Some(is_range);
            }
        }
    });
    // On a row of their own, since a phone has no room for two long steps beside the choice.
    widgets::row(ui, "From", |ui| {
        ui.add_enabled_ui(export.is_range(path), |ui| {
            let widest = (ui.available_width() - 30.0) / 2.0;
            let field = |ui: &mut Ui, name, step: &mut u64| {
                let typed = Field::steps(name).within(widest).show(ui, (*step).into());
                *step = typed.map_or(*step, |typed| typed as u64);
            };
            field(ui, "First step", &mut export.first);
            ui.label("to");
            field(ui, "Last step", &mut export.last);
        });
    });
    widgets::row(ui, "Size", |ui| {
        let side = Field::new("Longer side", 16..=8192_i128).show(ui, export.side.into());
        export.side = side.map_or(export.side, |side| side as u32);
        ui.label("pixels");
        ui.add_space(8.0);
        ui.checkbox(&mut export.with_future, "With the future");
    });
    ui.label(
        RichText::new("A range of steps makes an animation, or one .png or .svg for each step.")
            .weak(),
    );
}
