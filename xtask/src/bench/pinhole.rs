//! Looking ahead in Pinhole, and a pile of balls, beside rapier2d.

use std::f64::consts::PI;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use ghostline::{Input, Point, Transform, World, pinhole::Pinhole};

use super::{best_seconds, heading, keep_least};
use crate::tools::{self, output};

type Place = [f64; 2];
type Wall = [Place; 2];

const COUNTS: [usize; 3] = [200, 1_000, 10_000];
/// We and rapier take turns this often.
const TURNS: usize = 8;
const BOWL_BOTTOM: f64 = -140.0;
const PILE_ROUNDS: [(&str, u64); 3] = [("falling", 100), ("landing", 200), ("settling", 300)];

struct Level {
    walls: Vec<Wall>,
    balls: Vec<Place>,
    radius: f64,
    friction: f64,
}

struct Rapier {
    program: PathBuf,
    input: PathBuf,
}

pub fn run(scratch: &Path) -> Result<()> {
    let program = tools::build("xtask/peers/rapier", "target/peers")?;
    let rapier = Rapier { program, input: scratch.join("level.txt") };
    looking_ahead(&rapier)?;
    piling(&rapier)
}

fn looking_ahead(rapier: &Rapier) -> Result<()> {
    heading(
        "1500 frames ahead for one ball in a bowl, milliseconds",
        &["Level", "Classic", "Rolling", "rapier2d", "Rolling is times as fast"],
    );
    let far = |count| {
        (format!("{count} walls, all but 30 far away"), [bowl(30), far_walls(count - 30)].concat())
    };
    let near = |count| (format!("the bowl in {count} pieces"), bowl(count));
    for (name, walls) in [COUNTS.map(far), COUNTS.map(near)].concat() {
        let level = Level { walls, balls: vec![[0.0, 240.0]], radius: 20.0, friction: 0.0 };
        let mut best = [f64::INFINITY; 3];
        for _ in 0..TURNS {
            let [classic, rolling] =
                ["classic", "rolling"].map(|it| ghost_seconds(&level.game(it)?));
            let (theirs, places) = rapier.rounds(&level, &[1500])?.remove(0);
            ensure!(places[0][1] > BOWL_BOTTOM, "rapier's ball left the bowl");
            keep_least(&mut best, [classic?, rolling?, theirs]);
        }
        let [classic, rolling, theirs] = best.map(|seconds| seconds * 1e3);
        println!(
            "| {name} | {classic:.2} | {rolling:.2} | {theirs:.1} | {:.0} |",
            theirs / rolling
        );
    }
    Ok(())
}

fn piling(rapier: &Rapier) -> Result<()> {
    heading(
        "1,000 balls in a box, milliseconds a frame and pixels of overlap at the end",
        &[
            "Frames",
            "Ghostline",
            "Under version 1",
            "rapier2d",
            "Times as fast",
            "Our overlap",
            "Its overlap",
        ],
    );
    let spawn = |ball: u32| {
        [
            f64::from(ball % 40 * 14) + f64::from(ball * ball % 7) / 7.0 + 27.0,
            f64::from(ball / 40 * 14 + 150),
        ]
    };
    let walls =
        [[0.0, 900.0], [0.0, 0.0], [600.0, 0.0], [600.0, 900.0]].array_windows().copied().collect();
    let level = Level { walls, balls: (0..1000).map(spawn).collect(), radius: 6.0, friction: 0.5 };
    let (mut best, mut overlaps) =
        ([[f64::INFINITY; 3]; PILE_ROUNDS.len()], [[0.0; 2]; PILE_ROUNDS.len()]);
    for _ in 0..TURNS {
        let (mut game, theirs) =
            (level.game("rolling")?, rapier.rounds(&level, &PILE_ROUNDS.map(|it| it.1))?);
        let mut old_game = game.clone();
        old_game.apply(&Input::set("physics-version", 1))?;
        for (round, (theirs, places)) in theirs.into_iter().enumerate() {
            let [ours, old] =
                [&mut game, &mut old_game].map(|game| advance_seconds(game, PILE_ROUNDS[round].1));
            keep_least(&mut best[round], [ours, old, theirs]);
            let own: Vec<Place> = game.positions().iter().map(|at| [at.x, at.y]).collect();
            overlaps[round] = [own, places].map(|places| overlap(&places, level.radius));
        }
    }
    for (((name, frames), best), [own, its]) in PILE_ROUNDS.into_iter().zip(best).zip(overlaps) {
        let [ours, old, theirs] = best.map(|seconds| seconds * 1e3 / frames as f64);
        let ratio = theirs / ours;
        println!(
            "| {frames}, {name} | {ours:.2} | {old:.2} | {theirs:.2} | {ratio:.2} | {own:.2} | {its:.2} |"
        );
    }
    Ok(())
}

/// Takes `game` so many `frames` on, and gives the best time of three tries.
fn advance_seconds(game: &mut Pinhole, frames: u64) -> f64 {
    let (start, mut best) = (game.clone(), f64::INFINITY);
    for _ in 0..3 {
        let began = Instant::now();
        *game = start.clone();
        game.advance(frames);
        best = best.min(began.elapsed().as_secs_f64());
    }
    best
}

fn overlap(places: &[Place], radius: f64) -> f64 {
    let square = |one: &Place, other: &Place| {
        (0..2).map(|it| (one[it] - other[it]) * (one[it] - other[it])).sum()
    };
    let pairs = (0..places.len())
        .flat_map(|one| places[..one].iter().map(move |it| square(&places[one], it)));
    2.0 * radius - pairs.fold(4.0 * radius * radius, f64::min).sqrt()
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
fn ghost_seconds(game: &Pinhole) -> Result<f64> {
    best_seconds(10, || {
        let ghosts: Vec<Pinhole> = game.future().skip(14).step_by(15).take(100).collect();
        ensure!(ghosts[99].balls()[0].center().y > BOWL_BOTTOM, "our ball left the bowl");
        Ok(ghosts)
    })
}

impl Level {
    fn game(&self, physics: &str) -> Result<Pinhole> {
        let level = serde_json::json!({
            "physics": physics, "physics_version": 2,
            "spawn": self.balls[0], "more_spawns": self.balls[1..], "walls": self.walls,
            "parameters": { "radius": self.radius, "friction": self.friction, "restitution": 0.21 },
        });
        Ok(Pinhole::from_level(&level.to_string())?)
    }
}

impl Rapier {
    /// The seconds that each round took, and where the balls were after it.
    fn rounds(&self, level: &Level, frames: &[u64]) -> Result<Vec<(f64, Vec<Place>)>> {
        let walls = level.walls.iter().map(|[[a, b], [c, d]]| format!("{a} {b} {c} {d}\n"));
        let balls = level.balls.iter().map(|[x, y]| format!("{x} {y}\n"));
        fs::write(&self.input, walls.chain(balls).collect::<String>())?;
        let mut command = Command::new(&self.program);
        command.args([level.radius, level.friction].map(|it| it.to_string()));
        command.args(frames.iter().map(u64::to_string)).stdin(File::open(&self.input)?);
        let round = |line: &str| {
            let numbers: Vec<f64> = line.split(' ').map(str::parse).collect::<Result<_, _>>()?;
            Ok((numbers[0], numbers[1..].as_chunks().0.to_vec()))
        };
        output(&mut command)?.lines().map(round).collect()
    }
}
