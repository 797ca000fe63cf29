//! The app, the drawing, the worker and the disk together, without a terminal or threads.
//! What only a real terminal can show is tested in `tests/screen/`.

mod bindings;
mod club;
mod club_rig;
mod explorer;
mod flows;
mod gallery;
mod groups;
mod keeping;
mod learning;
mod levels;
mod looks;
mod monkey;
#[cfg(unix)]
mod panics;
mod passing_on;
mod pictures;
mod rig;
#[cfg(unix)]
mod side_by_side;
mod study;
mod tables;
