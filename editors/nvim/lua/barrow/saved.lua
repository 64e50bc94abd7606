-- Gives the program a file that holds what a buffer shows.
local untitled = require('barrow.untitled')

local M = {}

---@param buf integer
---@return string? path Nil if the buffer cannot be written.
function M.file(buf)
  if untitled.is(buf) then
    -- Always the same copy, so that a server which watches it sees the change.
    local path = vim.b[buf].barrow_copy or vim.fn.tempname() .. '.dungeon'
    vim.b[buf].barrow_copy = path
    vim.fn.writefile(vim.api.nvim_buf_get_lines(buf, 0, -1, true), path)
    return path
  end
  local written, why = pcall(vim.api.nvim_buf_call, buf, function()
    vim.cmd('silent update')
  end)
  if written then
    return vim.api.nvim_buf_get_name(buf)
  end
  vim.notify('Barrow: cannot save the dungeon. ' .. tostring(why), vim.log.levels.WARN)
end

return M
