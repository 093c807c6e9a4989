//! The puddle's files, its source that is typed in place, and its examples.

use ghostline_core::kind::{
    Array, Example, Fit, FormatOf, Kind, LayerOf, Loaded, ReadError, Recipe, Request,
};
use ghostline_core::text::excerpt;

use crate::{Puddle, format::heights};

/// The puddle, for the catalog.
pub fn kind() -> Kind<Puddle> {
    let picture =
        FormatOf::text(&[".puddle"], |text, _| Ok(Loaded::new(Puddle::from_picture(text)?)))
            .signature(|start| {
                start.contains(&b'#') && start.iter().all(|it| b"#~.\r\n".contains(it))
            })
            .written(|puddle, _, out| puddle.write_picture(out));
    let list = FormatOf::text(&[".heights", ".txt", ".csv"], walls)
        .fit(|text| if heights::has_remarks(text) { Fit::Surely } else { Fit::Maybe })
        .written(|puddle, _, out| heights::write(puddle, out))
        .loss(|puddle| {
            (puddle.water() > 0)
                .then_some("this format holds only the walls; .puddle and .ghost keep the water")
        });
    Kind::new("puddle")
        .with_format(picture)
        .with_format(list)
        .prefix("heights:", walls)
        .with_layer(row("surface", "The top of the water or the wall", |puddle, column| {
            puddle.heights()[column] + puddle.depth(column)
        }))
        .with_layer(row("depth", "The depth of the water", Puddle::depth))
        .with_layer(row("ground", "The height of the wall", |puddle, column| {
            puddle.heights()[column]
        }))
        .shelf(Example::FIRST_SHELF, FIRST)
        .shelf("Water", MORE)
}

fn walls(text: &str, _: &Request<'_>) -> Result<Loaded<Puddle>, ReadError> {
    let (puddle, titles) = heights::read(text)?;
    let notices =
        titles.iter().take(3).map(|title| format!("took `{}` for a title", excerpt(title)).into());
    Ok(Loaded { notices: notices.collect(), ..Loaded::new(puddle) })
}

/// A layer with a `number` for each column.
fn row(
    name: &'static str,
    help: &'static str,
    number: fn(&Puddle, usize) -> u64,
) -> LayerOf<Puddle> {
    LayerOf::new(name, help).array(move |puddle: &Puddle| {
        let columns = 0..puddle.heights().len();
        Ok(Array::Heights(columns.len(), columns.map(|it| number(puddle, it) as f64).collect()))
    })
}

const VALLEYS: &str = "3,6,9,11,10,7,5,4,3,3,4,6,9,13,16,17,15,12,10,9,10,12,15,19,20,18,14,10,7,5,4,4,6,9,12,13,11,8,6,5,7,8,5,2";

const FIRST: &[Recipe<Puddle>] =
    &[Example::new("valleys", "Valleys", "Four lakes, each with its own spill level")
        .of(walls, VALLEYS)
        .shown_at(90)];

const MORE: &[Recipe<Puddle>] =
    &[Example::new("puddle", "Puddle", "Nine walls that hold ten cells of water")
        .of(walls, "2,5,1,2,3,4,7,7,6")
        .shown_at(20)];
