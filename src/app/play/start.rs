//! The ways in which a game comes onto the screen.

use super::{Filling, Play};
use crate::app::{Cursor, Next, Selection, Session};
use crate::formats::Opened;
use crate::games::{AnyGame, GameKind, History, Seat};
use crate::players::{Matchup, PlayerSpec, Table};
use crate::referee::{ByPlayer, Difficulty, Opponent, Participant, Record, Regulations, Variant};
use crate::store::{CustomGame, First, Settings};

/// The game that the menu would start, deal aside. When it changes, so does Play again.
#[derive(PartialEq)]
pub(super) struct Offer(Difficulty, First, AnyGame, Regulations);

impl Offer {
    fn current(game: GameKind, session: &Session) -> Self {
        Self(
            session.level(game),
            session.settings.first(game),
            session.settings.new_game(game, 0),
            session.settings.regulations(game),
        )
    }
}

impl Play {
    /// A person against the computer, as the menu offers it.
    pub(in crate::app) fn from_settings(game: GameKind, session: &mut Session) -> Self {
        Self::of_variant(session.settings.variant(game), session)
    }

    /// The same, in a variant that the settings need not name.
    pub(in crate::app) fn of_variant(variant: Variant, session: &mut Session) -> Self {
        let (game, settings) = (variant.game(), session.settings.playing(variant));
        let matchup = Matchup::against(session.level(game), settings.first(game));
        Self::new(
            game,
            &settings,
            matchup.hosted_by(&settings.player.name),
            session,
        )
    }

    pub(in crate::app) fn custom(custom: &CustomGame, session: &mut Session) -> Self {
        let game = custom.variant.game();
        let [home, guest] = custom.sides.map(|side| match side {
            Participant::Computer(opponent) if opponent.plays(game) => {
                PlayerSpec::BuiltIn(opponent)
            }
            _ => PlayerSpec::Human,
        });
        let matchup = Matchup {
            home,
            guest,
            first: custom.first,
            names: custom.names.clone(),
        };
        Self::new(
            game,
            &session.settings.playing_custom(custom),
            matchup,
            session,
        )
    }

    /// These players in this order.
    pub(in crate::app) fn between(
        game: GameKind,
        players: ByPlayer<PlayerSpec>,
        session: &mut Session,
    ) -> Self {
        Self::new(
            game,
            &session.settings.clone(),
            Matchup::in_order(players).hosted_by(&session.settings.player.name),
            session,
        )
    }

    fn new(game: GameKind, settings: &Settings, matchup: Matchup, session: &mut Session) -> Self {
        let start = |seed| settings.new_game(game, seed);
        let table = Table::new(
            start,
            settings.regulations(game),
            &matchup,
            &mut session.random,
            session.now,
        );
        Self::at(table, matchup, session)
    }

    pub(in crate::app) fn open(opened: Opened, session: &mut Session) -> Self {
        opened.notes.iter().for_each(|note| session.warn(note));
        Self::resume(opened.record, session)
    }

    /// Goes on with a stored game, or shows a finished one.
    pub(in crate::app) fn resume(record: Record, session: &mut Session) -> Self {
        let (game, stored_players) = (record.kind(), record.players);
        let table = Table::resume(
            record,
            session.level(game),
            &mut session.random,
            session.now,
        );
        table
            .stand_ins(stored_players)
            .for_each(|notice| session.warn(notice));
        let mut matchup = Matchup::in_order(table.lineup.specs.clone());
        if matchup.home != matchup.guest && matchup.home == PlayerSpec::Human {
            matchup.first = session.settings.first(game);
        }
        matchup.names =
            [table.home, table.home.other()].map(|player| table.record().names[player].clone());
        let mut play = Self::at(table, matchup, session);
        play.paused = play.is_watched() || play.table.game.is_paused();
        play.handing_over = play.needs_handover();
        play.point_at_phase();
        play
    }

    /// A new game that goes on from `history`, with the person in `seat`.
    pub(in crate::app) fn from_position(
        history: &History<AnyGame>,
        seat: Seat,
        opponent: Opponent,
        session: &mut Session,
    ) -> Self {
        let mut record = Record::of(history, ByPlayer([Participant::Computer(opponent); 2]));
        let person = record.player_in(seat);
        record.players[person] = Participant::Human;
        record.names[person].clone_from(&session.settings.player.name);
        record.assisted = true;
        Self::resume(record, session)
    }

    /// The same players on a fresh board, unless the settings have been changed meanwhile.
    pub(super) fn again(&self, session: &mut Session) -> Self {
        let game = self.record().kind();
        if self.level().is_some() && self.offered != Offer::current(game, session) {
            return Self::from_settings(game, session);
        }
        let start = |seed| self.record().rematch(seed);
        let table = Table::new(
            start,
            self.record().regulations(),
            &self.matchup,
            &mut session.random,
            session.now,
        );
        Self::at(table, self.matchup.clone(), session)
    }

    pub(in crate::app) fn begin(self) -> Next {
        Next::Begin(Box::new(self))
    }

    pub(super) fn at(table: Table, matchup: Matchup, session: &Session) -> Self {
        Self {
            cursor: Cursor::centred(&table.record().view_for(None)),
            offered: Offer::current(table.record().kind(), session),
            table,
            matchup,
            company: None,
            hint: None,
            choice: Selection::default(),
            is_choice_advised: false,
            filling: Filling::default(),
            paused: false,
            handing_over: false,
            replay: None,
            afterwards: Selection::default(),
            origin: None,
        }
    }
}
