//! The keywords of `World.record`.

use ghostline::{AnyWorld, GhostStyle, Ghosts, ImageSize, Recording, Rect, Theme, World};
use pyo3::prelude::*;

use crate::convert::refusal;

#[derive(FromPyObject)]
pub enum Size {
    #[pyo3(annotation = "int")]
    LongerSide(u32),
    #[pyo3(annotation = "tuple[int, int]")]
    Exactly([u32; 2]),
}

#[derive(FromPyObject)]
pub enum Curve {
    #[pyo3(annotation = "bool")]
    Switch(bool),
    #[pyo3(annotation = "str")]
    Named(String),
}

pub struct Options<'theme> {
    pub steps: Option<u64>,
    pub every: Option<u64>,
    pub max_steps: Option<u64>,
    pub speed: Option<f64>,
    pub size: Option<Size>,
    pub cell_size: Option<f64>,
    pub theme: &'theme str,
    pub caption: bool,
    pub view: Option<[f64; 4]>,
    pub grid: bool,
    pub future: bool,
    pub ghosts: Option<u32>,
    pub ghost_every: Option<u32>,
    pub curve: Option<Curve>,
}

impl Options<'_> {
    pub fn recording(&self, world: &AnyWorld) -> PyResult<Recording> {
        let theme = Theme::named(self.theme)
            .ok_or_else(|| refusal("expected the theme dark, light or classic"))?;
        let mut recording =
            Recording::new().theme(theme).size(self.size()?).caption(self.caption).grid(self.grid);
        if let Some(view @ [x, y, width, height]) = self.view {
            if !(view.iter().all(|it| it.is_finite()) && width > 0.0 && height > 0.0) {
                return Err(refusal("`view` is x, y, and a width and a height above 0"));
            }
            recording = recording.view(Rect::new(x, y, width, height), world);
        }
        if let Some(steps) = self.steps {
            recording = recording.steps(steps);
        }
        if let Some(every) = self.every {
            recording = recording.every(every);
        }
        if let Some(most) = self.max_steps {
            recording = recording.max_steps(most);
        }
        if let Some(speed) = self.speed {
            recording = recording.speed(speed);
        }
        if let Some(ghosts) = self.ghosts(world)? {
            recording = recording.future(ghosts);
        }
        Ok(recording)
    }

    fn size(&self) -> PyResult<ImageSize> {
        match (&self.size, self.cell_size) {
            (None, None) => Ok(ImageSize::Automatic),
            (Some(Size::LongerSide(side)), None) => Ok(ImageSize::LongerSide(*side)),
            (Some(Size::Exactly([width, height])), None) => Ok(ImageSize::Exactly(*width, *height)),
            (None, Some(pixels)) if pixels > 0.0 => Ok(ImageSize::Cell(pixels)),
            (None, Some(_)) => Err(refusal("`cell_size` must be more than 0")),
            (Some(_), Some(_)) => Err(refusal("give `size` or `cell_size`, not both")),
        }
    }

    fn ghosts(&self, world: &AnyWorld) -> PyResult<Option<Ghosts>> {
        let style = match &self.curve {
            None | Some(Curve::Switch(false)) => None,
            Some(Curve::Switch(true)) => Some(GhostStyle::Curve),
            Some(Curve::Named(name)) if name == "only" => Some(GhostStyle::Curve),
            Some(Curve::Named(name)) if name == "both" => Some(GhostStyle::Both),
            Some(Curve::Named(_)) => return Err(refusal(r#"`curve` is "only" or "both""#)),
        };
        if style.is_some() && world.positions().is_empty() {
            return Err(refusal("`curve`: this world has no paths to draw; use future=True"));
        }
        if self.ghost_every == Some(0) {
            return Err(refusal("`ghost_every` must be at least 1"));
        }
        let mut ghosts = world.ghosts();
        ghosts.count = self.ghosts.unwrap_or(ghosts.count);
        ghosts.every = self.ghost_every.unwrap_or(ghosts.every);
        ghosts.style = style.unwrap_or(ghosts.style);
        let is_wanted =
            self.future || self.ghosts.or(self.ghost_every).is_some() || style.is_some();
        Ok(is_wanted.then_some(ghosts))
    }
}
