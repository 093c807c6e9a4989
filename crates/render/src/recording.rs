use std::io::Write;
use std::path::{Path, PathBuf};

use ghostline_core::{
    Budget, Failure, Fate, Ghosts, Picture, Progress, Rect, Theme, Timeline, Transform, World,
};

use crate::{
    ImageSize, RecordError, gif,
    page::PageWriter,
    pixels::Canvas,
    plan::Plan,
    png::PngWriter,
    scene::{OtherFutures, Scene},
    svg,
};

/// What a recording is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// An animation that loops.
    Gif,
    /// An animation that loops, in full colour.
    Apng,
    /// One moment.
    Png,
    /// One moment, as shapes.
    Svg,
    /// A web page that plays an animation, with a scrubber and a plot.
    Html,
}

impl ImageFormat {
    /// The format that the extension of `path` names, in any letter case. A further `.gz` is passed over.
    pub fn of(path: &Path) -> Option<Self> {
        let is_gzip = path.extension()?.eq_ignore_ascii_case("gz");
        let path = if is_gzip { Path::new(path.file_stem()?) } else { path };
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gif" => Some(Self::Gif),
            "apng" => Some(Self::Apng),
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    /// Where a GIS looks for the place of the image at `path`, if it could show such an image at all.
    #[doc(hidden)]
    pub fn world_file_of(path: &Path) -> Option<PathBuf> {
        let extension = path.extension()?.to_ascii_lowercase();
        let own = [("png", "pgw"), ("gif", "gfw")].into_iter().find(|it| extension == it.0)?;
        Some(path.with_extension(own.1))
    }
}

/// How to record. With no options an animation runs up to the fate, and a still image shows the fate.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Recording {
    pub(crate) steps: Option<u64>,
    pub(crate) every: Option<u64>,
    pub(crate) speed: Option<f64>,
    pub(crate) ghosts: Option<Ghosts>,
    pub(crate) area: Option<Rect>,
    pub(crate) size: ImageSize,
    pub(crate) theme: Theme,
    pub(crate) caption: bool,
    pub(crate) grid: bool,
    max_steps: Option<u64>,
    pub(crate) progress: Progress,
}

/// What was recorded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recorded {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// How many frames there are.
    pub frames: u64,
    /// The step of the last one, unless it shows a fate from a closed form alone.
    pub last_step: Option<u64>,
    /// The fate, if the recording looked for it.
    pub fate: Option<Fate<()>>,
    /// The failure at which the ghosts of the last frame end, if they meet one.
    pub failure_ahead: Option<Failure>,
    /// From pixels to the coordinates of a map, if it shows a real place.
    georeference: Option<Transform>,
}

impl Recorded {
    /// What the user should know, and cannot see in it.
    #[doc(hidden)]
    pub fn notice(&self) -> Option<String> {
        self.failure_ahead.as_ref().map(|failure| format!("the ghosts stop at {failure}"))
    }

    /// The text of its world file, if it shows a real place. That gives the middle of the first pixel.
    #[doc(hidden)]
    pub fn world_file(&self) -> Option<String> {
        let numbers = Transform::translate(0.5, 0.5).then(self.georeference?).matrix();
        Some(numbers.map(|number| format!("{}\n", number + 0.0)).concat())
    }
}

impl Recording {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records the present and the next `steps` steps. A still image shows the last of them.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Takes a frame every `steps` steps, instead of sampling a long run down to 600 frames.
    pub fn every(self, steps: u64) -> Self {
        Self { every: Some(steps), ..self }
    }

    /// Plays at this many steps a second.
    pub fn speed(self, steps_per_second: f64) -> Self {
        Self { speed: Some(steps_per_second), ..self }
    }

    /// Adds the future, usually as the world's own [`ghosts`](World::ghosts). A still image then
    /// shows the present, unless steps are given.
    pub fn future(self, ghosts: Ghosts) -> Self {
        Self { ghosts: Some(ghosts), ..self }
    }

    /// Shows this part of the plane, instead of the whole world.
    pub fn area(self, area: Rect) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Like [`area`](Self::area), for one that a user has typed in the coordinates of the inputs of `world`.
    #[doc(hidden)]
    pub fn view(self, typed: Rect, world: &impl World) -> Self {
        let mut corners = [typed.min, typed.max];
        world.abilities().place(&mut corners);
        self.area(world.stage().lattice.area_of(Rect::around(corners).unwrap_or(typed)))
    }

    /// Sets the size.
    pub fn size(self, size: ImageSize) -> Self {
        Self { size, ..self }
    }

    /// Sets the colours.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Adds a line with the step and the measures.
    pub fn caption(self, caption: bool) -> Self {
        Self { caption, ..self }
    }

    /// Adds faint lines between the cells, or between every ten or hundred units where those are small.
    pub fn grid(self, grid: bool) -> Self {
        Self { grid, ..self }
    }

    /// Looks this far for the fate, instead of a million steps, or fewer for a large world.
    pub fn max_steps(self, steps: u64) -> Self {
        Self { max_steps: Some(steps), ..self }
    }

    /// Reports to `progress`, and ends in [`RecordError::Cancelled`] if that is cancelled.
    pub fn watched(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    /// Records a world, or a timeline from its present on. Each frame goes to `out` as it is made.
    pub fn write<W: World>(
        &self,
        world: impl Into<Timeline<W>>,
        format: ImageFormat,
        out: impl Write,
    ) -> Result<Recorded, RecordError> {
        self.write_beside(world.into(), &|_, _| Picture::blank(), format, out)
    }

    /// Like [`write`](Self::write), with `others` in each frame.
    #[doc(hidden)]
    pub fn write_beside<W: World>(
        &self,
        timeline: Timeline<W>,
        others: OtherFutures<'_, W>,
        format: ImageFormat,
        out: impl Write,
    ) -> Result<Recorded, RecordError> {
        if self.every == Some(0) {
            return Err(RecordError::NotPositive("steps between frames"));
        }
        if self.speed.is_some_and(|speed| !(speed > 0.0 && speed.is_finite())) {
            return Err(RecordError::NotPositive("speed"));
        }
        // A recording only ever goes forward, so it has no use for keyframes.
        let timeline = timeline.with_memory(0);
        match format {
            ImageFormat::Gif | ImageFormat::Apng | ImageFormat::Html => {
                self.animation(timeline, others, format, out)
            }
            ImageFormat::Png | ImageFormat::Svg => self.still(timeline, others, format, out),
        }
    }

    /// The area that frames at each of `steps` would show, so that stills can be given one camera.
    #[doc(hidden)]
    pub fn area_at<W: World>(
        &self,
        timeline: &Timeline<W>,
        steps: impl IntoIterator<Item = u64>,
    ) -> Result<Rect, RecordError> {
        Ok(Scene::new(timeline, steps, None, self)?.camera.view.area)
    }

    fn still<W: World>(
        &self,
        mut timeline: Timeline<W>,
        others: OtherFutures<'_, W>,
        format: ImageFormat,
        out: impl Write,
    ) -> Result<Recorded, RecordError> {
        // Limits are checked before the long part.
        Scene::new(&timeline, [timeline.step()], None, self)?;
        let mut fate = None;
        match (self.steps, self.ghosts) {
            (Some(steps), _) => {
                timeline.seek_watched(timeline.step().saturating_add(steps), &self.progress)
            }
            (None, None) => {
                fate = Some(timeline.seek_fate(&self.budget(timeline.present())).map(drop))
            }
            (None, Some(_)) => {}
        }
        self.go_on()?;
        timeline.check()?;
        let scene = Scene::new(&timeline, [timeline.step()], fate.as_ref(), self)?;
        let (camera, picture) = (scene.camera, scene.picture(&timeline, others));
        // A world may find its fault only in being drawn.
        timeline.check()?;
        if format == ImageFormat::Svg {
            svg::write(&picture, &camera, out)?;
        } else {
            let mut png = PngWriter::new(out, camera.width, camera.height, None)?;
            png.frame(Canvas::new(camera)?.paint(&picture), 0.0)?;
            png.finish()?;
        }
        Ok(Recorded {
            width: camera.width,
            height: camera.height,
            frames: 1,
            last_step: fate.as_ref().map_or(Some(timeline.step()), |fate| fate.step),
            fate,
            failure_ahead: self.failure_ahead(&timeline),
            georeference: camera.georeference,
        })
    }

    fn animation<W: World>(
        &self,
        mut timeline: Timeline<W>,
        others: OtherFutures<'_, W>,
        format: ImageFormat,
        out: impl Write,
    ) -> Result<Recorded, RecordError> {
        Scene::new(&timeline, [timeline.step()], None, self)?;
        let (plan, fate) = Plan::new(&timeline, self)?;
        let scene =
            Scene::new(&timeline, plan.frames().map(|(step, _)| step), fate.as_ref(), self)?;
        let (width, height) = (scene.camera.width, scene.camera.height);
        let frames = (0..).zip(plan.frames());
        let draw = |timeline: &mut Timeline<W>, (done, (step, seconds))| {
            self.progress.report(done, plan.frames);
            self.seek(timeline, step)?;
            let picture = scene.picture(timeline, others);
            timeline.check()?;
            Ok((picture, seconds))
        };
        if format == ImageFormat::Gif {
            gif::write(out, scene.camera, frames.map(|frame| draw(&mut timeline, frame)))?;
        } else if format == ImageFormat::Html {
            let mut page = PageWriter::new(out, scene.camera, timeline.present(), fate.as_ref())?;
            for frame in frames {
                let (picture, seconds) = draw(&mut timeline, frame)?;
                page.frame(&picture, seconds, &timeline)?;
            }
            page.finish()?;
        } else {
            let mut canvas = Canvas::new(scene.camera)?;
            let mut png = PngWriter::new(out, width, height, Some(plan.frames as u32))?;
            for frame in frames {
                let (picture, seconds) = draw(&mut timeline, frame)?;
                png.frame(canvas.paint(&picture), seconds)?;
            }
            png.finish()?;
        }
        let (last_step, georeference) = (Some(timeline.step()), scene.camera.georeference);
        let failure_ahead = self.failure_ahead(&timeline);
        Ok(Recorded {
            width,
            height,
            frames: plan.frames,
            last_step,
            fate,
            failure_ahead,
            georeference,
        })
    }

    /// Ghosts simply end at a failure, so a picture alone would not tell of it.
    fn failure_ahead(&self, timeline: &Timeline<impl World>) -> Option<Failure> {
        let farthest = self.ghosts?.reach();
        let mut scout = timeline.fork(timeline.step());
        scout.seek_while(timeline.step().saturating_add(farthest), |_| {
            !self.progress.is_cancelled()
        });
        scout.failure()
    }

    pub(crate) fn budget(&self, world: &impl World) -> Budget {
        // A step takes time in proportion to a world's size, so this comes to some seconds.
        let by_size = (1 << 36) / world.footprint().max(1) as u64;
        let affordable = if world.stage().has_slow_steps { 0 } else { by_size };
        let affordable = affordable.clamp(1_000, Budget::default().steps);
        Budget::steps(self.max_steps.unwrap_or(affordable)).watched(&self.progress)
    }

    pub(crate) fn seek(
        &self,
        timeline: &mut Timeline<impl World>,
        step: u64,
    ) -> Result<(), RecordError> {
        timeline.seek_while(step, |_| !self.progress.is_cancelled());
        timeline.check()?;
        self.go_on()
    }

    fn go_on(&self) -> Result<(), RecordError> {
        if self.progress.is_cancelled() { Err(RecordError::Cancelled) } else { Ok(()) }
    }
}
