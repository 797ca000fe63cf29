//! A tournament's saved games, which are also all that it needs to resume.
//!
//! A game's `id` holds the tournament's seed, and its first line says which versions of its players
//! played it. So when a player is added or changed, only that player's games are played.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::arena::{Contest, PlayedGame, SavedGameState, StartPosition, winner_without_a_move};
use crate::cli::Result;
use crate::cli::contest::{cannot_save, save_game};
use crate::document::Fingerprint;
use crate::formats::{self, MAX_FILE_BYTES, save};
use crate::players::PlayerSpec;
use crate::referee::{Participant, Player, Record};
use crate::store::{self, shown};
use crate::text::{Language, Phrase, tr};

const ID_PREFIX: &str = "tournament-";
/// The start of a game's first line. Other readers of saves see it as a comment.
const FIRST_LINE: &str = "# Tournament ";
/// Names are cut to this many characters, so that two of them fit in a file name.
const MAX_NAME: usize = 25;

#[derive(Deserialize, Serialize)]
struct FirstLine {
    /// The opener's and the responder's.
    names: [String; 2],
    versions: [Fingerprint; 2],
    openings: Fingerprint,
}

struct SavedGame {
    seed: u64,
    record: Record,
    /// `None` in a game from an older release, which wrote no such line.
    line: Option<FirstLine>,
}

/// Identifies the current version of an entrant's code.
struct Version {
    fingerprint: Fingerprint,
    modified: Option<SystemTime>,
}

/// Two games between the same players from the same opening, with the seats swapped.
struct GamePair {
    beginning: StartPosition,
    files: [Option<PathBuf>; 2],
}

pub(super) struct Folder<'a> {
    path: &'a Path,
    contest: &'a Contest<'a>,
    versions: HashMap<&'a str, Version>,
    /// By the pairing's place in a round, and then by half the round's number.
    pairs: HashMap<u64, BTreeMap<u64, GamePair>>,
}

/// The seed of the tournament that was begun in `folder`, if there is one.
pub(super) fn seed_in(folder: &Path) -> Option<u64> {
    numbered_files(folder)
        .into_iter()
        .find_map(|(_, file)| Some(read(&file)?.seed))
}

impl<'a> Folder<'a> {
    /// Opens the folder and moves outdated games aside. Returns notices for the user too. It is an
    /// error if the folder holds another tournament.
    pub(super) fn open(path: &'a Path, contest: &'a Contest<'a>) -> Result<(Self, Vec<Phrase>)> {
        let versions = contest
            .entrants
            .iter()
            .map(|it| (it.name.as_str(), Version::of(&it.spec, contest)));
        let mut folder = Self {
            path,
            contest,
            versions: versions.collect(),
            pairs: HashMap::new(),
        };
        let first_games = 0..2 * contest.pairings();
        let first_games: HashMap<_, _> = first_games
            .map(|index| (contest.names_in(index).0, index))
            .collect();
        let (planned, mut damaged, mut outdated, mut unplaced) =
            (contest.beginning(0), Vec::new(), Vec::new(), Vec::new());
        for (index, file) in numbered_files(path) {
            let game = read(&file);
            if game
                .as_ref()
                .is_some_and(|game| game.is_foreign(contest, &planned))
            {
                return Err(tr!("tournament.foreign", file = shown(&file)).into());
            }
            let Some(game) = game.filter(|game| game.record.is_over()) else {
                damaged.extend(
                    (index < contest.games() && file == folder.file(index)).then_some(file),
                );
                continue;
            };
            let names = game.names(contest);
            let Some(&first_game) = first_games.get(&names.each_ref().map(String::as_str)) else {
                continue;
            };
            let beginning = StartPosition::of(&game.record);
            if folder.is_outdated(&game, &names, &file) {
                outdated.push(file);
            } else if index % (2 * contest.pairings()) == first_game
                && folder.slot(index).is_none()
                && beginning == StartPosition::of(&contest.beginning(index))
            {
                folder.place(index, beginning, file);
            } else {
                unplaced.push((first_game, beginning, file));
            }
        }
        for (first_game, beginning, file) in unplaced {
            folder.place(folder.free_index(first_game, &beginning), beginning, file);
        }

        let mut notices = Vec::new();
        for file in damaged {
            let kept = folder.set_aside(&file, "damaged")?;
            notices.push(tr!(
                "tournament.damaged",
                file = shown(&file),
                kept = shown(&kept)
            ));
        }
        for file in &outdated {
            folder.set_aside(file, "outdated")?;
        }
        notices.extend(
            (!outdated.is_empty()).then(|| tr!("tournament.outdated", count = outdated.len())),
        );
        let count = folder.renumber();
        notices.extend(
            (count > 0).then(|| tr!("tournament.resuming", count = count, path = shown(path))),
        );
        Ok((folder, notices))
    }

    pub(super) fn load_saved(&self, index: u64) -> Option<SavedGameState> {
        let (pairing, number, _) = self.locate(index);
        let pair = self.pairs.get(&pairing)?.get(&number)?;
        Some(match self.slot(index).and_then(|file| read(file)) {
            Some(game) => SavedGameState::Finished(Box::new(game.record)),
            None => SavedGameState::Unplayed(pair.beginning.clone()),
        })
    }

    pub(super) fn save_game(&self, played: PlayedGame, language: Language) -> Result {
        let (mut record, names) = (played.record, self.contest.names_in(played.index).0);
        record.id = Some(format!(
            "{ID_PREFIX}{}-{}-{}",
            self.contest.seed,
            record.prescribed,
            played.index + 1
        ));
        let line = FirstLine {
            names: names.map(str::to_owned),
            versions: names.map(|name| self.versions[name].fingerprint),
            openings: self.contest.openings.fingerprint(),
        };
        let line = serde_json::to_string(&line).expect("JSON has a form for every field");
        let text = format!(
            "{FIRST_LINE}{line}\n{}",
            save::write_for(&record.into(), language)
        );
        save_game(self.path, &self.stem(played.index), &text)
    }

    fn is_outdated(&self, game: &SavedGame, names: &[String; 2], file: &Path) -> bool {
        let now = names.each_ref().map(|name| &self.versions[name.as_str()]);
        match &game.line {
            Some(line) => line.versions != now.map(|version| version.fingerprint),
            // An older game has no versions, so file dates decide. A win without a move was not
            // checked then.
            None => {
                let played = file.metadata().and_then(|it| it.modified()).ok();
                now.iter().any(|version| version.modified > played)
                    || winner_without_a_move(&game.record).is_some()
            }
        }
    }

    /// Splits a game's index into its pairing, its pair of games, and its place in that pair.
    fn locate(&self, index: u64) -> (u64, u64, usize) {
        let round = index / self.contest.pairings();
        let pairing = index % self.contest.pairings();
        (pairing, round / 2, (round % 2) as usize)
    }

    fn slot(&self, index: u64) -> Option<&PathBuf> {
        let (pairing, number, game) = self.locate(index);
        self.pairs.get(&pairing)?.get(&number)?.files[game].as_ref()
    }

    fn place(&mut self, index: u64, beginning: StartPosition, file: PathBuf) {
        let (pairing, number, game) = self.locate(index);
        let pairs = self.pairs.entry(pairing).or_default();
        pairs
            .entry(number)
            .or_insert(GamePair {
                beginning,
                files: [None, None],
            })
            .files[game] = Some(file);
    }

    /// Finds a new index for a game that was numbered for another set of players. It goes with the
    /// other game of its pair if that exists.
    fn free_index(&self, first_game: u64, beginning: &StartPosition) -> u64 {
        let (pairing, _, game) = self.locate(first_game);
        let pairs = self.pairs.get(&pairing);
        let fits = |(_, pair): &(&u64, &GamePair)| {
            pair.beginning == *beginning && pair.files[game].is_none()
        };
        let beside = pairs
            .and_then(|pairs| pairs.iter().find(fits))
            .map(|(&number, _)| number);
        let unused = || (0..).find(|number| pairs.is_none_or(|pairs| !pairs.contains_key(number)));
        first_game + 2 * self.contest.pairings() * beside.or_else(unused).unwrap_or_default()
    }

    /// Renames each valid game's file to its current number, and returns how many there are.
    fn renumber(&mut self) -> u64 {
        let (mut pairs, mut count) = (std::mem::take(&mut self.pairs), 0);
        for (pairing, pairs) in &mut pairs {
            for (number, pair) in pairs {
                for (game, file) in (0..).zip(&mut pair.files) {
                    let index = (2 * number + game) * self.contest.pairings() + pairing;
                    let Some(file) = file.as_mut().filter(|_| index < self.contest.games()) else {
                        continue;
                    };
                    count += 1;
                    // If renaming fails, the game is still found under its old number.
                    if let named = self.file(index)
                        && !named.exists()
                        && fs::rename(&file, &named).is_ok()
                    {
                        *file = named;
                    }
                }
            }
        }
        self.pairs = pairs;
        count
    }

    fn set_aside(&self, file: &Path, why: &str) -> Result<PathBuf> {
        let copies = (2..).map(|copy| format!("{why}-{copy}"));
        let mut names = [why.to_owned()]
            .into_iter()
            .chain(copies)
            .map(|end| file.with_added_extension(end));
        let kept = names
            .find(|name| !name.exists())
            .expect("no folder holds every name");
        fs::rename(file, &kept).map_err(|error| cannot_save(self.path, &error))?;
        Ok(kept)
    }

    fn file(&self, index: u64) -> PathBuf {
        self.path.join(self.stem(index) + ".toml")
    }

    /// The file name for a game, without extension, as in `0012-2400017-easy`.
    fn stem(&self, index: u64) -> String {
        let shortened = |name: &&str| name.chars().take(MAX_NAME).collect();
        let [opener, responder]: [String; 2] = self.contest.names_in(index).map(shortened).0;
        store::safe_file_name(&format!("{:04}-{opener}-{responder}", index + 1))
    }
}

impl Version {
    fn of(spec: &PlayerSpec, contest: &Contest) -> Self {
        let bundle = match spec {
            PlayerSpec::Agent(named) => contest.program_options.submissions.get(named),
            PlayerSpec::Human | PlayerSpec::BuiltIn(_) | PlayerSpec::Engine(_) => None,
        };
        Self {
            fingerprint: bundle.map_or_else(|| spec.fingerprint(), |bundle| bundle.fingerprint()),
            modified: bundle.and_then(|bundle| bundle.last_modified()),
        }
    }
}

impl SavedGame {
    fn is_foreign(&self, contest: &Contest, planned: &Record) -> bool {
        let has_other_openings = match &self.line {
            Some(line) => line.openings != contest.openings.fingerprint(),
            None => (self.record.prescribed == 0) != (planned.prescribed == 0),
        };
        let program_options = |record: &Record| (record.variant(), record.regulations());
        self.seed != contest.seed
            || program_options(&self.record) != program_options(planned)
            || has_other_openings
    }

    /// The players' names. Older games store no name for a level, so it is taken from the entrants.
    fn names(&self, contest: &Contest) -> [String; 2] {
        let name = |player| match self.record.players[player] {
            Participant::External => self.record.names[player].clone(),
            level => {
                let entrant = contest
                    .entrants
                    .iter()
                    .find(|entrant| entrant.spec.participant() == level);
                entrant
                    .map(|entrant| entrant.name.clone())
                    .unwrap_or_default()
            }
        };
        self.line
            .as_ref()
            .map_or_else(|| Player::BOTH.map(name), |line| line.names.clone())
    }
}

/// `None` unless it is a tournament's game.
fn read(file: &Path) -> Option<SavedGame> {
    let text = formats::decode_text(&store::read_bytes(file, MAX_FILE_BYTES as u64).ok()?);
    let mut record = save::read(&text).ok()?.record;
    let mut numbers = record.id.as_ref()?.strip_prefix(ID_PREFIX)?.split('-');
    let (seed, opening) = (numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?);
    record.prescribed = opening;
    let line = text
        .lines()
        .find_map(|line| serde_json::from_str(line.strip_prefix(FIRST_LINE)?).ok());
    Some(SavedGame { seed, record, line })
}

/// The saves whose names begin with a game's number, in order, each with that game's index.
fn numbered_files(folder: &Path) -> Vec<(u64, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files = Vec::from_iter(entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let (number, _) = name.strip_suffix(".toml")?.split_once('-')?;
        Some((number.parse::<u64>().ok()?.checked_sub(1)?, entry.path()))
    }));
    files.sort();
    files
}
