//! Pictures in the terminal.
//!
//! A picture is sent once, and then only the patches that change. The protocols differ in how text
//! and pictures overlap, so the two never share a cell. If a picture's cells change, the screen is
//! cleared and sent again.

mod probe;
mod sixel;

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use png::Compression;
pub(super) use probe::{GraphicsProbe, Reply};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::screen::MoveTo;
use crate::ui::{Fonts, Picture, png};

/// By default xterm crops a sixel at 1,000 pixels.
const MAX_SIDE: u16 = 960;
/// More patches than this are merged into one.
const MAX_PATCHES: usize = 12;
const KITTY_CHUNK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Kitty,
    Sixel,
    Iterm2,
}

/// A picture on the screen, and which parts of it the terminal already has.
pub(super) struct PlacedImage {
    pub(super) protocol: Protocol,
    picture: Picture,
    /// The cells that nothing covers.
    visible: Vec<Rect>,
    /// The cells that are yet to be sent.
    stale: Vec<Rect>,
    palette: sixel::Palette,
    /// Kitty keeps each patch under its id until it is deleted, even out of sight.
    placed: Vec<(Rect, u32)>,
}

impl PlacedImage {
    pub(super) fn new(protocol: Protocol, picture: Picture, frame: &Buffer) -> Self {
        let visible = visible_parts(&picture, frame);
        Self {
            protocol,
            picture,
            stale: visible.clone(),
            visible,
            palette: sixel::Palette::default(),
            placed: Vec::new(),
        }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Rect> {
        self.visible.iter().flat_map(|part| part.rows())
    }

    /// Whether `earlier` can be turned into this picture by sending patches.
    pub(super) fn fits_over(&self, earlier: &Self) -> bool {
        let placement = |it: &Self| (it.protocol, it.picture.area, it.picture.cell);
        placement(self) == placement(earlier) && self.visible == earlier.visible
    }

    /// Marks the parts that are the same in `earlier` as already sent.
    pub(super) fn take_over(&mut self, earlier: Self) {
        let changes = self.picture.drawing.changes_since(&earlier.picture.drawing);
        let patches = merge_rects(
            changes
                .into_iter()
                .map(|pixels| self.picture.cells_of(pixels)),
        );
        let within = |&part: &Rect| patches.iter().map(move |patch| patch.intersection(part));
        self.stale = self.visible.iter().flat_map(within).collect();
        (self.palette, self.placed) = (earlier.palette, earlier.placed);
    }

    pub(super) fn send(&mut self, to: &mut Vec<u8>) -> io::Result<()> {
        let fonts = Fonts::built_in();
        for cells in std::mem::take(&mut self.stale) {
            let part = self.picture.pixel_area_of(cells);
            let Some(pixels) = self.picture.drawing.render(part, &fonts) else {
                continue;
            };
            let file = || png(&pixels, Compression::Fast);
            write!(to, "{}", MoveTo(cells.x, cells.y))?;
            match self.protocol {
                Protocol::Kitty => self.place_in_kitty(to, cells, &file())?,
                Protocol::Sixel => sixel::write(to, &pixels, &mut self.palette)?,
                Protocol::Iterm2 => write_iterm2(to, cells, &file())?,
            }
        }
        Ok(())
    }

    /// Deletes the picture from the terminal's memory, which clearing the screen may not do.
    pub(super) fn remove(mut self, to: &mut Vec<u8>) -> io::Result<()> {
        self.delete_within(to, self.picture.area)
    }

    fn place_in_kitty(&mut self, to: &mut Vec<u8>, cells: Rect, file: &[u8]) -> io::Result<()> {
        let id = self.placed.last().map_or(1, |(_, newest)| newest + 1);
        let (columns, rows) = (cells.width, cells.height);
        // Show this PNG on top of the others, without a reply and without moving the cursor.
        let mut keys = format!("a=T,f=100,i={id},z={id},c={columns},r={rows},C=1,");
        let text = BASE64_STANDARD.encode(file);
        let mut chunks = text.as_bytes().chunks(KITTY_CHUNK);
        while let Some(chunk) = chunks.next() {
            let more = u8::from(chunks.len() > 0);
            write!(to, "\x1b_G{}q=2,m={more};", std::mem::take(&mut keys))?;
            to.extend([chunk, b"\x1b\\"].concat());
        }
        self.delete_within(to, cells)?;
        self.placed.push((cells, id));
        Ok(())
    }

    fn delete_within(&mut self, to: &mut Vec<u8>, cells: Rect) -> io::Result<()> {
        let mut hidden = self
            .placed
            .extract_if(.., |(patch, _)| covers(cells, *patch));
        hidden.try_for_each(|(_, id)| write!(to, "\x1b_Ga=d,d=I,i={id},q=2\x1b\\"))
    }
}

fn write_iterm2(to: &mut Vec<u8>, cells: Rect, file: &[u8]) -> io::Result<()> {
    let (size, columns, rows) = (file.len(), cells.width, cells.height);
    write!(
        to,
        "\x1b]1337;File=inline=1;size={size};width={columns};height={rows};preserveAspectRatio=0:{}\x07",
        BASE64_STANDARD.encode(file)
    )
}

/// Merges `changes` into a few rectangles that cover little else.
fn merge_rects(changes: impl Iterator<Item = Rect>) -> Vec<Rect> {
    let mut patches: Vec<Rect> = Vec::new();
    for mut change in changes {
        let is_cheaper_as_one =
            |one: Rect, other: Rect| one.union(other).area() <= one.area() + other.area();
        while let Some(index) = patches
            .iter()
            .position(|&patch| is_cheaper_as_one(patch, change))
        {
            change = change.union(patches.swap_remove(index));
        }
        patches.push(change);
    }
    match patches.len() {
        ..=MAX_PATCHES => patches,
        _ => Vec::from_iter(patches.into_iter().reduce(Rect::union)),
    }
}

fn covers(outer: Rect, inner: Rect) -> bool {
    outer.union(inner) == outer
}

/// The cells of `picture` that have no text over them in `frame`, as a few rectangles.
fn visible_parts(picture: &Picture, frame: &Buffer) -> Vec<Rect> {
    let widest = MAX_SIDE / picture.cell.width;
    let tallest = MAX_SIDE / picture.cell.height;
    let mut parts: Vec<Rect> = Vec::new();
    for row in picture.area.rows() {
        let showing = row.positions().filter(|&at| Picture::shows_in(&frame[at]));
        let columns: Vec<u16> = showing.map(|at| at.x).collect();
        let runs = columns.chunk_by(|one, next| one + 1 == *next);
        for run in runs.flat_map(|run| run.chunks(widest.into())) {
            let strip = Rect::new(run[0], row.y, run.len() as u16, 1);
            let goes_on = |part: &&mut Rect| {
                (part.x, part.width, part.bottom()) == (strip.x, strip.width, strip.y)
                    && part.height < tallest
            };
            match parts.iter_mut().find(goes_on) {
                Some(part) => part.height += 1,
                None => parts.push(strip),
            }
        }
    }
    parts
}
