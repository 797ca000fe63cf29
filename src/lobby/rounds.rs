//! A tournament's games: a room for each board, and the result that comes back from it.

use std::time::Duration;

use super::room::{Audience, Room};
use super::{GroupId, GuestId, Lobby, Output, RoomId, ServerMessage};
use crate::formats::save;
use crate::group::Member;
use crate::group::tournament::{Board, GameResult, Pairing, Tournament};
use crate::referee::{ByPlayer, Participant, Player, Record};
use crate::text::tr;

/// The two who play at a board, unless one of them plays on a real one.
fn members_at(tournament: &Tournament, pairing: &Pairing) -> Option<ByPlayer<Member>> {
    let [opener, responder] = pairing
        .players
        .0
        .map(|entrant| tournament.entrants()[entrant].member.clone());
    Some(ByPlayer([opener?, responder?]))
}

impl Lobby {
    /// Opens the rooms of the round that has just been paired, and takes the players to them.
    pub(super) fn begin_round(&mut self, name: &str, now: Duration) {
        self.tournaments
            .entry(name.to_owned())
            .and_modify(|it| it.round_began = now);
        self.open_boards(name, |_| true, now);
        let mut called = Vec::new();
        for (&board, id) in &self.tournaments[name].boards {
            let room = &self.rooms[id];
            let connected = room
                .members()
                .filter_map(|it| self.connection_of(it).zip(room.seat_of(it)));
            called.extend(
                connected.map(|(guest, side)| (guest, board, side, self.is_free_for_a_game(guest))),
            );
        }
        // All arrivals are one change, or everybody would be sent the standings once for each.
        self.change_tournament(name, now, |tournament| {
            for &(_, board, side, is_free) in &called {
                if let Some(pairing) = tournament.pairing_mut(board) {
                    pairing.has_come[side] = is_free;
                }
            }
        });
        for (guest, board, _, is_free) in called {
            let it = &self.tournaments[name];
            let news = tr!(
                "contest.round_begins",
                round = board.round + 1,
                name = it.tournament.title,
                board = board.number + 1
            );
            if let Some(id) = it.boards.get(&board).filter(|_| is_free).cloned() {
                // A player who holds a seat is never refused.
                self.enter(guest, &id, true, now).ok();
            }
            self.outputs
                .push(Output::Tell(guest, ServerMessage::Notice(news)));
        }
        // Whoever is still at an old board has a bye or a game on a real one, as the standings say.
        for guest in self.entrants_elsewhere(name) {
            let room = self.guests[&guest]
                .room
                .as_ref()
                .and_then(|id| self.rooms.get(id));
            if room.is_some_and(|room| room.is_over() && room.tournament.is_some()) {
                self.enter_tournament(guest, name, now).ok();
            }
        }
    }

    /// Whether the guest can be called away without leaving anybody waiting.
    fn is_free_for_a_game(&self, guest: GuestId) -> bool {
        let it = &self.guests[&guest];
        let is_playing = |room: &Room| {
            room.player(guest).is_some()
                && !room.is_over()
                && !room.is_open()
                && room.computer().is_none()
        };
        !matches!(it.group, Some(GroupId::Party(_)))
            && !it
                .room
                .as_ref()
                .and_then(|id| self.rooms.get(id))
                .is_some_and(is_playing)
    }

    /// Deals a game for each undecided board that `is_due`, can be played here and has no room.
    fn open_boards(&mut self, name: &str, is_due: impl Fn(&Pairing) -> bool, now: Duration) {
        let it = &self.tournaments[name];
        let due = it
            .tournament
            .undecided()
            .filter(|(board, pairing)| is_due(pairing) && !it.boards.contains_key(board));
        let deal = |(board, pairing)| {
            let members = members_at(&it.tournament, pairing)?;
            Some((
                board,
                members,
                self.dealer.deal(
                    it.tournament.rules.options,
                    ByPlayer([Participant::Human; 2]),
                    Player::Opener,
                ),
            ))
        };
        let games = Vec::from_iter(due.filter_map(deal));
        // The tournament is stored first, so that a restart knows which rooms it lacks.
        self.change_tournament(name, now, |tournament| {
            for (board, _, record) in &games {
                tournament
                    .pairing_mut(*board)
                    .into_iter()
                    .for_each(|pairing| pairing.game_id = record.id.clone());
            }
        });
        for (board, members, record) in games {
            let id = self.free_room(RoomId::new(
                record.kind(),
                &format!("{name}-{}-{}", board.round + 1, board.number + 1),
            ));
            let mut room = Room::open(
                id.clone(),
                record.into(),
                ByPlayer(members.0.map(Some)),
                now,
            );
            room.mark_changed(Audience::EverybodyAndTheDisk);
            self.rooms.insert(id.clone(), room);
            self.link_room(&id, (name.to_owned(), board));
            self.in_room(&id, now, |_, _, _| ());
        }
    }

    fn link_room(&mut self, id: &RoomId, (name, board): (String, Board)) {
        self.tournaments
            .entry(name.clone())
            .and_modify(|it| _ = it.boards.insert(board, id.clone()));
        self.rooms
            .entry(id.clone())
            .and_modify(|room| room.tournament = Some((name, board)));
    }

    /// The tournament and the board for which `game` was dealt.
    pub(super) fn board_of(&self, game: &Record) -> Option<(String, Board)> {
        let mut boards = self
            .tournaments
            .iter()
            .flat_map(|(name, it)| it.tournament.boards().map(move |board| (name, board)));
        let (name, (board, _)) = boards
            .find(|(_, (_, pairing))| pairing.game_id.is_some() && pairing.game_id == game.id)?;
        Some((name.clone(), board))
    }

    /// After a restart, gives each tournament its rooms back. A crash may have left a room too many or too few.
    pub(super) fn restore_boards(&mut self) {
        let places = self
            .rooms
            .values()
            .filter_map(|room| Some((room.id().clone(), self.board_of(room.record())?)));
        for (id, (name, board)) in Vec::from_iter(places) {
            self.link_room(&id, (name.clone(), board));
            if self.tournaments[&name]
                .tournament
                .pairing(board)
                .is_some_and(|it| it.result.is_some())
            {
                self.call_off(&id, Duration::ZERO);
            }
        }
        let running = self
            .tournaments
            .values()
            .filter(|it| it.tournament.undecided().next().is_some());
        for name in Vec::from_iter(running.map(|it| it.room.name.clone())) {
            self.open_boards(&name, |pairing| pairing.game_id.is_some(), Duration::ZERO);
        }
    }

    /// Notes that the guest has come to their board, if the room is one.
    pub(super) fn note_arrival(
        &mut self,
        guest: GuestId,
        id: &RoomId,
        now: Duration,
    ) -> Option<()> {
        let room = self.rooms.get(id)?;
        let ((name, board), side) = room.tournament.clone().zip(room.player(guest))?;
        if self.tournament(&name).ok()?.pairing(board)?.has_come[side] {
            return None;
        }
        self.change_tournament(&name, now, |it| {
            it.pairing_mut(board)
                .map(|pairing| pairing.has_come[side] = true)
        })?
    }

    /// Keeps a game that has ended or was given up. A result that the organiser has entered stands.
    pub(super) fn record_game(
        &mut self,
        (name, board): (String, Board),
        game: Record,
        now: Duration,
    ) {
        self.tournaments
            .entry(name.clone())
            .and_modify(|it| _ = it.boards.remove(&board));
        let played = GameResult::of_game(&game);
        self.change_tournament(&name, now, |tournament| {
            let pairing = tournament.pairing_mut(board)?;
            pairing.game_id = None;
            pairing.save =
                (game.is_over() || game.has_work()).then(|| save::write(&game.into()).into());
            let result = played.filter(|_| pairing.result.is_none())?;
            tournament.set_result(board, result);
            Some(())
        });
    }

    /// Enters or corrects a result, and stops the game if it is still being played.
    pub(super) fn decide_board(
        &mut self,
        name: &str,
        board: Board,
        result: GameResult,
        now: Duration,
    ) {
        self.change_tournament(name, now, |it| it.set_result(board, result));
        if let Some(id) = self
            .tournaments
            .get(name)
            .and_then(|it| it.boards.get(&board))
        {
            self.call_off(&id.clone(), now);
        }
    }

    /// A player who leaves forfeits a game on the server in which they have not moved.
    pub(super) fn withdraw(
        &mut self,
        name: &str,
        entrant: Option<usize>,
        now: Duration,
    ) -> Option<()> {
        let (it, entrant) = self.tournaments.get(name).zip(entrant)?;
        let has_not_begun = |&(board, side): &(Board, Player)| {
            it.boards
                .get(&board)
                .is_some_and(|id| !self.rooms[id].record().has_acted(side))
        };
        let forfeit = it.tournament.board_of(entrant).filter(has_not_begun);
        self.change_tournament(name, now, |it| it.withdraw(entrant));
        forfeit.map(|(board, side)| {
            self.decide_board(name, board, GameResult::WinByForfeit(side.other()), now)
        })
    }

    /// Ends each wait for latecomers that is over.
    pub(super) fn tick_tournaments(&mut self, now: Duration) {
        let due = self
            .tournaments
            .values()
            .filter(|it| it.deadline().is_some_and(|due| due <= now));
        for name in Vec::from_iter(due.map(|it| it.room.name.clone())) {
            let it = &self.tournaments[&name];
            let forfeit = |(&board, id): (&Board, &RoomId)| {
                let (room, has_come) = (&self.rooms[id], it.tournament.pairing(board)?.has_come);
                // Somebody who came and went is absent only if the game waits for their first move.
                let is_missed = |side| room.is_away(side) && room.game.waiting_for() == Some(side);
                let is_absent = ByPlayer::from_fn(|side| {
                    !room.record().has_acted(side) && (!has_come[side] || is_missed(side))
                });
                Some((board, GameResult::of_absence(is_absent)?))
            };
            for (board, result) in Vec::from_iter(it.boards.iter().filter_map(forfeit)) {
                self.decide_board(&name, board, result, now);
            }
            self.change_tournament(&name, now, Tournament::end_wait);
        }
    }

    /// The guest's room, or all the rooms of their tournament's round.
    pub(super) fn rooms_around(&self, guest: GuestId) -> Vec<&RoomId> {
        let Some(it) = self.guests.get(&guest) else {
            return Vec::new();
        };
        let at_board = it
            .room
            .as_ref()
            .and_then(|id| self.rooms.get(id)?.tournament.as_ref());
        let name = at_board
            .map(|(name, _)| name.clone())
            .or_else(|| self.tournament_of(guest).ok());
        match name.and_then(|name| self.tournaments.get(&name)) {
            Some(tournament) => tournament.boards.values().collect(),
            None => it.room.iter().collect(),
        }
    }
}
