//! A game in words and plain lines.

use crate::formats::plain;
use crate::games::{AnyMove, AnyView, BySeat, Outcome, Seat};
use crate::referee::{Ending, Participant, Player, Record};
use crate::store::{GlyphChoice, Settings};
use crate::text::{Phrase, ToPhrase, joined, tr};

pub(in crate::cli) struct Narrator<'a> {
    record: &'a Record,
    /// What anybody may see.
    view: AnyView,
    /// Marks a called number.
    star: char,
}

impl<'a> Narrator<'a> {
    pub(in crate::cli) fn new(record: &'a Record, settings: &Settings) -> Self {
        let star = match settings.display.glyphs {
            GlyphChoice::Ascii => '*',
            _ => '★',
        };
        Self {
            record,
            view: record.view_for(None),
            star,
        }
    }

    pub(in crate::cli) fn whole_game(&self) -> Phrase {
        let fault = self.record.ending().and_then(Ending::fault);
        let fault = fault.map(|fault| joined![fault, "\n"]).unwrap_or_default();
        let told = joined![self.heading(), "\n", self.summary(), fault];
        self.record.kind().words(told)
    }

    /// What is played, and by whom.
    pub(in crate::cli) fn heading(&self) -> Phrase {
        let [first, second] = Player::BOTH.map(|player| self.player(player));
        let players = tr!("plain.players", first = first, second = second);
        joined![plain::title(&self.view), "\n", players, "\n"]
    }

    /// The board, the moves and the result.
    pub(super) fn summary(&self) -> Phrase {
        let position = self.position(self.record.sole_person());
        Phrase::list(
            [position, self.moves(), self.result(), Phrase::default()],
            "\n",
        )
    }

    pub(in crate::cli) fn player(&self, player: Player) -> Phrase {
        let name = match (
            self.record.names[player].as_str(),
            self.record.players[player],
        ) {
            ("", Participant::Human) => tr!("plain.human"),
            ("", Participant::Computer(opponent)) => opponent.label(),
            ("", Participant::External) => tr!("plain.external"),
            (name, _) => name.to_phrase(),
        };
        let side = plain::side(&self.view, self.record.seat_of(player));
        tr!("plain.player", side = side, name = name)
    }

    fn player_in(&self, seat: Seat) -> Phrase {
        self.player(self.record.player_in(seat))
    }

    /// As much of the position as `viewer` may see.
    pub(super) fn position(&self, viewer: Option<Player>) -> Phrase {
        let players = BySeat::from_fn(|seat| self.player_in(seat));
        plain::position(&self.record.view_for(viewer), &players, self.star)
    }

    pub(super) fn move_text(&self, mv: AnyMove) -> String {
        plain::move_text(&self.view, mv)
    }

    pub(super) fn announcement(&self, player: Player, mv: AnyMove) -> Phrase {
        tr!("plain.plays", player = self.player(player)).with("move", self.move_text(mv))
    }

    pub(super) fn moves(&self) -> Phrase {
        match self.record.moves() {
            [] => tr!("plain.no_moves"),
            _ => tr!(
                "plain.all_moves",
                moves = self.record.move_names().join(" ")
            ),
        }
    }

    fn result(&self) -> Phrase {
        let winner = match self.record.outcome() {
            None => {
                return tr!(
                    "plain.unfinished",
                    player = self.player(self.record.to_act())
                );
            }
            Some(Outcome::Draw) => return tr!("plain.draw"),
            Some(Outcome::Win(winner)) => winner,
        };
        let (winner, loser) = (self.player_in(winner), self.player_in(winner.other()));
        match self.record.ending() {
            None if self.record.stated_only().is_some() => tr!("plain.stated_win", winner = winner),
            None => tr!("plain.wins", winner = winner),
            Some(Ending::Resignation(_)) => tr!("plain.resigned", winner = winner, loser = loser),
            Some(Ending::Forfeit(..)) => tr!("plain.forfeited", winner = winner, loser = loser),
        }
    }

    pub(super) fn question(&self, player: Player) -> Phrase {
        let question = self.record.kind().profile().plain.question.clone();
        question.with("player", self.player(player))
    }

    pub(super) fn help(&self) -> Phrase {
        joined![
            self.record.kind().profile().plain.help,
            "\n",
            tr!("plain.help_commands")
        ]
    }
}
