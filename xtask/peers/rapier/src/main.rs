//! Times rapier2d on a Pinhole level.
//!
//! Its arguments are a radius, a friction, and how many frames to step in each round. Standard input has
//! `x y x y` for each wall and `x y` for each ball. For each round it prints the best time in seconds,
//! and then where the balls are, by which the caller can tell that the walls held them.

use std::error::Error;
use std::time::Instant;

use rapier2d::prelude::*;

const RATE: f32 = 60.0;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<f32> =
        std::env::args().skip(1).map(|it| it.parse()).collect::<Result<_, _>>()?;
    let [radius, friction, ref rounds @ ..] = arguments[..] else {
        return Err("too few arguments".into());
    };
    let mut things = Vec::new();
    for line in std::io::stdin().lines() {
        things.push(line?.split(' ').map(str::parse).collect::<Result<Vec<f32>, _>>()?);
    }
    let mut results = vec![(f64::INFINITY, String::new()); rounds.len()];
    for _ in 0..3 {
        let (mut world, balls) = level(&things, radius, friction);
        // The first step builds the index. Neither that nor a clone of the world is counted.
        world.step();
        for (&frames, (best, places)) in rounds.iter().zip(&mut results) {
            let start = Instant::now();
            (0..frames as usize).for_each(|_| world.step());
            *best = best.min(start.elapsed().as_secs_f64());
            let centers = balls.iter().map(|&ball| world.bodies[ball].translation());
            *places = centers.map(|at| format!(" {} {}", at.x, at.y)).collect();
        }
    }
    results.iter().for_each(|(best, places)| println!("{best}{places}"));
    Ok(())
}

/// Only a lone ball has continuous collisions, which would slow a pile down.
fn level(things: &[Vec<f32>], radius: f32, friction: f32) -> (PhysicsWorld, Vec<RigidBodyHandle>) {
    let (mut world, mut balls) = (PhysicsWorld::new(), Vec::new());
    world.gravity = Vector::new(0.0, -0.03 * RATE * RATE);
    world.integration_parameters.length_unit = 2.0 * radius;
    let is_lone = things.iter().filter(|thing| thing.len() == 2).count() == 1;
    for thing in things {
        let surface = |collider: ColliderBuilder| collider.friction(friction).restitution(0.21);
        if let [from_x, from_y, to_x, to_y] = thing[..] {
            let wall =
                ColliderBuilder::segment(Vector::new(from_x, from_y), Vector::new(to_x, to_y));
            world.insert_collider(surface(wall), None);
        } else if let [x, y] = thing[..] {
            let body =
                RigidBodyBuilder::dynamic().translation(Vector::new(x, y)).ccd_enabled(is_lone);
            balls.push(world.insert(body, surface(ColliderBuilder::ball(radius))).0);
        }
    }
    (world, balls)
}
