//! Blending colours, and finding the nearest that a terminal has.

use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::palette::Palette;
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

/// Blends two colours. With the terminal's unknown default colours, it switches halfway.
pub(crate) fn mix(from: Color, to: Color, amount: f32) -> Color {
    let (Some(start), Some(end)) = (rgb(from), rgb(to)) else {
        return if amount < 0.5 { from } else { to };
    };
    let [red, green, blue] = std::array::from_fn(|channel| {
        let (start, end) = (f32::from(start[channel]), f32::from(end[channel]));
        (start + (end - start) * amount.clamp(0.0, 1.0)).round() as u8
    });
    Color::Rgb(red, green, blue)
}

/// The least contrast that WCAG allows for text.
const LEGIBLE: f32 = 4.5;

impl ColourDepth {
    /// The nearest colours that the terminal has, chosen so that legible text stays legible.
    pub(super) fn reduce(self, foreground: Color, background: Color) -> (Color, Color) {
        let nearest = match self {
            Self::True => return (foreground, background),
            Self::None => return (Color::Reset, Color::Reset),
            Self::Palette => nearest_of_256,
            Self::Sixteen => nearest_of_16,
        };
        let reduce = |colour| rgb(colour).map_or(colour, |rgb| Color::Indexed(nearest(rgb)));
        let is_legible = |ink, paper| contrast(ink, paper).is_some_and(|ratio| ratio >= LEGIBLE);
        let (mut front, back) = (reduce(foreground), reduce(background));
        if is_legible(foreground, background) && !is_legible(front, back) {
            let (black, white) = (Color::Rgb(0, 0, 0), Color::Rgb(255, 255, 255));
            // Either black or white is legible on any background.
            let extreme = if is_legible(black, back) {
                black
            } else {
                white
            };
            let mut shades =
                (1..=10u8).map(|tenths| mix(foreground, extreme, f32::from(tenths) / 10.0));
            let legible = shades.find(|&shade| is_legible(reduce(shade), back));
            front = reduce(legible.unwrap_or(extreme));
        } else if self == Self::Sixteen && front == back && foreground != background {
            // Sixteen colours are so few that a faint line could vanish into its background.
            let is_dark = back == Color::Indexed(BLACK);
            front = Color::Indexed(if is_dark { BRIGHT + BLACK } else { BLACK });
        }
        (front, back)
    }
}

/// The WCAG contrast ratio, from 1 to 21. `None` for the terminal's default colours.
pub(crate) fn contrast(one: Color, other: Color) -> Option<f32> {
    let (one, other) = (luminance(one)? + 0.05, luminance(other)? + 0.05);
    Some(one.max(other) / one.min(other))
}

fn luminance(colour: Color) -> Option<f32> {
    let RgbColor(red, green, blue) = match colour {
        Color::Rgb(red, green, blue) => RgbColor(red, green, blue),
        Color::Indexed(index) => anstyle_lossy::xterm_to_rgb(Ansi256Color(index), XTERM),
        _ => return None,
    };
    let linear = |value| match f32::from(value) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    Some(0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue))
}

/// The first sixteen colours as xterm shows them, which most terminals come close to.
#[rustfmt::skip]
const XTERM: Palette = Palette([
    RgbColor(0, 0, 0), RgbColor(205, 0, 0), RgbColor(0, 205, 0), RgbColor(205, 205, 0),
    RgbColor(0, 0, 238), RgbColor(205, 0, 205), RgbColor(0, 205, 205), RgbColor(229, 229, 229),
    RgbColor(127, 127, 127), RgbColor(255, 0, 0), RgbColor(0, 255, 0), RgbColor(255, 255, 0),
    RgbColor(92, 92, 255), RgbColor(255, 0, 255), RgbColor(0, 255, 255), RgbColor(255, 255, 255),
]);

const BLACK: u8 = 0;
const WHITE: u8 = 7;
const BRIGHT: u8 = 8;

fn nearest_of_256([red, green, blue]: Rgb) -> u8 {
    anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).index()
}

/// The nearest of the 16 colours. It goes by hue, because terminals differ in the exact shades.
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
    use proptest::prelude::*;

    use super::*;
    use crate::testing::proptest_config;
    use crate::ui::Themes;

    #[test]
    fn palette_colours_map_to_themselves() {
        assert_eq!(nearest_of_256([215, 175, 95]), 179);
        assert_eq!(nearest_of_256([28, 28, 28]), 234);
        assert_eq!(nearest_of_256([255, 255, 255]), 231);
    }

    #[test]
    fn wood_keeps_its_hue_among_256_colours() {
        const GOLDEN: u8 = 179;
        for name in ["dark", "light"] {
            let wood = Themes::built_in().get(name).unwrap().wood;
            assert_eq!(rgb(wood).map(nearest_of_256), Some(GOLDEN), "{name}");
        }
    }

    #[test]
    fn colours_that_tell_things_apart_differ_among_256() {
        for name in ["dark", "light", "contrast"] {
            let theme = Themes::built_in().get(name).unwrap();
            let nearest = |colour| rgb(colour).map(nearest_of_256);
            for (one, other) in [
                (theme.tile, theme.called),
                (theme.surface, theme.selection),
                (theme.home, theme.guest),
            ] {
                assert_ne!(nearest(one), nearest(other), "{name}: {one} and {other}");
            }
        }
    }

    #[test]
    fn grid_lines_survive_on_sixteen_colour_wood() {
        let (grid, wood) = (Color::Rgb(122, 84, 40), Color::Rgb(200, 152, 88));
        assert_eq!(
            ColourDepth::Sixteen.reduce(grid, wood),
            (Color::Indexed(0), Color::Indexed(3))
        );
    }

    proptest! {
        #![proptest_config(proptest_config(3000))]

        #[test]
        fn what_was_legible_stays_so(ink: Rgb, paper: Rgb) {
            let [ink, paper] = [ink, paper].map(|[red, green, blue]| Color::Rgb(red, green, blue));
            let needed = contrast(ink, paper).filter(|&ratio| ratio >= LEGIBLE).map(|_| LEGIBLE);
            for depth in [ColourDepth::Palette, ColourDepth::Sixteen] {
                let (front, back) = depth.reduce(ink, paper);
                prop_assert!(contrast(front, back) >= needed, "{depth:?}");
            }
        }
    }
}
