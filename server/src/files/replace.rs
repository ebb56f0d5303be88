//! Writes a file so that a crash, a full disk or a concurrent save loses neither its content nor its metadata.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

use super::metadata::{FileVersion, copy_metadata};
use super::temporary::{Access, create_temporary_file};

/// Creates a file. Fails if `path` exists, even as a dangling symbolic link.
pub fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let temporary = create_temporary_file(&path, Access::Default, |file| write_durably(file, bytes))?;
    Ok(temporary.persist_noclobber(path)?)
}

/// Creates or replaces a file, regardless of its current content.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.try_exists()? { replace_file(path, bytes, || true) } else { create_file(path, bytes) }
}

/// Replaces the content of an existing file, which keeps its metadata and links.
///
/// Fails without modifying the file if `has_expected_content` returns false, or if another process modifies it
/// during this call. Both are checked last, so only one `stat` and one `rename` are exposed to a concurrent save.
pub fn replace_file(path: &Path, bytes: &[u8], has_expected_content: impl FnOnce() -> bool) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }

    let mut can_rename = false;
    let temporary = create_temporary_file(&path, Access::OwnerOnly, |file| {
        write_durably(file, bytes)?;
        can_rename = copy_metadata(&path, &metadata, file).is_ok();
        Ok(())
    })?;

    if !has_expected_content() || FileVersion::from(&path.metadata()?) != FileVersion::from(&metadata) {
        return Err(io::Error::other("the file changed after maplint read it; run the command again"));
    }
    if can_rename { Ok(temporary.persist(path)?) } else { overwrite_file(&path, &metadata, bytes, temporary) }
}

fn write_durably(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_data()
}

/// Writes in place, which keeps all metadata but is not atomic. `backup` holds `bytes`, and is kept on failure.
fn overwrite_file(path: &Path, metadata: &Metadata, bytes: &[u8], backup: TempPath) -> io::Result<()> {
    let file = File::options().write(true).open(path)?;
    // Growing the file first means that a full disk is detected before any existing byte is overwritten.
    let appended_bytes = bytes.get(metadata.len() as usize..).unwrap_or_default();
    if let Err(error) = File::options().append(true).open(path)?.write_all(appended_bytes) {
        file.set_len(metadata.len())?;
        return Err(error);
    }
    let result = (&file).write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64));
    if let Err(error) = result.and_then(|()| file.sync_data()) {
        let message = format!("{error}; the complete new content is in {}", backup.keep()?.display());
        return Err(io::Error::new(error.kind(), message));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs `save` after the content check of `replace_file`, and returns what the file then contains.
    fn race_with_replace(save: impl FnOnce(&Path)) -> Option<String> {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("a.xp");
        fs::write(&path, "old").unwrap();
        let result = replace_file(&path, b"fixed", || {
            save(&path);
            true
        });
        assert!(result.is_err());
        assert_eq!(fs::read_dir(&directory).unwrap().count(), usize::from(path.exists()));
        fs::read_to_string(path).ok()
    }

    #[test]
    fn replace_preserves_a_concurrent_in_place_save() {
        assert_eq!(race_with_replace(|path| fs::write(path, "saved").unwrap()).unwrap(), "saved");
    }

    #[cfg(unix)]
    #[test]
    fn replace_preserves_a_concurrent_rename_with_equal_size_and_mtime() {
        let save = |path: &Path| {
            let copy = path.with_extension("new");
            fs::write(&copy, "new").unwrap();
            File::open(&copy).unwrap().set_modified(path.metadata().unwrap().modified().unwrap()).unwrap();
            fs::rename(copy, path).unwrap();
        };
        assert_eq!(race_with_replace(save).unwrap(), "new");
    }

    #[test]
    fn replace_does_not_recreate_a_concurrently_deleted_file() {
        assert_eq!(race_with_replace(|path| fs::remove_file(path).unwrap()), None);
    }
}
