-- Neovim 0.11 cuts a plain completion at its first blank, so `Amber Cup` would give `Amber`.
-- It keeps a snippet whole, so names with blanks are handed to it as snippets.
local M = {}

local SNIPPET = vim.lsp.protocol.InsertTextFormat.Snippet

---@type table<integer, true>
local mended = {}

---@param item lsp.CompletionItem
local function keep_whole(item)
  local edit = item.textEdit
  if edit and item.insertTextFormat ~= SNIPPET and edit.newText:find('%s') then
    item.insertTextFormat = SNIPPET
    edit.newText = edit.newText:gsub('[\\$}]', '\\%0')
  end
end

---@param client vim.lsp.Client
function M.mend(client)
  if vim.fn.has('nvim-0.12') == 1 or mended[client.id] then
    return
  end
  mended[client.id] = true
  local request = client.request
  function client.request(self, method, params, handler, ...)
    if method ~= 'textDocument/completion' or not handler then
      return request(self, method, params, handler, ...)
    end
    return request(self, method, params, function(err, result, ...)
      for _, item in ipairs(result and (result.items or result) or {}) do
        keep_whole(item)
      end
      return handler(err, result, ...)
    end, ...)
  end
end

return M
