local harness = require('harness')

local LEVEL = { 'GameType 10 8', 'Team Blue 0 0 1', 'Spawn 0 0 0', 'RepairItme 1 1' }

local function open_level(text)
  local path = harness.create_file('a.level', text)
  harness.edit_file(path)
  harness.wait_for_client()
  return path
end

local function wait_for_typo()
  harness.move_cursor_to('RepairItme')
  return harness.wait_until('the typo diagnostic', harness.get_diagnostic_at_cursor)
end

local function wait_for_responses()
  local client = harness.wait_for_client()
  harness.wait_until('pending requests', function()
    return vim.tbl_isempty(client.requests)
  end)
end

for name, case in pairs({
  ['an unchanged buffer'] = {},
  ['a changed buffer'] = {
    before = function()
      vim.fn.append('$', '# comment')
    end,
  },
  ['a renamed buffer'] = {
    before = function(path)
      vim.cmd('silent saveas ' .. vim.fn.fnameescape(vim.fs.dirname(path) .. '/b.level'))
      harness.wait_until('a positive version', function()
        return vim.lsp.util.buf_versions[vim.api.nvim_get_current_buf()] > 0
      end)
    end,
  },
  ['a buffer that is then reread'] = {
    change = function(path)
      harness.write_file(path, '# first\n' .. harness.read_file(path))
      vim.cmd('silent edit!')
    end,
  },
  ['a buffer that is then reloaded'] = {
    change = function(path)
      harness.write_file(path, '# first\n' .. harness.read_file(path))
      vim.cmd('silent checktime ' .. vim.api.nvim_get_current_buf())
      harness.wait_until('the diagnostic to move', function()
        return #vim.diagnostic.get(0, { lnum = #LEVEL }) > 0
      end)
    end,
  },
}) do
  harness.run_test('a stale code action for ' .. name .. ' is rejected', function()
    local path = open_level(table.concat(LEVEL, '\n') .. '\n')
    if case.before then
      case.before(path)
    end
    wait_for_typo()
    local apply_action = harness.request_code_action('RepairItem')
    if case.change then
      case.change(path)
    else
      vim.fn.append(0, '# first')
    end
    local expected = harness.get_buffer_text(0)
    apply_action()
    wait_for_responses()
    harness.assert_equal(harness.get_buffer_text(0), expected)
  end)
end

harness.run_test('a code action after a save is applied', function()
  open_level(table.concat(LEVEL, '\n') .. '\n')
  wait_for_typo()
  local apply_action = harness.request_code_action('RepairItem')
  vim.cmd('silent write | set filetype=bitfighter')
  apply_action()
  wait_for_responses()
  harness.assert_equal(vim.fn.getline(4), 'RepairItem 1 1')
end)

for name, keys in pairs({ ['with'] = '0', ['after deleting'] = 'gg0f\rx' }) do
  harness.run_test('positions are right ' .. name .. ' a CR within a line', function()
    open_level('GameType 10\r 8\nTeam Blue 0 0 1\nSpawn 0 0 0\nRepairItme 1 1\nRepairItem 2 2\n')
    vim.cmd('normal! ' .. keys)
    local expected = harness.get_buffer_text(0):gsub('RepairItme', 'RepairItem')
    wait_for_typo()
    harness.request_code_action('RepairItem')()
    wait_for_responses()
    harness.assert_equal(harness.get_buffer_text(0), expected)
  end)
end

harness.run_test('a diagnostic after a CR that ends the file is on the last line', function()
  local text = harness.read_file(harness.REPOSITORY_ROOT .. '/fixtures/editors/utf8.xp') .. '\r'
  harness.edit_file(harness.create_file('a.xp', text))
  harness.move_cursor_to_diagnostic('missing-final-newline')
  harness.assert_equal(vim.diagnostic.get(0, { lnum = vim.fn.line('$') - 1 })[1].code, 'missing-final-newline')
end)

harness.run_test('semantic tokens after a CR within a line are on their text', function()
  open_level('GameType 10\r 8\nTeam Blue 0 0 1\n')
  local token = harness.wait_until('a token', function()
    return (vim.lsp.semantic_tokens.get_at_pos(0, 1, 0) or {})[1]
  end)
  harness.assert_equal({ token.line, token.start_col, token.end_col }, { 1, 0, #'Team' })
end)

harness.exit_with_status()
