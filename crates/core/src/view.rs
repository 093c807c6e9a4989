use crate::{Lattice, Palette, Picture, Rect, Theme, Transform};

/// How a world wants to be shown. The default suits a world that says nothing: y points down, and
/// the frame fits whatever is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Stage {
    /// The part of the plane to show, or `None` for whatever is drawn.
    pub area: Option<Rect>,
    /// Whether the world has no edges, so that `area` is only where things are at present.
    pub is_open: bool,
    /// Whether the present covers all of its area, so that ghosts go over it and not under it.
    pub is_opaque: bool,
    /// Whether y points up.
    pub y_up: bool,
    /// The world's own pixels per unit, or `None` to fit a comfortable size.
    pub scale: Option<f64>,
    /// Steps a second at normal speed.
    pub speed: f64,
    /// The most steps a second that are worth offering.
    pub top_speed: f64,
    /// The colours of [`Theme::Classic`].
    pub classic: Palette,
    /// Whether a step may take far longer than the world's size suggests, as one in Python does. A search
    /// for its fate then looks less far, unless it is told how far to look.
    #[doc(hidden)]
    pub has_slow_steps: bool,
    /// How the coordinates of its inputs lie in its picture.
    #[doc(hidden)]
    pub lattice: Lattice,
    /// From its picture to the coordinates of a map, if it shows a real place.
    #[doc(hidden)]
    pub georeference: Option<Transform>,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            area: None,
            is_open: false,
            is_opaque: false,
            y_up: false,
            scale: None,
            speed: 25.0,
            top_speed: 1e5,
            classic: Palette::LIGHT,
            has_slow_steps: false,
            lattice: Lattice::Square,
            georeference: None,
        }
    }
}

impl Stage {
    /// A stage that shows `area`.
    pub fn new(area: Rect) -> Self {
        Self { area: Some(area), ..Self::default() }
    }

    /// Says that the world goes on past its area, which may change with every step.
    pub fn open(self) -> Self {
        Self { is_open: true, ..self }
    }

    /// Says that the present would hide any ghost under it.
    pub fn opaque(self) -> Self {
        Self { is_opaque: true, ..self }
    }

    /// Stacks the pictures of the future and the present, so that both can be seen.
    #[doc(hidden)]
    pub fn stack(&self, future: Picture, present: Picture) -> Picture {
        if self.is_opaque { present.under(future) } else { future.under(present) }
    }

    /// Makes y point up.
    pub fn y_up(self) -> Self {
        Self { y_up: true, ..self }
    }

    /// Sets the pixels per unit.
    pub fn scale(self, scale: f64) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// Sets the steps a second.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Sets the most steps a second, for a world that can [jump](crate::World::advance_while).
    pub fn top_speed(self, top_speed: f64) -> Self {
        Self { top_speed, ..self }
    }

    /// Whether the world goes a long way in one piece of work, which it can break off and take up again.
    /// Such a journey must not be cut into short ones, which together would cost far more.
    #[doc(hidden)]
    pub fn jumps(&self) -> bool {
        self.top_speed > Self::default().top_speed
    }

    /// Sets the classic colours.
    pub fn classic(self, classic: Palette) -> Self {
        Self { classic, ..self }
    }

    /// A view of `area` of this stage, at `scale` pixels per unit.
    pub fn view(&self, area: Rect, scale: f64, theme: Theme) -> View {
        let palette = match theme {
            Theme::Dark => Palette::DARK,
            Theme::Light => Palette::LIGHT,
            Theme::Classic => self.classic,
        };
        View { area, scale, theme, palette, has_banner: false }
    }
}

/// What a viewer can see. A world may leave out what lies beyond it or is finer than a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The visible part of the plane.
    pub area: Rect,
    /// Pixels per unit.
    pub scale: f64,
    /// The chosen theme.
    pub theme: Theme,
    /// That theme's colours.
    pub palette: Palette,
    /// Whether the viewer shows a game's title and hint by itself, so that the picture need not.
    #[doc(hidden)]
    pub has_banner: bool,
}
