//! The fonts installed on this machine.

use fontdb::{Database, FaceInfo, Style, Weight};
use ttf_parser::Face;

pub(crate) struct Font {
    bytes: Vec<u8>,
    /// Which face of the font file to use.
    index: u32,
}

impl Font {
    pub(crate) fn face(&self) -> Option<Face<'_>> {
        Face::parse(&self.bytes, self.index).ok()
    }
}

/// Installed fonts that together can draw as many of the `wanted` characters as possible.
pub(crate) fn fonts_covering(mut wanted: Vec<char>) -> Vec<Font> {
    let mut database = Database::new();
    if !wanted.is_empty() {
        database.load_system_fonts();
    }
    let mut faces: Vec<&FaceInfo> = database.faces().collect();
    faces.sort_by_key(|face| {
        let is_sans = face.post_script_name.contains("Sans") && !face.monospaced;
        let from_bold = face.weight.0.abs_diff(Weight::BOLD.0);
        (
            face.style != Style::Normal,
            !is_sans,
            from_bold,
            &face.post_script_name,
        )
    });
    let mut take_if_useful = |bytes: &[u8], index| {
        let (face, before) = (Face::parse(bytes, index).ok()?, wanted.len());
        // A colour emoji has a glyph, but no outline.
        wanted.retain(|&c| {
            face.glyph_index(c)
                .and_then(|id| face.glyph_bounding_box(id))
                .is_none()
        });
        (wanted.len() < before).then(|| Font {
            bytes: bytes.to_vec(),
            index,
        })
    };
    faces
        .iter()
        .filter_map(|face| database.with_face_data(face.id, &mut take_if_useful)?)
        .collect()
}
