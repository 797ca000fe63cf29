//! A game: title and score, the board, what is beside it, a status line and the keys.

mod filling;
mod opening;
mod pause;
mod result;
mod score;

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::app::keys::{Action, LEFT, RIGHT};
use crate::app::play::{Play, SAY, player_names};
use crate::app::{WorkerSlot, Session};
use crate::games::{AnyMove, AnyView, Digits, IllegalMove, BoardView};
use crate::referee::{Act, Choice, Decision, Phase, OpeningRule, TimeControl};
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::{Canvas, split_top};
use crate::ui::widgets::clock::Dial;
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::sidebar::{self, MoveList};
use crate::ui::widgets::{confetti, labels};

pub(super) fn draw(canvas: &mut Canvas, play: &Play, session: &Session) {
    let record = play.record();
    let shown = play.replay.unwrap_or(record.moves().len());
    let position = record.earlier_view(shown, play.viewer());
    let room = frame::title(canvas, record.kind().label(), subtitle(play, &position));
    score::draw_right(canvas, room, play, session);
    if play.own_phase() == Some(Phase::Fill) {
        return filling::draw(canvas, play, session);
    }

    let warning = play.warning(session);
    let has_cursor =
        !play.is_over() && !play.is_watched() && !matches!(play.own_phase(), Some(Phase::Choose(_)));
    let phase = Some(record.phase()).filter(|_| !play.is_over());
    let scene = Scene {
        cursor: has_cursor.then(|| (play.cursor.point, play.cursor_seat())),
        zone: match phase {
            Some(Phase::PlaceWithin(reach)) => Some(reach),
            _ => None,
        },
        offers: phase.iter().flat_map(Phase::offers).copied().collect(),
        dials: play
            .clocks(session.now)
            .map(|clocks| Dial::both(&clocks, record)),
        hint: play.hint.as_ref().map(|hint| hint.mv),
        warned: warning
            .as_ref()
            .map(|warning| warning.points.clone())
            .unwrap_or_default(),
        ..Scene::within(play.record(), play.home(), &position, shown)
    };
    if play.is_covered() {
        return pause::draw(canvas, play, &scene, session);
    }
    let (status, colour) = status(
        canvas,
        play,
        warning.map(|warning| warning.message),
        session,
    );
    // The row that is kept for notices is seldom used, so Bingo's letters may share it.
    let body = frame::body(canvas);
    let whole = Rect {
        height: body.height + 1,
        ..body
    };
    let replay = play.is_over().then(|| record.moves());
    let band = boards::hall(canvas, whole, &scene, replay);
    if band.is_none() {
        let beside = sidebar::beside_board(canvas, &scene);
        draw_sidebar(canvas, beside, play, &scene, session);
    }
    if let Some(band) = band.filter(|_| play.is_over()) {
        let news = draw_status(canvas, play, session, Phrase::default(), colour);
        result::draw_across(canvas, band, news.y, play, session);
    } else {
        draw_status(canvas, play, session, status, colour);
    }
    frame::keys(canvas, key_hints(play));
    if result::is_worth_confetti(play) {
        confetti::draw(canvas, body);
    }
}

/// The status line, below any news of the table. Gives the room that they take.
fn draw_status(
    canvas: &mut Canvas,
    play: &Play,
    session: &Session,
    status: Phrase,
    colour: Color,
) -> Rect {
    let news = play.table_news(session).map(|it| (it, canvas.theme.accent));
    let way_back = play.way_back(session).map(|it| (it, canvas.theme.muted));
    let news = way_back.into_iter().chain(news);
    frame::statuses(canvas, session, news.chain([(status, colour)]))
}

/// The variant, with renju's opening by name once it has one.
fn subtitle(play: &Play, position: &AnyView) -> Phrase {
    let rule = Some(play.record().regulations().opening).filter(|&rule| rule != OpeningRule::None);
    let opening = play
        .record()
        .opening_name()
        .filter(|_| !play.is_covered())
        .or(rule.map(OpeningRule::label));
    let watchers = play.company.as_ref().map(|company| company.watchers);
    let watchers = watchers.filter(|&count| count > 0 && !play.is_watched());
    let watchers = watchers.map(|count| tr!("table.watchers", count = count));
    let role = (play.company.is_some() && play.is_watched()).then_some(tr!("table.watching"));
    let variant = Some(position.variant()).filter(|it| *it != Phrase::default());
    Phrase::list(
        variant
            .into_iter()
            .chain(opening)
            .chain(watchers)
            .chain(role),
        " · ",
    )
}

fn draw_sidebar(canvas: &mut Canvas, area: Rect, play: &Play, scene: &Scene, session: &Session) {
    let rest = sidebar::players(canvas, area, play.record(), scene);
    if !play.is_over() && opening::draw(canvas, rest, play).is_some() {
        return;
    }
    let rest = match play.is_over() {
        true => result::draw_down(canvas, rest, play, session),
        false => draw_next_move(canvas, rest, scene),
    };
    MoveList {
        position: &play.view(),
        moves: play.record().moves(),
        home: play.home(),
        current: play.is_over().then_some(scene.moves.len()),
        flaw: &|_| None,
    }
    .draw(canvas, rest);
}

/// Says what Enter would do and what the game is played for, and gives the room below.
fn draw_next_move(canvas: &mut Canvas, area: Rect, scene: &Scene) -> Rect {
    let (theme, position) = (canvas.theme, scene.position);
    let goal = &position.kind().profile().goal;
    let goal_rows = canvas.rows_needed(goal, area.width.saturating_sub(4));
    let (panel, rest) = split_top(area, goal_rows + 3);
    let inside = canvas.panel(panel, tr!("sidebar.now", number = scene.moves.len() + 1));
    let (first_row, below) = split_top(inside, 1);
    let mover = position.to_move();
    let advice = match scene.cursor.filter(|&(_, seat)| seat == mover) {
        Some((cell, seat)) => match position
            .move_at(cell, seat)
            .map(|mv| (mv, position.check(mv)))
        {
            Some((mv, Ok(()))) => {
                tr!("sidebar.press").with("move", boards::move_label(canvas, position, mv))
            }
            Some((_, Err(IllegalMove::Forbidden(foul)))) => joined!["× ", foul.label()],
            _ => tr!("sidebar.pick"),
        },
        None => tr!("play.turn_of", name = position.side_name(mover)),
    };
    canvas.name(first_row, advice, Style::from(theme.text).bold());
    canvas.paragraph(below, goal, theme.muted);
    rest
}

fn status(
    canvas: &Canvas,
    play: &Play,
    warning: Option<Phrase>,
    session: &Session,
) -> (Phrase, Color) {
    let (theme, position) = (canvas.theme, &play.view());
    let names = player_names(play.record(), play.home());
    let mover = &play.name_of(play.record().to_act());
    if let Some(replaying) = result::replaying(play) {
        return (replaying, theme.text);
    }
    if play.is_over() {
        let ending = labels::ending(play.record(), &names).into_iter();
        let sentences = ending.chain([labels::verdict(play.record(), &names)]);
        return (Phrase::list(sentences, " "), result::colour(canvas, play));
    }
    let turn = match mover.is_you {
        true => tr!("play.your_turn"),
        false if play.record().phase() == Phase::Fill => tr!("waiting.fill", name = mover.short),
        false => tr!("play.turn_of", name = mover.short),
    };
    match (&play.hint, warning) {
        _ if play.handing_over => (tr!("play.hand_over", name = mover.short), theme.accent),
        _ if !play.cursor.digits.is_empty() => (
            tr!("play.typing", digits = play.cursor.digits),
            theme.accent,
        ),
        _ if session.is_thinking(WorkerSlot::Coach) => {
            (frame::busy(canvas, tr!("play.finding_hint")), theme.muted)
        }
        _ if session.is_thinking(WorkerSlot::Opponent) => (
            frame::busy(canvas, tr!("play.thinking", name = mover.short)),
            theme.muted,
        ),
        _ if play.paused => (joined![tr!("play.paused"), ' ', turn], theme.accent),
        (Some(hint), _) => (
            tr!(
                "play.hint",
                reason = hint
                    .reason
                    .describe(&boards::move_label(canvas, position, hint.mv))
            ),
            theme.good,
        ),
        (None, _) if let Some(asked) = play.asked_for_draw() => {
            let offered = tr!("draw.offered", name = play.name_of(asked.other()).short);
            (
                joined![offered, ' ', tr!("draw.how_to_answer")],
                theme.accent,
            )
        }
        (None, _) if let Some(prompt) = opening::prompt(play) => {
            let is_news = |act: Act| act.by() != play.at_keyboard();
            let is_picking = matches!(play.own_phase(), Some(Phase::Pick(_)));
            let has_news = play.record().latest_act().is_some_and(is_news) && !is_picking;
            let news = last_turn(canvas, play, position).filter(|_| has_news);
            (
                Phrase::list(news.into_iter().chain([prompt]), " "),
                theme.accent,
            )
        }
        (None, Some(warning)) => (joined![warning, ' ', turn], theme.warning),
        (None, None) => (
            last_turn(canvas, play, position).map_or(turn.clone(), |last| joined![last, ' ', turn]),
            theme.text,
        ),
    }
}

/// The latest act, after any colour that the same player took just before it.
fn last_turn(canvas: &Canvas, play: &Play, position: &AnyView) -> Option<Phrase> {
    let acts = play.record().acts();
    let (&latest, earlier) = acts.split_last()?;
    let choice = earlier.last().copied().filter(|&act| {
        let is_unseen = act.by() == latest.by() && act.by() != play.at_keyboard();
        is_unseen
            && matches!(
                act,
                Act::Decision(Decision {
                    choice: Choice::Take(_),
                    ..
                })
            )
    });
    let told = choice.into_iter().chain([latest]);
    Some(Phrase::list(
        told.map(|act| tell(canvas, play, position, act)),
        " ",
    ))
}

fn tell(canvas: &Canvas, play: &Play, position: &AnyView, act: Act) -> Phrase {
    let (sentence, mv) = match act {
        Act::Step(step) if play.record().was_picked(step) => (tr!("chosen.pick"), Some(step.mv)),
        Act::Step(step) if step.mv == AnyMove::Pass => (tr!("play.passed"), None),
        Act::Step(step) => (tr!("play.played"), Some(step.mv)),
        Act::Decision(Decision {
            choice: choice @ Choice::Offer(point),
            ..
        }) => (play.record().announce(choice), Some(point.into())),
        Act::Decision(made) => (play.record().announce(made.choice), None),
    };
    let mv = mv.map(|mv| boards::move_label(canvas, position, mv));
    sentence
        .with("name", play.name_of(act.by()).short)
        .with("move", mv.unwrap_or_default())
}

fn key_hints(play: &Play) -> Vec<KeyHint> {
    let undo = KeyHint::new(Action::Undo, tr!("keys.undo"));
    let save = KeyHint::new(Action::Save, tr!("keys.save"));
    let analyse = KeyHint::new(Action::Analyse, tr!("keys.analyse"));
    let say = KeyHint::new(SAY, tr!("table.key_say"));
    let is_at_table = play.company.is_some();
    if play.is_over() {
        let choose = KeyHint::new(Action::Choose, tr!("keys.confirm"));
        let review = KeyHint::new(Action::Review, tr!("keys.review"));
        let step = KeyHint::sideways(tr!("keys.step"));
        let mut hints = vec![KeyHint::choose_row(), choose, step, review, analyse];
        if !is_at_table {
            hints.extend([undo, save]);
        } else if !play.is_watched() {
            hints.insert(2, say);
        }
        hints.push(KeyHint::menu());
        return hints;
    }
    if is_at_table && play.is_watched() {
        return vec![
            KeyHint::new(Action::Help, tr!("keys.help")),
            KeyHint::menu(),
        ];
    }
    if play.is_watched() {
        let pause = KeyHint::new(
            Action::Choose,
            if play.paused {
                tr!("keys.go_on")
            } else {
                tr!("keys.pause")
            },
        );
        return vec![
            pause,
            KeyHint::new(RIGHT, tr!("keys.step")),
            KeyHint::new(LEFT, tr!("keys.undo")),
            save,
            KeyHint::menu(),
        ];
    }
    let profile = play.record().kind().profile();
    let cells = format!("1-{}", play.view().grid().area());
    let extra = match profile.digits {
        Digits::SpellMove => KeyHint::digits(&cells, tr!("keys.type")),
        Digits::PickCell => KeyHint::digits(&cells, tr!("keys.jump")),
        Digits::Unused if is_at_table => KeyHint::new(Action::GiveUp, tr!("table.key_give_up")),
        Digits::Unused => KeyHint::new(Action::Redo, tr!("keys.redo")),
    };
    let (hint, help) = (
        KeyHint::new(Action::Hint, tr!("keys.hint")),
        KeyHint::new(Action::Help, tr!("keys.help")),
    );
    let mut hints = vec![
        KeyHint::move_cursor(),
        KeyHint::new(Action::Choose, tr!("keys.place")),
        undo,
        save,
        hint,
        extra,
        help,
    ];
    if let Some(Phase::Choose(_)) = play.own_phase() {
        hints.splice(
            ..2,
            [
                KeyHint::choose_row(),
                KeyHint::new(Action::Choose, tr!("keys.confirm")),
            ],
        );
    }
    if play.record().briefing().is_some() {
        hints[5..].rotate_left(1);
    }
    if is_at_table {
        hints.splice(
            3..5,
            [say, KeyHint::new(Action::Draw, tr!("table.key_draw"))],
        );
    } else if play.record().regulations().clock != TimeControl::None {
        hints.insert(3, KeyHint::new(Action::Pause, tr!("keys.pause")));
    }
    if play.origin.is_some() {
        hints.insert(2, analyse);
    }
    if profile.digits == Digits::Unused {
        hints.push(KeyHint::new(Action::Numbers, tr!("keys.numbers")));
    }
    hints.push(KeyHint::menu());
    hints
}
