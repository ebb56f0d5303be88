-- Locates the grid of a block map. Overtyping needs it synchronously, so it cannot request it from the server.
local M = {}

---@class maplint.Grid
---@field first_row integer 1-based line number of the first row
---@field last_row integer 1-based line number of the last row; `first_row - 1` if there are no rows
---@field width integer `mapWidth`, or `common_length` if that is not set
---@field common_length integer the most frequent row length

--- Parses `line` as an option. The key is returned in lower case and without whitespace.
---@param line string
---@return string? key
---@return string? value
function M.parse_option(line)
  local key, value = line:match('^%s*(%a[%w%s]*):([^#]*)')
  if not key then
    return nil, nil
  end
  return key:gsub('%s', ''):lower(), vim.trim(value)
end

--- Returns `line` without the CR that ends it in a file with mixed line endings.
---@param line string
---@return string
function M.strip_carriage_return(line)
  return line:sub(-1) == '\r' and line:sub(1, -2) or line
end

---@param lines string[]
---@param first_row integer
---@param delimiter string
---@return integer? row
local function find_delimiter(lines, first_row, delimiter)
  for row = first_row, #lines do
    if lines[row]:find(delimiter, 1, true) and vim.trim(lines[row]) == delimiter then
      return row
    end
  end
  return nil
end

---@param lines string[]
---@param first_row integer
---@param last_row integer
---@return integer
local function find_common_length(lines, first_row, last_row)
  local counts, common_length = {}, 0
  for row = first_row, last_row do
    local length = #M.strip_carriage_return(lines[row])
    counts[length] = (counts[length] or 0) + 1
    if counts[length] > (counts[common_length] or 0) then
      common_length = length
    end
  end
  return common_length
end

--- Returns the last multiline `mapData` value in `lines`, which is the one that the game loads.
---@param lines string[]
---@return maplint.Grid?
function M.find_grid(lines)
  local numbers = {} ---@type table<string, integer>
  local first_row, delimiter_row ---@type integer?, integer?
  local row = 1
  while row <= #lines do
    local key, value = M.parse_option(lines[row])
    if key and value then
      local delimiter = value:match('\\multiline:%s*(.+)')
      if delimiter then
        local end_row = find_delimiter(lines, row + 1, delimiter)
        if key == 'mapdata' then
          first_row, delimiter_row = row + 1, end_row
        end
        row = end_row or #lines
      else
        numbers[key] = tonumber(value:match('%d+'))
      end
    end
    row = row + 1
  end
  if not first_row then
    return nil
  end

  -- Without a delimiter, the lines past `mapHeight` are the mistyped delimiter and the options after it.
  local end_row = delimiter_row or math.min(first_row + (numbers.mapheight or #lines), #lines + 1)
  local common_length = find_common_length(lines, first_row, end_row - 1)
  return {
    first_row = first_row,
    last_row = end_row - 1,
    width = numbers.mapwidth or common_length,
    common_length = common_length,
  }
end

--- Returns whether the lines from `first_row` to `last_row` are all rows of `grid`.
---@param grid maplint.Grid
---@param first_row integer
---@param last_row integer
---@return boolean
function M.contains_rows(grid, first_row, last_row)
  return grid.first_row <= first_row and last_row <= grid.last_row
end

return M
