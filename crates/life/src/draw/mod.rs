//! Life as a picture. A cell is one unit square, in Golly's coordinates. Cells that are finer than a
//! pixel are gathered in square bins, and shown by their density.

mod plane;
mod torus;

use ghostline_core::{Color, Ghost, Palette, Picture, Raster, Stage, Theme, View};

use crate::area::{Area, Coordinate};
use crate::{Life, cells::Cells, grid::Grid};

const SEASHELL: Color = Color::hex(0xfff5ee);
const CADET_BLUE: Color = Color::hex(0x5f9ea0);
/// The fewest pixels a cell that leave room for a frame.
const FRAMED_FROM: f64 = 4.0;
/// How many tints the ghosts share where cells are too small for frames.
const BANDS: f64 = 3.0;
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
    let stage = match grid.is_finite() {
        true => Stage::new(grid.area().rect()),
        false => Stage::new(surroundings(life).rect()).open(),
    };
    let stage = if grid == Grid::PLANE { stage.top_speed(TOP_SPEED) } else { stage };
    stage.speed(12.5).classic(classic)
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
    let is_classic = view.theme == Theme::Classic && view.scale >= FRAMED_FROM;
    let ink = if is_classic { SEASHELL } else { view.palette.ink };
    let raster = match &life.cells {
        Cells::Torus(cells) => torus::present(cells, ink, view),
        _ => plane::present(life, ink, view),
    };
    if is_classic { raster.framed(CADET_BLUE).into() } else { with_gaps(raster, view) }
}

/// All the ghosts make one raster, in which a cell has the tint of the soonest that it lives in.
pub fn ghosts(life: &Life, ghosts: impl Iterator<Item = (Ghost, Life)>, view: &View) -> Picture {
    // A coming input may change the grid.
    let ghosts = ghosts.take_while(|(_, state)| state.settings.grid == life.settings.grid);
    let raster = match &life.cells {
        Cells::Torus(cells) => torus::ghosts(cells, ghosts, view),
        _ => plane::ghosts(life, ghosts, view),
    };
    with_gaps(raster, view)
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

fn with_gaps(raster: Raster, view: &View) -> Picture {
    if view.scale >= 2.0 * FRAMED_FROM { raster.framed(view.palette.background) } else { raster }
        .into()
}
