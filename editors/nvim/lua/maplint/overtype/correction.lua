-- Computes the edit that turns an ordinary insertion or deletion in a grid into an overwrite.
local grids = require('maplint.grid')

local M = {}

--- Replaces the text from `start` to `finish` in the changed buffer.
---@class maplint.Correction
---@field start maplint.Position
---@field finish maplint.Position
---@field text string[]
---@field cursor? maplint.Position

---@class maplint.CorrectionContext
---@field grid maplint.Grid
---@field old_lines string[] the buffer before the change
---@field start_column integer character index at which the current run of typing started; Enter returns to it
---@field has_overwritten boolean whether the previous keystroke of that run overwrote a block

--- Counts characters and not bytes, because Neovim decodes a Latin-1 map to UTF-8.
---@param text string
---@return integer
local function count_blocks(text)
  return vim.fn.strchars(grids.strip_carriage_return(text))
end

--- Returns the length in bytes of the first `block_count` blocks of `text`, or of all if it has fewer.
---@param text string
---@param block_count integer
---@return integer
local function get_prefix_length(text, block_count)
  return #vim.fn.strcharpart(grids.strip_carriage_return(text), 0, block_count)
end

--- Writes `text` over `row` from the character index `column`, and pads `row` if it is shorter than `column`.
---@param row string
---@param column integer
---@param text string
---@return string new_row
---@return integer end_index byte index of the end of `text` in `new_row`
local function overwrite_row(row, column, text)
  local head = row:sub(1, get_prefix_length(row, column)) .. (' '):rep(column - count_blocks(row)) .. text
  return head .. row:sub(get_prefix_length(row, column + count_blocks(text)) + 1), #head
end

--- Returns how many of `deleted_count` blocks are replaced by spaces. The row shrinks by the others.
---@param change maplint.Change
---@param deleted_count integer
---@param context maplint.CorrectionContext
---@return integer
local function count_blanks(change, deleted_count, context)
  local grid = context.grid
  local old_length = count_blocks(context.old_lines[change.start.row])
  local is_at_end = count_blocks(change.suffix) == 0
  if is_at_end and old_length < grid.width then
    return 0
  end
  -- If most rows are longer than `mapWidth`, shrinking one of them in the middle would misalign it.
  local min_length = is_at_end and grid.width or math.max(grid.width, grid.common_length)
  return math.max(deleted_count - math.max(old_length - min_length, 0), 0)
end

---@param change maplint.Change within one line
---@param context maplint.CorrectionContext
---@return maplint.Correction?
local function correct_row_length(change, context)
  local start = change.new_end
  local growth = count_blocks(change.inserted[1]) - count_blocks(change.deleted[1])
  local overwritten_length = growth > 0 and get_prefix_length(change.suffix, growth) or 0
  local blank_count = growth < 0 and count_blanks(change, -growth, context) or 0
  if overwritten_length == 0 and blank_count == 0 then
    return nil
  end
  local finish = { row = start.row, column = start.column + overwritten_length }
  return { start = start, finish = finish, text = { (' '):rep(blank_count) } }
end

--- Returns whether the line breaks of `change` are kept: they add whole rows, or split a row that is too long.
---@param change maplint.Change
---@param context maplint.CorrectionContext
---@return boolean
local function is_adding_rows(change, context)
  local grid, inserted = context.grid, change.inserted
  local old_length = count_blocks(context.old_lines[change.start.row])
  if context.has_overwritten then
    return false
  end
  if count_blocks(change.suffix) == 0 then
    return true
  end
  if change.prefix == '' and inserted[#inserted] == '' then
    return inserted[1] == '' or count_blocks(inserted[1]) >= math.min(old_length, grid.width)
  end
  local is_too_long = old_length > math.max(grid.width, grid.common_length)
  return is_too_long and table.concat(inserted) == ''
end

--- Writes the inserted lines over consecutive rows as a rectangle, and appends rows if the grid has too few.
---@param change maplint.Change
---@param context maplint.CorrectionContext
---@return maplint.Correction
local function overwrite_rows(change, context)
  local first_row = change.start.row
  local last_row = math.min(change.new_end.row, context.grid.last_row)
  local rows = vim.list_slice(context.old_lines, first_row, last_row)
  local end_index = 0
  for index, text in ipairs(change.inserted) do
    local column = index == 1 and count_blocks(change.prefix) or context.start_column
    rows[index], end_index = overwrite_row(rows[index] or '', column, text)
  end

  -- The change moved the rows after `first_row` down by its number of line breaks.
  local finish = { row = last_row + #change.inserted - 1, column = #context.old_lines[last_row] }
  if last_row == first_row then
    finish.column = change.new_end.column + #change.suffix
  end
  return {
    start = { row = first_row, column = 0 },
    finish = finish,
    text = rows,
    cursor = { row = change.new_end.row, column = end_index },
  }
end

--- Returns whether Insert mode may join the line `upper_row` to the next: one is empty, or they are halves of a row.
---@param grid maplint.Grid
---@param lines string[]
---@param upper_row integer
---@return boolean
function M.is_join_allowed(grid, lines, upper_row)
  local upper_length, lower_length = count_blocks(lines[upper_row] or ''), count_blocks(lines[upper_row + 1] or '')
  if upper_row + 1 < grid.first_row or upper_row > grid.last_row or upper_length == 0 or lower_length == 0 then
    return true
  end
  return grids.contains_rows(grid, upper_row, upper_row + 1) and upper_length + lower_length == grid.width
end

--- Restores the line breaks that `c` deleted, and blanks the deleted blocks.
---@param change maplint.Change
---@param context maplint.CorrectionContext
---@return maplint.Correction?
local function restore_rows(change, context)
  local first_row = change.start.row
  if not grids.contains_rows(context.grid, first_row, first_row + #change.deleted - 1) then
    return nil
  end
  if vim.deep_equal(change.deleted, { '', '' }) and M.is_join_allowed(context.grid, context.old_lines, first_row) then
    return nil
  end
  local blanks = vim.tbl_map(function(text)
    return (text:gsub('[^\r\128-\191][\128-\191]*', ' '))
  end, change.deleted)
  return { start = change.start, finish = change.start, text = blanks, cursor = change.start }
end

--- Returns nil if `change` is outside the grid or needs no correction.
---@param change maplint.Change
---@param context maplint.CorrectionContext
---@return maplint.Correction?
function M.compute_correction(change, context)
  if #change.deleted > 1 then
    return vim.deep_equal(change.inserted, { '' }) and restore_rows(change, context) or nil
  end
  if not grids.contains_rows(context.grid, change.start.row, change.start.row) then
    return nil
  end
  if #change.inserted == 1 then
    return correct_row_length(change, context)
  end
  if change.deleted[1] ~= '' or is_adding_rows(change, context) then
    return nil
  end
  return overwrite_rows(change, context)
end

return M
