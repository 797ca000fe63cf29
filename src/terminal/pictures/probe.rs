//! Finding out whether the terminal shows pictures. A wrong guess would print garbage, so only
//! its own answers count.

use ratatui::layout::Size;

use super::Protocol;
use crate::store::PictureChoice;
use crate::terminal::Window;

const ASK_PIXELS: &str = "\x1b[16t\x1b[14t";
/// Asks for the terminal's name, kitty's protocol, its sixel colours and its device attributes. The
/// text is hidden, since a few terminals print kitty's query.
const PROTOCOLS_QUERY: &str =
    "\x1b[H\x1b[8m\x1b[>q\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[?1;1;0S\x1b[c\x1b[0m";
/// The device attribute that means sixel support.
const SIXEL: u16 = 4;
const SIXEL_COLOURS: u16 = 256;
/// The cell size of a VT340, which Windows Terminal imitates. Only sixel depends on it.
const DEFAULT_CELL: Size = Size::new(10, 20);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::terminal) enum Reply {
    Name(String),
    Kitty,
    /// How many colours a sixel may have, or `None` if the terminal does not say.
    SixelColours(Option<u16>),
    Attributes {
        has_sixel: bool,
    },
    CellPixels(Size),
    WindowPixels(Size),
}

impl Reply {
    /// Parses a whole reply sequence. Termina does not report these.
    pub(in crate::terminal) fn parse(sequence: &[u8]) -> Option<Self> {
        let numbers = |bytes| -> Option<Vec<u16>> {
            let numbers = str::from_utf8(bytes).ok()?.split(';');
            Some(
                numbers
                    .filter_map(|number| number.parse::<u16>().ok())
                    .collect(),
            )
        };
        match sequence.strip_prefix(b"\x1b")? {
            [b'P', b'>', b'|', name @ .., 0x1b, b'\\'] => {
                Some(Self::Name(String::from_utf8_lossy(name).to_lowercase()))
            }
            [b'_', b'G', .., b';', b'O', b'K', 0x1b, b'\\'] => Some(Self::Kitty),
            [b'[', b'?', status @ .., b'S'] => {
                Some(Self::SixelColours(match numbers(status)?[..] {
                    [1, 0, colours] => Some(colours),
                    _ => None,
                }))
            }
            [b'[', b'?', attributes @ .., b'c'] => Some(Self::Attributes {
                // The first number is the model.
                has_sixel: numbers(attributes)?.get(1..)?.contains(&SIXEL),
            }),
            [b'[', report @ .., b't'] => match numbers(report)?[..] {
                [6, height, width] => Some(Self::CellPixels(Size::new(width, height))),
                [4, height, width] => Some(Self::WindowPixels(Size::new(width, height))),
                _ => None,
            },
            _ => None,
        }
    }
}

#[derive(Default)]
pub(in crate::terminal) struct GraphicsProbe {
    may_ask: bool,
    has_asked_protocols: bool,
    has_asked_pixels: bool,
    name: String,
    has_kitty: bool,
    has_sixel: bool,
    lacks_colours: bool,
    cell: Option<Size>,
    window: Window,
}

impl GraphicsProbe {
    pub(in crate::terminal) fn new(may_ask: bool, window: Window) -> Self {
        Self {
            may_ask,
            window,
            ..Self::default()
        }
    }

    /// The queries that have not been sent yet. The answers arrive among the keys, or never.
    pub(in crate::terminal) fn queries(&mut self, choice: PictureChoice) -> String {
        let mut queries = String::new();
        let mut ask_once = |has_asked: &mut bool, question| {
            if self.may_ask && !std::mem::replace(has_asked, true) {
                queries += question;
            }
        };
        if choice != PictureChoice::Off {
            ask_once(&mut self.has_asked_pixels, ASK_PIXELS);
        }
        if choice == PictureChoice::Auto {
            ask_once(&mut self.has_asked_protocols, PROTOCOLS_QUERY);
        }
        queries
    }

    pub(in crate::terminal) fn handle_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Name(name) => self.name = name,
            Reply::Kitty => self.has_kitty = true,
            Reply::SixelColours(colours) => {
                self.lacks_colours = colours.is_some_and(|colours| colours < SIXEL_COLOURS)
            }
            Reply::Attributes { has_sixel } => self.has_sixel = has_sixel,
            Reply::CellPixels(cell) => self.cell = Some(cell),
            Reply::WindowPixels(pixels) if self.window.cell().is_none() => {
                self.window.pixels = pixels
            }
            Reply::WindowPixels(_) => {}
        }
    }

    /// Notes a new window size. The font, and so the cell size, may have changed too.
    pub(in crate::terminal) fn resized(&mut self, window: Window) {
        self.window = window;
        self.has_asked_pixels = false;
    }

    /// The protocol to send pictures with, and the size of a cell in pixels.
    pub(in crate::terminal) fn protocol_and_cell(
        &self,
        choice: PictureChoice,
    ) -> Option<(Protocol, Size)> {
        let is_likely =
            |cell: &Size| (4..=100).contains(&cell.width) && (8..=200).contains(&cell.height);
        let cell = [self.cell, self.window.cell()]
            .into_iter()
            .flatten()
            .find(is_likely);
        let protocol = match choice {
            PictureChoice::Auto => return self.best_protocol().zip(cell),
            PictureChoice::Off => return None,
            PictureChoice::Kitty => Protocol::Kitty,
            PictureChoice::Sixel => Protocol::Sixel,
            PictureChoice::Iterm2 => Protocol::Iterm2,
        };
        Some((protocol, cell.unwrap_or(DEFAULT_CELL)))
    }

    fn best_protocol(&self) -> Option<Protocol> {
        let is_called = |names: [&str; 2]| names.iter().any(|name| self.name.starts_with(name));
        match () {
            // Multiplexers answer for themselves, not for the terminal that they run in.
            _ if is_called(["tmux", "zellij"]) => None,
            // These know only part of kitty's protocol.
            _ if is_called(["iterm2", "wezterm"]) => Some(Protocol::Iterm2),
            _ if self.has_kitty => Some(Protocol::Kitty),
            _ => (self.has_sixel && !self.lacks_colours).then_some(Protocol::Sixel),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELL: &str = "[6;18;9t";
    const HAS_SIXEL: &str = "[?63;1;4;22c";
    const KITTY: &str = "_Gi=1;OK\x1b\\";

    fn after(replies: &[&str], choice: PictureChoice) -> Option<(Protocol, Size)> {
        let mut probe = GraphicsProbe::new(true, Size::new(80, 24).into());
        for reply in replies {
            probe.handle_reply(Reply::parse(format!("\x1b{reply}").as_bytes()).unwrap());
        }
        probe.protocol_and_cell(choice)
    }

    #[test]
    fn the_answers_choose_the_protocol() {
        use Protocol::*;
        for (replies, protocol) in [
            (&[CELL, KITTY, "[?62;c"][..], Some(Kitty)),
            (&[CELL, KITTY, HAS_SIXEL], Some(Kitty)),
            (&["[4;432;720t", "[?1;0;256S", HAS_SIXEL], Some(Sixel)),
            (&[CELL, "[?1;3S", HAS_SIXEL], Some(Sixel)),
            (
                &[CELL, "P>|iTerm2 3.5\x1b\\", KITTY, HAS_SIXEL],
                Some(Iterm2),
            ),
            (&[CELL, "P>|tmux 3.4\x1b\\", HAS_SIXEL], None),
            (&[CELL, "[?1;0;16S", HAS_SIXEL], None),
            (&[CELL, "[?4;6c"], None),
            (&[CELL, "[?64;14;42c"], None),
            (&[KITTY, HAS_SIXEL], None),
            (&["[6;0;0t", KITTY], None),
            (&["[6;9000;9000t", KITTY], None),
            (&[], None),
        ] {
            let expected = protocol.zip(Some(Size::new(9, 18)));
            assert_eq!(after(replies, PictureChoice::Auto), expected, "{replies:?}");
        }
    }

    #[test]
    fn the_setting_overrides_the_answers() {
        assert_eq!(after(&[CELL, KITTY], PictureChoice::Off), None);
        assert_eq!(
            after(&[], PictureChoice::Sixel),
            Some((Protocol::Sixel, DEFAULT_CELL))
        );
    }

    #[test]
    fn a_question_is_put_once_and_only_when_it_matters() {
        let mut probe = GraphicsProbe::new(true, Window::default());
        assert_eq!(probe.queries(PictureChoice::Off), "");
        assert_eq!(probe.queries(PictureChoice::Kitty), ASK_PIXELS);
        assert_eq!(probe.queries(PictureChoice::Auto), PROTOCOLS_QUERY);
        assert_eq!(probe.queries(PictureChoice::Auto), "");
        probe.resized(Window::default());
        assert_eq!(probe.queries(PictureChoice::Auto), ASK_PIXELS);
    }
}
