-- A split that shows a dungeon's map and follows its edits.
local follow = require('barrow.follow')
local server = require('barrow.server')

local M = {}

--- The map's buffer, by the dungeon's.
---@type table<integer, integer>
local maps = {}

---@param map integer
---@param text string
local function fill(map, text)
  if vim.api.nvim_buf_is_valid(map) then
    vim.bo[map].modifiable = true
    vim.api.nvim_buf_set_lines(map, 0, -1, true, vim.split(text:gsub('\n$', ''), '\n'))
    vim.bo[map].modifiable = false
  end
end

---@param buf integer
---@param map integer
local function draw(buf, map)
  local client = server.client(buf)
  if not client then
    fill(map, 'The language server is not running. See :checkhealth barrow')
    return
  end
  local tick = vim.api.nvim_buf_get_changedtick(buf)
  local params = { textDocument = vim.lsp.util.make_text_document_params(buf) }
  client:request('barrow/map', params, function(err, result)
    if not vim.api.nvim_buf_is_loaded(buf) then
      return
    elseif tick ~= vim.api.nvim_buf_get_changedtick(buf) then
      -- Answers can overtake one another, so one about older text is not shown.
      draw(buf, map)
    elseif err then
      fill(map, 'No map: ' .. err.message)
    else
      fill(map, result and result.text or 'No map: this file cannot be read as a dungeon.')
    end
  end, buf)
end

---@param buf integer
---@return integer map
local function create(buf)
  local map = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(map, 'barrow://map/' .. buf)
  vim.bo[map].bufhidden = 'wipe'
  vim.bo[map].modeline = false
  vim.bo[map].modifiable = false
  vim.bo[map].filetype = 'barrowmap'
  vim.keymap.set('n', 'q', '<C-w>q', { buffer = map, desc = 'Close the map' })

  local group = vim.api.nvim_create_augroup('barrow.map.' .. map, {})
  follow.edits(buf, group, function()
    draw(buf, map)
  end)
  vim.api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = map,
    callback = function()
      maps[buf] = nil
      vim.api.nvim_del_augroup_by_id(group)
    end,
  })
  return map
end

--- Opens the map beside the dungeon, unless this tab shows it already. The cursor stays put.
---@param buf integer
function M.show(buf)
  maps[buf] = maps[buf] or create(buf)
  if vim.fn.bufwinid(maps[buf]) == -1 then
    local win = vim.api.nvim_open_win(maps[buf], false, { split = 'right' })
    for _, option in ipairs({ 'wrap', 'number', 'relativenumber', 'list', 'spell' }) do
      vim.wo[win][0][option] = false
    end
  end
end

return M
