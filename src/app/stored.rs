//! News from the disk.

use std::path::Path;

use super::play::Play;
use super::popup::{Choice, Dialog};
use super::{Errand, Input, Next, Screen, Session, Stored};
use crate::formats::Opened;
use crate::store::shown;
use crate::text::{printable, tr};

pub(super) fn receive(news: Stored, screen: &mut Screen, session: &mut Session) -> Next {
    match (news, screen) {
        (Stored::Saved { file, losses }, _) => {
            session.tell(tr!("file.saved", file = shown(&file)));
            losses.iter().for_each(|loss| session.warn(loss));
        }
        (Stored::SettingWritten(file), _) => {
            session.tell(tr!("file.setting_written", file = shown(&file)))
        }
        (Stored::Failed(why), _) => session.warn(why),
        (Stored::NameTaken { name, replace }, _) => {
            let question = tr!("file.name_taken", name = printable(&name));
            return Dialog::question(tr!("file.replace"), question, Input::Errand(replace)).show();
        }
        (Stored::Latest(latest), _) => {
            // A game begun since the question was asked is later still.
            session.latest = session.latest.take().or(latest.map(|record| *record));
        }
        (Stored::Progress(statistics, puzzles), _) => {
            session.statistics = *statistics;
            session.puzzle_progress = puzzles;
        }
        (Stored::Listed(files), Screen::Saved(saved)) => saved.list(files, session),
        (Stored::Previewed(file, preview), Screen::Saved(saved)) => saved.remember(file, preview),
        (
            Stored::Opened {
                file,
                opened,
                chosen,
            },
            Screen::Saved(_) | Screen::Menu(_),
        ) => {
            return open(&file, *opened, chosen, session);
        }
        (Stored::Unreadable(why), _) => {
            return Dialog::message(tr!("file.cannot_open"), why).show();
        }
        // The player has left the screen that asked.
        (Stored::Listed(_) | Stored::Previewed(..) | Stored::Opened { .. }, _) => {}
    }
    Next::Stay
}

/// Resumes or replays a file's game, first asking which where it holds several.
pub(super) fn open(file: &Path, opened: Opened, chosen: bool, session: &mut Session) -> Next {
    if opened.games_in_file > 1 && !chosen {
        let choice = |game: usize| {
            let errand = Errand::Open {
                file: file.to_owned(),
                game: Some(game),
            };
            Choice::new(
                tr!("file.game_number", number = game + 1),
                Input::Errand(Box::new(errand)),
            )
        };
        return Dialog::menu(
            tr!("file.which_game"),
            (0..opened.games_in_file).map(choice).collect(),
        )
        .show();
    }
    opened.notes.iter().for_each(|note| session.warn(note));
    Play::resume(opened.record, session).begin()
}
