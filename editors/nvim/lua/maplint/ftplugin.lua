local M = {}

--- Sets `options` for the current buffer, and sets `b:undo_ftplugin` to restore them.
---@param options table<string, string|boolean>
function M.set_options(options)
  if vim.b.did_ftplugin then
    return
  end
  vim.b.did_ftplugin = true
  for name, value in pairs(options) do
    vim.opt_local[name] = value
  end
  vim.b.undo_ftplugin = ('setlocal %s<'):format(table.concat(vim.tbl_keys(options), '< '))
end

return M
