//! A room: the players, whose turn it is, the board, and what the reader may do.

use maud::{Markup, html};
use strum::VariantArray;

use super::board::{self, Use};
use super::players::{self, Standing};
use super::{Words, cards, face, replay};
use crate::coach::Warning;
use crate::games::{AnyMove, Outcome};
use crate::lobby::{ChatPhrase, GroupId, Presence, Proposal, Response, RoomView};
use crate::referee::{Difficulty, GameView, Phase, Variant};
use crate::text::{Phrase, ToPhrase, joined, tr};
use crate::ui::{QrCode, Scene, labels};
use crate::web::table::{Advice, Table};
use crate::web::{Control, Page, Route, Site};

/// What the tab's title says, so that a player sees their turn from another tab.
pub(super) fn title(room: &RoomView) -> Phrase {
    match room.game.own_phase() {
        Some(_) if !room.has_free_seat() => joined!["● ", headline(room)],
        _ => headline(room),
    }
}

pub(super) fn page(page: &Page, table: &Table) -> Markup {
    let (room, game) = (&table.room, &table.room.game);
    let (words, warning) = (page.words().about(game.kind()), table.warning());
    let earlier = table
        .replay
        .as_ref()
        .map(|replay| (replay.position(), replay.shown));
    let (position, shown) = earlier
        .as_ref()
        .map_or((&game.position, game.moves.len()), |(position, shown)| {
            (position, *shown)
        });
    let hint = match table.advice {
        Advice::Move(hint) => Some(hint),
        _ => None,
    };
    let scene = Scene::within(game, position, shown).advised(game, hint, warning.as_ref());
    let standing = Standing {
        clocks: game
            .clocks
            .map(|clocks| clocks.after(page.now - table.received)),
        wins: room.wins,
        is_absent: room.presence.map(|&presence| presence != Presence::Present),
    };
    let is_own_turn = game.own_phase().is_some() && !room.has_free_seat();
    let has_won = matches!(game.outcome, Some(Outcome::Win(seat)) if game.name_in(seat).is_you);
    html! {
        (page.bar(game.kind().label(), subtitle(room)))
        main.table.own-turn[is_own_turn].won[has_won] {
            (players::both(words, game, &scene, &standing))
            p.status role="status" { b { (words.of(headline(room))) } " " span { (words.of(detail(table, warning.as_ref()))) } }
            @if game.is_filling() {
                (cards::editor(words, &table.card_editor))
            } @else {
                (board::board(words, &scene, if game.is_playing() { Use::Play } else { Use::Look }))
            }
            div.side {
                button.main #place { (words.of(tr!("web.place"))) }
                div.prompt aria-live="polite" { (page.notice(words)) (prompt(page, words, table)) }
                @if let Some(replay) = &table.replay { (replay::steps(words, replay)) }
                (actions(words, table))
                details.rules {
                    summary { (words.of(tr!("menu.rules"))) }
                    p { (words.of(labels::rules(game.kind(), game.position.rule().unwrap_or_default()))) }
                }
            }
        }
    }
}

fn subtitle(room: &RoomView) -> Phrase {
    let is_usual = room.game.options.variant == Variant::usual(room.id.game);
    let options = labels::options(room.game.options).filter(|_| !is_usual);
    Phrase::list(
        options
            .chain(room.game.opening_name())
            .chain(room.subtitle()),
        " · ",
    )
}

fn headline(room: &RoomView) -> Phrase {
    let game = &room.game;
    let name = game.name(game.to_act).short;
    match game.own_phase() {
        _ if game.is_over() => labels::verdict(game),
        _ if game.awaits_opening => tr!("play.finding_opening"),
        Some(Phase::Fill) => tr!("web.write_card"),
        _ if room.has_free_seat() => tr!("lobby.open_tables"),
        Some(_) => tr!("play.your_turn"),
        None if game.phase == Phase::Fill => tr!("waiting.fill", name = name),
        None => tr!("play.turn_of", name = name),
    }
}

/// The line under the headline: what has just happened, or what to do about it.
fn detail(table: &Table, warning: Option<&Warning>) -> Phrase {
    let game = &table.room.game;
    let move_label = |mv| {
        if mv == AnyMove::Pass {
            tr!("play.pass")
        } else {
            game.position.move_name(mv).to_phrase()
        }
    };
    match (table.advice, warning) {
        _ if game.is_over() => labels::how_it_ended(game).unwrap_or_default(),
        _ if game.is_filling() => cards::editor_advice(&table.card_editor),
        _ if table.room.has_free_seat() && game.is_own_turn() => tr!("play.your_turn"),
        (Advice::Wanted, ..) => tr!("play.finding_hint"),
        (Advice::Move(hint), ..) => tr!(
            "play.hint",
            reason = hint.reason.describe(&game.position.move_name(hint.mv))
        ),
        (Advice::Choice(choice), ..) => tr!("play.hint", reason = game.describe_choice(choice).0),
        (Advice::None, Some(warning)) => joined![warning.message, ' ', warning.remedy.advice()],
        _ if game.acts.is_empty() => labels::goal(game.kind(), game.position.rule()),
        _ => labels::after_void_row(
            game,
            labels::after_last_turn(game, Phrase::default(), move_label),
        ),
    }
}

/// Whatever waits for the reader: a question, an offer, a choice in the opening, or a missing opponent.
fn prompt(page: &Page, words: Words, table: &Table) -> Markup {
    let (room, game) = (&table.room, &table.room.game);
    let panel = |text: Phrase, buttons: Markup| html! { div.panel { p { (words.of(text)) } div.buttons { (buttons) } } };
    let answers = |yes: Control, no: Control| html! { (words.main_button(yes, tr!("draw.accept"))) (words.button(no, tr!("draw.decline"))) };
    let response = |response| match response {
        Some(Response::Answer(Proposal::Undo)) => answers(Control::AllowUndo, Control::Decline),
        Some(Response::Answer(Proposal::Rematch)) => answers(Control::Rematch, Control::Decline),
        Some(Response::SitDown) => words.main_button(Control::SitDown, tr!("table.sit_down")),
        Some(Response::ClaimWin) => words.main_button(Control::ClaimWin, tr!("table.claim")),
        Some(Response::CallOff) => words.main_button(Control::CallOff, tr!("table.call_off")),
        Some(Response::HandOver) | None => html! {},
    };
    let is_inviting =
        matches!(page.site, Site::Club(_)) && game.is_playing() && room.has_free_seat();
    html! {
        @if let Some((question, _)) = &table.question {
            (words.question(question))
        } @else if let Some(asked) = game.asked_for_draw() {
            (panel(tr!("draw.offered", name = game.name(asked.other()).short), answers(Control::AcceptDraw, Control::DeclineDraw)))
        }
        (opening(words, game))
        @if is_inviting {
            (invitation(words, tr!("web.send_link"), &format!("{}{}", page.address, Route::Room(room.id.clone()))))
        } @else if let Some((news, answer)) = room.news() {
            (panel(news, response(answer)))
        }
    }
}

fn opening(words: Words, game: &GameView) -> Markup {
    let text = match game.own_phase() {
        _ if game.is_over() || game.phase == Phase::Fill => None,
        Some(_) => game.instructions(),
        None => game.waiting_message(),
    };
    html! {
        @if let Some(text) = text {
            div.panel.opening {
                p { (words.of(text)) }
                @if let Some(Phase::Choose(choices)) = game.own_phase() {
                    div.choices {
                        @for (index, &choice) in choices.iter().enumerate() {
                            @let (label, meaning) = game.describe_choice(choice);
                            button name=(Control::Choose) value=(index) { b { (words.of(label)) } " " small { (words.of(meaning)) } }
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn invitation(words: Words, text: Phrase, link: &str) -> Markup {
    html! {
        div.panel.invitation {
            (qr_code(words, link))
            p { (words.of(text)) }
            input #link readonly value=(link) aria-label=(words.of(tr!("web.link")));
            button #copy data-done=(words.of(tr!("web.copied"))) { (words.of(tr!("web.copy"))) }
        }
    }
}

fn qr_code(words: Words, link: &str) -> Markup {
    let Some(code) = QrCode::new(link) else {
        return html! {};
    };
    let side = code.side();
    let modules = (0..side)
        .flat_map(|y| (0..side).map(move |x| (x, y)))
        .filter(|&(x, y)| code.is_dark(x, y));
    html! {
        svg.qr role="img" aria-label=(words.of(tr!("web.qr"))) viewBox={ "0 -0.5 " (side) " " (side) } {
            path d={ @for (x, y) in modules { "M" (x) " " (y) "h1" } } {}
        }
    }
}

fn actions(words: Words, table: &Table) -> Markup {
    let RoomView {
        game,
        allowed,
        proposal,
        presence,
        ..
    } = &table.room;
    let has_acted = game.acts.iter().any(|act| game.controlled[act.by()]);
    let may_ask_again =
        allowed.rematch && proposal.is_none() && presence.0 == [Presence::Present; 2];
    html! {
        div.buttons {
            @if game.is_filling() {
                (cards::editor_buttons(words, &table.card_editor))
            } @else if game.is_over() {
                @if let Some(level) = next_opponent(game) {
                    button.main name=(Control::PlayComputer) value=(level.level()) { (face(level)) (words.of(tr!("web.play_level", name = level.name()))) }
                }
                @if may_ask_again { button.main[next_opponent(game).is_none()] name=(Control::Rematch) { (words.of(tr!("play.play_again"))) } }
                (words.button(Control::Download, tr!("web.download")))
            } @else if allowed.play {
                button name=(Control::Undo) disabled[!has_acted || !allowed.undo] { (words.of(tr!("action.undo"))) }
                @if allowed.hint { (words.button(Control::Hint, tr!("action.hint"))) }
                @if game.may_pass { (words.button(Control::Pass, tr!("web.pass"))) }
                button name=(Control::OfferDraw) disabled[!allowed.draw] { (words.of(tr!("web.draw"))) }
                button name=(Control::GiveUp) disabled[!allowed.resign] { (words.of(tr!("action.give_up"))) }
            }
            @if let Some((name, _)) = &table.room.tournament {
                a.button.main[game.is_over()] href=(Route::Group(GroupId::Tournament(name.clone()))) { (words.of(tr!("contest.back"))) }
            }
            @if allowed.say {
                details.say {
                    summary.button { (words.of(tr!("web.say"))) }
                    div.buttons {
                        @for (index, phrase) in ChatPhrase::VARIANTS.iter().enumerate() {
                            button name=(Control::Say) value=(index) { (words.of(phrase.words())) }
                        }
                    }
                }
            }
        }
    }
}

/// The level above, after a win against the computer.
fn next_opponent(game: &GameView) -> Option<Difficulty> {
    let has_won = game.outcome == Some(Outcome::Win(game.home));
    Difficulty::new(game.opponent_level()?.level() + 1).filter(|_| has_won)
}
