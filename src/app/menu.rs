//! The main menu, and the three short menus one step further in.

use super::help::Help;
use super::lessons::LessonList;
use super::play::Play;
use super::popup::{Choice, Dialog};
use super::puzzle::PuzzleScreen;
use super::puzzles::PuzzleList;
use super::selection::{Pick, cycle, next_in_order};
use super::setup::Setup;
use super::statistics::StatisticsPage;
use super::study::Study;
use super::{
    AppMode, Controller, Hosted, Input, Screen, Selection, Session, Transition, invitation,
};
use crate::games::GameKind;
use crate::keys::Action;
use crate::lobby::ClientMessage;
use crate::referee::{Difficulty, Variant};
use crate::store::{Change, MenuChange};
use crate::text::{Language, tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Continue,
    Game(GameKind),
    Section(Section),
    Settings,
    Quit,

    SameKeyboard,
    Friend,
    Lobby,
    Party,
    Custom,

    Lessons,
    Puzzles,
    Mistakes,
    Rules,

    Saved,
    Statistics,
    Analysis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Section {
    Friends,
    Learn,
    MyGames,
}

impl Item {
    /// The section that the item is in, or `None` for the main menu.
    pub(crate) fn section(self) -> Option<Section> {
        use Item::*;
        match self {
            Continue | Game(_) | Section(_) | Settings | Quit => None,
            SameKeyboard | Friend | Lobby | Party | Custom => Some(self::Section::Friends),
            Lessons | Puzzles | Mistakes | Rules => Some(self::Section::Learn),
            Saved | Statistics | Analysis => Some(self::Section::MyGames),
        }
    }

    /// The name by which its row of the main menu is remembered.
    fn stored_name(self) -> Option<&'static str> {
        match self {
            Self::Game(game) => Some(game.into()),
            Self::Section(section) => Some(section.into()),
            Self::Settings => Some("settings"),
            other => other.section().map(<&str>::from),
        }
    }
}

pub(crate) struct Menu {
    /// The selection is an item rather than a row number, because Continue comes and goes.
    pub(crate) selected: Item,
}

impl Menu {
    /// The menu on Continue if there is a game to go on with, and else where it was left.
    pub(super) fn new(session: &Session) -> Self {
        let items = Self::items_of(None, session);
        let is_wanted = |item: &&Item| {
            **item == Item::Continue || item.stored_name() == Some(&session.menu.selected)
        };
        Self {
            selected: *items.iter().find(is_wanted).unwrap_or(&items[0]),
        }
    }

    pub(crate) fn items(&self, session: &Session) -> Vec<Item> {
        Self::items_of(self.selected.section(), session)
    }

    pub(crate) fn items_of(section: Option<Section>, session: &Session) -> Vec<Item> {
        use Item::*;
        if session.mode == AppMode::Friend {
            return vec![Quit];
        }
        match section {
            None => {
                let sections = [
                    self::Section::Friends,
                    self::Section::Learn,
                    self::Section::MyGames,
                ]
                .map(Section);
                let resumable = session.latest.is_some().then_some(Continue);
                resumable
                    .into_iter()
                    .chain(GameKind::all().map(Game))
                    .chain(sections)
                    .chain([Settings])
                    .collect()
            }
            // Guests come to a server for its lobby.
            Some(self::Section::Friends) if session.mode == AppMode::Club => {
                vec![Lobby, SameKeyboard, Party, Custom]
            }
            Some(self::Section::Friends) if cfg!(feature = "ssh") => {
                vec![SameKeyboard, Friend, Party, Custom]
            }
            Some(self::Section::Friends) => vec![SameKeyboard, Custom],
            Some(self::Section::Learn) => vec![Lessons, Puzzles, Mistakes, Rules],
            Some(self::Section::MyGames) => vec![Saved, Statistics, Analysis],
        }
    }

    /// The game that the selected item is about, or that stands for it.
    pub(crate) fn pictured_game(&self, session: &Session) -> GameKind {
        match (self.selected, &session.latest) {
            (Item::Game(game), _) => game,
            (Item::Continue, Some(latest)) => latest.kind(),
            (Item::Section(Section::Friends) | Item::SameKeyboard, _) => GameKind::TicTacToe,
            (Item::Party | Item::Custom | Item::Statistics, _) => GameKind::Bingo,
            _ => GameKind::Gomoku,
        }
    }

    /// Stores the selected row for the next start.
    pub(super) fn remember(&self, session: &mut Session) {
        let first = GameKind::all().next().map(<&str>::from);
        let name = self.selected.stored_name();
        if let Some(name) = name.filter(|_| name != first || !session.menu.selected.is_empty()) {
            session.change_menu(MenuChange::Selected(name.to_owned()));
        }
    }

    /// Goes back to the main menu from the screens over it, or from the game that was `left`.
    pub(super) fn come_back(&mut self, left: Option<GameKind>, session: &mut Session) {
        if let Some(game) = left {
            self.selected = Item::Game(game);
        }
        self.remember(session);
        *self = Self::new(session);
    }

    fn choose(&mut self, session: &mut Session) -> Transition {
        match self.selected {
            Item::Continue => match session.latest.clone() {
                Some(document) => Play::resume(document, session).begin(),
                None => Transition::Menu,
            },
            Item::Game(game) => Play::from_settings(game, session).begin(),
            Item::Section(section) => {
                self.selected = Self::items_of(Some(section), session)[0];
                Transition::Stay
            }
            Item::SameKeyboard => Setup::of_two_people(session).open(),
            Item::Friend => Setup::of_table(String::new(), session).open(),
            Item::Lobby => Screen::Lobby(Default::default()).open(),
            Item::Party if session.mode == AppMode::Home => {
                invitation::host(Hosted::Party(None), session)
            }
            Item::Party => {
                session.send_to_lobby(ClientMessage::OpenParty);
                Transition::Stay
            }
            Item::Custom => Setup::as_last_time(session).open(),
            Item::Lessons => Screen::Lessons(LessonList::new()).open(),
            Item::Puzzles => Screen::Puzzles(PuzzleList::default()).open(),
            Item::Mistakes => match session.own_puzzles.first() {
                Some(own) => PuzzleScreen::of_own(own.clone()).open(),
                None => {
                    session.tell(tr!("menu.no_mistakes"));
                    Transition::Stay
                }
            },
            Item::Rules => {
                let rule = session.settings.variant(GameKind::Gomoku).rule();
                let help = Help::about(Some(GameKind::Gomoku), None, rule.unwrap_or_default());
                Screen::Help(help).open()
            }
            Item::Saved => Screen::Saved(Default::default()).open(),
            Item::Statistics => Screen::Statistics(StatisticsPage::new(session)).open(),
            Item::Analysis => Study::blank(GameKind::Gomoku, session).open(),
            Item::Settings => Screen::Settings(Default::default()).open(),
            Item::Quit => {
                session.quit();
                Transition::Stay
            }
        }
    }

    /// The Esc menu, with the ready-made games of the selected row.
    fn more(&self) -> Dialog {
        let presets = match self.selected {
            Item::Game(game) => Variant::presets(game),
            _ => Vec::new(),
        };
        let presets = (1..).zip(presets).map(|(digit, preset)| {
            Choice::new(preset.name, Input::Action(Action::Digit(digit))).about(preset.about)
        });
        let custom = Choice::new(tr!("setup.title"), Input::Action(Action::NewGame));
        let rest = [Action::Analyse, Action::Help, Action::Quit].map(Choice::from);
        Dialog::menu(
            tr!("menu.more"),
            presets.chain([custom]).chain(rest).collect(),
        )
    }

    /// Handles the keys that start something from the selected row.
    fn handle_shortcut(&mut self, action: Action, session: &mut Session) -> Option<Transition> {
        let game = match self.selected {
            Item::Game(game) => Some(game),
            _ => None,
        };
        Some(match (action, self.selected.section()) {
            (Action::Back, None) => self.more().show(),
            (Action::Back, Some(section)) => {
                self.selected = Item::Section(section);
                Transition::Stay
            }
            (Action::Digit(1), _) if self.selected == Item::Custom => {
                Play::custom(&session.custom_game.clone()?, session).begin()
            }
            (Action::Digit(number @ 1..), _) => {
                let preset = Variant::presets(game?)
                    .into_iter()
                    .nth(usize::from(number - 1))?;
                Play::of_variant(preset.variant, session).begin()
            }
            (Action::NewGame, _) => game
                .map_or_else(
                    || Setup::as_last_time(session),
                    |game| Setup::new(game, session),
                )
                .open(),
            (Action::Analyse, _) => Study::blank(game.unwrap_or(GameKind::Gomoku), session).open(),
            _ => return None,
        })
    }
}

impl Controller for Menu {
    fn show(&mut self, session: &mut Session) {
        if !self.items(session).contains(&self.selected) {
            *self = Self::new(session);
        }
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        let items = self.items(session);
        let mut selection = Selection::of(&items, &self.selected);
        let pick = selection.handle(&input, items.len());
        self.selected = items[selection.row()];
        match (pick, self.selected, input) {
            (Some(Pick::Chosen), ..) => return self.choose(session),
            (Some(Pick::Adjusted(step)), Item::Game(game), _) => {
                let level = next_in_order(Difficulty::all(), session.level(game), step);
                // Do not wrap round, or one press too many would turn the expert into a beginner.
                if (level > session.level(game)) == (step > 0) {
                    session.set_level(game, level);
                }
            }
            (.., Input::Action(Action::Focus)) => session.change_setting(Change::language(cycle(
                &Language::ALL,
                &session.language(),
                1,
            ))),
            (.., Input::Tab(index)) => {
                session.change_setting(Change::language(Language::ALL[index]))
            }
            (.., Input::Action(action)) if session.mode != AppMode::Friend => {
                return self
                    .handle_shortcut(action, session)
                    .unwrap_or(Transition::Stay);
            }
            _ => {}
        }
        Transition::Stay
    }
}
