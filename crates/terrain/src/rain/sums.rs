use std::ops::Range;

/// Amounts that are added at places and summed over ranges (a segment tree). It never subtracts, so
/// a puddle's share is not lost in the rounding of a river's.
pub struct Sums(Vec<f64>);

impl Sums {
    pub fn new(places: usize) -> Self {
        Self(vec![0.0; 2 * places])
    }

    pub fn add(&mut self, place: u32, amount: f64) {
        let mut node = self.0.len() / 2 + place as usize;
        while node > 0 {
            self.0[node] += amount;
            node /= 2;
        }
    }

    pub fn over(&self, places: &Range<u32>) -> f64 {
        let [mut start, mut end] =
            [places.start, places.end].map(|it| self.0.len() / 2 + it as usize);
        let mut sum = 0.0;
        while start < end {
            sum += if start % 2 == 1 { self.0[start] } else { 0.0 };
            sum += if end % 2 == 1 { self.0[end - 1] } else { 0.0 };
            (start, end) = (start.div_ceil(2), end / 2);
        }
        sum
    }
}
