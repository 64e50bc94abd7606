if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

vim.bo.commentstring = '# %s'
vim.bo.comments = ':#,:|'
vim.bo.expandtab = true
vim.bo.shiftwidth = 4
vim.bo.softtabstop = -1
-- A value runs to the end of its line, so wrapping one would break it.
vim.opt_local.formatoptions:remove('t')

vim.b.undo_ftplugin =
  'setlocal commentstring< comments< expandtab< shiftwidth< softtabstop< formatoptions<'

require('barrow.lenses').show(vim.api.nvim_get_current_buf())
require('barrow.program').warn_once_if_missing()
