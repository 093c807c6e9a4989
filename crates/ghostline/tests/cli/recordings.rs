use std::fs::File;
use std::io::BufReader;

use crate::Desk;

type Image = Vec<[u8; 3]>;

/// Each frame as a viewer shows it, with its delay in hundredths of a second.
fn gif(desk: &Desk, options: &str) -> Vec<(Image, u16)> {
    desk.text(&format!("record {options} -o a.gif"));
    let mut decoding = gif::DecodeOptions::new();
    decoding.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = decoding.read_info(File::open(desk.path("a.gif")).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let mut image = vec![[0; 3]; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, &[red, green, blue, opacity]) in frame.buffer.as_chunks().0.iter().enumerate() {
            if opacity > 0 {
                image[(top + index / across) * width + left + index % across] = [red, green, blue];
            }
        }
        frames.push((image.clone(), frame.delay));
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    frames
}

fn png(desk: &Desk, options: &str, file: &str) -> ((u32, u32), Vec<Image>) {
    desk.text(&format!("record {options} -o {file}"));
    let mut reader = png::Decoder::new(BufReader::new(File::open(desk.path(file)).unwrap()))
        .read_info()
        .unwrap();
    let (size, frames) =
        (reader.info().size(), reader.info().animation_control.map_or(1, |it| it.num_frames));
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = |_| {
        reader.next_frame(&mut bytes).unwrap();
        bytes.as_chunks().0.to_vec()
    };
    (size, (0..frames).map(frame).collect())
}

fn still(desk: &Desk, options: &str) -> Image {
    png(desk, options, "a.png").1.remove(0)
}

#[test]
fn a_pure_cycle_is_exactly_one_seamless_period() {
    let desk = Desk::new();
    assert_eq!(gif(&desk, "cells:2,1;2,2;2,3 --set torus=5").len(), 2);

    let glider = "glider --set torus=6 --future --cell-size 9";
    let frames = gif(&desk, glider);
    assert_eq!(frames.len(), 24);
    assert!(frames.iter().all(|(_, delay)| *delay == frames[0].1));
    for step in [0, 7, 23, 24] {
        assert!(
            frames[step % 24].0 == still(&desk, &format!("{glider} --steps {step}")),
            "step {step}"
        );
    }
    assert!(
        png(&desk, glider, "a.apng").1.into_iter().eq(frames.into_iter().map(|(image, _)| image))
    );
}

#[test]
fn a_spaceship_is_followed_so_that_its_recording_loops() {
    let desk = Desk::new();
    desk.write("blinker.rle", "3o!");
    assert_eq!(gif(&desk, "blinker.rle").len(), 2);

    // Half a period on, the ship is its own mirror image, one cell further.
    let lap = gif(&desk, "spaceship --size 136x136");
    let tail = |image: &Image| {
        (0..image.len()).filter(|&pixel| image[pixel] != image[0]).map(|pixel| pixel % 136).min()
    };
    assert_eq!((lap.len(), tail(&lap[0].0)), (4, tail(&lap[2].0)));
    assert!(lap[0] != lap[2]);
}

#[test]
fn the_rain_is_recorded_up_to_its_fate() {
    let frames = gif(&Desk::new(), "puddle --theme classic --cell-size 1");
    let symbol = |pixel: &[u8; 3]| match pixel {
        [0, 0, 0] => '#',
        [0, 0, 255] => '~',
        [255, 255, 255] => '.',
        other => panic!("{other:?} is no classic colour"),
    };
    assert_eq!(frames.len(), 44);
    let last: String = frames[43].0.iter().map(symbol).collect();
    assert_eq!(last, "...............##.......###.#~~~~###.#~~~####.#~~#######~###############");
}

#[test]
fn long_runs_are_sampled_and_speeds_hold() {
    let desk = Desk::new();
    assert_eq!(gif(&desk, "glider --steps 6e4 --cell-size 1").len(), 601);
    assert_eq!(gif(&desk, "glider --set torus=300 --size 30").len(), 600);
    let delays =
        |options| gif(&desk, options).into_iter().map(|(_, delay)| delay).collect::<Vec<_>>();
    assert_eq!(delays("glider --steps 6 --every 2 --speed 10 --size 16"), [20; 4]);
    assert_eq!(delays("glider --steps 39 --speed 40 --size 16").iter().sum::<u16>(), 100);
    assert_eq!(delays("glider --steps 20 --speed 500 --size 16"), [2; 3]);
}

#[test]
fn classic_life_is_seashell_framed_in_cadet_blue_on_white() {
    let image =
        still(&Desk::new(), "cells:0,0 --set torus=2x1 --steps 0 --theme classic --cell-size 16");
    assert_eq!(
        [image[0], image[8 * 32 + 8], image[8 * 32 + 24]],
        [[95, 158, 160], [255, 245, 238], [255; 3]]
    );
}

#[test]
fn a_gif_with_too_many_colours_stays_close_to_the_picture() {
    let desk = Desk::new();
    let options = "switchback --future --steps 0";
    let (exact, (reduced, _)) = (still(&desk, options), gif(&desk, options).remove(0));
    assert!(exact.iter().collect::<std::collections::HashSet<_>>().len() > 256);
    let errors =
        exact.as_flattened().iter().zip(reduced.as_flattened()).map(|(a, b)| a.abs_diff(*b));
    assert!(errors.max().unwrap() <= 24 && exact[20] == reduced[20]);
}

#[test]
fn a_wall_far_longer_than_the_image_is_drawn_like_a_short_one() {
    let desk = Desk::new();
    let wall = |reach: f64| {
        still(
            &desk,
            &format!(
                "pinhole --steps 0 --cell-size 4 --input drag:-{reach},-{reach},{reach},{reach}"
            ),
        )
    };
    let (long, short) = (wall(1e9), wall(400.0));
    let differing =
        long.as_flattened().iter().zip(short.as_flattened()).filter(|(a, b)| a.abs_diff(**b) > 80);
    assert_eq!(differing.count(), 0);
}

#[test]
fn sizes_are_as_asked() {
    let desk = Desk::new();
    for (options, size) in [
        ("pinhole", (640, 480)),
        ("pinhole --size 320", (320, 240)),
        ("puddle --size 100x70 --caption", (100, 70)),
    ] {
        assert_eq!(png(&desk, &format!("{options} --steps 0"), "a.png").0, size);
    }
}

#[test]
fn the_curve_drops_the_ghost_balls() {
    let desk = Desk::new();
    let rings = |options: &str| {
        desk.text(&format!("record pinhole {options} -o a.svg"));
        desk.read("a.svg").matches("<circle").count()
    };
    assert_eq!(
        [rings("--future"), rings("--ghosts 7"), rings("--curve=both"), rings("--curve")],
        [101, 8, 101, 1]
    );
}

#[test]
fn ghosts_follow_the_inputs_that_are_to_come() {
    let desk = Desk::new();
    let picture = |input: &str| {
        desk.text(&format!("record pinhole --future --input {input} -o a.svg"));
        desk.read("a.svg")
    };
    assert_ne!(picture("20@gravity=0"), picture("20@gravity=0.03"));
}

#[test]
fn a_gif_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let [one, five] = [1, 5].map(|threads| {
        desk.text(&format!(
            "record switchback --future --steps 24 --size 200 --threads {threads} -o {threads}.gif"
        ));
        std::fs::read(desk.path(&format!("{threads}.gif"))).unwrap()
    });
    assert!(one == five);
}

#[test]
fn a_page_has_shapes_unless_images_are_smaller() {
    let desk = Desk::new();
    desk.text("record half-pipe --future --steps 9 -o few.html");
    desk.text("record galton --future --ghosts 60 --steps 9 -o many.html");
    let frames_of_shapes = |name| desk.read(name).matches(" data-shown=").count();
    assert_eq!([frames_of_shapes("few.html"), frames_of_shapes("many.html")], [10, 0]);
}
