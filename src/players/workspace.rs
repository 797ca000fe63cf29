//! A submission's private copy of its files, and its scratch folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use tempfile::TempDir;

use super::sandbox::{MAX_DISK_MB, MAX_NEW_FILES};
use super::{Bundle, Module};

/// A temporary folder for one submission. Dropping it deletes the folder.
pub(super) struct Workspace {
    pub(super) bundle: Arc<Bundle>,
    /// The real path, without links, because the sandbox checks real paths.
    root: PathBuf,
    /// The entries of the copy before any code has run, for noticing changes.
    clean: Vec<Entry>,
    _folder: TempDir,
}

#[derive(Clone, PartialEq)]
struct Entry {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

impl Workspace {
    pub(super) fn new(bundle: Arc<Bundle>) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("inarow-").tempdir()?;
        let root = match cfg!(windows) {
            true => folder.path().to_owned(),
            false => folder.path().canonicalize()?,
        };
        let mut workspace = Self {
            bundle,
            root,
            clean: Vec::new(),
            _folder: folder,
        };
        workspace
            .folders()
            .iter()
            .try_for_each(fs::create_dir_all)?;
        workspace.fill()?;
        Ok(workspace)
    }

    /// The copy of the student's folder.
    pub(super) fn copy(&self) -> PathBuf {
        self.root.join("copy").join(self.bundle.folder_name())
    }

    pub(super) fn scratch(&self) -> PathBuf {
        self.root.join("scratch")
    }

    /// All that the submission may write in.
    pub(super) fn folders(&self) -> [PathBuf; 2] {
        [self.copy(), self.scratch()]
    }

    pub(super) fn module(&self) -> Module {
        Module {
            file: self.copy().join(&self.bundle.file),
            package: self
                .copy()
                .join(&self.bundle.package)
                .components()
                .collect(),
        }
    }

    /// The same text without the workspace's path, which differs on every run.
    pub(super) fn without_own_path(&self, text: &str) -> String {
        let without =
            |text: String, folder: PathBuf| text.replace(&*folder.join("").to_string_lossy(), "");
        self.folders().into_iter().fold(text.to_owned(), without)
    }

    /// Undoes whatever the code has written. The two folders stay, as the sandbox refers to them.
    pub(super) fn reset(&mut self) -> io::Result<()> {
        empty(&self.scratch())?;
        if !entries(&self.copy())
            .take(self.clean.len() + 1)
            .eq(self.clean.iter().cloned())
        {
            empty(&self.copy())?;
            self.fill()?;
        }
        Ok(())
    }

    pub(super) fn is_over_quota(&self) -> bool {
        let max_entries = self.clean.len() + MAX_NEW_FILES;
        let max_bytes =
            self.clean.iter().map(|entry| entry.length).sum::<u64>() + (MAX_DISK_MB << 20);
        let all = entries(&self.copy())
            .chain(entries(&self.scratch()))
            .take(max_entries + 1);
        let (count, bytes) = all.fold((0, 0), |(count, bytes), entry| {
            (count + 1, bytes + entry.length)
        });
        count > max_entries || bytes > max_bytes
    }

    fn fill(&mut self) -> io::Result<()> {
        self.bundle.copy_to(&self.copy())?;
        // Backdate the files, or a write within the same clock tick would go unnoticed.
        let a_minute_ago = SystemTime::now() - Duration::from_mins(1);
        for entry in entries(&self.copy()).filter(|entry| entry.path.is_file()) {
            fs::File::options()
                .write(true)
                .open(entry.path)?
                .set_modified(a_minute_ago)?;
        }
        self.clean = entries(&self.copy()).collect();
        Ok(())
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // What cannot be removed stays among the system's temporary files.
        self.folders().iter().for_each(|folder| drop(empty(folder)));
    }
}

/// Everything under `folder`. An unreadable entry counts as infinitely large.
fn entries(folder: &Path) -> impl Iterator<Item = Entry> + use<> {
    const UNKNOWN_LENGTH: u64 = 1 << 40;
    let inside = |folder: &Path| {
        fs::read_dir(folder).map(|entries| entries.flatten().map(|entry| entry.path()))
    };
    let mut waiting = Vec::from_iter(inside(folder).into_iter().flatten());
    std::iter::from_fn(move || {
        let path = waiting.pop()?;
        let (length, modified) = match path.symlink_metadata() {
            Ok(found) if found.is_dir() => (
                inside(&path).map_or(UNKNOWN_LENGTH, |more| {
                    waiting.extend(more);
                    0
                }),
                None,
            ),
            Ok(found) => (found.len(), found.modified().ok()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => (0, None),
            Err(_) => (UNKNOWN_LENGTH, None),
        };
        Some(Entry {
            path,
            length,
            modified,
        })
    })
}

/// Deletes a folder's contents without recursion, since code may nest folders very deeply or remove
/// our rights to them. Each inner folder is made accessible and moved to the top.
fn empty(folder: &Path) -> io::Result<()> {
    let mut moved = 0;
    while let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?
        && !entries.is_empty()
    {
        for entry in entries {
            if !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
                continue;
            }
            make_accessible(&entry.path())?;
            for inner in fs::read_dir(entry.path())? {
                let inner = inner?;
                if inner.file_type()?.is_dir() {
                    make_accessible(&inner.path())?;
                }
                moved += 1;
                fs::rename(
                    inner.path(),
                    folder.join(format!(".removing-{}-{moved}", std::process::id())),
                )?;
            }
            fs::remove_dir(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn make_accessible(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
}

#[cfg(not(unix))]
fn make_accessible(_: &Path) -> io::Result<()> {
    Ok(())
}
