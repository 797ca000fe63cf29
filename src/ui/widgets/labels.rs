//! Games and results in the player's words.

use crate::coach::Tally;
use crate::games::Outcome;
use crate::referee::{
    Cause, Ending, GameOptions, GameView, Participant, StatedResult, TimeControl, Variant,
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
