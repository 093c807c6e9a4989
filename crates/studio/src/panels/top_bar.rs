use egui::{Align, Label, Layout, Margin, Panel, RichText, Sense, Ui, Vec2};
use ghostline_core::{Theme, World};

use crate::command::Command;
use crate::controls::{finger, icons, style, style::Colors, widgets};
use crate::files::OpenDocument;
use crate::time::Session;

pub struct TopBar<'studio, W> {
    pub document: Option<(&'studio OpenDocument, &'studio Session<W>)>,
    pub has_library: bool,
    pub can_share: bool,
    pub in_gallery: bool,
    pub theme: Theme,
}

impl<W: World> TopBar<'_, W> {
    pub fn show(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let frame = style::panel_frame(ui.visuals(), Margin::symmetric(12, 0));
        Panel::top("top bar").exact_size(42.0).resizable(false).frame(frame).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                let (place, _) = ui.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
                icons::mark(ui.painter(), place, &Colors::of(ui.visuals()));
                if style::is_narrow(ui) {
                    ui.menu_button("Menu", |ui| {
                        self.files(ui, commands);
                        self.theme(ui, commands);
                    });
                } else {
                    self.files(ui, commands);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.others(ui, commands);
                    if let Some((document, session)) = self.document.filter(|_| !self.in_gallery) {
                        let mark = if self.has_library && document.is_unsaved(session) {
                            " (unsaved)"
                        } else {
                            ""
                        };
                        let title =
                            Label::new(RichText::new(format!("{}{mark}", document.name)).weak())
                                .truncate();
                        ui.centered_and_justified(|ui| ui.add(title));
                    }
                });
            });
        });
    }

    fn files(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let back = self.document.map(|(document, _)| format!("Back to {}", document.name));
        let (has_files, in_world) = (self.has_library, !self.in_gallery);
        for (shows, words, keys, command) in [
            (has_files && in_world, "Gallery", "G", Command::Gallery),
            (
                self.in_gallery && back.is_some(),
                back.as_deref().unwrap_or_default(),
                "G",
                Command::Gallery,
            ),
            (has_files, "Open", "Ctrl+O", Command::Open),
            (has_files && in_world, "Save", "Ctrl+Shift+S", Command::SaveAs),
            (in_world, "Export", "Ctrl+E", Command::Export),
            (self.can_share && in_world, "Share", "Ctrl+Shift+L", Command::Share),
        ] {
            if shows && widgets::quiet(ui, words).on_hover_text(keys).clicked() {
                commands.push(command);
            }
        }
    }

    fn theme(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let button = widgets::quiet(ui, &format!("Theme: {}", self.theme.name()));
        commands.extend(button.on_hover_text("T").clicked().then_some(Command::Theme));
    }

    /// From the right.
    fn others(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        if !style::is_narrow(ui) {
            if finger::has_keyboard(ui.ctx())
                && widgets::quiet(ui, "Keys").on_hover_text("? or F1").clicked()
            {
                commands.push(Command::Help);
            }
            self.theme(ui, commands);
        }
        let Some((_, session)) = self.document.filter(|_| !self.in_gallery) else { return };
        for (is_possible, icon, name, keys, command) in [
            (session.can_redo(), icons::REDO, "Redo", "Ctrl+Shift+Z", Command::Redo),
            (session.can_undo(), icons::UNDO, "Undo", "Ctrl+Z", Command::Undo),
        ] {
            if ui
                .add_enabled_ui(is_possible, |ui| widgets::icon_button(ui, icon, name, keys))
                .inner
                .clicked()
            {
                commands.push(command);
            }
        }
    }
}
