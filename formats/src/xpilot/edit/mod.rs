//! The writer for block maps: edits to options, statements, rows and cells, and the text of a new map.

mod cells;
mod mirror;
mod statements;

pub use cells::{
    append_empty_rows, delete_column, delete_row, duplicate_column, duplicate_row, join_row, pad_row, set_cell,
    split_row,
};
pub use mirror::{GridHalf, TeamMapping, mirror_grid};
pub use statements::{
    append_value, comment_out, format_grid_header, format_map, insert_colon, insert_delimiter, move_above_grid,
    set_option, split_expand_list,
};
