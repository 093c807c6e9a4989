//! Streams frames into one web page that plays them, and needs nothing else.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use ghostline_core::{Color, Fate, Palette, Timeline, Value, World, text::printable};
use html_escape::{encode_double_quoted_attribute, encode_text};

use crate::pixels::Pixel;

/// Every frame is a whole one, or what differs from the last such. So any takes two pictures to show.
const FRAMES_TO_A_WHOLE_ONE: u64 = 30;

pub struct PageWriter<Out> {
    out: Out,
    size: (u32, u32),
    whole: Vec<Pixel>,
    frames: u64,
}

impl<Out: Write> PageWriter<Out> {
    pub fn new(
        mut out: Out,
        size: (u32, u32),
        palette: &Palette,
        world: &impl World,
        fate: Option<&Fate<()>>,
    ) -> io::Result<Self> {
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
            width = size.0,
            height = size.1,
        )?;
        Ok(Self { out, size, whole: Vec::new(), frames: 0 })
    }

    pub fn frame(
        &mut self,
        pixels: &[Pixel],
        seconds: f64,
        timeline: &Timeline<impl World>,
    ) -> io::Result<()> {
        let is_whole = self.frames.is_multiple_of(FRAMES_TO_A_WHOLE_ONE);
        let changes = pixels
            .iter()
            .zip(&self.whole)
            .map(|(now, then)| if now == then { [0; 4] } else { *now });
        let shown: Vec<Pixel> = if is_whole { pixels.to_vec() } else { changes.collect() };
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.0, self.size.1);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(shown.as_flattened())?;
        if is_whole {
            self.whole = shown;
        }
        self.frames += 1;
        let measures = timeline.present().measures();
        let values: Vec<_> = measures
            .iter()
            .map(|(_, value)| value.as_number().unwrap_or(f64::NAN).to_string())
            .collect();
        writeln!(
            self.out,
            r#"<data value="{}" data-seconds="{seconds}" data-measures="{}"{}>{}</data>"#,
            timeline.step(),
            encode_double_quoted_attribute(&values.join(" ")),
            if is_whole { " data-whole" } else { "" },
            BASE64_STANDARD.encode(file),
        )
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

fn css(color: Color) -> String {
    let [red, green, blue, _] = color.rgba();
    format!("#{red:02x}{green:02x}{blue:02x}")
}
