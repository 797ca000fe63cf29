use super::*;
use crate::games::gomoku::Gomoku;
use crate::games::{GameKind, Seat};
use crate::referee::Variant;
use crate::testing::game_between;

/// The level after each game. One letter is one game at the level reached, a capital with help.
fn levels(game: GameKind, chosen: Option<u8>, letters: &str) -> Vec<u8> {
    let mut auto = AutoLevel::new(chosen.and_then(Difficulty::new));
    let mut levels = Vec::new();
    for letter in letters.chars() {
        let verdict = match letter.to_ascii_lowercase() {
            'w' => Verdict::Won,
            'd' => Verdict::Drawn,
            _ => Verdict::Lost,
        };
        let result = GameResult {
            variant: Variant::usual(game),
            level: auto.level,
            verdict,
            assisted: letter.is_uppercase(),
        };
        auto = auto.after(&result);
        levels.push(auto.level.level());
    }
    levels
}

#[test]
fn the_first_wins_climb_one_level_each_and_a_long_streak_jumps() {
    assert_eq!(levels(GameKind::Gomoku, None, "wwwwww"), [2, 3, 5, 6, 7, 8]);
    assert_eq!(levels(GameKind::Gomoku, None, "lll"), [1, 1, 1]);
}

#[test]
fn a_win_with_help_changes_nothing_and_a_loss_with_help_counts() {
    assert_eq!(levels(GameKind::Gomoku, Some(5), "WWW"), [5, 5, 5]);
    assert_eq!(
        levels(GameKind::Gomoku, Some(5), "LL"),
        levels(GameKind::Gomoku, Some(5), "ll")
    );
    assert!(levels(GameKind::Gomoku, Some(5), "ll")[1] < 5);
}

#[test]
fn draws_climb_only_where_perfect_play_draws() {
    assert_eq!(
        levels(GameKind::Gomoku, Some(5), "dddddddd").last(),
        Some(&5)
    );
    assert!(levels(GameKind::TicTacToe, Some(5), "dddddddd").last() > Some(&6));
}

/// The result of a scripted `player`, who has Black as a person does by default.
fn verdict(player: Difficulty, opponent: Difficulty, seed: u64) -> Verdict {
    let history = game_between(Gomoku::default().into(), [player, opponent], seed);
    Verdict::of(history.outcome().unwrap(), Seat::First)
}

fn level_after_ten_games(player: Difficulty, seed: u64) -> Difficulty {
    let play = |auto: AutoLevel, game| {
        let (level, variant) = (auto.level, Variant::usual(GameKind::Gomoku));
        let verdict = verdict(player, level, 1_000 * (seed + 1) + game);
        auto.after(&GameResult {
            variant,
            level,
            verdict,
            assisted: false,
        })
    };
    (0..10).fold(AutoLevel::new(None), play).level
}

fn percent_won(player: Difficulty, opponent: Difficulty, games: u64) -> u64 {
    100 * (0..games)
        .filter(|&seed| verdict(player, opponent, seed) == Verdict::Won)
        .count() as u64
        / games
}

#[test]
fn players_of_three_strengths_settle_where_they_win_about_half() {
    for player in [2, 5, 7].into_iter().filter_map(Difficulty::new) {
        // Ten games tell a rating only to about 110 points, so single runs can end a level off.
        let mut settled = Vec::from_iter((0..25).map(|seed| level_after_ten_games(player, seed)));
        settled.sort();
        let won = percent_won(player, settled[12], 100);
        assert!(
            (35..=70).contains(&won),
            "{player} wins {won}% at {}",
            settled[12]
        );
    }
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_settling() {
    for player in [2, 5, 7].into_iter().filter_map(Difficulty::new) {
        let settled = Vec::from_iter((0..200).map(|seed| level_after_ten_games(player, seed)));
        for level in Difficulty::all() {
            let runs = settled.iter().filter(|&&it| it == level).count();
            if runs > 0 {
                println!(
                    "{player}: {runs} of 200 runs end at {level}, winning {}%",
                    percent_won(player, level, 400)
                );
            }
        }
        assert!(settled.iter().any(|&level| level > Difficulty::BEGINNER));
    }
}

#[test]
fn a_long_record_ends_where_its_latest_games_point() {
    let result = |level, verdict| GameResult {
        variant: Variant::usual(GameKind::Gomoku),
        level: Difficulty::new(level).unwrap(),
        verdict,
        assisted: false,
    };
    let even = |level| [result(level, Verdict::Won), result(level, Verdict::Lost)];
    let results = [even(2).repeat(5_000), even(7).repeat(60)].concat();
    assert_eq!(AutoLevel::level_after(None, results.iter()).level(), 7);
}
