if vim.g.loaded_maplint then
  return
end
vim.g.loaded_maplint = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('maplint needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

vim.filetype.add({
  extension = { xp = 'xpilot', xp2 = 'xp2', level = 'bitfighter' },
  -- Unlike an extension, a pattern that returns nil falls back to Neovim's rule for unrelated .map files.
  pattern = {
    ['.*%.map'] = function(_, buffer)
      return require('maplint.filetype').detect_filetype(buffer)
    end,
  },
})

local group = vim.api.nvim_create_augroup('maplint', {})

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = { 'xpilot', 'bitfighter', 'xp2' },
  desc = 'Prepare a map for the maplint server',
  callback = function(event)
    require('maplint.server').warn_if_missing()
    require('maplint.sync').initialize_version(event.buf)
  end,
})

-- This defines a FileType autocommand too, which must run after `initialize_version`.
vim.lsp.enable('maplint')

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'map',
  desc = 'Attach maplint to a blank .map file',
  callback = function(event)
    require('maplint.filetype').attach_if_blank(event.buf)
  end,
})

vim.api.nvim_create_autocmd({ 'TextChanged', 'TextChangedI', 'InsertLeave', 'BufWritePost' }, {
  group = group,
  pattern = '*.map',
  desc = 'Set the filetype of a .map file once it sets an XPilot option',
  callback = function(event)
    require('maplint.filetype').update_filetype(event.buf)
  end,
  nested = true,
})

vim.api.nvim_create_autocmd('LspNotify', {
  group = group,
  desc = 'Send maplint a positive version for a document that was opened at version 0',
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'maplint' and event.data.method == 'textDocument/didOpen' then
      require('maplint.sync').replace_zero_versions(client)
    end
  end,
})

vim.api.nvim_create_autocmd('FileChangedShellPost', {
  group = group,
  desc = 'Send maplint a new version for a reloaded document, which Neovim reopens at its old version',
  callback = function(event)
    require('maplint.sync').resend_text(event.buf)
  end,
})

vim.api.nvim_create_autocmd('OptionSet', {
  group = group,
  pattern = { 'fileformat', 'endofline' },
  desc = 'Send maplint the text with its new line endings',
  callback = function()
    require('maplint.sync').resend_text(vim.api.nvim_get_current_buf())
  end,
})

vim.api.nvim_create_autocmd('BufWritePre', {
  group = group,
  desc = "Cancel a write that would lose a character of a map to its 'fileencoding'",
  pattern = { '*.xp', '*.xp2', '*.map', '*.level' },
  command = "if &filetype !=# 'map' | call maplint#check_encoding() | endif",
})

vim.api.nvim_create_user_command('MaplintPreview', function(command)
  require('maplint.preview').open_preview({ open_browser = not command.bang })
end, { bang = true, desc = 'Open a live preview of the current map in a browser' })
