//! Reads the values of options.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ghostline_core::text;
use ghostline_core::{Input, Point, Rect, Theme};
use ghostline_render::ImageSize;

type Parsed<Value> = Result<Value, &'static str>;

/// What one `--input` stands for.
#[derive(Clone)]
pub struct TimedInputs {
    pub typed: String,
    pub delay: u64,
    pub inputs: Vec<Input>,
}

pub fn count(typed: &str) -> Parsed<u64> {
    let count = text::integer(typed).and_then(|count| count.try_into().ok());
    count.ok_or("expected a whole number below 2^64, such as 1000, 1e6 or 2^30")
}

pub fn positive_count(typed: &str) -> Parsed<u64> {
    Some(count(typed)?).filter(|&count| count > 0).ok_or("expected at least 1")
}

pub fn small_count(typed: &str) -> Parsed<u32> {
    count(typed)?.try_into().map_err(|_| "expected a whole number below 2^32")
}

pub fn small_positive_count(typed: &str) -> Parsed<u32> {
    positive_count(typed).and_then(|_| small_count(typed))
}

pub fn positive_number(typed: &str) -> Parsed<f64> {
    typed
        .parse()
        .ok()
        .filter(|&number: &f64| number > 0.0 && number.is_finite())
        .ok_or("expected a number above 0")
}

pub fn setting(typed: &str) -> Parsed<(String, String)> {
    let (name, value) = typed.split_once('=').ok_or("expected NAME=VALUE, such as torus=50")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

pub fn layer(typed: &str) -> Parsed<(String, PathBuf)> {
    let (name, file) =
        setting(typed).map_err(|_| "expected LAYER=FILE, such as depth=depth.tif")?;
    Ok((name, file.into()))
}

pub fn theme() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(Theme::ALL.iter().map(|theme| theme.name()))
        .map(|name| Theme::named(&name).unwrap_or_default())
}

pub fn image_size(typed: &str) -> Parsed<ImageSize> {
    let side = |side: &str| {
        side.trim()
            .parse()
            .ok()
            .filter(|&side| side > 0)
            .ok_or("expected pixels, such as 800 or 800x600")
    };
    Ok(match typed.split_once(['x', 'X']) {
        Some((width, height)) => ImageSize::Exactly(side(width)?, side(height)?),
        None => ImageSize::LongerSide(side(typed)?),
    })
}

pub fn view(typed: &str) -> Parsed<Rect> {
    let numbers: Option<Vec<f64>> = typed
        .split(',')
        .map(|it| it.trim().parse().ok().filter(|it: &f64| it.is_finite()))
        .collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) if width > 0.0 && height > 0.0 => {
            Ok(Rect::new(x, y, width, height))
        }
        _ => Err("expected X,Y,WIDTH,HEIGHT, with a width and a height above 0"),
    }
}

pub fn timed_inputs(typed: &str) -> Parsed<TimedInputs> {
    let (delay, what) = typed.split_once('@').unwrap_or(("0", typed));
    let inputs = match (what.split_once('='), what.split_once(':')) {
        (Some((name, value)), _) => vec![Input::set(name.trim(), value.trim())],
        (None, Some((gesture, numbers))) => pointer_inputs(gesture, numbers)
            .ok_or("expected click:X,Y, drag:X,Y,X,Y, hold:X,Y,X,Y or TOOL:X,Y,X,Y")?,
        (None, None) => vec![Input::action(what)],
    };
    Ok(TimedInputs { typed: typed.to_owned(), delay: count(delay)?, inputs })
}

fn pointer_inputs(gesture: &str, numbers: &str) -> Option<Vec<Input>> {
    let numbers: Vec<f64> =
        numbers.split(',').map(|it| it.trim().parse().ok()).collect::<Option<_>>()?;
    let (pairs, []) = numbers.as_chunks() else { return None };
    let points: Vec<Point> = pairs.iter().map(|&[x, y]| Point::new(x, y)).collect();
    match (gesture.trim(), &points[..]) {
        ("click", &[at]) => Some(vec![Input::Press(at), Input::Release(at)]),
        ("drag", &[from, to]) => {
            Some(vec![Input::Press(from), Input::Drag(to), Input::Release(to)])
        }
        ("hold", &[from, to]) => Some(vec![Input::Press(from), Input::Drag(to)]),
        ("click" | "drag" | "hold", _) => None,
        (tool, &[at]) => Some(vec![Input::Brush(tool.to_owned(), at, at)]),
        (tool, &[from, to]) => Some(vec![Input::Brush(tool.to_owned(), from, to)]),
        _ => None,
    }
}
