---@param buf integer?
---@return string?
local function by_content(_, buf)
  return require('barrow.detect').is_dungeon(buf) and 'dungeon' or nil
end

-- Patterns, unlike extensions, fall through to Neovim's own rules when they answer nil.
vim.filetype.add({
  extension = { dungeon = 'dungeon' },
  pattern = {
    ['.*%.[dD][aA][tT]'] = by_content,
    ['.*%.[iI][nN]'] = by_content,
    ['.*%.[tT][xX][tT]'] = by_content,
  },
})
