local server = require('maplint.server')

local M = {}

--- The value of 'formatexpr'. The internal formatter would reflow a grid or a level's statements as prose.
M.FORMATEXPR = "v:lua.require'maplint.format'.format_lines()"

local HANDLED, USE_INTERNAL_FORMATTER = 0, 1

---@param first_row integer
---@param last_row integer
---@return boolean
local function is_level_comment(first_row, last_row)
  return vim.bo.filetype == 'bitfighter'
    and vim.iter(vim.api.nvim_buf_get_lines(0, first_row - 1, last_row, false)):all(function(line)
      return line:find('^%s*#%s') ~= nil
    end)
end

--- Formats the lines given by `v:lnum` and `v:count`.
---@return integer
function M.format_lines()
  local first_row, last_row = vim.v.lnum, vim.v.lnum + vim.v.count - 1
  -- Typing past 'textwidth' also evaluates 'formatexpr'; 'formatoptions' controls that case.
  if vim.fn.mode():find('^[iR]') or is_level_comment(first_row, last_row) then
    return USE_INTERNAL_FORMATTER
  end
  if first_row > 1 or last_row < vim.fn.line('$') then
    vim.notify('maplint: only a whole map can be formatted. Use gggqG', vim.log.levels.WARN)
  elseif server.get_client(vim.api.nvim_get_current_buf()) then
    vim.lsp.buf.format({ name = 'maplint' })
  else
    vim.notify(server.NOT_ATTACHED_MESSAGE, vim.log.levels.ERROR)
  end
  return HANDLED
end

return M
