use std::sync::Arc;

use ghostline_core::kind::Folders;
use ghostline_core::{InputError, Parameter, Value, text};

use crate::b0::{self, Reading};
use crate::grid::Grid;
use crate::rule::table::{RuleTable, Shelf, attached_to};
use crate::rule::{Family, names::NAMED, parse_with_grid, spelling_in};
use crate::{Rule, RuleError};

pub const RULE: Parameter = Parameter::text(
    "rule",
    "a rule such as B36/S23, B2-a/S12, 345/2/4, LifeHistory or the name of a table, perhaps with a grid such as :T50,40",
    "B3/S23",
    "What decides a cell's next state, such as the counts of neighbours for birth (B) and survival (S)",
)
.presets(NAMED);
pub const TORUS: Parameter = Parameter::text(
    "torus",
    "a side such as 50, a width and height such as 50x40, or none",
    "none",
    "The size of a grid whose edges wrap around, instead of the unbounded plane",
)
.advanced();
pub const GRID: Parameter = Parameter::text(
    "grid",
    "plane, or a grid in Golly's spelling such as T50,40 or K40*,30",
    PLANE,
    "The surface that the cells lie on",
)
.presets(&[
    ("Unbounded plane", PLANE),
    ("Bounded plane", "P64,64"),
    ("Torus", "T64,64"),
    ("Klein bottle", "K64*,64"),
    ("Cross-surface", "C64,64"),
    ("Sphere", "S64"),
]);
const PLANE: &str = "plane";
pub const DENSITY: Parameter =
    Parameter::number("density", 0.0, 1.0, "0.5", "The share of live cells in a soup");
pub const SEED: Parameter = Parameter::integer("seed", 0, u64::MAX as i128, "0", "Picks the soup");
pub const ENGINE: Parameter = Parameter::choice(
    "engine",
    &["auto", "tiles", "hashlife"],
    "What steps the unbounded plane: tiles suit chaos, and HashLife regular patterns",
)
.advanced();
pub const MEMORY: Parameter = Parameter::text(
    "memory",
    "a size from 64K to 64G, such as 500M; a bare number counts megabytes",
    "1G",
    "The memory that the plane's engines keep to; a pattern that outgrows it stops",
)
.advanced();
pub const B0: Parameter = Parameter::choice(
    "b0",
    &Reading::NAMES,
    "Whether the file lists the live cells, or the dead ones as Golly's may under B0",
)
.advanced();

/// A smaller `memory` makes HashLife forget sooner, but stops no pattern that fits in this much, which
/// is less than the program itself takes.
const LEAST_LIMIT: u64 = 8 << 20;

/// The values of Life's parameters. A start is placed according to them, so they exist before it does.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rule: Rule,
    pub grid: Grid,
    pub density: f64,
    pub seed: u64,
    pub engine: Engine,
    /// In bytes.
    pub memory: u64,
    pub b0: b0::Choice,
    pub tables: TableSources,
}

/// Where the table of a rule that is set later is looked for. It is no part of the state.
#[derive(Clone, Debug, Default)]
pub struct TableSources {
    pub folders: Option<Arc<Folders>>,
    /// The tables that this world has had, the latest first. One that came with the pattern is nowhere else.
    pub held: Vec<Arc<RuleTable>>,
}

impl PartialEq for TableSources {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// No choice here changes a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Auto,
    Tiles,
    HashLife,
}

const ENGINES: [(&str, Engine); 3] =
    [("auto", Engine::Auto), ("tiles", Engine::Tiles), ("hashlife", Engine::HashLife)];

impl Default for Settings {
    fn default() -> Self {
        let (rule, grid, engine) = (Rule::CONWAY, Grid::PLANE, Engine::Auto);
        let (b0, tables) = Default::default();
        Self { rule, grid, density: 0.5, seed: 0, engine, memory: 1 << 30, b0, tables }
    }
}

impl Settings {
    /// The rule with its grid suffix, as Golly writes it.
    pub fn full_rule(&self) -> String {
        match self.grid {
            Grid::PLANE => self.rule.to_string(),
            grid => format!("{}:{grid}", self.rule),
        }
    }

    pub fn values(&self) -> Vec<(Parameter, Value)> {
        let grid = if self.grid == Grid::PLANE { PLANE.to_owned() } else { self.grid.to_string() };
        let for_a_soup = Some("it shapes only the next soup that is made");
        let mut values = vec![
            (RULE, self.rule.to_string().into()),
            (TORUS, self.grid.as_torus().map(|size| size.to_string()).into()),
            (GRID, grid.into()),
            (DENSITY.idle(for_a_soup), self.density.into()),
            (SEED.idle(for_a_soup), self.seed.into()),
            (ENGINE, self.engine_name().into()),
            (MEMORY, self.memory_in_units().into()),
        ];
        values.extend(self.b0.0.map(|reading| (B0, reading.name().into())));
        values
    }

    /// The bytes that the pattern itself may come to while it is stepped.
    pub fn memory_limit(&self) -> usize {
        self.memory.max(LEAST_LIMIT).try_into().unwrap_or(usize::MAX)
    }

    pub fn engine_name(&self) -> &'static str {
        ENGINES.iter().find(|(_, own)| *own == self.engine).map_or(ENGINE.default, |it| it.0)
    }

    pub fn memory_in_units(&self) -> String {
        let whole = text::BYTE_UNITS.iter().find(|(_, bits)| self.memory.trailing_zeros() >= *bits);
        let &(unit, bits) = whole.unwrap_or(&text::BYTE_UNITS[2]);
        format!("{}{unit}", self.memory >> bits)
    }

    /// What a pattern has `brought`, with the tables that this world has had and its folders.
    pub fn shelf<'shelf>(&'shelf self, brought: Shelf<'shelf>) -> Shelf<'shelf> {
        Shelf { held: &self.tables.held, folders: self.tables.folders.as_deref(), ..brought }
    }

    pub fn set_rule(&mut self, rule: Rule) {
        if let Family::Table(table) = &rule.family {
            self.tables.held.retain(|held| held.name != table.name);
            self.tables.held.insert(0, table.clone());
        }
        self.rule = rule;
    }

    /// A value for `rule` that needs nothing else to be understood.
    pub fn with_table(&self, spelling: &str) -> String {
        self.rule.table().map_or(spelling.to_owned(), |table| format!("{spelling}\n{}", table.text))
    }

    pub fn set(&mut self, name: &str, value: &Value, brought: Shelf<'_>) -> Result<(), InputError> {
        match (name, value) {
            ("rule", Value::Text(text)) => {
                let has_tables = attached_to(text).next().is_some();
                let shelf =
                    self.shelf(if has_tables { Shelf { text, ..brought } } else { brought });
                let spelled = parse_with_grid(spelling_in(text), shelf)
                    .map_err(|(_, error)| InputError::refused(error))?;
                self.grid = spelled.grid.unwrap_or(self.grid);
                self.set_rule(spelled.rule);
            }
            ("torus", Value::Text(text)) if ["none", "0", ""].contains(&&*text.to_lowercase()) => {
                self.grid = Grid::PLANE
            }
            ("torus", Value::Text(text)) => {
                self.grid = Grid::torus(text.parse().map_err(InputError::refused)?)
            }
            ("grid", Value::Text(text)) if text.eq_ignore_ascii_case(PLANE) => {
                self.grid = Grid::PLANE
            }
            ("grid", Value::Text(text)) => {
                self.grid = text.trim_start_matches(':').parse().map_err(InputError::refused)?
            }
            ("density", &Value::Number(density)) => self.density = density,
            ("seed", seed) => self.seed = seed.as_integer().unwrap_or(self.seed),
            ("engine", Value::Text(name)) => {
                self.engine =
                    text::find_named(ENGINES, name, |it| it.0).map_or(self.engine, |it| it.1)
            }
            ("memory", Value::Text(text)) => {
                self.memory = text::bytes(text).ok_or_else(|| MEMORY.rejects(text))?
            }
            ("b0", Value::Text(name)) => self.b0.0 = Reading::named(name),
            _ => {}
        }
        Ok(())
    }

    /// Checks and takes a name and a value as a user typed them.
    pub fn set_typed(
        &mut self,
        name: &str,
        typed: &str,
        brought: Shelf<'_>,
    ) -> Result<(), InputError> {
        let parameter =
            Parameter::find([RULE, TORUS, GRID, DENSITY, SEED, ENGINE, MEMORY, B0], name)?;
        self.set(parameter.name, &parameter.parse(typed)?, brought)
    }

    /// Says whether they go together, with cells on a live `background` or a dead one.
    pub fn check(&self, background: bool) -> Result<(), RuleError> {
        if self.grid.is_strip() && (background || self.rule.fills_the_void()) {
            return Err(RuleError::Unsupported("B0 on a bounded plane with a side of 0"));
        }
        if background && !self.rule.is_plain() {
            return Err(RuleError::Unsupported(
                "on a live background, any but a life-like rule of two states",
            ));
        }
        if self.rule.range_rule().is_some_and(|rule| !self.grid.has_room_for(rule.range.into())) {
            return Err(RuleError::LargerThanLife(text::excerpt(&self.full_rule())));
        }
        Ok(())
    }
}
