-- Plays a dungeon in the browser, with one `barrow serve` for each file.
local program = require('barrow.program')
local saved = require('barrow.saved')

local M = {}

--- By file. A server has no address until it is ready.
---@type table<string, { address: string? }>
local servers = {}

---@param address string
local function open(address)
  local _, why = vim.ui.open(address)
  if why then
    vim.notify(('Barrow: open %s in a browser. %s'):format(address, why), vim.log.levels.WARN)
  else
    vim.notify('Barrow: playing at ' .. address)
  end
end

---@param barrow string
---@param file string
local function serve(barrow, file)
  local server, printed, complaint = {}, '', ''
  -- A job, because Neovim ends its jobs when it exits. A list, so that no shell reads the path.
  vim.fn.jobstart({ barrow, 'serve', file, '--port', '0', '--no-open' }, {
    stderr_buffered = true,
    on_stdout = function(_, lines)
      if not server.address then
        printed = printed .. table.concat(lines, '\n')
        server.address = printed:match('^(http%S+)\r?\n')
        if server.address then
          open(server.address)
        end
      end
    end,
    on_stderr = function(_, lines)
      complaint = vim.trim(table.concat(lines, '\n'))
    end,
    on_exit = function(_, status)
      servers[file] = nil
      if vim.v.exiting == vim.NIL then
        local message = 'Barrow: `barrow serve` ended with status %d. %s'
        vim.notify(message:format(status, complaint), vim.log.levels.WARN)
      end
    end,
  })
  servers[file] = server
end

---@param buf integer
function M.play(buf)
  local barrow = program.find_or_complain()
  local file = barrow and saved.file(buf)
  if not file then
    return
  end
  if not servers[file] then
    serve(barrow, file)
  elseif servers[file].address then
    open(servers[file].address)
  end
end

return M
