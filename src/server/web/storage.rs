//! What a browser reads from the server's disk: its invitation, its results and its stored games.

use super::WebState;
use crate::document::Document;
use crate::formats::ReadOptions;
use crate::server::ServerKind;
use crate::store::{GameFile, Store, StoreError};
use crate::text::tr;
use crate::web::{Event, StoreRequest};

/// Each is read whole for its row of the list.
const MAX_LISTED: usize = 40;

impl WebState {
    /// The name under which the browser with this `key` was invited, if it was.
    pub(super) async fn invited_name(&self, key: String) -> Option<String> {
        let ServerKind::Club(store, _) = &self.server.purpose else {
            return None;
        };
        let store = store.clone();
        let invitations = tokio::task::spawn_blocking(move || store.invitations())
            .await
            .ok()?;
        let invitations = invitations
            .map_err(|error| self.server.log.failure(error))
            .ok()?;
        invitations
            .into_iter()
            .find(|it| it.key.as_ref() == Some(&key))
            .map(|it| it.name)
    }
}

/// Carries out a request in the player's `own` folder.
pub(super) fn answer(request: StoreRequest, own: &Store) -> Event {
    // The error names paths on the server, which are not a guest's business.
    try_to_answer(request, own)
        .ok()
        .flatten()
        .unwrap_or_else(|| Event::Failed(tr!("web.no_such_game")))
}

fn try_to_answer(request: StoreRequest, own: &Store) -> Result<Option<Event>, StoreError> {
    let open = |file: &GameFile| -> Option<Document> {
        Some(own.open(&file.id, &ReadOptions::default()).ok()?.document)
    };
    // A name from a browser is only ever compared, and never becomes a path.
    let find = |name: &str| {
        Ok::<_, StoreError>(
            own.list_games()?
                .into_iter()
                .find(|file| file.name() == name),
        )
    };
    Ok(match request {
        StoreRequest::Statistics => Some(Event::Statistics(own.statistics().unwrap_or_default())),
        StoreRequest::Game(name) => find(&name)?
            .as_ref()
            .and_then(open)
            .map(|game| Event::Game(name, Box::new(game))),
        StoreRequest::Delete(name) => {
            find(&name)?.map(|file| own.delete(&file.id)).transpose()?;
            return try_to_answer(StoreRequest::Games, own);
        }
        StoreRequest::Games => {
            let listed = |file: GameFile| Some((file.name(), open(&file)?.record.preview()));
            Some(Event::Games(
                own.list_games()?
                    .into_iter()
                    .filter_map(listed)
                    .take(MAX_LISTED)
                    .collect(),
            ))
        }
    })
}
