require('maplint.ftplugin').set_options({
  commentstring = '# %s',
  -- In a grid, `#` is a fuel station and a space is a block: nothing may continue, indent or wrap a row.
  comments = '',
  formatoptions = '',
  autoindent = false,
  smartindent = false,
  wrap = false,
  expandtab = true,
  formatexpr = require('maplint.format').FORMATEXPR,
  fixendofline = false,
})

require('maplint.overtype').attach_buffer(vim.api.nvim_get_current_buf())
