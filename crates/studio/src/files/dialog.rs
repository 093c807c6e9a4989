//! The one dialog for opening, saving and exporting. A path can always be typed, since the system's
//! own file chooser is not there on every desktop.

use std::path::{Path, PathBuf};

use egui::{Align, Id, Key, Layout, Modal, Modifiers, Popup, TextEdit, Ui};

use super::Folders;
use super::choices::{Saving, export_rows};
use crate::controls::{style, widgets};
use crate::job::Job;
use crate::worker::Export;

const WIDTH: f32 = 470.0;
/// In a browser a file is only named here, and then downloaded.
const HAS_CHOOSER: bool = cfg!(not(target_family = "wasm"));

#[derive(Clone)]
pub enum Purpose {
    Open,
    Save(Saving),
    Export(Export),
}

pub struct Dialog {
    pub purpose: Purpose,
    pub problem: Option<String>,
    typed: String,
    extensions: Vec<&'static str>,
    /// The user has been told that this path replaces a file.
    warned_of: Option<PathBuf>,
    chooser: Option<Job<Option<PathBuf>>>,
    wants_focus: bool,
    /// The buttons that Enter presses when they have the focus. Anywhere else it confirms the dialog.
    other_buttons: Vec<Id>,
    /// It waits a frame for that, so that a number that was being typed is taken first.
    was_entered: bool,
}

pub enum Answer {
    Pending,
    Cancelled,
    Path(PathBuf),
}

impl Dialog {
    pub fn new(purpose: Purpose, suggestion: &Path, extensions: Vec<&'static str>) -> Self {
        let typed = suggestion.display().to_string();
        Self {
            purpose,
            problem: None,
            typed,
            extensions,
            warned_of: None,
            chooser: None,
            wants_focus: true,
            other_buttons: Vec::new(),
            was_entered: false,
        }
    }

    pub fn show(&mut self, context: &egui::Context, folders: &Folders) -> Answer {
        if let Some(chosen) = self.chooser.as_mut().and_then(Job::poll) {
            self.chooser = None;
            match chosen {
                Some(path) => {
                    self.typed = path.display().to_string();
                    // The system's chooser has asked about replacing that very file.
                    self.warned_of = Some(path).filter(|path| path.exists());
                    return self.submit(folders);
                }
                None => {
                    self.problem =
                        Some("No file was chosen. You can type its path here instead.".to_owned())
                }
            }
        }
        let entered = self.take_enter(context);
        let modal = Modal::new(egui::Id::unique("files")).frame(style::dialog_frame(context)).show(
            context,
            |ui| {
                ui.set_width(WIDTH.min(context.content_rect().width() - 70.0));
                ui.spacing_mut().item_spacing.y = 10.0;
                ui.heading(match self.purpose {
                    Purpose::Open => "Open a world",
                    Purpose::Save(_) => "Save this world",
                    Purpose::Export(_) => "Export a picture",
                });
                self.path_row(ui, folders);
                if let Purpose::Save(saving) = &mut self.purpose
                    && let Some(name) = saving.choose(ui)
                {
                    self.typed = Path::new(&self.typed).with_file_name(name).display().to_string();
                    (self.extensions, self.problem, self.warned_of) =
                        (saving.extensions(), None, None);
                }
                self.format_row(ui);
                if let Purpose::Export(export) = &mut self.purpose {
                    export_rows(ui, export, &folders.resolve(&self.typed));
                }
                if let Some(problem) = &self.problem {
                    widgets::message(ui, problem, ui.visuals().error_fg_color);
                }
                self.buttons(ui, entered, folders)
            },
        );
        if modal.should_close() { Answer::Cancelled } else { modal.inner }
    }

    /// Says whether Enter was pressed on the frame before.
    fn take_enter(&mut self, context: &egui::Context) -> bool {
        let focus = context.memory(|memory| memory.focused());
        let is_taken =
            self.other_buttons.drain(..).any(|id| Some(id) == focus) || Popup::is_any_open(context);
        let is_typing = context.text_edit_focused();
        let is_entered = !is_taken
            && context.input_mut(|input| match is_typing {
                true => input.key_pressed(Key::Enter),
                false => input.consume_key(Modifiers::NONE, Key::Enter),
            });
        if is_entered {
            context.request_repaint();
        }
        std::mem::replace(&mut self.was_entered, is_entered)
    }

    fn path_row(
        &mut self,
        ui: &mut Ui,
        #[cfg_attr(target_family = "wasm", expect(unused))] folders: &Folders,
    ) {
        ui.horizontal(|ui| {
            let hint = if matches!(self.purpose, Purpose::Open) {
                "The path of a file, or the name of an example"
            } else {
                ""
            };
            let field =
                TextEdit::singleline(&mut self.typed).hint_text(hint).margin(style::FIELD_MARGIN);
            let field = ui
                .add(
                    field
                        .desired_width(ui.available_width() - if HAS_CHOOSER { 92.0 } else { 0.0 }),
                )
                .accessible_name("Path");
            if field.changed() {
                (self.problem, self.warned_of) = (None, None);
            }
            if std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            #[cfg(not(target_family = "wasm"))]
            {
                let browse = ui.add_enabled(self.chooser.is_none(), egui::Button::new("Browse…"));
                self.other_buttons.push(browse.id);
                if browse.clicked() {
                    self.browse(ui.ctx(), folders);
                }
            }
        });
    }

    fn format_row(&mut self, ui: &mut Ui) {
        if matches!(self.purpose, Purpose::Open) {
            ui.weak(format!(
                "It reads {}. You can also drop a file on the window.",
                self.extensions.join(" ")
            ));
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.label("Format");
            ui.add_space(18.0);
            for extension in &self.extensions {
                if widgets::choice(ui, self.typed.to_lowercase().ends_with(extension), *extension)
                    .clicked()
                {
                    self.typed = Path::new(&self.typed)
                        .with_extension(&extension[1..])
                        .display()
                        .to_string();
                    (self.problem, self.warned_of) = (None, None);
                }
            }
        });
        if let Purpose::Save(saving) = &self.purpose
            && let Some(words) = saving.contents(&self.typed)
        {
            ui.weak(words);
        }
    }

    fn buttons(&mut self, ui: &mut Ui, entered: bool, folders: &Folders) -> Answer {
        let verb = match self.purpose {
            _ if self.warned_of.is_some() => "Replace",
            Purpose::Open => "Open it",
            Purpose::Save(_) => "Save it",
            Purpose::Export(_) => "Export it",
        };
        let row = ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (confirm, cancel) = (widgets::primary(ui, verb), ui.button("Cancel"));
                self.other_buttons.push(cancel.id);
                (confirm.clicked(), cancel.clicked())
            })
            .inner
        });
        match row.inner {
            (_, true) => Answer::Cancelled,
            (clicked, _) if clicked || entered => self.submit(folders),
            _ => Answer::Pending,
        }
    }

    fn submit(&mut self, folders: &Folders) -> Answer {
        let mut path = folders.resolve(&self.typed);
        self.wants_focus = true;
        if path.as_os_str().is_empty() {
            self.problem = Some("Type a path, or browse for one.".to_owned());
            return Answer::Pending;
        }
        if path.extension().is_none() && !matches!(self.purpose, Purpose::Open) {
            path.set_extension(&self.extensions[0][1..]);
        }
        let written = match &self.purpose {
            Purpose::Open => Vec::new(),
            Purpose::Save(_) => vec![path.clone()],
            Purpose::Export(export) => {
                export.files(&path).into_iter().map(|(_, file)| file).collect()
            }
        };
        let existing = written.into_iter().find(|file| file.exists());
        match (existing, self.warned_of.take()) {
            (Some(file), warned_of) if warned_of.as_ref() != Some(&file) => {
                self.problem = Some(format!("{} is there already.", file.display()));
                self.warned_of = Some(file);
                Answer::Pending
            }
            _ => Answer::Path(path),
        }
    }

    #[cfg(not(target_family = "wasm"))]
    fn browse(&mut self, context: &egui::Context, folders: &Folders) {
        let path = folders.resolve(&self.typed);
        let extensions: Vec<_> = self.extensions.iter().map(|extension| &extension[1..]).collect();
        let chooser = rfd::AsyncFileDialog::new()
            .add_filter("Ghostline", &extensions)
            .set_directory(
                path.parent().filter(|folder| folder.is_dir()).unwrap_or(&folders.documents),
            )
            .set_file_name(path.file_name().unwrap_or_default().to_string_lossy());
        // Some systems open it only from this thread, so only the waiting is done on another.
        let choice: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match self.purpose {
            Purpose::Open => Box::pin(chooser.pick_file()),
            _ => Box::pin(chooser.save_file()),
        };
        self.chooser = Some(Job::start(context, |_| {
            pollster::block_on(choice).map(|file| file.path().to_owned())
        }));
    }
}
