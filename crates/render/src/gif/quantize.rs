//! Fits a frame's colours into a GIF's palette.
//!
//! Pictures are flat colours with smooth edges. General quantizers shift the flat colours a little,
//! and differently in each frame, which flickers. Here the common colours stay exact.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::pixels::Pixel;

/// How many of the commonest colours are never merged.
const KEPT_EXACT: usize = 48;

/// At most `room` colours, as red, green and blue bytes, and the place there of each of `pixels`.
pub fn palette(pixels: impl Iterator<Item = Pixel>, room: usize) -> (Vec<u8>, HashMap<Pixel, u8>) {
    let mut counts: HashMap<Pixel, u64> = HashMap::new();
    let mut pixels = pixels.peekable();
    while let Some(pixel) = pixels.next() {
        let repeats = std::iter::from_fn(|| pixels.next_if_eq(&pixel)).count();
        *counts.entry(pixel).or_default() += 1 + repeats as u64;
    }
    let mut colors: Vec<(Pixel, u64)> = counts.into_iter().collect();
    colors.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));

    // The rest merge within ever larger cubes of colour. At the largest there is only one.
    let mut side = 1;
    let groups = loop {
        match grouped(&colors, side, room) {
            Some(groups) => break groups,
            None => side += 1 + side / 4,
        }
    };
    let mean = |group: &Vec<(Pixel, u64)>| {
        let weight: u64 = group.iter().map(|(_, count)| count).sum();
        let total = |channel: usize| {
            group.iter().map(|(color, count)| u64::from(color[channel]) * count).sum::<u64>()
        };
        [0, 1, 2].map(|channel| (total(channel) / weight) as u8)
    };
    let places = groups
        .iter()
        .zip(0..=u8::MAX)
        .flat_map(|(group, place)| group.iter().map(move |&(color, _)| (color, place)));
    (groups.iter().flat_map(mean).collect(), places.collect())
}

fn grouped(colors: &[(Pixel, u64)], side: u32, room: usize) -> Option<Vec<Vec<(Pixel, u64)>>> {
    let (common, rare) = colors.split_at(colors.len().min(KEPT_EXACT));
    let mut groups: Vec<_> = common.iter().map(|&color| vec![color]).collect();
    let mut cubes = HashMap::new();
    for &(color, count) in rare {
        let group =
            *cubes.entry(color.map(|channel| u32::from(channel) / side)).or_insert(groups.len());
        if group == room {
            return None;
        }
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push((color, count));
    }
    Some(groups)
}
