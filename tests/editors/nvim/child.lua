-- A second Neovim process that is controlled over RPC. Real key input needs a main loop, which `nvim -l` does not run.
local harness = require('harness')

local Child = {}
Child.__index = Child

--- Starts Neovim with the plugin on `path`. The process is stopped when the current test ends.
function Child.start(path)
  local command = { vim.v.progpath, '--clean', '--embed', '--headless', '-n' }
  vim.list_extend(command, { '--cmd', 'set nomore rtp^=' .. harness.REPOSITORY_ROOT, path })
  local child = setmetatable({ channel = vim.fn.jobstart(command, { rpc = true }) }, Child)
  table.insert(harness.cleanups, function()
    vim.fn.jobstop(child.channel)
  end)
  return child
end

function Child:request(method, ...)
  return vim.rpcrequest(self.channel, method, ...)
end

function Child:evaluate(expression)
  return self:request('nvim_eval', expression)
end

function Child:wait_until(expression)
  harness.wait_until(expression, function()
    return self:evaluate(expression) ~= 0
  end)
end

function Child:wait_for_client()
  self:wait_until('&omnifunc =~ "lsp"')
end

--- Sends `keys` at once, as typeahead.
function Child:send_keys(keys)
  self:request('nvim_input', keys)
end

--- Sends `keys` one at a time, so that Neovim is idle between them unless a command is incomplete.
function Child:type_keys(keys)
  local index = 1
  while index <= #keys do
    local key = keys:match('^<[%w-]+>', index) or keys:match('^.[\128-\191]*', index)
    index = index + #key
    self:send_keys(key)
    if not self:request('nvim_get_mode').blocking then
      self:evaluate('0')
    end
  end
end

function Child:get_lines()
  return self:request('nvim_buf_get_lines', 0, 0, -1, true)
end

return Child
