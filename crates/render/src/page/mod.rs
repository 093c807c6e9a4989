//! Streams frames into one web page that plays them, and needs nothing else.

mod shapes;

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use ghostline_core::{Fate, Picture, Timeline, Value, World, text::printable};
use html_escape::{encode_double_quoted_attribute, encode_text};

use crate::pixels::{Canvas, Pixel};
use crate::{RecordError, camera::Camera};
use shapes::{Shapes, css};

/// Every image is a whole one, or what differs from the last such. So a frame takes at most two to show.
const IMAGES_TO_A_WHOLE_ONE: u64 = 30;

/// Shapes that take less than a byte for so many pixels are not weighed against an image.
const PIXELS_A_BYTE: u32 = 16;

pub struct PageWriter<Out> {
    out: Out,
    camera: Camera,
    shapes: Shapes,
    canvas: Canvas,
    whole: Vec<Pixel>,
    images: u64,
    /// The length of the latest image that shapes were weighed against, or what is not worth that.
    small_enough: usize,
}

impl<Out: Write> PageWriter<Out> {
    pub fn new(
        mut out: Out,
        camera: Camera,
        world: &impl World,
        fate: Option<&Fate<()>>,
    ) -> Result<Self, RecordError> {
        let (canvas, palette) = (Canvas::new(camera)?, camera.view.palette);
        let summary = world.summary();
        let title = summary.get("name").map_or(world.name().to_owned(), Value::to_string);
        let story = fate.map(|fate| format!("It {fate}.")).unwrap_or_default();
        let notes =
            world.notes().iter().map(|line| format!("{}\n", text(line))).collect::<String>();
        let measures = world.measures();
        let options = measures.iter().map(|(name, _)| format!("<option>{}</option>", text(name)));
        let [background, ink, soon] = [palette.background, palette.ink, palette.soon].map(css);
        write!(
            out,
            include_str!("start.html"),
            title = text(&title),
            story = story,
            notes = notes,
            options = options.collect::<String>(),
            style = format_args!(
                ":root{{--page:{background};--ink:{ink};--soon:{soon}}}\n{}",
                include_str!("style.css")
            ),
            width = camera.width,
            height = camera.height,
        )?;
        let small_enough = (camera.width * camera.height / PIXELS_A_BYTE) as usize;
        Ok(Self {
            out,
            camera,
            shapes: Shapes::default(),
            canvas,
            whole: Vec::new(),
            images: 0,
            small_enough,
        })
    }

    pub fn frame(
        &mut self,
        picture: &Picture,
        seconds: f64,
        timeline: &Timeline<impl World>,
    ) -> io::Result<()> {
        let (attributes, image) = self.smaller_form(picture)?;
        let measures = timeline.present().measures();
        let values: Vec<_> = measures
            .iter()
            .map(|(_, value)| value.as_number().unwrap_or(f64::NAN).to_string())
            .collect();
        writeln!(
            self.out,
            r#"<data value="{}" data-seconds="{seconds}" data-measures="{}"{attributes}>{image}</data>"#,
            timeline.step(),
            encode_double_quoted_attribute(&values.join(" ")),
        )
    }

    /// The attributes of a frame, and its image if it is one. Images come in runs that begin with a whole one.
    fn smaller_form(&mut self, picture: &Picture) -> io::Result<(String, String)> {
        let is_whole = self.images.is_multiple_of(IMAGES_TO_A_WHOLE_ONE);
        let shapes = match is_whole.then(|| self.shapes.frame(picture, &self.camera)).flatten() {
            Some(shapes) if shapes.len() <= self.small_enough => {
                return Ok((shapes, String::new()));
            }
            shapes => shapes,
        };
        let pixels = self.canvas.paint(picture);
        let changes = pixels
            .iter()
            .zip(&self.whole)
            .map(|(now, then)| if now == then { [0; 4] } else { *now });
        let shown: Vec<Pixel> = if is_whole { pixels.to_vec() } else { changes.collect() };
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.camera.width, self.camera.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(shown.as_flattened())?;
        let image = BASE64_STANDARD.encode(file);
        match shapes {
            Some(shapes) if shapes.len() <= image.len() => {
                self.small_enough = image.len();
                return Ok((shapes, String::new()));
            }
            Some(_) => self.shapes.take_back(),
            None => {}
        }
        if is_whole {
            self.whole = shown;
        }
        self.images += 1;
        Ok((if is_whole { " data-whole" } else { "" }.to_owned(), image))
    }

    pub fn finish(mut self) -> io::Result<()> {
        write!(
            self.out,
            "</div>\n<script type=\"module\">\n{}</script>\n</html>\n",
            include_str!("player.js")
        )
    }
}

fn text(words: &str) -> String {
    encode_text(&words.chars().map(printable).collect::<String>()).into_owned()
}
