//! The ways to start a local game.

use super::Play;
use super::local::LocalGame;
use crate::app::Session;
use crate::document::Document;
use crate::games::{AnyGame, GameKind, History, Seat};
use crate::players::{LocalMatch, Matchup, PlayerSpec};
use crate::referee::{
    ByPlayer, Difficulty, First, GameOptions, GameView, Opponent, Participant, Record, Variant,
};
use crate::store::CustomGame;

/// The settings of the game that the menu would start. Play again follows any change.
#[derive(PartialEq)]
pub(super) struct MenuGame(Difficulty, First, GameOptions);

impl MenuGame {
    pub(super) fn current(game: GameKind, session: &Session) -> Self {
        let settings = &session.settings;
        Self(
            session.level(game),
            settings.first(game),
            settings.options(game),
        )
    }
}

impl Play {
    /// A person against the computer, as the menu offers it.
    pub(in crate::app) fn from_settings(game: GameKind, session: &mut Session) -> Self {
        Self::of_variant(session.settings.variant(game), session)
    }

    /// A person against the computer in `variant`, whichever variant the settings name.
    pub(in crate::app) fn of_variant(variant: Variant, session: &mut Session) -> Self {
        let (game, settings) = (variant.game(), session.settings.playing(variant));
        let matchup = Matchup::against(session.level(game), settings.first(game));
        let matchup = matchup.hosted_by(&settings.player.name);
        Self::local(settings.options(game), matchup, session)
    }

    pub(in crate::app) fn custom(custom: &CustomGame, session: &mut Session) -> Self {
        let game = custom.options.variant.game();
        let [home, guest] = custom.sides.map(|side| match side {
            Participant::Computer(level) if level.plays(game) => PlayerSpec::BuiltIn(level),
            _ => PlayerSpec::Human,
        });
        let matchup = Matchup {
            home,
            guest,
            first: custom.first,
            names: custom.names.clone(),
        };
        let options = session.settings.playing_custom(custom).options(game);
        Self::local(options, matchup, session)
    }

    /// A new game between these players, in this order.
    pub(in crate::app) fn between(
        game: GameKind,
        players: ByPlayer<PlayerSpec>,
        session: &mut Session,
    ) -> Self {
        let matchup = Matchup::in_order(players).hosted_by(&session.settings.player.name);
        Self::local(session.settings.options(game), matchup, session)
    }

    fn local(options: GameOptions, matchup: Matchup, session: &mut Session) -> Self {
        let local = LocalMatch::new(options, &matchup, &mut session.random, session.now);
        Self::new(LocalGame::new(local, matchup, session), session)
    }

    /// Goes on with a stored game, or shows a finished one.
    pub(in crate::app) fn resume(document: Document, session: &mut Session) -> Self {
        let (game, stored_players) = (document.kind(), document.record.players);
        let stand_in = session.level(game);
        let local = LocalMatch::resume(document, stand_in, &mut session.random, session.now);
        for notice in local.stand_ins(stored_players) {
            session.warn(notice);
        }
        let mut matchup = Matchup::in_order(local.lineup.specs.clone());
        if matchup.home != matchup.guest && matchup.home == PlayerSpec::Human {
            matchup.first = session.settings.first(game);
        }
        matchup.names = [local.home, local.home.other()].map(|it| local.record().names[it].clone());
        Self::new(
            LocalGame::new(local, matchup, session).start_paused(),
            session,
        )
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
        Self::resume(record.into(), session)
    }
}

impl LocalGame {
    /// The same players on a fresh board, unless the settings have been changed meanwhile.
    pub(super) fn play_again(&self, view: &GameView, session: &mut Session) -> Play {
        let is_against_level = matches!(
            (&self.matchup.home, &self.matchup.guest),
            (PlayerSpec::Human, PlayerSpec::BuiltIn(Opponent::Level(_)))
        );
        let (MenuGame(level_then, first_then, options_then), MenuGame(level, first, options)) =
            (&self.menu_game, MenuGame::current(view.kind(), session));
        match is_against_level {
            true if (*first_then, *options_then) != (first, options) => {
                Play::from_settings(view.kind(), session)
            }
            true if *level_then != level => self.play_against(level, view, session),
            _ => Play::local(view.options, self.matchup.clone(), session),
        }
    }

    /// The same kind of game, with the person against `level`.
    pub(super) fn play_against(
        &self,
        level: Difficulty,
        view: &GameView,
        session: &mut Session,
    ) -> Play {
        let mut matchup = self.matchup.clone();
        let computer = if matchup.home == PlayerSpec::Human {
            &mut matchup.guest
        } else {
            &mut matchup.home
        };
        *computer = PlayerSpec::BuiltIn(Opponent::Level(level));
        Play::local(view.options, matchup, session)
    }
}
