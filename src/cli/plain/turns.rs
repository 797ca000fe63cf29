//! Plays one game: each typed line becomes a command, and each result is printed.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::{Console, Narrator, normalise_word};
use crate::ai::Cancel;
use crate::ai::gomoku::balanced_stones;
use crate::app::StoreRequest;
use crate::cli::{Printer, Result, interrupt};
use crate::coach::{Advice, Coach};
use crate::games::AnyMove;
use crate::games::bingo::{CardDraft, Number};
use crate::players::{self, LocalMatch, MatchClock, ProgramOptions, Programs};
use crate::referee::{Choice, Command, Ending, MatchEvent, Phase, Player, Record, Refusal};
use crate::runtime::{FLUSH_TIMEOUT, HEALTHY_WRITE, finish_writes};
use crate::store::{Store, StoreError, WriteQueue, Writer, shown};
use crate::text::{ToPhrase, joined, tr};

pub(super) struct PlainGame {
    console: Console,
    printer: Printer,
    local: LocalMatch,
    programs: Programs,
    match_clock: MatchClock,
    coach: Coach,
    interrupted: Cancel,
    autosaves: WriteQueue<StoreRequest>,
}

struct Autosaver {
    store: Store,
    printer: Printer,
    is_failing: bool,
}

impl Writer<StoreRequest> for Autosaver {
    fn write(&mut self, request: &StoreRequest) -> std::result::Result<(), StoreError> {
        (request.document()).map_or(Ok(()), |game| self.store.autosave(game))
    }

    fn failed(&mut self, error: StoreError) {
        // The later warnings would only repeat the first.
        if !std::mem::replace(&mut self.is_failing, true) {
            self.printer.warn(error);
        }
    }

    fn recovered(&mut self) {
        self.is_failing = false;
    }
}

/// Retries a failed autosave, and prints the game if that fails. Returns whether all is saved.
fn finish(autosaves: &WriteQueue<StoreRequest>, printer: Printer) -> bool {
    let unsaved = finish_writes(autosaves, FLUSH_TIMEOUT);
    unsaved.map(|game| printer.warn(game)).is_none()
}

impl PlainGame {
    pub(super) fn new(console: Console, mut local: LocalMatch) -> Self {
        if let Some(board) = local.game.opening_wanted() {
            let stones = balanced_stones(&board, local.lineup.opening_seed());
            local.game.place_opening(&stones);
        }
        Self {
            programs: local
                .lineup
                .programs(&ProgramOptions::new(console.settings.budget(), None)),
            match_clock: MatchClock::start(local.game.clocks(Duration::ZERO).is_some()),
            printer: console.printer,
            autosaves: WriteQueue::new(Autosaver {
                store: console.store.clone(),
                printer: console.printer,
                is_failing: false,
            }),
            console,
            local,
            coach: Coach::default(),
            interrupted: Cancel::default(),
        }
    }

    pub(super) fn play(mut self) -> Result {
        let interrupted = self.interrupted.clone();
        let autosaves = self.autosaves.clone();
        let printer = self.printer;
        interrupt::on_interrupt(move |status| {
            // Cancel first, so that an outside player does not forfeit for being killed.
            interrupted.cancel();
            players::end_all_processes();
            finish(&autosaves, printer);
            std::process::exit(status);
        })?;
        let played = self.take_turns();
        self.stop_clocks();
        let is_kept = finish(&self.autosaves, printer) && self.local.is_live;
        if played?.is_break() && is_kept && !self.record().moves().is_empty() {
            printer.say(tr!("plain.kept"))?;
        }
        Ok(())
    }

    /// Plays to the end of the game. Returns `Break` if the person leaves before that.
    fn take_turns(&mut self) -> io::Result<ControlFlow<()>> {
        self.print(self.narrator().heading())?;
        if self.record().has_person() {
            self.say(tr!("plain.welcome"))?;
        }
        while let Some(player) = self.local.game.waiting_for() {
            if let Some(program) = self.local.game.program_to_ask() {
                self.programs_turn(program)?;
            } else if self.persons_turn(player)?.is_break() {
                return Ok(Break(()));
            }
        }
        self.print(joined!["\n", self.narrator().summary()])?;
        Ok(Continue(()))
    }

    fn record(&self) -> &Record {
        self.local.record()
    }

    fn say(&self, line: impl ToPhrase) -> io::Result<()> {
        self.print(joined![line, "\n"])
    }

    fn print(&self, text: impl ToPhrase) -> io::Result<()> {
        self.printer.print(self.record().kind().words(text))
    }

    fn narrator(&self) -> Narrator<'_> {
        Narrator::new(self.record(), &self.console.settings)
    }

    fn programs_turn(&mut self, player: Player) -> io::Result<()> {
        let situation = self.local.game.situation(player, self.match_clock.now());
        match self.programs.command(player, &situation, &self.interrupted) {
            Some(command) => self.command(player, command),
            // The signal's thread is about to end the process.
            None => loop {
                std::thread::park();
            },
        }
    }

    /// Asks until the game changes or the person leaves.
    fn persons_turn(&mut self, player: Player) -> io::Result<ControlFlow<()>> {
        let state = |record: &Record| {
            (
                record.acts().len(),
                record.phase(),
                record.to_act(),
                record.is_over(),
            )
        };
        let before = state(self.record());
        if self.record().phase() != Phase::Fill {
            self.print(joined![
                "\n",
                self.narrator().position(Some(player)),
                self.narrator().instructions()
            ])?;
        }
        if self.local.game.turn().draw_offer == Some(player.other())
            && self.record().is_person(player.other())
        {
            self.say(tr!(
                "plain.offers_draw",
                player = self.narrator().player(player.other())
            ))?;
        }
        while state(self.record()) == before && self.local.game.program_to_ask().is_none() {
            if let Some(clocks) = self.local.game.clocks(self.match_clock.now()) {
                self.say(self.narrator().clocks(&clocks))?;
            }
            let question = self.record().kind().words(self.narrator().question(player));
            let entry = self.console.ask(&question)?;
            if self.local.game.tick(self.match_clock.now()) {
                self.autosave();
            } else if self
                .execute(player, entry.as_deref().unwrap_or("quit"))?
                .is_break()
            {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// Pauses the clocks, and saves the game with their reading.
    fn stop_clocks(&mut self) {
        if self.local.game.clocks(Duration::ZERO).is_some() && !self.record().is_over() {
            self.local.game.pause(self.match_clock.now());
            self.autosave();
        }
    }

    fn pause(&mut self) -> io::Result<()> {
        self.stop_clocks();
        self.console.ask(&tr!("plain.paused"))?;
        self.local.game.go_on(self.match_clock.now());
        Ok(())
    }

    /// Whoever was offered the draw answers, even out of turn: two people share the keyboard.
    fn answer_draw(&mut self, player: Player, answer: Command) -> io::Result<()> {
        let asked = self.local.game.turn().draw_offer.map(Player::other);
        self.command(
            asked
                .filter(|&asked| self.record().is_person(asked))
                .unwrap_or(player),
            answer,
        )
    }

    /// Fills in a card. The typed numbers come first, row by row, and the rest are shuffled.
    fn fill(&mut self, player: Player, entry: &str) -> io::Result<()> {
        let words = entry
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty());
        let numbers: Option<Vec<_>> = words
            .map(|word| Number::new(normalise_word(word).parse().ok()?))
            .collect();
        let Some(mut sheet) = numbers.and_then(|numbers| CardDraft::starting_with(&numbers)) else {
            return self.say(tr!("plain.not_a_card"));
        };
        sheet.shuffle_the_rest(&mut self.console.random);
        sheet.card().map_or(Ok(()), |card| {
            self.command(player, Command::Fill(Box::new(card)))
        })
    }

    fn execute(&mut self, player: Player, entry: &str) -> io::Result<ControlFlow<()>> {
        let (word, rest) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
        let is_filling = self.record().phase() == Phase::Fill;
        let is_choosing = matches!(self.record().phase(), Phase::Choose(_));
        match (normalise_word(word).as_str(), rest.trim_start()) {
            ("", _) if !is_filling => {}
            ("help" | "?", "") => self.say(self.narrator().help())?,
            ("board", "") => self.print(self.narrator().position(Some(player)))?,
            ("moves", "") => self.say(self.narrator().moves())?,
            ("hint", "") => self.hint(player)?,
            ("undo", "") => self.command(player, Command::Undo)?,
            ("redo", "") => self.command(player, Command::Redo)?,
            ("save", name) => self.save(name)?,
            ("resign" | "-1", "") => self.command(player, Command::Resign)?,
            ("draw", "") => self.command(player, Command::OfferDraw)?,
            ("accept", "") => self.answer_draw(player, Command::AcceptDraw)?,
            ("decline", "") => self.answer_draw(player, Command::DeclineDraw)?,
            ("pause", "") => self.pause()?,
            (AnyMove::PASS_NAME, "") => self.command(player, Command::Move(AnyMove::Pass))?,
            ("quit" | "exit" | "q", "") => return Ok(Break(())),
            (word, "") if is_choosing && let Some(choice) = Choice::named(word) => {
                self.command(player, Command::Choose(choice))?
            }
            (word @ ("keep" | "swap"), "") if is_choosing && self.record().has_sides() => {
                let own = self.record().seat_of(player);
                let seat = if word == "keep" { own } else { own.other() };
                self.command(player, Command::Choose(Choice::Take(seat)))?
            }
            _ if is_filling => self.fill(player, entry)?,
            _ if is_choosing => self.print(joined![
                Refusal::MustChoose,
                "\n",
                self.narrator().instructions()
            ])?,
            _ => match self.record().position_for(Some(player)).parse_move(entry) {
                Ok(mv) => self.command(player, Command::Move(mv))?,
                Err(unreadable) => self.say(unreadable)?,
            },
        }
        Ok(Continue(()))
    }

    /// Gives a command to the referee, autosaves, and prints what happened.
    fn command(&mut self, player: Player, command: Command) -> io::Result<()> {
        let event = match self.local.apply(player, command, self.match_clock.now()) {
            Ok(event) => event,
            Err(refusal) => return self.say(refusal),
        };
        self.autosave();
        self.say(match (event, self.record().ending()) {
            (MatchEvent::Acted(act), _) => self.narrator().announcement(act),
            (MatchEvent::Undone { acts }, _) => tr!("plain.undone", count = acts),
            (MatchEvent::DrawOffered, _) => {
                tr!("plain.offers_draw", player = self.narrator().player(player))
            }
            (MatchEvent::DrawDeclined, _) => {
                tr!("draw.declined", name = self.narrator().player(player))
            }
            (MatchEvent::Ended, Some(Ending::Forfeit(_, Some(why)))) => tr!(
                "plain.fault",
                player = self.narrator().player(player),
                reason = why
            ),
            _ => return Ok(()),
        })
    }

    fn hint(&mut self, player: Player) -> io::Result<()> {
        let situation = self.local.game.situation(player, self.match_clock.now());
        let budget = self.console.settings.budget();
        let advice = match self.coach.advise(&situation, &budget, &self.interrupted) {
            Some(Advice::Move(hint)) => hint.reason.describe(&self.narrator().move_text(hint.mv)),
            Some(Advice::Choice(choice)) => self.record().view(None).describe_choice(choice).0,
            None => return Ok(()),
        };
        self.command(player, Command::TakeAdvice)?;
        self.say(tr!("plain.hint", advice = advice))
    }

    fn save(&mut self, name: &str) -> io::Result<()> {
        let (store, mut game) = (&self.console.store, self.local.document());
        let saved = match name {
            "" => store.save(&game),
            name => match store.save_as(&game, name, false) {
                // Asking whether to replace the file would eat a script's next line, so both
                // versions are kept.
                Err(StoreError::HoldsMore(file)) => {
                    game.file = Some(file);
                    store.save(&game)
                }
                saved => saved,
            },
        };
        let saved = match saved {
            Ok(saved) => saved,
            Err(error) => {
                self.printer.warn(error);
                return Ok(());
            }
        };
        if let Some(file) = saved.file {
            self.local.file = Some(file);
        }
        self.printer.warn_of_all(&saved.notes);
        self.say(tr!("plain.saved", file = shown(&saved.path)))
    }

    /// An unfinished game between two programs is not autosaved, so it never displaces a person's.
    fn autosave(&self) {
        if self.local.is_live && (self.record().has_person() || self.record().is_over()) {
            self.autosaves
                .push(StoreRequest::Autosave(self.local.document()));
            self.autosaves.wait(HEALTHY_WRITE);
        }
    }
}
