//! Parts that several screens share.

pub(super) mod chart;
pub(super) mod clock;
pub(super) mod confetti;
pub(super) mod face;
pub(super) mod frame;
pub(super) mod key_bar;
pub(crate) mod labels;
pub(super) mod list;
pub(super) mod logo;
pub(super) mod preview;
pub(super) mod qr;
pub(super) mod sidebar;
pub(super) mod text_field;
