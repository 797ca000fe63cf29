//! Digits and letters large enough to paint, as rows of `#`.

/// A bitmap font. Its glyphs are stored side by side, with a blank column after each.
pub(super) struct Font {
    characters: &'static str,
    rows: &'static [&'static str],
}

const DIGITS: &str = "0123456789";

pub(super) const SMALL_DIGITS: Font = Font {
    characters: DIGITS,
    rows: &[
        "###  #  ### ### # # ### ### ### ### ### ",
        "# # ##    #   # # # #   #     # # # # # ",
        "# #  #  ###  ## ### ### ###   # ### ### ",
        "# #  #  #     #   #   # # #   # # #   # ",
        "### ### ### ###   # ### ###   # ### ### ",
    ],
};

pub(super) const MIDDLE_DIGITS: Font = Font {
    characters: DIGITS,
    rows: &[
        " ##    #   ##   ##  #  # ####  ##  ####  ##   ##  ",
        "#  #  ##  #  # #  # #  # #    #       # #  # #  # ",
        "#  #   #     #    # #  # ###  ###     # #  # #  # ",
        "#  #   #    #   ##  ####    # #  #   #   ##   ### ",
        "#  #   #   #      #    #    # #  #   #  #  #    # ",
        "#  #   #  #    #  #    # #  # #  #  #   #  #    # ",
        " ##   ### ####  ##     #  ##   ##   #    ##   ##  ",
    ],
};

pub(super) const LARGE_DIGITS: Font = Font {
    characters: DIGITS,
    rows: &[
        " ###    ##   ###   ###  ## ## #####  ###  #####  ###   ###  ",
        "## ##  ###  ## ## ## ## ## ## ##    ## ##    ## ## ## ## ## ",
        "## ##   ##     ##    ## ## ## ##    ##       ## ## ## ## ## ",
        "## ##   ##     ##    ## ## ## ####  ####    ##  ## ## ## ## ",
        "## ##   ##    ##    ##  #####    ## ## ##   ##   ###   #### ",
        "## ##   ##   ##      ##    ##    ## ## ##   ##  ## ##    ## ",
        "## ##   ##  ##       ##    ##    ## ## ##  ##   ## ##    ## ",
        "## ##   ##  ##    ## ##    ## ## ## ## ##  ##   ## ## ## ## ",
        " ###   #### #####  ###     ##  ###   ###   ##    ###   ###  ",
    ],
};

pub(super) const CAPITALS: Font = Font {
    characters: "BINGO",
    rows: &[
        "####   ###  #   #  ####  ###  ",
        "#   #   #   ##  # #     #   # ",
        "####    #   # # # #  ## #   # ",
        "#   #   #   #  ## #   # #   # ",
        "####   ###  #   #  ###   ###  ",
    ],
};

impl Font {
    pub(super) fn height(&self) -> u16 {
        self.rows.len() as u16
    }

    /// Renders `text` as rows of `#`. Characters that the font lacks are left out.
    pub(super) fn set(&self, text: &str) -> Vec<String> {
        let pitch = self.rows[0].len() / self.characters.len();
        let set_row = |row: &&str| {
            let places = text.chars().filter_map(|c| self.characters.find(c));
            let glyphs = places.map(|place| &row[place * pitch..][..pitch - 1]);
            glyphs.collect::<Vec<_>>().join(" ")
        };
        self.rows.iter().map(set_row).collect()
    }
}
