//! Every screen and popup, each in a state worth looking at.

use super::learning::nearly_lost;
use super::levels::nearly_won;
use super::rig::{Rig, new_game, opened, save};
use crate::app::{Answer, Event, Start, StoreReply};
use crate::coach::{Assessment, Evaluation, Finding, Judgement};
use crate::document::BadMove;
use crate::games::GameKind::{Bingo, Gomoku, TicTacToe};
use crate::games::{AnyMove, Game, Point};
use crate::referee::Severity;
use crate::text::ToPhrase;

const CARDS: &str = "cards = [
    [1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25],
    [9,22,4,17,13,1,25,12,6,20,15,7,19,2,11,23,3,10,14,18,5,16,21,24,8]]";
/// Black leaves an open three alone at move 7.
const LOST_GOMOKU: &str = "h8 g7 i9 g8 j10 g9 c3 g10 g11 g6";

pub(super) const SEVERAL_GAMES: &str =
    "(;GM[4]PB[Ann]PW[Bo]RE[B+R]DT[2026-03-14]EV[Spring Open];B[hh];W[ig];B[jf])
    (;GM[4]PB[Bo]PW[Cy]RE[0];B[hh];W[hg])(;GM[4]PB[Cy]PW[Ann];B[hh];W[gg];B[ff];W[ii])";

fn gomoku(moves: &str, rule: &str) -> Start {
    opened(&save(
        "gomoku",
        moves,
        &format!("size = '15x15'\nrule = '{rule}'"),
    ))
}

fn tictactoe(moves: &str) -> Start {
    opened(&save("tictactoe", moves, "first_mark = 'X'"))
}

pub(super) fn bingo(moves: &str, rules: &str) -> Start {
    opened(&save("bingo", moves, &format!("{rules}\n{CARDS}")))
}

/// Calls `visit` with the name and the rig of each state, under the settings in `config`.
pub(super) fn tour(config: &str, mut visit: impl FnMut(&str, &mut Rig)) {
    let mut walk = |start: Start, stops: &[(&str, &str)]| {
        let mut rig = Rig::new(config, start);
        for (name, keys) in stops {
            rig.press(keys);
            visit(name, &mut rig);
        }
        rig
    };
    walk(
        Start::Menu,
        &[
            ("menu_bingo", ""),
            ("menu_tictactoe", "Down"),
            ("menu_gomoku", "Down Right"),
            ("menu_more", "Escape"),
            ("setup", "Escape n"),
            ("setup_watch", "Down Left Up Left Left Up Up"),
            ("menu_friends", "Escape @SameKeyboard"),
            ("setup_short", "Enter"),
            ("menu_learn", "Escape @Lessons"),
            ("lessons", "Enter"),
            ("lesson", "Enter"),
            ("lesson_wrong", ":e6 Enter ~"),
            ("lesson_right", "Enter :g5 Enter ~"),
            ("lesson_finished", "Enter :g7 Enter ~ Enter :e5 Enter ~"),
            ("lesson_tictactoe", "End Enter Left Enter"),
            ("lesson_bingo", "Escape End Up Enter Left Enter"),
            ("menu_puzzles", "Escape End Enter @Puzzles"),
            ("puzzles", "Enter Down"),
            ("puzzle_defence", "Down Down Down Enter"),
            ("menu_my_games", "Escape End Enter @Saved"),
            ("saved_empty", "Enter"),
            ("prompt_file", "Enter nowhere.sgf"),
            ("statistics_empty", "Escape Escape @Statistics Enter"),
            ("settings", "Escape @Settings Enter"),
            ("settings_last_page", "End"),
            ("help_bingo", "Escape @Bingo ?"),
            ("help_tictactoe", "Right"),
            ("help_gomoku", "Right"),
            ("help_keys", "Right"),
            ("help_shapes", "Right"),
            ("help_renju", "Right"),
            ("help_caro", "Right"),
            ("help_swap2", "Right"),
            ("help_taraguchi", "Right"),
            ("help_balanced", "Right"),
        ],
    );
    walk(
        bingo("13 9 7 22", "lines = 1"),
        &[
            ("bingo", "Right"),
            ("bingo_typing", "17"),
            ("bingo_hint", "Escape t ~"),
        ],
    );
    walk(
        bingo("13 9 7 22", "lines = 3\nhidden = true"),
        &[("bingo_hidden", "13 Enter")],
    );
    walk(
        bingo("13 9 7 22 1 4 19 8", "lines = 1"),
        &[
            ("bingo_won", "25 Enter"),
            ("bingo_replay", "Left"),
            ("bingo_review", "v ~"),
            ("analysis_bingo", "b ~"),
        ],
    );
    walk(
        new_game(Bingo, ["hard", "greedy"]),
        &[("watching", "Right ~")],
    );
    walk(
        new_game(TicTacToe, ["human", "human"]),
        &[("tictactoe_two_people", "Enter 1 Enter Right")],
    );
    walk(
        tictactoe("b2 a3 c3 a1"),
        &[
            ("tictactoe_hint", "t ~"),
            ("tictactoe_thinking", "9 Enter"),
            ("tictactoe_lost", "~ ~"),
            ("review_running", "v"),
            ("review_tictactoe", "~"),
            ("analysis_tictactoe", "b ~"),
            ("review_menu", "Escape End Up Enter Enter"),
            ("retry", "Enter"),
            ("retry_wrong", "2 Enter ~"),
            ("retry_right", "4 Enter ~"),
            ("statistics", "Escape End Enter @Statistics Enter"),
        ],
    );
    walk(
        gomoku("f8 a1 g8 a3 h9 a5 h10 a7", "renju"),
        &[
            ("gomoku_foul", "Enter"),
            ("game_menu", "Escape"),
            ("game_menu_more", "End Up Up Enter"),
            ("ask_new_game", "n"),
            ("ask_give_up", "n g"),
            ("prompt_move", "n : h9"),
            ("prompt_name", "Escape S first"),
            ("menu_continue", "Enter : a15 Enter Escape End Up Enter"),
        ],
    );
    walk(
        nearly_lost(),
        &[
            ("gomoku_warning", ""),
            ("gomoku_takeaway", ":g11 Enter ~ ~"),
            ("own_puzzle", "a"),
            ("menu_mistakes", "Escape End Enter @Mistakes"),
        ],
    );
    walk(nearly_won(), &[("gomoku_next_opponent", ":h8 Enter ~")]);
    walk(
        gomoku(LOST_GOMOKU, "freestyle"),
        &[("gomoku_lost", ""), ("gomoku_numbers", "m")],
    );
    walk(
        new_game(Gomoku, ["human", "human"]),
        &[("gomoku", "Enter Up Enter Right Enter Down Down")],
    );
    walk(
        opened(&save("gomoku", "a1 z26", "size = '26x26'")),
        &[("gomoku_scrolling", "")],
    );

    let opening = |rule: &str, players: &str, state: &str| {
        let rules = format!("[match]\nopening_rule = '{rule}'\nclock = '5+3'");
        opened(&format!(
            "format = 2\ngame = 'gomoku'\nplayers = {players}\n{state}\n[setup]\nsize = 15\nrule = 'renju'\n{rules}"
        ))
    };
    walk(
        opening("swap2", "['human', 'human']", "moves = []"),
        &[
            ("swap2_first_stones", "Enter Up Right"),
            ("swap2_choice", "Enter : d5 Enter Down Down"),
            ("swap2_two_more", "Enter : j7 Enter"),
            ("swap2_last_choice", ": l12 Enter"),
            ("swap2_done", "Down Enter"),
            ("draw_offered", "="),
            ("draw_standing", "Escape : a1 Enter"),
            ("paused", "p"),
            ("ask_pass", "Enter -"),
            ("draw_agreed", "n = y"),
        ],
    );
    walk(
        opening("swap2", "['easy', 'human']", "moves = []"),
        &[("swap2_waiting", "")],
    );
    walk(
        opening("taraguchi10", "['human', 'human']", "moves = []"),
        &[
            ("taraguchi_centre", ""),
            ("taraguchi_swap", "Enter"),
            ("taraguchi_square", "Up Enter Up Enter Down Enter Right"),
            ("taraguchi_ten", "Enter Up Enter : g7 Enter Down Down"),
            (
                "taraguchi_offering",
                "Enter : j9 Enter : j10 Enter : g9 Enter",
            ),
            (
                "taraguchi_pick",
                ": i8 Enter : i7 Enter : g8 Enter : i10 Enter : h10 Enter : j8 Enter : h7 Enter",
            ),
        ],
    );
    walk(
        Start::Menu,
        &[
            ("card_empty", "2"),
            ("card_swapping", "Enter Up Enter Left Enter x Down"),
            ("card_full", "Enter r"),
        ],
    );
    walk(
        Start::Menu,
        &[
            ("setup_names", "Down Down n Down Right Down Enter Ann Enter"),
            ("menu_again", "End Enter Escape End Up Enter @Custom"),
        ],
    );
    let mut timed = walk(
        opened(&(save("bingo", "13 9", CARDS) + "\n[match]\nclock = '30s'")),
        &[],
    );
    let mut puzzle = walk(
        Start::Menu,
        &[("puzzle", "@Puzzles Enter Down Down Down Enter")],
    );
    puzzle.press(": a1 Enter");
    let refutation = vec![Point::new(0, 1).into()];
    answer(&mut puzzle, Answer::Judged(Judgement::Wrong { refutation }));
    visit("puzzle_failed", &mut puzzle);
    visit("puzzle_answer", puzzle.press("Down Enter"));
    visit("puzzle_menu", puzzle.press("Escape"));

    visit("bingo_clock_low", timed.press("Enter").wait(22.0));
    visit("bingo_out_of_time", timed.wait(8.0));

    visit("review_gomoku", &mut reviewed_gomoku(config));

    let mut board = analysis_board(config);
    visit("analysis_gomoku", &mut board);
    visit("analysis_menu", board.press("Escape"));
    visit("analysis_levels", board.press("Down Enter"));
    visit("analysis_comment", board.press("Escape c good"));
    visit("analysis_moves", board.press("Enter e Tab Down"));
    visit("analysis_ask_delete", board.press("d"));
    visit("analysis_set_up", board.press("Escape Tab x Left Enter"));

    let mut games = Rig::new(config, Start::Menu);
    visit("collection", games.paste(SEVERAL_GAMES));
    visit("collection_searched", games.press("ann"));
    visit("explorer", games.press("Tab e Enter"));
    visit("explorer_whose_games", games.press("p"));
    visit("prompt_mistyped", games.press("Escape S a?b Enter Left"));

    visit("statistics_chart", &mut with_results(config));

    let mut files = Rig::new(config, tictactoe("b2 a3"));
    visit("saved", files.press("S mine Enter o"));
    visit("prompt_rename", files.press("r"));
    visit("ask_delete", files.press("Escape d"));
    visit("ask_replace", files.press("n Escape n y S mine Enter"));
    files.send(Event::Store(StoreReply::Unreadable(
        "game.sgf: this is a game of Go.".to_phrase(),
    )));
    visit("message", &mut files);
    super::groups::tour(config, &mut visit);
}

fn with_results(config: &str) -> Rig {
    let mut rig = Rig::new(config, Start::Menu);
    let line = |(id, letter): (usize, u8)| {
        let result = ["won", "drawn", "lost"][usize::from(letter - b'0')];
        let (level, assisted) = (3 + id / 12, id % 11 == 5);
        format!(
            r#"{{"format":1,"id":"{id}","game":"gomoku","level":{level},"result":"{result}","assisted":{assisted}}}"#
        ) + "\n"
    };
    let folder = rig.folder.path().join("data");
    std::fs::create_dir_all(&folder).unwrap();
    let results: String = "222020200002221202020000000000000000"
        .bytes()
        .enumerate()
        .map(line)
        .collect();
    std::fs::write(folder.join("results.jsonl"), results).unwrap();
    rig.press("@Statistics Enter Left");
    rig
}

fn answer(rig: &mut Rig, answer: Answer) {
    let (task_id, _) = rig.tasks.last().unwrap();
    rig.send(Event::Answer(*task_id, answer));
}

/// With made-up assessments, so that a stronger engine changes no picture.
fn reviewed_gomoku(config: &str) -> Rig {
    let mut rig = Rig::new(config, gomoku(LOST_GOMOKU, "freestyle"));
    rig.press("v");
    let line =
        [(5, 6), (9, 6), (7, 8)].map(|(row, column)| AnyMove::Place(Point::new(row, column)));
    let chances = [0.6, 0.6, 0.7, 0.7, 0.72, 0.52, 0.55, 0.0, 0.0, 0.0, 0.0];
    let chances = (0..)
        .zip(chances)
        .map(|(moves, chance)| Finding::Chance { moves, chance });
    let bad_move = |index, severity, punishment: &[_]| BadMove {
        index,
        severity,
        better: line.to_vec(),
        missed_win: false,
        punishment: punishment.to_vec(),
    };
    let bad_moves = vec![
        bad_move(4, Severity::Mistake, &[]),
        bad_move(6, Severity::Blunder, &line[..1]),
    ];
    for finding in chances.chain([Finding::BadMoves(bad_moves), Finding::Finished]) {
        answer(&mut rig, Answer::Reviewed(finding));
    }
    answer(&mut rig, Answer::Done);
    rig
}

/// Likewise with made-up candidates.
fn analysis_board(config: &str) -> Rig {
    let mut rig = Rig::new(config, Start::Menu);
    rig.paste(
        "(;GM[4]RU[renju];B[hh];W[ig];B[jf](;W[hg];B[gg])(;W[gg]C[the usual defence];B[ii]))",
    );
    rig.press("u");
    let game = crate::games::gomoku::Gomoku::default();
    let candidate = |(chance, line): (f32, &str)| {
        let line = line
            .split(' ')
            .map(|name| game.parse_move(name).unwrap().into());
        Assessment {
            chance,
            line: line.collect(),
            forced: None,
            length: 0,
        }
    };
    let moves = [
        (0.64, "j9 g10 k8 l7 j7"),
        (0.58, "g9 f10 j9"),
        (0.41, "i7 j6"),
    ]
    .map(candidate);
    answer(
        &mut rig,
        Answer::Evaluated(Evaluation {
            moves: moves.to_vec(),
            depth: Some(19),
        }),
    );
    rig
}
