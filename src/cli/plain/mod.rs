//! Play line by line, for screen readers, dumb terminals and pipes.

mod table;
mod view;

use std::io::{self, IsTerminal};

use rand::{Rng, RngExt, SeedableRng};
use table::Table;
pub(super) use view::View;

use super::Voice;
use super::input::Lines;
use crate::ai::Random;
use crate::cli::Result;
use crate::formats::{Participant, Record};
use crate::games::{BySeat, Game, GameKind, History, Seat};
use crate::players::PlayerSpec;
use crate::referee::Opponent;
use crate::store::{First, Settings, Store};
use crate::text::{Phrase, fold_to_ascii, joined, tr};

/// The person at the other end, and what every game with them needs.
pub(super) struct Console {
    lines: Lines,
    voice: Voice,
    settings: Settings,
    store: Store,
    random: Random,
}

impl Console {
    pub(super) fn new(settings: Settings, seed: u64) -> Self {
        Self {
            lines: Lines::new(io::stdin()),
            voice: Voice(settings.language()),
            settings,
            store: Store::locate(),
            random: Random::seed_from_u64(seed),
        }
    }

    pub(super) fn menu(mut self) -> Result {
        let latest = self
            .store
            .latest_autosave()
            .inspect_err(|error| self.voice.warn(error));
        let latest = latest.ok().flatten();
        for (number, game) in (1..).zip(GameKind::all()) {
            self.voice
                .say(joined![number.to_string(), "  ", game.label()])?;
        }
        if let Some(record) = &latest {
            let game = record.history.position().kind().label();
            self.voice.say(tr!("plain.continue", game = game))?;
        }
        while let Some(entry) = self.ask(&tr!("plain.choose"))? {
            let entry = folded(&entry);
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
                _ => self.voice.say(tr!("plain.no_such_choice"))?,
            }
        }
        Ok(())
    }

    /// Without `players`, a person plays the computer as the settings say.
    pub(super) fn new_game(
        mut self,
        game: GameKind,
        players: Option<BySeat<PlayerSpec>>,
    ) -> Result {
        let start = self.settings.new_game(game, self.random.next_u64());
        let players = players.unwrap_or_else(|| {
            let computer = PlayerSpec::BuiltIn(self.usual_opponent(game));
            let human_first = BySeat::new(PlayerSpec::Human, computer);
            match self.settings.first(game) {
                First::Human => human_first,
                First::Random if self.random.random() => human_first,
                First::Random | First::Computer => human_first.swapped(),
            }
        });
        let participants = BySeat::from_fn(|seat| players[seat].participant());
        let mut record = Record::new(History::new(start), participants);
        record.names = BySeat::from_fn(|seat| players[seat].outside_name().unwrap_or_default());
        Table::new(self, record, &players).play()
    }

    /// Plays on from a file's position, or shows the game if it is over.
    pub(super) fn resume(self, mut record: Record) -> Result {
        if record.history.outcome().is_some() {
            return Ok(self
                .voice
                .print(View::new(&record, &self.settings).whole_game())?);
        }
        let stand_in = self.usual_opponent(record.history.position().kind());
        for seat in Seat::BOTH {
            // A file never starts a command.
            if record.players[seat] == Participant::External {
                record.players[seat] = Participant::Computer(stand_in);
                record.names[seat].clear();
                self.voice
                    .say(tr!("plain.stand_in", level = stand_in.label()))?;
            }
        }
        let players = BySeat::from_fn(|seat| match record.players[seat] {
            Participant::Computer(opponent) => PlayerSpec::BuiltIn(opponent),
            _ => PlayerSpec::Human,
        });
        Table::new(self, record, &players).play()
    }

    fn usual_opponent(&self, game: GameKind) -> Opponent {
        Opponent::Level(self.settings.difficulty(game))
    }

    /// The next entry; `None` at the end of input.
    fn ask(&mut self, question: &Phrase) -> io::Result<Option<String>> {
        // Only a terminal echoes the Enter that would end the question's line.
        let echoes = io::stdin().is_terminal() && io::stdout().is_terminal();
        self.voice
            .print(joined![question, if echoes { ' ' } else { '\n' }])?;
        let entry = self.lines.next()?;
        if echoes && entry.is_none() {
            self.voice.say("")?;
        }
        Ok(entry)
    }
}

/// A word as commands are compared: in lower case, whatever input method typed it.
fn folded(word: &str) -> String {
    let fold = |c| fold_to_ascii(c).to_ascii_lowercase();
    word.chars().map(fold).collect()
}
