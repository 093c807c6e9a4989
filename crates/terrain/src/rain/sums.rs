use std::ops::Range;

/// Amounts that are added at places and summed over ranges (a segment tree). It never subtracts, so
/// a puddle's share is not lost in the rounding of a river's.
#[derive(Default)]
pub struct Sums {
    first_place: u32,
    /// The second half has the places, and each node of the first half the sum of two later ones.
    nodes: Vec<f64>,
}

impl Sums {
    /// Begins again with these `amounts`, at the places from `first_place` on.
    pub fn restart(&mut self, first_place: u32, amounts: &[f64]) {
        self.first_place = first_place;
        self.nodes.resize(2 * amounts.len(), 0.0);
        self.nodes[amounts.len()..].copy_from_slice(amounts);
        for node in (1..amounts.len()).rev() {
            self.nodes[node] = self.nodes[2 * node] + self.nodes[2 * node + 1];
        }
    }

    fn node(&self, place: u32) -> usize {
        self.nodes.len() / 2 + (place - self.first_place) as usize
    }

    pub fn add(&mut self, place: u32, amount: f64) {
        let mut node = self.node(place);
        while node > 0 {
            self.nodes[node] += amount;
            node /= 2;
        }
    }

    pub fn over(&self, places: &Range<u32>) -> f64 {
        let (mut start, mut end, mut sum) = (self.node(places.start), self.node(places.end), 0.0);
        while start < end {
            sum += if start % 2 == 1 { self.nodes[start] } else { 0.0 };
            sum += if end % 2 == 1 { self.nodes[end - 1] } else { 0.0 };
            (start, end) = (start.div_ceil(2), end / 2);
        }
        sum
    }
}
