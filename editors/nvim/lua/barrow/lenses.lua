-- Shows the server's code lenses, which Neovim leaves off by default.
local follow = require('barrow.follow')

local M = {}

local group = vim.api.nvim_create_augroup('barrow.lenses', {})

--- Call this before the server attaches. From LspAttach, Neovim 0.12 asks for the lenses twice,
--- and never resolves the second answer.
---@param buf integer
function M.show(buf)
  if vim.g.barrow_lenses == false or vim.g.barrow_lenses == 0 then
    return
  elseif vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buf })
  else
    -- Neovim 0.11 does not refresh them by itself.
    follow.edits(buf, group, function()
      if #vim.lsp.get_clients({ bufnr = buf, method = 'textDocument/codeLens' }) > 0 then
        vim.lsp.codelens.refresh({ bufnr = buf })
      end
    end)
  end
end

return M
