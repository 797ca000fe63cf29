//! A game being played.

use std::time::Duration;

use super::{
    ByPlayer, Clocks, Command, Ending, GameView, Identity, MatchEvent, OpeningRule, Participant,
    Player, Record, Refusal, Situation, TurnState,
};
use crate::games::bingo::Card;
use crate::games::gomoku::Gomoku;
use crate::games::{AnyMove, IllegalMove, Point};

/// A record, with the clocks and offers of a game in progress. Each `now` is a reading of one
/// monotonic clock, which may start at any value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Match {
    record: Record,
    turn: TurnState,
    /// When the clock of the present turn last started. `None` while the game is paused.
    timed_since: Option<Duration>,
    /// Nobody may act until [`Self::place_opening`] has been called.
    awaits_opening: bool,
    /// The id and players of the new game that starts if somebody undoes a move of a finished one.
    /// The finished game is already in the statistics, so it stays unchanged.
    after_undo: Option<(Identity, ByPlayer<Participant>)>,
}

impl Match {
    pub(crate) fn begin(record: Record, now: Duration) -> Self {
        let is_balanced = record.regulations().opening == OpeningRule::Balanced;
        Self {
            awaits_opening: is_balanced && record.moves().is_empty() && !record.is_over(),
            record,
            turn: TurnState::default(),
            timed_since: Some(now),
            after_undo: None,
        }
    }

    /// Continues a stored game. It starts paused if its clocks were running.
    pub(crate) fn restore(record: Record, turn: TurnState, now: Duration) -> Self {
        let is_paused = record.have_clocks_started() && !record.is_over();
        Self {
            turn,
            timed_since: (!is_paused).then_some(now),
            ..Self::begin(record, now)
        }
    }

    /// Sets who plays a restored game. It uses `identity` if it must become a new game.
    pub(crate) fn take_over(&mut self, players: ByPlayer<Participant>, identity: Identity) {
        let record = &mut self.record;
        record.is_face_up = false;
        record.id.get_or_insert(identity.id.clone());
        record.started.get_or_insert(identity.started.clone());
        match record.is_over() {
            true => self.after_undo = Some((identity, players)),
            false => replace_players(record, players),
        }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn into_record(self) -> Record {
        self.record
    }

    /// The state of the turn, with the clocks' reading from when they were last stopped.
    pub(crate) fn turn(&self) -> &TurnState {
        &self.turn
    }

    /// The state of the turn, with the clocks' reading at `now`.
    pub(crate) fn turn_at(&self, now: Duration) -> TurnState {
        let mut turn = self.turn.clone();
        if self.record.have_clocks_started() {
            turn.milliseconds = self.turn_milliseconds(now);
        }
        turn
    }

    /// The match as `viewer` may see it. With `None`, as an onlooker may.
    pub(crate) fn view(&self, viewer: Option<Player>, now: Duration) -> GameView {
        GameView {
            awaits_opening: self.awaits_opening,
            draw_offer: self.turn.draw_offer,
            clocks: self.clocks(now),
            is_paused: self.is_paused(),
            ..self.record.view(viewer)
        }
    }

    /// The player who must act, if anybody must.
    pub(crate) fn waiting_for(&self) -> Option<Player> {
        (!self.awaits_opening && !self.record.is_over()).then(|| self.record.to_act())
    }

    /// The empty board, while the match waits for a balanced opening. Finding one takes a search,
    /// which the caller runs.
    pub(crate) fn opening_wanted(&self) -> Option<Gomoku> {
        let board = self.record.history.position().as_gomoku();
        board.filter(|_| self.awaits_opening).cloned()
    }

    pub(crate) fn place_opening(&mut self, stones: &[Point]) {
        if std::mem::take(&mut self.awaits_opening) {
            let place = |&point: &Point| self.record.play(point.into(), 0).map(drop);
            // They are refused only if somebody has resigned meanwhile.
            let _ = stones.iter().try_for_each(place);
        }
    }

    /// The program that should be asked now: about a draw, or else for its turn.
    pub(crate) fn program_to_ask(&self) -> Option<Player> {
        let to_act = self.waiting_for()?;
        let asked = self.turn.draw_offer.map_or(to_act, Player::other);
        [asked, to_act]
            .into_iter()
            .find(|&player| !self.record.is_person(player))
    }

    pub(crate) fn situation(&self, player: Player, now: Duration) -> Situation {
        Situation {
            view: self.record.position_for(Some(player)),
            moves: self.record.moves().to_vec(),
            seat: self.record.seat_of(player),
            phase: self.record.phase(),
            is_offered_draw: self.turn.draw_offer == Some(player.other()),
            clock: self
                .clocks(now)
                .map(|clocks| (clocks.control, clocks.left[player])),
        }
    }

    fn turn_milliseconds(&self, now: Duration) -> u32 {
        let timed = self.timed_since.filter(|_| !self.record.is_over());
        let running = timed.map_or(0, |since| now.saturating_sub(since).as_millis());
        (self.turn.milliseconds).saturating_add(running.try_into().unwrap_or(u32::MAX))
    }

    pub(crate) fn clocks(&self, now: Duration) -> Option<Clocks> {
        self.record.regulations().clock.allowance()?;
        let clocks = self.record.clocks_after(self.turn_milliseconds(now))?;
        let running = clocks
            .running
            .filter(|_| !self.is_paused() && !self.record.is_over());
        Some(Clocks { running, ..clocks })
    }

    /// Updates the clocks to `now`. Returns whether a player has just run out of time.
    pub(crate) fn tick(&mut self, now: Duration) -> bool {
        let fallen = self.clocks(now).and_then(|clocks| {
            clocks
                .running
                .filter(|&player| clocks.left[player].is_zero())
        });
        fallen.is_some_and(|loser| self.end(Ending::Time(loser), now).is_ok())
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.timed_since.is_none()
    }

    /// Stops the clocks, if the game has any, and stores their reading.
    pub(crate) fn pause(&mut self, now: Duration) {
        if !self.tick(now) && self.clocks(now).is_some() && !self.record.is_over() {
            self.turn.milliseconds = self.turn_milliseconds(now);
            self.timed_since = None;
        }
    }

    pub(crate) fn go_on(&mut self, now: Duration) {
        self.timed_since.get_or_insert(now);
    }

    /// Runs a command from either player. A refused command changes nothing. If time has already
    /// run out, the game ends and the command is ignored.
    pub(crate) fn apply(
        &mut self,
        player: Player,
        command: Command,
        now: Duration,
    ) -> Result<MatchEvent, Refusal> {
        if self.tick(now) {
            return Ok(MatchEvent::Ended);
        }
        let event = self.execute(player, command, now)?;
        match event {
            MatchEvent::Acted(_) => {
                self.turn.undone.clear();
                self.turn.draw_offer.take_if(|offerer| *offerer != player);
                self.begin_turn(now);
            }
            MatchEvent::Undone { .. } | MatchEvent::Redone => {
                self.turn.draw_offer = None;
                self.begin_turn(now);
            }
            MatchEvent::Filled => self.begin_turn(now),
            _ => {}
        }
        Ok(event)
    }

    fn begin_turn(&mut self, now: Duration) {
        (self.turn.milliseconds, self.timed_since) = (0, self.timed_since.map(|_| now));
        if self.record.is_over() {
            (self.turn.draw_offer, self.timed_since) = (None, Some(now));
        }
    }

    fn execute(
        &mut self,
        player: Player,
        command: Command,
        now: Duration,
    ) -> Result<MatchEvent, Refusal> {
        let (taken, record) = (self.turn_milliseconds(now), &self.record);
        let is_offered_draw = self.turn.draw_offer == Some(player.other());
        Ok(match command {
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            _ if record.is_over() => return Err(IllegalMove::GameOver.into()),
            Command::Move(_) | Command::Choose(_) if self.waiting_for() != Some(player) => {
                return Err(Refusal::NotYourTurn);
            }
            Command::Move(_) | Command::Choose(_) if self.is_paused() && record.has_person() => {
                return Err(Refusal::Paused);
            }
            Command::Move(AnyMove::Pass) if !record.allows_passes() => return Err(Refusal::NoPass),
            Command::Move(mv) => MatchEvent::Acted(self.record.play(mv, taken)?),
            Command::Choose(choice) => MatchEvent::Acted(self.record.choose(choice, taken)?),
            Command::Draft(draft) => {
                self.record.draft(player, draft)?;
                MatchEvent::Drafted
            }
            Command::Fill(card) => {
                self.record.fill(player, *card)?;
                MatchEvent::Filled
            }
            Command::Resign => self.end(Ending::Resignation(player), now)?,
            Command::Forfeit(why) => self.end(Ending::Forfeit(player, Some(why)), now)?,
            Command::OfferDraw | Command::AcceptDraw if is_offered_draw => {
                self.end(Ending::Agreement, now)?
            }
            Command::OfferDraw => {
                self.turn.draw_offer = Some(player);
                MatchEvent::DrawOffered
            }
            Command::DeclineDraw if is_offered_draw => {
                self.turn.draw_offer = None;
                MatchEvent::DrawDeclined
            }
            Command::AcceptDraw | Command::DeclineDraw => return Err(Refusal::NoDrawOffered),
            Command::TakeAdvice => {
                self.record.assisted = true;
                MatchEvent::Advised
            }
        })
    }

    /// Frees the seat of a player who leaves before their first move. In Bingo it gets a new `card`.
    pub(crate) fn free_seat(&mut self, player: Player, card: Card) {
        self.record.free_seat(player, card);
        self.turn.draw_offer = None;
    }

    pub(crate) fn set_name(&mut self, player: Player, name: &str) {
        name.clone_into(&mut self.record.names[player]);
    }

    fn end(&mut self, ending: Ending, now: Duration) -> Result<MatchEvent, Refusal> {
        let taken = self.clocks(now).map_or(0, |_| self.turn_milliseconds(now));
        self.record.end(ending)?;
        self.begin_turn(now);
        self.turn.milliseconds = taken;
        Ok(MatchEvent::Ended)
    }

    fn undo(&mut self) -> Result<MatchEvent, Refusal> {
        let mut earlier = self.record.clone();
        if let Some((identity, players)) = self.after_undo.clone() {
            earlier.set_identity(identity);
            replace_players(&mut earlier, players);
        }
        // Undoing a resignation or a draw restores the game without taking back a move.
        let had_resigned = matches!(
            earlier.ending(),
            Some(Ending::Resignation(_) | Ending::Agreement)
        ) || earlier.stated_result_only().is_some();
        while earlier.undo() {
            if had_resigned || is_stopping_point(&earlier) {
                let undone = self.record.acts().split_off(earlier.acts().len());
                self.turn.undone.extend(undone.iter().rev());
                earlier.assisted = true;
                (self.record, self.after_undo) = (earlier, None);
                return Ok(MatchEvent::Undone { acts: undone.len() });
            }
        }
        Err(Refusal::NothingToUndo)
    }

    fn redo(&mut self) -> Result<MatchEvent, Refusal> {
        if !self.turn.redo(&mut self.record) {
            return Err(Refusal::NothingToRedo);
        }
        while !is_stopping_point(&self.record) && self.turn.redo(&mut self.record) {}
        Ok(MatchEvent::Redone)
    }
}

/// Undo and redo skip a program's turn, because the program would move again at once.
fn is_stopping_point(record: &Record) -> bool {
    !record.has_person() || record.is_person(record.to_act())
}

/// A new player does not inherit the name of the one they replace.
fn replace_players(record: &mut Record, players: ByPlayer<Participant>) {
    for player in Player::BOTH {
        if record.players[player] != players[player] {
            record.players[player] = players[player];
            record.names[player].clear();
        }
    }
}
