//! Reading files without blocking on pipes, and writing them atomically.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::error::{Cause, StoreError};
#[cfg(test)]
use super::faults::before_step;

/// Called before each step of a write, so that tests can inject a fault.
#[cfg(not(test))]
fn before_step() -> io::Result<()> {
    Ok(())
}

const DRAFT_PREFIX: &str = ".inarow-";
const DRAFT_SUFFIX: &str = ".tmp";

/// Opens a regular file, and returns it with its length.
pub(super) fn open_regular_file(path: &Path) -> Result<(File, u64), StoreError> {
    let open = || {
        // Check before opening, because opening a pipe blocks until somebody writes to it.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(Cause::NotAFile);
        }
        Ok((File::open(path)?, metadata.len()))
    };
    open().map_err(|cause| StoreError::reading(path, cause))
}

/// Reads a regular file of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, StoreError> {
    let (file, length) = open_regular_file(path)?;
    if length > limit {
        return Err(StoreError::reading(path, Cause::TooLarge(limit)));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit)
        .read_to_end(&mut bytes)
        .map_err(|error| StoreError::reading(path, error))?;
    Ok(bytes)
}

/// Replaces a file so that even a power cut leaves either the old or the new one. A symbolic link
/// stays a link, and the file keeps its permissions.
pub(crate) fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), StoreError> {
    replace(path, |file| file.write_all(bytes.as_ref()))
}

/// Writes over the start of a file, which is made if needed. It is neither atomic nor synced.
pub(super) fn overwrite_start(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    before_step()?;
    file.write_all(bytes)
}

/// Like [`write_atomically`], but keeps the file's modification time, and so its place in lists.
pub(super) fn write_keeping_date(path: &Path, text: String) -> Result<(), StoreError> {
    replace(path, |file| {
        file.write_all(text.as_bytes())?;
        file.set_modified(fs::metadata(path)?.modified()?)
    })
}

/// Writes a new file as `stem.toml`, or as `stem-2.toml` and so on if that name is taken.
pub(crate) fn write_with_unique_name(folder: &Path, stem: &str, text: &str) -> io::Result<()> {
    // On Windows, tempfile takes a long path only in this form.
    let folder = &folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let mut temp_file = temp_file_in(folder)?;
    temp_file.write_all(text.as_bytes())?;
    for name in numbered_names(stem) {
        temp_file = match temp_file.persist_noclobber(folder.join(name)) {
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => taken.file,
            written => return written.map(drop).map_err(|failed| failed.error),
        };
    }
    unreachable!("no folder holds every name")
}

/// The names `stem.toml`, `stem-2.toml` and so on.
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
        let mut temp_file = temp_file_in(target.parent().unwrap_or(Path::new("")))?;
        if let Some(permissions) = permissions {
            // Ignore errors: some file systems have no permissions.
            let _ = temp_file.as_file().set_permissions(permissions);
        }
        before_step()?;
        fill(temp_file.as_file_mut())?;
        Ok(put_in_place(temp_file, &target)?)
    };
    write().map_err(|cause| StoreError::writing(path, cause))
}

/// Gives a finished temporary file its real name, in place of any file that has it.
pub(super) fn put_in_place(mut temp_file: NamedTempFile, path: &Path) -> io::Result<()> {
    // Without this, a power cut could leave the new name on a file that is still empty.
    sync(temp_file.as_file())?;
    before_step()?;
    fs::rename(temp_file.path(), path)?;
    temp_file.disable_cleanup(true);
    sync_folder_of(path);
    Ok(())
}

/// Waits until a file is on the disk.
#[expect(clippy::disallowed_methods, reason = "this is its one use")]
fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        #[cfg(unix)]
        Err(error) if refuses_full_sync(&error) => Ok(rustix::fs::fsync(file)?),
        synced => synced,
    }
}

/// On macOS `sync_all` asks the drive to empty its cache, which a network share cannot do.
#[cfg(unix)]
fn refuses_full_sync(error: &io::Error) -> bool {
    use rustix::io::Errno;
    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
    Errno::from_io_error(error).is_some_and(|errno| refusals.contains(&errno))
}

/// Syncs the folder, so that a rename in it survives a power cut. Errors are ignored, because
/// Windows and some file systems cannot sync a folder.
pub(super) fn sync_folder_of(path: &Path) {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let _ = File::open(folder).and_then(|folder| sync(&folder));
}

pub(super) fn rename(from: &Path, to: &Path) -> Result<(), StoreError> {
    let renamed = before_step().and_then(|()| fs::rename(from, to));
    renamed.map_err(|error| StoreError::writing(to, error))?;
    sync_folder_of(to);
    Ok(())
}

/// Removes a file. It is no error if the file does not exist.
pub(super) fn remove(path: &Path) -> Result<(), StoreError> {
    match before_step().and_then(|()| fs::remove_file(path)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(StoreError::writing(path, error))
        }
        _ => Ok(()),
    }
}

/// Appends `line` to a file and syncs it.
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
    // If a crash cut the last line short, start a new line so that this one stays readable.
    let separator = if last == [b'\n'] { "" } else { "\n" };
    file.write_all(format!("{separator}{line}\n").as_bytes())?;
    sync(&file)
}

/// Creates a hidden temporary file in `folder`. A rename is atomic only within one file system.
fn temp_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |path| File::create_new(path))
}

pub(super) fn temp_files(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
    let entries = fs::read_dir(Path::new(".").join(folder))
        .into_iter()
        .flatten()
        .flatten();
    entries.filter(move |entry| entry.file_name().to_str().is_some_and(is_draft))
}

/// Removes old temporary files that a killed program left in a folder without a lock.
pub(crate) fn remove_old_temp_files(folder: &Path) {
    /// A temporary file this old is abandoned, because no write takes so long.
    const ABANDONED_AFTER: Duration = Duration::from_secs(60);
    remove_temp_files(folder, ABANDONED_AFTER);
}

/// Removes the temporary files that are at least this old. Failures do no harm.
pub(super) fn remove_temp_files(folder: &Path, least_age: Duration) {
    for temp_file in temp_files(folder) {
        let written = temp_file
            .metadata()
            .and_then(|metadata| metadata.modified());
        if written.is_ok_and(|written| written.elapsed().unwrap_or_default() >= least_age) {
            let _ = fs::remove_file(temp_file.path());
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

pub(crate) fn create_folder(path: &Path) -> Result<(), StoreError> {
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

/// A file lock that keeps other inarow processes out of a folder until it is dropped.
pub(super) struct FolderLock {
    _held: File,
}

impl FolderLock {
    /// How long to wait for the lock. Its holder may be suspended and never release it.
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
        // If the file system has no locks, go on without one: that is better than not saving.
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
    fn a_file_with_a_long_path_is_written_and_replaced() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("a".repeat(150)).join("b".repeat(150));
        create_folder(&folder).unwrap();
        write_with_unique_name(&folder, "game", "old").unwrap();
        let path = folder.join("game.toml");
        write_atomically(&path, "new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_is_open_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.toml");
        write_atomically(&path, "old").unwrap();
        let _reader = File::open(&path).unwrap();
        write_atomically(&path, "new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[cfg(unix)]
    #[test]
    fn a_sync_is_tried_another_way_only_if_it_was_refused() {
        use rustix::io::Errno;
        assert!(refuses_full_sync(&Errno::NOTSUP.into()));
        assert!(!refuses_full_sync(&Errno::IO.into()));
        assert!(!refuses_full_sync(&Errno::NOSPC.into()));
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
