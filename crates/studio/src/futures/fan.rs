//! The futures for a range of one parameter's values, side by side.

use ghostline_core::solve::Span;
use ghostline_core::{
    Axis, Color, Forecast, GhostStyle, Ghosts, Input, Parameter, Picture, Theme, Timeline, Value,
    View, World,
};

const VARIANTS: usize = 9;
/// A ghost has two coordinates, so two parameters can steer it anywhere.
const MOST_FANS: usize = 2;
/// A drag needs no finer values than this many in a range, and they still fit their fields.
const STEERED_PARTS: f64 = 1e5;
/// The rest of the ramp is yellow, which is too like the amber of a pinned future.
const RAMP_USED: f64 = 0.75;

/// The parameters that are fanned, each with the others as they are.
pub struct Fans<W> {
    all: Vec<Fan<W>>,
    /// The session's version and the reach that the variants are for.
    made_for: Option<(u64, u32)>,
    /// Rises whenever there is something else to draw.
    pub version: u64,
}

pub struct Fan<W> {
    /// The parameter and its values. They stay as they are when one of them is taken.
    pub axis: Axis,
    pub variants: Vec<Variant<W>>,
}

/// The future under one value.
pub struct Variant<W> {
    pub value: String,
    pub color: Color,
    pub input: Input,
    present: W,
    forecast: Forecast<W>,
}

impl<W: World> Fans<W> {
    pub fn new(axes: impl IntoIterator<Item = Axis>) -> Self {
        let all = axes.into_iter().map(|axis| Fan { axis, variants: Vec::new() }).collect();
        Self { all, made_for: None, version: 0 }
    }

    pub fn all(&self) -> &[Fan<W>] {
        &self.all
    }

    pub fn of(&self, name: &str) -> Option<&Fan<W>> {
        self.all.iter().find(|fan| fan.axis.name() == name)
    }

    /// Only a number can be fanned. One too many takes the place of the oldest.
    pub fn toggle(&mut self, parameter: &Parameter, present: &Value) {
        if self.all.extract_if(.., |fan| fan.axis.name() == parameter.name).count() == 0 {
            let axis = Axis::across(parameter, present, VARIANTS);
            self.all.extend(axis.map(|axis| Fan { axis, variants: Vec::new() }));
            self.all.drain(..self.all.len().saturating_sub(MOST_FANS));
        }
        (self.made_for, self.version) = (None, self.version + 1);
    }

    /// Whether they take the place of the ghosts. Curves leave room for those, and for dragging them.
    pub fn hide_the_ghosts_of(&self, world: &W) -> bool {
        !self.all.is_empty() && world.positions().is_empty()
    }

    /// The ranges that they cover.
    pub fn spans(&self, world: &W) -> Vec<Span> {
        let span = |Fan { axis, .. }: &Fan<W>| {
            let range = format!("{}..{}", axis.values().first()?, axis.values().last()?);
            Some(Span::parse(axis.name(), &range, world).ok()?.rounded_to(STEERED_PARTS))
        };
        self.all.iter().filter_map(span).collect()
    }

    pub fn variants(&self) -> impl DoubleEndedIterator<Item = &Variant<W>> {
        self.all.iter().flat_map(|fan| &fan.variants)
    }

    pub fn is_complete(&self) -> bool {
        (self.all.is_empty() || self.made_for.is_some())
            && self.variants().all(|variant| variant.forecast.is_complete())
    }

    /// The variants' forecasts, for somebody to extend.
    pub fn forecasts(&mut self) -> impl Iterator<Item = &mut Forecast<W>> {
        self.all.iter_mut().flat_map(|fan| &mut fan.variants).map(|variant| &mut variant.forecast)
    }

    /// Has the next update start anew.
    pub fn outdate(&mut self) {
        self.made_for = None;
    }

    /// Starts anew from the `shown` timeline if the session's `version` or the `reach` has changed.
    pub fn update(&mut self, present: &W, shown: &Timeline<W>, version: u64, reach: u32) {
        let wanted = (version, reach);
        if !self.all.is_empty() && self.made_for.replace(wanted) != Some(wanted) {
            let declared = present.parameters();
            self.all.retain(|fan| declared.iter().any(|(it, _)| it.name == fan.axis.name()));
            self.renew(shown, reach);
        }
    }

    /// Looks ahead from the present of `shown`. What moves leaves a curve, and anything else one ghost at `reach`.
    pub fn renew(&mut self, shown: &Timeline<W>, reach: u32) {
        let ghosts = match shown.present().positions().is_empty() {
            true => Ghosts::new(1, reach),
            false => {
                Ghosts::new(reach.min(20), reach / reach.clamp(1, 20)).style(GhostStyle::Curve)
            }
        };
        for Fan { axis, variants } in &mut self.all {
            let last = (axis.values().len() - 1).max(1) as f64;
            let variant = |(index, value): (usize, &String)| {
                let (mut timeline, input) =
                    (shown.fork(shown.step()), Input::set(axis.name(), value));
                timeline.apply(input.clone()).ok()?;
                let color = Color::ramp(RAMP_USED * index as f64 / last);
                let (value, present) = (value.clone(), timeline.present().clone());
                Some(Variant {
                    value,
                    color,
                    input,
                    present,
                    forecast: Forecast::new(timeline, ghosts),
                })
            };
            *variants = axis.values().iter().enumerate().filter_map(variant).collect();
        }
        self.version += 1;
    }

    /// The least value lies on top, since it mostly covers least.
    pub fn draw(&self, view: &View) -> Picture {
        self.variants().rev().map(|variant| variant.draw(view)).collect()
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
