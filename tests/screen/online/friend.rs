//! A host on their own screen, and a friend with the code.

use std::net::TcpStream;

use super::client::{Guest, RUNTIME, log_in, port_in};
use crate::terminal::Home;

#[test]
fn the_code_alone_leads_to_the_table_until_the_host_leaves() {
    let home = Home::new("player.name = 'Ann'\nonline.network = false");
    let mut host = home.run("");
    host.see("Play with friends")
        .press("Down Down Down Enter Down Enter End Enter");
    host.see("SHA256:").see("@127.0.0.1");
    let (screen, port) = (host.text(), port_in(&host.text()));
    let code = screen
        .split('@')
        .next()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap();
    let enter =
        |command| Guest::start(RUNTIME.block_on(log_in(port, code, None)).unwrap(), command);
    assert!(
        RUNTIME
            .block_on(log_in(port, "abcdefghij", Some("eve")))
            .is_none()
    );
    enter("gomoku den").is_told("runs no commands");

    let mut friend = enter("");
    host.see("Your turn").press("Enter");
    friend
        .see("Ann played h8")
        .press("o")
        .see("cannot be done")
        .play("i9");
    drop(friend);
    host.see("is away");
    let mut friend = enter("");
    host.press(":j10 Enter");
    friend.see("Ann played j10");

    host.press("Escape")
        .see("Resume")
        .press("End Up Enter y")
        .see("▸ Continue");
    friend.is_told("Your friend has left");
    assert!(TcpStream::connect(("127.0.0.1", port)).is_err());
    assert!(host.press("q").ended());
    assert_eq!(
        home.moves_in("data/autosave/gomoku.toml"),
        ["h8", "i9", "j10"]
    );
}
