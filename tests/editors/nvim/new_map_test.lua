local Child = require('child')
local harness = require('harness')

local function edit_new_file(name)
  harness.edit_file(vim.fs.joinpath(harness.create_temp_directory(), name))
end

for name, text in pairs({
  ['a.xp'] = { 'mapWidth   :3', 'mapData: \\multiline: END', 'x x', 'x_x', 'END' },
  ['a.level'] = { 'GameType   10 8', 'Team Blue 0 0 1', 'Spawn 0 0 0' },
  ['a.xp2'] = { '<XPilotMap>', '<Base   x="1" y="1"/>', '</XPilotMap>' },
}) do
  harness.run_test(name .. ': gq formats the whole map as maplint does, and never reflows part of it', function()
    edit_new_file(name)
    vim.fn.setline(1, text)
    vim.cmd('silent write')
    harness.wait_for_client()
    vim.cmd('normal! 2GgqG')
    harness.assert_equal(vim.fn.getline(1, '$'), text)

    vim.cmd('normal! gggqG')
    assert(vim.bo.modified, 'nothing was formatted')
    local path = vim.api.nvim_buf_get_name(0)
    harness.run_command({ 'maplint', 'format', path })
    harness.assert_equal(harness.get_buffer_text(0) .. '\n', harness.read_file(path))
  end)
end

harness.run_test("gq wraps a level's comment", function()
  edit_new_file('a.level')
  vim.fn.setline(1, { '# one', '# two', 'GameType 10 8' })
  vim.cmd('normal! gqj')
  harness.assert_equal(harness.get_buffer_text(0), '# one two\nGameType 10 8')
end)

harness.run_test('accepting the only completion writes its placeholders and nothing else', function()
  local path = harness.create_temp_directory() .. '/a.xp'
  vim.fn.writefile({ 'mapName: a long line above' }, path)
  local child = Child.start(path)
  child:wait_for_client()
  child:type_keys('omapData<C-x><C-o>')
  child:wait_until('pumvisible()')
  child:type_keys('<C-y>')
  child:wait_until('line("$") == 5')
  local lines = vim.list_slice(child:get_lines(), 2)
  harness.assert_equal(lines, { 'mapData: \\multiline: EndOfMapdata', '', 'EndOfMapdata', '' })
end)

harness.run_test('a new .map becomes an XPilot map once it sets an option', function()
  edit_new_file('a.map')
  vim.cmd('normal! iMAP')
  harness.assert_equal(vim.bo.filetype, 'map')
  vim.cmd('normal! ccmapWidth: 40')
  harness.assert_equal(vim.bo.filetype, 'xpilot')
  harness.wait_for_client()
end)

for name, text in pairs({ empty = '', ['comment-only'] = '# A comment\n' }) do
  harness.run_test(name .. ' .map: options are completed, and the first one sets the filetype', function()
    local child = Child.start(harness.create_file('a.map', text))
    child:wait_for_client()
    child:type_keys('omapWid<C-x><C-o>')
    child:wait_until('pumvisible()')
    child:type_keys('<C-y>')
    child:wait_until('&filetype == "xpilot"')
    harness.assert_contains(child:evaluate('getline(".")'), 'mapWidth:')
    harness.assert_equal(child:evaluate('luaeval("#vim.lsp.get_clients()")'), 1)
  end)
end

for name, mode in pairs({ ['a.xp'] = 'race', ['a.xp2'] = 'team', ['a.level'] = 'ctf' }) do
  harness.run_test(name .. ': a code action fills an empty buffer with a clean map', function()
    edit_new_file(name)
    harness.wait_for_client()
    vim.lsp.buf.code_action({
      apply = true,
      filter = function(action)
        return action.title == 'Start a map: ' .. mode
      end,
    })
    harness.wait_until('the map', function()
      return vim.fn.line('$') > 5
    end)
    vim.cmd('silent write')
    harness.run_command({ 'maplint', 'check', '--fail-on', 'info', vim.api.nvim_buf_get_name(0) })
  end)
end

harness.exit_with_status()
