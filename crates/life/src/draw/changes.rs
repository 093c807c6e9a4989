//! The ghosts of a rule with colours of its own. A tinted copy of every state would be a muddle, and would lie
//! where the present has cells anyway. So they show only what changes: each cell by how soon it does.

use ghostline_core::{Color, Ghost, Raster, View};

use super::plane::Canvas;
use crate::area::Area;
use crate::plane::Tiles;
use crate::plane::tile::{self, BLANK, Square};
use crate::{Life, cells::Cells};

/// With wider bins than 2 to this power, single changes would not be seen.
const COARSEST: u8 = 2;
/// They are small, and so need more than a ghost's usual opacity.
const BOOST: f64 = 1.6;

pub fn raster(life: &Life, ghosts: impl Iterator<Item = (Ghost, Life)>, view: &View) -> Raster {
    let ghosts: Vec<_> = ghosts.filter(|(_, state)| state.rule() == life.rule()).collect();
    let states = ghosts.iter().map(|(_, state)| state).chain([life]);
    let bounds = states.filter_map(|state| state.cells.bounds()).reduce(Area::union);
    let mut canvas = Canvas::new(life, Some(bounds.unwrap_or_default()), view, 0);
    if canvas.level > COARSEST {
        return Raster::new(canvas.area.rect(), 0, Vec::new());
    }
    let present = life.cells.tiles_in(&canvas.area);
    for (ghost, state) in ghosts {
        let (later, mut changes) = (state.cells.tiles_in(&canvas.area), Tiles::new(1));
        for (key, _) in later.within(&canvas.area).into_iter().chain(present.within(&canvas.area)) {
            let changed = changed(life, present.tile(key), later.tile(key));
            changes.change(key, |tile| tile[0] = changed);
        }
        let tint: Color = ghost.tint(&view.palette).faded(BOOST * ghost.opacity());
        canvas.paint_beneath(&Cells::Tiles(changes.into()), false, &[tint]);
    }
    canvas.raster()
}

/// Under a History rule a death is no news, since the envelope shows that.
fn changed(life: &Life, now: &[Square], later: &[Square]) -> Square {
    if life.rule().marks().is_some() {
        let (now, later) = (tile::odd(now), tile::odd(later));
        return std::array::from_fn(|row| later[row] & !now[row]);
    }
    let mut changed = BLANK;
    for (now, later) in now.iter().zip(later) {
        (0..changed.len()).for_each(|row| changed[row] |= now[row] ^ later[row]);
    }
    changed
}
