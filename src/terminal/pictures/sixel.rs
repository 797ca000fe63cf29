//! DEC's sixel format.
//!
//! The encoder crates choose a palette for each image, so a patch would not quite match the board
//! around it. Here one palette serves a picture and all its patches.

use std::collections::HashMap;
use std::io::{self, Write};

use tiny_skia::Pixmap;

type Rgb = [u8; 3];

const REGISTERS: usize = 256;
/// Colours within this squared distance share a palette entry.
const ALIKE: u32 = 30;
/// Each character holds a column of this many pixels.
const BAND: usize = 6;

/// The colours used so far. New ones are added as they appear.
#[derive(Default)]
pub(super) struct Palette {
    registers: Vec<Rgb>,
    met: HashMap<Rgb, u8>,
}

impl Palette {
    fn register(&mut self, colour: Rgb) -> u8 {
        *self.met.entry(colour).or_insert_with(|| {
            let distance = |other: &Rgb| -> u32 {
                let squared =
                    |channel: usize| u32::from(colour[channel].abs_diff(other[channel])).pow(2);
                (0..3).map(squared).sum()
            };
            match self.registers.iter().map(distance).zip(0..=u8::MAX).min() {
                Some((distance, nearest))
                    if distance <= ALIKE || self.registers.len() == REGISTERS =>
                {
                    nearest
                }
                _ => {
                    self.registers.push(colour);
                    (self.registers.len() - 1) as u8
                }
            }
        })
    }
}

pub(super) fn write(to: &mut Vec<u8>, pixels: &Pixmap, palette: &mut Palette) -> io::Result<()> {
    let (width, height) = (pixels.width() as usize, pixels.height());
    // The 1 makes unset pixels transparent, so the last band does not paint below the picture.
    write!(to, "\x1bP0;1q\"1;1;{width};{height}")?;
    let mut registers = Vec::with_capacity(pixels.pixels().len());
    let mut is_used = [false; REGISTERS];
    for run in pixels.pixels().chunk_by(|one, next| one == next) {
        let register = palette.register([run[0].red(), run[0].green(), run[0].blue()]);
        is_used[usize::from(register)] = true;
        registers.extend(std::iter::repeat_n(register, run.len()));
    }
    for (register, colour) in palette.registers.iter().enumerate() {
        if is_used[register] {
            let [red, green, blue] = colour.map(|channel| (u32::from(channel) * 100 + 127) / 255);
            write!(to, "#{register};2;{red};{green};{blue}")?;
        }
    }
    // For each colour, its pixels in each column of the band, up to the last column that has any.
    let mut layers = vec![Vec::new(); REGISTERS];
    for (index, band) in registers.chunks(BAND * width).enumerate() {
        if index > 0 {
            to.push(b'-');
        }
        for (row, line) in band.chunks(width).enumerate() {
            for (column, &register) in line.iter().enumerate() {
                let layer = &mut layers[usize::from(register)];
                if layer.len() <= column {
                    layer.resize(column + 1, 0);
                }
                layer[column] |= 1 << row;
            }
        }
        for (register, layer) in layers.iter_mut().enumerate() {
            if !layer.is_empty() {
                write_layer(to, register, layer)?;
                layer.clear();
            }
        }
    }
    to.write_all(b"\x1b\\")
}

fn write_layer(to: &mut Vec<u8>, register: usize, columns: &[u8]) -> io::Result<()> {
    write!(to, "#{register}")?;
    for run in columns.chunk_by(|one, next| one == next) {
        let character = b'?' + run[0];
        match run.len() {
            short @ ..=3 => to.extend(std::iter::repeat_n(character, short)),
            long => write!(to, "!{long}{}", char::from(character))?,
        }
    }
    to.write_all(b"$")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use tiny_skia::IntSize;

    use super::*;
    use crate::testing::proptest_config;

    /// The colour of each pixel, in per cent, as the VT340's manual reads a sixel.
    fn decode(sixel: &str) -> HashMap<(u32, u32), Vec<u32>> {
        let body = sixel
            .strip_prefix("\x1bP0;1q")
            .unwrap()
            .strip_suffix("\x1b\\")
            .unwrap();
        let is_parameter = |c: char| c.is_ascii_digit() || c == ';';
        let parameters = body.split(|c| !is_parameter(c)).skip(1);
        let (mut pixels, mut registers) = (HashMap::new(), HashMap::new());
        let (mut x, mut y, mut repeat, mut register) = (0, 0, 1, 0);
        for (command, parameters) in body.chars().filter(|&c| !is_parameter(c)).zip(parameters) {
            let numbers: Vec<u32> = parameters.split(';').flat_map(str::parse).collect();
            match (command, &numbers[..]) {
                ('"', _) => {}
                ('#', [chosen]) => register = *chosen,
                ('#', [defined, 2, colour @ ..]) => _ = registers.insert(*defined, colour.to_vec()),
                ('!', [count]) => repeat = *count,
                ('$', []) => x = 0,
                ('-', []) => (x, y) = (0, y + 6),
                (column, _) => {
                    let rows = (0..6).filter(|row| (column as u8 - b'?') >> row & 1 == 1);
                    for row in rows {
                        pixels.extend(
                            (x..x + repeat).map(|x| ((x, y + row), registers[&register].clone())),
                        );
                    }
                    (x, repeat) = (x + repeat, 1);
                }
            }
        }
        pixels
    }

    proptest! {
        #![proptest_config(proptest_config(64))]

        #[test]
        fn a_sixel_decodes_to_its_pixels(width in 1..14u32, height in 1..14u32, runs in prop::collection::vec((any::<Rgb>(), 1..9usize), 1..30)) {
            let colours = runs.iter().flat_map(|&(colour, length)| vec![colour; length]).cycle();
            let colours: Vec<Rgb> = colours.take((width * height) as usize).collect();
            let bytes = colours.iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
            let pixmap = Pixmap::from_vec(bytes, IntSize::from_wh(width, height).unwrap()).unwrap();
            let mut sixel = Vec::new();
            write(&mut sixel, &pixmap, &mut Palette::default()).unwrap();
            let decoded = decode(str::from_utf8(&sixel).unwrap());
            prop_assert_eq!(decoded.len(), colours.len());
            for (index, colour) in (0..).zip(colours) {
                for (&percent, channel) in decoded[&(index % width, index / width)].iter().zip(colour) {
                    prop_assert!((percent * 255 / 100).abs_diff(channel.into()) <= 8);
                }
            }
        }
    }
}
