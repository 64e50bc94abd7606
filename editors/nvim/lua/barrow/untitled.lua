-- Neovim gives every buffer without a name the same URI, so a server cannot tell them apart.
-- Such a buffer gets a stand-in name here, until it is first written.
local M = {}

local PREFIX = 'untitled://dungeon/'

--- Whether the buffer has no file yet.
---@param buf integer
---@return boolean
function M.is(buf)
  local name = vim.api.nvim_buf_get_name(buf)
  return name == '' or vim.startswith(name, PREFIX)
end

--- Makes `:write FILE` name the buffer, as it does for any buffer without a name.
---@param event vim.api.keyset.create_autocmd.callback_args
local function write(event)
  if vim.startswith(event.match, PREFIX) then
    vim.notify('E32: No file name', vim.log.levels.ERROR)
    return
  end
  local bang = vim.v.cmdbang == 1
  vim.api.nvim_del_autocmd(event.id)
  if M.is(event.buf) then
    vim.cmd('silent keepalt 0file')
  end
  local written, why =
    pcall(vim.cmd.write, { event.match, bang = bang, magic = { file = false, bar = false } })
  if not written then
    vim.cmd('silent keepalt 0file')
    M.name(event.buf)
    vim.notify(tostring(why), vim.log.levels.ERROR)
  end
end

--- Gives the buffer a stand-in name if it has no name.
---@param buf integer
function M.name(buf)
  if vim.api.nvim_buf_get_name(buf) == '' then
    vim.api.nvim_buf_set_name(buf, PREFIX .. buf)
    vim.api.nvim_create_autocmd('BufWriteCmd', { buffer = buf, nested = true, callback = write })
  end
end

return M
