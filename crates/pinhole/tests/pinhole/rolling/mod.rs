//! Rolling physics against closed forms, and its laws over random levels.

#![expect(clippy::disallowed_methods, reason = "no check here minds the sign of a zero")]

mod piles;

use std::f64::consts::PI;

use ghostline_core::{Budget, Transform, Verdict, World};
use ghostline_pinhole::{Ball, Pinhole};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

type Place = [f64; 2];
type Wall = [Place; 2];

const GRAVITY: f64 = 0.03;
const FLOOR: Wall = [[-1e5, 0.0], [1e5, 0.0]];

fn game(spawns: &[Place], walls: &[Wall], parameters: Value) -> Pinhole {
    game_of_version(2, spawns, walls, parameters)
}

fn game_of_version(version: u64, spawns: &[Place], walls: &[Wall], parameters: Value) -> Pinhole {
    let level = json!({"physics": "rolling", "physics_version": version, "parameters": parameters,
                       "spawn": spawns[0], "more_spawns": spawns[1..], "walls": walls});
    Pinhole::from_level(&level.to_string()).unwrap()
}

fn after(frames: u64, mut game: Pinhole) -> Ball {
    game.advance(frames);
    game.balls()[0]
}

fn energy(game: &Pinhole) -> f64 {
    game.measures().get("energy").unwrap().as_number().unwrap()
}

fn place(ball: &Ball) -> Place {
    [ball.center().x, ball.center().y]
}

fn apart([x, y]: Place, [other_x, other_y]: Place) -> f64 {
    ((x - other_x) * (x - other_x) + (y - other_y) * (y - other_y)).sqrt()
}

fn distance(at: Place, [from, to]: Wall) -> f64 {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let share = (((at[0] - from[0]) * x + (at[1] - from[1]) * y) / (x * x + y * y).max(1e-300))
        .clamp(0.0, 1.0);
    apart(at, [from[0] + share * x, from[1] + share * y])
}

fn turned(angle: f64, [x, y]: Place) -> Place {
    let point = Transform::rotate(angle).apply((x, y).into());
    [point.x, point.y]
}

fn chain(points: impl IntoIterator<Item = Place>) -> Vec<Wall> {
    points.into_iter().collect::<Vec<_>>().array_windows().copied().collect()
}

fn room(side: f64) -> Vec<Wall> {
    chain([[-side, -side], [side, -side], [side, side], [-side, side], [-side, -side]])
}

fn bowl(pieces: u32) -> Vec<Wall> {
    chain(
        (0..=pieces).map(|piece| turned(PI * f64::from(piece) / f64::from(pieces), [-200.0, 0.0])),
    )
}

/// A ball at rest on a slope that falls to the right, in so many pieces.
fn slope(degrees: f64, pieces: u32, parameters: Value) -> Pinhole {
    let tilted = |at| turned(-degrees.to_radians(), at);
    let ends = (0..=pieces)
        .map(|piece| tilted([9000.0 * f64::from(piece) / f64::from(pieces) - 100.0, 0.0]));
    game(&[tilted([0.0, 20.0])], &chain(ends), parameters)
}

fn speed(ball: &Ball) -> f64 {
    apart([ball.velocity().x, ball.velocity().y], [0.0; 2])
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn flight_is_a_parabola_and_a_bounce_comes_at_its_true_time() {
    let start =
        game(&[[0.0, 220.0]], &[FLOOR], json!({"vx": 1.5, "restitution": 0.6, "friction": 0}));
    assert_near(after(100, start.clone()).center().y, 220.0 - GRAVITY * 5000.0, 1e-10);
    let landing = (400.0 / GRAVITY).sqrt();
    let (ball, since) = (after(150, start), 150.0 - landing);
    assert_near(ball.center().y, 20.0 + since * GRAVITY * (0.6 * landing - since / 2.0), 1e-9);
    assert_near(ball.center().x, 225.0, 1e-10);
}

#[test]
fn a_disc_rolls_at_two_thirds_and_slides_when_friction_is_too_low() {
    for degrees in [5.0_f64, 30.0, 50.0] {
        let [along, across] = turned(degrees.to_radians(), [600.0 * GRAVITY, 0.0]);
        let rolled = after(600, slope(degrees, 1, json!({"rolling-resistance": 0})));
        assert_near(speed(&rolled), across * 2.0 / 3.0, 1e-9);
        assert_near(rolled.angle() * -20.0, speed(&rolled) * 300.0, 1e-7);
        assert_near(speed(&after(600, slope(degrees, 1, json!({})))) / speed(&rolled), 1.0, 0.01);

        let slid =
            after(600, slope(degrees, 1, json!({"friction": 0.02, "rolling-resistance": 0})));
        assert_near(speed(&slid), across - 0.02 * along, 1e-9);
        assert_near(slid.rim_speed(), -0.04 * along, 1e-9);
    }
}

#[test]
fn a_thrown_disc_grips_at_two_thirds_of_its_speed_and_keeps_its_spin_in_flight() {
    let ledge = [[-50.0, 0.0], [500.0, 0.0]];
    let ball =
        after(400, game(&[[0.0, 20.0]], &[ledge], json!({"vx": 3, "rolling-resistance": 0})));
    assert!(ball.center().y < -100.0);
    assert_near(ball.velocity().x, 2.0, 1e-9);
    assert_near(ball.rim_speed(), -2.0, 1e-9);
}

#[test]
fn rolling_resistance_brings_it_to_rest() {
    let start = game(&[[0.0, 20.0]], &[FLOOR], json!({"vx": 3, "rolling-resistance": 0.045}));
    let fate = start.fate(&Budget::default());
    // Only the resistance changes its angular momentum about the floor.
    assert_eq!(
        (fate.verdict, fate.step),
        (Verdict::Steady, Some((3.0 / (0.045 * GRAVITY)) as u64 + 1))
    );
    assert_eq!(
        slope(2.0, 1, json!({"rolling-resistance": 0.04})).fate(&Budget::default()).step,
        Some(0)
    );
}

#[test]
fn a_ball_leaves_a_corner_where_it_can_no_longer_follow_it() {
    // Sliding from rest, that is where it has come down by a third of its radius.
    let start =
        game(&[[0.0, 20.0]], &[[[-50.0, 0.0], [0.0, 0.0]]], json!({"vx": 0.001, "friction": 0}));
    let expected = (2.0 * GRAVITY * 20.0 / 3.0).sqrt() * 2.0 / 3.0;
    assert_near(after(400, start).velocity().x, expected, 1e-4);
}

#[test]
fn the_joints_of_a_straight_line_cannot_be_felt() {
    for (degrees, launch) in [(0.0, 0.3), (0.0, 8.0), (7.0, 0.0), (33.0, 0.0)] {
        let parameters = json!({"vx": launch, "restitution": 0.9});
        let (whole, cut) =
            (slope(degrees, 1, parameters.clone()), slope(degrees, 1300, parameters));
        for (whole, cut) in whole.future().zip(cut.future()).take(900) {
            assert_near(apart(place(&whole.balls()[0]), place(&cut.balls()[0])), 0.0, 1e-6);
        }
    }
}

#[test]
fn in_a_wedge_the_ball_stops_where_it_fits() {
    for (half_width, x) in [(15.0, 0.0), (40.0, 3.0), (300.0, -90.0), (3000.0, 200.0)] {
        let wedge = chain(
            [[-half_width, 300.0], [0.0, 0.0], [half_width, 300.0]].map(|it| it.map(|it| 3.0 * it)),
        );
        let fate = game(&[[x, 800.0]], &wedge, json!({})).fate(&Budget::default());
        let fit = 20.0 * apart([half_width, 300.0], [0.0; 2]) / half_width;
        assert_eq!(fate.verdict, Verdict::Steady, "{half_width}");
        assert_near(apart(place(&fate.state.balls()[0]), [0.0, fit]), 0.0, 1e-7);
    }
}

#[test]
fn an_elastic_ball_keeps_its_energy_in_bowls() {
    for pieces in [2, 30, 2000] {
        for spawn in [[-90.0, -10.0], turned(1.0, [-179.99, 0.0])] {
            let mut game = game(&[spawn], &bowl(pieces), json!({"restitution": 1, "friction": 0}));
            game.step();
            let before = energy(&game);
            game.advance(15_000);
            assert_near(energy(&game), before, 1e-6);
        }
    }
}

#[test]
fn an_ideal_particle_is_a_billiard() {
    let folded = |way: f64| ((way - 100.0).rem_euclid(400.0) - 200.0).abs() - 100.0;
    for [vx, vy] in [[3.0, 1.7], [1000.0, -613.0], [10.0, 10.0], [0.0, 25.0]] {
        let parameters = json!({"radius": 0, "gravity": 0, "restitution": 1, "vx": vx, "vy": vy});
        let ball = after(333, game(&[[0.0; 2]], &room(100.0), parameters));
        assert_near(apart(place(&ball), [vx, vy].map(|it| folded(333.0 * it))), 0.0, 2e-6);
    }
}

#[test]
fn a_ball_inside_a_wall_is_pushed_out_or_else_held() {
    let rested = |spawn, walls: &[Wall]| {
        let fate = game(&[spawn], walls, json!({})).fate(&Budget::steps(1000));
        assert_eq!(fate.verdict, Verdict::Steady);
        place(&fate.state.balls()[0])
    };
    assert_eq!([rested([7.0, 5.0], &[FLOOR]), rested([7.0, 0.0], &[FLOOR])], [[7.0, 20.0]; 2]);
    assert_near(apart(rested([1.0, 2.0], &room(10.0)), [1.0, 2.0]), 0.0, 1e-6);
}

#[test]
fn balls_pass_their_momentum_on() {
    let parameters = json!({"restitution": 1, "friction": 0});
    let ramp = [[-140.0, 60.0], [-40.0, 0.0]];
    let mut cradle = game(
        &[[-120.0, 90.0], [400.0, 20.0], [440.0, 20.0], [480.0, 20.0]],
        &[FLOOR, ramp],
        parameters,
    );
    let before = energy(&cradle);
    cradle.advance(3000);
    assert_near(energy(&cradle), before, 1e-6);
    assert!(cradle.balls()[3].center().x > 600.0);
}

fn deepest_overlap(game: &Pinhole, radius: f64) -> f64 {
    let mut places: Vec<Place> = game.balls().iter().map(place).collect();
    places.sort_by(|one, other| one[0].total_cmp(&other[0]));
    let overlaps = places.iter().enumerate().flat_map(|(index, &one)| {
        let near =
            places[index + 1..].iter().take_while(move |other| other[0] - one[0] < 2.0 * radius);
        near.map(move |&other| 2.0 * radius - apart(one, other))
    });
    overlaps.fold(0.0, f64::max)
}

fn crowd(count: u32, columns: u32, spacing: f64) -> Vec<Place> {
    let spawn = |ball: u32| {
        let (column, row) = (f64::from(ball % columns), f64::from(ball / columns));
        [
            spacing * (column - f64::from(columns - 1) / 2.0) + f64::from(ball * ball % 7) / 7.0,
            spacing * row - 150.0,
        ]
    };
    (0..count).map(spawn).collect()
}

#[test]
fn a_thousand_balls_pile_up_and_come_to_rest() {
    let mut pile = game(&crowd(1000, 40, 14.0), &room(300.0), json!({"radius": 6}));
    for frame in 0..600 {
        let before = energy(&pile);
        pile.step();
        assert!(
            deepest_overlap(&pile, 6.0) < 0.5,
            "frame {frame}: {}",
            deepest_overlap(&pile, 6.0)
        );
        assert!(energy(&pile) <= before + 1e-7, "frame {frame}");
    }
    let fate = pile.fate(&Budget::steps(5000));
    assert_eq!(fate.verdict, Verdict::Steady);
    assert!(fate.state.balls().iter().flat_map(place).all(|it| it.abs() <= 294.0 + 1e-6));
    assert!(deepest_overlap(&fate.state, 6.0) < 0.5);
}

#[test]
fn an_elastic_crowd_keeps_its_energy() {
    let mut gas = game(&crowd(40, 8, 41.0), &room(200.0), json!({"restitution": 1, "friction": 0}));
    let before = energy(&gas);
    gas.advance(15_000);
    assert_near(energy(&gas), before, 1e-3);
}

#[test]
fn balls_in_one_place_are_parted() {
    let mut heap = game(&[[0.0; 2]; 12], &room(200.0), json!({}));
    heap.advance(50);
    assert!(deepest_overlap(&heap, 20.0) < 0.5);
}

/// Saved levels must play the same for ever. Other bits here need a new version of the physics.
#[test]
fn version_1_is_pinned() {
    let mut game = game_of_version(
        1,
        &crowd(9, 3, 45.0),
        &[bowl(40), chain([[-30.0, -170.0]; 2])].concat(),
        json!({"vx": 1, "radius": 12}),
    );
    game.advance(1200);
    let bits = game
        .balls()
        .iter()
        .flat_map(place)
        .fold(0_u64, |all, it| all.rotate_left(7) ^ it.to_bits());
    assert_eq!(bits, 5_969_604_829_945_220_910);
}

/// Lines, pegs and freehand curves in a closed room. On a grid, ends and corners coincide.
fn clutter() -> impl Strategy<Value = Vec<Wall>> {
    let step =
        || prop_oneof![Just([0.0; 2]), [-15.0..15.0, -15.0..15.0], [-250.0..250.0, -250.0..250.0]];
    let stroke = ([-300.0..300_f64, -300.0..200_f64], prop::collection::vec(step(), 1..6));
    (prop::collection::vec(stroke, 0..12), prop_oneof![Just(1e-9), Just(20.0)]).prop_map(
        |(strokes, grid)| {
            let walls = strokes.into_iter().flat_map(|(start, steps): (Place, Vec<Place>)| {
                let points = steps.into_iter().scan(start, |at, [x, y]| {
                    *at = [at[0] + x, (at[1] + y).min(200.0)];
                    Some(*at)
                });
                chain(
                    [start]
                        .into_iter()
                        .chain(points)
                        .map(|at| at.map(|it| (it / grid).round() * grid)),
                )
            });
            walls.chain(room(300.0)).collect()
        },
    )
}

fn crosses([from, to]: Wall, [start, end]: Wall) -> bool {
    let side = |a: Place, b: Place, c: Place| {
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    side(from, to, start) * side(from, to, end) < 0.0
        && side(start, end, from) * side(start, end, to) < 0.0
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), max_shrink_iters: 100, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_sinks_into_a_wall_and_energy_never_rises(
        walls in clutter(),
        balls in prop_oneof![3 => Just(1_u32), 1 => 2..7_u32],
        radius in prop_oneof![Just(20.0), Just(0.0), 0.1..40.0],
        [vx, vy] in prop_oneof![Just([0.0; 2]), [-3.0..3.0, -3.0..3.0], [-700.0..700.0, -700.0..700.0]],
        restitution in prop_oneof![Just(0.0), Just(0.3), Just(1.0), 0.0..1.0],
        friction in prop_oneof![Just(0.0), Just(0.5), 0.0..3.0],
        resistance in prop_oneof![Just(0.0), Just(0.01), 0.0..1.0],
    ) {
        let spawns: Vec<Place> = (0..balls).map(|ball| [f64::from(ball) * 81.0 - 200.0, 250.0]).collect();
        let parameters = json!({"radius": radius, "vx": vx, "vy": vy, "restitution": restitution,
                                "friction": friction, "rolling-resistance": resistance});
        let mut game = game(&spawns, &walls, parameters);
        for frame in 0..if f64::abs(vx) > 3.0 { 100 } else { 1500 } {
            let (before, glides) = (energy(&game), game.glides());
            game.step();
            prop_assert!(energy(&game) <= before + 1e-9 * before.abs().max(1.0), "frame {frame}: {before} to {}", energy(&game));
            for (ball, glides) in game.balls().iter().zip(&glides) {
                let nearest = walls.iter().map(|&wall| distance(place(ball), wall)).fold(1e9, f64::min);
                prop_assert!(nearest > radius - 1e-8, "frame {frame}: {nearest}");
                let starts = glides.iter().map(|glide| [glide.start.x, glide.start.y]);
                let path = chain(starts.chain([place(ball)]));
                prop_assert!(radius > 0.1 || place(ball).iter().all(|it| it.abs() < 300.0), "frame {frame}");
                // A pile tells only where its balls end up.
                prop_assert!(radius < 0.1 || balls > 1 || !path.iter().any(|&way| walls.iter().any(|&wall| crosses(way, wall))), "frame {frame}");
                prop_assert!(glides.len() < 4096 || speed(ball) > 50.0 || restitution == 1.0, "frame {frame}: it is stuck");
            }
        }
    }

    #[test]
    fn with_no_losses_energy_holds(walls in clutter(), radius in 0.0..40.0, vx in -2.0..2.0) {
        let parameters = json!({"radius": radius, "vx": vx, "restitution": 1, "friction": 0});
        let mut game = game(&[[0.0, 250.0]], &walls, parameters);
        let before = energy(&game);
        game.advance(15_000);
        prop_assert!((energy(&game) / before - 1.0).abs() < 1e-4, "{before} to {}", energy(&game));
    }

    #[test]
    fn every_ball_comes_to_rest_whatever_the_order_of_the_walls(walls in clutter(), radius in 1.0..40.0, vx in -2.0..2.0) {
        let parameters = json!({"radius": radius, "vx": vx, "rolling-resistance": 0.01});
        let fate = game(&[[0.0, 250.0]], &walls, parameters.clone()).fate(&Budget::steps(50_000));
        prop_assert_eq!(fate.verdict, Verdict::Steady);
        let reversed: Vec<Wall> = walls.into_iter().rev().collect();
        prop_assert_eq!(after(fate.step.unwrap(), game(&[[0.0, 250.0]], &reversed, parameters)), fate.state.balls()[0]);
    }

    #[test]
    fn collisions_conserve_momentum(
        states in prop::collection::vec([-4.0..4_f64, -4.0..4_f64, -2.0..2_f64], 2..25),
        version in 1..=2,
        restitution in prop_oneof![Just(0.0), Just(1.0), 0.0..1.0],
    ) {
        let spawns = crowd(states.len() as u32, 5, 42.0);
        let balls: Vec<_> = spawns.iter().zip(&states).map(|([x, y], [vx, vy, rim])| [*x, *y, *vx, *vy, 0.0, *rim]).collect();
        let level = json!({"physics": "rolling", "physics_version": version, "parameters": {"gravity": 0, "restitution": restitution},
                           "spawn": spawns[0], "more_spawns": spawns[1..], "walls": [], "balls": balls});
        let mut game = Pinhole::from_level(&level.to_string()).unwrap();
        let momentum = |game: &Pinhole| {
            game.balls().iter().fold([0.0; 2], |[x, y], ball| [x + ball.velocity().x, y + ball.velocity().y])
        };
        let before = momentum(&game);
        for _ in 0..60 {
            game.step();
            prop_assert!(deepest_overlap(&game, 20.0) < 0.5 && apart(momentum(&game), before) < 1e-9);
        }
    }
}
