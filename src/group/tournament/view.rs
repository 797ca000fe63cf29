//! What a tournament's screens show and offer.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Board, GameResult, Pairing, Rules, Standing, Status, System, Tournament};
use crate::group::{Member, Offer};
use crate::referee::{ByPlayer, Player};
use crate::text::{Phrase, joined, tr};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) enum Command {
    Join,
    /// Takes another name on the server, and joins under that.
    JoinAs(String),
    Withdraw,
    /// Goes to a board, to play if it is one's own and otherwise to watch.
    GoTo(Board),
    Organiser(OrganiserCommand),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) enum OrganiserCommand {
    /// Enters somebody who plays on a real board, or brings back the entrant of this name.
    Enter(String),
    Withdraw(String),
    Pair,
    /// Pairs the round although no pairing keeps every rule.
    PairAnyway,
    SetResult(Board, GameResult),
    /// Makes this round the last.
    Finish,
    Delete,
}

impl From<OrganiserCommand> for Command {
    fn from(command: OrganiserCommand) -> Self {
        Self::Organiser(command)
    }
}

/// What everybody sees.
#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Table {
    /// What it is found by.
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) organiser: String,
    pub(crate) rules: Rules,
    pub(crate) planned_rounds: usize,
    pub(crate) is_finished: bool,
    progress: Phrase,
    may_be_extended: bool,
    /// Each entrant's name, and whether they are still playing.
    entrants: Vec<(String, bool)>,
    pub(crate) standings: Vec<Standing>,
    /// The boards of each round, and the name of whoever has its bye.
    pub(crate) rounds: Vec<(Vec<BoardRow>, Option<String>)>,
}

#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct BoardRow {
    pub(crate) board: Board,
    pub(crate) names: ByPlayer<String>,
    pub(crate) result: Option<GameResult>,
    /// It is being played on the server.
    pub(crate) is_live: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct View {
    pub(crate) table: Arc<Table>,
    pub(crate) is_organiser: bool,
    /// The viewer's index among the entrants.
    own: Option<usize>,
    /// The rules that the next round would break, once the organiser has tried to pair it.
    pub(crate) breaches: Vec<Phrase>,
}

impl Tournament {
    pub(crate) fn names_at(&self, pairing: &Pairing) -> ByPlayer<String> {
        pairing
            .players
            .map(|&entrant| self.entrants[entrant].name.clone())
    }

    /// The result at `board`, if it has one.
    pub(crate) fn result_in_words(&self, board: Board) -> Option<Phrase> {
        let pairing = self.pairing(board)?;
        Some(pairing.result?.in_words(&self.names_at(pairing)))
    }

    /// How far the tournament has got.
    pub(crate) fn progress(&self) -> Phrase {
        let round = match self.undecided().count() {
            _ if self.rounds.is_empty() => {
                return tr!("contest.entered", count = self.entrants.len());
            }
            _ if self.is_finished() => return tr!("contest.is_over"),
            0 => tr!("contest.round_over"),
            count => tr!("contest.round_under_way", count = count),
        };
        round
            .with("round", self.rounds.len())
            .with("rounds", self.planned_rounds())
    }

    pub(crate) fn table(&self, name: &str) -> Arc<Table> {
        let name_of = |&entrant: &usize| self.entrants[entrant].name.clone();
        let mut rounds = Vec::from_iter(
            self.rounds
                .iter()
                .map(|round| (Vec::new(), round.bye.as_ref().map(name_of))),
        );
        for (board, pairing) in self.boards() {
            let is_live = pairing.result.is_none() && pairing.game_id.is_some();
            rounds[board.round].0.push(BoardRow {
                board,
                names: self.names_at(pairing),
                result: pairing.result,
                is_live,
            });
        }
        Arc::new(Table {
            name: name.to_owned(),
            title: self.title.clone(),
            organiser: self.organiser.name.clone(),
            rules: self.rules,
            planned_rounds: self.planned_rounds(),
            is_finished: self.is_finished(),
            progress: self.progress(),
            may_be_extended: self.may_be_extended(),
            entrants: self
                .entrants
                .iter()
                .map(|it| (it.name.clone(), it.status == Status::Playing))
                .collect(),
            standings: self.standings(),
            rounds,
        })
    }

    pub(crate) fn view(&self, table: &Arc<Table>, viewer: &Member, breaches: &[Phrase]) -> View {
        let is_organiser = self.organiser.is(viewer);
        View {
            table: Arc::clone(table),
            is_organiser,
            own: self.index_of(viewer),
            breaches: breaches.iter().filter(|_| is_organiser).cloned().collect(),
        }
    }
}

impl GameResult {
    pub(crate) fn in_words(self, names: &ByPlayer<String>) -> Phrase {
        let words = match self {
            Self::Win(winner) => tr!("contest.wins", name = names[winner]),
            Self::Draw => tr!("contest.drawn"),
            Self::WinByForfeit(winner) => tr!("contest.did_not_come", name = names[winner.other()]),
            Self::DoubleForfeit => tr!("contest.neither_came"),
        };
        joined![self.score(), "  ", words]
    }

    /// As on a score sheet, with `+` and `-` for a forfeit.
    pub(crate) fn score(self) -> &'static str {
        match self {
            Self::Win(Player::Opener) => "1-0",
            Self::Win(Player::Responder) => "0-1",
            Self::Draw => "½-½",
            Self::WinByForfeit(Player::Opener) => "+/-",
            Self::WinByForfeit(Player::Responder) => "-/+",
            Self::DoubleForfeit => "-/-",
        }
    }
}

impl BoardRow {
    /// The result. Without one, it shows whether the game is played here or the organiser must enter it.
    pub(crate) fn score(&self) -> &'static str {
        self.result
            .map_or(if self.is_live { "•••" } else { "?" }, GameResult::score)
    }

    /// Each result that the organiser can enter.
    fn results(&self) -> [Offer<Command>; 6] {
        GameResult::ALL.map(|result| {
            Offer::new(
                result.in_words(&self.names),
                OrganiserCommand::SetResult(self.board, result).into(),
            )
            .asking(self.is_live.then_some(tr!("contest.ask_stop_game")))
        })
    }
}

impl Table {
    pub(crate) fn name_of(&self, standing: &Standing) -> &str {
        &self.entrants[standing.entrant].0
    }

    pub(crate) fn is_playing(&self, standing: &Standing) -> bool {
        self.entrants[standing.entrant].1
    }

    /// The short and the full name of each tie-break.
    pub(crate) fn tie_breaks(&self) -> [(&'static str, Phrase); 2] {
        let sonneborn_berger = ("SB", tr!("contest.sonneborn_berger"));
        match self.rules.system {
            System::Swiss { .. } => [("BH", tr!("contest.buchholz")), sonneborn_berger],
            System::RoundRobin { .. } => [sonneborn_berger, ("DE", tr!("contest.direct"))],
        }
    }

    fn undecided(&self) -> impl Iterator<Item = &BoardRow> {
        self.rounds
            .iter()
            .flat_map(|(boards, _)| boards)
            .filter(|row| row.result.is_none())
    }

    /// The number of the round that has games without a result, counting from 1. It is 0 if none has.
    pub(crate) fn round_under_way(&self) -> usize {
        self.undecided().next().map_or(0, |row| row.board.round + 1)
    }

    pub(crate) fn headline(&self) -> Phrase {
        let winners = Vec::from_iter(
            self.standings
                .iter()
                .filter(|it| it.place == 1)
                .map(|it| self.name_of(it)),
        );
        match self.is_finished {
            true => tr!(
                "contest.won_by",
                count = winners.len(),
                names = Phrase::list(winners, ", ")
            ),
            false => self.progress.clone(),
        }
    }
}

impl View {
    pub(crate) fn is_own(&self, standing: &Standing) -> bool {
        self.own == Some(standing.entrant)
    }

    pub(crate) fn may_enter_others(&self) -> bool {
        self.is_organiser && !self.table.is_finished
    }

    pub(crate) fn plays_at(&self, row: &BoardRow) -> bool {
        self.own
            .is_some_and(|own| row.names.0.contains(&self.table.entrants[own].0))
    }

    fn is_entered(&self) -> bool {
        self.own.is_some_and(|own| self.table.entrants[own].1)
    }

    /// What the viewer is waiting for, or should know.
    pub(crate) fn detail(&self) -> Phrase {
        let table = &*self.table;
        let own_name = self.own.map(|own| &table.entrants[own].0);
        let has_bye = own_name.is_some()
            && table
                .rounds
                .last()
                .is_some_and(|(_, bye)| bye.as_ref() == own_name);
        match table.undecided().find(|row| self.plays_at(row)) {
            _ if !self.breaches.is_empty() => Phrase::list(
                [tr!("contest.no_pairing")]
                    .iter()
                    .chain(self.breaches.iter().take(3)),
                " ",
            ),
            Some(row) if !row.is_live => tr!(
                "contest.your_real_board",
                board = row.board.number + 1,
                one = row.names.0[0],
                other = row.names.0[1]
            ),
            Some(row) => tr!(
                "contest.your_board",
                board = row.board.number + 1,
                one = row.names.0[0],
                other = row.names.0[1]
            ),
            None if table.is_finished => Phrase::default(),
            None if has_bye && table.undecided().next().is_some() => tr!("contest.your_bye"),
            None if self.is_entered() && !self.is_organiser => {
                tr!("contest.wait_for_round", name = table.organiser)
            }
            None if self.own.is_some() && !self.is_entered() => tr!("contest.you_withdrew"),
            None if self.is_organiser && table.rounds.is_empty() => tr!("contest.start_when_ready"),
            None => Phrase::default(),
        }
    }

    /// What the viewer most likely wants next.
    pub(crate) fn next_step(&self) -> Option<Offer<Command>> {
        let table = &*self.table;
        let own_board = table
            .undecided()
            .find(|row| row.is_live && self.plays_at(row));
        let may_pair = self.is_organiser && table.undecided().next().is_none();
        Some(match own_board {
            Some(row) => Offer::new(tr!("contest.to_board"), Command::GoTo(row.board)),
            None if !self.breaches.is_empty() => Offer::new(
                tr!("contest.pair_anyway"),
                OrganiserCommand::PairAnyway.into(),
            ),
            None if table.is_finished => return None,
            None if may_pair => Offer::new(
                tr!("contest.pair", round = table.rounds.len() + 1),
                OrganiserCommand::Pair.into(),
            ),
            None if self.is_organiser || self.is_entered() => return None,
            None => Offer::new(tr!("contest.join"), Command::Join),
        })
    }

    /// Everything else that the viewer may do without typing anything.
    pub(crate) fn offers(&self) -> Vec<Offer<Command>> {
        use OrganiserCommand::{Delete, Finish, Pair};
        let (table, is_open) = (&*self.table, !self.table.is_finished);
        let may_finish = (1..table.planned_rounds).contains(&table.rounds.len());
        let offers = [
            (
                self.is_organiser && is_open && !self.is_entered(),
                Offer::new(tr!("party.play_too"), Command::Join),
            ),
            (
                is_open && self.is_entered(),
                Offer::new(tr!("contest.withdraw"), Command::Withdraw)
                    .asking(tr!("contest.ask_withdraw")),
            ),
            (
                self.is_organiser && may_finish,
                Offer::new(tr!("contest.finish"), Finish.into()),
            ),
            (
                self.is_organiser && !is_open && table.may_be_extended,
                Offer::new(tr!("contest.one_more"), Pair.into())
                    .asking(tr!("contest.ask_one_more")),
            ),
            (
                self.is_organiser,
                Offer::new(tr!("contest.delete"), Delete.into()).asking(tr!("contest.ask_delete")),
            ),
        ];
        offers
            .into_iter()
            .filter_map(|(applies, offer)| applies.then_some(offer))
            .collect()
    }

    /// What the viewer may do at one board: go there, and as the organiser, enter its result.
    pub(crate) fn offers_at(&self, row: &BoardRow) -> Vec<Offer<Command>> {
        let label = if self.plays_at(row) {
            tr!("contest.to_board")
        } else {
            tr!("web.watch")
        };
        let visit = row
            .is_live
            .then(|| Offer::new(label, Command::GoTo(row.board)));
        visit
            .into_iter()
            .chain(
                self.is_organiser
                    .then(|| row.results())
                    .into_iter()
                    .flatten(),
            )
            .collect()
    }

    /// The organiser's offer to withdraw an entrant, or to bring them back.
    pub(crate) fn offer_about(&self, standing: &Standing) -> Option<Offer<Command>> {
        let name = self.table.name_of(standing).to_owned();
        let offer = match self.table.is_playing(standing) {
            true => Offer::new(
                tr!("contest.withdraw"),
                OrganiserCommand::Withdraw(name.clone()).into(),
            )
            .asking(tr!("contest.ask_withdraw_name", name = name)),
            false => Offer::new(
                tr!("contest.bring_back"),
                OrganiserCommand::Enter(name).into(),
            ),
        };
        (self.is_organiser && !self.table.is_finished).then_some(offer)
    }
}
