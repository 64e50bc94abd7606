-- Playing in the browser.
local Editor = require('editor')

---@type table<string, fun(editor: Editor)>
local cases = {}

local NOTE_ADDRESSES = 'opened = {}; vim.ui.open = function(it) table.insert(opened, it) end'

--- The server's answer to a request for its page. Empty if nothing listens there.
---@param address string
---@return string
local function fetch(address)
  local host, answer = address:match('^http://([^/]+)'), ''
  local connected, channel = pcall(vim.fn.sockconnect, 'tcp', host, {
    data_buffered = true,
    on_data = function(_, lines)
      answer = table.concat(lines, '\n')
    end,
  })
  if connected then
    vim.fn.chansend(
      channel,
      ('GET / HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n'):format(host)
    )
    vim.wait(30000, function()
      return answer ~= ''
    end)
  end
  return answer
end

cases[':BarrowBrowser saves, serves a file once, and ends with Neovim'] = function(editor)
  editor:start({ init = NOTE_ADDRESSES })
  editor:open([[-it's "$(é)" %; a.dungeon]], Editor.crypt)
  editor:command('%s/Cold air/Warm fog/')
  editor:command('BarrowBrowser')
  editor:expect('vim.bo.modified', false)
  editor:expect('#opened', 1)
  local address = editor:lua('return opened[1]')
  assert(fetch(address):find('^HTTP/1.1 200.*<html'), 'the page is not served')

  editor:command('BarrowBrowser')
  editor:expect('opened', { address, address })
  editor:keys(':qall<CR>')
  editor:stop()
  assert(fetch(address) == '', 'the server outlives Neovim')
end

cases[':BarrowBrowser serves a buffer without a name once'] = function(editor)
  editor:start({ init = NOTE_ADDRESSES })
  editor:command('set filetype=dungeon')
  editor:lua("vim.fn.setline(1, vim.split(..., '\\n'))", Editor.crypt)
  editor:command('BarrowBrowser')
  editor:expect('#opened', 1)
  editor:command('BarrowBrowser')
  editor:expect('opened[1] == opened[2]', true)
end

cases[':BarrowBrowser gives the address where there is no browser'] = function(editor)
  editor:start()
  editor:open('a.dungeon', Editor.crypt)
  editor:command('BarrowBrowser')
  editor:expect_part(Editor.messages, 'open http://127.0.0.1:')
end

cases[':BarrowBrowser says why the server failed'] = function(editor)
  editor:write('bin/barrow', '#!/bin/sh\necho "error: no port is free" >&2\nexit 2\n')
  vim.fn.setfperm(editor.folder .. '/bin/barrow', 'rwx------')
  editor:start({ installed = false, init = "vim.lsp.config('barrow', { filetypes = {} })" })
  editor:open('a.dungeon', Editor.crypt)
  editor:command('BarrowBrowser')
  editor:expect_part(Editor.messages, '`barrow serve` ended with status 2. error: no port is free')
end

return cases
