//! Unpacks `.zip`, `.tar` and `.tar.gz` archives, inside one folder and within limits.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::GzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::ai::Cancel;
use crate::formats::guess_encoding;
use crate::players::is_litter;
use crate::store::safe_file_name;
use crate::text::{Language, Phrase, ToPhrase, printable, tr};

/// Those that we cannot open are known too, so that they can be reported.
const EXTENSIONS: [&str; 9] = ["zip", "tar", "tgz", "gz", "rar", "7z", "bz2", "xz", "zst"];
const MAX_FILE_MB: u64 = 64;
/// A file may lie this many folders deep.
const MAX_DEPTH: usize = 20;
/// An empty file with this extension stands where one was left out, so that its student is seen.
const LEFT_OUT: &str = "left-out";

pub(crate) fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
        && path.is_file()
}

/// The file's name without `.zip` or `.tar.gz`.
pub(super) fn stem(archive: &Path) -> String {
    let stem = archive.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix(".tar").unwrap_or(&stem).to_owned()
}

/// How much may be unpacked, and how much has been.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    megabytes: u64,
    files: usize,
    used: (u64, usize),
}

impl Quota {
    pub(super) const fn new(megabytes: u64, files: usize) -> Self {
        Self {
            megabytes,
            files,
            used: (0, 0),
        }
    }

    fn take_file(&mut self, bytes: u64) -> Result<(), Phrase> {
        let used = (self.used.0.saturating_add(bytes), self.used.1 + 1);
        if used.0 > self.megabytes << 20 || used.1 > self.files {
            return Err(tr!(
                "archive.too_much",
                megabytes = self.megabytes,
                files = self.files
            ));
        }
        self.used = used;
        Ok(())
    }
}

/// The files that were left out, each by its stand-in and with the reason.
pub(super) type LeftOut = Vec<(PathBuf, Phrase)>;

pub(super) struct Unpacker<'a> {
    /// Every file counts against all of these.
    pub(super) quotas: Vec<&'a mut Quota>,
    /// It helps to guess the code page of the names.
    pub(super) language: Language,
    pub(super) stop: &'a Cancel,
}

impl Unpacker<'_> {
    /// Unpacks `archive` into the new `folder`. Links are left out, so nothing can lead outside it.
    pub(super) fn unpack(&mut self, archive: &Path, folder: &Path) -> Result<LeftOut, Phrase> {
        let mut file = BufReader::new(File::open(archive).map_err(in_words)?);
        fs::create_dir_all(folder).map_err(in_words)?;
        // Students rename archives, so the content decides.
        match file.fill_buf().map_err(in_words)? {
            [b'P', b'K', ..] => self.unpack_zip(file, folder),
            [0x1F, 0x8B, ..] => self.unpack_tar(GzDecoder::new(file), folder),
            head if head.get(257..262) == Some(b"ustar") => self.unpack_tar(file, folder),
            _ => Err(tr!("archive.unknown_kind")),
        }
    }

    fn unpack_zip(&mut self, file: BufReader<File>, folder: &Path) -> Result<LeftOut, Phrase> {
        let mut zip = ZipArchive::new(file).map_err(zip_error)?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(zip_error)?;
            if entry.is_file() {
                entries.push((index, entry.name_raw().to_vec(), entry.size()));
            }
        }
        // Windows writes names in its own code page. One name alone is too short to tell which.
        let old_names = Vec::from_iter(
            entries
                .iter()
                .map(|entry| &entry.1[..])
                .filter(|name| str::from_utf8(name).is_err()),
        );
        let code_page = guess_encoding(&old_names.join(&b'\n'), self.language);
        let mut wanted = Vec::new();
        for (index, name, size) in entries {
            let name = String::from_utf8(name)
                .unwrap_or_else(|old| code_page.decode(old.as_bytes()).0.into_owned());
            if let Some(path) = relative_path(&name) {
                self.count(size)?;
                wanted.push((index, folder.join(path), size));
            }
        }
        let mut left_out = LeftOut::new();
        for (index, path, size) in wanted {
            let content = zip.by_index(index).map_err(zip_error);
            left_out.extend(self.write(content, size, &path)?);
        }
        Ok(left_out)
    }

    fn unpack_tar(&mut self, file: impl Read, folder: &Path) -> Result<LeftOut, Phrase> {
        // Even what is skipped has to be inflated, so that is limited too.
        let most = self
            .quotas
            .iter()
            .map(|quota| quota.megabytes << 20)
            .min()
            .unwrap_or(0);
        let (mut tar, mut left_out) = (
            tar::Archive::new(file.take(most.saturating_mul(2))),
            LeftOut::new(),
        );
        for entry in tar.entries().map_err(|_| tr!("archive.damaged"))? {
            let entry = entry.map_err(|_| tr!("archive.damaged"))?;
            let (path, size) = (
                relative_path(&String::from_utf8_lossy(&entry.path_bytes())),
                entry.size(),
            );
            if let Some(path) = path.filter(|_| entry.header().entry_type().is_file()) {
                self.count(size)?;
                left_out.extend(self.write(Ok(entry), size, &folder.join(path))?);
            }
        }
        Ok(left_out)
    }

    /// Counts a file against the quotas. One that is too large will be left out, and takes no room.
    fn count(&mut self, size: u64) -> Result<(), Phrase> {
        let bytes = if size > MAX_FILE_MB << 20 { 0 } else { size };
        self.quotas
            .iter_mut()
            .try_for_each(|quota| quota.take_file(bytes))
    }

    /// Writes no more than the `size` that was counted. A file that fails is returned as left out.
    fn write(
        &self,
        content: Result<impl Read, Phrase>,
        size: u64,
        path: &Path,
    ) -> Result<Option<(PathBuf, Phrase)>, Phrase> {
        if self.stop.is_cancelled() {
            return Err(tr!("unopened.cancelled"));
        }
        let copy = || {
            fs::create_dir_all(path.parent().unwrap_or(path)).map_err(in_words)?;
            if size > MAX_FILE_MB << 20 {
                return Err(tr!("io.too_large", megabytes = MAX_FILE_MB));
            }
            let (content, mut file) = (content?, File::create(path).map_err(in_words)?);
            match io::copy(&mut content.take(size + 1), &mut file) {
                Ok(copied) if copied == size => Ok(()),
                Err(error) if error.raw_os_error().is_some() => Err(in_words(error)),
                _ => Err(tr!("archive.damaged")),
            }
        };
        Ok(copy().err().map(|why| {
            let stand_in = path.with_added_extension(LEFT_OUT);
            // If these fail too, the reason is still reported.
            let _ = (fs::remove_file(path), File::create(&stand_in));
            (stand_in, why)
        }))
    }
}

/// A name in an archive as a path that stays inside its folder. `None` for a folder, for litter such
/// as `__MACOSX`, and for what lies too deep.
fn relative_path(name: &str) -> Option<PathBuf> {
    let parts = name
        .split(['/', '\\'])
        .filter(|part| !part.trim_matches(['.', ' ']).is_empty());
    let parts = Vec::from_iter(parts.map(|part| PathBuf::from(safe_file_name(part))));
    let is_wanted = (1..=MAX_DEPTH).contains(&parts.len())
        && !name.ends_with('\\')
        && !parts.iter().any(|part| is_litter(part));
    is_wanted.then(|| parts.iter().collect())
}

pub(super) fn in_words(error: io::Error) -> Phrase {
    printable(&error.to_string()).to_phrase()
}

fn zip_error(error: ZipError) -> Phrase {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => tr!("archive.has_password"),
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            tr!("archive.unknown_kind")
        }
        _ => tr!("archive.damaged"),
    }
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::proptest_config;

    proptest! {
        #![proptest_config(proptest_config(500))]

        #[test]
        fn no_name_leads_out_of_the_folder(name in r"(\.\.|\.|/|\\|C:|a|五| |~|\x00){1,12}") {
            let path = relative_path(&name).unwrap_or_default();
            prop_assert!(path.components().all(|part| matches!(part, Component::Normal(_))));
            prop_assert!(!path.to_string_lossy().contains([':', '\0']));
        }
    }
}
