//! Bingo cards for paper, four to a page. They are drawn with little ink, and read in black and white too.

use std::fmt::Write;

use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use super::drawing::{Drawing, Xy, middle_of, xy};
use crate::group::party::{FREE, PartyCard};
use crate::text::{Language, ToPhrase, tr};

/// In tenths of a millimetre. It fits inside the margins of both A4 and Letter paper.
const PAGE: Size = Size::new(1900, 2500);
const CARDS_ON_A_PAGE: usize = 4;
const CELL: u16 = 170;
const SIDE: u16 = 5;
const PAPER: Color = Color::Rgb(255, 255, 255);
const INK: Color = Color::Rgb(24, 24, 32);
const FAINT: Color = Color::Rgb(200, 200, 208);
const LETTERS: [(&str, Color); SIDE as usize] = [
    ("B", Color::Rgb(24, 104, 190)),
    ("I", Color::Rgb(204, 44, 60)),
    ("N", Color::Rgb(176, 116, 0)),
    ("G", Color::Rgb(24, 132, 72)),
    ("O", Color::Rgb(150, 56, 168)),
];

/// A page that a browser prints as it is, with a new sheet for each four cards.
pub(crate) fn html(numbers: &[u32], language: Language) -> String {
    const STYLE: &str = "@page{margin:10mm}body{margin:0}svg{display:block;width:190mm;max-width:100%;height:auto;margin:0 auto;break-inside:avoid}svg+svg{break-before:page}";
    let pages = String::from_iter(pages(numbers, language));
    format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n<title>BINGO</title>\n<style>{STYLE}</style>\n{pages}</html>\n",
        language.tag()
    )
}

/// One picture, with the pages below one another.
pub(crate) fn svg(numbers: &[u32], language: Language) -> String {
    let (width, height) = (
        usize::from(PAGE.width),
        usize::from(PAGE.height) * numbers.len().div_ceil(CARDS_ON_A_PAGE),
    );
    let mut text = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}mm" height="{}mm" viewBox="0 0 {width} {height}">"#,
        width / 10,
        height / 10
    );
    for (at, page) in pages(numbers, language).enumerate() {
        write!(
            text,
            "\n<g transform=\"translate(0 {})\">{page}</g>",
            at * usize::from(PAGE.height)
        )
        .expect("a string takes any text");
    }
    text + "\n</svg>\n"
}

fn pages(numbers: &[u32], language: Language) -> impl Iterator<Item = String> {
    numbers.chunks(CARDS_ON_A_PAGE).map(move |numbers| {
        let (mut page, quarter) = (
            Drawing::new(PAGE, PAPER),
            Size::new(PAGE.width / 2, PAGE.height / 2),
        );
        let (width, height) = (f32::from(PAGE.width), f32::from(PAGE.height));
        // The lines to cut along.
        page.line(&[xy(width / 2.0, 0.0), xy(width / 2.0, height)], 2.0, FAINT);
        page.line(
            &[xy(0.0, height / 2.0), xy(width, height / 2.0)],
            2.0,
            FAINT,
        );
        for (at, &number) in (0..).zip(numbers) {
            let corner = (
                at % 2 * quarter.width + (quarter.width - SIDE * CELL) / 2,
                at / 2 * quarter.height + CELL / 3,
            );
            draw_card(&mut page, corner, number, language);
        }
        page.svg().to_string()
    })
}

fn draw_card(page: &mut Drawing, (left, top): (u16, u16), number: u32, language: Language) {
    let Some(card) = PartyCard::printed(number) else {
        return;
    };
    let cell =
        |column: u16, row: u16| Rect::new(left + column * CELL, top + row * CELL, CELL, CELL);
    let (size, corner) = (f32::from(CELL), |column, row| {
        xy(cell(column, row).x.into(), cell(column, row).y.into())
    });
    for (column, (letter, colour)) in (0..).zip(LETTERS) {
        let centre = middle_of(cell(column, 0)) - xy(0.0, 0.06 * size);
        page.ring(centre, 0.42 * size, 0.07 * size, colour);
        page.caption(letter, centre, 0.56 * size, size, colour);
    }
    for step in 0..=SIDE {
        let width = if step % SIDE == 0 { 8.0 } else { 3.0 };
        page.line(&[corner(step, 1), corner(step, 1 + SIDE)], width, INK);
        page.line(&[corner(0, 1 + step), corner(SIDE, 1 + step)], width, INK);
    }
    for (at, called) in (0..).zip(card.0) {
        let centre = middle_of(cell(at % SIDE, 1 + at / SIDE));
        match called {
            FREE => super::boards::sketch_star(page, centre, 0.36 * size, LETTERS[2].1),
            _ => _ = page.caption(&called.to_string(), centre, 0.5 * size, size, INK),
        }
    }
    let foot: Xy = middle_of(cell(SIDE / 2, 1 + SIDE)) - xy(0.0, 0.12 * size);
    page.caption(
        &tr!("party.card_number", number = number).in_language(language),
        foot,
        0.3 * size,
        size * f32::from(SIDE),
        INK,
    );
}
