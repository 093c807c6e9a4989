//! From a world's units to an image's pixels.

use ghostline_core::{Mark, Picture, Rect, Stage, Theme, Transform, View};

use crate::RecordError;

pub const LONGEST_SIDE: u32 = 16_384;
pub const MOST_PIXELS: u32 = 1 << 26;

const COMFORTABLE_SIDE: f64 = 640.0;
const LARGEST_COMFORTABLE_CELL: f64 = 48.0;

/// How large an image is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ImageSize {
    /// The world's own scale, or about 640 pixels with whole pixels to a cell.
    #[default]
    Automatic,
    /// This many pixels along the longer side.
    LongerSide(u32),
    /// Exactly this width and height, with the world in the middle.
    Exactly(u32, u32),
    /// This many pixels to a cell, or to whatever the world's unit is.
    Cell(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub width: u32,
    pub height: u32,
    pub view: View,
    /// From the world to pixels, whose y points down.
    pub to_pixels: Transform,
    pub y_up: bool,
    /// From pixels to the coordinates of a map, if the stage has any.
    pub georeference: Option<Transform>,
}

impl Camera {
    /// Shows `area` above a strip of `footer` pixels.
    pub fn new(
        stage: &Stage,
        area: Rect,
        size: ImageSize,
        theme: Theme,
        footer: f64,
    ) -> Result<Self, RecordError> {
        let longer = area.width().max(area.height());
        let scale = match size {
            ImageSize::Automatic => stage.scale.unwrap_or(match COMFORTABLE_SIDE / longer {
                fitting @ 1.0.. if stage.area.is_some() => {
                    fitting.floor().min(LARGEST_COMFORTABLE_CELL)
                }
                fitting => fitting,
            }),
            ImageSize::LongerSide(side) => f64::from(side) / longer,
            ImageSize::Exactly(width, height) => {
                (f64::from(width) / area.width()).min((f64::from(height) - footer) / area.height())
            }
            ImageSize::Cell(scale) => scale,
        };
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(RecordError::NotPositive("size, less any caption,"));
        }
        let pixels = |units: f64| (units * scale).round().max(1.0);
        let (width, height) = match size {
            ImageSize::Exactly(width, height) => (width.into(), height.into()),
            _ => (pixels(area.width()), pixels(area.height()) + footer),
        };
        if width.max(height) > LONGEST_SIDE.into() || width * height > MOST_PIXELS.into() {
            return Err(RecordError::TooLarge(width, height));
        }

        let (center, across, down) = (area.center(), width / scale, (height - footer) / scale);
        let visible = Rect::new(center.x - across / 2.0, center.y - down / 2.0, across, down);
        let to_pixels = Transform::translate(-center.x, -center.y)
            .then(Transform::scale(scale, if stage.y_up { -scale } else { scale }))
            .then(Transform::translate(width / 2.0, (height - footer) / 2.0));
        let view = stage.view(visible, scale, theme);
        let (top, down) = if stage.y_up { (visible.max.y, -scale) } else { (visible.min.y, scale) };
        let from_pixels = Transform::scale(scale.recip(), down.recip())
            .then(Transform::translate(visible.min.x, top));
        let georeference = stage.georeference.map(|of_picture| from_pixels.then(of_picture));
        Ok(Self {
            width: width as u32,
            height: height as u32,
            view,
            to_pixels,
            y_up: stage.y_up,
            georeference,
        })
    }

    /// The marks of `picture` that can be seen, each with the map from its figure to pixels.
    pub fn visible<'picture>(
        &self,
        picture: &'picture Picture,
    ) -> impl Iterator<Item = (&'picture Mark, Transform)> {
        let camera = *self;
        let image = Rect::new(0.0, 0.0, self.width.into(), self.height.into());
        picture.marks().iter().filter_map(move |mark| {
            let corners = mark.bounds()?.corners().map(|corner| camera.to_pixels.apply(corner));
            let upright = camera.y_up && matches!(mark.figure, ghostline_core::Figure::Text(..));
            let own = Transform::scale(1.0, if upright { -1.0 } else { 1.0 }).then(mark.transform);
            Rect::around(corners)?.touches(image).then_some((mark, own.then(camera.to_pixels)))
        })
    }
}
