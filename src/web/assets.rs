//! The files that the page loads. All are compiled in, or drawn by the code that draws the terminal's pictures.

use std::fmt::Write;
use std::sync::LazyLock;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::games::{AnyView, BoardView, Size};
use crate::referee::BOARD_SIDES;
use crate::ui::sprites::{self, Scheme};

const STYLE: &str = concat!(
    include_str!("../../assets/web/page.css"),
    include_str!("../../assets/web/boards.css"),
    include_str!("../../assets/web/groups.css")
);
const SCRIPT: &str = include_str!("../../assets/web/page.js");
const SVG: &str = "image/svg+xml";
/// What cannot stand in a quoted `data:` address.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'#').add(b'\'').add(b'%');

/// It is in the address of every file, so that a browser may keep them for ever.
pub(crate) static VERSION: LazyLock<String> = LazyLock::new(|| {
    let contents = [&style_sheet(), SCRIPT, env!("CARGO_PKG_VERSION")].concat();
    format!(
        "{:08x}",
        xxhash_rust::xxh3::xxh3_64(contents.as_bytes()) as u32
    )
});

pub(super) fn address(name: &str) -> String {
    format!("assets/{}/{name}", *VERSION)
}

/// The name of the empty board of `position`.
pub(super) fn board_name(position: &AnyView, scheme: Scheme) -> String {
    match position {
        AnyView::Gomoku(_) => format!("{scheme}-{}.svg", position.grid()),
        AnyView::TicTacToe(_) | AnyView::Bingo(_) => format!("{scheme}-tictactoe.svg"),
    }
}

/// The media type and the contents of a file. Each file has only one name.
pub(crate) fn get(name: &str) -> Option<(&'static str, Vec<u8>)> {
    let (stem, extension) = name.rsplit_once('.')?;
    Some(match (stem.split_once('-'), extension) {
        _ if name == "page.css" => ("text/css; charset=utf-8", style_sheet().into()),
        _ if name == "page.js" => ("text/javascript; charset=utf-8", SCRIPT.into()),
        _ if name == "icon.svg" => (SVG, Scheme::Light.pieces()[0].1.svg().to_string().into()),
        (Some(("face", number)), "png") => {
            let mut levels = crate::referee::Difficulty::all();
            (
                "image/png",
                sprites::face(levels.find(|level| level.level().to_string() == number)?),
            )
        }
        (Some((scheme, board)), "svg") => {
            let scheme: Scheme = scheme.parse().ok()?;
            let drawing = match board {
                "tictactoe" => scheme.tictactoe_board(),
                _ => scheme.gomoku_board(
                    board
                        .parse()
                        .ok()
                        .filter(|size: &Size| size.to_string() == board)?,
                ),
            };
            (SVG, drawing.svg().to_string().into())
        }
        _ => return None,
    })
}

/// The rules, after each theme's colours and pieces and a class for each size of board.
fn style_sheet() -> String {
    let variables = |scheme: Scheme| {
        let colours = scheme
            .colours()
            .map(|(key, colour)| format!("--{}:{colour};", key.replace('_', "-")));
        let pieces = scheme.pieces().into_iter().map(|(name, drawing)| {
            format!(
                "--{name}:url('data:{SVG},{}');",
                utf8_percent_encode(&drawing.svg().to_string(), ESCAPED)
            )
        });
        String::from_iter(colours.chain(pieces))
    };
    let mut sheet = format!(
        ":root{{{}}}\n@media (prefers-color-scheme:dark){{:root{{{}}}}}\n",
        variables(Scheme::Light),
        variables(Scheme::Dark)
    );
    for side in 1..=*BOARD_SIDES.end() {
        write!(
            sheet,
            ".c{side}{{--columns:{side}}}.r{side}{{--rows:{side}}}"
        )
        .expect("a string takes any text");
    }
    sheet + "\n" + STYLE
}
