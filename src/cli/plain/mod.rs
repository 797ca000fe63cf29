//! Play line by line, for screen readers, dumb terminals and pipes.

mod narrator;
mod turns;

use std::io::{self, IsTerminal};
use std::time::Duration;

pub(super) use narrator::Narrator;
use rand::SeedableRng;
use turns::PlainGame;

use super::Printer;
use super::input::Lines;
use crate::ai::Random;
use crate::cli::Result;
use crate::document::Document;
use crate::games::GameKind;
use crate::players::{LocalMatch, Matchup, PlayerSpec};
use crate::referee::{ByPlayer, Difficulty};
use crate::store::{Settings, Store};
use crate::text::{Phrase, fold_to_ascii, joined, tr};

/// Line-by-line input and output, with the settings and store that every game needs.
pub(super) struct Console {
    lines: Lines,
    printer: Printer,
    settings: Settings,
    store: Store,
    random: Random,
}

impl Console {
    pub(super) fn new(settings: Settings, store: Store, seed: u64) -> Self {
        store.clean_up();
        Self {
            lines: Lines::new(io::stdin()),
            printer: Printer(settings.language()),
            settings,
            store,
            random: Random::seed_from_u64(seed),
        }
    }

    pub(super) fn menu(mut self) -> Result {
        let latest = self
            .store
            .latest_autosave()
            .inspect_err(|error| self.printer.warn(error));
        let latest = latest.ok().flatten();
        for (number, game) in (1..).zip(GameKind::all()) {
            self.printer
                .say(joined![number.to_string(), "  ", game.label()])?;
        }
        if let Some(record) = &latest {
            let game = record.kind().label();
            self.printer.say(tr!("plain.continue", game = game))?;
        }
        while let Some(entry) = self.ask(&tr!("plain.choose"))? {
            let entry = normalise_word(&entry);
            let numbered = (1..)
                .zip(GameKind::all())
                .find(|(n, _)| entry.parse() == Ok(*n));
            if let Some(game) = numbered
                .map(|(_, game)| game)
                .or(entry.trim().parse::<GameKind>().ok())
            {
                return self.new_game(game, None);
            }
            match (entry.as_str(), &latest) {
                ("c" | "continue", Some(record)) => return self.resume(record.clone()),
                ("q" | "quit" | "exit", _) => break,
                _ => self.printer.say(tr!("plain.no_such_choice"))?,
            }
        }
        Ok(())
    }

    /// Without `players`, a person plays the computer as the settings say.
    pub(super) fn new_game(
        mut self,
        game: GameKind,
        players: Option<ByPlayer<PlayerSpec>>,
    ) -> Result {
        let settings = &self.settings;
        let usual = || Matchup::against(self.level(game), settings.first(game));
        let matchup = players.map_or_else(usual, Matchup::in_order);
        let matchup = matchup.hosted_by(&settings.player.name);
        let options = settings.options(game);
        let local = LocalMatch::new(options, &matchup, &mut self.random, Duration::ZERO);
        PlainGame::new(self, local).play()
    }

    /// Plays on from a file's position, or shows the game if it is over.
    pub(super) fn resume(mut self, document: Document) -> Result {
        let record = &document.record;
        if record.is_over() {
            let whole_game = Narrator::new(record, &self.settings).whole_game();
            return Ok(self.printer.print(whole_game)?);
        }
        let (stand_in, players) = (self.level(record.kind()), record.players);
        let mut local = LocalMatch::resume(document, stand_in, &mut self.random, Duration::ZERO);
        local.game.go_on(Duration::ZERO);
        for notice in local.stand_ins(players) {
            self.printer.say(notice)?;
        }
        PlainGame::new(self, local).play()
    }

    /// The level that the menu of the full screen would show.
    fn level(&self, game: GameKind) -> Difficulty {
        let statistics = self.store.statistics().unwrap_or_default();
        self.store
            .menu_state(&self.settings)
            .level(game, &self.settings, &statistics)
    }

    /// The next entry; `None` at the end of input.
    fn ask(&mut self, question: &Phrase) -> io::Result<Option<String>> {
        // Only a terminal echoes the Enter that would end the question's line.
        let echoes = io::stdin().is_terminal() && io::stdout().is_terminal();
        self.printer
            .print(joined![question, if echoes { ' ' } else { '\n' }])?;
        let entry = self.lines.next()?;
        if echoes && entry.is_none() {
            self.printer.say("")?;
        }
        Ok(entry)
    }
}

/// A word in lower-case ASCII, so that commands work with any input method.
fn normalise_word(word: &str) -> String {
    let fold = |c| fold_to_ascii(c).to_ascii_lowercase();
    word.chars().map(fold).collect()
}
