//! A game in words and plain lines. All that differs between the games in plain play is here.

use crate::formats::{Participant, Record, lettered, plain};
use crate::games::bingo::{Bingo, Number};
use crate::games::{AnyGame, AnyMove, ConcessionReason, Game, Outcome, Seat};
use crate::store::{GlyphChoice, Settings};
use crate::text::{Phrase, ToPhrase, joined, tr};

pub(in crate::cli) struct View<'a> {
    record: &'a Record,
    /// Marks a called number.
    star: char,
}

impl<'a> View<'a> {
    pub(in crate::cli) fn new(record: &'a Record, settings: &Settings) -> Self {
        let star = match settings.display.glyphs {
            GlyphChoice::Ascii => '*',
            _ => '★',
        };
        Self { record, star }
    }

    fn game(&self) -> &AnyGame {
        self.record.history.position()
    }

    pub(in crate::cli) fn whole_game(&self) -> Phrase {
        joined![self.heading(), "\n", self.summary()]
    }

    /// What is played, and by whom.
    pub(super) fn heading(&self) -> Phrase {
        let setup = match self.game() {
            AnyGame::Bingo(game) => tr!("plain.bingo", count = game.setup().lines()),
            AnyGame::TicTacToe(game) => game.kind().label(),
            AnyGame::Gomoku(game) => tr!(
                "plain.gomoku",
                size = game.size(),
                rule = game.rule().label()
            ),
        };
        let [first, second] = Seat::BOTH.map(|seat| self.player(seat));
        joined![
            setup,
            "\n",
            tr!("plain.players", first = first, second = second),
            "\n"
        ]
    }

    /// The board, the moves and the result.
    pub(super) fn summary(&self) -> Phrase {
        let is_person = |seat| self.record.players[seat] == Participant::Human;
        let only_person = Seat::BOTH
            .into_iter()
            .find(|&s| is_person(s) && !is_person(s.other()));
        joined![
            self.position(only_person),
            "\n",
            self.moves(),
            "\n",
            self.result(),
            "\n"
        ]
    }

    pub(super) fn player(&self, seat: Seat) -> Phrase {
        let name = match (self.record.names[seat].as_str(), self.record.players[seat]) {
            ("", Participant::Human) => tr!("plain.human"),
            ("", Participant::Computer(opponent)) => opponent.label(),
            ("", Participant::External) => tr!("plain.external"),
            (name, _) => name.to_phrase(),
        };
        let side = match self.game() {
            AnyGame::Bingo(_) => tr!("plain.seat", number = seat as u8 + 1),
            AnyGame::TicTacToe(game) => game.mark_of(seat).to_phrase(),
            AnyGame::Gomoku(game) => game.stone_of(seat).label(),
        };
        tr!("plain.player", side = side, name = name)
    }

    /// As much of the position as the player at `viewer` may see.
    pub(super) fn position(&self, viewer: Option<Seat>) -> Phrase {
        match self.game() {
            AnyGame::Bingo(game) => {
                Phrase::list(Seat::BOTH.map(|seat| self.card(game, seat, viewer)), "\n")
            }
            AnyGame::TicTacToe(game) => plain::squares(|square| game.mark_at(square)).to_phrase(),
            AnyGame::Gomoku(game) => plain::stones(game).to_phrase(),
        }
    }

    fn card(&self, game: &Bingo, seat: Seat, viewer: Option<Seat>) -> Phrase {
        let player = self.player(seat);
        if game.setup().hidden() && viewer != Some(seat) && self.record.history.outcome().is_none()
        {
            return joined![tr!("plain.face_down", player = player), "\n"];
        }
        let cell = |number: Number| match game.is_called(number) {
            true => format!("{:>3}", format!("{}{number}", self.star)),
            false => format!("{number:>3}"),
        };
        let title = tr!("plain.card", player = player, count = game.full_lines(seat));
        joined![title, "\n", plain::card(game, seat, cell)]
    }

    /// The move in the words that would make it.
    pub(super) fn move_text(&self, mv: AnyMove) -> String {
        match (self.game(), mv) {
            (AnyGame::TicTacToe(_), AnyMove::Place(square)) => {
                format!("{} {}", square.row + 1, square.column + 1)
            }
            (AnyGame::Gomoku(game), AnyMove::Place(point)) => {
                format!(
                    "{} ({})",
                    game.move_name(point),
                    lettered::point_name(point)
                )
            }
            (game, mv) => game.move_name(mv),
        }
    }

    pub(super) fn announcement(&self, seat: Seat, mv: AnyMove) -> Phrase {
        let (player, text) = (self.player(seat), self.move_text(mv));
        match mv {
            AnyMove::Call(_) => tr!("plain.calls", player = player, number = text),
            AnyMove::Place(_) => tr!("plain.plays", player = player, place = text),
        }
    }

    pub(super) fn moves(&self) -> Phrase {
        let names = self.record.history.move_names().join(" ");
        match self.game() {
            _ if names.is_empty() => tr!("plain.no_moves"),
            AnyGame::Bingo(_) => tr!("plain.all_calls", calls = names),
            _ => tr!("plain.all_moves", moves = names),
        }
    }

    fn result(&self) -> Phrase {
        let history = &self.record.history;
        let winner = match history.outcome() {
            None => {
                return tr!(
                    "plain.unfinished",
                    player = self.player(self.game().to_move())
                );
            }
            Some(Outcome::Draw) => return tr!("plain.draw"),
            Some(Outcome::Win(winner)) => winner,
        };
        let (winner, loser) = (self.player(winner), self.player(winner.other()));
        match history.concession().map(|end| end.reason) {
            None => tr!("plain.wins", winner = winner),
            Some(ConcessionReason::Resignation) => {
                tr!("plain.resigned", winner = winner, loser = loser)
            }
            Some(ConcessionReason::Forfeit) => {
                tr!("plain.forfeited", winner = winner, loser = loser)
            }
        }
    }

    pub(super) fn question(&self, seat: Seat) -> Phrase {
        let player = self.player(seat);
        match self.game() {
            AnyGame::Bingo(_) => tr!("plain.ask_bingo", player = player),
            AnyGame::TicTacToe(_) => tr!("plain.ask_tictactoe", player = player),
            AnyGame::Gomoku(_) => tr!("plain.ask_gomoku", player = player),
        }
    }

    pub(super) fn help(&self) -> Phrase {
        let rules = match self.game() {
            AnyGame::Bingo(_) => tr!("plain.help_bingo"),
            AnyGame::TicTacToe(_) => tr!("plain.help_tictactoe"),
            AnyGame::Gomoku(_) => tr!("plain.help_gomoku"),
        };
        joined![rules, "\n", tr!("plain.help_commands")]
    }
}
