//! Players as the command line names them.

use std::fmt;
use std::path::{Path, PathBuf};

use super::agent::Agent;
use super::command_line::{CommandLine, expand_home};
use super::engine::Engine;
use super::program::{BuiltIn, Program, ProgramOptions};
use super::{Module, Python, is_python_file};
use crate::ai::Ai;
use crate::document::Fingerprint;
use crate::games::{AnyGame, GameKind};
use crate::referee::{OpeningRule, Opponent, Participant};
use crate::store::shown;
use crate::text::{Phrase, joined, printable, tr, verbatim};

/// A player as the command line names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlayerSpec {
    Human,
    BuiltIn(Opponent),
    /// A Python file, or the name of a module, with `next_move(board)`.
    Agent(PathBuf),
    /// The command that starts a Gomocup engine.
    Engine(CommandLine),
}

impl PlayerSpec {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (kind, rest) = text.split_once(':').unwrap_or((text, ""));
        match (kind.trim().to_ascii_lowercase().as_str(), rest.trim()) {
            ("agent" | "engine", "") => None,
            ("agent", file) => Some(Self::Agent(expand_home(file))),
            ("engine", command) => CommandLine::parse(command).map(Self::Engine),
            _ if is_python_file(Path::new(text)) => Some(Self::Agent(expand_home(text))),
            _ if text.trim().eq_ignore_ascii_case("human") => Some(Self::Human),
            _ => text.parse().ok().map(Self::BuiltIn),
        }
    }

    pub(crate) fn plays(&self, game: GameKind) -> bool {
        match self {
            Self::Human | Self::Agent(_) => true,
            Self::BuiltIn(opponent) => opponent.plays(game),
            Self::Engine(_) => game == GameKind::Gomoku,
        }
    }

    /// Checks that the program exists, so that a mistyped path is an error and not a forfeit.
    pub(crate) fn check_installed(&self) -> Result<(), Phrase> {
        match self {
            Self::Human | Self::BuiltIn(_) => Ok(()),
            Self::Agent(file) if Module::find(file).is_none() => {
                Err(tr!("seat.no_agent", file = shown(file)))
            }
            Self::Agent(_) => Python::interpreter().map(drop),
            Self::Engine(command) => command.check_installed(),
        }
    }

    /// Checks that this player can play an opening under `rule`. An engine is started to find out.
    pub(crate) fn check_opening(&self, rule: OpeningRule, start: &AnyGame) -> Result<(), Phrase> {
        let refusal = tr!("seat.no_opening", player = self, rule = rule.label());
        match (self, rule, start.as_gomoku()) {
            (Self::Human | Self::BuiltIn(_), ..) => Ok(()),
            _ if !rule.has_choices() => Ok(()),
            (Self::Engine(command), OpeningRule::Swap2, Some(game)) => {
                Engine::try_swap2(command, game).map_err(|fault| joined![refusal, ' ', fault])
            }
            _ => Err(refusal),
        }
    }

    /// A hash of an engine's program file. It is the same for all other players.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let program = match self {
            Self::Engine(command) => std::fs::read(&command.program).ok(),
            Self::Human | Self::BuiltIn(_) | Self::Agent(_) => None,
        };
        Fingerprint::of(program.unwrap_or_default())
    }

    /// How a saved game records this player.
    pub(crate) fn participant(&self) -> Participant {
        match self {
            Self::Human => Participant::Human,
            Self::BuiltIn(opponent) => Participant::Computer(*opponent),
            Self::Agent(_) | Self::Engine(_) => Participant::External,
        }
    }

    /// The short, printable name of an outside player: its file or program.
    pub(crate) fn outside_name(&self) -> Option<String> {
        let path = match self {
            Self::Human | Self::BuiltIn(_) => return None,
            Self::Agent(file) => file,
            Self::Engine(command) => &command.program,
        };
        Some(shown(Path::new(path.file_name()?)))
    }

    /// The program for one game; `None` for a person. Processes start at the first move.
    pub(super) fn program(
        &self,
        program_options: &ProgramOptions,
        seed: u64,
    ) -> Option<Box<dyn Program>> {
        Some(match self {
            Self::Human => return None,
            Self::BuiltIn(opponent) => Box::new(BuiltIn {
                ai: Ai::new(*opponent, seed),
                budget: program_options.budget,
            }),
            Self::Agent(file) => Box::new(Agent::new(file.clone(), program_options.clone(), seed)),
            Self::Engine(command) => {
                let name = self.outside_name().unwrap_or_default();
                Box::new(Engine::new(command.clone(), name, program_options.clone()))
            }
        })
    }
}

verbatim!(PlayerSpec);

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human | Self::BuiltIn(_) => self.participant().fmt(f),
            Self::Agent(file) => write!(f, "agent:{}", shown(file)),
            Self::Engine(command) => write!(f, "engine:{}", printable(&command.text)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_ignore_letter_case_and_paths_keep_theirs() {
        for (text, written, name) in [
            ("HUMAN", "human", None),
            ("7", "hard", None),
            (
                "C:/class/7/agent.PY",
                "agent:C:/class/7/agent.PY",
                Some("agent.PY"),
            ),
            ("agent:stu.agent", "agent:stu.agent", Some("stu.agent")),
            (
                "Agent:dir/My Bot.py",
                "agent:dir/My Bot.py",
                Some("My Bot.py"),
            ),
            (
                "engine:'/a b/Wine' -q",
                "engine:'/a b/Wine' -q",
                Some("Wine"),
            ),
        ] {
            let spec = PlayerSpec::parse(text).unwrap();
            assert_eq!(spec.to_string(), written);
            assert_eq!(spec.outside_name().as_deref(), name);
        }
        for text in ["", "11", "agent:", "engine: ", "engine:'open", "robot:x"] {
            assert_eq!(PlayerSpec::parse(text), None, "{text}");
        }
    }
}
