//! What each person at a party is shown, and the words that every front end says about it.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::players::{Player, Who};
use super::{Cells, Command, HostCommand, Party, PartyCard, Pattern, Rules, Stage};
use crate::games::bingo::CardDraft;
use crate::group::{Member, Offer, Setting};
use crate::text::{Phrase, tr};

/// What everybody sees. The only cards in it are those that have won.
#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Hall {
    pub(crate) rules: Rules,
    pub(crate) round: u32,
    pub(crate) stage: Stage,
    pub(crate) pattern: Pattern,
    pub(crate) is_paused: bool,
    pub(crate) calls: Vec<u8>,
    /// The name of the player who calls next, if they call in turn.
    pub(crate) turn: Option<String>,
    /// In the order of their turns, or the nearest to a win first. Between rounds, the highest score is first.
    pub(crate) players: Vec<Row>,
    pub(crate) winners: Vec<Winner>,
}

#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) score: u32,
    /// It goes by the player's marks, so that it does not tell them of a Bingo that they have missed.
    pub(crate) to_go: Option<u32>,
    pub(crate) is_away: bool,
    pub(crate) is_writing: bool,
}

#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Winner {
    pub(crate) name: String,
    pub(crate) card: PartyCard,
}

/// What only one player sees.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Hand {
    pub(crate) name: String,
    pub(crate) card: Option<PartyCard>,
    pub(crate) draft: CardDraft,
    pub(crate) marks: Cells,
    pub(crate) is_automatic: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct View {
    /// The party's name in the lobby. One on the host's own machine has none.
    pub(crate) name: String,
    pub(crate) hall: Arc<Hall>,
    pub(crate) is_host: bool,
    pub(crate) hand: Option<Hand>,
}

impl Party {
    pub(crate) fn hall(&self) -> Arc<Hall> {
        let is_calling = self.stage == Stage::Calling;
        let row = |player: &Player| {
            let is_person = matches!(player.who, Who::Person(_));
            let covered = self
                .marks_of(player)
                .zip(player.card)
                .filter(|_| is_calling && (is_person || player.is_computer()));
            Row {
                name: player.name.clone(),
                score: player.score,
                to_go: covered
                    .map(|(marks, card)| self.pattern.to_go(marks & card.called(&self.calls))),
                is_away: player.is_away() && self.stage != Stage::Ended,
                is_writing: self.stage == Stage::Writing && player.is_writing(),
            }
        };
        let winner = |player: &Player| {
            Some(Winner {
                name: player.name.clone(),
                card: player.card.filter(|_| player.has_won)?,
            })
        };
        let mut players = Vec::from_iter(self.players.iter().map(row));
        let caller = self
            .players
            .get(self.turn)
            .filter(|_| is_calling && !self.rules.has_caller());
        if caller.is_none() {
            players.sort_by_key(|row| (row.to_go.unwrap_or(u32::MAX), Reverse(row.score)));
        }
        Arc::new(Hall {
            rules: self.rules,
            round: self.round,
            stage: self.stage,
            pattern: self.pattern,
            is_paused: self.is_paused,
            calls: self.calls.clone(),
            turn: caller.map(|player| player.name.clone()),
            players,
            winners: self.players.iter().filter_map(winner).collect(),
        })
    }

    pub(crate) fn view(&self, name: &str, hall: &Arc<Hall>, viewer: &Member) -> View {
        let hand = |player: &Player| Hand {
            name: player.name.clone(),
            card: player.card,
            draft: player.draft,
            marks: self.marks_of(player).unwrap_or(0),
            is_automatic: self.is_marked_automatically(player),
        };
        View {
            name: name.to_owned(),
            hall: Arc::clone(hall),
            is_host: self.host.is(viewer),
            hand: self.index_of(viewer).map(|own| hand(&self.players[own])),
        }
    }
}

impl Hall {
    pub(crate) fn subtitle(&self) -> Phrase {
        match self.stage {
            Stage::Gathering | Stage::Ended => self.rules.label(),
            _ => tr!("party.round", round = self.round, pattern = self.pattern),
        }
    }

    /// Whether there has been a call, a turn, a win or a new round since `earlier`.
    pub(crate) fn has_moved_on_from(&self, earlier: &Self) -> bool {
        let moment = |hall: &Self| (hall.round, hall.stage, hall.calls.len(), hall.winners.len());
        moment(self) != moment(earlier) || self.turn != earlier.turn
    }

    /// Who has won the most rounds, once the party is over.
    pub(crate) fn champions(&self) -> Option<Phrase> {
        let best = self
            .players
            .first()
            .filter(|it| self.stage == Stage::Ended && it.score > 0)?;
        let names = self
            .players
            .iter()
            .filter(|it| it.score == best.score)
            .map(|it| &it.name);
        Some(tr!("party.most_wins", names = Phrase::list(names, ", ")))
    }

    /// The cells of a winner's card that make the pattern.
    pub(crate) fn winning_cells(&self, winner: &Winner) -> Cells {
        self.pattern.nearest(winner.card.called(&self.calls))
    }
}

impl Row {
    /// How near the player is, or why that cannot be said.
    pub(crate) fn progress(&self) -> Phrase {
        match self.to_go {
            _ if self.is_away => tr!("party.away"),
            _ if self.is_writing => tr!("party.is_writing"),
            Some(count) => tr!("party.to_go", count = count),
            None => Phrase::default(),
        }
    }
}

impl View {
    pub(crate) fn is_me(&self, name: &str) -> bool {
        self.hand.as_ref().is_some_and(|hand| hand.name == name)
    }

    pub(crate) fn card(&self) -> Option<(PartyCard, Cells)> {
        self.hand
            .as_ref()
            .and_then(|hand| Some((hand.card?, hand.marks)))
    }

    pub(crate) fn draft(&self) -> CardDraft {
        self.hand
            .as_ref()
            .map(|hand| hand.draft)
            .unwrap_or_default()
    }

    pub(crate) fn is_own_turn(&self) -> bool {
        !self.hall.is_paused && self.hall.turn.as_ref().is_some_and(|name| self.is_me(name))
    }

    pub(crate) fn has_won(&self) -> bool {
        self.hall
            .winners
            .iter()
            .any(|winner| self.is_me(&winner.name))
    }

    pub(crate) fn is_writing(&self) -> bool {
        self.hall.stage == Stage::Writing && self.hand.is_some() && self.card().is_none()
    }

    pub(crate) fn may_claim(&self) -> bool {
        self.card().is_some()
            && self.hand.as_ref().is_some_and(|hand| !hand.is_automatic)
            && !self.has_won()
    }

    pub(crate) fn may_check_cards(&self) -> bool {
        self.is_host
            && self.hall.rules.has_caller()
            && matches!(self.hall.stage, Stage::Calling | Stage::Won)
    }

    pub(crate) fn may_join(&self) -> bool {
        self.hand.is_none() && self.hall.stage != Stage::Ended
    }

    /// What choosing `number` on one's own card does.
    pub(crate) fn command_for(&self, number: u8) -> Command {
        if self.hall.rules.has_caller() {
            Command::Mark(number)
        } else {
            Command::Call(number)
        }
    }

    pub(crate) fn headline(&self) -> Phrase {
        let hall = &*self.hall;
        let winners = || Phrase::list(hall.winners.iter().map(|winner| &winner.name), ", ");
        match (hall.stage, &hall.turn, hall.calls.last()) {
            (Stage::Gathering, ..) if hall.players.is_empty() => tr!("party.nobody_joined"),
            (Stage::Gathering, ..) => tr!("party.joined", count = hall.players.len()),
            (Stage::Ended, ..) => tr!("party.is_over"),
            (Stage::Writing, ..) if self.is_writing() => tr!("web.write_card"),
            (Stage::Writing, ..) => tr!("party.being_written"),
            (Stage::Won, ..) if self.has_won() && hall.winners.len() == 1 => tr!("party.you_win"),
            (Stage::Won, ..) => tr!("party.wins", count = hall.winners.len(), names = winners()),
            (Stage::Calling, ..) if hall.is_paused => tr!("party.paused"),
            (Stage::Calling, ..) if self.is_own_turn() => tr!("party.your_call"),
            (Stage::Calling, Some(name), _) => tr!("party.to_call", name = name),
            (Stage::Calling, None, Some(&number)) => {
                tr!("party.called", number = hall.rules.call_name(number))
            }
            (Stage::Calling, None, None) => tr!("party.get_ready"),
        }
    }

    /// What the host most likely wants next. `None` for everybody else, and while the party runs by itself.
    pub(crate) fn next_step(&self) -> Option<Offer<Command>> {
        use HostCommand::*;
        let (label, command) = match self.hall.stage {
            _ if !self.is_host => return None,
            Stage::Ended => return None,
            Stage::Gathering => (tr!("setup.start"), Deal),
            Stage::Writing => (tr!("party.begin_now"), Begin),
            Stage::Calling if self.hall.is_paused => (tr!("party.resume"), Pause(false)),
            Stage::Calling if self.hall.rules.is_timed() => (tr!("action.pause"), Pause(true)),
            Stage::Calling => (tr!("party.draw"), Draw),
            Stage::Won => (tr!("party.next_round"), Deal),
        };
        Some(Offer::new(label, command.into()))
    }

    /// Everything else that the viewer may do without typing anything.
    pub(crate) fn offers(&self) -> Vec<Offer<Command>> {
        use HostCommand::*;
        let (hall, mut offers) = (&*self.hall, Vec::new());
        if hall.stage == Stage::Ended {
            return offers;
        }
        if let Some(hand) = self.hand.as_ref().filter(|_| hall.rules.has_caller()) {
            let label = if hand.is_automatic {
                tr!("party.mark_myself")
            } else {
                tr!("party.mark_for_me")
            };
            offers.push(Offer::new(label, Command::MarkForMe(!hand.is_automatic)));
        }
        if self.is_host {
            let is_under_way = matches!(hall.stage, Stage::Writing | Stage::Calling);
            let harder = hall
                .rules
                .harder_than(hall.pattern)
                .into_iter()
                .filter(|_| hall.stage == Stage::Won);
            offers.extend(harder.map(|pattern| {
                Offer::new(
                    tr!("party.go_on_to", pattern = pattern),
                    GoOn(pattern).into(),
                )
            }));
            offers.extend(
                hall.turn
                    .as_ref()
                    .map(|name| Offer::new(tr!("party.skip", name = name), Skip.into())),
            );
            offers.push(Offer::new(tr!("party.add_computer"), AddComputer.into()));
            let gather = Offer::new(tr!("party.change_game"), Gather.into())
                .asking(is_under_way.then_some(tr!("party.ask_stop_round")));
            offers.extend((hall.stage != Stage::Gathering).then_some(gather));
            offers.push(Offer::new(tr!("party.end"), End.into()).asking(tr!("party.ask_end")));
        }
        offers.extend(
            self.hand.as_ref().map(|_| {
                Offer::new(tr!("party.quit"), Command::Quit).asking(tr!("party.ask_quit"))
            }),
        );
        offers
    }

    /// The host's offers to take a card away, one for each player.
    pub(crate) fn removals(&self) -> impl Iterator<Item = Offer<Command>> {
        let removal = |Row { name, .. }: &Row| {
            Offer::new(
                tr!("party.remove_name", name = name),
                HostCommand::Remove(name.clone()).into(),
            )
            .asking(tr!("party.ask_remove", name = name))
        };
        self.hall
            .players
            .iter()
            .filter(|_| self.is_host && self.hall.stage != Stage::Ended)
            .map(removal)
    }

    /// The rules that the host may change now. The pace of the calls can be changed in mid-round.
    pub(crate) fn settings(&self) -> Vec<Setting<Rules>> {
        let mut settings = self.hall.rules.settings();
        settings.retain(|setting| match self.hall.stage {
            Stage::Gathering => self.is_host,
            Stage::Ended => false,
            _ => self.is_host && setting.name == "calls",
        });
        settings
    }
}
