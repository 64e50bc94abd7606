if vim.b.did_indent then
  return
end
vim.b.did_indent = 1

vim.bo.indentexpr = "v:lua.require'barrow.indent'.width()"
vim.bo.indentkeys = '!^F,o,O,0|,<:>,0=~end'
vim.b.undo_indent = 'setlocal indentexpr< indentkeys<'
