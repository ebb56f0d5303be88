-- Distinguishes XPilot maps from other files named `*.map`.
local grids = require('maplint.grid')
local server = require('maplint.server')

local M = {}

local MAP_OPTIONS = { mapdata = true, mapwidth = true, mapheight = true, mapname = true, mapauthor = true }

--- Covers every option before a grid, and bounds the time spent on a large linker map.
local MAX_SCANNED_LINE_COUNT = 2000

--- What Neovim assigns to a `.map` file. Any other filetype was chosen by the user.
local DEFAULT_FILETYPES = { '', 'map' }

---@param buffer integer
---@return string[]
local function get_scanned_lines(buffer)
  return vim.api.nvim_buf_get_lines(buffer, 0, MAX_SCANNED_LINE_COUNT, false)
end

--- Returns `xpilot` if `buffer` sets one of `MAP_OPTIONS`.
---@param buffer? integer
---@return string? filetype
function M.detect_filetype(buffer)
  if not buffer or not vim.api.nvim_buf_is_valid(buffer) then
    return nil
  end
  for _, line in ipairs(get_scanned_lines(buffer)) do
    if MAP_OPTIONS[grids.parse_option(line)] then
      return 'xpilot'
    end
  end
  return nil
end

--- Sets the filetype of `buffer` if it has become an XPilot map since it was opened.
---@param buffer integer
function M.update_filetype(buffer)
  if vim.list_contains(DEFAULT_FILETYPES, vim.bo[buffer].filetype) and M.detect_filetype(buffer) then
    vim.bo[buffer].filetype = 'xpilot'
  end
end

--- Attaches the server if `buffer` is a `.map` file with only blank lines and comments, to complete its first option.
---@param buffer integer
function M.attach_if_blank(buffer)
  if vim.bo[buffer].buftype ~= '' or not vim.endswith(vim.api.nvim_buf_get_name(buffer), '.map') then
    return
  end
  local has_content = vim.iter(get_scanned_lines(buffer)):any(function(line)
    return line:find('^%s*[^#%s]') ~= nil
  end)
  if not has_content then
    server.attach_buffer(buffer)
  end
end

return M
