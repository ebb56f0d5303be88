//! Failed writes, closed pipes, input limits and fuzz regressions.

mod limits;
mod regressions;
#[cfg(unix)]
mod writing;
