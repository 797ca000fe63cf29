//! What the engine remembers between a manager's lines, and how it answers each.

use std::time::Instant;

use super::limits::Limits;
use crate::ai::{Ai, Cancel};
use crate::cli::Flags;
use crate::formats::excerpt;
use crate::formats::gomocup::{self, Owner, Request};
use crate::games::AnyView;
use crate::games::gomoku::{FIVE, Gomoku, Rule, Setup, Stone};
use crate::games::{Point, Size};
use crate::referee::{Difficulty, Opponent};

type Stones = Vec<(Point, Owner)>;
/// An error holds the words that follow `ERROR`.
type Answer = Result<String, String>;

pub(super) struct Session {
    ai: Ai,
    limits: Limits,
    ended: Cancel,
    rule_bits: i64,
    size: Option<Size>,
    stones: Stones,
    /// The stones since `BOARD`, or why they are no position, until `DONE` comes.
    incoming: Option<Result<Stones, String>>,
    /// When we last answered with a move.
    last_move: Option<Instant>,
}

impl Session {
    pub(super) fn new(flags: &Flags, ended: Cancel) -> Self {
        let level = flags.difficulty.unwrap_or(Difficulty::EXPERT);
        Self {
            ai: Ai::new(Opponent::Level(level), flags.seed()),
            limits: Limits::new(flags),
            ended,
            rule_bits: gomocup::write_rule(flags.rule.unwrap_or_default()),
            size: None,
            stones: Stones::new(),
            incoming: None,
            last_move: None,
        }
    }

    /// The answer to a line, if it gets one.
    pub(super) fn answer(&mut self, line: &str, arrived: Instant) -> Option<String> {
        if line.is_empty() {
            return None;
        }
        let answer = match (Request::parse(line), self.incoming.take()) {
            (Request::Info(key, value), incoming) => {
                self.incoming = incoming;
                match key.as_str() {
                    "rule" => self.rule_bits = value?,
                    key => self.limits.set(key, value?),
                }
                return None;
            }
            (_, Some(stones)) if line.eq_ignore_ascii_case("DONE") => {
                stones.and_then(|stones| self.reply_to(stones, arrived))
            }
            (_, Some(stones)) => {
                self.incoming = Some(stones.and_then(|stones| self.with_line(stones, line)));
                return None;
            }
            (Request::Board, None) => {
                self.incoming = Some(Ok(Stones::new()));
                return None;
            }
            (Request::End, None) => return None,
            (Request::Start { width, height }, None) => {
                board_size(width, height).map(|size| self.start(size))
            }
            (Request::Restart, None) => self.size().map(|size| self.start(size)),
            (Request::Takeback(point), None) => self.take_back(point),
            (Request::Begin, None) => self.reply_to(self.stones.clone(), arrived),
            (Request::Turn(point), None) => self
                .with_stone(self.stones.clone(), point, Owner::Opponent)
                .and_then(|stones| self.reply_to(stones, arrived)),
            (Request::About, None) => Ok(about()),
            (Request::Malformed(why), None) => Err(why.to_owned()),
            (Request::Unknown(command), None) => Ok(format!("UNKNOWN command {command}")),
        };
        Some(answer.unwrap_or_else(|why| format!("ERROR {why}")))
    }

    fn size(&self) -> Result<Size, String> {
        self.size.ok_or_else(|| "send START first".to_owned())
    }

    fn start(&mut self, size: Size) -> String {
        self.size = Some(size);
        self.stones.clear();
        self.limits.start_game();
        "OK".to_owned()
    }

    fn take_back(&mut self, point: Point) -> Answer {
        let place = self.stones.iter().position(|&(at, _)| at == point);
        self.stones.remove(place.ok_or("no stone is there")?);
        Ok("OK".to_owned())
    }

    fn with_line(&self, stones: Stones, line: &str) -> Result<Stones, String> {
        let (point, owner) = gomocup::read_stone(line)
            .ok_or_else(|| format!("a stone is written x,y,1 or x,y,2, not {}", excerpt(line)))?;
        self.with_stone(stones, point, owner)
    }

    fn with_stone(&self, mut stones: Stones, point: Point, owner: Owner) -> Result<Stones, String> {
        if !self.size()?.contains(point) {
            return Err("that point is off the board".to_owned());
        }
        if stones.iter().any(|&(at, _)| at == point) {
            return Err(format!("{} is taken", gomocup::write_point(point)));
        }
        stones.push((point, owner));
        Ok(stones)
    }

    /// Moves in this position, which then replaces ours. An error changes nothing.
    fn reply_to(&mut self, stones: Stones, arrived: Instant) -> Answer {
        let bits = self.rule_bits;
        let rule = gomocup::read_rule(bits).ok_or_else(|| {
            format!("rule {bits} is not played here: only 0 (freestyle), 1 (standard), 4 (renju)")
        })?;
        let game = position(self.size()?, rule, &stones)?;
        // A request that was sent ahead has not been on the clock while it waited its turn.
        let started = self.last_move.map_or(arrived, |moved| moved.max(arrived));
        let budget = self.limits.budget(started.elapsed());
        let chosen = self.ai.choose(&AnyView::Gomoku(game), &budget, &self.ended);
        let point = chosen.and_then(|mv| Point::try_from(mv).ok());
        let point = point.ok_or("the game is over")?;
        self.stones = stones;
        self.stones.push((point, Owner::Engine));
        self.limits.spend(started.elapsed());
        self.last_move = Some(Instant::now());
        Ok(gomocup::write_point(point))
    }
}

fn about() -> String {
    let version = env!("CARGO_PKG_VERSION");
    format!(r#"name="inarow", version="{version}""#)
}

fn board_size(width: i64, height: i64) -> Result<Size, String> {
    let side = |length| usize::try_from(length).ok().filter(|&side| side >= FIVE);
    side(height)
        .zip(side(width))
        .and_then(|(rows, columns)| Size::new(rows, columns).ok())
        .ok_or_else(|| format!("each side of the board is {FIVE} to {}", Size::MAX_SIDE))
}

/// The position with the engine to move. The protocol never says which colour that is.
fn position(size: Size, rule: Rule, stones: &Stones) -> Result<Gomoku, String> {
    let [own, theirs] = [Owner::Engine, Owner::Opponent].map(|wanted| {
        let owned = stones.iter().filter(|&&(_, owner)| owner == wanted);
        owned.map(|&(point, _)| point).collect::<Vec<_>>()
    });
    let is_black = match theirs.len().checked_sub(own.len()) {
        Some(0) => true,
        Some(1) => false,
        // Somebody passed. Colour matters only in renju, where stones come in playing order.
        _ => matches!(stones[..], [(_, Owner::Engine), ..]),
    };
    let empty = Setup::new(size, rule);
    let setup = match is_black {
        true => empty.with_stones(&own, &theirs, Stone::Black),
        false => empty.with_stones(&theirs, &own, Stone::White),
    };
    setup.map(Gomoku::new).map_err(|error| error.to_string())
}
