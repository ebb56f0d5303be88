local harness = require('harness')

local function get_syntax_group(text)
  harness.move_cursor_to(text)
  return vim.fn.synIDattr(vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), 1), 'name')
end

harness.run_test('an unrelated .map keeps the filetype that Neovim gives it', function()
  harness.open_fixture('linker.map')
  harness.assert_equal(vim.bo.filetype, 'map')
end)

harness.run_test('a .map is detected regardless of case and spaces in its options', function()
  local path = harness.create_temp_directory() .. '/old.map'
  vim.fn.writefile({ '# An old map', '  Map Width : 10' }, path)
  harness.edit_file(path)
  harness.assert_equal(vim.bo.filetype, 'xpilot')
end)

for file, comment in pairs({ ['utf8.xp'] = '# %s', ['utf8.level'] = '# %s', ['utf8.xp2'] = '<!-- %s -->' }) do
  harness.run_test(file .. ': gcc writes a comment that the game accepts', function()
    harness.open_fixture(file)
    local line = vim.fn.getline(1)
    vim.cmd.normal('gcc')
    harness.assert_equal(vim.fn.getline(1), comment:format(line))
  end)
end

harness.run_test('a new row gets no tab, indent or comment leader', function()
  harness.open_fixture('utf8.xp')
  vim.fn.setline(8, '  #  x')
  vim.cmd('normal! 8Go\tx')
  harness.assert_equal(vim.fn.getline(9), '        x')
end)

harness.run_test('each kind of block has a distinct color, and `#` in a grid is not a comment', function()
  harness.open_fixture('utf8.xp')
  vim.fn.setline(10, 'x  *')
  local colors = {}
  local groups = { xxx = 'Wall', bb = 'Decoration', ['#'] = 'Supply', ['r  '] = 'Cannon', _ = 'Base', ['*'] = 'Goal' }
  for text, group in pairs(groups) do
    harness.assert_equal(get_syntax_group(text), 'xpilot' .. group)
    colors[vim.api.nvim_get_hl(0, { name = 'xpilot' .. group, link = false }).fg or 'plain'] = true
  end
  harness.assert_equal(vim.tbl_count(colors), vim.tbl_count(groups))
  harness.assert_equal(get_syntax_group('yes'), 'xpilotBoolean')
  harness.assert_equal(get_syntax_group('12'), 'xpilotNumber')
end)

harness.run_test('a level has comments only where the game does', function()
  harness.open_fixture('utf8.level')
  vim.fn.append('$', { '# real', '#fake', 'Spawn 0 1 2 # trailing' })
  harness.assert_equal(get_syntax_group('real'), 'bitfighterComment')
  harness.assert_equal(get_syntax_group('fake'), '')
  harness.assert_equal(get_syntax_group('trailing'), '')
  harness.assert_equal(get_syntax_group('-900'), 'bitfighterNumber')
end)

harness.run_test('the help tags are up to date', function()
  local directory = harness.create_temp_directory()
  assert(vim.uv.fs_copyfile(harness.REPOSITORY_ROOT .. '/editors/nvim/doc/maplint.txt', directory .. '/maplint.txt'))
  vim.cmd.helptags(directory)
  harness.assert_equal(
    harness.read_file(harness.REPOSITORY_ROOT .. '/editors/nvim/doc/tags'),
    harness.read_file(directory .. '/tags')
  )
end)

harness.exit_with_status()
