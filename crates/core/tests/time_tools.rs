//! The future, fate and timeline, against plain stepping of a world whose every orbit is known.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use ghostline_core::timeline::exchange_inputs;
use ghostline_core::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Walks a table of successors. Clones share a count of the steps taken, and of themselves.
#[derive(Clone, Debug)]
struct Walker {
    successors: Rc<[usize]>,
    place: usize,
    work: Rc<Cell<u64>>,
}

const PLACE: Parameter = Parameter::integer("place", 0, 1_000_000, "0", "Where the walker is");

impl Walker {
    fn new(successors: &[usize]) -> Self {
        let successors = successors.iter().map(|next| next % successors.len()).collect();
        Self { successors, place: 0, work: Rc::default() }
    }

    fn lasso(transient: usize, period: usize) -> Self {
        Self::new(&(1..transient + period).chain([transient]).collect::<Vec<_>>())
    }

    fn copies(&self) -> usize {
        Rc::strong_count(&self.work)
    }
}

impl PartialEq for Walker {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl World for Walker {
    fn step(&mut self) {
        self.place = self.successors[self.place];
        self.work.set(self.work.get() + 1);
    }

    fn draw(&self, view: &View) -> Picture {
        Shape::circle(self.positions()[0], 1.0).fill(view.palette.ink)
    }

    fn positions(&self) -> Vec<Point> {
        vec![Point::new(self.place as f64, 0.0)]
    }

    fn footprint(&self) -> usize {
        100
    }

    fn parameters(&self) -> Vec<(Parameter, Value)> {
        vec![(PLACE, self.place.into())]
    }

    fn set(&mut self, _: &str, value: &Value) -> Result<(), InputError> {
        self.place = value.as_number().unwrap() as usize % self.successors.len();
        Ok(())
    }
}

fn view() -> View {
    Stage::default().view(Rect::new(0.0, 0.0, 100.0, 100.0), 1.0, Theme::Dark)
}

fn replayed(start: &Walker, inputs: &[(u64, Input)], target: u64) -> Walker {
    let mut world = start.clone();
    for step in 0..=target {
        for (_, input) in inputs.iter().filter(|(logged, _)| *logged == step) {
            world.apply(input).unwrap();
        }
        if step < target {
            world.step();
        }
    }
    world
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn fate_agrees_with_remembering_every_state(table in prop::collection::vec(0..999_usize, 1..200)) {
        let start = Walker::new(&table);
        let mut seen = HashMap::from([(start.place, 0)]);
        let (transient, period) = (1..).zip(start.future())
            .find_map(|(step, state)| seen.insert(state.place, step).map(|first| (first, step - first)))
            .unwrap();
        let fate = start.fate(&Budget::default());
        prop_assert_eq!((fate.transient(), fate.period), (Some(transient), Some(period)));
        prop_assert_eq!(fate.state, replayed(&start, &[], transient));
    }

    #[test]
    fn a_fate_is_found_exactly_when_it_is_within_the_budget(transient in 0..40_u64, period in 1..40_u64, steps in 0..45_u64) {
        let start = Walker::lasso(transient as usize, period as usize);
        let fate = start.fate(&Budget::steps(steps));
        if transient <= steps && period <= steps {
            prop_assert_eq!((fate.transient(), fate.period), (Some(transient), Some(period)));
        } else {
            prop_assert_eq!((fate.verdict, fate.transient(), fate.step), (Verdict::Unknown, None, Some(steps)));
            prop_assert_eq!(fate.state, replayed(&start, &[], steps));
        }
    }

    #[test]
    fn any_seeks_and_edits_equal_a_replay_from_the_start(
        memory in 0..2000_usize,
        moves in prop::collection::vec((0..4, 0..300_u64), 1..40),
    ) {
        let start = Walker::lasso(500, 77);
        let mut timeline = Timeline::new(start.clone()).with_memory(memory);
        for (kind, number) in moves {
            match kind {
                0 => timeline.seek(number),
                1 => timeline.apply(Input::set("place", number)).unwrap(),
                2 => {
                    let kept = number as usize % 8;
                    let (taken, _) = exchange_inputs(&mut timeline, kept, Vec::new());
                    exchange_inputs(&mut timeline, kept, taken.into_iter().skip(1).collect());
                }
                _ => {
                    let mut fork = timeline.fork(number);
                    fork.seek(number);
                    prop_assert_eq!(fork.present(), &replayed(&start, timeline.inputs(), number));
                }
            }
            prop_assert_eq!(timeline.present(), &replayed(&start, timeline.inputs(), timeline.step()));
            prop_assert!(start.copies() - 3 <= memory / 100, "keyframes outgrew their budget");
        }
    }

    #[test]
    fn a_forecast_follows_the_present_and_takes_no_step_twice(
        (count, every) in (0..12_u32, 1..9_u32),
        strides in prop::collection::vec(0..3_u64, 1..20),
    ) {
        let start = Walker::lasso(500, 77);
        let mut timeline = Timeline::new(start.clone());
        timeline.seek(20);
        timeline.apply(Input::set("place", 3)).unwrap();
        timeline.seek(0);
        let mut forecast = Forecast::new(timeline.fork(0), Ghosts::new(count, every));
        let (mut now, mut work) = (0, 0);
        for stride in strides {
            let before = start.work.get();
            while !forecast.is_complete() {
                if stride == 1 {
                    forecast.extend(|| false);
                } else {
                    let mut scout = forecast.scout();
                    scout.extend(|| false);
                    prop_assert!(scout.continues(&forecast));
                    prop_assert!(!scout.continues(&Forecast::new(timeline.fork(0), Ghosts::new(count, every))));
                    forecast.follow(scout);
                }
            }
            work += start.work.get() - before;
            let steps = (now + 1..).filter(|step| step % u64::from(every) == 0).take(count as usize);
            let expected: Vec<_> = steps.map(|step| (step - now, replayed(&start, timeline.inputs(), step))).collect();
            prop_assert_eq!(forecast.states().map(|(ghost, state)| (ghost.ahead, state.clone())).collect::<Vec<_>>(), expected);
            prop_assert!(work <= now + u64::from(count * every));
            now += stride;
            if !forecast.move_on(now) {
                break;
            }
        }
    }

    #[test]
    fn a_far_seek_skips_whole_laps(transient in 0..3000_u64, period in 1..300_u64, target in 1_u64 << 40..) {
        let mut timeline = Timeline::new(Walker::lasso(transient as usize, period as usize)).with_memory(0);
        timeline.seek(target);
        prop_assert_eq!(timeline.present().place as u64, transient + (target - transient) % period);
    }
}

#[test]
fn the_future_is_lazy_and_leaves_the_present_alone() {
    let present = Walker::lasso(100, 1);
    let places: Vec<usize> = present.future().take(3).map(|state| state.place).collect();
    assert_eq!((places, present.place, present.work.get()), (vec![1, 2, 3], 0, 3));
}

#[test]
fn ghosts_are_every_kth_state_and_fade_with_distance() {
    let present = Walker::lasso(100, 1);
    let places = |ghosts: Ghosts| -> Vec<_> {
        ghosts.states(&present).map(|(ghost, state)| (ghost.ahead, state.place)).collect()
    };
    assert_eq!(places(Ghosts::new(3, 5)), [(5, 5), (10, 10), (15, 15)]);
    assert_eq!(present.work.get(), 15);
    assert_eq!(places(Ghosts::new(3, 5).with_present()), [(0, 0), (5, 5), (10, 10)]);

    let picture = Ghosts::new(3, 5).draw(&present, &view());
    let [far, middle, near] = picture.marks() else { panic!("expected three ghosts") };
    assert!(far.opacity < middle.opacity && middle.opacity < near.opacity);
}

#[test]
fn even_steps_make_one_arc_of_the_curve() {
    let curve = Ghosts::new(1, 3).style(GhostStyle::Curve).draw(&Walker::lasso(9, 1), &view());
    let [Mark { figure: Figure::Stroke(path, ..), .. }] = curve.marks() else {
        panic!("{curve:?}")
    };
    assert_eq!(*path, Shape::Curve([0.0, 1.5, 3.0].map(|x| (x, 0.0).into()).into()));
}

#[test]
fn an_edit_in_the_past_recomputes_only_from_there_on() {
    let mut timeline = Timeline::new(Walker::lasso(20_000, 1));
    timeline.seek(10_000);
    let work = timeline.present().work.clone();
    work.set(0);
    timeline.seek(9_000);
    timeline.apply(Input::set("place", 5)).unwrap();
    timeline.seek(10_000);
    assert_eq!(timeline.present().place, 1005);
    assert!(work.get() < 1016, "took {} steps", work.get());
}

#[test]
fn a_timelines_fate_comes_after_its_last_input() {
    let mut timeline = Timeline::starting_at(100, Walker::lasso(10, 3));
    timeline.seek(150);
    timeline.apply(Input::set("place", 4)).unwrap();
    timeline.seek(0);
    let fate = timeline.seek_fate(&Budget::default());
    assert_eq!(fate.to_string(), "repeats every 3 steps from step 156");
    assert_eq!((timeline.step(), timeline.present().place), (156, 10));
}

#[test]
fn cancelled_work_claims_nothing() {
    let progress = Progress::new();
    progress.cancel();
    let start = Walker::lasso(10, 3);
    assert_eq!(start.fate(&Budget::default().watched(&progress)).verdict, Verdict::Unknown);
    let mut timeline = Timeline::new(start.clone());
    timeline.seek_watched(1000, &progress);
    assert_eq!((timeline.step(), timeline.present()), (0, &start));
}

#[test]
fn refused_inputs_name_their_cause_and_are_not_logged() {
    let mut timeline = Timeline::new(Walker::lasso(1, 1));
    let mut message = |input| timeline.apply(input).unwrap_err().to_string();
    assert_eq!(
        message(Input::set("plaice", 1)),
        "there is no parameter `plaice`; this world has place"
    );
    assert_eq!(
        message(Input::set("place", -1)),
        "`place` cannot be `-1`; expected a whole number from 0 to 1000000"
    );
    assert_eq!(message(Input::action("jump")), "there is no action `jump`; this world has none");
    assert!(timeline.inputs().is_empty());
}

/// Counts its steps, and is in error at the last number.
#[derive(Clone, Debug, PartialEq)]
struct Fuse(u64, u64);

impl World for Fuse {
    fn step(&mut self) {
        self.0 = self.1.min(self.0 + 1);
    }

    fn draw(&self, _: &ghostline_core::View) -> ghostline_core::Picture {
        ghostline_core::Picture::blank()
    }

    fn failure(&self) -> Option<ghostline_core::Failure> {
        (self.0 == self.1).then(|| ghostline_core::Failure::new("burnt").at("the end"))
    }
}

#[test]
fn every_time_tool_stops_at_a_failure() {
    use ghostline_core::{Forecast, Ghosts, Sweep, Verdict};
    for last in [0, 1, 16, 37, 1024, 5000] {
        let (fuse, words) = (Fuse(0, last), format!("step {last}: the end: burnt"));
        let mut timeline = Timeline::new(fuse.clone());
        timeline.seek(u64::MAX);
        assert_eq!(timeline.failure().unwrap().to_string(), words);
        timeline.seek(last / 2);
        assert_eq!(timeline.failure().is_some(), last == 0);

        let fate = fuse.fate(&Budget::default());
        assert_eq!((fate.verdict, fate.step, fate.proved), (Verdict::Fails, Some(last), false));
        assert_eq!(fuse.future().count() as u64, last);

        let (ghosts, sound) = (Ghosts::new(9, 8), (last.saturating_sub(1) / 8).min(9) as usize);
        let mut forecast = Forecast::new(Timeline::new(fuse.clone()), ghosts);
        forecast.extend(|| true);
        assert_eq!([ghosts.states(&fuse).count(), forecast.states().count()], [sound; 2]);

        for sweep in [Sweep::new([]).unwrap(), Sweep::new([]).unwrap().steps(9999)] {
            assert_eq!(sweep.of(&fuse)[0].error(), Some(&*words));
        }
    }
}
