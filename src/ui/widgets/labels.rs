//! Games, results and settings in the player's words.

use crate::app::play::seat_names;
use crate::app::settings::Field;
use crate::coach::Tally;
use crate::formats::Record;
use crate::games::{AnyGame, ConcessionReason, GameKind, Outcome, Seat};
use crate::store::{Coordinates, First, GlyphChoice, Guide, Settings};
use crate::text::{Phrase, ToPhrase, joined, printable, tr};
use crate::ui::canvas::Canvas;
use crate::ui::look::Glyphs;
use crate::ui::wrap::elide;

/// What sets this game apart from others of its kind.
pub(in crate::ui) fn variant(position: &AnyGame) -> Phrase {
    match position {
        AnyGame::Bingo(game) => tr!("variant.bingo", count = game.setup().lines()),
        AnyGame::TicTacToe(_) => Phrase::default(),
        AnyGame::Gomoku(game) => joined![
            game.rule().label(),
            ' ',
            game.size().rows(),
            '×',
            game.size().columns()
        ],
    }
}

pub(in crate::ui) fn goal(game: GameKind) -> Phrase {
    match game {
        GameKind::Bingo => tr!("goal.bingo"),
        GameKind::TicTacToe => tr!("goal.tictactoe"),
        GameKind::Gomoku => tr!("goal.gomoku"),
    }
}

pub(in crate::ui) fn tally(tally: &Tally) -> Phrase {
    tr!(
        "statistics.tally",
        won = tally.won,
        drawn = tally.drawn,
        lost = tally.lost
    )
}

pub(in crate::ui) fn pairing(record: &Record, home: Seat) -> Phrase {
    let names = seat_names(record, home);
    tr!(
        "seat.versus",
        home = names[home].full,
        guest = names[home.other()].full
    )
}

/// How a game ended, or how far it has come.
pub(in crate::ui) fn standing(record: &Record, home: Seat) -> Phrase {
    let names = seat_names(record, home);
    match record.history.outcome() {
        Some(Outcome::Win(seat)) if names[seat].is_you => tr!("result.you_win"),
        Some(Outcome::Win(seat)) => tr!("result.wins", name = names[seat].short),
        Some(Outcome::Draw) => tr!("result.draw"),
        None => tr!("result.unfinished", count = record.history.moves().len()),
    }
}

/// Why a game ended, where the board does not show it.
pub(in crate::ui) fn concession(record: &Record, home: Seat) -> Option<Phrase> {
    let concession = record.history.concession()?;
    let loser = &seat_names(record, home)[concession.loser];
    Some(match concession.reason {
        ConcessionReason::Resignation if loser.is_you => tr!("result.you_gave_up"),
        ConcessionReason::Resignation => tr!("result.gave_up", name = loser.short),
        ConcessionReason::Forfeit => tr!("result.forfeited", name = loser.short),
    })
}

/// A setting's name, and what it does.
pub(in crate::ui) fn field(field: Field) -> (Phrase, Phrase) {
    match field {
        Field::Difficulty => (tr!("setting.difficulty"), tr!("about.difficulty")),
        Field::GameDifficulty(_) => (tr!("setting.difficulty"), tr!("about.game_difficulty")),
        Field::ThinkTime => (tr!("setting.think_time"), tr!("about.think_time")),
        Field::Threads => (tr!("setting.threads"), tr!("about.threads")),
        Field::Guide => (tr!("setting.guide"), tr!("about.guide")),
        Field::Language => (tr!("setting.language"), tr!("about.language")),
        Field::Theme => (tr!("setting.theme"), tr!("about.theme")),
        Field::Glyphs => (tr!("setting.glyphs"), tr!("about.glyphs")),
        Field::Coordinates => (tr!("setting.coordinates"), tr!("about.coordinates")),
        Field::Animations => (tr!("setting.animations"), tr!("about.animations")),
        Field::First(_) => (tr!("setting.first"), tr!("about.first")),
        Field::Lines => (tr!("setting.lines"), tr!("about.lines")),
        Field::Hidden => (tr!("setting.hidden"), tr!("about.hidden")),
        Field::Size => (tr!("setting.size"), tr!("about.size")),
        Field::Columns => (tr!("setting.columns"), tr!("about.columns")),
        Field::Rule => (tr!("setting.rule"), tr!("about.rule")),
    }
}

pub(in crate::ui) fn value(canvas: &Canvas, field: Field, settings: &Settings) -> Phrase {
    let display = &settings.display;
    let switch = |on| {
        if on {
            tr!("value.on")
        } else {
            tr!("value.off")
        }
    };
    let size = settings.gomoku.size;
    match field {
        Field::Difficulty => settings.difficulty.label(),
        Field::GameDifficulty(game) => settings
            .own_difficulty(game)
            .map_or_else(|| tr!("value.shared"), |level| level.label()),
        Field::ThinkTime => tr!(
            "value.seconds",
            seconds = f64::from(settings.think_ms) / 1000.0
        ),
        Field::Threads if settings.threads == 0 => tr!("value.auto"),
        Field::Threads => settings.threads.to_phrase(),
        Field::Guide if settings.guide == Guide::Auto => tr!("value.low_levels"),
        Field::Guide => switch(settings.guide == Guide::On),
        Field::Language => match display.language {
            None => tr!("value.auto"),
            Some(language) if canvas.look.glyphs == Glyphs::Ascii => language.tag().to_phrase(),
            Some(language) => language.own_name().to_phrase(),
        },
        Field::Theme => theme_name(&display.theme),
        Field::Glyphs => match display.glyphs {
            GlyphChoice::Auto => tr!("value.auto"),
            GlyphChoice::Unicode => "Unicode".to_phrase(),
            GlyphChoice::Ascii => "ASCII".to_phrase(),
        },
        Field::Coordinates => if display.coordinates == Coordinates::Standard {
            "h8"
        } else {
            "H h"
        }
        .to_phrase(),
        Field::Animations => switch(display.animations),
        Field::First(game) => match settings.first(game) {
            First::Human => tr!("seat.you"),
            First::Computer => tr!("seat.computer"),
            First::Random => tr!("value.by_lot"),
        },
        Field::Lines => settings.bingo.lines.to_phrase(),
        Field::Hidden => switch(settings.bingo.hidden),
        Field::Size => format!("{}×{}", size.rows(), size.columns()).to_phrase(),
        Field::Columns => size.columns().to_phrase(),
        Field::Rule => settings.gomoku.rule.label(),
    }
}

fn theme_name(name: &str) -> Phrase {
    const LONGEST: usize = 14;
    match name {
        "auto" => tr!("value.auto"),
        "dark" => tr!("theme.dark"),
        "light" => tr!("theme.light"),
        "contrast" => tr!("theme.contrast"),
        "mono" => tr!("theme.mono"),
        own => elide(&printable(own), LONGEST).to_phrase(),
    }
}
