//! A drawing as pixels.

use png::{ColorType, Compression, Encoder};
use ratatui::layout::Rect;
use tiny_skia::{
    Color, ColorU8, FillRule, GradientStop, LineCap, LineJoin, PathBuilder, Pixmap, RadialGradient,
    Shader, SpreadMode, Stroke, Transform,
};

use super::{Drawing, Figure, Fonts, Paint, Shape};

impl Drawing {
    /// The pixels of `part`; none if it is empty.
    pub(crate) fn render(&self, part: Rect, fonts: &Fonts) -> Option<Pixmap> {
        let mut pixels = Pixmap::new(part.width.into(), part.height.into())?;
        let shift = Transform::from_translate(-f32::from(part.x), -f32::from(part.y));
        for shape in &self.shapes {
            if shape.bounds().intersects(part) {
                paint(&mut pixels, shape, shift, fonts);
            }
        }
        Some(pixels)
    }
}

/// Paints one shape. Returns `None` if it is too small to see.
fn paint(pixels: &mut Pixmap, shape: &Shape, shift: Transform, fonts: &Fonts) -> Option<()> {
    let paint = tiny_skia::Paint {
        shader: shader(&shape.paint)?,
        ..Default::default()
    };
    let outline = match &shape.figure {
        Figure::Disc { centre, radius } => &PathBuilder::from_circle(centre.x, centre.y, *radius)?,
        Figure::Area(path) => path,
        Figure::Label(text) | Figure::Caption(text) => &fonts.outline(text)?,
        Figure::Stroke { path, width } => {
            let stroke = Stroke {
                width: *width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            &path.stroke(&stroke, 1.0)?
        }
    };
    pixels.fill_path(outline, &paint, FillRule::Winding, shift, None);
    Some(())
}

fn shader(paint: &Paint) -> Option<Shader<'static>> {
    let colour = |c: ColorU8| Color::from_rgba8(c.red(), c.green(), c.blue(), c.alpha());
    match *paint {
        Paint::Flat(flat) => Some(Shader::SolidColor(colour(flat))),
        Paint::Glow {
            centre,
            radius,
            stops,
        } => {
            let stops = stops.map(|(offset, stop)| GradientStop::new(offset, colour(stop)));
            let (spread, placed) = (SpreadMode::Pad, Transform::identity());
            RadialGradient::new(centre, 0.0, centre, radius, stops.into(), spread, placed)
        }
    }
}

/// Encodes opaque pixels as a PNG.
pub(crate) fn png(pixels: &Pixmap, compression: Compression) -> Vec<u8> {
    let colours = pixels.pixels().iter();
    let colours: Vec<[u8; 3]> = colours.map(|c| [c.red(), c.green(), c.blue()]).collect();
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, pixels.width(), pixels.height());
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(compression);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(colours.as_flattened()))
        .expect("a pixmap is never empty, and memory takes every write");
    file
}
