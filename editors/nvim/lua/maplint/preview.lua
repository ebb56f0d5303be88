local positions = require('maplint.positions')
local server = require('maplint.server')

local M = {}

---@param message string
local function notify_error(message)
  vim.notify('maplint: ' .. message, vim.log.levels.ERROR)
end

---@param buffer integer
local function send_cursor(buffer)
  local client = server.get_client(buffer)
  if client and buffer == vim.api.nvim_get_current_buf() then
    local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
    ---@diagnostic disable-next-line: param-type-mismatch -- Neovim's type lists only the standard methods.
    client:notify('maplint/cursor', positions.convert_params(params, client, buffer))
  end
end

---@param buffer integer
local function track_cursor(buffer)
  vim.api.nvim_create_autocmd({ 'CursorMoved', 'CursorMovedI' }, {
    group = vim.api.nvim_create_augroup('maplint.preview.' .. buffer, {}),
    buffer = buffer,
    desc = 'Highlight the object at the cursor in the preview',
    callback = function()
      send_cursor(buffer)
    end,
  })
  send_cursor(buffer)
end

--- Starts the live preview of the current buffer and shows its URL.
---@param options { open_browser: boolean }
function M.open_preview(options)
  local buffer = vim.api.nvim_get_current_buf()
  local client = server.get_client(buffer)
  if not client then
    return vim.notify(server.NOT_ATTACHED_MESSAGE, vim.log.levels.ERROR)
  end

  ---@param response_error? lsp.ResponseError
  ---@param preview { url: string }
  local function handle_response(response_error, preview)
    if response_error then
      return notify_error(response_error.message)
    end
    if vim.api.nvim_buf_is_valid(buffer) then
      track_cursor(buffer)
    end
    vim.notify('maplint: the preview is at ' .. preview.url)
    if options.open_browser then
      local _, open_error = vim.ui.open(preview.url)
      if open_error then
        notify_error(open_error)
      end
    end
  end

  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  ---@diagnostic disable-next-line: param-type-mismatch -- Neovim's type lists only the standard methods.
  client:request('maplint/preview', params, handle_response, buffer)
end

return M
