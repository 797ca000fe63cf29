//! The record of a game: its players, rules, moves, variations and result.

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::{
    ByPlayer, Cards, Decision, Details, GameOptions, Participant, Player, Regulations,
    StatedResult, Tree, Variant,
};
use crate::games::bingo::CardDraft;
use crate::games::gomoku::{Gomoku, Rule};
use crate::games::{
    AnyGame, AnyMove, AnyView, BoardView, Game, GameKind, History, IllegalMove, Outcome, Visibility,
};
use crate::text::Phrase;

/// A game's id and start time. Making one needs a clock and randomness, so the caller does that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub(crate) id: String,
    pub(crate) started: String,
}

/// A way for a game to end other than by a move.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Ending {
    Resignation(Player),
    /// An outside player answered illegally, crashed or ran out of time.
    Forfeit(Player, Option<Phrase>),
    /// Both outside players failed, for these reasons. Neither scores.
    DoubleForfeit(ByPlayer<Phrase>),
    /// This player ran out of time.
    Time(Player),
    Agreement,
}

impl Ending {
    pub(crate) fn loser(&self) -> Option<Player> {
        match *self {
            Self::Resignation(loser) | Self::Forfeit(loser, _) | Self::Time(loser) => Some(loser),
            Self::DoubleForfeit(_) | Self::Agreement => None,
        }
    }

    /// The reason for a forfeit, if it is known.
    pub(crate) fn fault(&self) -> Option<&Phrase> {
        match self {
            Self::Resignation(_) | Self::DoubleForfeit(_) | Self::Time(_) | Self::Agreement => None,
            Self::Forfeit(_, fault) => fault.as_ref(),
        }
    }
}

/// A game and its details. Every move is checked as it is added, so the main line is legal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub(super) tree: Tree,
    /// The main line, replayed.
    pub(super) history: History<AnyGame>,
    pub(super) regulations: Regulations,
    /// The choices made in the opening, such as a swap of colours.
    pub(super) decisions: Vec<Decision>,
    /// Who has yet to write their Bingo card.
    pub(crate) unfilled: ByPlayer<bool>,
    /// The partly written cards of those players.
    pub(crate) drafts: ByPlayer<CardDraft>,
    /// How many of the first moves were set by a tournament, and not chosen by the players.
    pub(crate) prescribed: usize,
    pub(super) ending: Option<Ending>,
    /// The result that another program's file gave for the main line.
    pub(crate) stated: Option<StatedResult>,
    pub(crate) details: Details,
    /// It was read from a RenLib library.
    pub(crate) is_from_library: bool,
    /// The code page of that library, unless its text was plain ASCII.
    pub(crate) code_page: Option<&'static Encoding>,
    /// Hidden cards are shown to everybody, as on the analysis board.
    pub(crate) is_face_up: bool,
    pub(crate) players: ByPlayer<Participant>,
    /// Already safe to print; empty where a player has none.
    pub(crate) names: ByPlayer<String>,
    /// The game's unique id. Every saved copy of the game has the same one.
    pub(crate) id: Option<String>,
    /// When the game began, as in `2026-03-14T09:26:53+07:00`.
    pub(crate) started: Option<String>,
    /// Undo or hints were used.
    pub(crate) assisted: bool,
}

impl Record {
    pub(crate) fn new(start: AnyGame, players: ByPlayer<Participant>) -> Self {
        Self {
            tree: Tree::new(),
            history: History::new(start),
            regulations: Regulations::default(),
            decisions: Vec::new(),
            unfilled: ByPlayer::default(),
            drafts: ByPlayer::default(),
            prescribed: 0,
            ending: None,
            stated: None,
            details: Details::default(),
            is_from_library: false,
            code_page: None,
            is_face_up: false,
            players,
            names: ByPlayer::default(),
            id: None,
            started: None,
            assisted: false,
        }
    }

    pub(crate) fn set_identity(&mut self, Identity { id, started }: Identity) {
        (self.id, self.started) = (Some(id), Some(started));
    }

    /// Sets the regulations of a new record. Its starting position must suit their opening rule.
    pub(crate) fn under(mut self, regulations: Regulations) -> Self {
        let are_own = regulations.cards == Cards::Own && self.kind() == GameKind::Bingo;
        self.unfilled = ByPlayer::from_fn(|player| are_own && self.is_person(player));
        Self {
            regulations,
            ..self
        }
    }

    pub(crate) fn regulations(&self) -> Regulations {
        self.regulations
    }

    pub(crate) fn variant(&self) -> Variant {
        Variant::of(self.history.position(), self.regulations)
    }

    pub(crate) fn options(&self) -> GameOptions {
        GameOptions {
            variant: self.variant(),
            clock: self.regulations.clock,
        }
    }

    pub(crate) fn is_renju(&self) -> bool {
        self.history
            .position()
            .as_gomoku()
            .is_some_and(|game| game.rule() == Rule::Renju)
    }

    /// Renju allows passes. No protocol can tell an outside player of one, so against such a player
    /// only a forced pass is allowed.
    pub(super) fn allows_passes(&self) -> bool {
        let must_pass = self
            .history
            .position()
            .as_gomoku()
            .is_some_and(Gomoku::must_pass);
        self.is_renju() && !self.players.0.contains(&Participant::External) || must_pass
    }

    /// Whether the game was drawn by two passes in a row, as renju has it.
    pub(crate) fn is_drawn_by_passes(&self) -> bool {
        self.moves().ends_with(&[AnyMove::Pass; 2]) && self.is_renju()
    }

    /// A record of a game that was played outside a match, such as an imported one.
    pub(crate) fn of(history: &History<AnyGame>, players: ByPlayer<Participant>) -> Self {
        let mut record = Self::new(history.position_after(0), players);
        for &mv in history.moves() {
            record.play(mv, 0).expect("a history holds legal moves");
        }
        record
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.history.position().kind()
    }

    /// The moves of the main line.
    pub(crate) fn moves(&self) -> &[AnyMove] {
        self.history.moves()
    }

    pub(crate) fn move_names(&self) -> Vec<String> {
        self.history.move_names()
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    pub(crate) fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The result, from the board, from a resignation or the like, or as the file states it.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.outcome_ignoring_stated()
            .or(self.stated.map(|stated| stated.outcome))
    }

    /// The file's stated result, if nothing else ends the game.
    pub(crate) fn stated_result_only(&self) -> Option<StatedResult> {
        self.stated
            .filter(|_| self.outcome_ignoring_stated().is_none())
    }

    /// The result from the board or from an ending, ignoring what the file states.
    pub(crate) fn outcome_ignoring_stated(&self) -> Option<Outcome> {
        let off_the_board = |ending: &Ending| {
            ending.loser().map_or(Outcome::Draw, |loser| {
                Outcome::Win(self.seat_of(loser.other()))
            })
        };
        (self.ending.as_ref().map(off_the_board))
            .or(self.history.outcome())
            .or(self.is_drawn_by_passes().then_some(Outcome::Draw))
    }

    pub(crate) fn is_over(&self) -> bool {
        let has_ended = self.ending.is_some() || self.stated.is_some();
        has_ended || self.history.outcome().is_some() || self.is_drawn_by_passes()
    }

    pub(crate) fn is_person(&self, player: Player) -> bool {
        self.players[player] == Participant::Human
    }

    pub(crate) fn has_person(&self) -> bool {
        self.players.0.contains(&Participant::Human)
    }

    /// The human player, if the game has exactly one.
    pub(crate) fn sole_person(&self) -> Option<Player> {
        let is_alone = |&player: &Player| self.is_person(player) && !self.is_person(player.other());
        Player::BOTH.into_iter().find(is_alone)
    }

    /// The player's name, or else what kind of player it is, as files write that.
    pub(crate) fn name_or_kind(&self, player: Player) -> String {
        match self.names[player].as_str() {
            "" => self.players[player].to_string(),
            name => name.to_owned(),
        }
    }

    /// The position as `viewer` may see it. With `None`, as an onlooker may.
    pub(crate) fn position_for(&self, viewer: Option<Player>) -> AnyView {
        self.view_of(self.history.position(), viewer)
    }

    /// The position after the first `moves` moves, as `viewer` may see it.
    pub(crate) fn earlier_position(&self, moves: usize, viewer: Option<Player>) -> AnyView {
        self.view_of(&self.history.position_after(moves), viewer)
    }

    /// A card that its player has yet to write is not shown to anybody.
    fn view_of(&self, position: &AnyGame, viewer: Option<Player>) -> AnyView {
        let mut view = position.view(self.visibility(viewer));
        if let AnyView::Bingo(view) = &mut view {
            for player in Player::BOTH
                .into_iter()
                .filter(|&player| self.unfilled[player])
            {
                view.cards[self.seat_of(player)] = None;
            }
        }
        view
    }

    fn visibility(&self, viewer: Option<Player>) -> Visibility {
        match viewer {
            _ if self.is_over() || self.is_face_up => Visibility::Everything,
            Some(player) => Visibility::Own(self.seat_of(player)),
            // Onlookers see no hidden card while a person plays, because they could pass it on.
            None if self.has_person() => Visibility::Public,
            None => Visibility::Everything,
        }
    }

    /// The main line, or `None` while a card is still hidden.
    pub(crate) fn public_history(&self) -> Option<&History<AnyGame>> {
        self.position_for(None)
            .is_fully_visible()
            .then_some(&self.history)
    }

    /// The main line with hidden cards, for writing files. Front ends may not call this.
    pub(crate) fn secret_history(&self) -> &History<AnyGame> {
        &self.history
    }

    /// Whether both records have the same id. A record without an id matches none.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        self.id.is_some() && self.id == other.id
    }

    /// Whether every move and comment of `other` is here too, so that replacing it loses nothing.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let choices = |record: &Self| record.decisions.clone().into_iter().map(|made| made.choice);
        // People copy a save and edit it, so the id alone is not enough.
        (other.id.is_none() || other.id == self.id)
            && self.history.position_after(0) == other.history.position_after(0)
            && self.regulations == other.regulations
            && choices(other).eq(choices(self).take(other.decisions.len()))
            && self.tree.covers(&other.tree)
    }

    /// Ends the game by a resignation, a forfeit, an agreed draw or time.
    pub(crate) fn end(&mut self, ending: Ending) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.ending = Some(ending);
        Ok(())
    }
}
