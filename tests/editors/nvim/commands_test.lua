-- Executes the client commands directly. The tests of the code actions and completions that carry them are separate.
local Child = require('child')
local harness = require('harness')

local XP2_MAP = harness.read_file(harness.REPOSITORY_ROOT .. '/fixtures/editors/utf8.xp2'):gsub('地図', '')

harness.run_test('the client announces its commands and versioned edits', function()
  harness.open_fixture('utf8.level')
  local capabilities = harness.wait_for_client().capabilities
  harness.assert_equal(
    vim.fn.sort(capabilities.experimental.commands.commands),
    { 'editor.action.triggerParameterHints', 'maplint.setEncoding', 'maplint.setLineEndings' }
  )
  harness.assert_equal(capabilities.workspace.workspaceEdit.documentChanges, true)
end)

for _, case in ipairs({
  { 'CRLF', 'a.xp', 'a: 1\r\nb: 2\r\n', 'maplint.setLineEndings', 'lf', 'a: 1\nb: 2\n' },
  { 'mixed endings', 'a.xp', 'a: 1\r\r\nb:\r2\nc: 3\r', 'maplint.setLineEndings', 'lf', 'a: 1\nb:\r2\nc: 3\n' },
  { 'CR', 'a.xp', 'a: 1\r\rb: 2\r', 'maplint.setLineEndings', 'lf', 'a: 1\n\nb: 2\n' },
  { 'a BOM', 'a.xp2', '\239\187\191' .. XP2_MAP, 'maplint.setEncoding', 'utf-8', XP2_MAP },
  { 'Latin-1', 'a.xp2', vim.iconv(XP2_MAP, 'utf-8', 'latin1'), 'maplint.setEncoding', 'utf-8', XP2_MAP },
}) do
  local description, file_name, text, command, argument, expected = unpack(case)
  harness.run_test(('%s converts a file with %s'):format(command, description), function()
    local path = harness.create_file(file_name, text)
    harness.edit_file(path)
    harness.wait_for_client():exec_cmd({ command = command, arguments = { vim.uri_from_bufnr(0), argument } })
    vim.cmd('silent update')
    harness.assert_equal(harness.read_file(path), expected)
  end)
end

harness.run_test('editor.action.triggerParameterHints opens signature help and keeps the placeholder', function()
  local child = Child.start(harness.create_file('a.level', 'GameType 10 8\nTeam Blue 0 0 1\n'))
  child:wait_for_client()
  child:type_keys('Go')
  child:request(
    'nvim_exec_lua',
    [[vim.snippet.expand('Spawn ${1:team} ${2:x} ${3:y}')
      vim.lsp.get_clients()[1]:exec_cmd({ command = 'editor.action.triggerParameterHints' })]],
    {}
  )
  child:wait_until('exists("b:lsp_floating_preview") && mode() ==# "s"')
  harness.assert_contains(child:evaluate('getbufline(winbufnr(b:lsp_floating_preview), 1, "$")->join()'), 'Spawn')
  child:type_keys('0')
  harness.assert_equal(child:get_lines()[3], 'Spawn 0 x y')
end)

harness.exit_with_status()
