//! The lobby's tournaments: making one, entering it, and what its organiser asks.

use std::collections::BTreeMap;
use std::time::Duration;

use super::group_room::{GroupRoom, unused_name};
use super::{GroupId, GuestId, Lobby, MAX_ROOMS, Output, RoomId, ServerMessage, validate_name};
use crate::group::Member;
use crate::group::tournament::{
    Board, Command, Export, NotPaired, OrganiserCommand, Rules, Tournament,
};
use crate::store::Group;
use crate::text::{Language, Phrase, tr};

const MAX_TOURNAMENTS: usize = 500;
const MAX_OF_AN_ORGANISER: usize = 20;

pub(super) struct TournamentRoom {
    pub(super) room: GroupRoom,
    pub(super) tournament: Tournament,
    /// The room of each game that is being played.
    pub(super) boards: BTreeMap<Board, RoomId>,
    /// When the latest round was paired, or the server was started.
    pub(super) round_began: Duration,
    /// The rules that the next round would break, from the organiser's latest try to pair it.
    breaches: Vec<Phrase>,
}

impl TournamentRoom {
    /// When those who have not come to their boards forfeit.
    pub(super) fn deadline(&self) -> Option<Duration> {
        let minutes = self.tournament.rules.wait_minutes;
        let is_waiting = minutes > 0
            && !self.boards.is_empty()
            && !self.tournament.rounds().last()?.is_wait_over;
        is_waiting.then(|| self.round_began + Duration::from_mins(minutes.into()))
    }
}

impl Lobby {
    pub(super) fn restore_tournament(&mut self, room: GroupRoom, tournament: Tournament) {
        let name = room.name.clone();
        self.tournaments.insert(
            name,
            TournamentRoom {
                room,
                tournament,
                boards: BTreeMap::new(),
                round_began: Duration::ZERO,
                breaches: Vec::new(),
            },
        );
    }

    pub(super) fn open_tournament(
        &mut self,
        guest: GuestId,
        typed: &str,
        rules: Rules,
        now: Duration,
    ) -> Result<(), Phrase> {
        let organiser = self.guests[&guest].member.clone();
        let own = self
            .tournaments
            .values()
            .filter(|it| it.tournament.organiser.key == organiser.key);
        match own.count() {
            _ if organiser.key.is_none() => return Err(tr!("contest.needs_key")),
            _ if !rules.are_valid() => return Err(tr!("table.not_here")),
            _ if self.tournaments.len() >= MAX_TOURNAMENTS => {
                return Err(tr!("lobby.too_many_rooms", count = MAX_TOURNAMENTS));
            }
            MAX_OF_AN_ORGANISER.. => {
                return Err(tr!("contest.too_many", count = MAX_OF_AN_ORGANISER));
            }
            _ => {}
        }
        let title = validate_name(typed)?;
        let name = unused_name(title, |name| self.tournaments.contains_key(name));
        self.restore_tournament(
            GroupRoom::new(self.dealer.new_id(), name.clone(), 0),
            Tournament::new(title.to_owned(), organiser, rules),
        );
        self.change_tournament(&name, now, |_| ());
        self.enter_tournament(guest, &name, now)
    }

    pub(super) fn enter_tournament(
        &mut self,
        guest: GuestId,
        name: &str,
        now: Duration,
    ) -> Result<(), Phrase> {
        let name = name.to_lowercase();
        self.tournament(&name)?;
        self.move_to_group(guest, GroupId::Tournament(name.clone()), now);
        if let Some(TournamentRoom {
            room,
            tournament,
            breaches,
            ..
        }) = self.tournaments.get_mut(&name)
        {
            room.present.insert(guest);
            let view = tournament.view(
                &tournament.table(&name),
                &self.guests[&guest].member,
                breaches,
            );
            self.outputs
                .push(Output::Tell(guest, ServerMessage::EnteredTournament(view)));
        }
        Ok(())
    }

    pub(super) fn tournament(&self, name: &str) -> Result<&Tournament, Phrase> {
        Ok(&self
            .tournaments
            .get(name)
            .ok_or(tr!("contest.closed"))?
            .tournament)
    }

    /// The name of the tournament whose standings the guest is looking at.
    pub(super) fn tournament_of(&self, guest: GuestId) -> Result<String, Phrase> {
        match &self.guests[&guest].group {
            Some(GroupId::Tournament(name)) => Ok(name.clone()),
            _ => Err(tr!("contest.closed")),
        }
    }

    /// The name and the text of one of a tournament's files. Anybody may have them.
    pub(crate) fn export(
        &self,
        name: &str,
        what: Export,
        language: Language,
    ) -> Result<(String, String), Phrase> {
        let name = name.to_lowercase();
        Ok(self.tournament(&name)?.export(&name, what, language))
    }

    /// Runs `change` on a tournament, and then stores it and sends its views.
    pub(super) fn change_tournament<T>(
        &mut self,
        name: &str,
        now: Duration,
        change: impl FnOnce(&mut Tournament) -> T,
    ) -> Option<T> {
        let it = self.tournaments.get_mut(name)?;
        let was_finished = it.tournament.is_finished();
        let result = change(&mut it.tournament);
        let has_ended = it.tournament.is_finished() && !was_finished;
        it.breaches.clear();
        self.outputs
            .push(it.room.write(Group::Tournament(it.tournament.clone())));
        self.publish_tournament(name);
        if has_ended {
            let news = self.tournaments[name].tournament.table(name).headline();
            for guest in self.entrants_elsewhere(name) {
                self.outputs
                    .push(Output::Tell(guest, ServerMessage::Notice(news.clone())));
            }
        }
        self.schedule_listing(now);
        Some(result)
    }

    /// The entrants who are connected, and are not looking at the standings.
    pub(super) fn entrants_elsewhere(&self, name: &str) -> Vec<GuestId> {
        let it = &self.tournaments[name];
        let connected = it
            .tournament
            .entrants()
            .iter()
            .filter_map(|entrant| self.connection_of(entrant.member.as_ref()?));
        connected
            .filter(|guest| !it.room.present.contains(guest))
            .collect()
    }

    fn publish_tournament(&mut self, name: &str) {
        let Some(it) = self
            .tournaments
            .get(name)
            .filter(|it| !it.room.present.is_empty())
        else {
            return;
        };
        let table = it.tournament.table(name);
        let view = |guest| {
            it.tournament
                .view(&table, &self.guests[guest].member, &it.breaches)
        };
        self.outputs.extend(
            it.room
                .present
                .iter()
                .map(|guest| Output::Tell(*guest, ServerMessage::Tournament(view(guest)))),
        );
    }

    pub(super) fn rename_in_tournaments(&mut self, member: &Member, now: Duration) {
        let changed = self
            .tournaments
            .values_mut()
            .filter_map(|it| it.tournament.rename(member).then(|| it.room.name.clone()));
        for name in Vec::from_iter(changed) {
            self.change_tournament(&name, now, |_| ());
        }
    }

    pub(super) fn handle_tournament(
        &mut self,
        guest: GuestId,
        command: Command,
        now: Duration,
    ) -> Result<(), Phrase> {
        let (name, member) = (
            self.tournament_of(guest)?,
            self.guests[&guest].member.clone(),
        );
        let tournament = self.tournament(&name)?;
        match command {
            Command::Join => self
                .change_tournament(&name, now, |it| it.enter(member.name.clone(), Some(member)))
                .unwrap_or(Ok(())),
            Command::JoinAs(typed) => {
                self.rename(guest, &typed, now)?;
                self.handle_tournament(guest, Command::Join, now)
            }
            Command::Withdraw => {
                self.withdraw(&name, tournament.index_of(&member), now);
                Ok(())
            }
            Command::GoTo(board) => {
                let room = self.tournaments[&name]
                    .boards
                    .get(&board)
                    .ok_or(tr!("lobby.closed"))?;
                self.enter(guest, &room.clone(), false, now)
            }
            Command::Organiser(command) if tournament.organiser.is(&member) => {
                self.organise(&name, command, now)
            }
            Command::Organiser(_) => Err(tr!("contest.only_organiser")),
        }
    }

    fn organise(
        &mut self,
        name: &str,
        command: OrganiserCommand,
        now: Duration,
    ) -> Result<(), Phrase> {
        use OrganiserCommand::*;
        match command {
            Enter(typed) => {
                let entrant = validate_name(&typed)?.to_owned();
                self.change_tournament(name, now, |it| it.enter(entrant, None))
                    .transpose()?;
            }
            Withdraw(entrant) => {
                _ = self.withdraw(name, self.tournament(name)?.index_of_name(&entrant), now)
            }
            Pair | PairAnyway => self.pair(name, command == PairAnyway, now)?,
            SetResult(board, result) => self.decide_board(name, board, result, now),
            Finish => _ = self.change_tournament(name, now, Tournament::cut_short),
            Delete => self.delete_tournament(name, now),
        }
        Ok(())
    }

    fn pair(&mut self, name: &str, at_any_cost: bool, now: Duration) -> Result<(), Phrase> {
        if self.rooms.len() >= MAX_ROOMS {
            return Err(tr!("lobby.too_many_rooms", count = MAX_ROOMS));
        }
        let it = self
            .tournaments
            .get_mut(name)
            .ok_or(tr!("contest.closed"))?;
        let game = it.tournament.rules.options.variant.game();
        it.tournament
            .seed_by(|entrant| self.ladder.seeding(game, entrant.member.as_ref()));
        match it.tournament.pair(at_any_cost) {
            Ok(()) => self.begin_round(name, now),
            Err(NotPaired::Refused(why)) => return Err(why),
            Err(NotPaired::Breaches(breaches)) => {
                it.breaches = breaches;
                self.publish_tournament(name);
            }
        }
        Ok(())
    }

    fn delete_tournament(&mut self, name: &str, now: Duration) {
        let Some(TournamentRoom { room, boards, .. }) = self.tournaments.remove(name) else {
            return;
        };
        for id in boards.values() {
            self.call_off(id, now);
        }
        self.outputs.push(room.delete());
        for guest in room.present {
            self.guests.entry(guest).and_modify(|it| it.group = None);
            self.outputs.push(Output::Tell(
                guest,
                ServerMessage::Closed(tr!("contest.deleted")),
            ));
        }
        self.schedule_listing(now);
    }
}
