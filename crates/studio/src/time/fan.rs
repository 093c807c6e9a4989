//! The futures for a range of one parameter's values, side by side.

use ghostline_core::{
    Axis, Color, Forecast, GhostStyle, Ghosts, Input, Parameter, Picture, Theme, Value, View, World,
};

use super::Session;

const VARIANTS: usize = 9;

pub struct Fan<W> {
    /// The parameter and its values. They stay as they are when one of them is taken.
    axis: Axis,
    pub variants: Vec<Variant<W>>,
    /// The session's version and the reach that the variants are for.
    made_for: Option<(u64, u32)>,
    /// Rises whenever there is something else to draw.
    pub version: u64,
}

/// The future under one value.
pub struct Variant<W> {
    pub value: String,
    pub color: Color,
    pub input: Input,
    present: W,
    forecast: Forecast<W>,
}

impl<W: World> Fan<W> {
    /// `None` unless the parameter is a number. Its versions go on from those of a `former` one.
    pub fn new(parameter: &Parameter, present: &Value, former: Option<&Self>) -> Option<Self> {
        let axis = Axis::across(parameter, present, VARIANTS)?;
        Some(Self {
            axis,
            variants: Vec::new(),
            made_for: None,
            version: former.map_or(0, |it| it.version + 1),
        })
    }

    pub fn name(&self) -> &str {
        self.axis.name()
    }

    pub fn is_complete(&self) -> bool {
        self.made_for.is_some()
            && self.variants.iter().all(|variant| variant.forecast.is_complete())
    }

    /// The variants' forecasts, for somebody to extend.
    pub fn forecasts(&mut self) -> impl Iterator<Item = &mut Forecast<W>> {
        self.variants.iter_mut().map(|variant| &mut variant.forecast)
    }

    /// Starts anew if `session` has changed. What moves leaves a curve, and anything else one ghost at `reach`.
    pub fn update(&mut self, session: &Session<W>, reach: u32) {
        if self.made_for.replace((session.version(), reach)) != Some((session.version(), reach)) {
            let shown = session.shown();
            let ghosts = match shown.present().positions().is_empty() {
                true => Ghosts::new(1, reach),
                false => {
                    Ghosts::new(reach.min(20), reach / reach.clamp(1, 20)).style(GhostStyle::Curve)
                }
            };
            let last = (self.axis.values().len() - 1).max(1) as f64;
            let variant = |(index, value): (usize, &String)| {
                let (mut timeline, input) =
                    (shown.fork(shown.step()), Input::set(self.name(), value));
                timeline.apply(input.clone()).ok()?;
                let (color, present) =
                    (Color::ramp(index as f64 / last), timeline.present().clone());
                Some(Variant {
                    value: value.clone(),
                    color,
                    input,
                    present,
                    forecast: Forecast::new(timeline, ghosts),
                })
            };
            self.variants = self.axis.values().iter().enumerate().filter_map(variant).collect();
            self.version += 1;
        }
    }

    /// The least value lies on top, since it mostly covers least.
    pub fn draw(&self, view: &View) -> Picture {
        self.variants.iter().rev().map(|variant| variant.draw(view)).collect()
    }
}

impl<W: World> Variant<W> {
    pub fn wins(&self) -> bool {
        self.forecast.states().any(|(ghost, _)| ghost.wins)
    }

    pub fn draw(&self, view: &View) -> Picture {
        let mut view = *view;
        // A classic look may have colours of its own, which pay no heed to the palette.
        view.theme = if view.theme == Theme::Classic { Theme::Light } else { view.theme };
        let palette = &mut view.palette;
        (palette.soon, palette.late, palette.highlight) = (self.color, self.color, self.color);
        if !self.present.positions().is_empty() {
            return self.forecast.draw(&self.present, &view);
        }
        let states = self.forecast.states().map(|(mut ghost, state)| {
            ghost.distance = 0.0;
            (ghost, state.clone())
        });
        self.present.draw_ghosts(states, &view)
    }
}
