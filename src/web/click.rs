//! All that a browser ever sends: the name and the value of the control that was used.

use std::str::FromStr;

use serde::Deserialize;

use crate::group::Setting;

/// It arrives as a JSON list, such as `["play","h8"]`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Click {
    pub(crate) control: Control,
    pub(crate) value: String,
}

impl Click {
    pub(super) fn parsed<T: FromStr>(&self) -> Option<T> {
        self.value.parse().ok()
    }

    /// The rules that a [`Control::GroupSetting`] chooses.
    pub(super) fn chosen<Rules: Copy>(&self, settings: Vec<Setting<Rules>>) -> Option<Rules> {
        let (name, index) = self.value.split_once('=')?;
        let setting = settings.into_iter().find(|setting| setting.name == name)?;
        Some(setting.choices.get(index.parse::<usize>().ok()?)?.1)
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Control {
    /// Follows a link.
    Go,
    /// Only asks for an answer, to see that the connection is alive.
    Ping,
    Language,
    Rename,

    Level,
    /// Its value is a key of the config file and a value for it, as in `rule=renju`.
    Setting,
    PlayComputer,
    PlayFriend,

    Play,
    /// Makes the opening's choice of this index.
    Choose,
    Pass,
    Undo,
    Hint,
    OfferDraw,
    GiveUp,
    /// Says yes to the question that the page has asked.
    Confirm,
    Cancel,
    AcceptDraw,
    DeclineDraw,
    AllowUndo,
    Decline,
    Say,
    Rematch,
    SitDown,
    ClaimWin,
    CallOff,

    /// Writes the next number in the cell of this index on one's own card, or swaps that cell.
    Write,
    Shuffle,
    Erase,
    CardDone,

    HostParty,
    /// Its value is a name under which to join a party.
    Join,
    /// Its value is one of the commands that a party or a tournament has offered, as JSON.
    Offer,
    Claim,
    CheckCard,
    /// Its value is the name of a party's or a tournament's setting and the index of a choice, as in `pattern=2`.
    GroupSetting,
    Game,
    TournamentName,
    OpenTournament,
    EnterPlayer,
    /// Shows the standings for 0, and otherwise the round with this number.
    Round,

    /// Shows a finished game after this many moves.
    Step,
    Download,
    Delete,
}
