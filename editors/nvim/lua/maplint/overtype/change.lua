-- Reconstructs what a keystroke deleted and inserted from the events of `nvim_buf_attach()`.
local M = {}

---@class maplint.Position
---@field row integer 1-based line number
---@field column integer 0-based byte index

--- One `on_bytes` event: the text from `start` to `old_end` was replaced by text that ends at `new_end`.
---@class maplint.Splice
---@field start maplint.Position
---@field old_end maplint.Position
---@field new_end maplint.Position

--- The combined effect of several splices. `deleted` and `inserted` have one element for each line.
---@class maplint.Change
---@field start maplint.Position
---@field new_end maplint.Position
---@field prefix string the unchanged text of the first line
---@field suffix string the unchanged text of the last line
---@field deleted string[]
---@field inserted string[]

---@param left maplint.Position
---@param right maplint.Position
---@return boolean
local function is_before(left, right)
  return left.row < right.row or (left.row == right.row and left.column < right.column)
end

--- Returns the position that is `row_count` line breaks and then `byte_count` bytes after `start`.
---@param start maplint.Position
---@param row_count integer
---@param byte_count integer
---@return maplint.Position
function M.advance_position(start, row_count, byte_count)
  return { row = start.row + row_count, column = row_count == 0 and start.column + byte_count or byte_count }
end

--- Returns where `position`, the end of the changed range, is after `splice`.
---@param position maplint.Position
---@param splice maplint.Splice
---@return maplint.Position
local function shift_end(position, splice)
  if is_before(position, splice.old_end) then
    return splice.new_end
  end
  local row_count = position.row - splice.old_end.row
  local byte_count = row_count == 0 and position.column - splice.old_end.column or position.column
  return M.advance_position(splice.new_end, row_count, byte_count)
end

--- Returns `lines[first_row..last_row]` without the first `prefix_length` and the last `suffix_length` bytes.
---@param lines string[]
---@param first_row integer
---@param last_row integer
---@param prefix_length integer
---@param suffix_length integer
---@return string[]
local function slice_text(lines, first_row, last_row, prefix_length, suffix_length)
  local text = vim.list_slice(lines, first_row, last_row)
  text[#text] = text[#text]:sub(1, -suffix_length - 1)
  text[1] = text[1]:sub(prefix_length + 1)
  return text
end

--- Merges `splices`, which turned `old_lines` into `new_lines`. Returns nil if they reach past the last line.
---@param splices maplint.Splice[] not empty
---@param old_lines string[]
---@param new_lines string[]
---@return maplint.Change?
function M.merge_splices(splices, old_lines, new_lines)
  local start, new_end = splices[1].start, splices[1].new_end
  for index = 2, #splices do
    local splice = splices[index]
    start = is_before(splice.start, start) and splice.start or start
    new_end = shift_end(new_end, splice)
  end

  local old_end_row = new_end.row + #old_lines - #new_lines
  -- A linewise change includes its final line break in both the old and the new text.
  if new_end.column == 0 and start.row < math.min(new_end.row, old_end_row) then
    new_end = { row = new_end.row - 1, column = #(new_lines[new_end.row - 1] or '') }
    old_end_row = old_end_row - 1
  end
  if new_end.row > #new_lines or old_end_row < start.row then
    return nil
  end

  local suffix = new_lines[new_end.row]:sub(new_end.column + 1)
  return {
    start = start,
    new_end = new_end,
    prefix = new_lines[start.row]:sub(1, start.column),
    suffix = suffix,
    deleted = slice_text(old_lines, start.row, old_end_row, start.column, #suffix),
    inserted = slice_text(new_lines, start.row, new_end.row, start.column, #suffix),
  }
end

--- Groups `splices` by line, as for a Visual block. Returns nil if one of them contains a line break.
---@param splices maplint.Splice[]
---@return maplint.Splice[][]?
function M.group_by_row(splices)
  local groups = {} ---@type table<integer, maplint.Splice[]>
  for _, splice in ipairs(splices) do
    local row = splice.start.row
    if splice.old_end.row ~= row or splice.new_end.row ~= row then
      return nil
    end
    groups[row] = groups[row] or {}
    table.insert(groups[row], splice)
  end
  return vim.tbl_values(groups)
end

---@param change maplint.Change
---@param position maplint.Position
---@return boolean
function M.contains_position(change, position)
  return not is_before(position, change.start) and not is_before(change.new_end, position)
end

return M
