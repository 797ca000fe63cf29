//! Games and results in the player's words.

use crate::coach::{Tally, calls_to_win};
use crate::games::gomoku::Rule;
use crate::games::{AnyMove, GameKind, Outcome, Seat, bingo};
use crate::lobby::GroupSummary;
use crate::referee::{
    Act, Cause, Choice, Decision, Ending, GameOptions, GameView, Participant, StatedResult,
    TimeControl, Variant,
};
use crate::store::CustomGame;
use crate::text::wrap::elide;
use crate::text::{Phrase, ToPhrase, tr};

pub(crate) fn tally(tally: &Tally) -> Phrase {
    tr!(
        "statistics.tally",
        won = tally.won,
        drawn = tally.drawn,
        lost = tally.lost
    )
}

/// Who played a custom game, and at what.
pub(crate) fn custom_game(custom: &CustomGame) -> Phrase {
    let side = |at: usize| match (custom.sides[at], custom.names[at].as_str()) {
        (Participant::Computer(opponent), _) => opponent.label(),
        (_, "") => tr!("seat.player_number", number = at + 1),
        (_, name) => elide(name, 16).to_phrase(),
    };
    let game = custom.options.variant.game().label();
    let players = tr!("seat.versus", home = side(0), guest = side(1));
    let parts = [game].into_iter().chain(options(custom.options));
    Phrase::list(parts.chain([players]), " · ")
}

/// Descriptions of the variant and the clock, where the game has them.
pub(crate) fn options(options: GameOptions) -> impl Iterator<Item = Phrase> {
    let GameOptions { variant, clock } = options;
    let variant = (variant != Variant::TicTacToe).then(|| variant.label());
    variant
        .into_iter()
        .chain((clock != TimeControl::None).then(|| clock.label()))
}

/// The rules of `game`. Only Gomoku's depend on `rule`.
pub(crate) fn rules(game: GameKind, rule: Rule) -> Phrase {
    game.profile()
        .rules
        .clone()
        .with("rule", rule.explanation())
}

/// How `game` is won, in a sentence. Of Gomoku's rules, only Caro makes the usual one untrue.
pub(crate) fn goal(game: GameKind, rule: Option<Rule>) -> Phrase {
    match rule {
        Some(Rule::Caro) => tr!("goal.caro"),
        _ => game.profile().goal.clone(),
    }
}

pub(crate) fn pairing(view: &GameView) -> Phrase {
    let [home, guest] = [view.home, view.home.other()].map(|seat| view.name_in(seat).full);
    tr!("seat.versus", home = home, guest = guest)
}

/// Who won, or else how many moves have been played.
pub(crate) fn verdict(view: &GameView) -> Phrase {
    match view.outcome {
        Some(Outcome::Win(seat)) if view.name_in(seat).is_you => tr!("result.you_win"),
        Some(Outcome::Win(seat)) => tr!("result.wins", name = view.name_in(seat).short),
        Some(Outcome::Draw) => tr!("result.draw"),
        None => length(view),
    }
}

/// The verdict, after the reason for it if the board does not show that.
pub(crate) fn ending_and_verdict(view: &GameView) -> Phrase {
    Phrase::list(ending(view).into_iter().chain([verdict(view)]), " ")
}

pub(crate) fn length(view: &GameView) -> Phrase {
    view.kind()
        .words(tr!("result.unfinished", count = view.moves.len()))
}

/// How a game was won or drawn.
pub(crate) fn how_it_ended(view: &GameView) -> Option<Phrase> {
    let profile = view.kind().profile();
    let on_the_board = match view.outcome? {
        Outcome::Win(_) => profile.won_by.clone().with("count", view.moves.len()),
        Outcome::Draw if view.is_drawn_by_passes => tr!("draw.passed_out"),
        Outcome::Draw => profile.drawn_by.clone(),
    };
    Some(ending(view).unwrap_or(on_the_board))
}

/// Why a game ended, if the board does not show it.
fn ending(view: &GameView) -> Option<Phrase> {
    if let Some(stated) = view.stated {
        return Some(stated_ending(stated, view));
    }
    let name = |&player| view.name(player).short;
    Some(match view.ending.as_ref()? {
        Ending::DoubleForfeit(_) => tr!("result.double_forfeit"),
        Ending::Agreement => tr!("draw.agreed"),
        Ending::Time(loser) => tr!("result.out_of_time", name = name(loser)),
        Ending::Resignation(loser) if view.name(*loser).is_you => tr!("result.you_gave_up"),
        Ending::Resignation(loser) => tr!("result.gave_up", name = name(loser)),
        Ending::Forfeit(loser, why) => {
            let forfeited = tr!("result.forfeited", name = name(loser));
            Phrase::list([&forfeited].into_iter().chain(why), " ")
        }
    })
}

fn stated_ending(stated: StatedResult, view: &GameView) -> Phrase {
    let Some((winner, cause)) = stated.outcome.winner().zip(stated.cause) else {
        return tr!("result.stated");
    };
    let sentence = match cause {
        Cause::Resignation => tr!("result.gave_up"),
        Cause::Time => tr!("result.out_of_time"),
        Cause::Forfeit => tr!("result.forfeited"),
        Cause::Foul => tr!("result.fouled"),
    };
    sentence.with("name", view.name_in(winner.other()).short)
}

/// `text`, after the reason why a row that one of the last two moves made has not won.
pub(crate) fn after_void_row(view: &GameView, text: Phrase) -> Phrase {
    Phrase::list(view.void_row().into_iter().chain([text]), " ")
}

/// `text`, after the latest act. If the same player took a colour just before it, that comes first.
pub(crate) fn after_last_turn(
    view: &GameView,
    text: Phrase,
    move_label: impl Fn(AnyMove) -> Phrase,
) -> Phrase {
    let Some((&latest, earlier)) = view.acts.split_last() else {
        return text;
    };
    let choice = earlier.last().copied().filter(|&act| {
        let is_unseen = act.by() == latest.by() && act.by() != view.acting_player();
        is_unseen && matches!(act, Act::Decision(made) if matches!(made.choice, Choice::Take(_)))
    });
    let acts = choice.into_iter().chain([latest]);
    Phrase::list(
        acts.map(|act| describe_act(view, act, &move_label))
            .chain([text]),
        " ",
    )
}

fn describe_act(view: &GameView, act: Act, move_label: impl Fn(AnyMove) -> Phrase) -> Phrase {
    let (sentence, mv) = match act {
        Act::Step(step) if view.was_picked(step) => (tr!("chosen.pick"), Some(step.mv)),
        Act::Step(step) if step.mv == AnyMove::Pass => (tr!("play.passed"), None),
        Act::Step(step) => (tr!("play.played"), Some(step.mv)),
        Act::Decision(Decision { choice, .. }) => match choice {
            Choice::Offer(point) => (view.announce_choice(choice), Some(point.into())),
            _ => (view.announce_choice(choice), None),
        },
    };
    sentence
        .with("name", view.name(act.by()).short)
        .with("move", mv.map(move_label).unwrap_or_default())
}

/// How near the Bingo card of `seat` is to winning.
pub(crate) fn card_progress(view: &bingo::View, seat: Seat, is_over: bool) -> Phrase {
    let (full, lines) = (
        view.card(seat)
            .map_or(0, |card| card.full_lines(view.called).count()),
        view.lines,
    );
    match calls_to_win(view, seat) {
        None => tr!("bingo.face_down"),
        Some(0) => tr!("bingo.bingo"),
        Some(_) if is_over && lines > 1 => tr!("bingo.lines", full = full, lines = lines),
        Some(count) if lines == 1 => tr!("bingo.more_for_a_line", count = count),
        Some(count) => tr!(
            "bingo.more_to_win",
            full = full,
            lines = lines,
            count = count
        ),
    }
}

/// What is played at a party or in a tournament.
pub(crate) fn group_terms(group: &GroupSummary) -> Phrase {
    Phrase::list(
        [group.kind.clone()]
            .into_iter()
            .chain(group.options.map(game_and_options)),
        " · ",
    )
}

pub(crate) fn game_and_options(chosen: GameOptions) -> Phrase {
    Phrase::list(
        [chosen.variant.game().label()]
            .into_iter()
            .chain(options(chosen)),
        " · ",
    )
}
