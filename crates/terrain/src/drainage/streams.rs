//! The cells that drain a large area, as a network.

use ghostline_core::Point;

use super::Drainage;
use crate::Map;
use crate::cells::CellSet;

/// A stretch of stream, from a source or a junction up to the next junction, which it leaves out.
pub struct Link {
    pub cells: Vec<u32>,
    /// Strahler's: 1 from a source, and one more where two of the highest order meet.
    pub order: u8,
    /// The link that it flows into, unless its water leaves the map.
    pub downstream: Option<usize>,
}

/// Its links come in reading order of their first cells.
pub struct Streams {
    pub links: Vec<Link>,
}

impl Streams {
    /// Those cells that drain at least this area.
    pub fn new(drainage: &Drainage, least_area: f64) -> Self {
        let largest_cell = drainage.layout.areas.iter().copied().fold(0.0, f64::max);
        let least_count = ((least_area / largest_cell) as u32).saturating_sub(1);
        let [mut large, mut cells] = [drainage.counts.len(); 2].map(CellSet::empty);
        large.insert_where(0, &drainage.counts, |count| count >= least_count);
        for cell in large.iter() {
            if drainage.area(cell) >= least_area && !drainage.surface.at(cell).is_nan() {
                cells.insert(cell);
            }
        }
        let is_head = |cell| drainage.donors(cell).filter(|&it| cells.contains(it)).count() != 1;
        let heads: Vec<usize> = cells.iter().filter(|&cell| is_head(cell)).collect();
        let link = |&head: &usize| {
            let (mut cells, mut next) = (vec![head as u32], drainage.receiver(head));
            while let Some(cell) = next.filter(|&cell| !is_head(cell)) {
                cells.push(cell as u32);
                next = drainage.receiver(cell);
            }
            Link { cells, order: 1, downstream: next.and_then(|it| heads.binary_search(&it).ok()) }
        };
        let mut links: Vec<Link> = heads.iter().map(link).collect();

        // A link drains more cells than any that flows into it, so this is an order from upstream down.
        let mut order = Vec::from_iter(0..links.len());
        order.sort_unstable_by_key(|&link| drainage.counts[heads[link]]);
        let mut highest_inflows = vec![0; links.len()];
        for link in order {
            let Link { order, downstream: Some(below), .. } = links[link] else { continue };
            let joint = order + u8::from(order == highest_inflows[below]);
            highest_inflows[below] = highest_inflows[below].max(order);
            links[below].order = links[below].order.max(joint);
        }
        Self { links }
    }

    /// The cells of a link, and then the junction that it ends at.
    pub fn course<'own>(&self, link: &'own Link) -> impl Iterator<Item = usize> + use<'own> {
        let junction = link.downstream.map(|below| self.links[below].cells[0]);
        link.cells.iter().copied().chain(junction).map(|cell| cell as usize)
    }

    /// The cell of a stream that is nearest on the ground to a point in columns and rows, and how far that is.
    pub fn nearest(&self, map: &Map, to: Point) -> Option<(usize, f64)> {
        let (width, height) = map.place.cell_size(map.columns, to.y);
        let with_distance = |&cell: &u32| {
            let Point { x, y } = map.middle(cell as usize);
            (cell as usize, libm::hypot((x - to.x) * width, (y - to.y) * height))
        };
        let cells = self.links.iter().flat_map(|link| &link.cells).map(with_distance);
        cells.min_by(|one, other| one.1.total_cmp(&other.1))
    }
}
