//! Save, Save as and Export, for any screen that shows a game.

use super::popup::{Prompt, Purpose};
use super::{Input, SaveAs, Session, StoreRequest, Transition};
use crate::document::Document;
use crate::formats::ExportFormat;
use crate::games::{AnyGame, History};
use crate::keys::Action;

/// `shown` is the position on the screen, if that can be another than the end of the game.
pub(super) fn handle_saving(
    input: &Input,
    document: impl FnOnce() -> Option<Document>,
    shown: Option<&History<AnyGame>>,
    session: &mut Session,
) -> Option<Transition> {
    let request = match *input {
        Input::Action(Action::SaveAs) => {
            return Some(ask(
                Purpose::SaveName,
                suggested_name(&document()?),
                session,
            ));
        }
        Input::Action(Action::Export) => {
            return Some(ask(
                Purpose::ExportName,
                suggested_name(&document()?) + ".png",
                session,
            ));
        }
        Input::Action(Action::Save) => StoreRequest::Save(document()?),
        Input::Typed(purpose @ (Purpose::SaveName | Purpose::ExportName), ref name) => {
            // For a whole game, `.txt` means its moves.
            let format = ExportFormat::from_extension(name.trim_matches(['\'', '"']));
            let is_position = purpose == Purpose::ExportName
                || format.is_some_and(|format| format != ExportFormat::Diagram);
            let mut document = document()?;
            if let Some(shown) = shown.filter(|_| is_position) {
                document.record = document.record.with_moves(shown);
            }
            StoreRequest::SaveAs(SaveAs {
                document,
                name: name.clone(),
                purpose,
                is_position,
                replace: false,
            })
        }
        _ => return None,
    };
    session.send(request);
    Some(Transition::Stay)
}

fn ask(purpose: Purpose, suggestion: String, session: &mut Session) -> Transition {
    let taken = session.taken_name.take_if(|typed| typed.0 == purpose);
    Prompt::show(purpose, taken.map_or(suggestion, |typed| typed.1))
}

/// A file name from the kind of game and its date, such as `gomoku-2026-03-14`.
fn suggested_name(document: &Document) -> String {
    let started = document.record.started.as_deref().unwrap_or_default();
    let day = started
        .chars()
        .take_while(|&c| c.is_ascii_digit() || c == '-');
    let name = format!("{}-{}", document.kind(), String::from_iter(day));
    name.trim_end_matches('-').to_owned()
}
