//! Times rapier2d looking 1500 frames ahead for one Pinhole ball.
//!
//! Reads walls from standard input, as `x y x y` a line. Prints the best time in seconds, and the
//! ball's final height, by which the caller can tell that the walls held it.

use std::error::Error;
use std::time::Instant;

use rapier2d::prelude::*;

const FRAMES: usize = 1500;
const RATE: f32 = 60.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut walls = Vec::new();
    for line in std::io::stdin().lines() {
        let numbers: Vec<f32> = line?.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        walls.push(<[f32; 4]>::try_from(numbers).map_err(|_| "expected four numbers")?);
    }
    let (mut best, mut height) = (f64::INFINITY, 0.0);
    for _ in 0..5 {
        let (mut world, ball) = level(&walls);
        // The first step builds the index. Neither that nor a clone of the world is counted.
        world.step();
        let start = Instant::now();
        (0..FRAMES).for_each(|_| world.step());
        best = best.min(start.elapsed().as_secs_f64());
        height = world.bodies[ball].translation().y;
    }
    println!("{best} {height}");
    Ok(())
}

fn level(walls: &[[f32; 4]]) -> (PhysicsWorld, RigidBodyHandle) {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, -0.03 * RATE * RATE);
    world.integration_parameters.length_unit = 40.0;
    for &[from_x, from_y, to_x, to_y] in walls {
        let wall = ColliderBuilder::segment(Vector::new(from_x, from_y), Vector::new(to_x, to_y));
        world.insert_collider(wall.friction(0.0).restitution(0.21), None);
    }
    let body = RigidBodyBuilder::dynamic().translation(Vector::new(0.0, 240.0)).ccd_enabled(true);
    let (ball, _) = world.insert(body, ColliderBuilder::ball(20.0).friction(0.0).restitution(0.21));
    (world, ball)
}
