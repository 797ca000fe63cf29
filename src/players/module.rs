//! Finding a Python module, by its file or by its name.

use std::env;
use std::path::{self, Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Module {
    /// The module's file, as an absolute path.
    pub(crate) file: PathBuf,
    /// The folder of the outermost package that holds the file; at least the file's own.
    pub(super) package: PathBuf,
}

impl Module {
    /// `named` is a file, or else a name such as `stu.agent`, which is looked for where Python would.
    pub(crate) fn find(named: &Path) -> Option<Self> {
        match named.is_file() {
            true => Self::in_file(named),
            false => Self::by_name(named.to_str()?),
        }
    }

    fn in_file(file: &Path) -> Option<Self> {
        let file = path::absolute(file).ok()?;
        // Python cannot name a package `..`.
        let is_package = |folder: &&Path| folder.file_name().is_some() && init_of(folder).is_file();
        let outer = file.ancestors().skip(1).take_while(is_package).last();
        let package = outer.or(file.parent())?.to_owned();
        Some(Self { file, package })
    }

    fn by_name(name: &str) -> Option<Self> {
        let is_identifier =
            |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || c == '_');
        let parts: PathBuf = name.split('.').collect();
        if !name.split('.').all(is_identifier) {
            return None;
        }
        let search_path = env::var_os("PYTHONPATH").unwrap_or_default();
        let roots = env::current_dir().into_iter();
        roots
            .chain(env::split_paths(&search_path))
            .find_map(|root| {
                let root = path::absolute(root).ok()?;
                let stem = root.join(&parts);
                let candidates = [init_of(&stem), stem.with_extension("py")];
                let file = candidates.into_iter().find(|file| file.is_file())?;
                let outermost = root.join(parts.iter().next()?);
                let package = [outermost, root]
                    .into_iter()
                    .find(|folder| file.starts_with(folder))?;
                Some(Self { file, package })
            })
    }
}

pub(crate) fn is_python_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("py"))
}

fn init_of(folder: &Path) -> PathBuf {
    folder.join("__init__.py")
}
