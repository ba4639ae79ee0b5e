//! Writing files. Each is replaced whole or not at all, and `--out` never replaces an input.

use super::Result;
use super::files::io_message;
use ashlab_text::{Lang, cli as text, say};
use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// New contents, complete on disk beside the file that they will replace. Dropping them removes them.
struct Replacement {
    draft: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    fn prepare(path: &Path, contents: &[u8]) -> io::Result<Replacement> {
        // A symbolic link stays a link.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let old = replaceable(&target)?;
        let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
        // A temporary file is private by default, and a new figure should be as readable as any other file.
        let mut draft =
            tempfile::Builder::new().prefix(".ashlab-").make_in(folder, |path| fs::File::create_new(path))?;
        if let Some(old) = old {
            #[cfg(unix)]
            keep_owner(draft.as_file(), &old);
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(contents)?;
        draft.as_file().sync_all()?;
        Ok(Replacement { draft, target })
    }

    fn commit(self) -> io::Result<()> {
        self.draft.persist(&self.target)?;
        Ok(())
    }
}

/// What is at `path` now, if anything. A rename would also replace a read-only file or a device, so those are refused.
fn replaceable(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() || old.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
        Ok(old) => OpenOptions::new().append(true).open(path).map(|_| Some(old)),
    }
}

/// Only a privileged user may give a file away. For anyone else it becomes theirs.
#[cfg(unix)]
fn keep_owner(file: &fs::File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
}

/// No file changes until all of them have been written in full.
pub(crate) fn replace(lang: Lang, files: &[(&Path, &[u8])]) -> Result<()> {
    let mut prepared = Vec::new();
    for &(path, contents) in files {
        prepared.push((path, Replacement::prepare(path, contents).map_err(|error| io_message(lang, path, &error))?));
    }
    prepared.into_iter().try_for_each(|(path, new)| new.commit().map_err(|error| io_message(lang, path, &error)))
}

/// Follows links. Only plain files are opened to compare them, since opening a pipe can block.
fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// The files that `--out` writes for a lab.
pub(crate) struct Downloads {
    pub svg: PathBuf,
    pub csv: PathBuf,
    pub json: PathBuf,
}

impl Downloads {
    /// Makes the folder, and refuses it if one of the files would be one of the `read_paths`.
    pub(crate) fn in_folder(lang: Lang, folder: &Path, stem: &str, read_paths: &[PathBuf]) -> Result<Downloads> {
        // Until it exists, a path such as `new/..` cannot be resolved.
        fs::create_dir_all(folder).map_err(|error| io_message(lang, folder, &error))?;
        let paths = ["svg", "csv", "json"].map(|extension| folder.join(format!("{stem}.{extension}")));
        for output in &paths {
            if let Some(input) = read_paths.iter().find(|input| is_same_file(input, output)) {
                return Err(say!(lang, text::OVERWRITES_INPUT, output = output.display(), input = input.display()));
            }
        }
        let [svg, csv, json] = paths;
        Ok(Downloads { svg, csv, json })
    }
}
