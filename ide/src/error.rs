//! The reasons why rules produce no findings, and the recovery from panics.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use maplint_formats::LimitError;

/// A panic that [`catch_panic`] caught.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PanicError;

impl fmt::Display for PanicError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("internal error in maplint; please report it")
    }
}

impl std::error::Error for PanicError {}

/// Runs `operation`, so that a bug in it loses only its result. The panic hook still prints the panic's message.
pub fn catch_panic<T>(operation: impl FnOnce() -> T) -> Result<T, PanicError> {
    catch_unwind(AssertUnwindSafe(operation)).map_err(|_| PanicError)
}

/// The reason why a document could not be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckError {
    /// The document exceeds a limit.
    Limit(LimitError),
    /// A rule panicked.
    Panic(PanicError),
}

impl From<LimitError> for CheckError {
    fn from(error: LimitError) -> Self {
        Self::Limit(error)
    }
}

impl From<PanicError> for CheckError {
    fn from(error: PanicError) -> Self {
        Self::Panic(error)
    }
}

impl fmt::Display for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Limit(error) => error.fmt(f),
            Self::Panic(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for CheckError {}
