//! From values to places along one side of a chart.

use ghostline_core::Axis;

pub struct Scale {
    /// The numbers at the two ends, and their places.
    numbers: (f64, f64),
    places: (f64, f64),
    values: Values,
}

enum Values {
    Numbers(Vec<f64>),
    /// Evenly spread, at the numbers from 0.
    Names(Vec<String>),
}

impl Scale {
    pub fn of_numbers(numbers: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let numbers: Vec<f64> = numbers.collect();
        let [least, most] =
            [f64::min, f64::max].map(|end| numbers.iter().copied().reduce(end).unwrap_or(0.0));
        let slack =
            if most - least > 1e-12 * most.abs() { 0.0 } else { (most.abs() / 10.0).max(1.0) };
        Self {
            numbers: (least - slack, most + slack),
            places: (from, to),
            values: Values::Numbers(numbers),
        }
    }

    /// The values of `axis` by their size, if they are all numbers.
    pub fn of_values(axis: &Axis, from: f64, to: f64) -> Self {
        let numbers =
            axis.values().iter().map(|it| it.parse().ok().filter(|it: &f64| it.abs() < 1e15));
        match numbers.collect::<Option<Vec<_>>>() {
            Some(numbers) => Self::of_numbers(numbers.into_iter(), from, to),
            None => Self::of_cells(axis, from, to),
        }
    }

    /// Each value of `axis` in the middle of an equal share.
    pub fn of_cells(axis: &Axis, from: f64, to: f64) -> Self {
        let numbers = (-0.5, axis.values().len() as f64 - 0.5);
        Self { numbers, places: (from, to), values: Values::Names(axis.values().to_vec()) }
    }

    /// Whether a line from each value to the next would mean anything.
    pub fn is_ordered(&self) -> bool {
        matches!(&self.values, Values::Numbers(it) if it.is_sorted() || it.iter().rev().is_sorted())
    }

    pub fn place(&self, number: f64) -> f64 {
        let share = (number - self.numbers.0) / (self.numbers.1 - self.numbers.0);
        self.places.0 + share * (self.places.1 - self.places.0)
    }

    pub fn place_of_value(&self, index: usize) -> f64 {
        match &self.values {
            Values::Numbers(numbers) => self.place(numbers[index]),
            Values::Names(_) => self.place(index as f64),
        }
    }

    /// About `most` places and their labels, and no more than one over.
    pub fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        let numbers = match &self.values {
            Values::Names(names) => {
                let shown = names.iter().enumerate().step_by(names.len().div_ceil(most));
                return shown
                    .map(|(index, name)| (self.place(index as f64), name.clone()))
                    .collect();
            }
            Values::Numbers(numbers) => numbers,
        };
        let least_step = (self.numbers.1 - self.numbers.0) / most as f64;
        let least_step = if numbers.iter().all(|it| it.fract() == 0.0) {
            least_step.max(1.0)
        } else {
            least_step
        };
        let power = 10_f64.powi(least_step.log10().floor() as i32);
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|it| it * power)
            .find(|&it| it >= least_step)
            .unwrap_or(10.0 * power);
        let first = (self.numbers.0 / step - 1e-9).ceil();
        let ticks = (0..=most).map(|index| (first + index as f64) * step + 0.0);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let ticks = ticks.filter(|&number| number <= self.numbers.1 + 1e-9 * step);
        ticks.map(|number| (self.place(number), format!("{number:.decimals$}"))).collect()
    }
}

/// A `number` as it was `typed`, unless that is too long for a label.
pub fn brief(typed: &str, number: f64) -> String {
    match number.abs() {
        _ if typed.len() <= 9 => typed.to_owned(),
        0.01..1e5 => format!("{number:.3}"),
        _ => format!("{number:.2e}"),
    }
}
