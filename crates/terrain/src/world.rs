use ghostline_core::{
    Budget, Fate, Ghost, Ghosts, Input, InputError, Measures, Parameter, Picture, Point, Stage,
    Tool, ToolKind, Value, Verdict, View, World,
};

use crate::lakes::Lake;
use crate::rain::Earlier;
use crate::sculpt::Work;
use crate::{Terrain, draw};

const DAM: Tool = Tool::new(
    "dam",
    ToolKind::Pointer,
    "Drag across a valley: a dam as high as the highest ground crossed",
)
.only_drags();
const DIG: Tool = Tool::new(
    "dig",
    ToolKind::Pointer,
    "Drag out of a lake: a channel as low as the lowest ground crossed",
)
.only_drags();

/// Up to this many cells a fate also says at which step all is full. That takes the hierarchy of
/// depressions, which costs several times as much as the fill.
const CELLS_WORTH_TIMING: usize = 1_000_000;
/// A map, its fill and its hierarchy.
const BYTES_PER_CELL: usize = 24;

impl Terrain {
    /// The steps from now until all is full, if that is no more than `most`.
    fn steps_to_fill(&self, most: u64) -> Option<u64> {
        let is_full_after = |steps| self.later(steps).is_full();
        let (mut too_few, mut enough) = (0, Some(most).filter(|&most| is_full_after(most))?);
        while too_few < enough {
            let middle = too_few + (enough - too_few) / 2;
            if is_full_after(middle) { enough = middle } else { too_few = middle + 1 }
        }
        Some(enough)
    }

    fn later(&self, steps: u64) -> Self {
        let mut later = self.clone();
        later.advance(steps);
        later
    }

    /// The volume of all the rain so far, unless that has no end.
    fn rain_volume(&self) -> Option<f64> {
        let (map, mut heights) = (&self.ground.map, Vec::new());
        let fallen = Some(self.rain.fallen()).filter(|fallen| fallen.is_finite())?;
        let rows = self.ground.areas().into_iter().enumerate().map(|(row, area)| {
            map.heights.copy_to(map.row_span(row), &mut heights);
            area * heights.iter().filter(|height| !height.is_nan()).count() as f64
        });
        Some(fallen * rows.sum::<f64>())
    }
}

impl World for Terrain {
    fn name(&self) -> &'static str {
        "terrain"
    }

    fn step(&mut self) {
        self.advance(1);
    }

    fn advance(&mut self, steps: u64) {
        self.rain.steps = self.rain.steps.saturating_add(steps);
    }

    fn advance_while(&mut self, steps: u64, go_on: &mut dyn FnMut(u64) -> bool) -> u64 {
        let taken = if go_on(0) { steps } else { 0 };
        self.advance(taken);
        taken
    }

    fn fate(&self, budget: &Budget) -> Fate<Self> {
        let steps = match self.rain.earlier {
            Earlier::Endless => Some(0),
            _ if self.rain.per_step == 0.0 => Some(0),
            _ if self.ground.map.cells() > CELLS_WORTH_TIMING => None,
            // A map with nothing to fill is steady before the first drop.
            _ if self.ground.hierarchy().saturation == 0.0 => Some(0),
            _ => self.steps_to_fill(budget.steps),
        };
        let Some(steps) = steps else {
            let mut full = self.clone();
            full.rain.earlier = Earlier::Endless;
            return Fate::steady(full);
        };
        let mut fate = Fate::at(steps, Verdict::Steady, self.later(steps));
        fate.period = Some(1);
        fate.remark =
            (self.rain.per_step == 0.0).then(|| "no rain falls, so nothing is filled".to_owned());
        fate
    }

    fn measures(&self) -> Measures {
        let water = self.water();
        let Lake { cells, depth_sum, volume, max_depth, .. } = water.lakes().total();
        (Measures::new().with("volume", volume).with("wet_cells", cells))
            .with("depth_sum", depth_sum)
            .with("max_depth", max_depth)
            .with("lakes", water.lakes().lakes.len())
    }

    fn summary(&self) -> Measures {
        let (water, map, rain_volume) = (self.water(), &self.ground.map, self.rain_volume());
        let (total, system) = (water.lakes().total(), map.place.system);
        let lost = water.lost().or(rain_volume.map(|fell| (fell - total.volume).max(0.0)));
        (self.measures().with("rainfall", rain_volume.map(|_| self.rain.fallen())))
            .with("rain_volume", rain_volume)
            .with("lost_volume", lost)
            .with("columns", map.columns)
            .with("rows", map.rows)
            .with("nodata_cells", map.missing_cells())
            .with("number_type", map.number_type.to_string())
            .with("volume_m3", system.cubic_metres(total.volume))
            .with("area_m2", system.square_metres(total.area))
            .with("max_depth_m", system.metres(total.max_depth))
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
            + if self.is_edited { BYTES_PER_CELL * self.ground.map.cells() } else { 0 }
    }

    fn stage(&self) -> Stage {
        draw::stage(&self.ground.map)
    }

    fn draw(&self, view: &View) -> Picture {
        draw::present(&self.water(), view)
    }

    fn ghosts(&self) -> Ghosts {
        Ghosts::new(4, 15)
    }

    fn ghost(&self, view: &View, ghost: Ghost) -> Picture {
        draw::future(None, &[(ghost, self.water())], view)
    }

    fn draw_ghosts(&self, ghosts: impl Iterator<Item = (Ghost, Self)>, view: &View) -> Picture {
        let states: Vec<_> =
            draw::spread(ghosts.filter(|(_, it)| it.size() == self.size()).collect());
        let surfaces: Vec<_> =
            states.iter().map(|(ghost, state)| (*ghost, state.water())).collect();
        draw::future(Some(&self.water()), &surfaces, view)
    }

    fn outlook(&self, view: &View) -> Picture {
        draw::last_shoreline(&self.ground, view)
    }

    fn describe(&self, at: Point) -> Option<String> {
        draw::describe(&self.water(), at)
    }

    fn parameters(&self) -> Vec<(Parameter, Value)> {
        self.settings()
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<(), InputError> {
        self.change_setting(name, value)
    }

    fn tools(&self) -> Vec<Tool> {
        vec![DAM, DIG]
    }

    fn handle(&mut self, input: &Input) -> Result<(), InputError> {
        match *input {
            Input::PressWith(ref tool, at) if tool == DIG.name => self.begin_stroke(Work::Dig, at),
            Input::Press(at) | Input::PressWith(_, at) => self.begin_stroke(Work::Dam, at),
            Input::Drag(to) => self.extend_stroke(to),
            Input::Release(_) => self.end_stroke()?,
            _ => {}
        }
        Ok(())
    }
}
