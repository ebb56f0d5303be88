-- Makes Insert mode overwrite in the rows of a grid.
--
-- No key is mapped. Neovim makes its usual change, and a correction follows before the next key is processed. User
-- mappings, registers, pastes, counts, macros and `.` therefore share one code path, and one undo step.
local changes = require('maplint.overtype.change')
local corrections = require('maplint.overtype.correction')
local grids = require('maplint.grid')

local M = {}

local BACKSPACE_KEYS = vim.tbl_map(vim.keycode, { '<BS>', '<S-BS>', '<C-h>' })
local BACKWARD_DELETE_KEYS = vim.list_extend(vim.tbl_map(vim.keycode, { '<C-w>', '<C-u>' }), BACKSPACE_KEYS)
local FORWARD_DELETE_KEYS = vim.tbl_map(vim.keycode, { '<Del>', '<kDel>' })

--- Consecutive changes without a cursor movement between them.
---@class maplint.TypingRun
---@field cursor maplint.Position the cursor after the last change
---@field start_column integer
---@field has_overwritten boolean

--- A key, with the mode before it was processed.
---@class maplint.KeyEvent
---@field key string
---@field mode string

---@class maplint.OvertypeState
---@field lines string[] the buffer at the last checkpoint
---@field changedtick? integer `b:changedtick` of `lines`
---@field splices maplint.Splice[] the changes since the last checkpoint
---@field is_inserting? boolean whether `splices` belong to Insert mode
---@field is_block_insert? boolean
---@field is_completing? boolean whether `splices` accumulated while the completion menu was open
---@field last_key? maplint.KeyEvent
---@field run? maplint.TypingRun

---@type table<integer, maplint.OvertypeState>
local states = {}

---@return boolean
local function is_enabled()
  local setting = vim.b.maplint_overtype
  if setting == nil then
    setting = vim.g.maplint_overtype
  end
  return vim.bo.filetype == 'xpilot' and setting ~= false and setting ~= 0
end

---@return maplint.Position
local function get_cursor()
  local cursor = vim.api.nvim_win_get_cursor(0)
  return { row = cursor[1], column = cursor[2] }
end

--- Returns the position of the cursor after `correction`.
---@param correction maplint.Correction
---@param event? maplint.KeyEvent the key that made the change
---@return maplint.Position
local function compute_cursor(correction, event)
  -- With 'smarttab' or 'softtabstop', Backspace deletes several spaces. In a grid it moves by one block.
  if event and vim.list_contains(BACKSPACE_KEYS, event.key) and correction.text[1]:find('^  +$') then
    return changes.advance_position(correction.start, 0, #correction.text[1] - 1)
  end
  return correction.cursor or get_cursor()
end

---@param correction maplint.Correction
---@param cursor maplint.Position
local function apply_correction(correction, cursor)
  local start, finish = correction.start, correction.finish
  vim.api.nvim_buf_set_text(0, start.row - 1, start.column, finish.row - 1, finish.column, correction.text)
  vim.api.nvim_win_set_cursor(0, { cursor.row, cursor.column })
end

--- Corrects a change at the cursor, and updates `state.run`.
---@param state maplint.OvertypeState
---@param change maplint.Change
---@param grid maplint.Grid
local function correct_typing(state, change, grid)
  local start_column = vim.fn.strchars(change.prefix)
  local run = state.run
  if not run or not vim.deep_equal(run.cursor, change.start) then
    run = { cursor = change.start, start_column = start_column, has_overwritten = false }
  end
  local correction = corrections.compute_correction(change, {
    grid = grid,
    old_lines = state.lines,
    start_column = run.start_column,
    has_overwritten = run.has_overwritten,
  })
  if correction then
    if state.is_block_insert then
      -- Insert mode has ended, and Neovim may have closed its undo step.
      vim.cmd('silent! undojoin')
    end
    apply_correction(correction, compute_cursor(correction, state.last_key))
  end
  state.run = {
    cursor = get_cursor(),
    start_column = run.start_column,
    has_overwritten = correction ~= nil and not vim.deep_equal(change.inserted, { '' }),
  }
end

---@param state maplint.OvertypeState
local function correct_splices(state)
  local grid = grids.find_grid(state.lines)
  if not grid then
    return
  end
  local new_lines = vim.api.nvim_buf_get_lines(0, 0, -1, true)
  local groups = state.is_block_insert and changes.group_by_row(state.splices) or { state.splices }
  for _, splices in ipairs(groups) do
    local change = changes.merge_splices(splices, state.lines, new_lines)
    -- A change away from the cursor was not typed: it is an indent command, or an edit by a plugin or the server.
    if change and (state.is_block_insert or state.is_completing or changes.contains_position(change, get_cursor())) then
      correct_typing(state, change, grid)
    end
  end
end

--- Corrects what Insert mode has changed in the current buffer since the last checkpoint, and starts a new one.
local function take_checkpoint()
  local state = states[vim.api.nvim_get_current_buf()]
  if not state then
    return
  end
  local mode = vim.api.nvim_get_mode().mode
  -- Neovim copies a block insert to the other rows at its end, and measures it by the growth of the first row.
  if state.is_block_insert and mode:find('^[iRc]') then
    return
  end
  -- Each selected completion replaces the one before it, so only the last may overwrite.
  if state.is_inserting and vim.fn.pumvisible() == 1 then
    state.is_completing = true
    return
  end

  if state.is_inserting and #state.splices > 0 and is_enabled() then
    correct_splices(state)
  end
  if state.changedtick ~= vim.b.changedtick then
    state.lines = vim.api.nvim_buf_get_lines(0, 0, -1, true)
    state.changedtick = vim.b.changedtick
  end
  state.splices = {}
  state.is_block_insert = false
  state.is_completing = false
  state.is_inserting = mode:find('^[iR]') ~= nil
  if not state.is_inserting then
    state.run = nil
  end
end

--- Returns the line that `key` would join to the next one in Insert mode.
---@param key string
---@return integer? upper_row
local function find_joined_row(key)
  local cursor = get_cursor()
  if cursor.column == 0 and vim.list_contains(BACKWARD_DELETE_KEYS, key) then
    return cursor.row - 1
  end
  if cursor.column == #vim.api.nvim_get_current_line() and vim.list_contains(FORWARD_DELETE_KEYS, key) then
    return cursor.row
  end
  return nil
end

--- Returns false if the line `upper_row` must not be joined to the next one. Otherwise, saves both for undo.
---
--- Insert mode does not save a join below the line where it started, and relies on its own undo entry being the last.
--- A correction adds another entry, so a join can be neither corrected afterwards nor left unsaved.
---@param upper_row integer
---@return boolean
local function prepare_join(upper_row)
  local lines = vim.api.nvim_buf_get_lines(0, 0, -1, true)
  local grid = grids.find_grid(lines)
  if not grid or upper_row < 1 or upper_row == #lines then
    return true
  end
  if not corrections.is_join_allowed(grid, lines, upper_row) then
    return false
  end
  local cursor = get_cursor()
  vim.api.nvim_buf_set_text(0, upper_row - 1, #lines[upper_row], upper_row, 0, { '', '' })
  vim.api.nvim_win_set_cursor(0, { cursor.row, cursor.column })
  return true
end

---@param key string the key after mappings
---@return string? replacement an empty string discards `key`
local function handle_key(key)
  take_checkpoint()
  local state = states[vim.api.nvim_get_current_buf()]
  if not state then
    return nil
  end
  local mode = vim.api.nvim_get_mode().mode
  state.last_key = { key = key, mode = mode }
  local upper_row = (mode == 'i' or mode == 'R') and is_enabled() and find_joined_row(key)
  if upper_row and not prepare_join(upper_row) then
    return ''
  end
  return nil
end

--- Includes the deletion by `c` or `s` in the insert. Other changes before it, as by `o`, are not corrected.
---@param state maplint.OvertypeState
local function handle_insert_enter(state)
  local is_change_operator = vim.v.operator == 'c'
    and vim.iter(state.splices):all(function(splice)
      return vim.deep_equal(splice.start, splice.new_end)
    end)
  if not is_change_operator then
    take_checkpoint()
  end
  local event = state.last_key
  local is_visual_insert = event and event.mode:find('^[vV\22]') and (event.key == 'I' or event.key == 'A')
  local is_block_change = #(changes.group_by_row(state.splices) or {}) > 1
  state.is_block_insert = is_visual_insert or is_block_change
  state.is_inserting = true
end

---@param state maplint.OvertypeState
local function handle_insert_leave(state)
  if not state.is_block_insert then
    take_checkpoint()
  end
end

--- Ends the insert, so that an edit from a picker in another buffer is not mistaken for typing.
---@param state maplint.OvertypeState
local function handle_buffer_leave(state)
  take_checkpoint()
  state.is_inserting = false
end

--- Starts overtyping in `buffer`. It is active while the filetype is `xpilot`.
---@param buffer integer
function M.attach_buffer(buffer)
  if states[buffer] then
    return
  end
  ---@type maplint.OvertypeState
  local state = { lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, true), splices = {} }
  local group = vim.api.nvim_create_augroup('maplint.overtype', { clear = false })
  states[buffer] = state

  vim.api.nvim_buf_attach(buffer, false, {
    on_bytes = function(_, _, _, row, column, _, old_row_count, old_byte_count, _, new_row_count, new_byte_count)
      local start = { row = row + 1, column = column }
      table.insert(state.splices, {
        start = start,
        old_end = changes.advance_position(start, old_row_count, old_byte_count),
        new_end = changes.advance_position(start, new_row_count, new_byte_count),
      })
    end,
    on_reload = function()
      state.is_inserting = false
    end,
    on_detach = function()
      states[buffer] = nil
    end,
  })

  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  ---@param events vim.api.keyset.events[]
  ---@param handler fun(state: maplint.OvertypeState)
  local function create_autocmd(events, handler)
    vim.api.nvim_create_autocmd(events, {
      group = group,
      buffer = buffer,
      desc = 'Overtype in the rows of the grid',
      callback = function()
        handler(state)
      end,
    })
  end
  create_autocmd({ 'InsertEnter' }, handle_insert_enter)
  create_autocmd({ 'InsertLeave' }, handle_insert_leave)
  create_autocmd({ 'BufLeave' }, handle_buffer_leave)
  create_autocmd({ 'TextChanged', 'TextChangedI', 'SafeState', 'BufWritePre' }, take_checkpoint)
  vim.on_key(handle_key, vim.api.nvim_create_namespace('maplint.overtype'))
end

return M
