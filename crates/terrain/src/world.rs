use ghostline_core::abilities::{Abilities, Annotated, Notation};
use ghostline_core::{
    Budget, Fate, Ghost, Ghosts, Input, InputError, Measures, Notice, Parameter, Picture, Point,
    Stage, Tool, ToolKind, Value, Verdict, View, World,
};

use crate::rain::{Earlier, Routing};
use crate::sculpt::Work;
use crate::{Terrain, coordinates, draw, summary};

const DAM: Tool = Tool::new(
    "dam",
    ToolKind::Pointer,
    "Drag across a valley: a dam as high as the highest ground crossed, or up to the crest",
)
.only_drags();
const DIG: Tool = Tool::new(
    "dig",
    ToolKind::Pointer,
    "Drag out of a lake: a channel as low as the lowest ground crossed",
)
.only_drags();
const CULVERT: Tool = Tool::new(
    "culvert",
    ToolKind::Pointer,
    "Drag through a bank: a straight culvert, graded between the ground at its ends",
)
.only_drags();
const OUTLET: Tool = Tool::new(
    "outlet",
    ToolKind::Pointer,
    "Click near a stream, for the watershed above that place",
);

/// Up to this many cells a drag shows its effect as it goes. An edit must at least copy the map.
const CELLS_WORTH_DRAGGING: usize = if cfg!(target_family = "wasm") { 1 << 19 } else { 1 << 23 };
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
        let remark = match (self.rain.per_step, self.runoff.share) {
            (0.0, _) => Some("no rain falls, so nothing is filled"),
            (_, 0.0) => Some("no rain runs off, so nothing is filled"),
            _ => None,
        };
        let steps = match self.rain.earlier {
            Earlier::Endless => Some(0),
            _ if remark.is_some() => Some(0),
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
        fate.remark = remark.map(str::to_owned);
        fate
    }

    fn measures(&self) -> Measures {
        let water = self.water();
        summary::measures(water.lakes().total(), water.lakes().lakes.len())
    }

    fn summary(&self) -> Measures {
        self.report()
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
            + if self.is_edited { BYTES_PER_CELL * self.ground.map.cells() } else { 0 }
    }

    fn stage(&self) -> Stage {
        draw::stage(self)
    }

    fn draw(&self, view: &View) -> Picture {
        draw::present(self, view)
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
        draw::last_shoreline(&self.ground.after(f64::INFINITY).showing(self.study.least), view)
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
        // Breaching and the older routing always work out the whole map.
        let is_always_quick = self.ground.map.cells() <= CELLS_WORTH_DRAGGING
            && self.ground.routing == Routing::Steepest
            && !self.ground.conditioning.breaches;
        let mut tools = vec![DAM, DIG, CULVERT, OUTLET];
        tools.iter_mut().for_each(|tool| tool.is_always_quick = is_always_quick);
        tools
    }

    fn handle(&mut self, input: &Input) -> Result<(), InputError> {
        match *input {
            Input::PressWith(ref tool, at) if tool == DIG.name => self.begin_stroke(Work::Dig, at),
            Input::PressWith(ref tool, at) if tool == CULVERT.name => {
                self.begin_stroke(Work::Culvert, at)
            }
            Input::PressWith(ref tool, at) if tool == OUTLET.name => {
                let map = &self.ground.map;
                let refusal =
                    || format!("the outlet lies off the map; {}", coordinates::extent(map));
                map.cell_at(at).ok_or_else(|| InputError::refused(refusal()))?;
                (self.study.outlet, self.brush.stroke) = (Some(at), None);
            }
            Input::Press(at) | Input::PressWith(_, at) => self.begin_stroke(Work::Dam, at),
            Input::Drag(to) => self.extend_stroke(to),
            Input::Release(_) => self.end_stroke()?,
            _ => {}
        }
        Ok(())
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities { annotated: Some(self), notation: Some(self), ..Abilities::default() }
    }
}

impl Annotated for Terrain {
    fn pointed_at(&self, at: Point, view: &View) -> Picture {
        draw::drop_at(self, at, view)
    }

    fn label_of(&self, measure: &str) -> Option<(&'static str, &'static str)> {
        let units = self.units();
        Some(match measure {
            "volume" => ("Water", units.volume.symbol),
            "wet_cells" => ("Wet cells", ""),
            "depth_sum" => ("Sum of depths", units.height.symbol),
            "max_depth" => ("Deepest", units.height.symbol),
            "lakes" => ("Lakes", ""),
            _ => return None,
        })
    }
}

impl Notation for Terrain {
    fn self_contained(&self, input: Input) -> Input {
        self.with_contents(input)
    }

    fn place(&self, typed: &mut [Point]) -> Option<Notice> {
        self.place_stroke(typed)
    }
}
