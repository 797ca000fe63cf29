//! A Gomoku game as another program wrote it, before its moves are checked against the rules.

use std::num::NonZero;

use encoding_rs::Encoding;
use strum::VariantArray;

use super::{Format, Listing, ReadError, ReadProgress, WriteError};
use crate::games::gomoku::{Foul, Gomoku, Rule, Setup, Stone};
use crate::games::{
    AnyGame, AnyMove, BySeat, Game, GameKind, History, IllegalMove, Outcome, Point, Seat, Size,
};
use crate::referee::{
    ByPlayer, Cause, Details, Marking, NodeId, Participant, Record, RecordBuilder, StatedResult,
};
use crate::text::{Phrase, printable, printable_name, tr};

/// No board holds this many stones, so no reader need keep a longer line.
pub(super) const MAX_MOVES: usize = Size::MAX_SIDE as usize * Size::MAX_SIDE as usize + 1;

const MAX_ABOUT_BYTES: usize = 64 << 10;
/// Progress is reported once for this many moves.
const MOVES_A_REPORT: usize = 1 << 14;

/// One move with its depth in the tree. It may be illegal, or off the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    depth: u16,
    pub(super) mv: AnyMove,
    /// An index into [`Transcript::markings`].
    pub(super) marking: Option<NonZero<u32>>,
}

#[derive(Clone, Debug)]
pub(super) struct Transcript {
    pub(super) size: Size,
    /// The rule that the file states or hints at.
    pub(super) rule: Option<Rule>,
    /// Whether `rule` is only assumed from the format. It is dropped if many lines go on after a
    /// foul.
    pub(super) is_rule_presumed: bool,
    pub(super) black: Vec<Point>,
    pub(super) white: Vec<Point>,
    pub(super) first: Stone,
    /// All moves in depth-first order, so the main line comes first.
    pub(super) entries: Vec<Entry>,
    /// How many of those are the main line.
    pub(super) main_length: usize,
    /// Each comment with the number of entries up to its move. 0 is the starting position.
    pub(super) comments: Vec<(usize, String)>,
    /// The markings of the entries, numbered from 1. Many entries may share one.
    pub(super) markings: Vec<Marking>,
    /// For a library, the code page of its text.
    pub(super) code_page: Option<&'static Encoding>,
    /// The number of variation moves that could not be read.
    pub(super) left_out: usize,
    /// How many of the first moves a tournament set.
    pub(super) prescribed: usize,
    /// It is an exercise, whose moves are the solution.
    pub(super) is_problem: bool,
    pub(super) names: BySeat<String>,
    pub(super) stated: Option<StatedResult>,
    pub(super) details: Details,
    pub(super) notes: Vec<Phrase>,
}

/// The part of the main line that is legal under one rule.
pub(super) struct Replay {
    rule: Rule,
    pub(super) history: History<AnyGame>,
    pub(super) refusal: Option<IllegalMove>,
}

impl Transcript {
    pub(super) fn new(size: Size, moves: impl IntoIterator<Item: Into<AnyMove>>) -> Self {
        let mut transcript = Self {
            size,
            rule: None,
            is_rule_presumed: false,
            black: Vec::new(),
            white: Vec::new(),
            first: Stone::Black,
            entries: Vec::new(),
            main_length: 0,
            comments: Vec::new(),
            markings: Vec::new(),
            code_page: None,
            left_out: 0,
            prescribed: 0,
            is_problem: false,
            names: BySeat::default(),
            stated: None,
            details: Details::default(),
            notes: Vec::new(),
        };
        for (depth, mv) in moves.into_iter().take(MAX_MOVES).enumerate() {
            transcript.push(depth, mv.into());
        }
        transcript.main_length = transcript.entries.len();
        transcript
    }

    pub(super) fn push(&mut self, depth: usize, mv: AnyMove) {
        self.entries.push(Entry {
            depth: depth.min(MAX_MOVES) as u16,
            mv,
            marking: None,
        });
    }

    pub(super) fn main_line(&self) -> impl Iterator<Item = AnyMove> {
        self.entries[..self.main_length]
            .iter()
            .map(|entry| entry.mv)
    }

    pub(super) fn seat_of(&self, stone: Stone) -> Seat {
        if stone == self.first {
            Seat::First
        } else {
            Seat::Second
        }
    }

    /// The game's row in a list. One whose set-up stones are wrong has no moves there.
    pub(super) fn listing(&self, rule: Option<Rule>) -> Listing {
        let replay = self.replay_main_line(rule).ok();
        let history = replay.as_ref().map(|replay| &replay.history);
        let on_board = replay
            .as_ref()
            .and_then(|replay| match self.final_foul(replay) {
                Some(_) => Some(Outcome::Win(self.seat_of(Stone::White))),
                None => replay.history.outcome(),
            });
        let listing = Listing {
            names: self.names.0.each_ref().map(|name| printable_name(name)),
            result: on_board.or(self.stated.map(|stated| stated.outcome)),
            setup: history.and_then(|it| Some(it.position().as_gomoku()?.setup().clone())),
            has_rule: rule.or(self.rule).is_some(),
            moves: history.map(|it| it.moves().into()).unwrap_or_default(),
            date: printable_name(&self.details.date),
            event: printable_name(&self.details.event),
            ..Listing::default()
        };
        listing.by_colour()
    }

    /// Replays under `rule`, or else the file's own, or else the likeliest.
    fn replay_main_line(&self, rule: Option<Rule>) -> Result<Replay, ReadError> {
        match rule.or(self.rule) {
            Some(rule) => self.under(rule),
            None => self.replay_likeliest_rule(),
        }
    }

    /// The foul with which the main line ends, if it does.
    fn final_foul(&self, replay: &Replay) -> Option<Foul> {
        match replay.refusal? {
            IllegalMove::Forbidden(foul)
                if replay.history.moves().len() + 1 == self.main_length =>
            {
                Some(foul)
            }
            _ => None,
        }
    }

    /// Builds the record from the legal moves, with notes on what was guessed or dropped.
    pub(super) fn replay(
        mut self,
        rule: Option<Rule>,
        progress: &ReadProgress,
    ) -> Result<(Record, Vec<Phrase>), ReadError> {
        let (known_rule, replay) = (rule.or(self.rule), self.replay_main_line(rule)?);
        let played = replay.history.moves().len();
        self.is_rule_presumed &= rule.is_none();
        let goes_on_after_a_five = self.is_rule_presumed
            && self.entries.len() == self.main_length
            && replay.refusal == Some(IllegalMove::GameOver);
        if goes_on_after_a_five && self.is_legal(Some(Rule::Caro)) {
            return self.replay_without_fouls(progress);
        }
        // A game without variations gets none for its final foul, which its result shows.
        if self.entries.len() == self.main_length
            && (!self.is_rule_presumed || played + 1 == self.main_length)
        {
            self.entries.truncate(played);
        }
        let Some(mut record) = self.build_tree(replay.history.position_after(0), progress)? else {
            return self.replay_without_fouls(progress);
        };
        if known_rule.is_none() && replay.rule != Rule::default() {
            self.notes
                .push(tr!("read.rule_guessed", rule = replay.rule.label()));
        }
        match replay.refusal {
            _ if let Some(foul) = self.final_foul(&replay) => {
                let outcome = Outcome::Win(self.seat_of(Stone::White));
                self.stated = Some(StatedResult {
                    outcome,
                    cause: Some(Cause::Foul),
                });
                self.notes
                    .push(tr!("read.foul", number = played + 1, foul = foul.label()));
            }
            Some(reason) => {
                self.notes
                    .push(tr!("read.stopped", number = played + 1, reason = reason))
            }
            None => {}
        }
        for (seat, name) in Seat::BOTH.into_iter().zip(self.names.0) {
            // Our own exports write the kind of player where there is no name.
            let player = record.player_in(seat);
            match name.parse::<Participant>() {
                Ok(kind) if kind.to_string() == name && kind.plays(GameKind::Gomoku) => {
                    record.players[player] = kind
                }
                _ => record.names[player] = printable_name(&name),
            }
        }
        record.stated = self.stated;
        record.is_from_library = self.code_page.is_some();
        record.code_page = self
            .code_page
            .filter(|_| !record.tree().texts().all(str::is_ascii));
        record.prescribed = self.prescribed.min(played);
        // A long description goes into the first comment, since a save has little room for it
        // elsewhere.
        if self.details.about.len() > MAX_ABOUT_BYTES {
            let comment = record.tree().comment(NodeId::START).unwrap_or_default();
            let both = std::mem::take(&mut self.details.about) + "\n" + comment;
            record.set_comment(NodeId::START, printable_lines(&both));
        }
        record.details = Details {
            date: printable_name(&self.details.date),
            event: printable_name(&self.details.event),
            about: printable_lines(&self.details.about),
        };
        if self.left_out > 0 {
            self.notes.push(tr!("read.left_out", count = self.left_out));
        }
        Ok((record, self.notes))
    }

    /// Starts again for a file that was presumed to be renju, and is not.
    fn replay_without_fouls(
        mut self,
        progress: &ReadProgress,
    ) -> Result<(Record, Vec<Phrase>), ReadError> {
        let is_caro = !self.is_legal(Some(Rule::Standard)) && self.is_legal(Some(Rule::Caro));
        let rule = if is_caro { Rule::Caro } else { Rule::Standard };
        self.notes
            .push(tr!("read.rule_guessed", rule = rule.label()));
        self.replay(Some(rule), progress)
    }

    /// Builds the tree, dropping each illegal move and all after it. `None` if the assumed rule is
    /// wrong.
    fn build_tree(
        &mut self,
        start: AnyGame,
        progress: &ReadProgress,
    ) -> Result<Option<Record>, ReadError> {
        let mut builder = RecordBuilder::new(
            Record::new(start, ByPlayer([Participant::Human; 2])),
            self.entries.len(),
        );
        let mut comments = self.comments.iter().peekable();
        let (mut tip, mut refused_at, mut left_out) = (NodeId::START, None, 0);
        let (mut lines, mut lines_past_a_foul) = (0, 0);
        for count in 0..=self.entries.len() {
            if count % MOVES_A_REPORT == MOVES_A_REPORT - 1 {
                progress.report(0..100, count, self.entries.len())?;
            }
            if let Some(at) = count.checked_sub(1) {
                let (depth, mv) = (usize::from(self.entries[at].depth), self.entries[at].mv);
                if self
                    .entries
                    .get(count)
                    .is_none_or(|next| usize::from(next.depth) <= depth)
                {
                    lines += 1;
                    lines_past_a_foul += usize::from(builder.has_foul_within(depth));
                }
                refused_at = refused_at.filter(|&refused| depth > refused).or_else(|| {
                    (depth == MAX_MOVES || builder.play(depth, mv).is_err()).then_some(depth)
                });
                if let (None, Some(number)) = (refused_at, self.entries[at].marking) {
                    builder.mark(&self.markings[number.get() as usize - 1]);
                }
                match (refused_at, at < self.main_length) {
                    (None, true) => tip = builder.node(),
                    (Some(_), false) => left_out += 1,
                    _ => {}
                }
            }
            while let Some((_, text)) = comments.next_if(|&&(after, _)| after == count) {
                if refused_at.is_none() && !text.trim().is_empty() {
                    builder.comment(builder.node(), printable_comment(text));
                }
            }
        }
        if self.is_rule_presumed && is_too_many(lines_past_a_foul, lines) {
            return Ok(None);
        }
        self.left_out += left_out;
        Ok(Some(builder.finish(tip)))
    }

    fn under(&self, rule: Rule) -> Result<Replay, ReadError> {
        let setup =
            Setup::new(self.size, rule).with_stones(&self.black, &self.white, self.first)?;
        let mut history = History::new(AnyGame::from(Gomoku::new(setup)));
        let refusal = self.main_line().find_map(|mv| history.play(mv).err());
        Ok(Replay {
            rule,
            history,
            refusal,
        })
    }

    /// Whether `rule`, or else some rule, allows the whole main line.
    pub(super) fn is_legal(&self, rule: Option<Rule>) -> bool {
        let allows = |&rule: &Rule| {
            self.under(rule)
                .is_ok_and(|replay| replay.refusal.is_none() || self.final_foul(&replay).is_some())
        };
        rule.as_ref()
            .map_or_else(|| Rule::VARIANTS.iter().any(allows), allows)
    }

    /// Replays under the simplest rule that allows the most moves, preferring one that ends the
    /// game.
    pub(super) fn replay_likeliest_rule(&self) -> Result<Replay, ReadError> {
        let sense = |replay: &Replay| {
            let history = &replay.history;
            (history.moves().len(), history.outcome().is_some())
        };
        let mut best = self.under(Rule::Freestyle)?;
        // Whatever wins under another rule wins under this one too.
        if best.refusal.is_none() {
            return Ok(best);
        }
        for rule in [Rule::Standard, Rule::Renju, Rule::Caro] {
            let replay = self.under(rule)?;
            if sense(&replay) > sense(&best) {
                best = replay;
            }
        }
        Ok(best)
    }

    /// How the main line ends on the board, a foul included, by the rule that the file hints at.
    pub(super) fn outcome_on_board(&self) -> Option<Outcome> {
        let replay = self.replay_main_line(None).ok()?;
        match replay.refusal {
            Some(IllegalMove::Forbidden(_)) => Some(Outcome::Win(self.seat_of(Stone::White))),
            _ => replay.history.outcome(),
        }
    }
}

/// Whether `some` of `all` lines are too many to be mistakes. In real renju libraries, far fewer
/// than one in twenty go on after a foul.
fn is_too_many(some: usize, all: usize) -> bool {
    const SLIPS: usize = 2;
    some > 0 && 2 * some >= all || some > SLIPS && 20 * some > all
}

/// Text of several lines, made safe to print.
pub(super) fn printable_lines(text: &str) -> String {
    Vec::from_iter(text.trim().lines().map(printable)).join("\n")
}

/// A comment, made safe to print. Its first line is its title in RenLib, so an empty one stays.
pub(super) fn printable_comment(text: &str) -> String {
    match printable_lines(text) {
        body if text.starts_with('\n') && !body.is_empty() => format!("\n{body}"),
        whole => whole,
    }
}

/// The point at a row and column from 0. Values out of range give a point that is off every board.
pub(super) fn point_at(row: i64, column: i64) -> Point {
    let narrow = |index| u8::try_from(index).unwrap_or(u8::MAX);
    Point::new(narrow(row), narrow(column))
}

/// How the names of leagues and of rule sets begin.
const RULE_NAMES: [(&str, Rule); 13] = [
    ("caro", Rule::Caro),
    ("renju", Rule::Renju),
    ("free", Rule::Freestyle),
    ("fastgame", Rule::Freestyle),
    ("standard", Rule::Standard),
    // The opening rules of tournament renju.
    ("rif", Rule::Renju),
    ("soosyrv", Rule::Renju),
    ("soosorv", Rule::Renju),
    ("yamaguchi", Rule::Renju),
    ("taraguchi", Rule::Renju),
    ("tarannikov", Rule::Renju),
    ("sakata", Rule::Renju),
    ("jonsson", Rule::Renju),
];

/// The rule that a league's or a rule set's name stands for.
pub(super) fn rule_named_in(name: &str) -> Option<Rule> {
    let name = name.to_ascii_lowercase();
    let hint = RULE_NAMES.iter().find(|(word, _)| name.contains(word));
    hint.map(|&(_, rule)| rule)
}

/// The rule in a game's title, as in `ann-bo(B) : RIF rule`. A player may be called Yamaguchi or
/// Freeman, so only whole words count, and only after a colon or beside the word "rule".
pub(super) fn rule_in_title(title: &str) -> Option<Rule> {
    let title = title.to_ascii_lowercase();
    let after_colon = title.rsplit_once(':').map(|(_, end)| end);
    let end = after_colon.or(title.contains("rule").then_some(&title))?;
    let mut words = end.rsplit(|c: char| !c.is_ascii_alphabetic());
    words.find_map(|word| {
        let word = word.trim_end_matches("style");
        Some(RULE_NAMES.iter().find(|(name, _)| *name == word)?.1)
    })
}

/// The set-up stones as if they had been played in turn, Black first.
pub(crate) fn stones_in_turn(setup: &Setup) -> impl Iterator<Item = Point> {
    let [black, white] = Stone::BOTH.map(|stone| setup.stones(stone));
    let turns = 0..black.len().max(white.len());
    let in_turn = turns.flat_map(|turn| [black.get(turn), white.get(turn)]);
    in_turn.flatten().copied()
}

/// The game as moves alone, Black first, for a format that has no set-up stones.
pub(super) fn as_moves_alone(
    record: &Record,
    game: &Gomoku,
    format: Format,
    notes: &mut Vec<Phrase>,
) -> Result<Vec<AnyMove>, WriteError> {
    let setup = game.setup();
    let [black, white] = Stone::BOTH.map(|stone| setup.stones(stone));
    let alternates = black.len() == white.len() + usize::from(setup.first() == Stone::White);
    let moves: Vec<_> = stones_in_turn(setup)
        .map(AnyMove::from)
        .chain(record.moves().iter().copied())
        .collect();
    let mut replayed = AnyGame::from(Gomoku::new(Setup::new(game.size(), game.rule())));
    if !alternates || moves.iter().any(|&mv| replayed.play(mv).is_err()) {
        return Err(WriteError::SetUpStones(format));
    }
    if !black.is_empty() {
        notes.push(tr!("write.stones_as_moves"));
    }
    Ok(moves)
}

/// Notes for a format that holds neither the players nor the result.
pub(super) fn players_and_result_lost(record: &Record, game: &Gomoku) -> Vec<Phrase> {
    let people = ByPlayer([Participant::Human; 2]);
    let has_players = record.names != ByPlayer::default() || record.players != people;
    let result = (record.outcome() != game.outcome()).then(|| tr!("write.no_result"));
    has_players
        .then(|| tr!("write.no_players"))
        .into_iter()
        .chain(result)
        .collect()
}
