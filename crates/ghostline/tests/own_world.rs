//! A user's world gets everything from `step` and `draw`, and a user's program keeps compiling.

#[path = "fixtures/program_09c70d6.rs"]
mod released_program;

use ghostline::{
    AnyWorld, Axis, Color, ImageFormat, InputError, Kind, Located, Picture, Raster, Recording,
    Rect, Source, Timeline, Transform, View, World, document,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sign {
    text: String,
    place: f64,
}

impl World for Sign {
    fn step(&mut self) {
        self.place = (self.place + 10.0) % 70.0;
    }

    fn draw(&self, view: &View) -> Picture {
        let post = Raster::from_fn(Rect::new(0.0, 0.0, 2.0, 2.0), 2, 2, |_, _| Color::WHITE);
        let post = Picture::from(post).transformed(Transform::rotate(0.5));
        post.under(Picture::text(&self.text, (self.place, 0.0), 1.0, view.palette.ink))
    }

    fn values_between(
        &self,
        name: &str,
        least: &str,
        greatest: &str,
    ) -> Option<Result<Vec<String>, InputError>> {
        let letters = least.parse::<char>().ok()?..=greatest.parse().ok()?;
        (name == "text").then(|| Ok(letters.map(String::from).collect()))
    }
}

fn sign() -> Sign {
    Sign { text: "<script>&\u{0}".to_owned(), place: 0.1 + 0.2 }
}

#[test]
fn its_document_resumes_bit_for_bit() {
    let mut timeline = Timeline::new(sign());
    timeline.advance(9);
    let mut saved = Vec::new();
    document::write(&timeline, &mut saved).unwrap();
    let loaded = document::read::<Sign>(str::from_utf8(&saved).unwrap()).unwrap();
    assert_eq!((loaded.step(), loaded.start(), loaded.present()), (9, &sign(), timeline.present()));
}

#[test]
fn its_recording_is_framed_around_everywhere_it_goes() {
    let size = |steps| {
        let recorded =
            Recording::new().steps(steps).write(sign(), ImageFormat::Gif, Vec::new()).unwrap();
        (recorded.width, recorded.height)
    };
    assert!(size(0).0 == 640 && size(6).0 == 640 && size(6).1 < size(0).1 / 2);
}

#[test]
fn its_own_ranges_reach_a_sweep() {
    let values =
        |name, typed| Axis::parse(name, typed, &AnyWorld::new(sign())).unwrap().values().join(" ");
    assert_eq!(values("text", "a..c,x"), "a b c x");
    assert_eq!(values("place", "8..10"), "8 9 10");
}

#[test]
fn its_text_stays_text_in_svg() {
    let mut svg = Vec::new();
    Recording::new().steps(0).write(sign(), ImageFormat::Svg, &mut svg).unwrap();
    assert!(String::from_utf8(svg).unwrap().contains(">&lt;script&gt;&amp;\u{fffd}</text>"));
}

#[test]
fn its_kind_gives_it_files_and_layers_and_takes_its_name_once() {
    let read = |text: &str| match text.trim().parse() {
        Ok(place) => Ok(Sign { place, ..sign() }),
        Err(error) => Err(Located::new(text.lines().count(), 3, format!("{error}"))),
    };
    let kind = Kind::new(sign().name())
        .format(".sign", read, |sign, out| write!(out, "{}", sign.place))
        .layer("text", "What it says", ".txt", |sign, out| out.write_all(sign.text.as_bytes()));
    ghostline::register(kind).unwrap();
    assert!(ghostline::register(Kind::<Sign>::new(sign().name())).is_err());

    let folder = tempfile::tempdir().unwrap();
    let [file, layer] = ["a.SIGN", "a.txt"].map(|name| folder.path().join(name));
    std::fs::write(&file, "\u{feff}5\r\n").unwrap();
    let mut timeline = Source::new(&file).open().unwrap().timeline;
    timeline.advance(2);
    assert_eq!(timeline.present().get(), Some(&Sign { place: 25.0, ..sign() }));

    ghostline::save(&timeline, &file).unwrap();
    ghostline::save_layer(timeline.present(), "text", &layer).unwrap();
    let saved = [&file, &layer].map(|path| std::fs::read_to_string(path).unwrap());
    assert_eq!(saved, ["25", &sign().text]);

    std::fs::write(&file, "\n12far").unwrap();
    let error = Source::new(&file).open().err().unwrap();
    let ending = "a.SIGN: line 2, column 3: invalid float literal\n  | 12far\n  |   ^";
    assert!(error.to_string().ends_with(ending), "{error}");
    assert_eq!(error.place(), Some((2, 3)));
}

#[test]
fn a_kind_whose_worlds_have_another_name_is_told_so() {
    ghostline::register(Kind::new("post").example("post", "Post", "A sign", sign)).unwrap();
    let message = Source::new("post").open().err().unwrap().to_string();
    assert!(message.contains("`World::name` must give \"post\""), "{message}");
}
