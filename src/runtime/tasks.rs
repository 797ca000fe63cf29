//! What each thinking task does.

use std::time::Duration;

use crate::ai::gomoku::balanced_stones;
use crate::ai::{Budget, Cancel};
use crate::app::{Answer, Task};
use crate::coach::{Advice, Coach};
use crate::players::{Lineup, ProgramOptions, Programs};

impl Task {
    pub(super) fn min_delay(&self) -> Duration {
        match self {
            Self::Move { min_delay, .. } | Self::Judge { min_delay, .. } => *min_delay,
            _ => Duration::ZERO,
        }
    }
}

/// Does the tasks, and keeps the players and the coach between them.
#[derive(Default)]
pub(crate) struct TaskRunner {
    coach: Coach,
    seated: Option<(Lineup, Budget, Programs)>,
}

impl TaskRunner {
    pub(crate) fn run(
        &mut self,
        task: Task,
        budget: &Budget,
        cancel: &Cancel,
        mut reply: impl FnMut(Answer),
    ) {
        let coach = &mut self.coach;
        let answer = match task {
            Task::Move {
                lineup,
                player,
                situation,
                ..
            } => {
                let programs = self.programs(lineup, *budget);
                match programs.command(player, &situation, cancel) {
                    Some(command) => Answer::Turn(player, command),
                    None => return,
                }
            }
            Task::Opening(board, seed) => Answer::Opening(balanced_stones(&board, seed)),
            Task::Hint(view) => Answer::Hint(coach.hint(&view, budget, cancel)),
            Task::Advise(situation) => match coach.advise(&situation, budget, cancel) {
                Some(Advice::Choice(choice)) => Answer::Choice(choice),
                Some(Advice::Move(hint)) => Answer::Hint(Some(hint)),
                None => Answer::Hint(None),
            },
            Task::Review { history, scope } => {
                let report = |finding| reply(Answer::Reviewed(finding));
                coach.review(&history, scope, budget, cancel, report);
                Answer::Done
            }
            Task::Evaluate(position) => {
                let report = |found| reply(Answer::Evaluated(found));
                coach.evaluate(&position, budget, cancel, report);
                Answer::Done
            }
            Task::Retry {
                before,
                tried,
                better,
            } => Answer::Retry(coach.judge_retry(&before, tried, better, budget, cancel)),
            Task::Judge { attempt, .. } => Answer::Judged(coach.judge(&attempt, budget, cancel)),
            Task::Takeaway {
                history,
                seat,
                opening,
            } => Answer::Takeaway(coach.takeaway(&history, seat, opening, cancel)),
        };
        reply(answer);
    }

    /// The programs of a game. They are reused for as long as the lineup and budget stay the same.
    fn programs(&mut self, lineup: Lineup, budget: Budget) -> &mut Programs {
        self.seated
            .take_if(|(seated, granted, _)| (&*seated, *granted) != (&lineup, budget));
        let (.., programs) = self.seated.get_or_insert_with(|| {
            let programs = lineup.programs(&ProgramOptions::new(budget, None));
            (lineup, budget, programs)
        });
        programs
    }
}
