//! Text as outlines.

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_width::UnicodeWidthChar;

use super::{Text, Xy, xy};
use crate::store::Font;

/// The height of a capital or a digit, in ems.
pub(super) const CAP_HEIGHT: f32 = 0.73;
/// What every font draws for a character that it lacks.
const BOX: GlyphId = GlyphId(0);

/// The font that is compiled in, and any others for the scripts that it lacks.
pub(crate) struct Fonts<'a>(Vec<Face<'a>>);

impl<'a> Fonts<'a> {
    pub(crate) fn built_in() -> Self {
        Self::with(&[])
    }

    pub(crate) fn with(others: &'a [Font]) -> Self {
        let own = Face::parse(dejavu::sans_condensed::bold(), 0).expect("the tests draw with it");
        let others = others.iter().filter_map(Font::face);
        Self(std::iter::once(own).chain(others).collect())
    }

    pub(super) fn glyph(&self, character: char) -> Option<(&Face<'a>, GlyphId)> {
        let mut faces = self.0.iter();
        faces.find_map(|face| Some((face, face.glyph_index(character)?)))
    }

    /// The width of `text` in ems. Characters that these fonts lack are guessed to be wide.
    pub(super) fn ems(&self, text: &str) -> f32 {
        let ems = |character: char| match self.glyph(character) {
            Some((face, glyph)) => advance(face, glyph),
            None => 0.6 * character.width().unwrap_or(0) as f32,
        };
        text.chars().map(ems).sum()
    }

    pub(super) fn outline(&self, Text { text, centre, size }: &Text) -> Option<Path> {
        let mut pen = Pen {
            path: PathBuilder::new(),
            origin: *centre + xy(-self.ems(text) * size / 2.0, CAP_HEIGHT * size / 2.0),
            scale: 0.0,
        };
        for character in text.chars() {
            let (face, glyph) = self.glyph(character).unwrap_or((&self.0[0], BOX));
            pen.scale = size / f32::from(face.units_per_em());
            face.outline_glyph(glyph, &mut pen);
            pen.origin.x += advance(face, glyph) * size;
        }
        pen.path.finish()
    }
}

fn advance(face: &Face, glyph: GlyphId) -> f32 {
    f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) / f32::from(face.units_per_em())
}

/// Converts a glyph's outline from font units, in which y points up, into the picture's pixels.
struct Pen {
    path: PathBuilder,
    origin: Xy,
    scale: f32,
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> Xy {
        self.origin + xy(x * self.scale, -y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let end = self.place(x, y);
        self.path.move_to(end.x, end.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let end = self.place(x, y);
        self.path.line_to(end.x, end.y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, end) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(control.x, control.y, end.x, end.y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, end) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path
            .cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
