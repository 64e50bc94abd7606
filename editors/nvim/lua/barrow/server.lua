-- The running language server.
local program = require('barrow.program')

local M = {}

local STOP_MS = 2000

---@param buf integer
---@return vim.lsp.Client?
function M.client(buf)
  return vim.lsp.get_clients({ name = 'barrow', bufnr = buf })[1]
end

--- Also starts a server that has crashed, or whose program has only now been installed.
function M.restart()
  if not program.find_or_complain() then
    return
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = 'barrow' })) do
    local function gone()
      return vim.lsp.get_client_by_id(client.id) == nil
    end
    client:stop()
    if not vim.wait(STOP_MS, gone, 10) then
      client:stop(true)
    end
  end
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buf) and vim.bo[buf].filetype == 'dungeon' then
      -- Setting the file type is what makes Neovim start and attach a server.
      vim.bo[buf].filetype = 'dungeon'
    end
  end
end

return M
