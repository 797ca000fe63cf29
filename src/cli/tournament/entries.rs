//! Turns a tournament's arguments into its players, and names them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use crate::arena::Entrant;
use crate::classroom::{Inbox, Program, Submission, is_archive};
use crate::cli::{Printer, Result, flags, wrong_usage};
use crate::players::{AGENT_FILE, Bundle, PlayerSpec, numbered_duplicates, submission_names};
use crate::store::shown;
use crate::text::{Phrase, joined, printable_name, tr};

/// One argument.
#[derive(Clone, Debug)]
pub(super) enum Entry {
    Player(String, PlayerSpec),
    /// A class's folder or archive.
    Class(PathBuf),
}

pub(super) struct Player {
    /// An agent on the user's disk has none, and is named by its path.
    name: Option<String>,
    spec: PlayerSpec,
    /// An agent's files, if they were found.
    pub(super) program: Option<Program>,
}

impl Entry {
    pub(super) fn parse(typed: OsString) -> Result<Self, &'static str> {
        let (text, path) = (typed.to_string_lossy().into_owned(), PathBuf::from(typed));
        Ok(match flags::player(&text) {
            // A folder from an archive may have a name that is not Unicode.
            Ok(PlayerSpec::Agent(_)) if path.to_str().is_none() => {
                Self::Player(text, PlayerSpec::Agent(path))
            }
            Err(_) if path.is_dir() || is_archive(&path) => Self::Class(path),
            spec => Self::Player(text, spec?),
        })
    }
}

pub(super) fn players(
    entries: &[Entry],
    inbox: &mut Inbox,
    printer: Printer,
) -> Result<Vec<Player>> {
    let mut players = Vec::new();
    for entry in entries {
        match entry {
            Entry::Player(text, spec) => players.push(Player {
                name: Some(printable_name(text)),
                spec: spec.clone(),
                program: None,
            }),
            Entry::Class(path) => {
                let (count, mut without_agent) = (players.len(), Vec::new());
                for Submission {
                    name,
                    programs,
                    notes,
                    place,
                    ..
                } in Submission::in_class(path, true, inbox)?
                {
                    let name = (!name.is_empty()).then_some(name);
                    let folder = place
                        .as_deref()
                        .and_then(|place| place.file_name())
                        .unwrap_or_default();
                    let who = name.clone().unwrap_or(shown(folder.as_ref()));
                    printer.warn_of_all(notes.iter().map(|note| joined![who, ": ", note]));
                    without_agent.extend(programs.is_empty().then_some(who));
                    players.extend(
                        programs
                            .into_iter()
                            .map(|program| Player::of_program(name.clone(), program)),
                    );
                }
                if players.len() == count {
                    return wrong_usage!("tournament.no_agents", path = shown(path));
                }
                if !without_agent.is_empty() {
                    printer.warn(tr!(
                        "tournament.without_agent",
                        names = Phrase::list(without_agent, "; ")
                    ));
                }
            }
        }
    }
    let neighbours = Program::places_of(&Vec::from_iter(
        players.iter().filter_map(Player::agent).cloned(),
    ));
    for player in players.iter_mut().filter(|player| player.program.is_none()) {
        player.program = player
            .agent()
            .and_then(|named| Program::named(named, &neighbours));
        player.name.take_if(|_| player.program.is_some());
    }
    Ok(players)
}

impl Player {
    fn of_program(name: Option<String>, program: Program) -> Self {
        // A path through an archive names no real file.
        let file = if program.path.is_file() {
            &program.path
        } else {
            &program.bundle.source
        };
        Self {
            name,
            spec: PlayerSpec::Agent(file.clone()),
            program: Some(program),
        }
    }

    fn agent(&self) -> Option<&PathBuf> {
        match &self.spec {
            PlayerSpec::Agent(named) => Some(named),
            PlayerSpec::Human | PlayerSpec::BuiltIn(_) | PlayerSpec::Engine(_) => None,
        }
    }

    pub(super) fn submission(&self) -> Option<(PathBuf, Arc<Bundle>)> {
        Some((
            self.agent()?.clone(),
            Arc::clone(&self.program.as_ref()?.bundle),
        ))
    }
}

/// An agent without a name is named by the part of its path that is unique.
pub(super) fn entrants(players: &[Player]) -> Vec<Entrant> {
    // A student's name must not change just because an upload has renamed their file.
    let file = |player: &Player| {
        let Program { path, note, .. } =
            player.program.as_ref().filter(|_| player.name.is_none())?;
        let archive = path.ancestors().filter(|part| is_archive(part)).last();
        Some(match (archive, note) {
            (Some(archive), _) => archive.with_file_name(AGENT_FILE),
            (None, Some(_)) => path.with_file_name(AGENT_FILE),
            (None, None) => path.clone(),
        })
    };
    let mut by_path =
        submission_names(&Vec::from_iter(players.iter().filter_map(file))).into_iter();
    let names = players.iter().map(|player| {
        player
            .name
            .clone()
            .or_else(|| by_path.next())
            .unwrap_or_default()
    });
    let named = players.iter().zip(numbered_duplicates(names));
    named
        .map(|(player, name)| Entrant {
            spec: player.spec.clone(),
            name,
        })
        .collect()
}
