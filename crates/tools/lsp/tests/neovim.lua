-- What scripts/try-neovim does in the editor. Any failure ends it with an error.
local function await(what, is_done)
  assert(vim.wait(20000, is_done, 10), "never happened: " .. what)
  print("ok: " .. what .. "\n")
end

local function open(path)
  vim.cmd.edit("my_mod/" .. path)
  await("the server has " .. path, function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
end

local function ask(method, pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "e") > 0, pattern)
  return vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, "utf-16"), 20000)[1].result
end

-- A file with CRLF, and a slip after letters of two and four bytes.
vim.fn.writefile({ "(\r", '  name: "Жé", /* 🚀 */ maas: 3,\r', "  outline: [(0, 9), (9, 0), (-9, 0)],\r", ")\r" }, "my_mod/ships/odd.ron")
open("ships/odd.ron")
await("a diagnostic", function() return #vim.diagnostic.get(0) == 1 end)
local found = vim.diagnostic.get(0)[1]
assert(vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1] == "maas")
vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ apply = true })
await("its quick fix", function() return vim.fn.search("mass: 3") > 0 and #vim.diagnostic.get(0) == 0 end)
assert(ask("textDocument/hover", "mas").contents.value:find("Tonnes"))
vim.cmd.write()

open("scenes/test_flight.ron")
local offered = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion", 'ship: "d'))
await("completion of an id", function() return vim.list_contains(offered, "courier") and vim.list_contains(offered, "odd") end)
ask("textDocument/hover", 'id: "way')
vim.lsp.buf.rename("tea_house")
await("a rename", function() return vim.uv.fs_stat("my_mod/stations/tea_house.ron") ~= nil end)
vim.cmd.wall()
assert(table.concat(vim.fn.readfile("my_mod/mod.ron")):find('"stations/waystop": "tea_house"', 1, true))

open("stations/tea_house.ron")
ask("textDocument/hover", 'prop: "ta')
vim.lsp.buf.definition()
await("a definition in the base game", function() return vim.api.nvim_buf_get_name(0):find("assets/props/table.ron", 1, true) ~= nil end)
await("no diagnostics", function() return #vim.diagnostic.get() == 0 end)
