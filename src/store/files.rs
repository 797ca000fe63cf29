//! Reading and writing single files without hanging, and without leaving half of one.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::error::{Cause, StoreError};
#[cfg(test)]
use super::faults::before_step;

/// Tests make steps fail here.
#[cfg(not(test))]
fn before_step() -> io::Result<()> {
    Ok(())
}

const DRAFT_PREFIX: &str = ".inarow-";
const DRAFT_SUFFIX: &str = ".tmp";

/// Opens a plain file, and gives its length.
pub(super) fn open_plain(path: &Path) -> Result<(File, u64), StoreError> {
    let open = || {
        // Asked before opening, because opening a pipe waits for a writer.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(Cause::NotAFile);
        }
        Ok((File::open(path)?, metadata.len()))
    };
    open().map_err(|cause| StoreError::reading(path, cause))
}

/// Reads a plain file of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, StoreError> {
    let (file, length) = open_plain(path)?;
    if length > limit {
        return Err(StoreError::reading(path, Cause::TooLarge(limit)));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit)
        .read_to_end(&mut bytes)
        .map_err(|error| StoreError::reading(path, error))?;
    Ok(bytes)
}

/// Leaves the old file or the new one, whenever the program or the machine stops.
/// A symbolic link stays a link, and a file keeps its permissions.
pub(crate) fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), StoreError> {
    replace(path, |file| file.write_all(bytes.as_ref()))
}

/// Leaves the old file or the new one if the program stops, but perhaps neither after a power cut.
pub(super) fn write_without_sync(path: &Path, text: &str) -> Result<(), StoreError> {
    let write = || -> io::Result<()> {
        let mut draft = draft_in(path.parent().unwrap_or(path))?;
        draft.write_all(text.as_bytes())?;
        before_step()?;
        Ok(draft.persist(path).map(drop)?)
    };
    write().map_err(|error| StoreError::writing(path, error))
}

/// As [`write_atomically`], for a change that should not move the file up a list by date.
pub(super) fn write_keeping_date(path: &Path, text: String) -> Result<(), StoreError> {
    replace(path, |file| {
        file.write_all(text.as_bytes())?;
        file.set_modified(fs::metadata(path)?.modified()?)
    })
}

/// Writes a whole file as `stem.toml` or, never over another, as `stem-2.toml`, ...
pub(crate) fn write_beside_others(folder: &Path, stem: &str, text: &str) -> io::Result<()> {
    let mut draft = draft_in(folder)?;
    draft.write_all(text.as_bytes())?;
    for name in numbered_names(stem) {
        draft = match draft.persist_noclobber(folder.join(name)) {
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => taken.file,
            written => return written.map(drop).map_err(|failed| failed.error),
        };
    }
    unreachable!("no folder holds every name")
}

/// `stem.toml`, `stem-2.toml`, ...
pub(super) fn numbered_names(stem: &str) -> impl Iterator<Item = String> {
    let copies = (2u64..).map(move |copy| format!("{stem}-{copy}.toml"));
    std::iter::once(format!("{stem}.toml")).chain(copies)
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), StoreError> {
    let write = || {
        let target = follow_links(path);
        let permissions = match fs::metadata(&target) {
            Ok(old) if !old.is_file() => return Err(Cause::NotAFile),
            Ok(old) if old.permissions().readonly() => return Err(Cause::ReadOnly),
            Ok(old) => Some(old.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error.into()),
        };
        let mut draft = draft_in(target.parent().unwrap_or(Path::new("")))?;
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to set, and the text matters more.
            let _ = draft.as_file().set_permissions(permissions);
        }
        before_step()?;
        fill(draft.as_file_mut())?;
        // Without this, a power cut could leave the new name on a file that is still empty.
        draft.as_file().sync_all()?;
        before_step()?;
        draft.persist(&target).map_err(|failed| failed.error)?;
        sync_folder_of(&target);
        Ok(())
    };
    write().map_err(|cause| StoreError::writing(path, cause))
}

/// Makes a new name outlast a power cut, so that another copy of the file may then be removed.
/// Windows and some file systems cannot sync a folder, and the file is written all the same.
pub(super) fn sync_folder_of(path: &Path) {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

pub(super) fn rename(from: &Path, to: &Path) -> Result<(), StoreError> {
    let renamed = before_step().and_then(|()| fs::rename(from, to));
    renamed.map_err(|error| StoreError::writing(to, error))?;
    sync_folder_of(to);
    Ok(())
}

/// A file that is gone already is no error.
pub(super) fn remove(path: &Path) -> Result<(), StoreError> {
    match before_step().and_then(|()| fs::remove_file(path)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(StoreError::writing(path, error))
        }
        _ => Ok(()),
    }
}

/// Adds `line` to the end of a file, and waits until it would outlast a power cut.
pub(super) fn append_line(path: &Path, line: &str) -> io::Result<()> {
    before_step()?;
    let mut file = File::options()
        .create(true)
        .read(true)
        .append(true)
        .open(path)?;
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    // A line that a crash cut short must not take this one with it.
    let separator = if last == [b'\n'] { "" } else { "\n" };
    file.write_all(format!("{separator}{line}\n").as_bytes())?;
    file.sync_data()
}

/// A hidden file in the target's own folder, since a rename is atomic only within one file system.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |path| File::create_new(path))
}

pub(super) fn drafts(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
    let entries = fs::read_dir(Path::new(".").join(folder))
        .into_iter()
        .flatten()
        .flatten();
    entries.filter(move |entry| entry.file_name().to_str().is_some_and(is_draft))
}

/// Removes the drafts that a killed program left in a folder which has no lock.
pub(crate) fn sweep_drafts(folder: &Path) {
    /// No write takes this long.
    const ABANDONED_AFTER: Duration = Duration::from_secs(60);
    remove_drafts(folder, ABANDONED_AFTER);
}

/// A draft that cannot be removed does no harm.
pub(super) fn remove_drafts(folder: &Path, least_age: Duration) {
    for draft in drafts(folder) {
        let written = draft.metadata().and_then(|metadata| metadata.modified());
        if written.is_ok_and(|written| written.elapsed().unwrap_or_default() >= least_age) {
            let _ = fs::remove_file(draft.path());
        }
    }
}

/// Unlike `fs::canonicalize`, this also follows a link whose target does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(target);
    }
    path
}

pub(super) fn create_folder(path: &Path) -> Result<(), StoreError> {
    let missing = path
        .ancestors()
        .take_while(|folder| !folder.is_dir())
        .count();
    fs::create_dir_all(path).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => StoreError::writing(path, Cause::NotAFolder),
        _ => StoreError::writing(path, error),
    })?;
    path.ancestors().take(missing).for_each(sync_folder_of);
    Ok(())
}

/// The entries of a folder that are not hidden. A missing folder has none.
pub(super) fn entries(folder: &Path) -> Result<Vec<fs::DirEntry>, StoreError> {
    let is_hidden = |entry: &fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    match fs::read_dir(folder).map_err(|error| StoreError::reading(folder, error)) {
        Ok(entries) => Ok(entries.flatten().filter(|e| !is_hidden(e)).collect()),
        Err(error) if error.is_missing() => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

/// Keeps other running copies out of a folder until it is dropped or the program dies.
pub(super) struct FolderLock {
    _held: File,
}

impl FolderLock {
    /// The wait is bounded, because the holder may have been suspended.
    const TIMEOUT: Duration = Duration::from_secs(3);
    const RETRY_AFTER: Duration = Duration::from_micros(500);
    const FILE_NAME: &str = ".lock";

    pub(super) fn take(folder: &Path) -> Result<Self, StoreError> {
        create_folder(folder)?;
        let file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(folder.join(Self::FILE_NAME))
            .map_err(|error| StoreError::writing(folder, error))?;
        let started = Instant::now();
        // Where the file system has no locks, saving without one beats not saving.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if started.elapsed() > Self::TIMEOUT {
                return Err(StoreError::Busy);
            }
            thread::sleep(Self::RETRY_AFTER);
        }
        Ok(Self { _held: file })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.toml");
        write_atomically(&path, "old").unwrap();
        let error = replace(&path, |file| {
            file.write_all(b"ne")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(error, Err(StoreError::writing(&path, Cause::DiskFull)));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn only_plain_files_within_the_limit_are_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.toml");
        let cause = |path: &Path| match read_bytes(path, 4) {
            Err(StoreError::Read(_, cause)) => cause,
            other => panic!("{other:?}"),
        };
        assert_eq!(cause(&path), Cause::Missing);
        assert_eq!(cause(folder.path()), Cause::NotAFile);
        fs::write(&path, "12345").unwrap();
        assert_eq!(cause(&path), Cause::TooLarge(4));
        assert_eq!(read_bytes(&path, 5).unwrap(), b"12345");
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_outlive_a_write() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        symlink("target", &link).unwrap();
        write_atomically(&link, "first").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, "second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"second");
        assert_eq!(
            target.metadata().unwrap().permissions().mode() & 0o777,
            0o640
        );

        fs::set_permissions(&target, fs::Permissions::from_mode(0o444)).unwrap();
        let refused = StoreError::writing(&link, Cause::ReadOnly);
        assert_eq!(write_atomically(&link, "third"), Err(refused));
    }
}
