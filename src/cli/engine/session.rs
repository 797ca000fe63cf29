//! What the engine remembers between a manager's lines, and how it answers each.

use std::time::Instant;

use rand::SeedableRng;

use super::limits::{MAX_TABLE_POWER, MAX_THREADS, ManagerLimits};
use super::messages::Manager;
use super::position::Position;
use super::swap2;
use crate::ai::gomoku::{Analysis, BalanceTarget, Engine, OpeningPlan, OpeningTurn, Turn};
use crate::ai::{Cancel, Random};
use crate::cli::{Flags, output};
use crate::formats::excerpt;
use crate::formats::gomocup::{self, Extension, Owner, Request};
use crate::games::gomoku::{Gomoku, Rule, Setup};
use crate::games::{Game, Point};
use crate::referee::Difficulty;

/// A line to write, if any. An error holds the words that follow `ERROR`.
type Answer = Result<Option<String>, String>;

/// A line from the manager, with the time at which it arrived.
pub(super) struct ManagerLine {
    pub(super) line: String,
    pub(super) request: Request,
    pub(super) arrived: Instant,
    /// It is set when the manager no longer wants us to think about this request.
    pub(super) stop: Cancel,
}

/// The stones that have been sent since `BOARD`, while we wait for `DONE`.
struct PendingBoard {
    position: Result<Position, String>,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Move,
    Swap2,
    /// Store the position without answering.
    Keep,
}

#[derive(Clone, Copy)]
enum Task {
    Move,
    Best(usize),
    Balance { moves: usize, score: i32 },
}

pub(super) struct Session {
    engine: Engine,
    level: Difficulty,
    random: Random,
    manager: Manager,
    limits: ManagerLimits,
    rule_bits: i64,
    position: Option<Position>,
    incoming: Option<PendingBoard>,
    /// When we last answered with a move.
    last_move: Option<Instant>,
}

impl Session {
    pub(super) fn new(flags: &Flags) -> Self {
        Self {
            engine: Engine::default(),
            level: // No player's results apply here, so `auto` is the middle level.
flags.overrides.difficulty.map_or(Difficulty::EXPERT, |choice| choice.0.unwrap_or(Difficulty::MEDIUM)),
            random: Random::seed_from_u64(flags.seed()),
            manager: Manager::default(),
            limits: ManagerLimits::new(flags),
            rule_bits: gomocup::write_rule(flags.overrides.rule.unwrap_or_default()),
            position: None,
            incoming: None,
            last_move: None,
        }
    }

    /// The answer to a line, if it gets one. An error changes nothing.
    pub(super) fn answer(&mut self, input: &ManagerLine) -> Option<String> {
        self.manager.speaks_yixin |= matches!(input.request, Request::Yixin(_));
        let answer = match (&input.request, self.incoming.take()) {
            (request, incoming)
                if input.line.is_empty()
                    || matches!(request, Request::Info(..))
                    || request.is_interruption() =>
            {
                self.incoming = incoming;
                if let Request::Info(key, Some(value)) = request {
                    self.set_info(key, *value);
                }
                Ok(None)
            }
            (_, Some(incoming)) => self.read_stone(incoming, input),
            (_, None) => self.execute(input),
        };
        answer.unwrap_or_else(|why| Some(format!("ERROR {why}")))
    }

    fn set_info(&mut self, key: &str, value: i64) {
        match key {
            "rule" => self.rule_bits = value,
            "show_detail" => self.manager.wants_detail = value > 0,
            key => self.limits.set(key, value),
        }
    }

    fn execute(&mut self, input: &ManagerLine) -> Answer {
        match input.request {
            Request::Start {
                width,
                height,
                has_both_sides,
            } => {
                let puts_rows_first = has_both_sides && self.manager.speaks_yixin;
                // The rules are symmetric across the diagonal, so a rows-first board is simply
                // stored mirrored.
                let (width, height) = if puts_rows_first {
                    (height, width)
                } else {
                    (width, height)
                };
                let position = Position::new(width, height)?;
                self.manager.puts_rows_first = puts_rows_first;
                self.start(position)
            }
            Request::Restart => self.start(self.position()?.without_stones()),
            Request::Takeback(point) => self.accept(self.position()?.without(point)?),
            Request::Begin => self.think(self.position()?, Task::Move, input),
            Request::Turn(point) => self.think(
                self.position()?.with(point, Owner::Opponent)?,
                Task::Move,
                input,
            ),
            Request::Board => self.expect_stones(Purpose::Move),
            Request::Swap2Board => self.expect_stones(Purpose::Swap2),
            Request::Yixin(extension) => self.handle_extension(extension, input),
            Request::About => Ok(Some(format!(
                r#"name="inarow", version="{}""#,
                env!("CARGO_PKG_VERSION")
            ))),
            Request::Malformed(why) => Err(why.to_owned()),
            Request::Unknown(ref command) => Ok(Some(format!("UNKNOWN command {command}"))),
            Request::Info(..) | Request::Stop | Request::End => Ok(None),
        }
    }

    fn handle_extension(&mut self, extension: Extension, input: &ManagerLine) -> Answer {
        match extension {
            Extension::Board => self.expect_stones(Purpose::Keep),
            Extension::Best(count) => self.think(self.position()?, Task::Best(count), input),
            Extension::Balance { moves, score } => {
                self.think(self.position()?, Task::Balance { moves, score }, input)
            }
            Extension::ShowForbidden => Ok(Some(gomocup::write_forbidden(
                &self.position()?.forbidden_points(self.rule()?)?,
            ))),
            Extension::ShowInfo => Ok(Some(format!(
                "MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}\nMESSAGE INFO MAX_HASH_SIZE {MAX_TABLE_POWER}"
            ))),
            Extension::ClearTable => {
                self.engine = Engine::default();
                Ok(None)
            }
            Extension::Swap2 { stones } => self.open_yixin_swap2(stones, input),
            // After an error Yixin-Board still waits for a move, so we send one off the board to
            // end the game.
            Extension::Soosyrv => {
                Err("Soosyrv is not played here: choose another rule\n-1,-1".to_owned())
            }
            Extension::Stop => Ok(None),
        }
    }

    fn position(&self) -> Result<Position, String> {
        self.position
            .clone()
            .ok_or_else(|| "send START first".to_owned())
    }

    fn rule(&self) -> Result<Rule, String> {
        let bits = self.rule_bits;
        let read = if self.manager.speaks_yixin {
            gomocup::read_yixin_rule
        } else {
            gomocup::read_rule
        };
        read(bits).ok_or_else(|| {
            format!("rule {bits} is not played here: only 0 (freestyle), 1 (standard), 4 (renju), 9 (Caro)")
        })
    }

    fn start(&mut self, position: Position) -> Answer {
        self.limits.start_game();
        self.accept(position)
    }

    fn accept(&mut self, position: Position) -> Answer {
        self.position = Some(position);
        Ok(Some("OK".to_owned()))
    }

    fn expect_stones(&mut self, purpose: Purpose) -> Answer {
        self.incoming = Some(PendingBoard {
            position: self.position().map(Position::without_stones),
            purpose,
        });
        Ok(None)
    }

    fn read_stone(&mut self, incoming: PendingBoard, input: &ManagerLine) -> Answer {
        let line = &input.line;
        if !line.eq_ignore_ascii_case("DONE") {
            let position = incoming.position.and_then(|position| {
                if incoming.purpose == Purpose::Swap2 {
                    let point = gomocup::read_point(line)
                        .ok_or_else(|| format!("a stone is written x,y, not {}", excerpt(line)))?;
                    return position.with(point, Owner::Engine);
                }
                let (point, owner) = gomocup::read_stone(line).ok_or_else(|| {
                    format!("a stone is written x,y,1 or x,y,2, not {}", excerpt(line))
                })?;
                position.with(point, owner)
            });
            self.incoming = Some(PendingBoard {
                position,
                ..incoming
            });
        } else if incoming.purpose == Purpose::Swap2 {
            return self.open_swap2(incoming.position?, input);
        } else if incoming.purpose == Purpose::Move {
            return self.think(incoming.position?, Task::Move, input);
        } else {
            self.position = Some(incoming.position?);
        }
        Ok(None)
    }

    /// When the clock started for this request. Time spent waiting behind our last move is not
    /// counted.
    fn start_of_turn(&self, input: &ManagerLine) -> Instant {
        self.last_move
            .map_or(input.arrived, |moved| moved.max(input.arrived))
    }

    fn end_turn(&mut self, position: Position, started: Instant) {
        self.position = Some(position);
        self.limits.spend(started.elapsed());
        self.last_move = Some(Instant::now());
    }

    /// What to do in a Swap2 opening, in which the stones of `sent` have been placed.
    fn choose_in_swap2(
        &mut self,
        sent: &Position,
        input: &ManagerLine,
    ) -> Result<swap2::Answer, String> {
        let (stones, started) = (sent.points(), self.start_of_turn(input));
        let mut game = Gomoku::new(Setup::new(sent.size(), self.rule()?));
        stones
            .iter()
            .try_for_each(|&point| game.play(point))
            .map_err(|illegal| illegal.to_string())?;
        let turn = OpeningTurn {
            engine: &mut self.engine,
            plan: &mut OpeningPlan::default(),
            game: &game,
            budget: self.limits.budget(started.elapsed()),
            cancel: &input.stop,
            random: &mut self.random,
        };
        swap2::answer(turn, stones.len())
    }

    /// Yixin-Board sends the whole board again before it asks for a move, so no stone is kept.
    fn open_yixin_swap2(&mut self, stones: usize, input: &ManagerLine) -> Answer {
        let sent = match stones {
            0 => self.position()?.without_stones(),
            _ => self.position()?,
        };
        if sent.points().len() != stones {
            return Err(format!(
                "this step of Swap2 needs {stones} stones on the board"
            ));
        }
        let answer = self.choose_in_swap2(&sent, input)?;
        self.end_turn(sent, self.start_of_turn(input));
        Ok(Some(answer.for_yixin_board(stones)))
    }

    fn open_swap2(&mut self, sent: Position, input: &ManagerLine) -> Answer {
        let answer = self.choose_in_swap2(&sent, input)?;
        let started = self.start_of_turn(input);
        let (mut stones, empty) = (sent.points(), sent.without_stones());
        let line = match answer {
            swap2::Answer::TakeWhite => {
                return self.think(swap2::position(empty, &stones, false)?, Task::Move, input);
            }
            swap2::Answer::TakeBlack => gomocup::SWAP.to_owned(),
            swap2::Answer::Propose(points) => {
                stones.extend(&points);
                in_a_line(points)
            }
        };
        self.end_turn(swap2::position(empty, &stones, true)?, started);
        Ok(Some(line))
    }

    /// Searches `position` and answers. It then becomes the current position.
    fn think(&mut self, mut position: Position, task: Task, input: &ManagerLine) -> Answer {
        let game = position.game(self.rule()?)?;
        let started = self.start_of_turn(input);
        let (budget, stop) = (self.limits.budget(started.elapsed()), &input.stop);
        let mut report = |analysis: Analysis| {
            // If stdout is closed, nobody is waiting for the move, so stop.
            if output::say(
                self.manager
                    .progress(&analysis, position.size(), started.elapsed()),
            )
            .is_err()
            {
                stop.cancel();
            }
        };
        let points: Vec<Point> = match task {
            Task::Move => Vec::from_iter(self.engine.choose(
                Turn {
                    game: &game,
                    level: self.level,
                    last_move: position.points().last().copied(),
                },
                &budget,
                stop,
                &mut self.random,
                &mut report,
            )),
            Task::Best(count) => {
                let analysis = self
                    .engine
                    .analyze_top(&game, count, &budget, stop, &mut report);
                let best = analysis.best.line.first().copied();
                Vec::from_iter(best.inspect(|_| report(analysis)))
            }
            Task::Balance { moves, score } => {
                let aim = BalanceTarget {
                    score,
                    ..BalanceTarget::even(moves)
                };
                let found = self
                    .engine
                    .balance(&game, &aim, &budget, stop, &mut self.random);
                found.map(|found| found.line).unwrap_or_default()
            }
        };
        if points.is_empty() {
            return Err("there is no point to play".to_owned());
        }
        for (&point, owner) in points.iter().zip([Owner::Engine, Owner::Opponent]) {
            position = position.with(point, owner)?;
        }
        self.end_turn(position, started);
        Ok(Some(in_a_line(points)))
    }
}

fn in_a_line(points: Vec<Point>) -> String {
    Vec::from_iter(points.into_iter().map(gomocup::write_point)).join(" ")
}
