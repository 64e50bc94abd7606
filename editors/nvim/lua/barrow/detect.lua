-- Recognises a dungeon in a file whose name does not say so.
local line = require('barrow.line')
local schema = require('barrow.schema')

local M = {}

local HEAD_BYTES = 64 * 1024

--- Whether the buffer's first definition is of a dungeon kind.
---@param buf integer? Nil or negative when Neovim has only a file name to go by.
---@return boolean
function M.is_dungeon(buf)
  if not buf or buf < 0 or not vim.api.nvim_buf_is_loaded(buf) then
    return false
  end
  local left = HEAD_BYTES
  for row = 0, vim.api.nvim_buf_line_count(buf) - 1 do
    local text = vim.api.nvim_buf_get_lines(buf, row, row + 1, true)[1]
    -- A file with CR line ends loads as one line.
    for part in text:sub(1, left):gmatch('[^\r]+') do
      local word = line.defined_word(part)
      if word then
        return vim.list_contains(vim.tbl_map(string.lower, schema.kinds), word)
      end
    end
    left = left - #text - 1
    if left <= 0 then
      break
    end
  end
  return false
end

return M
