//! Any Gomocup engine, with us as its manager.

use std::collections::VecDeque;
use std::time::Duration;

use super::command_line::CommandLine;
use super::fault::one_line;
use super::process::Process;
use super::program::{EchoLog, Program, ProgramOptions, START_TIMEOUT};
use super::{Fault, swap2};
use crate::ai::{Budget, Cancel};
use crate::formats::gomocup::{self, Owner, Reply};
use crate::formats::stones_in_turn;
use crate::games::gomoku::{Gomoku, Setup};
use crate::games::{AnyMove, AnyView, Game, IllegalMove, Point};
use crate::referee::{Command, Phase, Situation, TimeControl};
use crate::text::tr;

/// How far past its time an engine may run, since a busy machine is not its fault.
const OVERTIME: Duration = Duration::from_secs(2);
const ABOUT_TIMEOUT: Duration = Duration::from_millis(20);
const MAX_ABOUT_TRIES: usize = 100;
/// The memory limit that tournaments usually give.
const MEMORY_BYTES: usize = 350 << 20;
/// The protocol's `time_left` for a match without a clock.
const NO_CLOCK: u128 = i32::MAX as u128;

pub(super) struct Engine {
    command: CommandLine,
    log: EchoLog,
    program_options: ProgramOptions,
    /// The running engine. `None` before the start, and after a request that it did not answer.
    game: Option<Running>,
    /// The rest of its Swap2 answer, which the referee takes one command at a time.
    pending: VecDeque<Command>,
}

/// A running engine's process, and the log of what it is sent.
struct EngineProcess {
    process: Process,
    log: EchoLog,
}

impl EngineProcess {
    fn send(&self, lines: &str) {
        self.log.sent(lines);
        // The protocol ends every line with CR LF.
        self.process
            .send(format!("{lines}\n").replace('\n', "\r\n"));
    }

    fn wait_for<T>(
        &mut self,
        limit: Duration,
        cancel: &Cancel,
        mut answer_in: impl FnMut(Reply, &str) -> Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        self.process.wait_for(limit, cancel, |line| {
            self.log.received(line);
            answer_in(Reply::parse(line), line)
        })
    }
}

struct Running {
    engine_process: EngineProcess,
    setup: Setup,
    /// The game up to the engine's latest move; `None` before its first.
    known_moves: Option<Vec<AnyMove>>,
    /// Whether the engine has answered `ABOUT`. Some never do, so we must not wait for it.
    answers_about: bool,
    may_be_busy: bool,
}

impl Running {
    /// Waits until the engine is reading input, by sending `ABOUT` until it answers. An engine may
    /// be busy clearing memory, and Rapfi drops input for a moment after each move.
    fn wait_until_ready(&mut self, cancel: &Cancel) -> Result<(), Fault> {
        if !(std::mem::take(&mut self.may_be_busy) && self.answers_about) {
            return Ok(());
        }
        let is_identity = |reply, _: &str| (reply == Reply::Identity).then_some(Ok(()));
        for _ in 0..MAX_ABOUT_TRIES {
            self.engine_process.send("ABOUT");
            match self
                .engine_process
                .wait_for(ABOUT_TIMEOUT, cancel, is_identity)
            {
                Err(Fault::TimedOut(_)) => {}
                heard => return heard,
            }
        }
        self.answers_about = false;
        Ok(())
    }
}

impl Engine {
    pub(super) fn new(command: CommandLine, name: String, program_options: ProgramOptions) -> Self {
        Self {
            command,
            log: EchoLog::with(name, &program_options),
            program_options,
            game: None,
            pending: VecDeque::new(),
        }
    }

    /// Asks a copy of the engine to open a game of Swap2, to learn whether it can.
    pub(super) fn try_swap2(command: &CommandLine, game: &Gomoku) -> Result<(), Fault> {
        const TIME: Duration = Duration::from_millis(200);
        let mut engine = Self::new(
            command.to_owned(),
            String::new(),
            ProgramOptions::new(Budget::new(TIME, 1), None),
        );
        let situation = Situation {
            view: AnyView::Gomoku(game.clone()),
            moves: Vec::new(),
            seat: game.to_move(),
            phase: Phase::Propose(swap2::FIRST_STONES),
            is_offered_draw: false,
            clock: None,
        };
        engine.act(&situation, &Cancel::default()).map(drop)
    }

    fn turn_time(&self) -> Duration {
        self.program_options
            .engine_time
            .unwrap_or(self.program_options.budget.time)
    }

    fn start(&self, situation: &Situation, cancel: &Cancel) -> Result<Running, Fault> {
        let game = gomoku(&situation.view)?;
        let mut command = std::process::Command::new(&self.command.program);
        command.args(&self.command.arguments);
        let mut engine_process = EngineProcess {
            process: Process::spawn(&mut command, |it| it.spawn(), self.program_options.echo)?,
            log: self.log.clone(),
        };
        engine_process.send("ABOUT");
        engine_process.send(&gomocup::write_start(game.size()));
        let limit = START_TIMEOUT.max(self.program_options.time_limit.unwrap_or_default());
        let mut answers_about = false;
        let mut about_is_open = true;
        engine_process.wait_for(limit, cancel, |reply, line| match reply {
            Reply::Ok => Some(Ok(())),
            Reply::Identity | Reply::Unknown if about_is_open => {
                (about_is_open, answers_about) = (false, reply == Reply::Identity);
                None
            }
            Reply::Error | Reply::Unknown => Some(Err(Fault::Refused(one_line(line)))),
            _ => None,
        })?;
        let budget = self.program_options.budget;
        let memory = budget.max_memory.unwrap_or(MEMORY_BYTES);
        engine_process.send(&format!("INFO rule {}", gomocup::write_rule(game.rule())));
        let (control, _) = situation.clock.unwrap_or_default();
        let turn = self
            .turn_time()
            .min(control.allowance().unwrap_or(Duration::MAX));
        engine_process.send(&format!("INFO timeout_turn {}", turn.as_millis()));
        match control {
            TimeControl::None | TimeControl::Move(_) => engine_process.send("INFO timeout_match 0"),
            TimeControl::Game { base, increment } => {
                engine_process.send(&format!("INFO timeout_match {}", base.as_millis()));
                engine_process.send(&format!("INFO time_increment {}", increment.as_millis()));
            }
        }
        engine_process.send(&format!("INFO max_memory {memory}"));
        if budget.threads > 0 {
            engine_process.send(&format!("INFO thread_num {}", budget.threads));
        }
        Ok(Running {
            engine_process,
            setup: game.setup().clone(),
            known_moves: None,
            answers_about,
            may_be_busy: true,
        })
    }

    /// Waits for the engine's move and checks that it is legal. A first `SUGGEST` is accepted.
    fn read_move(
        &self,
        engine_process: &mut EngineProcess,
        situation: &Situation,
        cancel: &Cancel,
    ) -> Result<Point, Fault> {
        let (point, was_suggested) = self.read_point(engine_process, situation, cancel)?;
        if !was_suggested {
            return Ok(point);
        }
        engine_process.send(&format!("PLAY {}", gomocup::write_point(point)));
        Ok(self.read_point(engine_process, situation, cancel)?.0)
    }

    fn timeout(&self, situation: &Situation) -> Duration {
        self.program_options
            .timeout(situation, self.turn_time() + OVERTIME)
    }

    /// Waits for the answer to `SWAP2BOARD`, and turns it into commands.
    fn read_swap2(
        &self,
        engine_process: &mut EngineProcess,
        situation: &Situation,
        cancel: &Cancel,
    ) -> Result<Vec<Command>, Fault> {
        let game = gomoku(&situation.view)?;
        engine_process.wait_for(self.timeout(situation), cancel, |reply, line| match reply {
            Reply::Error | Reply::Unknown => Some(Err(Fault::Refused(one_line(line)))),
            Reply::Ok | Reply::Identity | Reply::Message | Reply::Nonsense => None,
            reply => Some(
                swap2::acts(&reply, game, &situation.phase)
                    .map_err(|why| Fault::illegal(line, why)),
            ),
        })
    }

    /// A legal point, and whether it was only suggested.
    fn read_point(
        &self,
        engine_process: &mut EngineProcess,
        situation: &Situation,
        cancel: &Cancel,
    ) -> Result<(Point, bool), Fault> {
        let (game, limit) = (gomoku(&situation.view)?, self.timeout(situation));
        let mut nonsense = None;
        let heard = engine_process.wait_for(limit, cancel, |reply, line| match reply {
            Reply::Move(point) | Reply::Suggestion(point) => Some(match game.check(point) {
                Ok(()) => Ok((point, reply == Reply::Suggestion(point))),
                Err(reason) => Err(Fault::illegal(line, reason)),
            }),
            Reply::Error => Some(Err(Fault::Refused(one_line(line)))),
            Reply::Ok | Reply::Identity | Reply::Message => None,
            // Engines print all kinds of lines. A strange one is an error only if no move follows.
            Reply::Unknown | Reply::Nonsense | Reply::Swap | Reply::Points(_) => {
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
    fn prepare(&mut self, situation: &Situation, cancel: &Cancel) -> Result<(), Fault> {
        let mut running = match self.game.take() {
            Some(running) => running,
            None => self.start(situation, cancel)?,
        };
        running.wait_until_ready(cancel)?;
        self.game = Some(running);
        Ok(())
    }

    fn act(&mut self, situation: &Situation, cancel: &Cancel) -> Result<Command, Fault> {
        let (game, moves) = (gomoku(&situation.view)?, &situation.moves);
        let begins_an_answer = swap2::begins_an_answer(&situation.phase);
        if !begins_an_answer && let Some(next) = self.pending.pop_front() {
            return Ok(next);
        }
        let follows_on = |running: &Running| {
            // `TURN` cannot tell of a pass.
            let latest = moves.split_last().filter(|(mv, _)| **mv != AnyMove::Pass);
            let earlier = latest.map(|(_, earlier)| earlier);
            let known = running.known_moves.as_deref();
            running.setup == *game.setup() && (known.is_none() || known == earlier)
        };
        // After an undo it starts afresh: not every engine lets `BOARD` replace a position.
        let mut running = match self.game.take().filter(follows_on) {
            Some(running) => running,
            None => self.start(situation, cancel)?,
        };
        running.wait_until_ready(cancel)?;
        running.may_be_busy = true;
        let left = match situation.clock {
            Some((TimeControl::Game { .. }, left)) => left.as_millis(),
            _ => NO_CLOCK,
        };
        running
            .engine_process
            .send(&format!("INFO time_left {left}"));
        let stones = stones_in_order(moves, game);
        if begins_an_answer {
            running.engine_process.send(&gomocup::write_swap2_board(
                stones.iter().map(|&(point, _)| point),
            ));
            self.pending = self
                .read_swap2(&mut running.engine_process, situation, cancel)?
                .into();
            self.game = Some(running);
            return self.pending.pop_front().ok_or(Fault::Cancelled);
        }
        running.engine_process.send(&match stones.last() {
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
        let mv = self
            .read_move(&mut running.engine_process, situation, cancel)?
            .into();
        running.known_moves = Some([&moves[..], &[mv]].concat());
        self.game = Some(running);
        Ok(Command::Move(mv))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Some(running) = self.game.take() {
            running.engine_process.send("END");
            running.engine_process.process.await_exit();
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
