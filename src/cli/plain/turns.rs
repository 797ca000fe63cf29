//! One game, turn by turn: lines become commands, and what the referee makes of them, lines.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Console, Narrator, folded};
use crate::ai::Cancel;
use crate::cli::{Result, Voice, interrupt};
use crate::coach::Coach;
use crate::players::{self, Programs, Table, Terms};
use crate::referee::{Command, Ending, Happening, Player, Record};
use crate::store::{StoreError, rescue, shown};
use crate::text::{ToPhrase, joined, tr};

pub(super) struct Turns {
    console: Console,
    voice: Voice,
    table: Table,
    programs: Programs,
    interrupted: Cancel,
    unsaved: Unsaved,
}

/// The game for as long as the disk lacks it. A signal's thread can reach it too.
#[derive(Clone, Default)]
struct Unsaved(Arc<Mutex<Option<Record>>>);

impl Unsaved {
    fn replace(&self, record: Option<Record>) -> Option<Record> {
        std::mem::replace(
            &mut self.0.lock().unwrap_or_else(PoisonError::into_inner),
            record,
        )
    }

    /// Returns whether there was a game to print.
    fn print(&self, voice: Voice) -> bool {
        self.replace(None)
            .map(|record| voice.warn(rescue(&record)))
            .is_some()
    }
}

impl Turns {
    pub(super) fn new(console: Console, table: Table) -> Self {
        Self {
            programs: table
                .lineup
                .programs(&Terms::new(console.settings.budget(), None)),
            voice: console.voice,
            console,
            table,
            interrupted: Cancel::default(),
            unsaved: Unsaved::default(),
        }
    }

    pub(super) fn play(mut self) -> Result {
        let (interrupted, unsaved, voice) =
            (self.interrupted.clone(), self.unsaved.clone(), self.voice);
        interrupt::on_interrupt(move |status| {
            // Cancelled first, so that an outside player's death is not held against it.
            interrupted.cancel();
            players::end_all_processes();
            unsaved.print(voice);
            std::process::exit(status);
        })?;
        let played = self.take_turns();
        let is_kept = !self.unsaved.print(voice) && self.record().is_live;
        if played?.is_break() && is_kept && !self.record().moves().is_empty() {
            voice.say(tr!("plain.kept"))?;
        }
        Ok(())
    }

    /// Breaks if the person leaves before the end.
    fn take_turns(&mut self) -> io::Result<ControlFlow<()>> {
        self.print(self.narrator().heading())?;
        if self.record().has_person() {
            self.say(tr!("plain.welcome"))?;
        }
        while let Some(player) = self.table.game.waiting_for() {
            if !self.record().is_person(player) {
                self.programs_turn(player)?;
            } else if self.persons_turn(player)?.is_break() {
                return Ok(Break(()));
            }
        }
        self.print(joined!["\n", self.narrator().summary()])?;
        Ok(Continue(()))
    }

    fn record(&self) -> &Record {
        self.table.record()
    }

    fn say(&self, line: impl ToPhrase) -> io::Result<()> {
        self.print(joined![line, "\n"])
    }

    fn print(&self, text: impl ToPhrase) -> io::Result<()> {
        self.voice.print(self.record().kind().words(text))
    }

    fn narrator(&self) -> Narrator<'_> {
        Narrator::new(self.record(), &self.console.settings)
    }

    fn programs_turn(&mut self, player: Player) -> io::Result<()> {
        let (view, moves) = (
            self.table.game.view_for(player),
            self.table.record().moves(),
        );
        match self
            .programs
            .command(player, &view, moves, &self.interrupted)
        {
            Some(command) => self.command(player, command),
            // The signal's thread is about to end the process.
            None => loop {
                std::thread::park();
            },
        }
    }

    /// Asks until the position changes or the person leaves.
    fn persons_turn(&mut self, player: Player) -> io::Result<ControlFlow<()>> {
        self.print(joined!["\n", self.narrator().position(Some(player))])?;
        let moves = self.record().moves().len();
        while self.record().moves().len() == moves && !self.record().is_over() {
            let question = self.narrator().question(player);
            let entry = self.console.ask(&question)?;
            if self
                .obey(player, entry.as_deref().unwrap_or("quit"))?
                .is_break()
            {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn obey(&mut self, player: Player, entry: &str) -> io::Result<ControlFlow<()>> {
        let (word, rest) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
        match (folded(word).as_str(), rest.trim_start()) {
            ("", _) => {}
            ("help" | "?", "") => self.say(self.narrator().help())?,
            ("board", "") => self.print(self.narrator().position(Some(player)))?,
            ("moves", "") => self.say(self.narrator().moves())?,
            ("hint", "") => self.hint(player)?,
            ("undo", "") => self.command(player, Command::Undo)?,
            ("redo", "") => self.command(player, Command::Redo)?,
            ("save", name) => self.save(name)?,
            ("resign" | "-1", "") => self.command(player, Command::Resign)?,
            ("quit" | "exit" | "q", "") => return Ok(Break(())),
            _ => match self.table.game.view_for(player).parse_move(entry) {
                Ok(mv) => self.command(player, Command::Move(mv))?,
                Err(unreadable) => self.say(unreadable)?,
            },
        }
        Ok(Continue(()))
    }

    /// The one way in which the game changes.
    fn command(&mut self, player: Player, command: Command) -> io::Result<()> {
        let happening = match self.table.game.apply(player, command, self.console.now()) {
            Ok(happening) => happening,
            Err(refusal) => return self.say(refusal),
        };
        self.autosave();
        self.say(match (happening, self.record().ending()) {
            (Happening::Moved(mv), _) => self.narrator().announcement(player, mv),
            (Happening::Undone { moves }, _) => tr!("plain.undone", count = moves),
            (Happening::Ended, Some(Ending::Forfeit(_, Some(why)))) => tr!(
                "plain.fault",
                player = self.narrator().player(player),
                reason = why
            ),
            (Happening::Ended | Happening::Redone | Happening::Advised, _) => return Ok(()),
        })
    }

    fn hint(&mut self, player: Player) -> io::Result<()> {
        let (view, budget) = (
            self.table.game.view_for(player),
            self.console.settings.budget(),
        );
        let Some(hint) = Coach::default().hint(&view, &budget, &self.interrupted) else {
            return Ok(());
        };
        self.command(player, Command::TakeAdvice)?;
        let advice = hint.reason.describe(&self.narrator().move_text(hint.mv));
        self.say(tr!("plain.hint", advice = advice))
    }

    fn save(&mut self, name: &str) -> io::Result<()> {
        let store = &self.console.store;
        let saved = match name {
            "" => store.save(self.record()),
            name => match store.save_as(self.record(), name, false) {
                // A question would swallow the next line of a script, so both are kept.
                Err(StoreError::HoldsMore(file)) => {
                    self.table.game.keep_as(file);
                    store.save(self.record())
                }
                saved => saved,
            },
        };
        let receipt = match saved {
            Ok(receipt) => receipt,
            Err(error) => {
                self.voice.warn(error);
                return Ok(());
            }
        };
        if let Some(file) = receipt.file {
            self.table.game.keep_as(file);
        }
        self.voice.warn_of_all(&receipt.notes);
        self.say(tr!("plain.saved", file = shown(&receipt.path)))
    }

    /// Two programs play on unasked, so their game need not take Continue from a person's.
    fn autosave(&self) {
        if self.record().is_live && (self.record().has_person() || self.record().is_over()) {
            let was_failing = self.unsaved.replace(Some(self.record().clone())).is_some();
            match self.console.store.autosave(self.record()) {
                Ok(()) => drop(self.unsaved.replace(None)),
                // The rest would only repeat the first.
                Err(_) if was_failing => {}
                Err(error) => self.voice.warn(error),
            }
        }
    }
}
