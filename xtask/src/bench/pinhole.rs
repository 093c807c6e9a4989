//! Looking ahead in Pinhole, beside rapier2d.

use std::f64::consts::PI;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ghostline::{Point, Transform, World, pinhole::Pinhole};

use super::{best_seconds, heading};
use crate::tools::{self, output};

type Wall = [[f64; 2]; 2];

const COUNTS: [usize; 3] = [200, 1_000, 10_000];
const BOWL_BOTTOM: f64 = -140.0;

pub fn run(scratch: &Path) -> Result<()> {
    let rapier = tools::build("xtask/peers/rapier", "target/peers", "rapier-peer")?;
    heading(
        "1500 frames ahead for one ball in a bowl, milliseconds",
        &["Level", "Ghostline", "rapier2d", "Ratio"],
    );
    let far = |count| {
        (format!("{count} walls, all but 30 far away"), [bowl(30), far_walls(count - 30)].concat())
    };
    let near = |count| (format!("the bowl in {count} pieces"), bowl(count));
    let levels = [COUNTS.map(far), COUNTS.map(near)].concat();
    // The levels take turns, so that a busy moment of the machine favours none of them.
    let mut ours = vec![f64::INFINITY; levels.len()];
    for _ in 0..20 {
        for (best, (_, walls)) in ours.iter_mut().zip(&levels) {
            *best = best.min(our_seconds(walls)?);
        }
    }
    for (ours, (name, walls)) in ours.into_iter().zip(&levels) {
        let theirs = rapier_seconds(&rapier, walls, scratch)?;
        println!("| {name} | {:.3} | {:.1} | {:.3} |", ours * 1e3, theirs * 1e3, ours / theirs);
    }
    Ok(())
}

fn bowl(pieces: usize) -> Vec<Wall> {
    let rim = |piece: usize| {
        let turn = Transform::rotate(PI * piece as f64 / pieces as f64);
        let Point { x, y } = turn.apply(Point::new(-180.0, 0.0));
        [x + 110.0, y + 180.0 + BOWL_BOTTOM]
    };
    (0..pieces).map(|piece| [rim(piece), rim(piece + 1)]).collect()
}

/// A spiral all round the bowl, so that no one box leaves them all out.
fn far_walls(count: usize) -> Vec<Wall> {
    let wall = |index: usize| {
        let Point { x, y } =
            Transform::rotate(2.4 * index as f64).apply(Point::new(600.0 + index as f64, 0.0));
        [[x, y], [x + 20.0, y + 10.0]]
    };
    (0..count).map(wall).collect()
}

/// Includes the clones of all 100 ghosts.
fn our_seconds(walls: &[Wall]) -> Result<f64> {
    let level = serde_json::json!({ "spawn": [0, 240], "goal": [[0, 0], [0, 0]], "walls": walls });
    let game = Pinhole::from_level(&level.to_string())?;
    best_seconds(20, || {
        let ghosts: Vec<Pinhole> = game.future().skip(14).step_by(15).take(100).collect();
        ensure!(ghosts[99].balls()[0].center().y > BOWL_BOTTOM, "our ball left the bowl");
        Ok(ghosts)
    })
}

fn rapier_seconds(rapier: &Path, walls: &[Wall], scratch: &Path) -> Result<f64> {
    let file = scratch.join("walls.txt");
    let line =
        |[[from_x, from_y], [to_x, to_y]]: &Wall| format!("{from_x} {from_y} {to_x} {to_y}\n");
    fs::write(&file, walls.iter().map(line).collect::<String>())?;
    let report = output(Command::new(rapier).stdin(File::open(file)?))?;
    let (seconds, height) = report.trim().split_once(' ').context("rapier printed no time")?;
    ensure!(height.parse::<f64>()? > BOWL_BOTTOM, "rapier's ball left the bowl");
    Ok(seconds.parse()?)
}
