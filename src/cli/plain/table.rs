//! One game, turn by turn. It is the same for all three.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use rand::Rng;

use super::{Console, View, folded};
use crate::ai::Cancel;
use crate::cli::Result;
use crate::cli::interrupt;
use crate::coach::Coach;
use crate::formats::{self, Participant, Record};
use crate::games::{AnyGame, AnyMove, BySeat, ConcessionReason, Game, History, Seat};
use crate::players::{self, Player, PlayerSpec, Terms};
use crate::store::{Store, shown};
use crate::text::{Phrase, ToPhrase, joined, tr};

pub(super) struct Table {
    console: Console,
    record: Record,
    /// `None` where a person sits.
    programs: BySeat<Option<Box<dyn Player>>>,
    interrupted: Cancel,
    /// The first failed autosave has been reported, and the rest would only repeat it.
    autosave_failed: bool,
}

impl Table {
    pub(super) fn new(
        mut console: Console,
        mut record: Record,
        players: &BySeat<PlayerSpec>,
    ) -> Self {
        Store::stamp(&mut record);
        let terms = Terms::new(console.settings.budget());
        Self {
            programs: BySeat::from_fn(|seat| {
                players[seat].seat_on(terms, console.random.next_u64())
            }),
            console,
            record,
            interrupted: Cancel::default(),
            autosave_failed: false,
        }
    }

    pub(super) fn play(mut self) -> Result {
        if self.record.players.0.contains(&Participant::External) {
            let interrupted = self.interrupted.clone();
            interrupt::on_interrupt(move |status| {
                // Cancelled first, so that the outside player's death is not held against it.
                interrupted.cancel();
                players::end_all_processes();
                std::process::exit(status);
            })?;
        }
        self.console.voice.print(self.view().heading())?;
        if self.has_person() {
            self.console.voice.say(tr!("plain.welcome"))?;
        }
        while self.history().outcome().is_none() {
            let seat = self.history().position().to_move();
            let turn = match self.is_person(seat) {
                true => self.persons_turn(seat)?,
                false => self.programs_turn(seat)?,
            };
            if turn.is_break() {
                return Ok(());
            }
        }
        Ok(self
            .console
            .voice
            .print(joined!["\n", self.view().summary()])?)
    }

    fn history(&self) -> &History<AnyGame> {
        &self.record.history
    }

    fn view(&self) -> View<'_> {
        View::new(&self.record, &self.console.settings)
    }

    fn is_person(&self, seat: Seat) -> bool {
        self.programs[seat].is_none()
    }

    fn has_person(&self) -> bool {
        Seat::BOTH.into_iter().any(|seat| self.is_person(seat))
    }

    fn programs_turn(&mut self, seat: Seat) -> io::Result<ControlFlow<()>> {
        let program = self.programs[seat].as_mut().expect("a program sits here");
        let chosen = program.choose(&self.record.history, &self.interrupted);
        if self.interrupted.is_cancelled() {
            return Ok(Break(()));
        }
        match chosen {
            Ok(mv) => self.make_move(seat, mv)?,
            Err(fault) => {
                self.concede(seat, ConcessionReason::Forfeit);
                let player = self.view().player(seat);
                self.console
                    .voice
                    .say(tr!("plain.fault", player = player, reason = fault))?;
            }
        }
        Ok(Continue(()))
    }

    /// Asks until the position changes or the person leaves.
    fn persons_turn(&mut self, seat: Seat) -> io::Result<ControlFlow<()>> {
        self.console
            .voice
            .print(joined!["\n", self.view().position(Some(seat))])?;
        let before = self.history().clone();
        while *self.history() == before {
            let question = self.view().question(seat);
            let entry = self.console.ask(&question)?;
            if self
                .obey(seat, entry.as_deref().unwrap_or("quit"))?
                .is_break()
            {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn obey(&mut self, seat: Seat, entry: &str) -> io::Result<ControlFlow<()>> {
        let (word, rest) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
        match (folded(word).as_str(), rest.trim_start()) {
            ("", _) => {}
            ("help" | "?", "") => self.console.voice.say(self.view().help())?,
            ("board", "") => self.console.voice.print(self.view().position(Some(seat)))?,
            ("moves", "") => self.console.voice.say(self.view().moves())?,
            ("hint", "") => self.hint()?,
            ("undo", "") => self.undo()?,
            ("redo", "") => self.redo()?,
            ("save", name) => self.save(name)?,
            ("resign" | "-1", "") => self.concede(seat, ConcessionReason::Resignation),
            ("quit" | "exit" | "q", "") => {
                self.leave()?;
                return Ok(Break(()));
            }
            _ => match self.read_move(entry) {
                Ok(mv) => self.make_move(seat, mv)?,
                Err(reason) => self.console.voice.say(reason)?,
            },
        }
        Ok(Continue(()))
    }

    fn read_move(&self, entry: &str) -> Result<AnyMove, Phrase> {
        let position = self.history().position();
        let mv = position
            .parse_move(entry)
            .map_err(|error| error.to_phrase())?;
        position.check(mv).map_err(|error| error.to_phrase())?;
        Ok(mv)
    }

    fn make_move(&mut self, seat: Seat, mv: AnyMove) -> io::Result<()> {
        self.record.history.play(mv).expect("the move was checked");
        self.autosave();
        self.console.voice.say(self.view().announcement(seat, mv))
    }

    fn concede(&mut self, seat: Seat, reason: ConcessionReason) {
        let conceded = self.record.history.concede(seat, reason);
        conceded.expect("it was this seat's turn");
        self.autosave();
    }

    fn hint(&mut self) -> io::Result<()> {
        let (position, budget) = (self.history().position(), self.console.settings.budget());
        let Some(hint) = Coach::default().hint(position, &budget, &self.interrupted) else {
            return Ok(());
        };
        self.record.assisted = true;
        self.autosave();
        let advice = hint.reason.describe(&self.view().move_text(hint.mv));
        self.console.voice.say(tr!("plain.hint", advice = advice))
    }

    /// Back to the latest turn of a person.
    fn undo(&mut self) -> io::Result<()> {
        let played = self.history().moves().len();
        let Some(turn) = (0..played).rfind(|&moves| self.is_person(Seat::after(moves))) else {
            return self.console.voice.say(tr!("plain.nothing_to_undo"));
        };
        for _ in turn..played {
            self.record.history.undo();
        }
        self.record.assisted = true;
        self.autosave();
        self.console
            .voice
            .say(tr!("plain.undone", count = played - turn))
    }

    fn redo(&mut self) -> io::Result<()> {
        if !self.record.history.redo() {
            return self.console.voice.say(tr!("plain.nothing_to_redo"));
        }
        if !self.is_person(self.history().position().to_move()) {
            self.record.history.redo();
        }
        self.autosave();
        Ok(())
    }

    fn save(&self, name: &str) -> io::Result<()> {
        let store = &self.console.store;
        let saved = match name {
            "" => store.save(&self.record),
            name => store.save_as(&self.record, name, false),
        };
        match saved {
            Ok(file) => {
                formats::losses(&self.record, &file)
                    .iter()
                    .for_each(|loss| self.console.voice.warn(loss));
                self.console
                    .voice
                    .say(tr!("plain.saved", file = shown(&file)))?;
            }
            Err(error) => self.console.voice.warn(error),
        }
        Ok(())
    }

    fn autosave(&mut self) {
        if self.has_person() {
            let saved = self.console.store.autosave(&self.record);
            if let (Err(error), false) = (&saved, self.autosave_failed) {
                self.console.voice.warn(error);
            }
            self.autosave_failed = saved.is_err();
        }
    }

    fn leave(&mut self) -> io::Result<()> {
        if self.history().moves().is_empty() {
            return Ok(());
        }
        self.autosave();
        match self.autosave_failed {
            true => Ok(()),
            false => self.console.voice.say(tr!("plain.kept")),
        }
    }
}
