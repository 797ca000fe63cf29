//! Blending colours, and finding the nearest that a terminal has.

use ratatui::style::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ColourDepth {
    None,
    Sixteen,
    /// The 256 colours of xterm.
    Palette,
    True,
}

type Rgb = [u8; 3];

fn rgb(colour: Color) -> Option<Rgb> {
    match colour {
        Color::Rgb(red, green, blue) => Some([red, green, blue]),
        _ => None,
    }
}

/// The colour that lies `amount` of the way from one to another. The terminal's own colours
/// are unknown, so they switch halfway.
pub(in crate::ui) fn mix(from: Color, to: Color, amount: f32) -> Color {
    let (Some(start), Some(end)) = (rgb(from), rgb(to)) else {
        return if amount < 0.5 { from } else { to };
    };
    let [red, green, blue] = std::array::from_fn(|channel| {
        let (start, end) = (f32::from(start[channel]), f32::from(end[channel]));
        (start + (end - start) * amount.clamp(0.0, 1.0)).round() as u8
    });
    Color::Rgb(red, green, blue)
}

impl ColourDepth {
    /// A foreground and background that the terminal has.
    pub(super) fn reduce(self, foreground: Color, background: Color) -> (Color, Color) {
        let nearest = match self {
            Self::True => return (foreground, background),
            Self::None => return (Color::Reset, Color::Reset),
            Self::Palette => nearest_of_256,
            Self::Sixteen => nearest_of_16,
        };
        let reduce = |colour| rgb(colour).map_or(colour, |rgb| Color::Indexed(nearest(rgb)));
        let (front, back) = (reduce(foreground), reduce(background));
        match (rgb(foreground), rgb(background)) {
            // Sixteen colours are so few that text could vanish into its background.
            (Some(ink), Some(paper)) if self == Self::Sixteen && front == back && ink != paper => {
                let is_dark = back == Color::Indexed(BLACK);
                (
                    Color::Indexed(if is_dark { BRIGHT + BLACK } else { BLACK }),
                    back,
                )
            }
            _ => (front, back),
        }
    }
}

const BLACK: u8 = 0;
const WHITE: u8 = 7;
const BRIGHT: u8 = 8;

fn nearest_of_256(colour: Rgb) -> u8 {
    const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    const CUBE_START: u8 = 16;
    const GREY_START: u8 = 232;
    // The eight corners of the colour's cell in the cube, and the nearest grey.
    let below =
        colour.map(|value| CUBE_LEVELS[1..5].partition_point(|&level| level <= value) as u8);
    let corners = (0..8).map(|corner| {
        let steps: [u8; 3] =
            std::array::from_fn(|channel| below[channel] + (corner >> channel & 1));
        let index = CUBE_START + 36 * steps[0] + 6 * steps[1] + steps[2];
        (index, steps.map(|step| CUBE_LEVELS[usize::from(step)]))
    });
    let grey_step = ((lightness(colour) - 3) / 10).clamp(0, 23) as u8;
    let grey = (GREY_START + grey_step, [8 + 10 * grey_step; 3]);
    let nearest = corners
        .chain([grey])
        .min_by_key(|&(_, other)| difference(colour, other));
    nearest.unwrap_or(grey).0
}

fn lightness(colour: Rgb) -> i32 {
    let [red, green, blue] = colour.map(i32::from);
    (3 * red + 6 * green + blue) / 10
}

/// A wrong hue counts for more than a wrong shade, or wood would turn pink.
fn difference(one: Rgb, other: Rgb) -> i32 {
    let [red, green, blue] =
        std::array::from_fn(|channel| i32::from(one[channel]) - i32::from(other[channel]));
    (lightness(one) - lightness(other)).pow(2) + 2 * (red - green).pow(2) + (green - blue).pow(2)
}

/// By hue and not by distance, because every terminal has its own idea of these sixteen.
fn nearest_of_16(colour: Rgb) -> u8 {
    const GREY_SPREAD: u8 = 48;
    const DARK: u8 = 100;
    const LIGHT: u8 = 220;
    let [red, green, blue] = colour;
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    match most {
        ..DARK => BLACK,
        ..160 if most - least < GREY_SPREAD => BRIGHT + BLACK,
        ..LIGHT if most - least < GREY_SPREAD => WHITE,
        _ if most - least < GREY_SPREAD => BRIGHT + WHITE,
        _ => {
            let is_strong = |value: u8| u8::from(value - least >= (most - least) / 2);
            let hue = is_strong(red) | is_strong(green) << 1 | is_strong(blue) << 2;
            if most >= LIGHT { BRIGHT + hue } else { hue }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn palette_colours_map_to_themselves() {
        assert_eq!(nearest_of_256([215, 175, 95]), 179);
        assert_eq!(nearest_of_256([28, 28, 28]), 234);
        assert_eq!(nearest_of_256([255, 255, 255]), 231);
    }

    #[test]
    fn wood_keeps_its_hue_among_256_colours() {
        assert_eq!(nearest_of_256([200, 152, 88]), 179);
    }

    #[test]
    fn grid_lines_survive_on_sixteen_colour_wood() {
        let (grid, wood) = (Color::Rgb(122, 84, 40), Color::Rgb(200, 152, 88));
        assert_eq!(
            ColourDepth::Sixteen.reduce(grid, wood),
            (Color::Indexed(0), Color::Indexed(3))
        );
    }
}
