//! The program's name, in large letters.

use ratatui::layout::{Position, Rect};

use crate::ui::canvas::{Canvas, centre};
use crate::ui::look::mix;

const LETTERS: [&str; 5] = [
    "###  #   #     ###     ####    ###   #   #",
    " #   ##  #    #   #    #   #  #   #  #   #",
    " #   # # #    #####    ####   #   #  # # #",
    " #   #  ##    #   #    #  #   #   #  # # #",
    "###  #   #    #   #    #   #   ###    # # ",
];

pub(crate) fn height(scale: u16) -> u16 {
    (LETTERS.len() as u16 * scale).div_ceil(2)
}

pub(crate) fn draw(canvas: &mut Canvas, area: Rect, scale: u16) {
    let theme = canvas.theme;
    let columns = LETTERS[0].len() as u16;
    let place = centre(area, columns * scale, height(scale));
    if !canvas.look.has_blocks() || area.width < columns * scale || area.height < height(scale) {
        return canvas.text_centred(
            centre(place, place.width, 1),
            "● ○ ●   I N   A   R O W   ● ○ ●",
            theme.heading(),
        );
    }
    let blends = canvas.look.has_true_colour();
    canvas.bitmap(
        Position::new(place.x, 2 * place.y),
        &LETTERS,
        scale,
        |column| {
            let along = f32::from(column) / f32::from(columns);
            if blends {
                mix(theme.accent, theme.guest, along)
            } else {
                theme.accent
            }
        },
    );
}
