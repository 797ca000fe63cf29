//! A game with everything that is known of it.

use super::tree::{Step, Tree};
use super::{Appraisal, ByPlayer, Details, GameId, Participant, Player, Stated};
use crate::games::{
    AnyGame, AnyMove, AnyView, Game, GameKind, History, IllegalMove, Outcome, Seat, Sight, Visible,
};
use crate::text::Phrase;

/// An end that the board does not show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Resignation(Player),
    /// An outside player answered illegally, crashed or ran out of time.
    Forfeit(Player, Option<Phrase>),
}

impl Ending {
    pub(crate) fn loser(&self) -> Player {
        match *self {
            Self::Resignation(loser) | Self::Forfeit(loser, _) => loser,
        }
    }

    /// What the loser of a forfeit did, where that is known.
    pub(crate) fn fault(&self) -> Option<&Phrase> {
        match self {
            Self::Resignation(_) => None,
            Self::Forfeit(_, fault) => fault.as_ref(),
        }
    }
}

/// Moves enter only through the rules, so the main line of a record is legal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub(super) tree: Tree,
    /// The main line, replayed.
    pub(super) history: History<AnyGame>,
    /// What redo would bring back, the next step last. No file holds these.
    pub(super) taken_back: Vec<Step>,
    pub(super) ending: Option<Ending>,
    /// The result that another program's file gave for the main line.
    pub(crate) stated: Option<Stated>,
    pub(crate) details: Details,
    /// The main line's review, once one has been finished.
    pub(crate) appraisal: Option<Appraisal>,
    /// It comes from the analysis board, and opens there.
    pub(crate) is_study: bool,
    pub(crate) players: ByPlayer<Participant>,
    /// Already safe to print; empty where a player has none.
    pub(crate) names: ByPlayer<String>,
    /// Tells this game from all others. Every save and branch of a game shares it.
    pub(crate) id: Option<String>,
    /// When the game began, as in `2026-03-14T09:26:53+07:00`.
    pub(crate) started: Option<String>,
    /// Undo or hints were used.
    pub(crate) assisted: bool,
    /// The stored game that this was opened from, or last saved as.
    pub(crate) file: Option<GameId>,
    /// Somebody is playing this game. One that has only been looked at is not written unasked.
    pub(crate) is_live: bool,
}

impl Record {
    pub(crate) fn new(start: AnyGame, players: ByPlayer<Participant>) -> Self {
        Self {
            tree: Tree::new(),
            history: History::new(start),
            taken_back: Vec::new(),
            ending: None,
            stated: None,
            details: Details::default(),
            appraisal: None,
            is_study: false,
            players,
            names: ByPlayer::default(),
            id: None,
            started: None,
            assisted: false,
            file: None,
            is_live: false,
        }
    }

    /// The record of moves that were made elsewhere.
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

    /// How the game ended: on the board, off it, or by a file's word.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.own_outcome()
            .or(self.stated.map(|stated| stated.outcome))
    }

    /// The stated result, where it is all that ends the game.
    pub(crate) fn stated_only(&self) -> Option<Stated> {
        self.stated.filter(|_| self.own_outcome().is_none())
    }

    /// How the game ended by what inarow itself can see.
    pub(crate) fn own_outcome(&self) -> Option<Outcome> {
        let conceded = |end: &Ending| Outcome::Win(self.seat_of(end.loser().other()));
        self.ending
            .as_ref()
            .map(conceded)
            .or(self.history.outcome())
    }

    pub(crate) fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// The side of the board that `player` holds.
    pub(crate) fn seat_of(&self, player: Player) -> Seat {
        player.first_seat()
    }

    pub(crate) fn player_in(&self, seat: Seat) -> Player {
        match self.seat_of(Player::Opener) == seat {
            true => Player::Opener,
            false => Player::Responder,
        }
    }

    /// Whose turn it is, or would be if the game were not over.
    pub(crate) fn to_act(&self) -> Player {
        self.player_in(self.history.position().to_move())
    }

    pub(crate) fn is_person(&self, player: Player) -> bool {
        self.players[player] == Participant::Human
    }

    pub(crate) fn has_person(&self) -> bool {
        self.players.0.contains(&Participant::Human)
    }

    /// The person in a game that has just one.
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

    /// All that `viewer` may see; for `None`, all that an onlooker may.
    pub(crate) fn view_for(&self, viewer: Option<Player>) -> AnyView {
        self.history.position().view(self.sight(viewer))
    }

    /// The same, after the first `moves` moves.
    pub(crate) fn earlier_view(&self, moves: usize, viewer: Option<Player>) -> AnyView {
        self.history.position_after(moves).view(self.sight(viewer))
    }

    fn sight(&self, viewer: Option<Player>) -> Sight {
        match viewer {
            _ if self.is_over() || self.is_study => Sight::Everything,
            Some(player) => Sight::Own(self.seat_of(player)),
            // An onlooker could tell a person what they saw, but not a program.
            None if self.has_person() => Sight::Public,
            None => Sight::Everything,
        }
    }

    /// The main line for study, once it holds no secret.
    pub(crate) fn open_history(&self) -> Option<&History<AnyGame>> {
        self.view_for(None).is_whole().then_some(&self.history)
    }

    /// The main line, secrets and all, for writing files. A test keeps it from the front ends.
    pub(crate) fn whole_history(&self) -> &History<AnyGame> {
        &self.history
    }

    /// The start of another game of the same variant.
    pub(crate) fn rematch(&self, seed: u64) -> AnyGame {
        self.history.position().rematch(seed)
    }

    /// Whether every move and comment of `other` is here too, so that replacing it loses nothing.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        // People copy a save and edit it, so the id alone is not enough.
        (other.id.is_none() || other.id == self.id)
            && self.history.position_after(0) == other.history.position_after(0)
            && self.tree.covers(&other.tree)
    }

    /// Whether this is a later state of `other`: it lacks at most the moves that were undone.
    pub(crate) fn follows(&self, other: &Self) -> bool {
        let mut redone = Self {
            ending: None,
            ..self.clone()
        };
        while redone.redo() {}
        redone.covers(other)
    }

    /// Adds a move to the main line, and forgets what could have been redone.
    pub(crate) fn play(&mut self, mv: AnyMove, milliseconds: u32) -> Result<(), IllegalMove> {
        self.advance(Step {
            by: self.to_act(),
            mv,
            milliseconds,
        })?;
        self.taken_back.clear();
        Ok(())
    }

    /// Ends the game off the board.
    pub(crate) fn end(&mut self, ending: Ending) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.ending = Some(ending);
        Ok(())
    }

    /// Takes back the ending, or else the latest move. Returns whether there was one.
    pub(crate) fn undo(&mut self) -> bool {
        let ended_off_the_board = self.ending.is_some() || self.stated_only().is_some();
        (self.ending, self.stated) = (None, None);
        if ended_off_the_board {
            return true;
        }
        self.appraisal = None;
        self.taken_back.extend(self.tree.retreat());
        self.history.undo()
    }

    /// Plays the move that was last undone. Returns whether there was one.
    pub(super) fn redo(&mut self) -> bool {
        let next = self.taken_back.last().copied();
        next.is_some_and(|step| self.advance(step).is_ok()) && self.taken_back.pop().is_some()
    }

    fn advance(&mut self, step: Step) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.history.play(step.mv)?;
        self.appraisal = None;
        self.tree.advance(step);
        Ok(())
    }
}
