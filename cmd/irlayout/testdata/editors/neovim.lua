-- Uses each feature of the server on the open file as a user would, and prints what Neovim then shows.
local function await(what, condition)
  assert(vim.wait(30000, condition, 10), 'timed out waiting for ' .. what)
end

local function say(...)
  io.stdout:write(table.concat({ ... }, ' '), '\n')
end

local function await_findings(count)
  await(count .. ' findings', function() return #vim.diagnostic.get(0) == count end)
  for _, d in ipairs(vim.diagnostic.get(0)) do
    local marked = vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
    say('finding', d.lnum + 1, d.code, '<' .. marked .. '>')
  end
end

local function hover_at(pattern)
  vim.fn.search(pattern, 'w')
  vim.cmd('normal K')
  await('a hover', function() return #vim.api.nvim_list_wins() == 2 end)
  local window = vim.api.nvim_list_wins()[2]
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
  say('hover', vim.iter(lines):find(function(line) return line:sub(1, 1) == '%' end))
  vim.api.nvim_win_close(window, true)
end

local function main()
  await_findings(1)

  vim.ui.select = function(actions, _, choose)
    say('action', actions[1].action.title)
    choose(actions[1])
  end
  vim.fn.search('i64 1')
  vim.cmd('normal gra')
  await_findings(0)
  say('fixed', vim.trim(vim.fn.getline('.')))

  await('hints', function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 2 end)
  for _, hint in ipairs(vim.lsp.inlay_hint.get({ bufnr = 0 })) do
    local at = hint.inlay_hint.position
    say('hint', at.line + 1, hint.inlay_hint.label, 'at the end:', tostring(at.character == #vim.fn.getline(at.line + 1)))
  end

  hover_at('getelementptr')
  hover_at('%"pair')
  vim.cmd('normal \29') -- CTRL-]
  say('definition', vim.fn.line('.'), vim.fn.col('.'))

  vim.cmd('%s/i32 1$/i32 5/')
  await_findings(1)
  vim.cmd('%s/i32 5$/i32 1/')
  await_findings(0)
end

local ok, failure = xpcall(main, debug.traceback)
if not ok then
  say(failure)
end
vim.cmd('quitall!')
