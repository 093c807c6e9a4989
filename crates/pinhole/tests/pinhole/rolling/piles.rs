//! The laws of piles in version 2 of the physics, and the frozen states of both versions.

use super::*;

/// The deepest that two balls may overlap, with room for rounding.
const OVERLAP: f64 = 0.2501;

fn data(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A level from the data folder, under this `version` of the physics or with none named.
fn level(name: &str, version: Option<u64>) -> Value {
    let mut level: Value = serde_json::from_str(&data(&format!("{name}.pinhole"))).unwrap();
    level["physics_version"] = json!(version);
    level
}

/// A closed shaft whose floor is a V, with balls in rows above that.
#[derive(Clone, Debug)]
struct Shaft {
    balls: u32,
    columns: u32,
    radius: f64,
    /// The room beside the outer columns, in radii.
    play: f64,
    /// Of the V, in half widths.
    depth: f64,
}

impl Shaft {
    fn level(&self, mut parameters: Value) -> Value {
        let Self { balls, columns, radius, play, depth } = *self;
        let (spacing, middle) = (2.3 * radius, f64::from(columns - 1) / 2.0);
        let half = middle * spacing + radius * (1.0 + play);
        let top = f64::from(balls / columns + 6) * spacing;
        let spawn = |ball: u32| {
            let aside = (f64::from(ball * ball % 7) / 3.0 - 1.0) * play.min(0.14) * radius;
            let (column, row) = (f64::from(ball % columns), f64::from(ball / columns));
            [(column - middle) * spacing + aside, (row + 3.0) * spacing]
        };
        let spawns: Vec<Place> = (0..balls).map(spawn).collect();
        let outline = [
            [-half, top],
            [-half, 0.0],
            [0.0, -depth * half],
            [half, 0.0],
            [half, top],
            [-half, top],
        ];
        parameters["radius"] = json!(radius);
        json!({"physics": "rolling", "physics_version": 2, "parameters": parameters,
               "spawn": spawns[0], "more_spawns": spawns[1..], "walls": [outline]})
    }
}

/// A game in one vessel, which is held to the laws in every frame.
struct Watched {
    game: Pinhole,
    walls: Vec<Wall>,
    radius: f64,
}

impl Watched {
    fn new(level: &Value) -> Self {
        let outline: Vec<Place> = serde_json::from_value(level["walls"][0].clone()).unwrap();
        let game = Pinhole::from_level(&level.to_string()).unwrap();
        Self {
            game,
            walls: chain(outline),
            radius: level["parameters"]["radius"].as_f64().unwrap(),
        }
    }

    /// Plays for at most so many `frames`, and says whether the balls have come to rest.
    fn play(&mut self, frames: u64) -> bool {
        for frame in 0..frames {
            let before = self.game.clone();
            self.game.step();
            let rise = energy(&self.game) - energy(&before);
            assert!(rise <= 1e-10 * energy(&before).abs().max(10.0), "frame {frame}: {rise}");
            let overlap = deepest_overlap(&self.game, self.radius);
            assert!(overlap < OVERLAP, "frame {frame}: {overlap}");
            for at in self.game.balls().iter().map(place) {
                // From inside, a ray to one side crosses the outline an odd number of times.
                let crossings =
                    self.walls.iter().filter(|&&it| crosses([at, [1e7, at[1] + 0.1]], it));
                assert!(crossings.count() % 2 == 1, "frame {frame}: {at:?} is outside");
                assert!(self.gap_to_walls(at) > -1e-7, "frame {frame}: {at:?} is in a wall");
            }
            if self.game == before {
                self.check_rest();
                return true;
            }
        }
        false
    }

    fn gap_to_walls(&self, at: Place) -> f64 {
        self.walls.iter().map(|&wall| distance(at, wall)).fold(1e9, f64::min) - self.radius
    }

    /// No ball has any motion, or hangs in the air against gravity.
    fn check_rest(&self) {
        let places: Vec<Place> = self.game.balls().iter().map(place).collect();
        let is_weightless = (self.game.parameters().iter()).any(|(parameter, value)| {
            parameter.name == "gravity" && value.as_number() == Some(0.0)
        });
        for (ball, &at) in self.game.balls().iter().zip(&places) {
            assert_eq!([speed(ball), ball.rim_speed()], [0.0; 2]);
            let touches =
                |&other: &Place| other != at && apart(at, other) < 2.0 * self.radius + 0.1;
            let is_borne = self.gap_to_walls(at) < 0.1 || places.iter().any(touches);
            assert!(is_borne || is_weightless, "{at:?} floats");
        }
        assert_eq!(self.game.fate(&Budget::steps(10)).verdict, Verdict::Steady);
    }
}

#[test]
fn a_narrow_funnel_and_a_fast_crowd_keep_the_laws_under_any_gravity() {
    for gravity in [3, 100] {
        let [mut funnel, mut crowd] = ["narrow-funnel", "fast-crowd"].map(|name| {
            let mut level = level(name, Some(2));
            level["parameters"]["gravity"] = json!(gravity);
            Watched::new(&level)
        });
        assert!(funnel.play(2000));
        // The lowest ball is where it fits between the walls.
        let lowest = funnel.game.positions().iter().map(|at| at.y).fold(0.0, f64::min);
        assert_near(lowest, -1770.0 + 5.0 * apart([60.0, 2000.0], [0.0; 2]) / 60.0, 1e-3);
        crowd.play(100);
    }
}

#[test]
fn a_column_in_a_tube_is_as_tall_as_its_balls() {
    for gravity in [0.03, 100.0] {
        let tube = Shaft { balls: 150, columns: 1, radius: 5.0, play: 0.0, depth: 0.0 };
        let mut column = Watched::new(&tube.level(json!({"gravity": gravity})));
        assert!(column.play(2000));
        let height = column.game.balls()[149].center().y + 5.0;
        assert!((1500.0 - 149.0 * OVERLAP..1500.01).contains(&height), "{height}");
    }
}

#[test]
fn a_thousand_heavy_balls_come_to_rest() {
    let hopper = Shaft { balls: 1000, columns: 40, radius: 5.0, play: 0.5, depth: 0.3 };
    assert!(
        Watched::new(&hopper.level(json!({"gravity": 100, "rolling-resistance": 0.01}))).play(300)
    );
}

#[test]
fn a_ball_that_is_shot_at_a_sleeping_pile_stays_out_of_its_balls() {
    let shaft = Shaft { balls: 31, columns: 6, radius: 5.0, play: 0.5, depth: 1.0 };
    let mut pile = Watched::new(&shaft.level(json!({"gravity": 0.3, "restitution": 0.6})));
    assert!(pile.play(5000));
    let asleep = serde_json::to_value(&pile.game).unwrap();
    // Some of the shots reach the pile only by way of the roof or a side.
    for [vx, vy] in [[0.0, -8.0], [30.0, -200.0], [0.0, 900.0], [500.0, 90.0], [-7e3, -7e3]] {
        let mut level = asleep.clone();
        level["balls"][30] = json!([0.0, 110.0, vx, vy, 0.0]);
        Watched::new(&level).play(60);
    }
}

/// Saved levels must play the same for ever. Other bits here need a new version of the physics.
#[test]
fn both_versions_reach_their_frozen_states() {
    let states: Value = serde_json::from_str(&data("piles-after-45-frames.json")).unwrap();
    for name in ["narrow-funnel", "fast-crowd", "hopper"] {
        for version in [None, Some(1), Some(2)] {
            let mut game = Pinhole::from_level(&level(name, version).to_string()).unwrap();
            game.advance(30);
            // A save on the way keeps the version, and all else that the future depends on.
            let mut text = Vec::new();
            game.write_level(30, &mut text).unwrap();
            let mut game = Pinhole::from_level(str::from_utf8(&text).unwrap()).unwrap();
            game.advance(15);
            let expected = &states[name][version.unwrap_or(1).to_string()];
            assert_eq!(
                &serde_json::to_value(&game).unwrap()["balls"],
                expected,
                "{name} {version:?}"
            );
        }
    }
}

fn one_of(values: &'static [f64]) -> impl Strategy<Value = f64> {
    prop::sample::select(values)
}

fn shafts() -> impl Strategy<Value = Shaft> {
    let radius = one_of(&[0.3, 1.0, 5.0, 20.0, 100.0]);
    let (play, depth) = (one_of(&[0.0, 0.01, 0.3, 0.9, 3.0]), one_of(&[0.0, 0.3, 1.0, 5.0, 33.0]));
    (2..30_u32, 1..6_u32, radius, play, depth).prop_map(|(balls, columns, radius, play, depth)| {
        Shaft { balls, columns, radius, play, depth }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 48, max_shrink_iters: 20, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_pile_is_crushed_or_gains_energy(
        shaft in shafts(),
        gravity in one_of(&[-3.0, 0.0, 0.03, 3.0, 100.0]),
        friction in one_of(&[0.0, 0.5, 100.0]),
        restitution in one_of(&[0.0, 0.3, 0.9, 1.0]),
        (launch, aim) in (one_of(&[0.0, 5.0, 200.0, 10_000.0]), [-1.0..1.0, -1.0..1.0]),
    ) {
        let parameters = json!({"gravity": gravity, "friction": friction, "restitution": restitution,
                                "vx": launch * aim[0], "vy": launch * aim[1]});
        Watched::new(&shaft.level(parameters)).play(if launch > 5.0 { 8 } else { 40 });
    }

    #[test]
    fn every_pile_comes_to_rest(
        shaft in shafts(),
        gravity in one_of(&[0.3, 3.0, 100.0]),
        friction in one_of(&[0.0, 0.1, 0.5, 2.0]),
        restitution in 0.0..0.7,
    ) {
        // Nothing stops a ball that slides on a level floor with no friction.
        let shaft = Shaft { depth: shaft.depth.max(if friction == 0.0 { 1.0 } else { 0.0 }), ..shaft };
        let parameters = json!({"gravity": gravity, "friction": friction, "restitution": restitution,
                                "rolling-resistance": 0.01});
        prop_assert!(Watched::new(&shaft.level(parameters)).play(20_000));
    }

    #[test]
    fn a_lone_ball_has_the_same_bits_in_both_versions(walls in clutter(), radius in 0.0..40.0, vx in -9.0..9.0) {
        let [old, new] = [1, 2].map(|version| {
            game_of_version(version, &[[0.0, 250.0]], &walls, json!({"radius": radius, "vx": vx}))
        });
        prop_assert_eq!(after(1000, old), after(1000, new));
    }

    #[test]
    fn balls_among_any_walls_stay_out_of_each_other_whatever_the_order_of_the_walls(
        walls in clutter(),
        radius in 2.0..19.0,
        gravity in one_of(&[0.3, 3.0, 100.0]),
        vx in one_of(&[0.0, 30.0, 700.0]),
    ) {
        let spawns: Vec<Place> = (0..14).map(|ball| [f64::from(ball) * 40.0 - 260.0, 250.0]).collect();
        let parameters = json!({"radius": radius, "gravity": gravity, "vx": vx});
        let reversed: Vec<Wall> = walls.iter().rev().copied().collect();
        let [mut one, mut other] = [&walls, &reversed].map(|it| game(&spawns, it, parameters.clone()));
        for frame in 0..100 {
            let before = energy(&one);
            one.step();
            prop_assert!(energy(&one) <= before + 1e-9 * before.abs().max(1.0), "frame {frame}");
            prop_assert!(deepest_overlap(&one, radius) < OVERLAP, "frame {frame}");
        }
        other.advance(100);
        prop_assert_eq!(one.balls(), other.balls());
    }
}
