-- `:checkhealth barrow`
local program = require('barrow.program')

local M = {}

local VERSION_MS = 10000

local function check_program()
  local path = program.find()
  if not path then
    vim.health.error(('cannot find the program `%s`'):format(program.name()), program.advice)
    return
  end
  local ran, result = pcall(function()
    return vim.system({ path, '--version' }, { text = true }):wait(VERSION_MS)
  end)
  local version = ran and result.code == 0 and result.stdout:match('^barrow %S+')
  if version then
    vim.health.ok(('%s at %s'):format(version, path))
  else
    vim.health.error(('%s does not answer `--version` as Barrow does'):format(path), program.advice)
  end
end

local function check_buffers()
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buf) and vim.bo[buf].filetype == 'dungeon' then
      local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buf), ':~:.')
      if require('barrow.server').client(buf) then
        vim.health.ok('the server is attached to ' .. name)
      else
        vim.health.warn('the server is not attached to ' .. name, 'Run `:BarrowRestart`.')
      end
    end
  end
end

function M.check()
  vim.health.start('Barrow')
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('Barrow needs Neovim 0.11 or later')
    return
  end
  check_program()
  check_buffers()
end

return M
