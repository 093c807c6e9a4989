//! What the canvas shows, from the ground up, and where its camera goes.

use egui::{Painter, Stroke, StrokeKind, Vec2, emath::GuiRounding};
use ghostline_core::{Color, Lattice, Picture, Point, Rect, Theme, World, waiting};

use super::camera::Lens;
use super::{Camera, Canvas, Layer, Mode, Overlays};
use crate::controls::color;
use crate::futures::draw_pinned;
use crate::time::{Lookahead, Session};

/// How faintly the future from before an edit of the code is shown.
const FORMER_OPACITY: f64 = 0.6;
/// Points at the foot of the canvas that a fitted world leaves to the key help.
const FOOTER: f32 = 22.0;
/// How many times as large as a world with no edges its fitted area may get.
const SLACK: f64 = 5.0;

#[derive(Default)]
pub struct Scene {
    pinned: Layer,
    future: Layer,
    fan: Layer,
    preview: Layer,
    present: Layer,
    /// What the world shows for the pointer, and the place, version and count of changes that it was drawn for.
    pointed: (Layer, Option<(Point, u64)>, u64),
    /// All that a world with no area of its own has drawn, and the versions that were last added to it.
    seen: Option<(Rect, Option<[u64; 2]>)>,
    /// The areas that a world with no edges has lately been in.
    roamed: Option<Rect>,
}

impl Scene {
    /// Fits the camera to the world or lets it follow the action, and says whether it is still on its way.
    pub fn move_camera<W: World + Send + 'static>(
        &mut self,
        camera: &mut Camera,
        session: &Session<W>,
        lookahead: &Lookahead<W>,
    ) -> bool {
        let game = session.present().abilities().game();
        (camera.stage, camera.has_banner) = (session.present().stage(), game.is_some());
        camera.stage.area = game.map(|game| game.area).or(camera.stage.area);
        match camera.mode {
            Mode::Fit => {
                let area = match camera.stage.area {
                    Some(area) if camera.stage.is_open => Some(self.roamed(area)),
                    area => area.or_else(|| self.seen(session, lookahead)),
                };
                camera.fit(area.unwrap_or(Rect::new(-1.0, -1.0, 2.0, 2.0)), FOOTER);
                false
            }
            Mode::Follow => {
                session.present().focus().is_some_and(|focus| camera.follow(focus.center()))
            }
            Mode::Free => false,
        }
    }

    pub fn paint<W: World + Send + 'static>(
        &mut self,
        painter: &Painter,
        canvas: &Canvas,
        session: &Session<W>,
        (lookahead, overlays): (&Lookahead<W>, &mut Overlays<W>),
        theme: Theme,
    ) {
        let (lens, shown) = (canvas.camera.lens(theme), session.shown().present());
        ground(painter, &canvas.camera, lens);
        let present = session.preview_base().unwrap_or(shown);
        if canvas.camera.stage.is_opaque {
            self.present.paint(painter, lens, session.version(), |view| present.draw(view));
        }
        self.fan.paint(painter, lens, lookahead.fans.version, |view| lookahead.fans.draw(view));
        if let Some(pinned) = &lookahead.pinned {
            self.pinned.paint(painter, lens, pinned.version, |view| {
                let opacity = if pinned.is_former { FORMER_OPACITY } else { 1.0 };
                draw_pinned(&pinned.present, &pinned.forecast, view).faded(opacity)
            });
        }
        if let Some(forecast) = lookahead.forecast() {
            self.future
                .paint(painter, lens, lookahead.version(), |view| forecast.draw(shown, view));
        }
        // What a preview adds is all of it that shows from under its base.
        if session.preview_base().is_some() {
            let mut lens = recolorable(lens);
            lens.view.palette.ink = lens.view.palette.highlight;
            self.preview.paint(painter, lens, session.version(), |view| shown.draw(view));
        }
        if !canvas.camera.stage.is_opaque {
            self.present.paint(painter, lens, session.version(), |view| present.draw(view));
        }
        overlays.paint(painter, lens, present, session.version());
        if let Some(at) = canvas.aim {
            let (layer, drawn_for, changes) = &mut self.pointed;
            *changes += u64::from(drawn_for.replace((at, session.version())) != *drawn_for);
            layer.paint(painter, lens, *changes, |view| present.abilities().pointed_at(at, view));
        }
        marks(painter, canvas, lens, session.present());
    }

    pub fn forget_extent(&mut self) {
        (self.seen, self.roamed) = (None, None);
    }

    /// It only grows, so that the camera does not tremble, until most of it is left empty.
    fn roamed(&mut self, area: Rect) -> Rect {
        let side = |area: Rect| area.width().max(area.height());
        let both = self.roamed.map_or(area, |roamed| roamed.union(area));
        *self.roamed.insert(if side(both) > SLACK * side(area) { area } else { both })
    }

    fn seen<W: World + Send + 'static>(
        &mut self,
        session: &Session<W>,
        lookahead: &Lookahead<W>,
    ) -> Option<Rect> {
        let (world, versions) = (session.present(), [session.version(), lookahead.version()]);
        if self.seen.is_none_or(|(_, seen)| seen != Some(versions)) {
            let everything =
                world.stage().view(Rect::new(-1e12, -1e12, 2e12, 2e12), 100.0, Theme::Dark);
            let (drawn, is_final) = waiting::attempt(|| {
                let future =
                    lookahead.forecast().map_or(Picture::blank(), |it| it.draw(world, &everything));
                future.under(world.draw(&everything)).bounds()
            });
            self.seen = drawn
                .into_iter()
                .chain(self.seen.map(|(area, _)| area))
                .reduce(Rect::union)
                .map(|area| (area, is_final.then_some(versions)));
        }
        self.seen.map(|(area, _)| area)
    }
}

/// A classic look may have colours of its own, which pay no heed to the palette.
fn recolorable(mut lens: Lens) -> Lens {
    if lens.view.theme == Theme::Classic {
        lens.view.theme = Theme::Dark;
    }
    lens
}

/// The world's own area stands out a little from what is around it.
fn ground(painter: &Painter, camera: &Camera, lens: Lens) {
    let (background, ink) = (lens.view.palette.background, lens.view.palette.ink);
    let Some(area) = camera.stage.area.filter(|_| !camera.stage.is_open) else {
        painter.rect_filled(camera.screen, 0.0, color(background));
        return;
    };
    let is_dark = background.rgba()[1] < 128;
    painter.rect_filled(
        camera.screen,
        0.0,
        color(background.mix(Color::BLACK, if is_dark { 0.3 } else { 0.045 })),
    );
    let own = camera.rect_on_screen(area).intersect(camera.screen.expand(4.0));
    if own.is_positive() {
        let edge = Stroke::new(1.0, color(background.mix(ink, 0.12)));
        painter.rect(own, 0.0, color(background), edge, StrokeKind::Outside);
    }
}

fn marks(painter: &Painter, canvas: &Canvas, lens: Lens, world: &impl World) {
    let accent = lens.view.palette.highlight;
    if let Some(selection) = &canvas.hand.selection {
        let whole = selection.area;
        let has_come_round = |part: &Rect| whole.union(*part) != whole;
        for area in
            world.abilities().parts_of(whole).into_iter().filter(has_come_round).chain([whole])
        {
            let (fill, edge) = (color(accent.faded(0.14)), Stroke::new(1.5, color(accent)));
            match canvas.hand.lattice {
                Lattice::Square => {
                    let area = canvas
                        .camera
                        .rect_on_screen(area)
                        .intersect(canvas.camera.screen.expand(4.0));
                    painter.rect(area, 0.0, fill, edge, StrokeKind::Outside)
                }
                slanted => {
                    let corners =
                        area.corners().map(|it| canvas.camera.on_screen(slanted.drawn(it)));
                    painter.add(egui::Shape::convex_polygon(corners.into(), fill, edge))
                }
            };
        }
    }
    if let stroke @ [_, ..] = canvas.hand.held_back() {
        let points =
            stroke.iter().map(|&point| canvas.camera.on_screen(canvas.hand.lattice.drawn(point)));
        painter.line(points.collect(), Stroke::new(3.0, color(accent)));
    }
    if let Some(at) = canvas.crosshair() {
        let (at, stroke) =
            (at.round_to_pixel_center(painter.pixels_per_point()), Stroke::new(2.0, color(accent)));
        for arm in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
            painter.line_segment([at + 4.0 * arm, at + 14.0 * arm], stroke);
        }
    }
}
