-- Translates positions for a buffer that has a CR within a line.
--
-- The protocol ends a line at such a CR and Neovim does not. Without translation, every diagnostic and edit after it
-- would be one line too low.
local M = {}

--- A token is [line delta, start delta, length, type, modifiers].
local SEMANTIC_TOKEN_SIZE = 5

--- The buffer position at which each of the protocol's lines starts, including the one after the last line.
---@alias maplint.LineStarts lsp.Position[]

---@alias maplint.PositionConverter fun(line_starts: maplint.LineStarts, position: lsp.Position): lsp.Position

--- Returns nil if the protocol and Neovim agree on the lines of `buffer`.
---@param buffer integer
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return maplint.LineStarts?
local function find_line_starts(buffer, encoding)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return nil
  end
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
  local last_row_with_lf = vim.bo[buffer].endofline and #lines or #lines - 1
  local is_unix = vim.bo[buffer].fileformat == 'unix'
  local line_starts = {}
  for row, line in ipairs(lines) do
    table.insert(line_starts, { line = row - 1, character = 0 })
    local index = line:find('\r', 1, true)
    -- A final CR and the LF after it are one line ending.
    while index and not (is_unix and index == #line and row <= last_row_with_lf) do
      local character = encoding == 'utf-8' and index or vim.str_utfindex(line, encoding, index)
      table.insert(line_starts, { line = row - 1, character = character })
      index = line:find('\r', index + 1, true)
    end
  end
  if #line_starts == #lines then
    return nil
  end
  table.insert(line_starts, { line = #lines, character = 0 })
  return line_starts
end

---@type maplint.PositionConverter
local function to_buffer_position(line_starts, position)
  local start = line_starts[math.min(position.line + 1, #line_starts)]
  return { line = start.line, character = start.character + position.character }
end

---@type maplint.PositionConverter
local function to_protocol_position(line_starts, position)
  local low, high = 1, #line_starts
  while low < high do
    local middle = math.ceil((low + high) / 2)
    local start = line_starts[middle]
    if start.line < position.line or (start.line == position.line and start.character <= position.character) then
      low = middle
    else
      high = middle - 1
    end
  end
  return { line = low - 1, character = position.character - line_starts[low].character }
end

--- Returns a copy of `value` in which every position and folding range is converted.
---@param value any
---@param line_starts maplint.LineStarts
---@param convert_position maplint.PositionConverter
---@return any
local function convert_message(value, line_starts, convert_position)
  if type(value) ~= 'table' then
    return value
  end
  if value.line and value.character then
    return convert_position(line_starts, value)
  end
  local copy = setmetatable({}, getmetatable(value))
  for key, field in pairs(value) do
    if key == 'startLine' or key == 'endLine' then
      copy[key] = convert_position(line_starts, { line = field, character = 0 }).line
    elseif key == 'data' then
      -- The server expects this field back unchanged.
      copy[key] = field
    else
      copy[key] = convert_message(field, line_starts, convert_position)
    end
  end
  return copy
end

--- Converts the delta-encoded positions in `data`, in place.
---@param data integer[]
---@param line_starts maplint.LineStarts
local function convert_semantic_tokens(data, line_starts)
  local position, previous = { line = 0, character = 0 }, { line = 0, character = 0 }
  for index = 1, #data, SEMANTIC_TOKEN_SIZE do
    position.line = position.line + data[index]
    position.character = data[index + 1] + (data[index] == 0 and position.character or 0)
    local converted = to_buffer_position(line_starts, position)
    data[index] = converted.line - previous.line
    data[index + 1] = converted.character - (data[index] == 0 and previous.character or 0)
    previous = converted
  end
end

--- Returns `params` with the positions of `buffer` converted to those of the protocol.
---@generic T
---@param params T
---@param client vim.lsp.Client
---@param buffer integer
---@return T
function M.convert_params(params, client, buffer)
  local line_starts = find_line_starts(buffer, client.offset_encoding)
  return line_starts and convert_message(params, line_starts, to_protocol_position) or params
end

--- Makes `client` convert the positions in each request and in its response.
---@param client vim.lsp.Client
function M.wrap_requests(client)
  local send_request = client.request
  ---@diagnostic disable-next-line: duplicate-set-field -- Neovim has no hook for outgoing requests.
  function client.request(self, method, params, handler, buffer)
    local is_current = buffer == nil or buffer == 0
    local line_starts = find_line_starts(is_current and vim.api.nvim_get_current_buf() or buffer, self.offset_encoding)
    handler = handler or self.handlers[method] or vim.lsp.handlers[method]
    if not line_starts or not handler then
      return send_request(self, method, params, handler, buffer)
    end

    ---@type lsp.Handler
    local function handle_response(response_error, result, context)
      result = convert_message(result, line_starts, to_buffer_position)
      if result and vim.startswith(method, 'textDocument/semanticTokens/') then
        convert_semantic_tokens(result.data, line_starts)
      end
      context.params = params
      return handler(response_error, result, context)
    end
    local converted = convert_message(params, line_starts, to_protocol_position)
    return send_request(self, method, converted, handle_response, buffer)
  end
end

--- Handles a message from the server whose `params` have a `uri`, after converting its positions.
---@type lsp.Handler
function M.handle_server_message(response_error, params, context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  -- `vim.uri_to_bufnr()` would create a buffer for a closed document.
  local is_loaded = vim.fn.bufloaded(vim.uri_to_fname(params.uri)) == 1
  local line_starts = is_loaded and find_line_starts(vim.uri_to_bufnr(params.uri), client.offset_encoding)
  if line_starts then
    params = convert_message(params, line_starts, to_buffer_position)
  end
  return vim.lsp.handlers[context.method](response_error, params, context)
end

return M
