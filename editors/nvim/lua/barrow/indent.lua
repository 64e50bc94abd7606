-- Indents as `barrow fmt` does: fields by one level, `|` rows by two.
local line = require('barrow.line')

local M = {}

--- The kind of the nearest line above that is neither blank nor a comment.
---@param lnum integer
---@return string?
local function kind_above(lnum)
  for other = lnum - 1, 1, -1 do
    local kind = line.kind(vim.fn.getline(other))
    if kind ~= 'blank' and kind ~= 'comment' then
      return kind
    end
  end
end

---@param lnum integer
---@return integer
local function level(lnum)
  local kind, above = line.kind(vim.fn.getline(lnum)), kind_above(lnum)
  local inside = above == 'define' or above == 'field' or above == 'row'
  if not inside or kind == 'define' or kind == 'end' then
    return 0
  end
  return kind == 'row' and 2 or 1
end

--- For 'indentexpr'.
---@return integer
function M.width()
  return level(vim.v.lnum) * vim.fn.shiftwidth()
end

return M
