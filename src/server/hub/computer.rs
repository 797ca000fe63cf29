//! The computer's side in rooms. It thinks on the pool, in turn with the guests' own tasks.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::Hub;
use crate::ai::{Budget, Cancel};
use crate::app::{Answer, Event, Task, TaskId, WorkerSlot};
use crate::lobby::{ComputerTurn, RoomId};
use crate::players::{Lineup, PlayerSpec};
use crate::referee::ByPlayer;
use crate::runtime::{Delivery, Mailbox, Pool};

/// The pause that lets a player see their own move first.
const DELAY: Duration = Duration::from_millis(400);

pub(super) struct Computer {
    pool: Arc<Pool>,
    hub: Hub,
    /// The latest task of each room, with the number of its turn.
    tasks: BTreeMap<RoomId, (u64, Cancel)>,
}

impl Computer {
    pub(super) fn new(pool: Arc<Pool>, hub: Hub) -> Self {
        Self {
            pool,
            hub,
            tasks: BTreeMap::new(),
        }
    }

    pub(super) fn think(&mut self, turn: ComputerTurn) {
        let ComputerTurn {
            room,
            number,
            player,
            opponent,
            situation,
        } = turn;
        let specs = ByPlayer::from_fn(|side| {
            if side == player {
                PlayerSpec::BuiltIn(opponent)
            } else {
                PlayerSpec::Human
            }
        });
        let task = Task::Move {
            lineup: Lineup::new(specs, &mut rand::make_rng()),
            player,
            min_delay: situation.affordable_pause(DELAY),
            situation,
        };
        let (hub, id) = (self.hub.clone(), room.clone());
        let mailbox = Mailbox::calling(move |delivery| {
            let id = id.clone();
            hub.post(move |hub, now| {
                if let Some(computer) = &mut hub.computer {
                    computer
                        .tasks
                        .retain(|room, (latest, _)| (room, *latest) != (&id, number));
                }
                if let Delivery::Event(Event::Answer(_, Answer::Turn(_, command))) = delivery {
                    hub.lobby.computer_acts(&id, number, command, now);
                }
            });
        });
        // A shared pool sets the budget itself.
        let cancel = self.pool.submit(
            TaskId {
                slot: WorkerSlot::Opponent,
                number,
            },
            task,
            Budget::nodes(0),
            mailbox,
        );
        if let Some((_, outdated)) = self.tasks.insert(room, (number, cancel)) {
            outdated.cancel();
        }
    }
}
