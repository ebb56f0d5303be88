-- Plugin managers load only the root of a repository. The Neovim plugin is in editors/nvim.
local plugin_directory = vim.fn.expand('<sfile>:p:h:h') .. '/editors/nvim'
vim.opt.runtimepath:prepend(plugin_directory)
dofile(plugin_directory .. '/plugin/maplint.lua')
