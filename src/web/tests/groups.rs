//! A party and a tournament, clicked through.

use super::*;

impl Club {
    /// Uses the button or the option with this label.
    fn choose(&mut self, who: usize, label: &str) -> &mut Self {
        let html = self.browsers[who].page.html();
        let before = html
            .split_once(&format!("\">{label}<"))
            .unwrap_or_else(|| panic!("no {label} in {html}"))
            .0;
        let value = before
            .rsplit_once("value=\"")
            .unwrap()
            .1
            .replace("&quot;", "\"");
        self.click(who, &format!("offer {value}"))
    }
}

#[test]
fn a_party_is_hosted_joined_under_a_new_name_and_ended() {
    let mut club = Club::new();
    club.click(ANN, "host-party")
        .shows(ANN, "http://club/party/ann");
    club.click(BOB, "go party/ann")
        .click(BOB, "join eve")
        .shows(BOB, "Somebody else has the name");
    club.click(BOB, "join <b>Bo").shows(ANN, "&lt;b&gt;Bo");
    club.click(ANN, "group-setting pattern=1")
        .choose(ANN, "Start")
        .choose(ANN, "Draw a ball");
    club.click(BOB, "claim")
        .shows(BOB, "do not make four corners")
        .reload(BOB, 1)
        .shows(BOB, "Your card");
    club.click(BOB, r#"offer {"Host":"End"}"#)
        .click(BOB, "confirm")
        .shows(BOB, "Your card");
    club.click(ANN, "check-card 100012")
        .shows(ANN, "Card #100012 has not won");
    club.choose(ANN, "End the party")
        .shows(ANN, "for everybody")
        .click(ANN, "confirm")
        .shows(BOB, "The party is over");
    club.reload(BOB, 1).shows(BOB, "That party is over");
}

#[test]
fn a_tournament_is_made_played_corrected_and_downloaded() {
    let mut club = Club::new();
    for words in [
        "go tournament",
        "tournament-name Cup",
        "game tictactoe",
        "group-setting rounds=0",
        "open-tournament",
    ] {
        club.click(ANN, words);
    }
    club.click(BOB, "go tournament/cup")
        .click(BOB, "join bob")
        .click(EVE, "go tournament/cup")
        .click(EVE, "join Eva");
    club.choose(ANN, "Pair round 1")
        .shows(BOB, "Your turn")
        .reload(EVE, 1)
        .shows(EVE, "bob to play");
    club.click(EVE, "give-up")
        .click(EVE, "confirm")
        .shows(ANN, "bob wins the tournament!");
    club.choose(ANN, "0-1  Eva wins")
        .click(EVE, "go tournament/cup")
        .shows(EVE, "Eva wins the tournament!");
    club.click(ANN, "download crosstable")
        .click(ANN, "download games");
    let files = &club.browsers[ANN].downloads;
    assert!(
        files[0].name == "cup.csv"
            && files[0].text.contains("1,1,Eva,2s1,1,0,0")
            && files[1].name == "cup.toml"
    );
    club.choose(ANN, "Delete the tournament")
        .click(ANN, "confirm")
        .shows(EVE, "has been deleted");
}
