local Child = require('child')
local harness = require('harness')

local HEADER = { 'mapWidth: 10', 'mapHeight: 4', 'mapData: \\multiline: END' }
local ROWS = { 'xxxxxxxxxx', 'x  ww  _ x', 'x #  r   x', 'xxxxxxxxxx' }
local FOOTER = { 'END', 'gravity: 0' }

--- Moves the cursor to the first `w` of `ROWS`.
local START_KEYS = '5G3l'

local function build_map(rows)
  return vim.iter({ HEADER, rows, FOOTER }):flatten():totable()
end

--- Returns `ROWS` with the rows in `replacements`, which is keyed by row index.
local function replace_rows(replacements)
  return vim.tbl_extend('force', ROWS, replacements)
end

local function start_child(lines)
  local child = Child.start(harness.create_file('a.xp', table.concat(lines, '\n') .. '\n'))
  child:send_keys(START_KEYS)
  return child
end

local function assert_lines(child, expected)
  harness.assert_equal(child:get_lines(), expected)
  harness.assert_equal(child:evaluate('v:errmsg'), '')
end

--- Tests that `keys` turn the grid into `replace_rows(expected_rows)`, typed singly and as typeahead, and that undo and
--- redo are exact.
---
--- `options.rows` replaces some initial rows, and `options.all_rows` all of them. `options.setup` is an Ex command.
--- `options.undo_count` is the number of undo steps, by default 1.
local function test_keys(name, keys, expected_rows, options)
  options = options or {}
  harness.run_test(name, function()
    -- CTRL-C discards typeahead.
    local input_methods = keys:find('<C%-c>') and { Child.type_keys } or { Child.type_keys, Child.send_keys }
    for _, input_method in ipairs(input_methods) do
      local child = start_child(build_map(options.all_rows or replace_rows(options.rows or {})))
      child:request('nvim_command', options.setup or '')
      local original = child:get_lines()
      input_method(child, keys)
      local expected = build_map(replace_rows(expected_rows))
      expected[1] = original[1]
      assert_lines(child, expected)
      child:send_keys(('u'):rep(options.undo_count or 1))
      assert_lines(child, original)
      child:send_keys(('<C-r>'):rep(options.undo_count or 1))
      assert_lines(child, expected)
    end
  end)
end

test_keys('typing overwrites', 'iabc<Esc>', { [2] = 'x  abc _ x' })
test_keys('typing a block over the same block changes nothing', 'iww<Esc>', {})
test_keys(
  'typing after an arrow key overwrites',
  'ia<Down>b<Esc>',
  { [2] = 'x  aw  _ x', [3] = 'x # br   x' },
  { undo_count = 2 }
)
test_keys('CTRL-C ends the insert', 'iab<C-c>', { [2] = 'x  ab  _ x' })
test_keys('a multibyte character is one block', 'iéé<BS>a<Esc>', { [2] = 'x  éa  _ x' })
test_keys('Backspace blanks', 'la<BS><BS>a<Esc>', { [2] = 'x  a   _ x' })
test_keys('Backspace blanks the last block', 'A<BS><Esc>', { [2] = 'x  ww  _  ' })
test_keys('Backspace moves by one leading space', '0i     <BS>a<Esc>', { [2] = '    a  _ x' })
test_keys('Delete blanks', 'i<Del><Esc>', { [2] = 'x   w  _ x' })
test_keys('CTRL-W blanks a word', 'la<C-w><Esc>', { [2] = 'x      _ x' })
test_keys('CTRL-U blanks to the start of the row', 'la<C-u><Esc>', { [2] = '       _ x' })
test_keys('Tab blanks to the next tab stop', 'i<Tab>a<Esc>', { [2] = 'x       ax' })
test_keys('Backspace does not join rows', '0i<BS><BS>a<Esc>', { [2] = 'a  ww  _ x' })
test_keys('Backspace does not join the first row to the header', 'k0i<BS><Esc>', {})
test_keys('Delete does not join rows', 'A<Del><Esc>', {})
test_keys('Delete does not join the last row to the delimiter', 'jjA<Del><Esc>', {})
test_keys('Enter continues below the start of the typing', 'iab<CR>cd<Esc>', { [2] = 'x  ab  _ x', [3] = 'x #cdr   x' })
test_keys('Enter does not split a row', 'i<CR>a<Esc>', { [3] = 'x #a r   x' })
test_keys(
  'Enter after overwriting the last block adds no row',
  '$ia<CR>b<Esc>',
  { [2] = 'x  ww  _ a', [3] = 'x #  r   b' }
)
test_keys('Enter at the end of a row adds a row', 'jjA<CR>ab<Esc>', { [5] = 'ab' })
test_keys('Enter in the last row adds a row', 'jjia<CR>b<Esc>', { [4] = 'xxxaxxxxxx', [5] = '   b' })
test_keys('a new row can be typed and deleted', 'oab<BS><BS><BS><Esc>', {})
test_keys('a count overwrites', '3ia<Esc>', { [2] = 'x  aaa _ x' })
test_keys('`.` overwrites', 'iab<Esc>j.', { [2] = 'x  ab  _ x', [3] = 'x # ab   x' }, { undo_count = 2 })
test_keys('`.` blanks', 'a<BS><Esc>j.', { [2] = 'x   w  _ x', [3] = 'x    r   x' }, { undo_count = 2 })
test_keys('a macro overwrites', 'qqiab<BS><Esc>jq@q', { [2] = 'x  a   _ x', [3] = 'x #a r   x' }, { undo_count = 2 })
test_keys(':normal overwrites', ':5,6normal 0lia<CR>', { [2] = 'xa ww  _ x', [3] = 'xa#  r   x' })
test_keys('CTRL-R overwrites', 'i<C-r>a<Esc>', { [2] = 'x  abc _ x' }, { setup = 'let @a = "abc"' })
test_keys('CTRL-R CTRL-O overwrites', 'i<C-r><C-o>a<Esc>', { [2] = 'x  abc _ x' }, { setup = 'let @a = "abc"' })
test_keys('CTRL-R = overwrites', 'i<C-r>=11*11<CR><Esc>', { [2] = 'x  121 _ x' })
test_keys(
  'CTRL-R writes lines as a rectangle',
  'i<C-r>a<Esc>',
  { [2] = 'x  ab  _ x', [3] = 'x #cdr   x' },
  { setup = 'let @a = "ab\\ncd"' }
)
test_keys('`s` replaces a block', 'sa<Esc>', { [2] = 'x  aw  _ x' })
test_keys('`cw` blanks what is not retyped', 'cwa<Esc>', { [2] = 'x  a   _ x' })
test_keys('`cw` overwrites past the word', 'cwabcd<Esc>', { [2] = 'x  abcd_ x' })
test_keys('`.` repeats `cw`', 'cwa<Esc>6G6|.', { [2] = 'x  a   _ x', [3] = 'x #  a   x' }, { undo_count = 2 })
test_keys('`C` blanks to the end of the row', 'Ca<Esc>', { [2] = 'x  a      ' })
test_keys('`cc` blanks the row', 'cca<Esc>', { [2] = 'a         ' })
test_keys('`cj` blanks two rows', 'cja<Esc>', { [2] = 'a         ', [3] = '          ' })
test_keys('a Visual change across rows blanks them', 'vjca<Esc>', { [2] = 'x  a      ', [3] = '     r   x' })
test_keys('block insert overwrites each row', '<C-v>jIab<Esc>', { [2] = 'x  ab  _ x', [3] = 'x #abr   x' })
test_keys('block append overwrites each row', '<C-v>jAab<Esc>', { [2] = 'x  wab _ x', [3] = 'x # ab   x' })
test_keys('block change blanks and overwrites', '<C-v>jllca<Esc>', { [2] = 'x  a   _ x', [3] = 'x #a     x' })
test_keys('block change without text blanks', '<C-v>jllc<Esc>', { [2] = 'x      _ x', [3] = 'x #      x' })
test_keys('block insert ended by CTRL-C', '<C-v>jIab<C-c>', { [2] = 'x  ab  _ x' })
test_keys(
  '`.` repeats a block insert',
  '<C-v>jIa<Esc>0.',
  { [2] = 'a  aw  _ x', [3] = 'a #a r   x' },
  { undo_count = 2 }
)
test_keys(
  '`.` repeats a block change',
  '<C-v>jlca<Esc>0.',
  { [2] = 'a  a   _ x', [3] = 'a #a r   x' },
  { undo_count = 2 }
)
test_keys(
  'block append widens the grid',
  'k<C-v>3j$Aa<Esc>',
  { 'xxxxxxxxxxa', 'x  ww  _ xa', 'x #  r   xa', 'xxxxxxxxxxa' }
)
test_keys('Backspace restores in Replace mode', 'Rabc<BS><BS><Esc>', { [2] = 'x  aw  _ x' })
test_keys('Delete blanks in Replace mode', 'Ra<Del><Esc>', { [2] = 'x  a   _ x' })
test_keys('Enter does not split a row in Replace mode', 'Ra<CR>b<Esc>', { [2] = 'x  aw  _ x', [3] = 'x #b r   x' })
test_keys(
  'a mapping of Backspace applies',
  'a<BS><Esc>',
  { [2] = 'x      _ x' },
  { setup = 'inoremap <expr> <BS> "<Del><BS><Right><Right><BS>"', undo_count = 2 }
)
test_keys(
  'a mapping that runs :normal applies',
  'i<F2>ab<Esc>',
  { [2] = 'ab ww  _ x' },
  { setup = 'inoremap <F2> <Cmd>normal! 0<CR>' }
)
test_keys(
  'only the accepted completion overwrites',
  'hhi<C-x><C-u><C-n><C-y><Esc>',
  { [2] = 'xa ww  _ x' },
  { setup = "set completefunc={start,_->start?1:['abcdef','a']}" }
)
test_keys('a short row grows at its end', 'A  _ x<Esc>', {}, { rows = { [2] = 'x  ww' } })
test_keys('a short row shrinks at its end', 'A<BS><Esc>', { [2] = 'x  w' }, { rows = { [2] = 'x  ww' } })
test_keys(
  'a long row shrinks to the width',
  'i<Del><Del><Del><Esc>',
  { [2] = 'x   w  _ x' },
  { rows = { [2] = 'x  aaww  _ x' } }
)
test_keys(
  'a row as long as the others does not shrink in the middle',
  'i<Del><Esc>',
  { [2] = 'x   w  _ x' },
  { setup = '1s/10/8/ | 5normal 4|' }
)
test_keys('Enter splits joined rows', '11|i<CR><Esc>', {}, { all_rows = { ROWS[1], ROWS[2] .. ROWS[3], ROWS[4] } })
test_keys(
  'Backspace joins a split row',
  'j0i<BS><Esc>',
  {},
  { all_rows = { ROWS[1], 'x  ww', '  _ x', ROWS[3], ROWS[4] } }
)
test_keys(
  'the CR of a mixed line ending is kept',
  '$hiab<Esc>',
  { [2] = 'x  ww  _ ab\r' },
  { rows = { [2] = ROWS[2] .. '\r' } }
)
test_keys('`x` deletes', 'x', { [2] = 'x  w  _ x' })
test_keys('CTRL-O x deletes', 'i<C-o>x<Esc>', { [2] = 'x  w  _ x' })
test_keys(
  'g:maplint_overtype turns it off',
  'ia<Esc>',
  { [2] = 'x  aww  _ x' },
  { setup = 'lua vim.g.maplint_overtype = false' }
)
test_keys(
  'b:maplint_overtype turns it off',
  'ia<Esc>',
  { [2] = 'x  aww  _ x' },
  { setup = 'let b:maplint_overtype = 0' }
)
test_keys(
  'b:maplint_overtype takes precedence',
  'ia<Esc>',
  { [2] = 'x  aw  _ x' },
  { setup = 'lua vim.g.maplint_overtype = false vim.b.maplint_overtype = true' }
)
test_keys('another filetype turns it off', 'ia<Esc>', { [2] = 'x  aww  _ x' }, { setup = 'set filetype=text' })
test_keys('it applies after :edit', 'ia<Esc>', { [2] = 'x  aw  _ x' }, { setup = 'edit! | 5normal 4|' })

for _, case in ipairs({
  { 'a paste overwrites', 'i', 'abc', replace_rows({ [2] = 'x  abc _ x' }) },
  { 'pasted lines overwrite a rectangle', 'i', 'ab\ncd', replace_rows({ [2] = 'x  ab  _ x', [3] = 'x #cdr   x' }) },
  { 'a paste overwrites in Replace mode', 'R', 'abc', replace_rows({ [2] = 'x  abc _ x' }) },
  { 'a whole pasted row is inserted', '0i', 'aaaaaaaaaa\n', { ROWS[1], 'aaaaaaaaaa', ROWS[2], ROWS[3], ROWS[4] } },
}) do
  local name, keys, text, expected_rows = unpack(case)
  harness.run_test(name, function()
    local child = start_child(build_map(ROWS))
    child:type_keys(keys)
    child:request('nvim_paste', text, true, -1)
    child:wait_until(('getline(4, "$")[:-3] == %s'):format(vim.fn.string(expected_rows)))
    assert_lines(child, build_map(expected_rows))
    child:type_keys('<Esc>u')
    assert_lines(child, build_map(ROWS))
  end)
end

harness.run_test('a streamed paste overwrites, and `.` repeats it', function()
  local child = start_child(build_map(ROWS))
  child:type_keys('i')
  for phase, chunk in ipairs({ 'a', 'b\nc', 'd' }) do
    child:request('nvim_paste', chunk, true, phase)
  end
  child:type_keys('<Esc>k0.')
  assert_lines(child, build_map(replace_rows({ [2] = 'ab ab  _ x', [3] = 'cd#cdr   x' })))
end)

harness.run_test('the row has its length before Insert mode ends', function()
  local child = start_child(build_map(ROWS))
  child:type_keys('cw')
  assert_lines(child, build_map(replace_rows({ [2] = 'x      _ x' })))
  child:type_keys('a')
  assert_lines(child, build_map(replace_rows({ [2] = 'x  a   _ x' })))
end)

harness.run_test('an edit away from the cursor is not corrected', function()
  local child = start_child(build_map(ROWS))
  child:type_keys('i')
  child:request('nvim_buf_set_text', 0, 5, 1, 5, 1, { 'a' })
  child:type_keys('<Esc>')
  assert_lines(child, build_map(replace_rows({ [3] = 'xa #  r   x' })))
end)

harness.run_test('lines outside the grid are edited as usual', function()
  local lines = vim.list_extend({ 'define: a \\multiline: EOM', HEADER[3], 'abc', 'EOM' }, build_map(ROWS))
  local child = start_child(lines)
  child:type_keys('3G0id<Esc>G0ia<Del><Del><CR><Esc>')
  lines[3] = 'dabc'
  lines[#lines] = 'a'
  assert_lines(child, vim.list_extend(lines, { 'avity: 0' }))
end)

harness.run_test('without a delimiter, only mapHeight lines are rows', function()
  local lines = build_map(ROWS)
  lines[8] = 'ED'
  local child = start_child(lines)
  child:type_keys('ia<Esc>8G0aN<Esc>')
  assert_lines(child, build_map(replace_rows({ [2] = 'x  aw  _ x' })))
end)

harness.run_test('random input within rows changes neither their number nor their lengths', function()
  local keys =
    { 'a', ' ', 'é', '<BS>', '<Del>', '<C-w>', '<Left>', '<Right>', '<Esc>s', '<Esc>cw', '<Esc>.i', '<Esc>ui' }
  local rows = vim.fn['repeat']({ ('x  ww # '):rep(30) }, 4)
  local lines = build_map(rows)
  lines[1] = 'mapWidth: ' .. #rows[1]
  local child = start_child(lines)
  math.randomseed(1)
  for _ = 1, 40 do
    local input = ('%dG%d|i'):format(#HEADER + math.random(#rows), math.random(100))
    for _ = 1, 10 do
      input = input .. keys[math.random(#keys)]
    end
    child:type_keys(input .. '<Esc>')
    local lengths = vim.tbl_map(vim.fn.strchars, child:get_lines())
    harness.assert_equal({ input, lengths }, { input, vim.tbl_map(vim.fn.strchars, lines) })
  end
end)

harness.run_test('undo and redo are exact after random input that adds, splits and joins rows', function()
  local keys = { 'a', 'ab', '<BS>', '<BS><BS><BS>', '<Del>', '<CR>', '<CR>', '<C-u>', '<C-w>', '<Tab>' }
  local commands = { 'i', '0i', 'A', 'o', 'O', 'cc', 'cj', 'cw', 'vjc', 'R', '<C-v>jI' }
  local lines = build_map({ ROWS[1], ROWS[2], '', 'x  ww', '  _ x', ROWS[3] .. ROWS[3], ROWS[4] })
  local child = start_child(lines)
  math.randomseed(1)
  for _ = 1, 100 do
    local input = ('%dG%d|%s'):format(#HEADER + math.random(7), math.random(10), commands[math.random(#commands)])
    input = input .. 'a'
    for _ = 1, 8 do
      input = input .. keys[math.random(#keys)]
    end
    child:send_keys(input .. '<Esc>')
    local changed_lines = child:get_lines()
    -- The default mappings of CTRL-U and CTRL-W start a new undo step.
    child:send_keys((':undo 0 | undo %d<CR>'):format(child:evaluate('changenr()')))
    harness.assert_equal({ input, child:get_lines() }, { input, changed_lines })
    child:send_keys(':undo 0<CR>')
    harness.assert_equal({ input, child:get_lines(), child:evaluate('v:errmsg') }, { input, lines, '' })
  end
end)

harness.exit_with_status()
