//! Stand-ins for the symbols that a terminal lacks, or draws two columns wide.

use ratatui::buffer::{Buffer, CellDiffOption};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glyphs {
    Unicode,
    /// Symbols are two columns wide here. Stars and stones are kept, and the rest become ASCII.
    Wide,
    Ascii,
}

const KEPT_WHEN_WIDE: &str = "★●○◆◇◎";

const STAND_INS: [(&str, char); 22] = [
    ("★◎", '*'),
    ("●", 'X'),
    ("○", 'O'),
    ("◆◇■█▀▄▅▆▇", '#'),
    ("▁▂▃", '_'),
    ("─–—━", '-'),
    ("│┃", '|'),
    ("╭╮╰╯┌┐└┘├┤┬┴┼╋┏┓┗┛", '+'),
    ("·…░☆", '.'),
    ("•", 'o'),
    ("╲", '\\'),
    ("╱", '/'),
    ("×", 'x'),
    ("½", '='),
    ("▸›→»", '>'),
    ("◂‹←«", '<'),
    ("▲↑", '^'),
    ("▼↓", 'v'),
    ("✓", '+'),
    ("“”", '"'),
    ("‘’", '\''),
    ("\u{fffd}", '?'),
];

impl Glyphs {
    /// Whether the terminal gives `symbol` one more column than ratatui believes.
    pub(crate) fn is_wider_than_expected(self, symbol: &str) -> bool {
        self == Self::Wide && !symbol.is_ascii() && KEPT_WHEN_WIDE.contains(symbol)
    }

    pub(super) fn adapt(self, buffer: &mut Buffer) {
        if self == Self::Unicode {
            return;
        }
        for row in buffer
            .content
            .chunks_mut(usize::from(buffer.area.width).max(1))
        {
            for column in 0..row.len() {
                let symbol = row[column].symbol();
                if self.is_wider_than_expected(symbol)
                    && row.get(column + 1).is_some_and(|next| next.symbol() == " ")
                {
                    // Skipping the covered cell makes ratatui place the next one explicitly.
                    row[column + 1].set_diff_option(CellDiffOption::Skip);
                } else if !symbol.is_ascii()
                    && let Some(&(_, stand_in)) = STAND_INS
                        .iter()
                        .find(|(symbols, _)| symbols.contains(symbol))
                {
                    row[column].set_char(stand_in);
                }
            }
        }
    }
}
