//! The first page: unsaved work, and the examples.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{
    CentralPanel, Frame, Rect, RichText, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};
use egui::{FontId, text::LayoutJob};
use ghostline_core::kind::Example;
use ghostline_core::{Theme, World, text::excerpt};
use ghostline_files::Library;

use super::pick::Pick;
use super::thumbnail::Thumbnail;
use super::unsaved::Unsaved;
use crate::controls::{color, style::Colors, style::ROUNDING, widgets};
use crate::files::{Solved, recent};

const WIDEST_PAGE: f32 = 1500.0;
const NARROWEST_CARD: f32 = 225.0;
const GAP: f32 = 16.0;
/// The part of a card that is under its thumbnail.
const CAPTION: f32 = 72.0;

pub struct Gallery<W> {
    shelves: Vec<(&'static str, Vec<Card<W>>)>,
    pub unsaved: Unsaved,
    recent: Vec<PathBuf>,
}

struct Card<W> {
    example: &'static Example,
    is_solved: bool,
    thumbnail: Thumbnail<W>,
}

impl<W: World + Send + 'static> Gallery<W> {
    pub fn new(library: Option<&Arc<dyn Library<W>>>, solved: &Solved, data: &Path) -> Self {
        let shelves = library.into_iter().flat_map(|library| {
            let card = |example: &'static Example| Card {
                example,
                is_solved: solved.has(example.name),
                thumbnail: Thumbnail::new(example, library.clone()),
            };
            let shelves = library.examples().iter();
            shelves.map(move |(title, examples)| (*title, examples.iter().map(card).collect()))
        });
        Self { shelves: shelves.collect(), unsaved: Unsaved::new(), recent: recent::list(data) }
    }

    /// Whether any card's picture is still being worked out.
    pub fn is_busy(&self) -> bool {
        self.shelves.iter().flat_map(|(_, cards)| cards).any(|card| card.thumbnail.is_busy())
    }

    /// `own` is the draft of the world that lies behind it.
    pub fn show(&mut self, ui: &mut Ui, theme: Theme, own: Option<&Path>) -> Option<Pick> {
        let page = Frame::new().fill(Colors::of(ui.visuals()).page);
        let shown = CentralPanel::no_frame().frame(page).show(ui, |ui| {
            let margin = ((ui.available_width() - WIDEST_PAGE) / 2.0).max(24.0);
            let (width, top) = (
                ui.available_width() - 2.0 * margin,
                (ui.available_height() * 0.09 - 32.0).max(12.0),
            );
            let scrolled = widgets::scroller().show(ui, |ui| {
                let column =
                    Rect::from_min_size(ui.cursor().min + vec2(margin, top), vec2(width, 0.0));
                ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                    ui.label(RichText::new("Ghostline").size(32.0).strong());
                    ui.label(
                        RichText::new("Pick a world, draw on it, and watch its future change.")
                            .size(15.5)
                            .weak(),
                    );
                    ui.add_space(GAP - 4.0);
                    self.unsaved
                        .show(ui, own)
                        .or(self.show_recent(ui))
                        .or(self.show_cards(ui, width, theme))
                })
            });
            scrolled.inner.inner
        });
        shown.inner
    }

    fn show_recent(&self, ui: &mut Ui) -> Option<Pick> {
        let mut pick = None;
        if !self.recent.is_empty() {
            widgets::section(ui, "Recent files");
            ui.horizontal_wrapped(|ui| {
                for path in &self.recent {
                    let name = excerpt(&path.file_name().unwrap_or_default().to_string_lossy());
                    if widgets::choice(ui, false, name)
                        .on_hover_text(path.display().to_string())
                        .clicked()
                    {
                        pick = Some(Pick::File(path.clone()));
                    }
                }
            });
            ui.add_space(GAP - 4.0);
        }
        pick
    }

    fn show_cards(&mut self, ui: &mut Ui, width: f32, theme: Theme) -> Option<Pick> {
        let columns = ((width + GAP) / (NARROWEST_CARD + GAP)).floor().clamp(1.0, 5.0);
        let card_width = ((width + GAP) / columns - GAP).floor();
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        let mut pick = None;
        for (index, (title, cards)) in self.shelves.iter_mut().enumerate() {
            let solved = cards.iter().filter(|card| card.is_solved).count();
            if index > 0 {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(*title).size(19.0).strong());
                    if solved > 0 {
                        ui.weak(format!("{solved} of {} solved", cards.len()));
                    }
                });
            }
            for row in cards.chunks_mut(columns as usize) {
                ui.horizontal(|ui| {
                    for card in row {
                        if card.show(ui, card_width, theme) {
                            pick = Some(Pick::Example(card.example.name));
                        }
                    }
                });
            }
        }
        ui.add_space(GAP);
        pick
    }
}

impl<W: World + Send + 'static> Card<W> {
    /// Says whether it was picked.
    fn show(&mut self, ui: &mut Ui, width: f32, theme: Theme) -> bool {
        let (colors, height) = (Colors::of(ui.visuals()), (width * 0.62).round());
        let (place, response) =
            ui.allocate_exact_size(vec2(width, height + CAPTION), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Button,
                true,
                format!("{}: {}", self.example.title, self.example.description),
            )
        });
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if !ui.is_rect_visible(place) {
            return response.clicked();
        }
        let (painter, rounding) = (ui.painter(), ROUNDING + 4);
        painter.rect_filled(place, rounding, colors.panel);

        let picture = place.with_max_y(place.min.y + height);
        let corners = egui::CornerRadius { nw: rounding, ne: rounding, sw: 0, se: 0 };
        let palette = self.thumbnail.paint(painter, picture, corners, theme);
        painter.hline(picture.x_range(), picture.max.y, Stroke::new(1.0, colors.line));

        let text = place.with_min_y(picture.max.y).shrink2(vec2(12.0, 9.0));
        painter.text(
            text.min,
            egui::Align2::LEFT_TOP,
            self.example.title,
            FontId::proportional(15.5),
            colors.strong,
        );
        let (tag, tint) = match self.is_solved {
            true => ("SOLVED".to_owned(), color(palette.highlight)),
            false => (self.thumbnail.kind().to_uppercase(), colors.soon),
        };
        painter.text(
            text.right_top() + vec2(0.0, 3.0),
            egui::Align2::RIGHT_TOP,
            tag,
            FontId::proportional(10.5),
            tint,
        );
        let mut description = LayoutJob::simple(
            self.example.description.to_owned(),
            FontId::proportional(12.5),
            colors.faint,
            text.width(),
        );
        description.wrap.max_rows = 2;
        painter.galley(text.min + vec2(0.0, 23.0), painter.layout_job(description), colors.faint);

        let edge = if response.hovered() || response.has_focus() {
            Stroke::new(1.5, colors.soon)
        } else {
            Stroke::new(1.0, colors.line)
        };
        painter.rect_stroke(place, rounding, edge, StrokeKind::Inside);
        response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    }
}
