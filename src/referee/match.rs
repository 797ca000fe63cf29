//! A game being played.

use std::time::Duration;

use super::{
    ReviewResult, ByPlayer, Clocks, Command, Ending, FileId, MatchEvent, Identity, Participant, Player,
    Record, Refusal, Situation,
};
use crate::games::bingo::Card;
use crate::games::{AnyMove, AnyView, IllegalMove};

/// Every `now` is the time on one steady clock of the caller's, which may start anywhere.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Match {
    record: Record,
    /// Since when the present turn has been timed; `None` while the game is paused.
    timed_since: Option<Duration>,
    /// For a game that was over when it was opened: the new game that an undo would make of it.
    /// The finished one has been counted, and stays as it is.
    sequel: Option<(Identity, ByPlayer<Participant>)>,
}

impl Match {
    /// A new game, which is live from its first moment.
    pub(crate) fn begin(mut record: Record, now: Duration) -> Self {
        record.is_live = true;
        Self {
            record,
            timed_since: Some(now),
            sequel: None,
        }
    }

    /// A stored game, in which `players` go on. It takes `identity` if it needs one. Where clocks
    /// were running, it is paused.
    pub(crate) fn resume(
        mut record: Record,
        players: ByPlayer<Participant>,
        identity: Identity,
        now: Duration,
    ) -> Self {
        (record.is_study, record.board, record.reader) = (false, None, None);
        record.id.get_or_insert_with(|| identity.id.clone());
        record
            .started
            .get_or_insert_with(|| identity.started.clone());
        let sequel = record.is_over().then_some((identity, players));
        if sequel.is_none() {
            seat(&mut record, players);
        }
        Self {
            timed_since: (!record.have_clocks_started() || record.is_over()).then_some(now),
            record,
            sequel,
        }
    }

    /// A live game that waits for its players, paused if its clocks have started.
    pub(crate) fn adjourned(record: Record, now: Duration) -> Self {
        let is_paused = record.have_clocks_started();
        Self::following(record, is_paused, now)
    }

    /// A copy of a match that is refereed elsewhere, from its [`Self::record_at`].
    pub(crate) fn following(record: Record, is_paused: bool, now: Duration) -> Self {
        Self {
            timed_since: (!is_paused).then_some(now),
            ..Self::begin(record, now)
        }
    }

    /// The record, with the clocks' reading in it.
    pub(crate) fn record_at(&self, now: Duration) -> Record {
        let mut record = self.record.clone();
        if record.have_clocks_started() {
            record.turn_milliseconds = self.turn_milliseconds(now);
        }
        record
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn into_record(self) -> Record {
        self.record
    }

    /// Who must act; nobody once the game is over.
    pub(crate) fn waiting_for(&self) -> Option<Player> {
        (!self.record.is_over()).then(|| self.record.to_act())
    }

    /// All that `player` may see.
    pub(crate) fn view_for(&self, player: Player) -> AnyView {
        self.record.view_for(Some(player))
    }

    /// The program that should be asked now: about a draw, or else for its turn.
    pub(crate) fn program_to_ask(&self) -> Option<Player> {
        let asked = self
            .record
            .draw_offer
            .map(Player::other)
            .into_iter()
            .chain(self.waiting_for());
        asked
            .into_iter()
            .find(|&player| !self.record.is_person(player) && !self.record.is_over())
    }

    pub(crate) fn situation(&self, player: Player, now: Duration) -> Situation {
        Situation {
            view: self.view_for(player),
            moves: self.record.moves().to_vec(),
            seat: self.record.seat_of(player),
            phase: self.record.phase(),
            is_offered_draw: self.record.draw_offer == Some(player.other()),
            clock: self
                .clocks(now)
                .map(|clocks| (clocks.control, clocks.left[player])),
        }
    }

    fn turn_milliseconds(&self, now: Duration) -> u32 {
        let timed = self.timed_since.filter(|_| !self.record.is_over());
        let running = timed.map_or(0, |since| now.saturating_sub(since).as_millis());
        (self.record.turn_milliseconds).saturating_add(running.try_into().unwrap_or(u32::MAX))
    }

    pub(crate) fn clocks(&self, now: Duration) -> Option<Clocks> {
        let clocks = self.record.clocks_after(self.turn_milliseconds(now))?;
        let running = clocks
            .running
            .filter(|_| !self.is_paused() && !self.record.is_over());
        Some(Clocks { running, ..clocks })
    }

    /// Lets time pass. Returns whether a flag has fallen by that.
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

    /// Stops the clocks of a game that has them, and notes their reading in the record.
    pub(crate) fn pause(&mut self, now: Duration) {
        if !self.tick(now) && self.clocks(now).is_some() && !self.record.is_over() {
            self.record.turn_milliseconds = self.turn_milliseconds(now);
            self.timed_since = None;
        }
    }

    pub(crate) fn go_on(&mut self, now: Duration) {
        self.timed_since.get_or_insert(now);
    }

    /// Either player may give a command at any time. A refused one changes nothing, and one that
    /// comes after a flag has fallen is not heard.
    pub(crate) fn apply(
        &mut self,
        player: Player,
        command: Command,
        now: Duration,
    ) -> Result<MatchEvent, Refusal> {
        if self.tick(now) {
            return Ok(MatchEvent::Ended);
        }
        let is_wilful = command == Command::Undo
            || self.record.is_person(player) && command != Command::TakeAdvice;
        let event = self.obey(player, command, now)?;
        // A program answers as soon as a file is opened, so its move shows no wish to play on.
        self.record.is_live |= is_wilful;
        if let MatchEvent::Acted(_)
        | MatchEvent::Filled
        | MatchEvent::Undone { .. }
        | MatchEvent::Redone = event
        {
            self.timed_since = self.timed_since.map(|_| now);
        }
        if self.record.is_over() {
            self.record.draw_offer = None;
            self.go_on(now);
        }
        Ok(event)
    }

    fn obey(
        &mut self,
        player: Player,
        command: Command,
        now: Duration,
    ) -> Result<MatchEvent, Refusal> {
        let (taken, record) = (self.turn_milliseconds(now), &self.record);
        let is_offered_draw = record.draw_offer == Some(player.other());
        Ok(match command {
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            _ if record.is_over() => return Err(IllegalMove::GameOver.into()),
            Command::Move(_) | Command::Choose(_) if record.to_act() != player => {
                return Err(Refusal::NotYourTurn);
            }
            Command::Move(_) | Command::Choose(_) if self.is_paused() && record.has_person() => {
                return Err(Refusal::Paused);
            }
            Command::Move(AnyMove::Pass) if !self.allows_passes() => return Err(Refusal::NoPass),
            Command::Move(mv) => MatchEvent::Acted(self.record.play(mv, taken)?),
            Command::Choose(choice) => MatchEvent::Acted(self.record.choose(choice, taken)?),
            Command::Draft(sheet) => {
                self.record.draft(player, sheet)?;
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
                self.record.draw_offer = Some(player);
                MatchEvent::DrawOffered
            }
            Command::DeclineDraw if is_offered_draw => {
                self.record.draw_offer = None;
                MatchEvent::DrawDeclined
            }
            Command::AcceptDraw | Command::DeclineDraw => return Err(Refusal::NoDrawOffered),
            Command::TakeAdvice => {
                self.record.assisted = true;
                MatchEvent::Advised
            }
        })
    }

    /// No protocol could tell an outside player of a pass, so only a forced one is made against it.
    pub(crate) fn allows_passes(&self) -> bool {
        let has_outsider = self.record.players.0.contains(&Participant::External);
        self.record.is_renju() && !has_outsider || self.record.must_pass()
    }

    /// For what no command shows: an onlooker tells two programs to play on, or the player deletes
    /// the autosave.
    pub(crate) fn set_live(&mut self, is_live: bool) {
        self.record.is_live = is_live;
    }

    /// The game has been saved as `file`, or its file has been renamed to that.
    pub(crate) fn keep_as(&mut self, file: FileId) {
        self.record.file = Some(file);
    }

    /// For a player who gets up before their first move. `card` replaces theirs in Bingo.
    pub(crate) fn vacate(&mut self, player: Player, card: Card) {
        self.record.vacate(player, card);
    }

    pub(crate) fn name(&mut self, player: Player, name: &str) {
        name.clone_into(&mut self.record.names[player]);
    }

    /// Keeps a review with the game.
    pub(crate) fn keep_appraisal(&mut self, appraisal: ReviewResult) {
        self.record.appraisal = Some(appraisal);
    }

    fn end(&mut self, ending: Ending, now: Duration) -> Result<MatchEvent, Refusal> {
        let taken = self.clocks(now).map_or(0, |_| self.turn_milliseconds(now));
        self.record.end(ending)?;
        self.record.turn_milliseconds = taken;
        Ok(MatchEvent::Ended)
    }

    fn undo(&mut self) -> Result<MatchEvent, Refusal> {
        let mut earlier = self.record.clone();
        if let Some((identity, players)) = self.sequel.clone() {
            (earlier.id, earlier.started) = (Some(identity.id), Some(identity.started));
            earlier.file = None;
            seat(&mut earlier, players);
        }
        // Whoever takes back a resignation or a draw wants the game as it stood.
        let had_resigned = matches!(
            earlier.ending(),
            Some(Ending::Resignation(_) | Ending::Agreement)
        ) || earlier.stated_only().is_some();
        while earlier.undo() {
            if had_resigned || may_rest(&earlier) {
                let acts = self.record.acts().len() - earlier.acts().len();
                earlier.assisted = true;
                (self.record, self.sequel) = (earlier, None);
                return Ok(MatchEvent::Undone { acts });
            }
        }
        Err(Refusal::NothingToUndo)
    }

    fn redo(&mut self) -> Result<MatchEvent, Refusal> {
        if !self.record.redo() {
            return Err(Refusal::NothingToRedo);
        }
        while !may_rest(&self.record) && self.record.redo() {}
        Ok(MatchEvent::Redone)
    }
}

/// Undo and redo pass over a program's turn, which it would only take again.
fn may_rest(record: &Record) -> bool {
    !record.has_person() || record.is_person(record.to_act())
}

/// A stand-in does not inherit the name of the player whom it replaces.
fn seat(record: &mut Record, players: ByPlayer<Participant>) {
    for player in Player::BOTH {
        if record.players[player] != players[player] {
            record.players[player] = players[player];
            record.names[player].clear();
        }
    }
}
