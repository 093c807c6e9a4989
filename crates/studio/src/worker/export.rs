//! Pictures of the view, or of a range of steps.

use std::path::{Path, PathBuf};

use ghostline_core::{
    Axis, Forecast, Ghosts, Progress, Rect, Theme, Timeline, View, World, text::counted, timeline,
};
use ghostline_files::disk;
use ghostline_render::{ImageFormat, ImageSize, RecordError, Recording};
use serde::{Deserialize, Serialize};

use crate::futures::{Fans, PinnedRecipe, draw_pinned};

/// A range of steps as still images is sampled down to this many files.
const MOST_STILLS: u64 = 1000;

/// The file that could not be written, and why.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", .0.display(), .1)]
pub struct ExportError(PathBuf, RecordError);

#[derive(Clone, Serialize, Deserialize)]
pub struct Export {
    /// Until the user says, an animation shows the range and a still image the present.
    pub is_range: Option<bool>,
    pub first: u64,
    pub last: u64,
    /// Pixels along the longer side.
    pub side: u32,
    pub with_future: bool,
    pub now: u64,
    /// `None` is the whole world.
    pub area: Option<Rect>,
    pub ghosts: Ghosts,
    pub speed: Option<f64>,
    pub theme: Theme,
    pub lap: Option<Lap>,
    /// Each fanned parameter with its values, and the steps that they look ahead.
    pub fans: (Vec<(String, Vec<String>)>, u32),
    pub pinned: Option<PinnedRecipe>,
}

/// How a world repeats, from some step on.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Lap {
    pub from: u64,
    pub period: u64,
    pub moves: bool,
}

impl Export {
    pub const EXTENSIONS: [&str; 5] = [".gif", ".png", ".svg", ".apng", ".html"];

    /// The files that exporting to `path` writes, each with its first step. A range of still
    /// images has the step in each name.
    pub fn files(&self, path: &Path) -> Vec<(u64, PathBuf)> {
        let (first, last) = self.steps(path);
        if !self.is_range(path) || !is_still(path) {
            return vec![(first, path.to_owned())];
        }
        let [stem, extension] =
            [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().display());
        let (digits, every) = (last.to_string().len(), (last - first) / MOST_STILLS + 1);
        let file =
            |step: u64| (step, path.with_file_name(format!("{stem}-{step:0digits$}.{extension}")));
        (first..=last).step_by(every as usize).map(file).collect()
    }

    /// Says what it wrote.
    pub fn write<W: World>(
        &self,
        mut timeline: Timeline<W>,
        path: &Path,
        progress: &Progress,
    ) -> Result<String, ExportError> {
        let unknown = || ExportError(path.to_owned(), RecordError::UnknownFormat);
        let format = ImageFormat::of(path).ok_or_else(unknown)?;
        let (files, mut frames) = (self.files(path), 0);
        let is_single = files.len() == 1;
        let (axes, reach) = &self.fans;
        let fans = || Fans::<W>::new(axes.iter().map(|(name, values)| Axis::new(name, values)));
        let has_ghosts = self.with_future && !fans().hide_the_ghosts_of(timeline.present());
        let options = self.options(path, has_ghosts);
        let options = if is_single { options.watched(progress) } else { options.steps(0) };
        let pinned = self.pinned_future(&timeline, progress);
        let others = |shown: &Timeline<W>, view: &View| {
            let mut fans = fans();
            fans.renew(shown, *reach);
            fans.forecasts()
                .for_each(|it| it.extend(|| self.with_future && !progress.is_cancelled()));
            let pinned =
                pinned.as_ref().map(|(present, forecast)| draw_pinned(present, forecast, view));
            fans.draw(view).under(pinned.unwrap_or_default())
        };
        for (done, (step, file)) in (0..).zip(&files) {
            timeline.seek_while(*step, |_| !progress.is_cancelled());
            timeline.check().map_err(|failure| ExportError(file.clone(), failure.into()))?;
            progress.report(done, files.len() as u64);
            let recorded = disk::save(file, |out| match progress.is_cancelled() {
                true => Err(RecordError::Cancelled),
                false => options.write_beside(timeline.fork(*step), &others, format, out),
            });
            frames += recorded.map_err(|error| ExportError(file.clone(), error))?.frames;
        }
        let first = files[0].1.display();
        Ok(match (is_single, frames) {
            (true, 1) => format!("Exported {first}"),
            (true, _) => format!("Exported {} to {first}", counted(frames, "frame")),
            (false, _) => format!("Exported {}, from {first} on", counted(frames, "picture")),
        })
    }

    pub fn is_range(&self, path: &Path) -> bool {
        self.is_range.unwrap_or(!is_still(path))
    }

    fn steps(&self, path: &Path) -> (u64, u64) {
        if self.is_range(path) {
            (self.first.min(self.last), self.first.max(self.last))
        } else {
            (self.now, self.now)
        }
    }

    fn pinned_future<W: World>(
        &self,
        own: &Timeline<W>,
        progress: &Progress,
    ) -> Option<(W, Forecast<W>)> {
        let (inputs, step, ghosts) = self.pinned.clone().filter(|_| self.with_future)?;
        let mut then =
            timeline::restore((own.first_step(), own.start().clone()), inputs, step, None)?;
        then.seek_while(step, |_| !progress.is_cancelled());
        let (present, mut forecast) = (then.present().clone(), Forecast::new(then, ghosts));
        forecast.extend(|| !progress.is_cancelled());
        Some((present, forecast))
    }

    fn options(&self, path: &Path, has_ghosts: bool) -> Recording {
        let (first, last) = self.steps(path);
        let mut options = Recording::new().theme(self.theme).size(ImageSize::LongerSide(self.side));
        // With no steps, a recording makes one period loop without a seam, and follows what moves.
        let lap = self
            .lap
            .filter(|lap| first >= lap.from && last - first == lap.period && !is_still(path));
        if lap.is_none() {
            options = options.steps(last - first);
        }
        if let Some(area) = self.area.filter(|_| lap.is_none_or(|lap| !lap.moves)) {
            options = options.area(area);
        }
        if let Some(speed) = self.speed {
            options = options.speed(speed);
        }
        if has_ghosts { options.future(self.ghosts) } else { options }
    }
}

fn is_still(path: &Path) -> bool {
    matches!(ImageFormat::of(path), Some(ImageFormat::Png | ImageFormat::Svg))
}
