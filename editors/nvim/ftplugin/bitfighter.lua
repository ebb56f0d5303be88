require('maplint.ftplugin').set_options({
  -- The space is required: the game parses `#word` as a keyword.
  commentstring = '# %s',
  comments = 'b:#',
  -- A statement cannot span lines, so only comments wrap.
  formatoptions = 'cqj',
  formatexpr = require('maplint.format').FORMATEXPR,
  fixendofline = false,
})
