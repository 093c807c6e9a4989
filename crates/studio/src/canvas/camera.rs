//! Which part of the world the canvas shows.

use egui::{Pos2, Vec2};
use ghostline_core::{Point, Rect, Stage, Theme, Transform, View};

/// Points that stay free around a fitted world.
const MARGIN: f64 = 18.0;
/// On a canvas with a side that is shorter than this, the margin shrinks to a few points.
const CRAMPED: f32 = 440.0;
/// The most points for a unit at which a world with no edges is fitted, which leaves room to draw.
const ROOMY_SCALE: f64 = 16.0;
/// How far out the camera goes in a world with no edges.
const FARTHEST_SCALE: f64 = 1e-19;
/// The share of the way to its subject that a following camera goes in a frame.
const EAGERNESS: f64 = 0.2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Fit,
    Follow,
    Free,
}

pub struct Camera {
    pub mode: Mode,
    pub screen: egui::Rect,
    pub stage: Stage,
    /// Whether a game's words are shown beside the canvas.
    pub has_banner: bool,
    center: Point,
    /// Points of the screen for a unit of the world.
    scale: f64,
    fitting_scale: f64,
}

/// All that it takes to paint a picture in its place.
#[derive(Clone, Copy, PartialEq)]
pub struct Lens {
    pub view: View,
    pub to_screen: Transform,
    pub y_up: bool,
}

impl Camera {
    pub fn new(stage: Stage) -> Self {
        let screen = egui::Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0));
        Self {
            mode: Mode::Fit,
            screen,
            stage,
            has_banner: false,
            center: Point::default(),
            scale: 1.0,
            fitting_scale: 1.0,
        }
    }

    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn lens(&self, theme: Theme) -> Lens {
        let mut view = self.stage.view(self.area(), self.scale, theme);
        view.has_banner = self.has_banner;
        Lens { view, to_screen: self.transform(), y_up: self.stage.y_up }
    }

    pub fn area(&self) -> Rect {
        let (width, height) = (
            f64::from(self.screen.width()) / self.scale,
            f64::from(self.screen.height()) / self.scale,
        );
        Rect::new(self.center.x - width / 2.0, self.center.y - height / 2.0, width, height)
    }

    pub fn on_screen(&self, point: Point) -> Pos2 {
        position(self.transform().apply(point))
    }

    pub fn rect_on_screen(&self, area: Rect) -> egui::Rect {
        egui::Rect::from_two_pos(self.on_screen(area.min), self.on_screen(area.max))
    }

    pub fn in_world(&self, at: Pos2) -> Point {
        let offset = at - self.screen.center();
        Point::new(
            self.center.x + f64::from(offset.x) / self.scale,
            self.center.y + f64::from(offset.y) / self.vertical_scale(),
        )
    }

    /// Shows all of `area`, clear of a strip of `footer` points.
    pub fn fit(&mut self, area: Rect, footer: f32) {
        let margin = if self.screen.size().min_elem() < CRAMPED { 3.0 } else { MARGIN };
        let room = |side: f32| (f64::from(side) - 2.0 * margin).max(1.0);
        let scale = (room(self.screen.width()) / area.width())
            .min(room(self.screen.height() - footer) / area.height());
        let scale = if self.stage.is_open { scale.min(ROOMY_SCALE) } else { scale };
        // Small cells look even only at whole points.
        let is_cells = self.stage.area.is_some() && self.stage.scale.is_none();
        self.set_fitting(area, if is_cells && scale >= 3.0 { scale.floor() } else { scale });
        self.center.y += f64::from(footer) / 2.0 / self.vertical_scale();
    }

    /// Fills the screen with `area` as far as its shape allows, with no margin.
    pub fn frame(&mut self, area: Rect) {
        let size = self.screen.size();
        self.set_fitting(
            area,
            (f64::from(size.x) / area.width()).min(f64::from(size.y) / area.height()),
        );
    }

    pub fn pan(&mut self, by: Vec2) {
        self.center = self.in_world(self.screen.center() - by);
        self.mode = Mode::Free;
    }

    /// What is under `pivot` stays there, unless the camera is following something.
    pub fn zoom(&mut self, factor: f64, pivot: Pos2) {
        let held = self.in_world(pivot);
        let farthest = if self.stage.is_open {
            FARTHEST_SCALE.min(self.fitting_scale)
        } else {
            self.fitting_scale / 64.0
        };
        self.scale = (self.scale * factor).clamp(farthest, (self.fitting_scale * 64.0).max(128.0));
        if self.mode != Mode::Follow {
            self.pan(pivot - self.on_screen(held));
        }
    }

    /// Moves towards `subject`, and says whether there is further to go.
    pub fn follow(&mut self, subject: Point) -> bool {
        let (across, down) = (subject.x - self.center.x, subject.y - self.center.y);
        let points = across.abs().max(down.abs()) * self.scale;
        // However fast the subject is, it stays well within the canvas.
        let leash = f64::from(self.screen.size().min_elem()) / 4.0;
        let share = if points < 0.5 { 1.0 } else { EAGERNESS.max(1.0 - leash / points) };
        let before = self.center;
        self.center = Point::new(before.x + share * across, before.y + share * down);
        self.center != before
    }

    fn set_fitting(&mut self, area: Rect, scale: f64) {
        self.center = area.center();
        self.scale = if scale.is_normal() { scale.abs() } else { 1.0 };
        self.fitting_scale = self.scale;
    }

    fn vertical_scale(&self) -> f64 {
        if self.stage.y_up { -self.scale } else { self.scale }
    }

    fn transform(&self) -> Transform {
        let middle = self.screen.center();
        Transform::translate(-self.center.x, -self.center.y)
            .then(Transform::scale(self.scale, self.vertical_scale()))
            .then(Transform::translate(middle.x.into(), middle.y.into()))
    }
}

pub fn position(point: Point) -> Pos2 {
    Pos2::new(point.x as f32, point.y as f32)
}
