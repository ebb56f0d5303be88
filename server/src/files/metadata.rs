//! Platform-specific file metadata: identity, change detection, ownership and extended attributes.

use std::fs::{File, Metadata};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::SystemTime;

/// The metadata that changes when a file is saved.
#[derive(PartialEq)]
pub struct FileVersion {
    size: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
    /// In seconds and nanoseconds. Unlike `modified`, it also changes with the permissions and the link count.
    #[cfg(unix)]
    status_changed: [i64; 2],
}

impl From<&Metadata> for FileVersion {
    fn from(metadata: &Metadata) -> Self {
        Self {
            size: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: metadata.ino(),
            #[cfg(unix)]
            status_changed: [metadata.ctime(), metadata.ctime_nsec()],
        }
    }
}

/// Returns a key that is equal for all paths of one file.
#[cfg(unix)]
pub fn get_file_id(path: &Path) -> io::Result<[u64; 2]> {
    path.metadata().map(|metadata| [metadata.dev(), metadata.ino()])
}

/// Returns a key that is equal for a file and the symbolic links to it.
#[cfg(not(unix))]
pub fn get_file_id(path: &Path) -> io::Result<std::path::PathBuf> {
    path.canonicalize()
}

/// Gives `destination` the owner, group, mode and extended attributes of `source`, which include its POSIX ACL.
///
/// Fails if renaming `destination` over `source` would lose anything, as it would a hard link.
#[cfg(target_os = "linux")]
pub fn copy_metadata(source: &Path, metadata: &Metadata, destination: &File) -> io::Result<()> {
    use xattr::FileExt;

    if metadata.nlink() > 1 {
        return Err(io::ErrorKind::TooManyLinks.into());
    }
    std::os::unix::fs::fchown(destination, Some(metadata.uid()), Some(metadata.gid()))?;
    let names: Vec<_> = match xattr::list(source) {
        Ok(names) => names.collect(),
        Err(error) if error.kind() == io::ErrorKind::Unsupported => {
            return destination.set_permissions(metadata.permissions());
        }
        Err(error) => return Err(error),
    };
    // A new file inherits the default ACL of its directory, which `source` may not have.
    for name in destination.list_xattr()? {
        if !names.contains(&name) {
            destination.remove_xattr(name)?;
        }
    }
    for name in names {
        let value = xattr::get(source, &name)?.ok_or(io::ErrorKind::NotFound)?;
        // Setting a security label can be forbidden even if its value would stay the same.
        if destination.get_xattr(&name)?.as_ref() != Some(&value) {
            destination.set_xattr(name, &value)?;
        }
    }
    destination.set_permissions(metadata.permissions())
}

/// Always fails: on other systems, an ACL is not an extended attribute and no safe API copies it.
#[cfg(not(target_os = "linux"))]
pub fn copy_metadata(_source: &Path, _metadata: &Metadata, _destination: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
