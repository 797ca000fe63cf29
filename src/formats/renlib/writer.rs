//! Writes a record's tree as a library.

use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_874, WINDOWS_1250, WINDOWS_1251,
    WINDOWS_1252,
};

use super::{
    HAS_COMMENT, HAS_EXTENSION, HAS_LABEL, HAS_SIBLING, HEADER_BYTES, IS_LEAF, IS_MARKED, MAGIC,
    STRIDE, TITLE_END,
};
use crate::formats::transcript::{as_moves_alone, players_and_result_lost};
use crate::formats::{Format, WriteError, Written, guess_encoding};
use crate::games::AnyMove;
use crate::games::gomoku::{Gomoku, Rule, Setup};
use crate::referee::{NodeId, Record, Tree};
use crate::text::{Language, tr};

/// The version of the libraries that clubs pass round, which every RenLib since opens.
const VERSION: [u8; 2] = [3, 0];

/// `language` chooses the code page for a tree that came in none.
pub(in crate::formats) fn write(
    record: &Record,
    game: &Gomoku,
    language: Language,
) -> Result<Written, WriteError> {
    if game.size() != Setup::DEFAULT_SIZE {
        return Err(WriteError::OnlySize(Format::Lib, Setup::DEFAULT_SIZE));
    }
    let mut notes = players_and_result_lost(record, game);
    let mut set_up = as_moves_alone(record, game, Format::Lib, &mut notes)?;
    set_up.truncate(set_up.len() - record.moves().len());
    if game.rule() != Rule::Renju && !record.is_from_library {
        notes.push(tr!("write.read_as_renju"));
    }
    let tree = record.tree();
    let wanted = record.code_page.unwrap_or(code_page_of(language));
    let code_page = code_page_for(record, wanted, language);
    if code_page != wanted {
        notes.push(tr!(
            "write.other_code_page",
            wanted = wanted.name(),
            used = code_page.name()
        ));
    }

    let mut writer = Writer {
        tree,
        code_page,
        bytes: [MAGIC, &VERSION].concat(),
    };
    writer.bytes.resize(HEADER_BYTES, u8::MAX);
    let last_set_up = set_up.pop();
    for mv in set_up {
        writer.bytes.extend([point_byte(Some(mv)), 0]);
    }
    // The root is left out where it can be, as RenLib does. A first pass would be taken for it.
    let first_move = tree
        .children(NodeId::START)
        .next()
        .and_then(|node| tree.move_into(node));
    if last_set_up.is_some() || tree.comment(NodeId::START).is_some() || point_byte(first_move) == 0
    {
        writer.add_node(NodeId::START, last_set_up);
    }
    for (_, node) in tree.depth_first() {
        writer.add_node(node, tree.move_into(node));
    }
    Ok(Written {
        bytes: writer.bytes,
        notes,
    })
}

/// The code page of Windows where people read `language`. RenLib shows no other.
fn code_page_of(language: Language) -> &'static Encoding {
    match language {
        Language::English => WINDOWS_1252,
        Language::TraditionalChinese => BIG5,
        Language::SimplifiedChinese => GBK,
        Language::Thai => WINDOWS_874,
    }
}

/// The `wanted` code page if it suits the text, and otherwise the first that does. A library does
/// not state its code page, so a new one must also be guessed rightly when it is read.
fn code_page_for(
    record: &Record,
    wanted: &'static Encoding,
    language: Language,
) -> &'static Encoding {
    let text = Vec::from_iter(record.tree().texts()).join("\n");
    let suits = |&page: &&'static Encoding| {
        let (bytes, _, lacks_some) = page.encode(&text);
        !lacks_some
            && (record.code_page == Some(page)
                || guess_encoding(&bytes, language).decode(&bytes).0 == text)
    };
    let pages = [
        wanted,
        WINDOWS_1252,
        WINDOWS_1250,
        WINDOWS_1251,
        WINDOWS_874,
        GBK,
        SHIFT_JIS,
        EUC_KR,
    ];
    pages.into_iter().find(suits).unwrap_or(UTF_8)
}

fn point_byte(mv: Option<AnyMove>) -> u8 {
    match mv {
        Some(AnyMove::Place(point)) => STRIDE * point.row + point.column + 1,
        _ => 0,
    }
}

struct Writer<'a> {
    tree: &'a Tree,
    code_page: &'static Encoding,
    bytes: Vec<u8>,
}

impl Writer<'_> {
    fn add_node(&mut self, node: NodeId, mv: Option<AnyMove>) {
        let (comment, marking) = (self.tree.comment(node), self.tree.marking(node));
        // A library has no place for `?`, so that becomes the label of a move that has none.
        let severity = marking.severity.map(|severity| severity.to_string());
        let label = Some(marking.label.as_str())
            .filter(|label| !label.is_empty())
            .or(severity.as_deref());
        let flags = [
            (self.tree.has_next_sibling(node), HAS_SIBLING),
            (self.tree.children(node).next().is_none(), IS_LEAF),
            (marking.is_marked, IS_MARKED),
            (comment.is_some(), HAS_COMMENT),
            (label.is_some(), HAS_EXTENSION),
        ];
        let flags = flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1);
        self.bytes.extend([point_byte(mv), flags.sum()]);
        if label.is_some() {
            self.bytes.extend([0, HAS_LABEL]);
        }
        match comment.map(|text| text.split_once('\n').ok_or(text)) {
            Some(Ok((title, body))) => {
                self.add_text(&format!("{title}{TITLE_END}{}", body.replace('\n', "\r\n")))
            }
            Some(Err(title)) => self.add_text(title),
            None => {}
        }
        if let Some(label) = label {
            self.add_text(label);
        }
    }

    /// A text ends at a zero, and is padded to an even length.
    fn add_text(&mut self, text: &str) {
        self.bytes.extend_from_slice(&self.code_page.encode(text).0);
        self.bytes
            .resize((self.bytes.len() + 1).next_multiple_of(2), 0);
    }
}
