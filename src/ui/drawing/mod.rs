//! Pictures, as lists of shapes. One list becomes pixels or SVG, and two lists tell which part of a
//! picture has changed.

mod lettering;
mod raster;
mod svg;

pub(crate) use lettering::Fonts;
pub(crate) use raster::png;
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use tiny_skia::{ColorU8 as Rgba, Path, PathBuilder};

use crate::text::WORD_END;

/// A position in pixels from the top left.
pub(crate) type Xy = tiny_skia::Point;

pub(crate) fn xy(x: f32, y: f32) -> Xy {
    Xy::from_xy(x, y)
}

pub(crate) fn middle_of(pixels: Rect) -> Xy {
    let middle = |start: u16, length: u16| f32::from(start) + f32::from(length) / 2.0;
    xy(
        middle(pixels.x, pixels.width),
        middle(pixels.y, pixels.height),
    )
}

/// A colour of the theme, with an opacity from 0 to 1.
pub(crate) fn tint(colour: Color, opacity: f32) -> Rgba {
    let alpha = (opacity * 255.0).round() as u8;
    match colour {
        Color::Rgb(red, green, blue) => Rgba::from_rgba(red, green, blue, alpha),
        _ => Rgba::from_rgba(0, 0, 0, 0),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Paint {
    Flat(Rgba),
    /// A radial gradient. Each colour has its distance from the centre, in radii.
    Glow {
        centre: Xy,
        radius: f32,
        stops: [(f32, Rgba); 3],
    },
}

impl From<Color> for Paint {
    fn from(colour: Color) -> Self {
        tint(colour, 1.0).into()
    }
}

impl From<Rgba> for Paint {
    fn from(colour: Rgba) -> Self {
        Self::Flat(colour)
    }
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
struct Text {
    text: String,
    /// The centre of the text, measured on its capital letters.
    centre: Xy,
    /// The font size in pixels.
    size: f32,
}

#[derive(Clone, Debug, PartialEq)]
enum Figure {
    Disc {
        centre: Xy,
        radius: f32,
    },
    Area(Path),
    /// A line with round ends.
    Stroke {
        path: Path,
        width: f32,
    },
    /// Digits and Latin letters. They are drawn as outlines, so the viewer needs no font.
    Label(Text),
    /// Words in any script. They stay text in an SVG.
    Caption(Text),
}

#[derive(Clone, Debug, PartialEq)]
struct Shape {
    figure: Figure,
    paint: Paint,
}

impl Shape {
    /// A rectangle that contains the whole shape.
    fn bounds(&self) -> Rect {
        let around = |centre: Xy, reach: Xy| (centre - reach, centre + reach);
        let enclosing = |path: &Path, reach: f32| {
            let bounds = path.bounds();
            (
                xy(bounds.left() - reach, bounds.top() - reach),
                xy(bounds.right() + reach, bounds.bottom() + reach),
            )
        };
        let (first, last) = match &self.figure {
            Figure::Disc { centre, radius } => around(*centre, xy(*radius, *radius)),
            Figure::Area(path) => enclosing(path, 0.0),
            Figure::Stroke { path, width } => enclosing(path, width / 2.0),
            Figure::Label(Text { text, centre, size })
            | Figure::Caption(Text { text, centre, size }) => {
                let ems = text.chars().count() as f32;
                around(*centre, xy(ems * size / 2.0, size * 0.7))
            }
        };
        let (left, top) = ((first.x - 0.5) as u16, (first.y - 0.5) as u16);
        let (right, bottom) = ((last.x + 1.5) as u16, (last.y + 1.5) as u16);
        Rect::new(left, top, right - left, bottom - top)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawing {
    pub(crate) size: Size,
    /// The shapes, with the topmost last.
    shapes: Vec<Shape>,
}

impl Drawing {
    pub(crate) fn new(size: Size, background: Color) -> Self {
        let mut drawing = Self {
            size,
            shapes: Vec::new(),
        };
        drawing.block(Rect::from(size), 0.0, background);
        drawing
    }

    /// The rectangles in which this drawing may differ from `earlier`.
    pub(crate) fn changes_since(&self, earlier: &Self) -> Vec<Rect> {
        let alike = self.shapes.iter().zip(&earlier.shapes);
        let shared = alike.take_while(|(one, other)| one == other).count();
        let (new, old) = (&self.shapes[shared..], &earlier.shapes[shared..]);
        let added = new.iter().filter(|shape| !old.contains(shape));
        let removed = old.iter().filter(|shape| !new.contains(shape));
        added.chain(removed).map(Shape::bounds).collect()
    }

    fn add(&mut self, figure: Option<Figure>, paint: impl Into<Paint>) {
        let paint = paint.into();
        self.shapes
            .extend(figure.map(|figure| Shape { figure, paint }));
    }

    pub(crate) fn disc(&mut self, centre: Xy, radius: f32, paint: impl Into<Paint>) {
        self.add(Some(Figure::Disc { centre, radius }), paint);
    }

    pub(crate) fn ring(&mut self, centre: Xy, radius: f32, width: f32, paint: impl Into<Paint>) {
        let path = PathBuilder::from_circle(centre.x, centre.y, radius);
        self.add(path.map(|path| Figure::Stroke { path, width }), paint);
    }

    pub(crate) fn line(&mut self, points: &[Xy], width: f32, paint: impl Into<Paint>) {
        let path = through(points).finish();
        self.add(path.map(|path| Figure::Stroke { path, width }), paint);
    }

    pub(crate) fn cross(&mut self, centre: Xy, reach: f32, width: f32, colour: Color) {
        for arm in [xy(reach, reach), xy(reach, -reach)] {
            self.line(&[centre - arm, centre + arm], width, colour);
        }
    }

    /// Draws the first `share` of a line, with an outline so that it shows on any background.
    pub(crate) fn strike(
        &mut self,
        [start, end]: [Xy; 2],
        share: f32,
        width: f32,
        colour: Color,
        outline: Color,
    ) {
        let mut way = end - start;
        way.scale(share);
        self.line(&[start, start + way], width * 1.6, outline);
        self.line(&[start, start + way], width, colour);
    }

    pub(crate) fn polygon(&mut self, corners: &[Xy], paint: impl Into<Paint>) {
        let mut path = through(corners);
        path.close();
        self.add(path.finish().map(Figure::Area), paint);
    }

    /// A rectangle, with its corners rounded to `radius`.
    pub(crate) fn block(&mut self, area: Rect, radius: f32, paint: impl Into<Paint>) {
        let [left, top, right, bottom] =
            [area.x, area.y, area.right(), area.bottom()].map(f32::from);
        let mut path = PathBuilder::new();
        path.move_to(left + radius, top);
        for (corner, fade_in, departure) in [
            (xy(right, top), xy(-radius, 0.0), xy(0.0, radius)),
            (xy(right, bottom), xy(0.0, -radius), xy(-radius, 0.0)),
            (xy(left, bottom), xy(radius, 0.0), xy(0.0, -radius)),
            (xy(left, top), xy(0.0, radius), xy(radius, 0.0)),
        ] {
            let (before, after) = (corner + fade_in, corner + departure);
            path.line_to(before.x, before.y);
            if radius > 0.0 {
                path.quad_to(corner.x, corner.y, after.x, after.y);
            }
        }
        path.close();
        self.add(path.finish().map(Figure::Area), paint);
    }

    pub(crate) fn label(
        &mut self,
        text: impl ToString,
        centre: Xy,
        size: f32,
        paint: impl Into<Paint>,
    ) {
        let text = text.to_string();
        self.add(Some(Figure::Label(Text { text, centre, size })), paint);
    }

    /// Adds text, shrunk if needed to fit `width`, and returns the width that it takes.
    pub(crate) fn caption(
        &mut self,
        text: &str,
        centre: Xy,
        size: f32,
        width: f32,
        colour: Color,
    ) -> f32 {
        let text = text.replace(WORD_END, "");
        let ems = Fonts::built_in().ems(&text);
        let size = size.min(width / ems);
        self.add(Some(Figure::Caption(Text { text, centre, size })), colour);
        ems * size
    }

    fn caption_characters(&self) -> impl Iterator<Item = char> {
        let captions = self.shapes.iter().filter_map(|shape| match &shape.figure {
            Figure::Caption(caption) => Some(caption.text.chars()),
            _ => None,
        });
        captions.flatten()
    }

    /// Whether a caption is in a script that needs shaping, such as Arabic or Hindi. We cannot draw
    /// those correctly as pixels.
    pub(crate) fn needs_shaping(&self) -> bool {
        let is_shaped = |c| matches!(c, '\u{590}'..='\u{dff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}');
        self.caption_characters().any(is_shaped)
    }

    /// The characters of the captions that `fonts` cannot draw.
    pub(crate) fn characters_lacking_in(&self, fonts: &Fonts) -> Vec<char> {
        let mut lacking: Vec<char> = self
            .caption_characters()
            .filter(|&c| fonts.glyph(c).is_none())
            .collect();
        lacking.sort_unstable();
        lacking.dedup();
        lacking
    }
}

fn through(points: &[Xy]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for point in points {
        match path.is_empty() {
            true => path.move_to(point.x, point.y),
            false => path.line_to(point.x, point.y),
        }
    }
    path
}
