-- The commands, end to end against the real daemon.
local t = dofile("test/harness.lua")

local GRID = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
local SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
local LONG_RUN = "PuzzledSolve puzzle=evil algorithm=B seed=4758"
local EVIL = vim.fn.systemlist({ vim.env.PUZZLED_BIN or "puzzled", "parse", "evil", "--format", "line" })[1]

local function rows(grid, separator)
  local lines = {}
  for row in grid:gmatch(("."):rep(9)) do
    table.insert(lines, table.concat(vim.split(row, ""), separator))
  end
  return lines
end

t.test("solve fills a Sudoku in its own layout, and one undo empties it", function()
  vim.cmd("edit example.txt | 5")
  local before = t.lines()
  t.equal(t.run("PuzzledSolve"), "puzzled: Solved")
  t.equal(t.lines()[3], "5 3 4 | 6 7 8 | 9 1 2")
  t.equal(table.concat(t.lines(), "", 3, 13):gsub("%D", ""), SOLUTION)
  vim.cmd("silent undo")
  t.equal(t.lines(), before)
end)

t.test("solve and hint take the board under the cursor", function()
  t.open({ GRID, "", "1 2 3", "4 0 5", "7 8 6" })
  vim.cmd("4")
  t.equal(t.run("PuzzledSolve"), "puzzled: Solved in 2 moves (optimal): LU")
  t.equal(t.run("PuzzledHint"), "puzzled: Slide 5 left; 2 moves to go")
  vim.cmd("2")
  t.equal(t.run("PuzzledHint"), "puzzled: No puzzle under the cursor")
end)

t.test("the column chooses between puzzles on one line", function()
  t.open({ GRID .. " " .. GRID })
  vim.cmd("normal! $")
  t.run("PuzzledSolve")
  t.equal(t.lines(), { GRID .. " " .. SOLUTION })
end)

t.test("a solution that cannot be written in place is shown", function()
  t.open({ GRID })
  vim.bo.modifiable = false
  t.equal(t.run("PuzzledSolve"), "puzzled: Solved: " .. SOLUTION)
  t.equal(t.lines(), { GRID })
end)

t.test("graph and shunting moves are written out", function()
  t.open({ "" })
  local path = '{"kind":"graph","edges":[[0,1],[1,2]],"start":[7,0,0],"goal":[0,0,7]}'
  t.contains(t.run("PuzzledSolve puzzle=" .. path), "(optimal): piece 7 from 0 to 1; piece 7 from 1 to 2")
  t.contains(t.run("PuzzledSolve puzzle=shunting"), "reverse")
end)

t.test("a buffer of the filetype is checked with no command, at byte columns", function()
  vim.cmd("edit " .. vim.fn.tempname() .. ".sudoku")
  vim.api.nvim_buf_set_lines(0, 0, -1, false, { "🧩é 55" .. GRID:sub(3) })
  t.wait_for_marks({ "0:7 ERROR", "0:8 ERROR" })
  vim.cmd("normal! 0f5lr3")
  t.wait_for_marks({})
  vim.cmd("bwipeout!")
end)

t.test("hint marks the next cell, then a wrong entry, then sees the end", function()
  t.open(rows(GRID, " "))
  local row, column = t.run("PuzzledHint"):match("r(%d)c(%d)")
  t.wait_for_marks({ ("%d:%d HINT"):format(row - 1, 2 * (column - 1)) })
  vim.cmd("normal! 4lr1")
  t.contains(t.run("PuzzledHint"), "1 mistake: the entry 1 at r1c3")
  t.wait_for_marks({ "0:4 WARN" })
  vim.api.nvim_buf_set_lines(0, 0, -1, false, rows(SOLUTION, " "))
  t.equal(t.run("PuzzledHint"), "puzzled: Already solved")
end)

t.test("bad text and bad params are explained", function()
  t.open({ "# short", GRID:sub(2) })
  t.contains(t.run("PuzzledSolve"), "line 2: a grid has 81 characters")
  t.contains(t.run("PuzzledSolve puzzle=easy algorithm=magic"), "B+FC")
  t.contains(t.run("PuzzledSolve fast"), "expected name=value")
end)

t.test("a long run shows progress, blocks nothing, and is cancelled", function()
  t.open({ GRID })
  t.contains(t.run_until_progress(LONG_RUN), "expanded")
  t.equal(t.run("PuzzledSolve"), "puzzled: Solved")
  t.contains(t.run("PuzzledCancel"), "Cancelled after")
  t.equal(t.run("PuzzledCancel"), "puzzled: Nothing is running")
end)

t.test("cancel stops only the job under the cursor, and a job outlives its buffer", function()
  t.open({ EVIL, EVIL })
  t.run_until_progress("PuzzledSolve algorithm=B seed=4758")
  vim.cmd("2")
  t.run_until_progress("PuzzledSolve algorithm=B seed=4758")
  t.contains(t.run("PuzzledCancel"), "Cancelled after")
  vim.cmd("bwipeout!")
  t.contains(t.run("PuzzledCancel"), "Cancelled after")
end)

t.test("text that changed after the command is left alone", function()
  t.open({ GRID })
  vim.cmd("PuzzledSolve")
  vim.api.nvim_buf_set_lines(0, 0, 0, false, { "# new" })
  t.equal(t.next_message(), "puzzled: Solved: " .. SOLUTION)
  t.equal(t.lines(), { "# new", GRID })
end)

t.test("a dead or missing daemon is reported, and the next command starts a new one", function()
  t.open({ GRID })
  t.run_until_progress(LONG_RUN)
  vim.loop.kill(vim.api.nvim_get_proc_children(vim.fn.getpid())[1], "sigkill")
  t.wait_for_message("the daemon died")

  vim.g.puzzled_bin = "./no-such-puzzled"
  vim.cmd("PuzzledSolve")
  t.wait_for_message('cannot run "./no-such-puzzled"')
  vim.g.puzzled_bin = nil
  t.open({ GRID })
  vim.cmd("PuzzledSolve")
  t.wait_for("the solution", function()
    return t.lines()[1] == SOLUTION
  end)
end)

t.run_all()
