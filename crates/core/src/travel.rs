use crate::World;

/// A journey of this many steps looks for a loop. Shorter ones are not worth the memory of a landmark.
pub const LONG_JOURNEY: u64 = 1 << 20;

/// A world of up to this many bytes is cloned before each stride, so that a failure within the stride
/// can be traced to its very step. That of a larger one is dated at the stride's end.
const SMALL_WORLD: usize = 1 << 20;

/// Advances `world` by `steps`, in strides, for as long as `go_on` agrees. `go_on` is told the steps
/// taken so far, and their final number is returned.
///
/// A long journey leaves landmarks at doubling distances. Meeting one again proves a loop, and the
/// remaining whole laps are skipped, so a world that repeats reaches step 2^60 at once.
pub fn travel<W: World>(world: &mut W, steps: u64, go_on: &mut dyn FnMut(u64) -> bool) -> u64 {
    // Long enough for a world's fast way to pay, and short enough to answer a cancellation.
    let stride = ((1 << 28) / world.footprint().max(1).next_power_of_two()).clamp(16, 1024) as u64;
    let is_small = world.footprint() <= SMALL_WORLD;
    let mut landmark: Option<(u64, W)> = None;
    let mut done = 0;
    while done < steps && world.failure().is_none() && go_on(done) {
        let taken = stride.min(steps - done);
        let before = (taken > 1 && is_small).then(|| world.clone());
        world.advance(taken);
        if world.failure().is_some() {
            return done + before.map_or(taken, |before| steps_to_failure(before, taken));
        }
        done += taken;
        if let Some((left_at, _)) = landmark.take_if(|(_, state)| state == world) {
            done = steps - (steps - done) % (done - left_at);
        } else if steps >= LONG_JOURNEY && done.is_power_of_two() {
            landmark = Some((done, world.clone()));
        }
    }
    done
}

fn steps_to_failure(mut world: impl World, most: u64) -> u64 {
    let fails_at = |_: &u64| {
        world.step();
        world.failure().is_some()
    };
    (1..most).find(fails_at).unwrap_or(most)
}
