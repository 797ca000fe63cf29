//! How quickly large collections and libraries open and answer. These print figures, like the other
//! benchmarks.

#![cfg(target_os = "linux")]

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::benchmarks::{default_home, peak_memory, report, timed};
use crate::terminal::{Home, Terminal};

type Point = (u8, u8);

const CENTRE: Point = (7, 7);
const MOVES_A_GAME: usize = 40;

/// The points by their distance from the centre, without every fifth of each line, so that nobody
/// makes five.
fn points() -> Vec<Point> {
    let all = (0..15u8).flat_map(|row| (0..15u8).map(move |column| (row, column)));
    let mut points = Vec::from_iter(all.filter(|&(row, column)| (row + 2 * column) % 5 != 0));
    points.sort_by_key(|&(row, column)| row.abs_diff(CENTRE.0).max(column.abs_diff(CENTRE.1)));
    points
}

/// All games start in the centre and crowd around it, so that an early position is in very many.
fn games(count: usize) -> impl Iterator<Item = (usize, Vec<Point>)> {
    let mut random = Pcg64::seed_from_u64(1);
    (0..count).map(move |number| {
        let mut moves = points();
        moves[1..5].shuffle(&mut random);
        moves[5..].shuffle(&mut random);
        moves.truncate(random.random_range(MOVES_A_GAME / 2..=MOVES_A_GAME * 3 / 2));
        (number, moves)
    })
}

fn write_collections(home: &Home, count: usize) -> [String; 3] {
    let names = [".rif", ".sgf", ""].map(|extension| format!("{count}{extension}"));
    std::fs::create_dir(home.path(&names[2])).unwrap();
    let player = |id| format!("<player id=\"{id}\" name=\"Player\" surname=\"{id}\"/>\n");
    let (mut rif, mut sgf) = (
        format!("<database>\n{}", String::from_iter((0..5000).map(player))),
        String::new(),
    );
    for (number, moves) in games(count) {
        let (black, white) = (number % 5000, number % 4999);
        let letter = |index: u8| char::from(b'a' + index);
        let named = String::from_iter(
            moves
                .iter()
                .map(|&(row, column)| format!("{}{} ", letter(column), 15 - row)),
        );
        rif += &format!(
            "<game black=\"{black}\" white=\"{white}\" bresult=\"{}\"><move>{named}</move></game>\n",
            number % 2
        );
        let nodes = moves
            .iter()
            .zip(["B", "W"].iter().cycle())
            .map(|(&(row, column), side)| format!(";{side}[{}{}]", letter(column), letter(row)));
        sgf += &format!(
            "(;GM[4]PB[棋手{black}]PW[棋手{white}]RE[B+R]DT[{}]{})\n",
            2000 + number % 30,
            String::from_iter(nodes)
        );
        let lines = String::from_iter(
            moves
                .iter()
                .map(|&(row, column)| format!("{},{},100\n", column + 1, row + 1)),
        );
        home.write(
            &format!("{}/{number}.psq", names[2]),
            &format!("Piskvorky 15x15, 0:0, 0\n{lines}a{black}\na{white}\n-1\n1,Renju\n"),
        );
    }
    home.write(&names[0], &(rif + "</database>"));
    home.write(&names[1], &sgf);
    // Otherwise the system would still be writing while the reading is timed.
    rustix::fs::sync();
    names
}

/// Adds a node and a tree of `size` moves under it. Every move has a label, as in real libraries.
fn add_subtree(
    bytes: &mut Vec<u8>,
    free: &mut Vec<Point>,
    size: usize,
    has_sibling: bool,
    random: &mut Pcg64,
) {
    let (row, column) = free.remove(0);
    let flags = 0x01 | u8::from(has_sibling) << 7 | u8::from(size == 0) << 6;
    bytes.extend([
        16 * row + column + 1,
        flags,
        0,
        1,
        random.random_range(b'a'..=b'e'),
        0,
    ]);
    let children = if size < 8 { size.min(1) } else { 4 };
    for child in 0..children {
        let share = (size - children + child) / children;
        free.swap(0, child);
        add_subtree(bytes, free, share, child + 1 < children, random);
        free.swap(0, child);
    }
    free.insert(0, (row, column));
}

fn open(home: &Home, file: &str, ready: &str) -> Terminal {
    let mut terminal = None;
    let time = timed(|| {
        _ = terminal
            .insert(home.run(&format!("open {file}")))
            .see(ready)
    });
    println!("{file}: open in {time:.2?}");
    terminal.unwrap()
}

/// Steps between the empty board and the first move, which all the games have.
fn report_steps(terminal: &mut Terminal, file: &str) {
    let mut steps = [("r", "White to play"), ("u", "Black to play")]
        .into_iter()
        .cycle();
    report(&format!("{file}: a step"), 100, || {
        let (key, shown) = steps.next().unwrap();
        timed(|| _ = terminal.press(key).see(shown))
    });
    println!("{file}: {}", peak_memory(terminal));
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_large_collections() {
    let home = default_home();
    for file in [15_000, 150_000]
        .into_iter()
        .flat_map(|count| write_collections(&home, count))
    {
        let mut terminal = open(&home, &file, "Tab games");
        let time = timed(|| _ = terminal.send("\t").see("whose games"));
        println!("{file}: the explorer in {time:.2?}");
        terminal
            .press("e Enter")
            .see("White to play")
            .press("u")
            .see("Black to play");
        report_steps(&mut terminal, &file);
    }
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_large_libraries() {
    let home = default_home();
    for moves in [1_000_000, 10_000_000] {
        let (file, mut bytes) = (
            format!("{moves}.lib"),
            [&b"\xFFRenLib\xFF\x03\x00"[..], &[0xFF; 10]].concat(),
        );
        add_subtree(
            &mut bytes,
            &mut points(),
            moves - 1,
            false,
            &mut Pcg64::seed_from_u64(1),
        );
        std::fs::write(home.path(&file), bytes).unwrap();
        let mut terminal = open(&home, &file, "Black to play");
        // These are three of the library's first moves, mirrored and in another order.
        let time = timed(|| {
            _ = terminal
                .press("e")
                .send("\x1b[200~h9 i7 h8\x1b[201~")
                .see("White to play")
        });
        println!("{file}: a mirrored position in {time:.2?}");
        terminal.send("\x1b[H").see("Black to play");
        report_steps(&mut terminal, &file);
    }
}
