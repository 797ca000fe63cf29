//! The checks that a simulator is graded by. Within each check, the scripts go from short to long.

use super::comparison::Comparison;
use super::random;
use super::script::{NEVER_SAVED, Script, Step, points};
use crate::games::Size;
use crate::games::gomoku::Stone::{self, Black, White};
use crate::text::{Phrase, tr};

pub(crate) struct Check {
    /// The check's id in JSON and spreadsheets. It never changes.
    pub(crate) id: &'static str,
    pub(crate) title: Phrase,
    pub(super) comparison: Comparison,
    pub(super) scripts: Vec<Script>,
}

/// All the checks for a submission.
pub(crate) struct CheckList {
    /// The checks that are worth one mark each. The first checks how the board is printed.
    pub(crate) marked: Vec<Check>,
    /// Checks of what the assignment leaves open. Only the last command of each script counts.
    pub(super) unmarked: Vec<Check>,
}

impl CheckList {
    pub(crate) fn new(seed: u64) -> Self {
        let random = Check {
            scripts: random::scripts(seed),
            ..check("random-scripts", tr!("check.random_scripts"), [""; 0])
        };
        let parts = [
            board_checks(),
            win_checks(),
            invalid_operation_checks(),
            undo_checks(),
            save_checks(),
            vec![random],
        ];
        Self {
            marked: parts.into_iter().flatten().collect(),
            unmarked: unspecified_checks(),
        }
    }
}

fn check(id: &'static str, title: Phrase, scripts: impl IntoIterator<Item: AsRef<str>>) -> Check {
    let script = |text: &str| Step::parse_all(text).into_iter().collect();
    Check {
        id,
        title,
        comparison: Comparison::Text,
        scripts: Vec::from_iter(scripts.into_iter().map(|text| script(text.as_ref()))),
    }
}

/// A script in which `stone` takes the points of `line`, and the other side moves elsewhere.
fn script_for_line(rows: usize, columns: usize, stone: Stone, line: &str) -> String {
    let own = points(line).expect("a line is written as points");
    let size = Size::new(rows, columns).expect("the board is one of ours");
    let free = size.points().filter(|point| !own.contains(point));
    let name = |row: u8, column: u8| String::from_iter([b'A' + row, b'a' + column].map(char::from));
    let replies = free.step_by(3).map(|point| name(point.row, point.column));
    let turns = replies.zip(line.split(' '));
    let moves = turns.flat_map(|(reply, own)| [reply, own.to_owned()]);
    let moves: Vec<String> = moves.skip(usize::from(stone == Black)).collect();
    format!("new {rows} {columns}; {}", moves.join(" "))
}

/// A script that makes `line` on a 9x9 board, and then asks who has won.
fn winner_after(stone: Stone, line: &str) -> String {
    script_for_line(9, 9, stone, line) + "; winner"
}

/// Scripts that complete `line` at each end and in the middle, for each colour.
fn scripts_for_five(line: &str) -> Vec<String> {
    let finished_at = |stone, last: usize| {
        let mut points: Vec<&str> = line.split(' ').collect();
        points.swap(last, 4);
        winner_after(stone, &points.join(" "))
    };
    [(Black, 4), (Black, 0), (Black, 2), (White, 4)]
        .map(|(stone, last)| finished_at(stone, last))
        .into()
}

const BLACK_WINS: &str = "new 7 7; Db Aa Dc Ac Dd Ae De Ag Df";
const DRAWN: &str = "new 2 2; Aa Ab Ba Bb";

fn board_checks() -> Vec<Check> {
    let types = ["new 5 5; winner; draw; Zz", "new 2 2; Aa Ab Ba Bb; draw"];
    let squares = [
        "new 5 5; Bc Db Aa Ee",
        "new 10 10; De Jj",
        "new 15 15; Hh Ii Oo",
        "new 19 19; Ss Aa",
    ];
    let oblong_wins = [
        (5, 9, "Ee Ef Eg Eh Ei"),
        (9, 5, "Ee Fe Ge He Ie"),
        (5, 9, "Ae Bf Cg Dh Ei"),
        (9, 5, "Ia Hb Gc Fd Ee"),
    ]
    .map(|(rows, columns, line)| script_for_line(rows, columns, Black, line) + "; winner");
    let oblongs = ["new 5 8; Ah Ea Eh Fa", "new 8 5; Ha Ae He Af"].map(String::from);
    vec![
        Check {
            comparison: Comparison::Layout,
            ..check("board-text", tr!("check.board_text"), squares)
        },
        Check {
            comparison: Comparison::Type,
            ..check("return-types", tr!("check.return_types"), types)
        },
        check(
            "rectangular-boards",
            tr!("check.rectangular_boards"),
            oblongs.into_iter().chain(oblong_wins),
        ),
    ]
}

fn win_checks() -> Vec<Check> {
    let edges = [
        "Aa Ab Ac Ad Ae",
        "Ie If Ig Ih Ii",
        "Ea Fa Ga Ha Ia",
        "Ai Bi Ci Di Ei",
        "Ee Dd Cc Bb Aa",
        "Ee Ff Gg Hh Ii",
        "Ee Df Cg Bh Ai",
        "Ee Fd Gc Hb Ia",
        "Ae Bf Cg Dh Ei",
        "Ea Fb Gc Hd Ie",
        "Ea Db Cc Bd Ae",
        "Ie Hf Gg Fh Ei",
    ];
    let far_corner = script_for_line(19, 19, Black, "Oo Pp Qq Rr Ss") + "; winner";
    let not_five = [
        "Ec Ed Ee Ef",
        "Cc Dd Ee Ff",
        "Eb Ec Ed Ef Eg",
        "Be Ce Ee Fe Ge",
        "Ec Ed Ee Fe Ge",
    ];
    let mixed = "new 9 9; Eb Ee Ec Aa Ed Ac Ef Ae Eg; winner".to_owned();
    let wrapped = [
        "Eh Ei Ea Eb Ec",
        "Eh Ei Fa Fb Fc",
        "He Ie Ae Be Ce",
        "Hh Ii Aa Bb Cc",
        "Cc Db Ea Fi Gh",
        "Cc Db Ea Ei Fh",
        "Ce Bf Ag Ih Hi",
        "Cg Dh Ei Ga Hb",
    ];
    let by_black = |line| winner_after(Black, line);
    vec![
        check(
            "win-in-a-row",
            tr!("check.win_row"),
            scripts_for_five("Ec Ed Ee Ef Eg"),
        ),
        check(
            "win-in-a-column",
            tr!("check.win_column"),
            scripts_for_five("Ce De Ee Fe Ge"),
        ),
        check(
            "win-falling-diagonal",
            tr!("check.win_falling"),
            scripts_for_five("Cc Dd Ee Ff Gg"),
        ),
        check(
            "win-rising-diagonal",
            tr!("check.win_rising"),
            scripts_for_five("Gc Fd Ee Df Cg"),
        ),
        check(
            "win-at-the-edges",
            tr!("check.win_edges"),
            edges.map(by_black).into_iter().chain([far_corner]),
        ),
        check(
            "six-in-a-row",
            tr!("check.six"),
            [
                "Eb Ec Ed Ef Eg Ee",
                "Bb Cc Ee Ff Gg Dd",
                "Be Ce De Fe Ge Ee",
            ]
            .map(by_black),
        ),
        check(
            "no-win-without-five",
            tr!("check.no_five"),
            not_five.map(by_black).into_iter().chain([mixed]),
        ),
        check(
            "no-win-across-an-edge",
            tr!("check.no_wrap"),
            wrapped.map(by_black),
        ),
        check(
            "draw",
            tr!("check.draw"),
            [
                "new 2 2; draw; Aa Ab Ba; draw; Bb; draw; winner",
                "new 2 3; Aa Ab Ac Ba; draw; Bb; draw; Bc; draw",
                "new 3 2; Aa Ab Ba Bb; draw; Ca Cb; draw",
                "new 7 7; Db Aa Dc Ac Dd Ae De Ag; winner; draw; Df; winner; draw",
                "new 5 5; Aa Ac Ab Ad Ae Ba Bc Bb Bd Be Ca Cc Cb Cd Ce Da Dc Db Dd De Ea Ec Eb Ed; \
                 draw; Ee; draw; winner",
            ],
        ),
        check(
            "win-on-the-last-point",
            tr!("check.last_point"),
            [
                "new 1 9; Aa Af Ab Ag Ac Ah Ad Ai Ae; draw; winner",
                "new 9 1; Aa Fa Ba Ga Ca Ha Da Ia Ea; draw; winner",
                "new 5 5; Aa Ba Ab Bb Ac Bd Ad Be Bc Cc Ca Cd Cb Da Ce Db Dc De Dd Ec Ea Ed Eb Ee Ae; \
                 draw; winner",
            ],
        ),
    ]
}

fn invalid_operation_checks() -> Vec<Check> {
    // The commands after the refused one check that it changed neither the board nor the turn.
    let refusing = |commands: &str| [format!("new 6 6; Cc Dd; {commands}; Bb")];
    let unloadable = format!("load {NEVER_SAVED}; load; save");
    vec![
        check(
            "invalid-command",
            tr!("check.invalid_command"),
            refusing("jump; play B A a; moves B A a"),
        ),
        check(
            "invalid-new",
            tr!("check.invalid_new"),
            refusing("new; new 5; new a b; new 0 5; new 5 0; new -1 5; new 5 5 5"),
        ),
        check(
            "invalid-move",
            tr!("check.invalid_move"),
            refusing(
                "move; move B A; move X A a; move B 1 1; move B AA a; move B A aa; move B A a a",
            ),
        ),
        check(
            "move-off-the-board",
            tr!("check.off_board"),
            refusing("Ga Ag Zz; move B @ a; move B A `"),
        ),
        check(
            "move-on-a-stone",
            tr!("check.on_a_stone"),
            refusing("Dd Cc"),
        ),
        check(
            "no-game-yet",
            tr!("check.no_game"),
            ["Aa; undo; save game1; new 5 5; Aa"],
        ),
        check(
            "invalid-save-or-load",
            tr!("check.invalid_file"),
            refusing(&unloadable),
        ),
    ]
}

fn undo_checks() -> Vec<Check> {
    let many = "Aa Ac Ae Ag Ca Cc Ce Cg Ea Ec Ee Eg Ga Gc Ge Gg Bb Bd Bf Db Dd Df Fb Fd";
    vec![
        check(
            "undo",
            tr!("check.undo"),
            [
                "new 5 5; Ab; undo; Ab Cd; undo; Dc Cd; undo; undo; undo".to_owned(),
                format!(
                    "new 8 8; {many}{}",
                    "; undo".repeat(many.split(' ').count())
                ),
            ],
        ),
        check(
            "nothing-to-undo",
            tr!("check.nothing_to_undo"),
            [
                "new 5 5; undo; Aa; undo; undo; Bb",
                "new 5 5; Aa Aa; undo; undo",
            ],
        ),
        check(
            "undo-the-end",
            tr!("check.undo_end"),
            [
                format!("{DRAWN}; draw; undo; draw; Bb; draw"),
                format!("{BLACK_WINS}; winner; undo; winner; Gg; winner"),
            ],
        ),
        check(
            "second-new",
            tr!("check.second_new"),
            [
                "new 5 5; Aa; new 5 5; undo; Aa Bb; new 7 6; Gf; new 5 5; Gf".to_owned(),
                format!("{DRAWN}; draw; new 2 2; draw; Aa Ab Ba; draw; Bb; draw"),
                format!("{BLACK_WINS}; winner; new 7 7; winner; Dd"),
            ],
        ),
    ]
}

fn save_checks() -> Vec<Check> {
    vec![
        check(
            "save-and-load",
            tr!("check.save_load"),
            [
                "new 5 5; Ab Ee Ea; save game1; Cc; load game1; Dd Cc; load game1; Ab".to_owned(),
                "new 5 5; save game1; Aa; save game2; load game1; Bb; load game2; Bb".to_owned(),
                "new 5 5; Aa; save game1; Bb; save game1; undo; load game1; Cc".to_owned(),
                format!("{DRAWN}; save game1; new 2 2; load game1; draw"),
                format!("{BLACK_WINS}; save game1; new 7 7; load game1; winner"),
                "new 7 7; save game1; Db Aa Dc Ac Dd Ae De Ag Df; winner; load game1; winner; Dd"
                    .to_owned(),
            ],
        ),
        check(
            "load-in-a-fresh-process",
            tr!("check.load_fresh"),
            [
                "new 5 6; Ab Ef Ea; save game1; quit; load game1; Cc Dd; winner; draw",
                "new 2 2; Aa Ab Ba; save game1; quit; load game1; draw; Bb; draw",
                "new 7 7; Db Aa Dc Ac Dd Ae De Ag; save game1; quit; load game1; Df; winner",
            ],
        ),
        check(
            "load-another-size",
            tr!("check.load_size"),
            [
                "new 12 10; Lj; save game1; new 5 5; load game1; La Aj",
                "new 5 6; Ef; save game1; new 9 9; load game1; Fa Ag Aa",
            ],
        ),
    ]
}

fn unspecified_checks() -> Vec<Check> {
    vec![
        check(
            "move-out-of-turn",
            tr!("check.out_of_turn"),
            ["new 5 5; move W A a", "new 5 5; Aa; move B B b"],
        ),
        check(
            "move-after-the-end",
            tr!("check.after_end"),
            [format!("{BLACK_WINS}; move W G g")],
        ),
        check(
            "undo-after-load",
            tr!("check.undo_load"),
            ["new 5 5; Aa; save game1; new 5 5; load game1; undo"],
        ),
        Check {
            comparison: Comparison::Spacing,
            ..check("trailing-spaces", tr!("check.trailing_spaces"), ["new 5 5"])
        },
        check(
            "letter-case",
            tr!("check.letter_case"),
            ["new 5 5; move B a A"],
        ),
        check(
            "very-large-boards",
            tr!("check.large_boards"),
            ["new 26 26", "new 26 26; Zz", "new 27 27"],
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classroom::script::CommandKind;

    fn answers(check: &Check, command: &str) -> String {
        let exchanges = check.scripts.iter().flat_map(|script| &script.exchanges);
        let asked = exchanges.filter(|exchange| exchange.command == command);
        Vec::from_iter(asked.map(|exchange| exchange.expected.as_str())).join(" ")
    }

    #[test]
    fn no_mark_rests_on_what_the_assignment_leaves_open() {
        for check in (0..20).flat_map(|seed| CheckList::new(seed).marked) {
            assert!(
                check.scripts.iter().all(|script| !script.is_unspecified),
                "{}",
                check.id
            );
        }
    }

    #[test]
    fn the_scripts_reach_what_their_checks_are_named_for() {
        for check in CheckList::new(0).marked {
            let winners = answers(&check, "winner");
            match check.id {
                "draw" => assert_eq!(
                    answers(&check, "draw"),
                    "False False True False False True False True False False False True"
                ),
                "win-on-the-last-point" => {
                    assert_eq!(winners, "B B B");
                    let exchanges = check.scripts.iter().map(|script| &script.exchanges);
                    let mut boards = exchanges.map(|all| &all[all.len() - 3].expected);
                    assert!(boards.all(|board| !board[2..].contains("  ")));
                }
                "random-scripts" => assert!(winners.contains('B') && winners.contains('W')),
                id if id.starts_with("no-win") => assert!(!winners.contains(['B', 'W'])),
                id if id.starts_with("win") || id.starts_with("six") || id.starts_with("rect") => {
                    assert!(!winners.is_empty() && !winners.contains("None"), "{id}");
                }
                id if id.starts_with("invalid") || id.starts_with("move") => {
                    let tried = &check.scripts[0].exchanges[3..];
                    let is_refused = |kind: &CommandKind| matches!(kind, CommandKind::Refusal(_));
                    let refusals = tried.iter().filter(|step| is_refused(&step.kind));
                    assert_eq!(refusals.count(), tried.len() - 1, "{id}");
                }
                _ => {}
            }
        }
    }
}
