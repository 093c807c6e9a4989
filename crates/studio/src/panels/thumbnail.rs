//! The picture on a card of the gallery. It takes steps, so it is worked out in the background.

use std::sync::Arc;

use egui::{Align2, CornerRadius, FontId, Painter, Rect, vec2};
use ghostline_core::kind::Example;
use ghostline_core::{Forecast, Palette, Progress, Theme, Timeline, World};
use ghostline_files::Library;

use crate::canvas::{Camera, Layer};
use crate::controls::color;
use crate::job::Job;

/// An example at the step where it looks most like itself, and its ghosts from there.
type Pose<W> = (W, Forecast<W>);

pub struct Thumbnail<W> {
    example: &'static Example,
    /// Taken when the card is first seen, since most cards are never scrolled to.
    library: Option<Arc<dyn Library<W>>>,
    job: Option<Job<Option<Pose<W>>>>,
    shown: Option<Pose<W>>,
    listing: Option<String>,
    layer: Layer,
}

impl<W: World + Send + 'static> Thumbnail<W> {
    pub fn new(example: &'static Example, library: Arc<dyn Library<W>>) -> Self {
        let listing = library.listing(example);
        let library = listing.is_none().then_some(library);
        Self { example, library, job: None, shown: None, listing, layer: Layer::default() }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// The name of the example's kind of world, once that is known.
    pub fn kind(&self) -> &'static str {
        self.shown.as_ref().map_or("", |(state, _)| state.name())
    }

    /// Fills `place`, and gives the colours that it has used.
    pub fn paint(
        &mut self,
        painter: &Painter,
        place: Rect,
        corners: CornerRadius,
        theme: Theme,
    ) -> Palette {
        self.update(painter.ctx());
        let stage = self.shown.as_ref().map(|(state, _)| state.stage()).unwrap_or_default();
        let mut camera = Camera::new(stage);
        camera.screen = place.shrink(10.0);
        camera.frame(stage.area.unwrap_or(camera.area()));
        let lens = camera.lens(theme);
        painter.rect_filled(place, corners, color(lens.view.palette.background));
        if let Some((state, forecast)) = &self.shown {
            self.layer.paint(&painter.with_clip_rect(place.shrink(4.0)), lens, 0, |view| {
                stage.stack(forecast.draw(state, view), state.draw(view))
            });
        }
        if let Some(listing) = &self.listing {
            let ink = color(lens.view.palette.soon.mix(lens.view.palette.ink, 0.5));
            let (corner, font) = (place.min + vec2(14.0, 12.0), FontId::monospace(11.5));
            painter.with_clip_rect(place.shrink(10.0)).text(
                corner,
                Align2::LEFT_TOP,
                listing,
                font,
                ink,
            );
        }
        lens.view.palette
    }

    fn update(&mut self, context: &egui::Context) {
        if let Some(library) = self.library.take() {
            let example = self.example;
            self.job =
                Some(Job::start(context, move |progress| pose(example, &*library, progress)));
        }
        if let Some(shown) = self.job.as_mut().and_then(Job::poll) {
            (self.shown, self.job) = (shown, None);
        }
    }
}

fn pose<W: World>(
    example: &Example,
    library: &dyn Library<W>,
    progress: &Progress,
) -> Option<Pose<W>> {
    let mut state = library.open(example.name.as_ref()).ok()?.timeline.present().clone();
    state.advance(example.thumbnail_step);
    let mut forecast = Forecast::new(Timeline::new(state.clone()).with_memory(0), state.ghosts());
    forecast.extend(|| !progress.is_cancelled());
    Some((state, forecast))
}
