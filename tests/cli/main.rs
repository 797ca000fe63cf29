//! The real binary, driven as a shell or another program would drive it.

mod analyze;
mod arena;
mod benchmarks;
mod cards;
mod club;
#[cfg(target_os = "linux")]
mod confinement;
mod corpus;
mod download;
mod engine;
mod export;
mod files;
mod grade;
#[cfg(unix)]
mod keeping;
mod marking;
mod outside_players;
mod overwriting;
mod plain;
mod python;
mod sandbox;
mod search;
mod simu;
#[cfg(unix)]
mod terminal;
mod tournament;
mod usage;
