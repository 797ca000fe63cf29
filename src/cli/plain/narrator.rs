//! Describes a game in lines of text.

use crate::formats::plain;
use crate::games::{AnyMove, BySeat, Outcome, Seat};
use crate::referee::{
    Act, Clocks, Decision, Ending, GameView, OpeningRule, Participant, Phase, Player, Record,
    Regulations, TimeControl,
};
use crate::store::{GlyphChoice, Settings};
use crate::text::{Phrase, ToPhrase, joined, tr};

pub(in crate::cli) struct Narrator<'a> {
    record: &'a Record,
    /// The game as an onlooker sees it.
    view: GameView,
    /// The character that marks a called number.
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
            view: record.view(None),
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
        let [first, second] = Seat::BOTH.map(|seat| self.player_in(seat));
        let players = tr!("plain.players", first = first, second = second);
        let Regulations { clock, opening, .. } = self.record.regulations();
        let title = [
            Some(plain::title(&self.view.position)),
            (opening != OpeningRule::None).then(|| opening.label()),
            self.view.opening_name(),
            (clock != TimeControl::None).then(|| clock.label()),
        ];
        joined![
            Phrase::list(title.into_iter().flatten(), ", "),
            "\n",
            players,
            "\n"
        ]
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
        let number = tr!("plain.seat", number = player as u8 + 1);
        let may_swap = self.record.regulations().opening.has_choices() && self.record.has_sides();
        let name = match (
            self.record.names[player].as_str(),
            self.record.players[player],
        ) {
            // Two people may swap colours, so they are also told apart by number.
            ("", Participant::Human) if may_swap && self.record.is_person(player.other()) => {
                number.clone()
            }
            ("", Participant::Human) => tr!("plain.human"),
            ("", Participant::Computer(opponent)) => opponent.label(),
            ("", Participant::External) => tr!("plain.external"),
            (name, _) => name.to_phrase(),
        };
        let side = match self.record.has_sides() {
            true => plain::side(&self.view.position, self.record.seat_of(player)),
            false => number,
        };
        tr!("plain.player", side = side, name = name)
    }

    fn player_in(&self, seat: Seat) -> Phrase {
        self.player(self.record.player_in(seat))
    }

    /// As much of the position as `viewer` may see.
    pub(super) fn position(&self, viewer: Option<Player>) -> Phrase {
        let players = BySeat::from_fn(|seat| self.player_in(seat));
        plain::position(&self.record.position_for(viewer), &players, self.star)
    }

    pub(super) fn move_text(&self, mv: AnyMove) -> String {
        plain::move_text(&self.view.position, mv)
    }

    pub(super) fn announcement(&self, act: Act) -> Phrase {
        let player = self.player(act.by());
        match act {
            Act::Step(step) if step.mv == AnyMove::Pass => tr!("play.passed", name = player),
            Act::Step(step) if self.view.was_picked(step) => {
                tr!("chosen.pick", name = player).with("move", self.move_text(step.mv))
            }
            Act::Step(step) => {
                let plays =
                    tr!("plain.plays", player = player).with("move", self.move_text(step.mv));
                let void_row = self.view.void_row_by(step.mv);
                Phrase::list([plays].into_iter().chain(void_row), " ")
            }
            Act::Decision(Decision { choice, .. }) => self
                .view
                .announce_choice(choice)
                .with("name", player)
                .with("move", choice.word()),
        }
    }

    /// The instructions for this step of an opening, with the word to type for each choice.
    pub(super) fn instructions(&self) -> Phrase {
        let phase = self.record.phase();
        let mut lines = Vec::from_iter(self.view.instructions());
        if let Phase::Choose(choices) = &phase {
            lines.extend(choices.iter().map(|&choice| {
                joined![
                    format!("  {:<6} ", choice.word()),
                    self.view.describe_choice(choice).1
                ]
            }));
        }
        if let offers @ [_, ..] = phase.offers() {
            let names = offers
                .iter()
                .map(|&point| self.view.position.move_name(point.into()));
            lines.push(tr!("plain.offers", moves = Phrase::list(names, " ")));
        }
        Phrase::list(lines.into_iter().map(|line| joined![line, "\n"]), "")
    }

    pub(super) fn clocks(&self, clocks: &Clocks) -> Phrase {
        let display_time = |player| joined![self.player(player), ' ', clocks.display_time(player)];
        tr!(
            "plain.clocks",
            times = Phrase::list(Player::BOTH.map(display_time), ", ")
        )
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
            Some(_) if let Some(Ending::DoubleForfeit(_)) = self.record.ending() => {
                return tr!("result.double_forfeit");
            }
            Some(Outcome::Draw) if self.record.ending().is_some() => return tr!("draw.agreed"),
            Some(Outcome::Draw) if self.record.is_drawn_by_passes() => {
                return joined![tr!("draw.passed_out"), ' ', tr!("plain.draw")];
            }
            Some(Outcome::Draw) => return tr!("plain.draw"),
            Some(Outcome::Win(winner)) => winner,
        };
        let (winner, loser) = (self.player_in(winner), self.player_in(winner.other()));
        match self.record.ending() {
            None if self.record.stated_result_only().is_some() => {
                tr!("plain.stated_win", winner = winner)
            }
            None | Some(Ending::Agreement | Ending::DoubleForfeit(_)) => {
                tr!("plain.wins", winner = winner)
            }
            Some(Ending::Time(_)) => tr!("plain.out_of_time", winner = winner, loser = loser),
            Some(Ending::Resignation(_)) => tr!("plain.resigned", winner = winner, loser = loser),
            Some(Ending::Forfeit(..)) => tr!("plain.forfeited", winner = winner, loser = loser),
        }
    }

    pub(super) fn question(&self, player: Player) -> Phrase {
        let question = match self.record.phase() {
            Phase::Fill => tr!("plain.ask_card"),
            Phase::Choose(_) => tr!("plain.ask_choice"),
            _ => self.record.kind().profile().plain.question.clone(),
        };
        question.with("player", self.player(player))
    }

    pub(super) fn help(&self) -> Phrase {
        let rule = self.record.variant().rule().unwrap_or_default();
        let moves = self.record.kind().profile().plain.help.clone();
        joined![
            moves.with("rule", rule.explanation()),
            "\n",
            tr!("plain.help_commands"),
            "\n",
            tr!("plain.help_club"),
            if self.record.is_renju() {
                joined!["\n", tr!("plain.help_pass")]
            } else {
                Phrase::default()
            }
        ]
    }
}
