-- Finds the `barrow` program. The server's `cmd` is the one place that names it.
local M = {}

M.advice = 'Run `cargo install --locked --path .` in a clone of Barrow, '
  .. 'or say where the program is: see `:help barrow-settings`.'

---@return string
function M.name()
  local cmd = (vim.lsp.config.barrow or {}).cmd
  return type(cmd) == 'table' and cmd[1] or 'barrow'
end

---@return string? path
function M.find()
  local path = vim.fn.exepath(M.name())
  return path ~= '' and path or nil
end

---@return string
local function complaint()
  return ('Barrow: cannot find the program `%s`. %s'):format(M.name(), M.advice)
end

---@return string? path
function M.find_or_complain()
  local path = M.find()
  if not path then
    vim.notify(complaint(), vim.log.levels.WARN)
  end
  return path
end

function M.warn_once_if_missing()
  -- Scheduled, so that the file's own opening message does not overwrite it.
  vim.schedule(function()
    if not M.find() then
      vim.notify_once(complaint(), vim.log.levels.WARN)
    end
  end)
end

return M
