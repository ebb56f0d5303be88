//! Standard input, and its use as an editor's filter.

use std::io::{self, Read, Write};
use std::sync::OnceLock;

use maplint_formats::MAX_BYTES;

/// The map on standard input, and the content that a command has replaced it with.
pub struct StandardInput {
    /// The input, truncated to `MAX_BYTES + 1` bytes.
    bytes: Vec<u8>,
    replacement: OnceLock<Vec<u8>>,
}

impl StandardInput {
    /// Reads standard input to its end, or to one byte more than [`MAX_BYTES`].
    pub fn read() -> io::Result<Self> {
        let mut bytes = Vec::new();
        io::stdin().take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Self { bytes, replacement: OnceLock::new() })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Sets what [`Self::print_filtered`] prints. Only the first call has an effect.
    pub fn set_replacement(&self, bytes: Vec<u8>) {
        self.replacement.get_or_init(|| bytes);
    }

    /// Prints the replacement, or else the unchanged input, since an editor replaces its buffer with the output.
    pub fn print_filtered(&self) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(self.replacement.get().unwrap_or(&self.bytes))?;
        if self.replacement.get().is_none() && self.bytes.len() > MAX_BYTES {
            io::copy(&mut io::stdin(), &mut stdout)?;
        }
        stdout.flush()
    }
}
