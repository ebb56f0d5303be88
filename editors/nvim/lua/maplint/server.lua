local M = {}

local REPOSITORY_ROOT = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h:h')

M.INSTALL_INSTRUCTIONS = ('Run `cargo install --locked --path %s`, or put a built maplint on your PATH.'):format(
  vim.fn.shellescape(REPOSITORY_ROOT)
)

M.NOT_ATTACHED_MESSAGE = 'maplint: no server is attached to this buffer. See :checkhealth maplint'

--- Returns the configured executable, or nil if `cmd` is a function.
---@return string?
function M.get_executable()
  local command = vim.lsp.config.maplint.cmd
  return type(command) == 'table' and command[1] or nil
end

---@return boolean
local function is_executable_missing()
  local executable = M.get_executable()
  return executable ~= nil and vim.fn.executable(executable) == 0
end

function M.warn_if_missing()
  if is_executable_missing() then
    local message = ('maplint: `%s` was not found. %s'):format(M.get_executable(), M.INSTALL_INSTRUCTIONS)
    vim.notify_once(message, vim.log.levels.WARN)
  end
end

---@param buffer integer
---@return vim.lsp.Client?
function M.get_client(buffer)
  return vim.lsp.get_clients({ name = 'maplint', bufnr = buffer })[1]
end

--- Attaches the server to `buffer`, whatever its filetype.
---@param buffer integer
function M.attach_buffer(buffer)
  if is_executable_missing() or not vim.lsp.is_enabled('maplint') then
    return
  end
  local config = vim.deepcopy(vim.lsp.config.maplint) --[[@as vim.lsp.Config]]
  ---@param root_directory? string
  local function start_client(root_directory)
    config.root_dir = root_directory
    vim.lsp.start(config, { bufnr = buffer, reuse_client = config.reuse_client })
  end
  local root_directory = config.root_dir
  if type(root_directory) == 'function' then
    root_directory(buffer, vim.schedule_wrap(start_client))
  else
    start_client(root_directory or vim.fs.root(buffer, config.root_markers))
  end
end

return M
