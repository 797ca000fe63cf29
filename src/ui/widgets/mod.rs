//! Parts that several screens share.

pub(super) mod chart;
pub(super) mod clock;
pub(super) mod confetti;
pub(super) mod frame;
pub(super) mod labels;
pub(super) mod list;
pub(super) mod logo;
pub(super) mod sidebar;
