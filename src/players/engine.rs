//! Any Gomocup engine, with us as its manager.

use std::time::Duration;

use super::Fault;
use super::command_line::words;
use super::fault::one_line;
use super::process::Process;
use super::program::{Dialogue, Program, START_UP, Terms};
use crate::ai::Cancel;
use crate::formats::gomocup::{self, Owner, Reply};
use crate::formats::stones_in_turn;
use crate::games::gomoku::{Gomoku, Setup};
use crate::games::{AnyMove, AnyView, Game, IllegalMove, Point};
use crate::text::tr;

/// How far past its time an engine may run, since a busy machine is not its fault.
const OVERTIME: Duration = Duration::from_secs(2);
const KNOCK_WAIT: Duration = Duration::from_millis(20);
const MOST_KNOCKS: usize = 100;
/// What tournaments grant.
const MEMORY_BYTES: usize = 350 << 20;
/// The protocol's `time_left` for a match without a clock.
const NO_CLOCK: i32 = i32::MAX;

pub(super) struct Engine {
    command: String,
    dialogue: Dialogue,
    terms: Terms,
    /// Present while it runs and owes no answer.
    game: Option<Running>,
}

/// The protocol's word for a running engine.
struct Brain {
    process: Process,
    dialogue: Dialogue,
}

impl Brain {
    fn send(&self, lines: &str) {
        self.dialogue.sent(lines);
        self.process.send(lines);
    }

    fn wait_for<T>(
        &mut self,
        limit: Duration,
        cancel: &Cancel,
        mut answer_in: impl FnMut(Reply, &str) -> Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        self.process.wait_for(limit, cancel, |line| {
            self.dialogue.heard(line);
            answer_in(Reply::parse(line), line)
        })
    }
}

struct Running {
    brain: Brain,
    setup: Setup,
    /// The game up to the engine's latest move; `None` before its first.
    known_moves: Option<Vec<AnyMove>>,
    /// Some engines never do, so nothing may wait on it until one has.
    answers_about: bool,
    may_be_busy: bool,
}

impl Running {
    /// Waits until the engine listens. It may be clearing the memory that it was granted; and
    /// Rapfi writes its move a moment before it listens again, and drops what comes in between.
    /// `ABOUT` is the one request that can be repeated without harm until it is heard.
    fn settle(&mut self, cancel: &Cancel) -> Result<(), Fault> {
        if !(std::mem::take(&mut self.may_be_busy) && self.answers_about) {
            return Ok(());
        }
        let is_identity = |reply, _: &str| (reply == Reply::Identity).then_some(Ok(()));
        for _ in 0..MOST_KNOCKS {
            self.brain.send("ABOUT");
            match self.brain.wait_for(KNOCK_WAIT, cancel, is_identity) {
                Err(Fault::TimedOut(_)) => {}
                heard => return heard,
            }
        }
        self.answers_about = false;
        Ok(())
    }
}

impl Engine {
    pub(super) fn new(command: String, name: String, terms: Terms) -> Self {
        Self {
            command,
            dialogue: Dialogue::with(name, &terms),
            terms,
            game: None,
        }
    }

    fn turn_time(&self) -> Duration {
        self.terms.engine_time.unwrap_or(self.terms.budget.time)
    }

    fn start(&self, game: &Gomoku, cancel: &Cancel) -> Result<Running, Fault> {
        let (program, arguments) = words(&self.command).unwrap_or_default();
        let mut brain = Brain {
            process: Process::spawn(&program, |run| run.args(arguments), self.terms.echo)?,
            dialogue: self.dialogue.clone(),
        };
        brain.send("ABOUT");
        brain.send(&gomocup::write_start(game.size()));
        let limit = START_UP.max(self.terms.time_limit.unwrap_or_default());
        let mut answers_about = false;
        let mut about_is_open = true;
        brain.wait_for(limit, cancel, |reply, line| match reply {
            Reply::Ok => Some(Ok(())),
            Reply::Identity | Reply::Unknown if about_is_open => {
                (about_is_open, answers_about) = (false, reply == Reply::Identity);
                None
            }
            Reply::Error | Reply::Unknown => Some(Err(Fault::Refused(one_line(line)))),
            _ => None,
        })?;
        let budget = self.terms.budget;
        let memory = budget.max_memory.unwrap_or(MEMORY_BYTES);
        brain.send(&format!("INFO rule {}", gomocup::write_rule(game.rule())));
        brain.send(&format!(
            "INFO timeout_turn {}",
            self.turn_time().as_millis()
        ));
        brain.send("INFO timeout_match 0");
        brain.send(&format!("INFO max_memory {memory}"));
        if budget.threads > 0 {
            brain.send(&format!("INFO thread_num {}", budget.threads));
        }
        Ok(Running {
            brain,
            setup: game.setup().clone(),
            known_moves: None,
            answers_about,
            may_be_busy: true,
        })
    }

    /// Waits for the engine's move, and holds it to the rules. One suggestion is taken up.
    fn hear_move(&self, brain: &mut Brain, game: &Gomoku, cancel: &Cancel) -> Result<Point, Fault> {
        let (point, was_suggested) = self.hear_point(brain, game, cancel)?;
        if !was_suggested {
            return Ok(point);
        }
        brain.send(&format!("PLAY {}", gomocup::write_point(point)));
        Ok(self.hear_point(brain, game, cancel)?.0)
    }

    /// A legal point, and whether it was only suggested.
    fn hear_point(
        &self,
        brain: &mut Brain,
        game: &Gomoku,
        cancel: &Cancel,
    ) -> Result<(Point, bool), Fault> {
        let limit = self.terms.time_limit.unwrap_or(self.turn_time() + OVERTIME);
        let mut nonsense = None;
        let heard = brain.wait_for(limit, cancel, |reply, line| match reply {
            Reply::Move(point) | Reply::Suggestion(point) => Some(match game.check(point) {
                Ok(()) => Ok((point, reply == Reply::Suggestion(point))),
                Err(reason) => Err(Fault::illegal(line, reason)),
            }),
            Reply::Error => Some(Err(Fault::Refused(one_line(line)))),
            Reply::Ok | Reply::Identity | Reply::Chatter => None,
            // Engines print all sorts. It counts against one only if no move follows.
            Reply::Unknown | Reply::Nonsense => {
                nonsense = Some(one_line(line));
                None
            }
        });
        match (heard, nonsense) {
            (Err(Fault::TimedOut(_)), Some(line)) => {
                Err(Fault::illegal(&line, tr!("fault.not_a_point")))
            }
            (heard, _) => heard,
        }
    }
}

impl Program for Engine {
    fn prepare(&mut self, view: &AnyView, cancel: &Cancel) -> Result<(), Fault> {
        let mut running = match self.game.take() {
            Some(running) => running,
            None => self.start(gomoku(view)?, cancel)?,
        };
        running.settle(cancel)?;
        self.game = Some(running);
        Ok(())
    }

    fn choose(
        &mut self,
        view: &AnyView,
        moves: &[AnyMove],
        cancel: &Cancel,
    ) -> Result<AnyMove, Fault> {
        let game = gomoku(view)?;
        let follows_on = |running: &Running| {
            let earlier = moves.split_last().map(|(_, earlier)| earlier);
            let known = running.known_moves.as_deref();
            running.setup == *game.setup() && (known.is_none() || known == earlier)
        };
        // After an undo it starts afresh: not every engine lets `BOARD` replace a position.
        let mut running = match self.game.take().filter(follows_on) {
            Some(running) => running,
            None => self.start(game, cancel)?,
        };
        running.settle(cancel)?;
        running.brain.send(&format!("INFO time_left {NO_CLOCK}"));
        let stones = stones_in_order(moves, game);
        running.brain.send(&match stones.last() {
            None => "BEGIN".to_owned(),
            Some(&(latest, _)) if running.known_moves.is_some() => {
                format!("TURN {}", gomocup::write_point(latest))
            }
            Some(_) => {
                let lines = stones
                    .iter()
                    .map(|&(at, owner)| gomocup::write_stone(at, owner));
                format!("BOARD\n{}\nDONE", lines.collect::<Vec<_>>().join("\n"))
            }
        });
        let mv = self.hear_move(&mut running.brain, game, cancel)?.into();
        running.may_be_busy = true;
        running.known_moves = Some([moves, &[mv]].concat());
        self.game = Some(running);
        Ok(mv)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Some(running) = self.game.take() {
            running.brain.send("END");
            running.brain.process.await_exit();
        }
    }
}

fn gomoku(view: &AnyView) -> Result<&Gomoku, Fault> {
    view.as_gomoku()
        .ok_or_else(|| Fault::Refused(IllegalMove::WrongGame.to_string()))
}

/// Set-up stones as if played in turn, then the moves.
fn stones_in_order(moves: &[AnyMove], game: &Gomoku) -> Vec<(Point, Owner)> {
    let owner = |point| match game.stone_at(point) == Some(game.stone_to_move()) {
        true => Owner::Engine,
        false => Owner::Opponent,
    };
    let played = moves.iter().filter_map(|&mv| mv.try_into().ok());
    let points = stones_in_turn(game.setup()).chain(played);
    points.map(|point| (point, owner(point))).collect()
}
