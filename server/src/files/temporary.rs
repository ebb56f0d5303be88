//! Temporary files from which a destination is renamed or restored.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

use tempfile::{Builder, TempPath};

const FILE_NAME_PREFIX: &str = ".maplint-";

/// The permissions with which a temporary file is created.
#[derive(Clone, Copy)]
pub enum Access {
    /// Those of any new file in its directory.
    Default,
    /// For content that may be private.
    OwnerOnly,
}

/// Creates a file in the directory of `destination`, and passes it to `initialize`.
///
/// Where the file system allows, the file has no name until `initialize` returns, so a process that is killed while
/// writing leaves no partial file. `initialize` may be called again for a second file if the first cannot be named.
pub fn create_temporary_file(
    destination: &Path,
    access: Access,
    mut initialize: impl FnMut(&File) -> io::Result<()>,
) -> io::Result<TempPath> {
    let directory = destination.parent().unwrap_or(destination);

    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;
        use std::os::unix::fs::OpenOptionsExt;

        use rustix::fs::{AtFlags, CWD, OFlags, linkat};

        if let Ok(file) = build_open_options(access).custom_flags(OFlags::TMPFILE.bits() as i32).open(directory) {
            initialize(&file)?;
            let source = format!("/proc/self/fd/{}", file.as_raw_fd());
            let link = |path: &Path| Ok(linkat(CWD, &source, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
            if let Ok(linked) = Builder::new().prefix(FILE_NAME_PREFIX).make_in(directory, link) {
                return Ok(linked.into_temp_path());
            }
        }
    }

    let open = |path: &Path| build_open_options(access).create_new(true).open(path);
    let file = Builder::new().prefix(FILE_NAME_PREFIX).make_in(directory, open)?;
    initialize(file.as_file())?;
    Ok(file.into_temp_path())
}

#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has a creation mode"))]
fn build_open_options(access: Access) -> OpenOptions {
    let mut options = File::options();
    options.write(true);
    #[cfg(unix)]
    if let Access::OwnerOnly = access {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options
}
