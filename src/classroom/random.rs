//! Random scripts, which find the faults that nobody thought of.

use std::iter::once;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::QUIT;
use super::script::{NEVER_SAVED, Recorder, Script, Step};
use crate::ai::Random;
use crate::games::{Direction, Game, Point, Size};

/// The number of commands in each script. The short ones come first, since their faults are the
/// easiest to see.
const LENGTHS: [usize; 12] = [20, 20, 20, 30, 30, 30, 30, 40, 40, 40, 80, 160];
/// The boards are too large to fill. A fault in draws is found by a shorter, fixed script.
const SIDES: std::ops::RangeInclusive<u8> = 7..=12;
const SAVES: [&str; 2] = ["game1", "game2"];

pub(super) fn scripts(seed: u64) -> Vec<Script> {
    let mut random = Random::seed_from_u64(seed);
    LENGTHS.map(|length| script(length, &mut random)).into()
}

fn script(length: usize, random: &mut Random) -> Script {
    let mut recorder = Recorder::new();
    // Each colour aims at a line of points, because random moves would seldom make five.
    let mut plans: [Vec<Point>; 2] = Default::default();
    while recorder.script.steps.len() < length {
        let name = SAVES.choose(random).expect("there are names");
        let say = |command: &str| Step::Say(command.to_owned());
        let step = match (recorder.position(), random.random_range(0..100)) {
            (None, 0..50) | (Some(_), 0..4) => say(&format!("load {name}")),
            (Some(_), 4..9) => say(&format!("save {name}")),
            (Some(_), 9) => say([QUIT, &format!("load {NEVER_SAVED}")][random.random_range(0..2)]),
            (Some(_), 10..17) => say("undo"),
            (Some(_), 17..30) => say("winner"),
            (Some(_), 30..34) => say("draw"),
            // These may be taken, or just off the board.
            (Some(game), 34..44) => Step::Move(Point::new(
                random.random_range(0..=game.size().rows()),
                random.random_range(0..=game.size().columns()),
            )),
            (Some(game), 44..99) if game.outcome().is_none() => {
                let plan = &mut plans[game.to_move() as usize];
                if plan.is_empty() {
                    *plan = line(game.size(), random);
                }
                Step::Move(plan.pop().expect("a line has points"))
            }
            (Some(_), 44..85) => say("winner"),
            _ => {
                plans = Default::default();
                let [rows, columns] = [(); 2].map(|()| random.random_range(SIDES));
                say(&format!("new {rows} {columns}"))
            }
        };
        if !recorder.would_be_unspecified(&step) {
            recorder.add(step);
        }
    }
    recorder.script
}

/// Five points in a row, in any order.
fn line(size: Size, random: &mut Random) -> Vec<Point> {
    loop {
        let direction = *Direction::LINES.choose(random).expect("there are lines");
        let row = random.random_range(0..size.rows());
        let first = Point::new(row, random.random_range(0..size.columns()));
        let mut points = Vec::from_iter(once(first).chain(size.ray(first, direction)).take(5));
        if points.len() == 5 {
            points.shuffle(random);
            return points;
        }
    }
}
