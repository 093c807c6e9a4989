//! What each frame of a recording shows: the future, the present over it, and a caption.

use ghostline_core::{
    Fate, Figure, Forecast, GhostStyle, Ghosts, Lattice, Mark, Picture, Point, Rect, Shape,
    Timeline, Transform, Value, View, World,
};

use crate::{RecordError, Recording, camera::Camera, grid};

const CAPTION_PIXELS: f64 = 28.0;
const LETTER_PIXELS: f64 = 13.0;
const FARTHEST_GHOST: u64 = 1_000_000;
const MOST_GHOST_BYTES: u64 = 512 << 20;

/// Draws what is to be shown beside a moment's own future.
pub type OtherFutures<'draw, W> = &'draw dyn Fn(&Timeline<W>, &View) -> Picture;

pub struct Scene {
    pub camera: Camera,
    ghosts: Option<Ghosts>,
    caption: bool,
    /// The step from which the camera goes along with a world that moves, its period and its shift.
    escort: Option<(u64, u64, (i64, i64))>,
    lattice: Lattice,
    /// The units between the lines of a grid, if there is one.
    grid_spacing: Option<f64>,
}

impl Scene {
    /// Frames the world so that it is in view at each of `steps`, and follows it if its `fate` is to move.
    pub fn new<W: World>(
        timeline: &Timeline<W>,
        steps: impl IntoIterator<Item = u64>,
        fate: Option<&Fate<()>>,
        options: &Recording,
    ) -> Result<Self, RecordError> {
        let mut stage = timeline.present().stage();
        let chosen = options.area.or(fate.and_then(|fate| fate.focus));
        stage.area = chosen.or(stage.area);
        let camera = |area| {
            let footer = if options.caption { CAPTION_PIXELS } else { 0.0 };
            Camera::new(&stage, area, options.size, options.theme, footer)
        };
        let everything = stage.view(Rect::new(-1e12, -1e12, 2e12, 2e12), 1.0, options.theme);
        if let Some(ghosts) = options.ghosts {
            check_cost(
                timeline.present(),
                ghosts,
                &stage.area.map_or(Ok(everything), |it| camera(it).map(|it| it.view))?,
            )?;
        }
        let mut scene = Self {
            camera: camera(stage.area.unwrap_or(Rect::new(0.0, 0.0, 1.0, 1.0)))?,
            ghosts: options.ghosts,
            caption: options.caption,
            escort: fate
                .filter(|_| options.area.is_none())
                .and_then(|fate| Some((timeline.step(), fate.period?, fate.shift?))),
            lattice: stage.lattice,
            grid_spacing: None,
        };
        // An input can change a stage, and a world with no area of its own can go anywhere.
        if stage.area.is_none()
            || ((has_later_inputs(timeline) || stage.is_open) && chosen.is_none())
        {
            let (mut rehearsal, mut area) = (timeline.clone(), stage.area);
            for step in steps {
                options.seek(&mut rehearsal, step)?;
                let world = rehearsal.present();
                let drawn =
                    || scene.world_picture(&rehearsal, &everything).bounds().map(with_margin);
                let farthest =
                    scene.ghosts.filter(|_| stage.is_open).and_then(|it| it.states(world).last());
                let ahead = farthest.and_then(|(_, ghost)| ghost.stage().area);
                let own = world.stage().area.or_else(drawn).into_iter().chain(ahead);
                let (across, down) = scene.travelled(step);
                let seen = own.map(|own| moved(own, -across.round(), -down.round()));
                area = area.into_iter().chain(seen).reduce(Rect::union);
            }
            scene.camera = area.map_or(Ok(scene.camera), camera)?;
        }
        scene.grid_spacing = scene
            .spacing_to_show_motion()
            .or(options.grid.then(|| grid::usual_spacing(&scene.camera.view)));
        Ok(scene)
    }

    /// What the camera follows would seem to stand still, but for a grid that goes by. That must fit
    /// a whole number of times into the way of a period, or the recording would not loop.
    fn spacing_to_show_motion(&self) -> Option<f64> {
        let (_, _, (across, down)) = self.escort?;
        let spacings =
            (1..=across.abs().max(down.abs())).filter(|it| across % it == 0 && down % it == 0);
        spacings.map(|it| it as f64).find(|&spacing| grid::has_room(spacing, &self.camera.view))
    }

    /// Whether two states look the same to a camera that stands still.
    pub fn shows_alike<W: World>(&self, one: &Timeline<W>, other: &Timeline<W>) -> bool {
        self.world_picture(one, &self.camera.view) == self.world_picture(other, &self.camera.view)
    }

    pub fn picture<W: World>(
        &self,
        timeline: &Timeline<W>,
        others: OtherFutures<'_, W>,
    ) -> Picture {
        let ((across, down), mut view) = (self.travelled(timeline.step()), self.camera.view);
        view.area = moved(view.area, across, down);
        let (own, stage) = (self.world_picture(timeline, &view), timeline.present().stage());
        let mut picture = stage.stack(others(timeline, &view), own);
        if let Some(spacing) = self.grid_spacing {
            picture = picture.under(grid::picture(self.lattice, spacing, &view));
        }
        let picture = picture.transformed(Transform::translate(-across, -down));
        if self.caption { picture.under(self.caption_picture(timeline)) } else { picture }
    }

    /// How far the camera has gone by `step`. It moves by whole pixels, which keeps edges sharp.
    fn travelled(&self, step: u64) -> (f64, f64) {
        let Some((first, period, (across, down))) = self.escort else { return (0.0, 0.0) };
        let (laps, scale) =
            ((step - first) as f64 / period as f64, self.camera.view.scale.max(1.0));
        let shift = self.lattice.drawn(Point::new(across as f64, down as f64));
        [shift.x, shift.y].map(|shift| (laps * shift * scale).round() / scale).into()
    }

    fn world_picture(&self, timeline: &Timeline<impl World>, view: &View) -> Picture {
        let world = timeline.present();
        let future = self.ghosts.map(|ghosts| {
            if !has_later_inputs(timeline) {
                return ghosts.draw(world, view);
            }
            let mut forecast = Forecast::new(timeline.fork(timeline.step()), ghosts);
            forecast.extend(|| true);
            forecast.draw(world, view)
        });
        world.stage().stack(future.unwrap_or_default(), world.draw(view))
    }

    fn caption_picture<W: World>(&self, timeline: &Timeline<W>) -> Picture {
        let View { area, scale, palette, .. } = self.camera.view;
        let (edge, down) = if self.camera.y_up { (area.min.y, -1.0) } else { (area.max.y, 1.0) };
        let at = |x: f64, y: f64| Point::new(area.min.x + x / scale, edge + down * y / scale);
        let width = f64::from(self.camera.width);
        let strip =
            [at(0.0, 0.0), at(width, 0.0), at(width, CAPTION_PIXELS), at(0.0, CAPTION_PIXELS)];

        let mut text = format!("step {}", timeline.step());
        for (name, value) in timeline.present().measures().iter() {
            let entry = match value {
                Value::Number(number) => {
                    format!("   {name} {:.1}", (number * 10.0).round() / 10.0 + 0.0)
                }
                _ => format!("   {name} {value}"),
            };
            let fits =
                Picture::text(text.clone() + &entry, (20.0, 0.0), LETTER_PIXELS, palette.ink)
                    .bounds();
            if fits.is_some_and(|bounds| bounds.max.x <= width) {
                text += &entry;
            }
        }
        let text = Picture::text(
            text,
            at(10.0, 19.0),
            LETTER_PIXELS / scale,
            palette.background.mix(palette.ink, 0.75),
        );
        Shape::polygon(strip).fill(palette.background.mix(palette.ink, 0.07)).under(text)
    }
}

fn has_later_inputs(timeline: &Timeline<impl World>) -> bool {
    timeline.inputs().last().is_some_and(|&(step, _)| step > timeline.step())
}

fn moved(area: Rect, across: f64, down: f64) -> Rect {
    Rect::new(area.min.x + across, area.min.y + down, area.width(), area.height())
}

fn with_margin(drawn: Rect) -> Rect {
    let side = drawn.width().max(drawn.height());
    drawn.grown(if side > 0.0 { side / 20.0 } else { 1.0 })
}

/// About how much memory a picture takes.
pub fn bytes_of(picture: &Picture) -> usize {
    let mark_bytes = |mark: &Mark| match &mark.figure {
        Figure::Raster(raster) => size_of::<Mark>() + 4 * raster.size().0 * raster.size().1,
        _ => 2 * size_of::<Mark>(),
    };
    picture.marks().iter().map(mark_bytes).sum()
}

/// Estimates all the ghosts' pictures from the first one.
fn check_cost(world: &impl World, ghosts: Ghosts, view: &View) -> Result<(), RecordError> {
    let steps = u64::from(ghosts.count) * u64::from(ghosts.every.max(1));
    if steps > FARTHEST_GHOST {
        return Err(RecordError::TooMuchFuture);
    }
    let one = bytes_of(&Ghosts::new(1, 1).with_present().draw(world, view));
    let points =
        if ghosts.style == GhostStyle::Ghosts { 0 } else { steps * world.positions().len() as u64 };
    let bytes = one as u64 * u64::from(ghosts.count) + points * size_of::<Point>() as u64;
    if bytes > MOST_GHOST_BYTES { Err(RecordError::TooMuchFuture) } else { Ok(()) }
}
