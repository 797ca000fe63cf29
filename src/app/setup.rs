//! Choosing the players, who starts and the board for one game. `config.toml` is left as it is.

use strum::VariantArray;

use super::invitation::invite;
use super::play::Play;
use super::popup::{Prompt, Purpose};
use super::selection::{Pick, cycle, next_in_order};
use super::settings::Field;
use super::{AppMode, Controller, Input, Screen, Selection, Session, StoreRequest, Transition};
use crate::games::GameKind;
use crate::group::tournament;
use crate::keys::Action;
use crate::lobby::{ClientMessage, NewGame, validate_name};
use crate::referee::{Difficulty, Opponent, Participant};
use crate::store::{CustomGame, Settings};
use crate::text::printable_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    AgainstComputer,
    TwoPeople,
    Watch,
    /// A game against somebody at another screen.
    Table,
    Tournament,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Game,
    Mode,
    /// The level of the computer that takes the person's place.
    HomeLevel,
    GuestLevel,
    /// The name of the home player (0) or of the other one (1).
    Name(usize),
    Setting(Field),
    TournamentName,
    /// The tournament's setting at this index.
    Tournament(usize),
    /// Opens the rest of a short form.
    More,
    Start,
}

pub(crate) struct Setup {
    pub(crate) game: GameKind,
    pub(crate) mode: Mode,
    pub(crate) home_level: Difficulty,
    pub(crate) guest_level: Difficulty,
    pub(crate) names: [String; 2],
    /// A copy of the settings, so that the form does not change the real ones.
    pub(crate) settings: Settings,
    pub(crate) selection: Selection,
    /// The name for a new room or tournament on a server.
    pub(crate) room: String,
    pub(crate) tournament: tournament::Rules,
    /// The form asks only for the game, until the player wants more.
    pub(crate) is_short: bool,
}

impl Setup {
    pub(super) fn new(game: GameKind, session: &Session) -> Self {
        Self {
            game,
            mode: Mode::AgainstComputer,
            home_level: session.level(game),
            guest_level: session.level(game),
            names: [session.settings.player.name.clone(), String::new()],
            settings: session.settings.clone(),
            selection: Selection::default(),
            room: String::new(),
            tournament: tournament::Rules::usual(session.settings.options(game)),
            is_short: false,
        }
    }

    pub(super) fn of_table(room: String, session: &Session) -> Self {
        Self {
            mode: Mode::Table,
            room,
            ..Self::of_two_people(session)
        }
    }

    pub(super) fn of_tournament(session: &Session) -> Self {
        Self {
            mode: Mode::Tournament,
            room: session.settings.player.name.clone(),
            ..Self::new(GameKind::Gomoku, session)
        }
    }

    pub(super) fn of_two_people(session: &Session) -> Self {
        Self {
            mode: Mode::TwoPeople,
            is_short: true,
            ..Self::new(GameKind::Gomoku, session)
        }
    }

    /// The form, filled in as for the last custom game if there was one.
    pub(super) fn as_last_time(session: &Session) -> Self {
        let Some(last) = &session.custom_game else {
            return Self::new(GameKind::Gomoku, session);
        };
        let blank = Self::new(last.options.variant.game(), session);
        let [home, guest] = last.sides.map(|side| match side {
            Participant::Computer(Opponent::Level(level)) => Some(level),
            _ => None,
        });
        Self {
            mode: match (home, guest) {
                (Some(_), _) => Mode::Watch,
                (None, Some(_)) => Mode::AgainstComputer,
                (None, None) => Mode::TwoPeople,
            },
            home_level: home.unwrap_or(blank.home_level),
            guest_level: guest.unwrap_or(blank.guest_level),
            names: last.names.clone(),
            settings: blank.settings.playing_custom(last),
            ..blank
        }
    }

    pub(super) fn open(self) -> Transition {
        Screen::Setup(Box::new(self)).open()
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        if self.is_short {
            return vec![Row::Game, Row::More, Row::Start];
        }
        let players: &[Row] = match self.mode {
            Mode::AgainstComputer => &[Row::Mode, Row::GuestLevel],
            Mode::TwoPeople => &[Row::Mode, Row::Name(0), Row::Name(1)],
            Mode::Watch => &[Row::Mode, Row::HomeLevel, Row::GuestLevel],
            Mode::Table => &[],
            Mode::Tournament => return self.tournament_rows(),
        };
        let settings = Field::of_custom_game(self.game, &self.settings);
        let mut rows = [&[Row::Game], players].concat();
        rows.extend(settings.map(Row::Setting).chain([Row::Start]));
        rows
    }

    /// The pairing decides who moves first, so that is not asked.
    fn tournament_rows(&self) -> Vec<Row> {
        let own = (0..self.tournament.settings().len()).map(Row::Tournament);
        let of_game = Field::of_custom_game(self.game, &self.settings)
            .filter(|field| field.key.name != "first");
        let rows = [Row::TournamentName]
            .into_iter()
            .chain(own)
            .chain([Row::Game]);
        rows.chain(of_game.map(Row::Setting))
            .chain([Row::Start])
            .collect()
    }

    fn adjust(&mut self, row: Row, step: isize) {
        match row {
            Row::Game => self.game = cycle(GameKind::VARIANTS, &self.game, step),
            Row::Mode => {
                self.mode = cycle(
                    &[Mode::AgainstComputer, Mode::TwoPeople, Mode::Watch],
                    &self.mode,
                    step,
                )
            }
            Row::HomeLevel => {
                self.home_level = next_in_order(Difficulty::all(), self.home_level, step)
            }
            Row::GuestLevel => {
                self.guest_level = next_in_order(Difficulty::all(), self.guest_level, step)
            }
            Row::Setting(field) => {
                let change = field.stepped(step, &self.settings, &[]);
                change.apply_to(&mut self.settings);
            }
            Row::Tournament(at) => self.tournament = self.tournament.settings()[at].stepped(step),
            Row::Name(_) | Row::TournamentName | Row::More | Row::Start => {}
        }
    }

    fn start(&self, session: &mut Session) -> Transition {
        let options = self.settings.options(self.game);
        let first = self.settings.first(self.game);
        let computer = |level| Participant::Computer(Opponent::Level(level));
        let own_name = [session.settings.player.name.clone(), String::new()];
        let (sides, names) = match self.mode {
            Mode::AgainstComputer => ([Participant::Human, computer(self.guest_level)], own_name),
            Mode::TwoPeople => ([Participant::Human; 2], self.names.clone()),
            Mode::Watch => ([self.home_level, self.guest_level].map(computer), own_name),
            Mode::Table if session.mode == AppMode::Home => {
                return invite(NewGame::Dealt(options, first), session);
            }
            Mode::Table => {
                session.send_to_lobby(ClientMessage::Open(self.room.clone(), options, first));
                return Transition::Stay;
            }
            Mode::Tournament => {
                session.send_to_lobby(ClientMessage::OpenTournament(
                    self.room.clone(),
                    tournament::Rules {
                        options,
                        ..self.tournament
                    },
                ));
                return Transition::Stay;
            }
        };
        let custom = CustomGame {
            options,
            first,
            sides,
            names,
        };
        let play = Play::custom(&custom, session);
        session.send(StoreRequest::SaveCustomGame(custom.clone()));
        session.custom_game = Some(custom);
        play.begin()
    }
}

impl Controller for Setup {
    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        let rows = self.rows();
        let pick = self.selection.handle(&input, rows.len());
        let row = rows[self.selection.row()];
        match (pick, input) {
            (Some(Pick::Chosen), _) if let Row::Name(side) = row => {
                return Prompt::show(Purpose::Name, self.names[side].clone());
            }
            (_, Input::Typed(Purpose::Name, name)) if let Row::Name(side) = row => {
                self.names[side] = printable_name(&name)
            }
            (Some(Pick::Chosen), _) if row == Row::TournamentName => {
                return Prompt::show(Purpose::TournamentName, self.room.clone());
            }
            (_, Input::Typed(Purpose::TournamentName, name)) => match validate_name(&name) {
                Ok(name) => self.room = name.to_owned(),
                Err(why) => session.warn(why),
            },
            (Some(Pick::Chosen), _) if row == Row::More => self.is_short = false,
            (Some(Pick::Adjusted(step)), _) => self.adjust(row, step),
            (_, Input::Row(_)) if row != Row::Start => {}
            (Some(Pick::Chosen), _) => return self.start(session),
            (None, Input::Action(Action::Back)) => return Transition::Back,
            (None, _) => {}
        }
        Transition::Stay
    }
}
