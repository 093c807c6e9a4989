//! A hash that equal worlds share, so that they can be put in sets.

use std::hash::{DefaultHasher, Hash, Hasher};

use ghostline::{AnyWorld, Value, World, life::Life, puddle::Puddle};

/// Past this, Life's cells would take too long to gather.
const MOST_CELLS: u128 = 1 << 20;

/// It is made of what the state shows, since a world need not be able to hash itself.
pub fn of(world: &AnyWorld) -> u64 {
    let mut hasher = DefaultHasher::new();
    world.name().hash(&mut hasher);
    let (measures, positions) = (world.measures(), world.positions());
    let measures = measures.iter().filter_map(|(_, value)| match value {
        Value::Flag(flag) => Some(f64::from(*flag)),
        _ => value.as_number(),
    });
    for number in measures.chain(positions.iter().flat_map(|at| [at.x, at.y])) {
        // Adding 0 makes -0 into 0, which is equal to it.
        (number + 0.0).to_bits().hash(&mut hasher);
    }
    // These two measure little more than a count, which whole families of states share.
    if let Some(life) = world.get::<Life>().filter(|life| life.population() <= MOST_CELLS) {
        life.live_cells().for_each(|cell| cell.hash(&mut hasher));
    }
    if let Some(puddle) = world.get::<Puddle>() {
        puddle.heights().hash(&mut hasher);
    }
    hasher.finish()
}
