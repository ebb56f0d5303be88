local Child = require('child')
local harness = require('harness')

local LEVEL = 'CTFGameType 10 8\nTeam Blue 0 0 1\nTeam Red 1 0 0\n'

local function start_child()
  local child = Child.start(harness.create_file('a.level', LEVEL))
  child:wait_for_client()
  return child
end

local function request_completions(child)
  child:type_keys('<C-x><C-o>')
  child:wait_until('pumvisible()')
  return child:evaluate('complete_info().items->map({_, item -> item.abbr . " " . item.menu})->join("\n")')
end

harness.run_test('the team is completed after its digit', function()
  local child = start_child()
  child:type_keys('GoSpawn 1')
  harness.assert_contains(request_completions(child), 'Red')
end)

harness.run_test('a snippet opens signature help, and its team placeholder is completed', function()
  local child = start_child()
  child:type_keys('GoGoalZo')
  request_completions(child)
  child:type_keys('<C-y>')
  child:wait_until('exists("b:lsp_floating_preview") && mode() == "s"')
  harness.assert_contains(child:evaluate('getbufline(winbufnr(b:lsp_floating_preview), 1, "$")->join()'), 'GoalZone')
  -- In Select mode, <BS> would return to Normal mode.
  child:type_keys('<C-g>c')
  local completions = request_completions(child)
  harness.assert_contains(completions, 'Blue')
  harness.assert_contains(completions, 'Red')
end)

harness.run_test('Enter after `Robot ` starts a new line', function()
  local child = start_child()
  child:type_keys('GoRobot ')
  child:wait_until('luaeval("vim.tbl_count(vim.lsp.get_clients()[1].requests)") == 0')
  child:type_keys('<CR><Esc>')
  harness.assert_equal(vim.list_slice(child:get_lines(), 4), { 'Robot ', '' })
end)

harness.exit_with_status()
