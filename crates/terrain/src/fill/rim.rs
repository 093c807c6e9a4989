use crate::network::Pass;

/// All that other tiles need to know of a tile. Its ports are the basins that touch its edge, and
/// port 0 stands for its drains.
#[derive(Clone, Debug, PartialEq)]
pub struct Rim<H> {
    pub(super) ports: usize,
    /// Enough of the ways between the ports to keep the lowest between any two.
    pub(super) passes: Vec<Pass<H>>,
    /// The port and height of each cell at the top, left, bottom and right.
    pub(super) sides: [Vec<(u32, H)>; 4],
}

impl<H> Rim<H> {
    /// How many levels its tile needs.
    pub fn ports(&self) -> usize {
        self.ports
    }
}

impl Rim<f64> {
    /// A flat form, to send to another machine.
    pub fn to_numbers(&self) -> Vec<f64> {
        let counts = [self.ports, self.passes.len(), self.sides[0].len(), self.sides[1].len()];
        let passes =
            self.passes.iter().flat_map(|it| [it.height, it.basins[0].into(), it.basins[1].into()]);
        let sides = self.sides.iter().flatten().flat_map(|&(port, height)| [port.into(), height]);
        counts.map(|count| count as f64).into_iter().chain(passes).chain(sides).collect()
    }

    /// `None` unless `numbers` could have come from [`to_numbers`](Self::to_numbers).
    pub fn from_numbers(mut numbers: &[f64]) -> Option<Self> {
        let most = numbers.len();
        let counts = numbers.split_off(..4)?.as_array::<4>()?;
        let [ports, passes, across, down] = counts.map(|count| most.min(count as usize));
        let port = |number: f64| Some(number as u32).filter(|&port| (port as usize) < ports);
        let passes = numbers.split_off(..3 * passes)?.as_chunks().0.iter();
        let passes = passes
            .map(|&[height, one, other]| Some(Pass { height, basins: [port(one)?, port(other)?] }));
        let [top, left, bottom, right] = [across, down, across, down].map(|length| {
            let cells = numbers.split_off(..2 * length)?.as_chunks().0.iter();
            cells.map(|&[number, height]| Some((port(number)?, height))).collect::<Option<Vec<_>>>()
        });
        Some(Self {
            ports,
            passes: passes.collect::<Option<_>>()?,
            sides: [top?, left?, bottom?, right?],
        })
    }
}
