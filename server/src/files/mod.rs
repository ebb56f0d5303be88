//! Finding, reading and replacing map files.

mod metadata;
mod replace;
mod search;
mod siblings;
mod temporary;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use maplint_formats::{Compression, Format, LimitError, MAX_BYTES};
pub use metadata::get_file_id;
pub use replace::{create_file, replace_file, write_file};
pub use search::{SkipReason, SkippedPath, search_directory, strip_current_directory};
pub(crate) use siblings::MapDirectory;

const GZIP_MAGIC: &[u8] = b"\x1F\x8B";

/// The decompressed content of a map.
pub struct MapContent {
    pub bytes: Vec<u8>,
    /// The compression of the stored file.
    pub compression: Compression,
}

/// Reads the map at `path`, which must be a regular file.
pub fn read_map_file(path: &Path) -> Result<MapContent> {
    // Opening a FIFO would block until it has a writer.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        bail!("not a regular file");
    }
    read_map(File::open(path)?, &path.to_string_lossy(), metadata.len())
}

/// Reads and decompresses a map of about `size_hint` bytes. Fails if it exceeds [`MAX_BYTES`].
///
/// As in the games, gzip is detected from the content for a polygon map, and from `file_name` for the other formats.
pub fn read_map(source: impl Read, file_name: &str, size_hint: u64) -> Result<MapContent> {
    let read_limit = MAX_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(size_hint.min(read_limit) as usize);
    let mut source = io::BufReader::new(source);
    let compression = match Format::from_file_name(file_name) {
        Some(Format::Xp2) if source.fill_buf()?.starts_with(GZIP_MAGIC) => Compression::Gzip,
        Some(Format::Xp2) => Compression::Plain,
        _ => Compression::from_file_name(file_name),
    };
    match compression {
        Compression::Plain => source.take(read_limit).read_to_end(&mut bytes)?,
        Compression::Gzip => {
            let mut decoder = MultiGzDecoder::new(source).take(read_limit);
            decoder.read_to_end(&mut bytes).context("cannot unpack the gzip data")?
        }
    };
    LimitError::check(bytes.len(), 0)?;
    Ok(MapContent { bytes, compression })
}

/// Applies `compression` to `bytes`.
pub fn compress(bytes: &[u8], compression: Compression) -> io::Result<Cow<'_, [u8]>> {
    if compression == Compression::Plain {
        return Ok(bytes.into());
    }
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.into())
}
