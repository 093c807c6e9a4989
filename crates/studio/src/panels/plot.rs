//! One of the world's measures over past and future. Dragging in it moves the present.

use egui::{
    Align2, Color32, FontId, Key, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind,
    Ui, WidgetInfo, pos2, vec2,
};
use ghostline_core::{Measures, Value, World};

use crate::controls::{style::Colors, style::ROUNDING, style::losses, widgets::brief};
use crate::time::{Lookahead, Sample, Samples, Session};

/// The strip under the curve that holds the numbers of the steps.
const RULER: f32 = 15.0;
/// The fewest points from one number on the ruler to the next.
const TICK_SPACING: f64 = 70.0;
/// A number on the ruler with more digits than this gets an exponent.
const LONGEST_TICK: usize = 8;

#[derive(Default)]
pub struct Plot {
    /// Which of the measures it shows.
    measure: usize,
    pub is_scrubbing: bool,
}

/// Where steps and values go on the screen.
struct Axes {
    place: Rect,
    first: u64,
    length: f64,
    low: f64,
    high: f64,
}

impl Plot {
    /// A button for each measure. The chosen one has its present value.
    pub fn measure_list(&mut self, ui: &mut Ui, measures: &Measures, world: &impl World) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (index, (name, value)) in measures.iter().enumerate() {
            let (label, unit) = world.abilities().label_of(name).unwrap_or((name, ""));
            let words = match value {
                _ if index != self.measure => label.to_owned(),
                Value::Number(number) => format!("{label}  {} {unit}", brief(*number)),
                _ => format!("{label}  {value} {unit}"),
            };
            let button = egui::Button::selectable(index == self.measure, words.trim_end()).small();
            if ui.add(button).accessible_name(label).on_hover_text("Plot this measure").clicked() {
                self.measure = index;
            }
        }
        ui.spacing_mut().item_spacing.x = 6.0;
    }

    /// Gives the step that the user has asked for.
    pub fn show<W: World + Send + 'static>(
        &mut self,
        ui: &mut Ui,
        height: f32,
        session: &Session<W>,
        lookahead: &Lookahead<W>,
    ) -> Option<u64> {
        let (place, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
        let (colors, now) = (Colors::of(ui.visuals()), session.timeline().step());
        response.widget_info(|| WidgetInfo::slider(true, now as f64, "Timeline"));
        let edge = Stroke::new(1.0, if response.has_focus() { colors.soon } else { colors.line });
        ui.painter().rect(place, ROUNDING, colors.page, edge, StrokeKind::Inside);

        let (axes, painter) =
            (self.axes(place.shrink2(vec2(8.0, 0.0)), lookahead), ui.painter_at(place.shrink(1.0)));
        let past = place.shrink(1.0).with_max_x(axes.x(now));
        painter.rect_filled(
            past,
            egui::CornerRadius { nw: ROUNDING, sw: ROUNDING, ne: 0, se: 0 },
            colors.control.gamma_multiply(0.55),
        );
        axes.ruler(&painter, &colors);
        if let Some(pinned) = &lookahead.pinned {
            self.curve(&painter, &axes, &pinned.samples, colors.pinned);
            axes.flag(
                &painter,
                pinned.fate.as_ref().and_then(|fate| fate.transient()),
                colors.pinned,
            );
        }
        self.curve(&painter.with_clip_rect(past), &axes, lookahead.samples(), colors.text);
        self.curve(
            &painter.with_clip_rect(place.with_min_x(past.max.x)),
            &axes,
            lookahead.samples(),
            colors.soon,
        );
        axes.edits(&painter, session, colors.late);
        if let Some(fate) = &lookahead.fate.found {
            axes.flag(
                &painter,
                fate.transient(),
                colors.of_verdict(fate.verdict, losses(session.present())),
            );
        }
        painter.vline(axes.x(now), place.y_range(), Stroke::new(1.5, colors.strong));
        painter.circle_filled(pos2(axes.x(now), place.max.y - RULER), 4.5, colors.strong);

        self.is_scrubbing = response.is_pointer_button_down_on();
        if let Some(at) = response.hover_pos().filter(|_| !self.is_scrubbing) {
            painter.vline(at.x, place.y_range(), Stroke::new(1.0, colors.faint));
            response
                .clone()
                .on_hover_text_at_pointer(self.reading(axes.step(at.x), lookahead.samples()));
        }
        let pointed = response.interact_pointer_pos().map(|at| axes.step(at.x));
        pointed.or_else(|| axes.nudged(&response, now)).filter(|&step| step != session.target())
    }

    fn reading(&self, step: u64, samples: &Samples) -> String {
        let sample = samples.range(step..).next();
        match sample.and_then(|(step, sample)| Some((step, sample.values.get(self.measure)?))) {
            Some((step, &value)) => format!("Step {step}: {}", brief(value)),
            None => format!("Step {step}"),
        }
    }

    /// What comes after the end of the story, such as an endless fall, would flatten the rest.
    fn axes<W: World + Send + 'static>(&self, place: Rect, lookahead: &Lookahead<W>) -> Axes {
        let span = lookahead.span();
        let all = [lookahead.samples()]
            .into_iter()
            .chain(lookahead.pinned.as_ref().map(|pinned| &pinned.samples));
        let values = all.flat_map(|samples| {
            samples.range(span.clone()).take_while(|(_, sample)| !sample.has_ended)
        });
        let (low, high) = (values.filter_map(|(_, sample)| {
            sample.values.get(self.measure).copied().filter(|it| it.is_finite())
        }))
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
            (low.min(value), high.max(value))
        });
        Axes {
            place,
            first: *span.start(),
            length: ((span.end() - span.start()) as f64).max(1.0),
            low,
            high,
        }
    }

    fn curve(&self, painter: &Painter, axes: &Axes, samples: &Samples, color: Color32) {
        let point = |(&step, sample): (&u64, &Sample)| {
            Some(pos2(axes.x(step), axes.y(*sample.values.get(self.measure)?)))
        };
        let points: Vec<Pos2> = samples
            .iter()
            .take_while(|(_, it)| !it.has_ended)
            .filter_map(point)
            .filter(|at| at.is_finite())
            .collect();
        // Piece by piece, since the joints of one jagged line would spike. As paths, since egui
        // would round short segments to pixels and leave gaps.
        painter.extend(
            points.windows(2).map(|ends| Shape::line(ends.to_vec(), Stroke::new(1.3, color))),
        );
    }
}

impl Axes {
    fn x(&self, step: u64) -> f32 {
        self.place.min.x
            + (step.saturating_sub(self.first) as f64 / self.length) as f32 * self.place.width()
    }

    fn y(&self, value: f64) -> f32 {
        let share =
            if self.high > self.low { (value - self.low) / (self.high - self.low) } else { 0.5 };
        egui::lerp(self.place.max.y - RULER - 3.0..=self.place.min.y + 6.0, share as f32)
    }

    fn step(&self, x: f32) -> u64 {
        let share = ((x - self.place.min.x) / self.place.width()).clamp(0.0, 1.0);
        self.first.saturating_add((f64::from(share) * self.length).round() as u64)
    }

    /// Where the arrow keys take the present while the plot has the focus.
    fn nudged(&self, response: &Response, now: u64) -> Option<u64> {
        if !response.has_focus() {
            return None;
        }
        let arrows = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
        response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let [back, on] = [Key::ArrowLeft, Key::ArrowRight]
            .map(|key| response.ctx.input(|input| input.num_presses(key)) as i64);
        (back != on)
            .then(|| now.saturating_add_signed((on - back) * (self.length / 50.0).ceil() as i64))
    }

    fn ruler(&self, painter: &Painter, colors: &Colors) {
        let line = self.place.max.y - RULER;
        painter.hline(self.place.x_range(), line, Stroke::new(1.0, colors.line));
        let last = self.step(self.place.max.x);
        let spacing = TICK_SPACING.max(9.0 * last.to_string().len().min(LONGEST_TICK) as f64);
        let least = self.length * spacing / f64::from(self.place.width().max(1.0));
        let mut round_numbers =
            (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let every = round_numbers.find(|&every| every as f64 >= least).unwrap_or(u64::MAX);
        for step in (self.first.div_ceil(every)..=last / every).map(|tick| tick * every) {
            painter.vline(self.x(step), line..=line + 4.0, Stroke::new(1.0, colors.faint));
            let [plain, short] = [step.to_string(), format!("{step:e}")];
            let label =
                if plain.len() > LONGEST_TICK && short.len() < plain.len() { short } else { plain };
            let label = painter.layout_no_wrap(label, FontId::proportional(10.5), colors.faint);
            let corner = pos2(self.x(step) + 4.0, line + 1.0);
            if corner.x + label.size().x < self.place.max.x {
                painter.galley(corner, label, colors.faint);
            }
        }
    }

    /// A tick for each point of the screen that has inputs.
    fn edits(&self, painter: &Painter, session: &Session<impl World>, color: Color32) {
        let (mut inputs, line) = (session.timeline().inputs(), self.place.max.y - RULER);
        while let Some(x) = inputs.first().map(|&(step, _)| self.x(step)) {
            painter.vline(x, line - 3.0..=line + 3.0, Stroke::new(2.0, color));
            inputs = &inputs[inputs.partition_point(|&(step, _)| self.x(step) <= x + 1.0)..];
        }
    }

    /// Marks where a fate begins, or points past the edge to it.
    fn flag(&self, painter: &Painter, step: Option<u64>, color: Color32) {
        let Some(x) = step.map(|step| self.x(step)) else { return };
        let top = self.place.min.y + 1.0;
        if x > self.place.max.x {
            painter.text(
                self.place.right_top() + vec2(0.0, 3.0),
                Align2::RIGHT_TOP,
                "fate »",
                FontId::proportional(10.5),
                color,
            );
            return;
        }
        painter.vline(x, top..=self.place.max.y - RULER, Stroke::new(1.0, color));
        painter.add(Shape::convex_polygon(
            vec![pos2(x, top), pos2(x + 9.0, top + 4.5), pos2(x, top + 9.0)],
            color,
            Stroke::NONE,
        ));
    }
}
