//! Discs, rings and straight strokes, painted from each pixel's distance to them.
//!
//! Hundreds of these make up a frame of ghosts. As general paths, each would first be outlined and cut into
//! edges, which takes five times as long as painting it.

use std::ops::Range;

use ghostline_core::{Color, Figure, Point, Shape, Transform};

use crate::pixels::{Pixel, blend};

/// In pixels. A distance says little about how much of a pixel a smaller shape covers.
const SMALLEST: f64 = 1.0;
/// In pixels. The inside of a wider stroke is quicker to fill as a path.
const WIDEST_STROKE: f64 = 16.0;
/// In pixels. Within this, no square or difference below loses anything that could be seen.
const FARTHEST: f64 = 1e6;

/// A shape in pixels. The last number of each is half of its width.
#[derive(Clone, Copy, Debug)]
pub enum Round {
    Disc(Point, f64),
    /// With its radius.
    Ring(Point, f64, f64),
    Stroke([Point; 2], f64),
}

impl Round {
    /// The same as `figure` after `place`, with its colour, if it is one of these.
    pub fn of(figure: &Figure, place: Transform) -> Option<(Self, Color)> {
        let scale = place.even_scale()?;
        let at = |point| Some(place.apply(point)).filter(|it| it.x.abs() + it.y.abs() < FARTHEST);
        let size = |size: f64| Some(size).filter(|it| (SMALLEST..FARTHEST).contains(it));
        let half = |width: f64| {
            Some(width * scale / 2.0).filter(|&it| it > 0.0 && it <= WIDEST_STROKE / 2.0)
        };
        Some(match *figure {
            Figure::Fill(Shape::Circle(center, radius), color) => {
                (Self::Disc(at(center)?, size(radius * scale)?), color)
            }
            Figure::Stroke(Shape::Circle(center, radius), color, width) => {
                let (radius, half) = (radius * scale, half(width)?);
                size(radius - half)?;
                (Self::Ring(at(center)?, radius, half), color)
            }
            Figure::Stroke(Shape::Line(ref points), color, width) => {
                let &[from, to] = &points[..] else { return None };
                let (from, to) = (at(from)?, at(to)?);
                size((to.x - from.x).abs().max((to.y - from.y).abs()))?;
                (Self::Stroke([from, to], half(width)?), color)
            }
            _ => return None,
        })
    }

    /// Paints it over `pixels`, which are rows of this `width`.
    pub fn paint(self, color: Color, pixels: &mut [Pixel], width: usize) {
        let mut image = Image { pixels, width, color: color.rgba() };
        match self {
            Self::Disc(center, radius) => image.circle(center, 0.0, radius),
            Self::Ring(center, radius, half) => image.circle(center, radius, half),
            Self::Stroke(ends, half) => image.stroke(ends, half),
        }
    }
}

struct Image<'pixels> {
    pixels: &'pixels mut [Pixel],
    width: usize,
    color: Pixel,
}

impl Image<'_> {
    /// Paints all that is within `half` of a circle, which is a disc if that has no `radius`.
    fn circle(&mut self, center: Point, radius: f64, half: f64) {
        // Only between these radii does the coverage change.
        let (outer, inner) = (radius + half + 0.5, (radius - half).abs() - 0.5);
        for row in between(center.y - outer, center.y + outer, self.pixels.len() / self.width) {
            let down = row as f64 + 0.5 - center.y;
            let [all, inside] = [outer, inner].map(|radius| {
                let across = (radius * radius - down * down).max(0.0).sqrt();
                between(center.x - across, center.x + across, self.width)
            });
            let coverage = |x: f64| {
                let across = x - center.x;
                covered(((across * across + down * down).sqrt() - radius).abs(), half)
            };
            self.span(row, all.start..inside.start, coverage);
            self.span(row, inside.end..all.end, coverage);
            if radius == 0.0 {
                self.span(row, inside, |_| 1.0);
            }
        }
    }

    fn stroke(&mut self, [from, to]: [Point; 2], half: f64) {
        let (reach, way) = (half + 0.5, Point::new(to.x - from.x, to.y - from.y));
        let square = way.x * way.x + way.y * way.y;
        let per_square = square.recip();
        let (top, bottom) = (from.y.min(to.y) - reach, from.y.max(to.y) + reach);
        let (left, right) = (from.x.min(to.x) - reach, from.x.max(to.x) + reach);
        // A row crosses the band around the whole line. Where that is level, `max` and `min` pass over the NaN.
        let (slant, spread) = (way.x / way.y, reach * square.sqrt() / way.y.abs());
        for row in between(top, bottom, self.pixels.len() / self.width) {
            let down = row as f64 + 0.5 - from.y;
            let middle = from.x + down * slant;
            let columns =
                between(left.max(middle - spread), right.min(middle + spread), self.width);
            self.span(row, columns, |x| {
                let across = x - from.x;
                let share = ((across * way.x + down * way.y) * per_square).clamp(0.0, 1.0);
                let (across, down) = (across - share * way.x, down - share * way.y);
                covered((across * across + down * down).sqrt(), half)
            });
        }
    }

    /// `coverage` is given the x of a pixel's middle.
    #[inline(always)]
    fn span(&mut self, row: usize, columns: Range<usize>, coverage: impl Fn(f64) -> f64) {
        let [red, green, blue, opacity] = self.color;
        let line = &mut self.pixels[row * self.width..][..self.width];
        for column in columns {
            let opacity = f64::from(opacity) * coverage(f64::from(column as u32) + 0.5) + 0.5;
            blend(&mut line[column], [red, green, blue, opacity as u8]);
        }
    }
}

/// How much of a pixel a band covers, whose middle is at this `distance`. It is below 0 for none.
#[inline(always)]
fn covered(distance: f64, half: f64) -> f64 {
    let lesser = |one: f64, other: f64| if one < other { one } else { other };
    lesser(half - distance + 0.5, lesser(2.0 * half, 1.0))
}

/// Those of `count` rows or columns whose middles lie between two places.
#[inline(always)]
fn between(from: f64, to: f64, count: usize) -> Range<usize> {
    let [start, end] = [from, to].map(|edge| ((edge + 0.5) as u32 as usize).min(count));
    start..end
}

#[cfg(test)]
mod tests {
    use ghostline_core::squared_distance_from_segment;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const SIDE: usize = 24;
    const SAMPLES: usize = 16;

    fn contains(round: Round, at: Point) -> bool {
        let distance = |from, to| squared_distance_from_segment(at, from, to).sqrt();
        match round {
            Round::Disc(center, radius) => distance(center, center) < radius,
            Round::Ring(center, radius, half) => (distance(center, center) - radius).abs() < half,
            Round::Stroke([from, to], half) => distance(from, to) < half,
        }
    }

    fn rounds() -> impl Strategy<Value = Round> {
        let coordinate = || prop_oneof![-20.0..44.0, Just(7.0), Just(7.5)];
        let point = move || (coordinate(), coordinate()).prop_map(Point::from);
        let figure = (0..3, point(), point(), 0.0..30.0, 0.1..9.0).prop_map(
            |(kind, from, to, radius, width)| match kind {
                0 => Figure::Fill(Shape::circle(from, radius), Color::WHITE),
                1 => Figure::Stroke(Shape::circle(from, radius), Color::WHITE, width),
                _ => Figure::Stroke(Shape::line([from, to]), Color::WHITE, width),
            },
        );
        figure.prop_filter_map("too small", |it| Some(Round::of(&it, Transform::IDENTITY)?.0))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(22), cases: 200, ..ProptestConfig::default() })]

        #[test]
        fn each_pixel_is_covered_about_as_far_as_sampling_it_finds(round in rounds()) {
            let mut pixels = [[0, 0, 0, u8::MAX]; SIDE * SIDE];
            round.paint(Color::WHITE, &mut pixels, SIDE);
            let mut errors = Vec::new();
            for (place, pixel) in pixels.iter().enumerate() {
                let fine = |whole: usize, part: usize| whole as f64 + (part as f64 + 0.5) / SAMPLES as f64;
                let sample = |it: usize| Point::new(fine(place % SIDE, it % SAMPLES), fine(place / SIDE, it / SAMPLES));
                let inside = (0..SAMPLES * SAMPLES).filter(|&it| contains(round, sample(it))).count();
                errors.push((f64::from(pixel[0]) / 255.0 - inside as f64 / (SAMPLES * SAMPLES) as f64).abs());
            }
            prop_assert!(errors.iter().all(|&error| error < 0.2), "{:?}", errors.iter().copied().reduce(f64::max));
        }
    }
}
