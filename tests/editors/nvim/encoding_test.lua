local harness = require('harness')

harness.run_test('a character that Latin-1 lacks fails the write, and loses nothing', function()
  local path = harness.open_fixture('latin1.level')
  local original = harness.read_file(path)
  vim.fn.append('$', '# Łukasz')
  local is_written, message = pcall(vim.cmd, 'silent write')
  harness.assert_equal(is_written, false)
  harness.assert_contains(message, 'Latin-1 has no `Ł`')
  harness.assert_equal(harness.read_file(path), original)
  harness.assert_equal(vim.bo.modified, true)

  vim.cmd('set fileencoding=utf-8 | silent write')
  harness.assert_equal(harness.read_file(path), vim.iconv(original, 'latin1', 'utf-8') .. '# Łukasz\n')
end)

local UTF8_MAP = harness.read_file(harness.REPOSITORY_ROOT .. '/fixtures/editors/utf8.xp2'):gsub('地図', '')

for rule, text in pairs({
  ['misplaced-root'] = '\239\187\191' .. UTF8_MAP,
  ['file-encoding'] = vim.iconv(UTF8_MAP, 'utf-8', 'latin1'),
}) do
  harness.run_test(rule .. ' is reported for the saved bytes of a .xp2, and its code action converts them', function()
    local path = harness.create_file('a.xp2', text)
    harness.edit_file(path)
    harness.move_cursor_to_diagnostic(rule)
    harness.request_code_action(rule == 'file-encoding' and 'UTF-8' or 'Remove what comes before')()
    harness.wait_until('the conversion', function()
      return vim.bo.modified
    end)
    vim.cmd('silent write')
    harness.assert_equal(harness.read_file(path), UTF8_MAP)
    harness.wait_until_cleared(rule)
  end)
end

local LF_MAP = harness.read_file(harness.REPOSITORY_ROOT .. '/fixtures/editors/utf8.xp')

for name, text in pairs({
  CRLF = LF_MAP:gsub('\n', '\r\n'),
  mixed = LF_MAP:gsub('\n', '\r\n', 9),
  CR = (LF_MAP:gsub('\n', '\r')),
}) do
  harness.run_test('the code action converts ' .. name .. ' line endings', function()
    local path = harness.create_file('a.xp', text)
    harness.edit_file(path)
    harness.move_cursor_to_diagnostic('line-ending')
    harness.request_code_action('to LF')()
    harness.wait_until_cleared('line-ending')
    vim.cmd('silent write')
    harness.assert_equal(harness.read_file(path), LF_MAP)
  end)
end

harness.run_test("the line ending diagnostic follows 'fileformat'", function()
  harness.edit_file(harness.create_file('a.xp', (LF_MAP:gsub('\n', '\r\n'))))
  harness.move_cursor_to_diagnostic('line-ending')
  vim.cmd('set fileformat=unix')
  harness.wait_until_cleared('line-ending')
  vim.cmd('set fileformat=dos')
  harness.move_cursor_to_diagnostic('line-ending')
end)

harness.exit_with_status()
