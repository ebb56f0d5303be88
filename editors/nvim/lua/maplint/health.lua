local server = require('maplint.server')

local M = {}

local VERSION_TIMEOUT_MS = 10000

local function check_executable()
  local executable = server.get_executable()
  if not executable then
    return vim.health.info('`cmd` is a function, so the executable was not checked')
  end
  if vim.fn.executable(executable) == 0 then
    return vim.health.error(('`%s` was not found'):format(executable), server.INSTALL_INSTRUCTIONS)
  end
  local path = vim.fn.exepath(executable)
  local result = vim.system({ path, '--version' }, { text = true }):wait(VERSION_TIMEOUT_MS)
  if result.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), path))
  else
    vim.health.error(('`%s --version` failed: %s'):format(path, result.stderr), server.INSTALL_INSTRUCTIONS)
  end
end

---@param buffer integer
local function check_map(buffer)
  local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ':~:.')
  if server.get_client(buffer) then
    vim.health.ok(name .. ': the server is attached')
  else
    vim.health.warn(name .. ': the server is not attached', 'See :checkhealth vim.lsp')
  end
  local editorconfig = vim.b[buffer].editorconfig
  local trims_whitespace = type(editorconfig) == 'table' and editorconfig.trim_trailing_whitespace == 'true'
  if trims_whitespace and vim.bo[buffer].filetype == 'xpilot' then
    vim.health.warn(name .. ': .editorconfig trims the rows of its grid on save', 'See :help maplint-editorconfig')
  end
end

function M.check()
  vim.health.start('Executable')
  check_executable()

  vim.health.start('Open maps')
  local map_buffers = vim.tbl_filter(function(buffer)
    return vim.list_contains(vim.lsp.config.maplint.filetypes, vim.bo[buffer].filetype)
  end, vim.api.nvim_list_bufs())
  if #map_buffers == 0 then
    vim.health.info('None')
  end
  for _, buffer in ipairs(map_buffers) do
    check_map(buffer)
  end
end

return M
