-- The commands that the server attaches to code actions and completions, and that only the editor can execute.
local sync = require('maplint.sync')

--- Returns the buffer whose URI is the first argument of `command`.
---@param command lsp.Command
---@return integer
local function get_buffer(command)
  return vim.uri_to_bufnr(command.arguments[1] --[[@as string]])
end

--- Converts every line ending to LF. A text edit cannot, because 'fileformat' determines them.
---@param command lsp.Command with the arguments `[uri, "lf"]`
local function set_line_endings(command)
  local buffer = get_buffer(command)
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
  if #lines <= 2 and lines[1]:find('\r[^\r]') then
    -- The lines end in CR alone, which Neovim does not split at.
    local text = table.concat(lines, '\n'):gsub('\r\n?', '\n'):gsub('\n$', '')
    vim.api.nvim_buf_set_lines(buffer, 0, -1, true, vim.split(text, '\n'))
  else
    -- With mixed line endings, Neovim keeps the CR of each CRLF in the line.
    for row, line in ipairs(lines) do
      local index = line:sub(-1) == '\r' and line:find('\r+$')
      if index then
        vim.api.nvim_buf_set_text(buffer, row - 1, index - 1, row - 1, #line, {})
      end
    end
  end
  if vim.endswith(lines[#lines], '\r') then
    vim.bo[buffer].endofline = true
  end
  vim.bo[buffer].fileformat = 'unix'
  sync.resend_text(buffer)
end

---@param command lsp.Command with the arguments `[uri, "utf-8"]`
local function set_encoding(command)
  local buffer = get_buffer(command)
  vim.bo[buffer].bomb = false
  vim.bo[buffer].fileencoding = command.arguments[2] --[[@as string]]
end

local function show_signature_help()
  -- The snippet's first placeholder is selected by keys that are still in the typeahead buffer.
  vim.api.nvim_create_autocmd('SafeState', {
    once = true,
    desc = 'Open signature help for a snippet',
    callback = function()
      vim.lsp.buf.signature_help({ silent = true, focusable = false })
    end,
  })
end

---@type table<string, fun(command: lsp.Command)>
return {
  ['maplint.setLineEndings'] = set_line_endings,
  ['maplint.setEncoding'] = set_encoding,
  ['editor.action.triggerParameterHints'] = show_signature_help,
}
