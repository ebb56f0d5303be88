local commands = require('maplint.commands')
local positions = require('maplint.positions')

---@type vim.lsp.Config
return {
  cmd = { 'maplint', 'server' },
  filetypes = { 'xpilot', 'bitfighter', 'xp2' },
  root_markers = { 'maplint.toml', '.git' },
  commands = commands,
  capabilities = {
    -- Only `documentChanges` carry the version by which Neovim rejects a stale edit.
    workspace = { workspaceEdit = { documentChanges = true } },
    experimental = { commands = { commands = vim.tbl_keys(commands) } },
  },
  -- Neovim's incremental changes do not count a CR within a line as a line break, but the protocol does.
  flags = { allow_incremental_sync = false },
  before_init = function(params)
    -- Neovim 0.11 pulls diagnostics but has no `workspace/diagnostic/refresh`, so the server must push them.
    if not vim.tbl_get(params.capabilities, 'workspace', 'diagnostics', 'refreshSupport') then
      params.capabilities.textDocument.diagnostic = nil
    end
  end,
  on_init = positions.wrap_requests,
  handlers = {
    ['textDocument/publishDiagnostics'] = positions.handle_server_message,
    ['window/showDocument'] = positions.handle_server_message,
  },
  on_attach = function(client, buffer)
    -- Without this, Neovim 0.11 inserts a completion's label and does not expand its snippet.
    vim.lsp.completion.enable(true, client.id, buffer)
    -- Without `menuone`, a single match opens no menu, so CTRL-Y copies a character from the line above.
    vim.api.nvim_buf_call(buffer, function()
      local options = vim.o.completeopt
      if not options:find('menuone') then
        vim.bo.completeopt = options == '' and 'menuone' or options .. ',menuone'
      end
    end)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
}
