-- Plays a dungeon in a terminal split.
local program = require('barrow.program')
local untitled = require('barrow.untitled')

local M = {}

--- A file that holds what the buffer shows.
---@param buf integer
---@return string? path Nil if the buffer cannot be written.
local function saved(buf)
  if untitled.is(buf) then
    local path = vim.fn.tempname() .. '.dungeon'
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

---@param buf integer
---@param room string? Where to start, in place of the first room.
function M.play(buf, room)
  local barrow = program.find_or_complain()
  local file = barrow and saved(buf)
  if not file then
    return
  end
  -- A list, so that no shell reads the path or the room.
  local command = room and { barrow, 'play', '--from=' .. room, file } or { barrow, 'play', file }
  vim.cmd('botright new')
  vim.fn.jobstart(command, { term = true })
  vim.cmd.startinsert()
end

return M
