-- Keeps the server's copy of a document and its version current where Neovim does not.
local server = require('maplint.server')

local M = {}

local LINE_ENDINGS = { unix = '\n', dos = '\r\n', mac = '\r' }

--- Gives `buffer` a positive version before it is opened on the server.
---
--- Neovim opens a document at version 0, and applies an edit for version 0 even if the buffer has changed since.
---@param buffer integer
function M.initialize_version(buffer)
  if vim.lsp.util.buf_versions[buffer] == 0 then
    vim.lsp.util.buf_versions[buffer] = vim.b[buffer].changedtick
  end
end

--- Sends the full text of `buffer`, with the line endings that it would be saved with.
---@param buffer integer
function M.resend_text(buffer)
  local client = server.get_client(buffer)
  if not client then
    return
  end
  local version = vim.b[buffer].changedtick
  local line_ending = LINE_ENDINGS[vim.bo[buffer].fileformat]
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), line_ending)
  vim.lsp.util.buf_versions[buffer] = version
  client:notify('textDocument/didChange', {
    textDocument = { uri = vim.uri_from_bufnr(buffer), version = version },
    contentChanges = { { text = vim.bo[buffer].endofline and text .. line_ending or text } },
  })
end

--- Gives a positive version to each document of `client` that was opened at version 0, as after `:saveas`.
---@param client vim.lsp.Client
function M.replace_zero_versions(client)
  for buffer in pairs(client.attached_buffers) do
    if vim.api.nvim_buf_is_loaded(buffer) and vim.lsp.util.buf_versions[buffer] == 0 then
      M.resend_text(buffer)
    end
  end
end

return M
