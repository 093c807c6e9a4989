//! Life as a picture. A cell is one unit square, in Golly's coordinates. Cells that are finer than a
//! pixel are gathered in square bins, and shown by their density.

mod changes;
pub mod colors;
mod hexagons;
pub mod periods;
mod plane;
mod torus;

use ghostline_core::{Color, Ghost, Lattice, Palette, Picture, Raster, Stage, Theme, View};

use crate::area::{Area, Coordinate};
use crate::{Life, Rule, cells::Cells, grid::Grid};

const SEASHELL: Color = Color::hex(0xfff5ee);
const CADET_BLUE: Color = Color::hex(0x5f9ea0);
/// The fewest pixels a cell that leave room for a frame.
const FRAMED_FROM: f64 = 4.0;
/// How many tints the ghosts share where cells are too small for frames.
const BANDS: f64 = 3.0;
/// The share of its cell's width that a hexagon takes, and a ghost's dot on one.
const HEXAGON: f64 = 0.92;
const DOT: f64 = 0.5;
/// The least room around a pattern on the plane.
const MARGIN: Coordinate = 6;
/// HashLife takes a jump of any length in its stride.
const TOP_SPEED: f64 = (1_u64 << 60) as f64;

pub fn stage(life: &Life) -> Stage {
    let mut classic = Palette::LIGHT;
    (classic.background, classic.ink) = (Color::WHITE, CADET_BLUE);
    // Paler than usual, since the classic cells are pale themselves.
    (classic.soon, classic.late) = (Color::hex(0x96c8ca), Color::hex(0xc9a6ec));
    let grid = life.settings.grid;
    let area = if grid.is_finite() { grid.area() } else { surroundings(life) };
    let mut stage = Stage::new(lattice(life).area_of(area.rect()));
    (stage.is_open, stage.lattice) = (!grid.is_finite(), lattice(life));
    stage.is_opaque = colors::has_own(life.rule());
    if life.rule().range_rule().is_some() {
        // Each step takes every cell's count anew.
        stage.has_slow_steps = true;
    } else if grid == Grid::PLANE {
        stage.top_speed = TOP_SPEED;
    }
    stage.speed(12.5).classic(classic)
}

pub fn lattice(life: &Life) -> Lattice {
    lattice_of(life.rule())
}

pub fn lattice_of(rule: &Rule) -> Lattice {
    if rule.is_hexagonal() { Lattice::Hexagonal } else { Lattice::Square }
}

/// The pattern with some room around it, and the whole of any side that has edges.
fn surroundings(life: &Life) -> Area {
    let bounds = life.cells.bounds().unwrap_or(Area::new(-16, -12, 32, 24));
    let (mut area, whole) = (
        bounds.grown(MARGIN.max(bounds.width().max(bounds.height()) / 16)),
        life.settings.grid.area(),
    );
    let [has_width, has_height] = life.settings.grid.is_bounded();
    if has_width {
        area.x = whole.x;
    }
    if has_height {
        area.y = whole.y;
    }
    area
}

pub fn present(life: &Life, view: &View) -> Picture {
    let (grid, is_hexagonal) = (life.settings.grid, life.rule().is_hexagonal());
    let is_classic = view.theme == Theme::Classic && view.scale >= FRAMED_FROM && !is_hexagonal;
    let ink = if is_classic { SEASHELL } else { view.palette.ink };
    let raster = match &life.cells {
        Cells::Torus(cells) => torus::present(cells, ink, &view_of_grid(life, view)),
        _ => plane::present(life, ink, &view_of_grid(life, view)),
    };
    if is_hexagonal && grid.is_finite() {
        hexagons::outline(grid.area().rect(), view).under(with_gaps(life, raster, view))
    } else if is_classic {
        raster.framed(CADET_BLUE).into()
    } else {
        with_gaps(life, raster, view)
    }
}

/// All the ghosts make one raster, in which a cell has the tint of the soonest that it lives in.
pub fn ghosts(life: &Life, ghosts: impl Iterator<Item = (Ghost, Life)>, view: &View) -> Picture {
    // A coming input may change the grid.
    let ghosts = ghosts.take_while(|(_, state)| state.settings.grid == life.settings.grid);
    let seen = view_of_grid(life, view);
    match &life.cells {
        Cells::Torus(cells) => with_gaps(life, torus::ghosts(cells, ghosts, &seen), view),
        _ if !colors::has_own(life.rule()) => {
            with_gaps(life, plane::ghosts(life, ghosts, &seen), view)
        }
        _ if life.rule().is_hexagonal() => {
            hexagons::picture(&changes::raster(life, ghosts, &seen), DOT, view)
        }
        _ => changes::raster(life, ghosts, &seen).dotted(view.scale).into(),
    }
}

fn view_of_grid(life: &Life, view: &View) -> View {
    let mut seen = *view;
    seen.area = lattice(life).cells_in(view.area);
    seen
}

/// Small cells would not show a tint for each ghost, so those of one band count as one.
fn band(ghost: &Ghost, view: &View) -> Option<u8> {
    (view.scale < FRAMED_FROM).then_some((ghost.distance * BANDS) as u8)
}

fn tint(ghost: Ghost, view: &View) -> Color {
    view.palette.background.mix(ghost.tint(&view.palette), ghost.opacity())
}

/// A lone glider must stay visible however far out the view is.
fn shade(color: Color, density: f64) -> Color {
    color.faded(0.3 + 0.7 * density.sqrt())
}

fn with_gaps(life: &Life, raster: Raster, view: &View) -> Picture {
    if life.rule().is_hexagonal() {
        return hexagons::picture(&raster, HEXAGON, view);
    }
    if view.scale >= 2.0 * FRAMED_FROM { raster.framed(view.palette.background) } else { raster }
        .into()
}
