//! The files of training: weights, tunings and games.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::ai::gomoku::train::{Model, Network, Numbers, PlayedGame, Tuning};

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

pub(super) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// The weights in `path`, or the shipped ones.
pub(super) fn network(path: Option<&Path>) -> Result<&'static Network> {
    let Some(path) = path else {
        return Ok(Network::shipped());
    };
    let bytes = fs::read(path).with_context(|| cannot_read(path))?;
    let network = Network::decode(&bytes).with_context(|| no_weights(path))?;
    Ok(Box::leak(Box::new(network)))
}

pub(super) fn model(path: &Path) -> Result<Model> {
    let bytes = fs::read(path).with_context(|| cannot_read(path))?;
    Model::decode(&bytes).with_context(|| no_weights(path))
}

fn no_weights(path: &Path) -> String {
    format!("{} holds no weights of this version", path.display())
}

/// The tuning in `path`, or the shipped one.
pub(super) fn tuning(path: Option<&Path>) -> Result<Tuning> {
    let Some(path) = path else {
        return Ok(Tuning::SHIPPED);
    };
    let text = fs::read_to_string(path).with_context(|| cannot_read(path))?;
    let numbers: Numbers = toml::from_str(&text).with_context(|| cannot_read(path))?;
    Tuning::with(&numbers).map_err(|name| anyhow!("{}: the search has no {name:?}", path.display()))
}

pub(super) fn write_tuning(path: &Path, tuning: Tuning) -> Result<()> {
    write(path, toml::to_string(&tuning.numbers())?)
}

/// Reads a file's games and their length in bytes. An unfinished last line is ignored.
pub(super) fn read_games(path: &Path) -> Result<(Vec<PlayedGame>, u64)> {
    let text = fs::read_to_string(path).with_context(|| cannot_read(path))?;
    let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
    let rest = &text[whole.len()..];
    ensure!(
        rest.is_empty() || rest.starts_with('{'),
        "{}: not a file of games",
        path.display()
    );
    let parse = |(number, line)| {
        serde_json::from_str(line)
            .with_context(|| format!("{}, line {number}: not a game", path.display()))
    };
    let games = (1..).zip(whole.lines()).map(parse).collect::<Result<_>>()?;
    Ok((games, whole.len() as u64))
}

/// A games file that is being added to.
pub(super) struct GameLog(File);

impl GameLog {
    /// Opens the file for appending, and returns the games that it already holds.
    pub(super) fn open(path: &Path) -> Result<(Self, Vec<PlayedGame>)> {
        let open = File::options().append(true).create(true).open(path);
        let file = open.with_context(|| format!("cannot write {}", path.display()))?;
        let (games, length) = read_games(path)?;
        file.set_len(length)?;
        Ok((Self(file), games))
    }

    pub(super) fn add(&mut self, game: &PlayedGame) -> Result<()> {
        Ok(self
            .0
            .write_all((serde_json::to_string(game)? + "\n").as_bytes())?)
    }
}
