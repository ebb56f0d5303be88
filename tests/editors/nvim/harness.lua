-- Each *_test.lua runs in a separate Neovim process, with `nvim -l`, and ends with `harness.exit_with_status()`.
local harness = {}

--- Only a failing test waits this long, so it is long enough for a loaded machine.
local TIMEOUT_MS = tonumber(vim.env.MAPLINT_TEST_TIMEOUT_MS or 180000)

harness.REPOSITORY_ROOT = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h')
harness.notifications = {}
--- Functions to call when the current test ends.
harness.cleanups = {}

vim.notify = function(message)
  table.insert(harness.notifications, message)
end

local failure_count = 0

function harness.run_test(name, body)
  vim.v.errmsg = ''
  local passed, traceback = xpcall(function()
    body()
    -- An error in a callback is only printed.
    harness.assert_equal(vim.v.errmsg, '')
  end, debug.traceback)
  io.write(passed and ('ok - %s\n'):format(name) or ('not ok - %s\n%s\n'):format(name, traceback))
  failure_count = failure_count + (passed and 0 or 1)
  vim.cmd('silent %bwipeout!')
  while #harness.cleanups > 0 do
    table.remove(harness.cleanups)()
  end
end

function harness.exit_with_status()
  vim.cmd.cquit({ count = math.min(failure_count, 1) })
end

function harness.assert_equal(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

function harness.assert_contains(text, substring)
  if not text:find(substring, 1, true) then
    error(('expected %q in:\n%s'):format(substring, text), 2)
  end
end

--- Waits until `predicate` returns a truthy value, and returns that value.
function harness.wait_until(description, predicate)
  local result
  local function poll()
    result = predicate()
    return result and true or false
  end
  assert(vim.wait(TIMEOUT_MS, poll, 20), 'timed out waiting for ' .. description)
  return result
end

function harness.run_command(command, options)
  local result = vim.system(command, options):wait(TIMEOUT_MS)
  assert(result.code == 0, vim.inspect(result))
  return result.stdout
end

function harness.read_file(path)
  local file = assert(io.open(path, 'rb'))
  local bytes = file:read('*a')
  file:close()
  return bytes
end

function harness.write_file(path, bytes)
  local file = assert(io.open(path, 'wb'))
  file:write(bytes)
  file:close()
end

function harness.create_temp_directory()
  local directory = vim.fn.tempname()
  vim.fn.mkdir(directory, 'p')
  return directory
end

--- Copies a map from fixtures/editors into a new temporary directory.
function harness.copy_fixture(name)
  local path = vim.fs.joinpath(harness.create_temp_directory(), name)
  assert(vim.uv.fs_copyfile(vim.fs.joinpath(harness.REPOSITORY_ROOT, 'fixtures/editors', name), path))
  return path
end

function harness.edit_file(path)
  vim.cmd('silent edit ' .. vim.fn.fnameescape(path))
end

function harness.open_fixture(name)
  local path = harness.copy_fixture(name)
  harness.edit_file(path)
  return path
end

function harness.wait_for_client()
  return harness.wait_until('the server', function()
    return vim.lsp.get_clients({ name = 'maplint', bufnr = 0 })[1]
  end)
end

function harness.move_cursor_to(text)
  assert(vim.fn.search('\\C\\V' .. text, 'cw') > 0, text .. ' is not in the buffer')
end

--- Returns the diagnostic that contains the cursor.
function harness.get_diagnostic_at_cursor()
  local line, column = vim.fn.line('.') - 1, vim.fn.col('.') - 1
  return vim.iter(vim.diagnostic.get(0, { lnum = line })):find(function(diagnostic)
    return diagnostic.col <= column and column < diagnostic.end_col
  end)
end

--- Writes `bytes` to a new file called `name` in a temporary directory, and returns its path.
function harness.create_file(name, bytes)
  local path = vim.fs.joinpath(harness.create_temp_directory(), name)
  harness.write_file(path, bytes)
  return path
end

local function find_diagnostic(rule)
  return vim.iter(vim.diagnostic.get(0)):find(function(diagnostic)
    return diagnostic.code == rule
  end)
end

--- Waits for a diagnostic of `rule`, and moves the cursor to its start.
function harness.move_cursor_to_diagnostic(rule)
  local diagnostic = harness.wait_until(rule, function()
    return find_diagnostic(rule)
  end)
  vim.fn.cursor(diagnostic.lnum + 1, diagnostic.col + 1)
end

function harness.wait_until_cleared(rule)
  harness.wait_until(rule .. ' to be cleared', function()
    return not find_diagnostic(rule)
  end)
end

--- Opens the code action picker, and returns a function that selects the first action whose title contains `title`.
function harness.request_code_action(title)
  local picker
  vim.ui.select = function(items, _, on_choice)
    picker = { items = items, on_choice = on_choice }
  end
  vim.lsp.buf.code_action()
  harness.wait_until('the code action picker', function()
    return picker
  end)
  local match = vim.iter(picker.items):find(function(item)
    return item.action.title:find(title, 1, true)
  end)
  assert(match, ('no code action title contains %q'):format(title))
  return function()
    picker.on_choice(match)
  end
end

function harness.get_buffer_text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
end

function harness.run_health_check()
  vim.cmd('silent checkhealth maplint')
  return harness.wait_until('the health report', function()
    return harness.get_buffer_text(0):find('Open maps') and harness.get_buffer_text(0)
  end)
end

return harness
