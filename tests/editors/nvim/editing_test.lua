local harness = require('harness')

for _, case in ipairs(vim.json.decode(harness.read_file(harness.REPOSITORY_ROOT .. '/tests/editors/typos.json'))) do
  harness.run_test(case.file .. ': a fix changes the typo and no other byte', function()
    local path = harness.open_fixture(case.file)
    local expected = harness.read_file(path):gsub(case.typo, case.correction)
    harness.assert_equal(vim.bo.filetype, case.language)
    harness.move_cursor_to(case.typo)
    harness.wait_until('the finding', harness.get_diagnostic_at_cursor)

    harness.request_code_action(case.correction)()
    harness.wait_until('the fix', function()
      return vim.bo.modified
    end)
    vim.cmd('silent write')
    harness.assert_equal(harness.read_file(path), expected)
    harness.wait_until('the finding to be cleared', function()
      return not harness.get_diagnostic_at_cursor()
    end)
  end)
end

harness.run_test('hover names a block', function()
  harness.open_fixture('latin1.xp')
  harness.wait_for_client()
  harness.move_cursor_to('#')
  vim.lsp.buf.hover()
  local window = harness.wait_until('the hover', function()
    return vim.b.lsp_floating_preview
  end)
  harness.assert_contains(harness.get_buffer_text(vim.api.nvim_win_get_buf(window)), 'Fuel station')
end)

harness.run_test('a change to maplint.toml applies without a restart', function()
  local path = harness.open_fixture('utf8.level')
  local map = vim.api.nvim_get_current_buf()
  harness.move_cursor_to('RepairItme')
  local rule = harness.wait_until('the finding', harness.get_diagnostic_at_cursor).code
  vim.cmd.split()
  harness.edit_file(vim.fs.dirname(path) .. '/maplint.toml')
  vim.api.nvim_buf_set_lines(0, 0, -1, false, { '[rules]', rule .. ' = "off"' })
  vim.cmd('silent write | close')
  harness.assert_equal(vim.api.nvim_get_current_buf(), map)
  harness.wait_until('the finding to be cleared', function()
    return not harness.get_diagnostic_at_cursor()
  end)
end)

harness.run_test('checkhealth finds the executable and the open map', function()
  harness.open_fixture('utf8.level')
  harness.wait_for_client()
  local report = harness.run_health_check()
  harness.assert_contains(report, vim.trim(harness.run_command({ 'maplint', '--version' })))
  harness.assert_contains(report, 'utf8.level: the server is attached')
  assert(not report:find('ERROR') and not report:find('WARNING'), report)
end)

harness.run_test(
  'checkhealth warns of an .editorconfig that trims a grid, and the recommendation in the help fixes it',
  function()
    local path = harness.copy_fixture('latin1.xp')
    local original = harness.read_file(path)
    local editorconfig = vim.fs.dirname(path) .. '/.editorconfig'
    vim.fn.writefile({ '[*]', 'trim_trailing_whitespace = true', 'charset = utf-8' }, editorconfig)
    harness.edit_file(path)
    harness.assert_contains(harness.run_health_check(), '.editorconfig trims')

    local recommendation =
      harness.read_file(harness.REPOSITORY_ROOT .. '/editors/nvim/doc/maplint.txt'):match('>ini\n(.-)\n<')
    vim.fn.writefile(vim.tbl_map(vim.trim, vim.split(recommendation, '\n')), editorconfig, 'a')
    vim.cmd('silent %bwipeout!')
    harness.edit_file(path)
    vim.cmd('silent write')
    harness.assert_equal(harness.read_file(path), original)
  end
)

harness.exit_with_status()
