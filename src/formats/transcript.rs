//! A Gomoku game as another program wrote it down, before the rules have seen it.

use super::{Format, ReadError, WriteError};
use crate::games::gomoku::{Gomoku, Rule, Setup, Stone};
use crate::games::{AnyGame, BySeat, Game, GameKind, History, IllegalMove, Point, Seat, Size};
use crate::referee::{ByPlayer, Participant, Record};
use crate::text::{Phrase, printable_name, tr};

/// No board holds this many stones, so no reader need keep more moves.
pub(super) const MAX_MOVES: usize = Size::MAX_SIDE as usize * Size::MAX_SIDE as usize + 1;

#[derive(Debug)]
pub(super) struct Transcript {
    pub(super) size: Size,
    /// The rule that the file states or hints at.
    pub(super) rule: Option<Rule>,
    pub(super) black: Vec<Point>,
    pub(super) white: Vec<Point>,
    pub(super) first: Stone,
    /// They may be illegal, or off the board.
    pub(super) moves: Vec<Point>,
    pub(super) names: BySeat<String>,
    pub(super) notes: Vec<Phrase>,
}

/// As much of a game as one rule allows.
pub(super) struct Replay {
    rule: Rule,
    pub(super) history: History<AnyGame>,
    pub(super) refusal: Option<IllegalMove>,
}

impl Transcript {
    pub(super) fn new(size: Size, moves: Vec<Point>) -> Self {
        Self {
            size,
            rule: None,
            black: Vec::new(),
            white: Vec::new(),
            first: Stone::Black,
            moves,
            names: BySeat::default(),
            notes: Vec::new(),
        }
    }

    /// Keeps the legal moves, and says what was guessed or dropped.
    pub(super) fn replay(self, rule: Option<Rule>) -> Result<(Record, Vec<Phrase>), ReadError> {
        let known_rule = rule.or(self.rule);
        let replay = match known_rule {
            Some(rule) => self.under(rule)?,
            None => self.under_likeliest_rule()?,
        };
        let mut notes = self.notes;
        if known_rule.is_none() && replay.rule != Rule::default() {
            notes.push(tr!("read.rule_guessed", rule = replay.rule.label()));
        }
        if let Some(reason) = replay.refusal {
            let number = replay.history.moves().len() + 1;
            notes.push(tr!("read.stopped", number = number, reason = reason));
        }
        let mut record = Record::of(&replay.history, ByPlayer([Participant::Human; 2]));
        for (seat, name) in Seat::BOTH.into_iter().zip(self.names.0) {
            // We write the kind of player where there is no name.
            let player = record.player_in(seat);
            match name.parse::<Participant>() {
                Ok(kind) if kind.to_string() == name && kind.plays(GameKind::Gomoku) => {
                    record.players[player] = kind
                }
                _ => record.names[player] = printable_name(&name),
            }
        }
        Ok((record, notes))
    }

    fn under(&self, rule: Rule) -> Result<Replay, ReadError> {
        let setup =
            Setup::new(self.size, rule).with_stones(&self.black, &self.white, self.first)?;
        let mut history = History::new(AnyGame::from(Gomoku::new(setup)));
        let mut moves = self.moves.iter();
        let refusal = moves.find_map(|&point| history.play(point.into()).err());
        Ok(Replay {
            rule,
            history,
            refusal,
        })
    }

    /// The plainest rule that allows the most moves and, failing that, gives them an ending.
    pub(super) fn under_likeliest_rule(&self) -> Result<Replay, ReadError> {
        let sense = |replay: &Replay| {
            let history = &replay.history;
            (history.moves().len(), history.outcome().is_some())
        };
        let mut best = self.under(Rule::Freestyle)?;
        for rule in [Rule::Standard, Rule::Renju] {
            let replay = self.under(rule)?;
            if sense(&replay) > sense(&best) {
                best = replay;
            }
        }
        Ok(best)
    }
}

/// The point at a row and column counted from 0; one that no board has if they are absurd.
pub(super) fn point_at(row: i64, column: i64) -> Point {
    let narrow = |index| u8::try_from(index).unwrap_or(u8::MAX);
    Point::new(narrow(row), narrow(column))
}

/// The rule that a league's or a rule set's name stands for.
pub(super) fn rule_named_in(name: &str) -> Option<Rule> {
    const HINTS: [(&str, Rule); 10] = [
        ("renju", Rule::Renju),
        ("free", Rule::Freestyle),
        ("fastgame", Rule::Freestyle),
        ("standard", Rule::Standard),
        // The opening rules of tournament renju.
        ("rif", Rule::Renju),
        ("soosyrv", Rule::Renju),
        ("yamaguchi", Rule::Renju),
        ("taraguchi", Rule::Renju),
        ("tarannikov", Rule::Renju),
        ("sakata", Rule::Renju),
    ];
    let name = name.to_ascii_lowercase();
    let hint = HINTS.iter().find(|(word, _)| name.contains(word));
    hint.map(|&(_, rule)| rule)
}

pub(super) fn points_played(record: &Record) -> impl Iterator<Item = Point> {
    let moves = record.moves().iter();
    moves.filter_map(|&mv| mv.try_into().ok())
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
) -> Result<Vec<Point>, WriteError> {
    let setup = game.setup();
    let [black, white] = Stone::BOTH.map(|stone| setup.stones(stone));
    let alternates = black.len() == white.len() + usize::from(setup.first() == Stone::White);
    let moves: Vec<Point> = stones_in_turn(setup).chain(points_played(record)).collect();
    let mut replayed = Gomoku::new(Setup::new(game.size(), game.rule()));
    if !alternates || moves.iter().any(|&point| replayed.play(point).is_err()) {
        return Err(WriteError::SetUpStones(format));
    }
    if !black.is_empty() {
        notes.push(tr!("write.stones_as_moves"));
    }
    Ok(moves)
}
