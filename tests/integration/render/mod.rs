//! The `render`, `report` and `preview` commands. `tests/pictures/browser` tests the scripts of their pages.

mod images;
mod maps;
mod preview;
mod report;
mod routes;
