use crate::sandbox::{Sandbox, assert_has};

const SAVES: [&str; 3] = [
    "format-1-bingo.toml",
    "format-1-tictactoe.toml",
    "format-1-gomoku.toml",
];

#[test]
fn each_game_is_drawn_in_both_formats() {
    let sandbox = Sandbox::new();
    for save in SAVES {
        sandbox.bring(&format!("tests/fixtures/saves/{save}"));
        sandbox
            .run(&format!("export {save} out.PNG --force"))
            .succeeded();
        let file = std::io::Cursor::new(std::fs::read(sandbox.path("out.PNG")).unwrap());
        let mut png = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; png.output_buffer_size().unwrap()];
        assert_eq!(png.next_frame(&mut pixels).unwrap().width, 1200);
        assert!(pixels.chunks(3).any(|pixel| pixel != &pixels[..3]));

        sandbox
            .run(&format!("export {save} out.svg --force"))
            .succeeded();
        let svg = sandbox.read("out.svg");
        assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    }
}

#[test]
fn stones_are_numbered_without_a_font_and_names_stay_text() {
    let sandbox = Sandbox::new();
    let moves: String = ('a'..='o')
        .flat_map(|column| [format!(";B[{column}a]"), format!(";W[{column}c]")])
        .step_by(3)
        .collect();
    sandbox.write(
        "game.sgf",
        format!("(;GM[4]SZ[15]PB[<script>&\"王\u{1}]PW[สมชาย]{moves})"),
    );
    sandbox.run("export game.sgf out.svg").succeeded();
    let svg = sandbox.read("out.svg");
    assert_has(&svg, ">&lt;script&gt;&amp;&quot;王");
    assert_has(&svg, ">สมชาย</text>");
    assert!(!svg.contains("<script") && !svg.contains('\u{1}'));
    // Each row number stands at both edges, and the first ten on a stone as well.
    let count = |label: &str| {
        svg.matches(&format!("<path aria-label=\"{label}\""))
            .count()
    };
    assert_eq!(["1", "10", "11", "o"].map(count), [3, 3, 2, 2]);
}

#[test]
fn a_hidden_card_stays_hidden() {
    let sandbox = Sandbox::new();
    let mine: Vec<u8> = (1..=25).collect();
    let [one, other] = [1, 7].map(|turn| {
        let mut theirs = mine.clone();
        theirs.rotate_left(turn);
        let head = "format = 1\ngame = 'bingo'\nplayers = ['human', 'easy']\nmoves = ['3', '4']";
        sandbox.write(
            "game.toml",
            format!("{head}\n[setup]\nhidden = true\ncards = [{mine:?}, {theirs:?}]"),
        );
        sandbox.run("export game.toml out.svg").succeeded();
        sandbox.read("out.svg")
    });
    assert_eq!(one, other);
}

#[test]
fn what_cannot_be_drawn_or_written_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("game.svg", "h8i9");
    sandbox.run("export game.svg out.jpg").failed(2, "out.jpg");
    sandbox.run("export lost.psq out.png").failed(1, "lost.psq");
    sandbox
        .run("export game.svg game.svg")
        .failed(2, "game.svg");
    assert_eq!(sandbox.read("game.svg"), "h8i9");
}

#[test]
fn a_png_warns_of_a_name_that_it_cannot_shape() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", "(;GM[4]SZ[15]CA[UTF-8]PB[שרה];B[aa])");
    assert_has(
        &sandbox.run("export game.sgf out.png").succeeded().stderr,
        "An .svg shows it",
    );
    assert_eq!(
        sandbox.run("export game.sgf out.svg").succeeded().stderr,
        ""
    );
}
