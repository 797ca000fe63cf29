use crate::sandbox::{Sandbox, assert_has};

#[test]
fn cards_are_numbered_four_to_a_page_and_repeat_with_a_seed() {
    let sandbox = Sandbox::new();
    let said = sandbox
        .run("cards a.html --count 9 --seed 1")
        .succeeded()
        .stdout;
    sandbox.run("cards b.HTML --count 9 --seed 1").succeeded();
    sandbox.run("cards c.svg --count 9 --seed 2").succeeded();
    let [first, same, other] = ["a.html", "b.HTML", "c.svg"].map(|file| sandbox.read(file));
    let number = |text: &str| {
        String::from_iter(
            text.split('#')
                .nth(1)
                .unwrap()
                .chars()
                .take_while(char::is_ascii_digit),
        )
    };
    assert_has(&first, &format!(">Card #{}<", number(&said)));
    assert_eq!(
        [&first, &other].map(|file| [
            file.matches("Card #").count(),
            file.matches("<svg ").count()
        ]),
        [[9, 3], [9, 4]]
    );
    assert!(first == same && !other.contains(&format!(">Card #{}<", number(&said))));
}

#[test]
fn a_wrong_count_or_file_is_refused_and_nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.html", "mine");
    sandbox
        .run("cards mine.html --count 1")
        .failed(1, "--force");
    sandbox
        .run("cards cards.pdf --count 1")
        .failed(2, ".html or .svg");
    for count in [0, 1001] {
        sandbox
            .run(&format!("cards cards.svg --count {count}"))
            .failed(2, "from 1 to 1000");
    }
    assert_eq!(sandbox.read("mine.html"), "mine");
}
