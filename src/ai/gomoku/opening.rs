//! How the engine plays Swap2 and Taraguchi-10: it proposes even stones and takes the better side.

use rand::RngExt;
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::{BalanceTarget, Engine};
use crate::ai::{Budget, Cancel, Random};
use crate::games::gomoku::Gomoku;
use crate::games::{Game, Point};
use crate::referee::{BALANCED_STONES, Choice, Command, OFFERS, Phase};

const EVEN: f32 = 0.5;
/// Swap2: if the chances are this close to even, the engine sometimes hands the choice back.
const TOO_CLOSE_TO_CALL: f32 = 0.03;
const HANDING_BACK: f64 = 0.5;
/// Taraguchi-10: the fourth stone aims at this score for Black. With less there is often no even
/// fifth stone, and with more there are ten good ones.
const BLACKS_LEAD_AFTER_FOUR: i32 = 312;
/// Black offers ten stones only if the worst of them keeps this winning chance.
const WORTH_OFFERING: f32 = 0.55;
const NODES_FOR_GIVEN_STONES: u64 = 120_000;

/// Stones that were chosen together, to be placed over the next few turns.
#[derive(Default)]
pub(crate) struct OpeningPlan {
    /// Each stone with the position that it is for.
    stones: Vec<(Gomoku, Point)>,
    offers: Option<(Gomoku, Vec<Point>)>,
}

/// What the engine needs in order to take one turn of an opening.
pub(crate) struct OpeningTurn<'a> {
    pub(crate) engine: &'a mut Engine,
    pub(crate) plan: &'a mut OpeningPlan,
    pub(crate) game: &'a Gomoku,
    pub(crate) budget: Budget,
    pub(crate) cancel: &'a Cancel,
    pub(crate) random: &'a mut Random,
}

/// The first stones of a game under the `balanced` rule. The same seed gives the same stones.
pub(crate) fn balanced_stones(start: &Gomoku, seed: u64) -> Vec<Point> {
    const REACH: u8 = 4;
    let centre = start.size().centre();
    let aim = BalanceTarget {
        is_allowed: &|point| point.distance(centre) <= REACH,
        ..BalanceTarget::even(BALANCED_STONES)
    };
    let budget = Budget::nodes(NODES_FOR_GIVEN_STONES);
    let random = &mut Random::seed_from_u64(seed);
    let found = Engine::default().balance(start, &aim, &budget, &Cancel::default(), random);
    found.map(|found| found.line).unwrap_or_default()
}

impl OpeningTurn<'_> {
    /// The engine's command in this `phase`, or `None` if the phase is not part of an opening.
    pub(crate) fn act(&mut self, phase: &Phase) -> Option<Command> {
        let point = match phase {
            Phase::Move | Phase::Fill => return None,
            Phase::Choose(choices) => return Some(Command::Choose(self.choose(choices))),
            &Phase::Propose(stones) => self.propose(stones),
            // Any of the 26 openings can still be made even later, so these stones are random, for
            // variety.
            Phase::PlaceWithin(..3) => None,
            Phase::PlaceWithin(3) => self.most_even_stone(phase, -BLACKS_LEAD_AFTER_FOUR),
            Phase::PlaceWithin(_) => self.most_even_stone(phase, 0),
            Phase::Offer(_) => {
                if self
                    .plan
                    .offers
                    .as_ref()
                    .is_none_or(|(game, _)| game != self.game)
                {
                    self.choose_ten_offers();
                }
                let planned = self.plan.offers.iter().flat_map(|(_, offers)| offers);
                planned
                    .copied()
                    .find(|&point| phase.check_placement(self.game, point).is_ok())
            }
            Phase::Pick(offers) => self.weakest_offer(offers),
        };
        let allowed = self
            .game
            .legal_moves()
            .into_iter()
            .filter(|&point| phase.check_placement(self.game, point).is_ok());
        Some(Command::Move(
            point.or_else(|| allowed.choose(self.random))?.into(),
        ))
    }

    fn choose(&mut self, choices: &[Choice]) -> Choice {
        let chance = match choices.contains(&Choice::OfferTen) {
            true => match self.choose_ten_offers()[..] {
                [.., worst] if worst >= WORTH_OFFERING => return Choice::OfferTen,
                [best, ..] => best,
                [] => EVEN,
            },
            false => {
                self.engine
                    .analyze(self.game, &self.budget, self.cancel)
                    .best
                    .win_chance
            }
        };
        let is_close = (chance - EVEN).abs() <= TOO_CLOSE_TO_CALL;
        if is_close && choices.contains(&Choice::AddTwo) && self.random.random_bool(HANDING_BACK) {
            return Choice::AddTwo;
        }
        let mover = self.game.to_move();
        Choice::Take(if chance >= EVEN { mover } else { mover.other() })
    }

    fn propose(&mut self, stones: usize) -> Option<Point> {
        if self.plan.stones.iter().all(|(game, _)| game != self.game) {
            let target = BalanceTarget::even(stones);
            let found = (self.engine).balance(
                self.game,
                &target,
                &self.budget,
                self.cancel,
                self.random,
            )?;
            let mut game = self.game.clone();
            let with_position = |point| {
                let before = game.clone();
                game.play(point).ok().map(|()| (before, point))
            };
            self.plan.stones = found.line.into_iter().map_while(with_position).collect();
        }
        let planned = self.plan.stones.iter().find(|(game, _)| game == self.game);
        planned.map(|&(_, point)| point)
    }

    fn most_even_stone(&mut self, phase: &Phase, score: i32) -> Option<Point> {
        let aim = BalanceTarget {
            moves: 1,
            score,
            is_allowed: &|point| phase.check_placement(self.game, point).is_ok(),
        };
        let found = self
            .engine
            .balance(self.game, &aim, &self.budget, self.cancel, self.random)?;
        found.line.first().copied()
    }

    /// Finds the ten best fifth stones that are not mirror images, and returns Black's chance after
    /// each.
    fn choose_ten_offers(&mut self) -> Vec<f32> {
        let (game, points) = (self.game, self.game.legal_moves());
        let corner = Point::new(0, 1);
        let twins = points
            .iter()
            .filter(|&&point| game.are_symmetric(corner, point))
            .count();
        let wanted = OFFERS * twins.max(1);
        let found = (self.engine).analyze_top(game, wanted, &self.budget, self.cancel, &mut |_| ());
        let (mut offers, mut chances) = (Vec::new(), Vec::new());
        for candidate in found.candidates() {
            if offers.len() < OFFERS
                && offers
                    .iter()
                    .all(|&offer| !game.are_symmetric(offer, candidate.line[0]))
            {
                offers.push(candidate.line[0]);
                chances.push(candidate.win_chance);
            }
        }
        self.plan.offers = Some((game.clone(), offers));
        chances
    }

    /// The offer that does Black the least good.
    fn weakest_offer(&mut self, offers: &[Point]) -> Option<Point> {
        let budget = self.budget.divided_by(offers.len());
        let whites_score = |&offer: &Point| {
            let mut game = self.game.clone();
            game.play(offer).ok()?;
            Some(self.engine.analyze(&game, &budget, self.cancel).best.score)
        };
        offers.iter().copied().max_by_key(whites_score)
    }
}
