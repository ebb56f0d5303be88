vim.cmd('runtime! ftplugin/xml.vim')
-- The `b:undo_ftplugin` of the XML ftplugin restores this option.
vim.bo.formatexpr = require('maplint.format').FORMATEXPR
