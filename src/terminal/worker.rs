//! The thinking workers: one for each lane, with one task at a time that can be cancelled.

use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Message, Sender};
use crate::ai::{Budget, Cancel};
use crate::app::{Answer, Event, WorkerSlot, Task, TaskId};
use crate::coach::{Advice, Coach};
use crate::players::{Lineup, Programs, ProgramOptions};

/// The engine rests after this long on one position, in case the player has walked away.
const LONGEST_EVALUATION: Duration = Duration::from_secs(120);

struct Request {
    task_id: TaskId,
    task: Task,
    budget: Budget,
    cancel: Cancel,
}

pub(super) struct Workers([Worker; 2]);

impl Workers {
    pub(super) fn start(sender: Sender) -> Self {
        Self([Worker::start(sender.clone()), Worker::start(sender)])
    }

    pub(super) fn think(&mut self, task_id: TaskId, task: Task, mut budget: Budget) {
        if let Task::Evaluate(_) = task {
            budget.time = LONGEST_EVALUATION;
        }
        self.0[task_id.slot as usize].think(task_id, task, budget);
    }

    pub(super) fn stop(&self, slot: WorkerSlot) {
        self.0[slot as usize].stop();
    }
}

struct Worker {
    requests: mpsc::Sender<Request>,
    thread: JoinHandle<()>,
    /// Stops the latest request.
    cancel: Cancel,
}

impl Worker {
    fn start(sender: Sender) -> Self {
        let (requests, queue) = mpsc::channel::<Request>();
        let thread = thread::spawn(move || {
            let mut runner = TaskRunner::default();
            for Request {
                task_id,
                task,
                budget,
                cancel,
            } in queue
                .iter()
                .filter(|request| !request.cancel.is_cancelled())
            {
                let due = Instant::now() + task.min_delay();
                runner.run(task, &budget, &cancel, |answer| {
                    while let Some(left) = due
                        .checked_duration_since(Instant::now())
                        .filter(|_| !cancel.is_cancelled())
                    {
                        thread::park_timeout(left);
                    }
                    // The loop has ended, and so will the process.
                    let _ = sender.send(Message::App(Event::Answer(task_id, answer)));
                });
            }
        });
        Self {
            requests,
            thread,
            cancel: Cancel::default(),
        }
    }

    fn think(&mut self, task_id: TaskId, task: Task, budget: Budget) {
        self.stop();
        self.cancel = Cancel::default();
        // If the worker has panicked, the loop is about to hear of it.
        let _ = self.requests.send(Request {
            task_id,
            task,
            budget,
            cancel: self.cancel.clone(),
        });
    }

    fn stop(&self) {
        self.cancel.cancel();
        self.thread.thread().unpark();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Task {
    pub(super) fn min_delay(&self) -> Duration {
        match self {
            Self::Move { min_delay, .. } | Self::Puzzle { min_delay, .. } => *min_delay,
            _ => Duration::ZERO,
        }
    }
}

/// Does the tasks, and keeps the players and the coach between them.
#[derive(Default)]
pub(super) struct TaskRunner {
    coach: Coach,
    seated: Option<(Lineup, Budget, Programs)>,
}

impl TaskRunner {
    pub(super) fn run(
        &mut self,
        task: Task,
        budget: &Budget,
        cancel: &Cancel,
        mut reply: impl FnMut(Answer),
    ) {
        let answer = match task {
            Task::Move {
                lineup,
                player,
                situation,
                ..
            } => {
                match self
                    .programs(lineup, *budget)
                    .command(player, &situation, cancel)
                {
                    Some(command) => Answer::Turn(player, command),
                    None => return,
                }
            }
            Task::Hint(view) => Answer::Hint(self.coach.hint(&view, budget, cancel)),
            Task::Advise(situation) => match self.coach.advise(&situation, budget, cancel) {
                Some(Advice::Choice(choice)) => Answer::Choice(choice),
                Some(Advice::Move(hint)) => Answer::Hint(Some(hint)),
                None => Answer::Hint(None),
            },
            Task::Review { history, scope } => {
                self.coach
                    .review(&history, scope, budget, cancel, |finding| {
                        reply(Answer::Reviewed(finding))
                    });
                Answer::Done
            }
            Task::Evaluate(position) => {
                self.coach.evaluate(&position, budget, cancel, |found| {
                    reply(Answer::Evaluated(found))
                });
                Answer::Done
            }
            Task::Retry {
                before,
                tried,
                better,
            } => Answer::Retry(
                self.coach
                    .judge_retry(&before, tried, better, budget, cancel),
            ),
            Task::Puzzle { before, tried, .. } => {
                Answer::Puzzle(self.coach.answer_puzzle(&before, tried, budget, cancel))
            }
        };
        reply(answer);
    }

    /// The same programs for as long as the game and its budget are the same.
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
