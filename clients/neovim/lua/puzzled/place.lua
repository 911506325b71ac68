-- Where a puzzle is in a buffer. A place is `{ puzzle, cells, first_line, last_line }`.
-- As in `parse`, lines count from 0 and a cell's `character` is in UTF-16 units.
local M = {}

local function line_text(buffer, line)
  return vim.api.nvim_buf_get_lines(buffer, line, line + 1, false)[1] or ""
end

--- The byte column of a cell, which is how Neovim counts.
function M.column(buffer, cell)
  return vim.str_byteindex(line_text(buffer, cell.line), cell.character, true)
end

--- The cell with a name such as "r4c7".
function M.cell_named(place, name)
  local row, column = name:match("r(%d)c(%d)")
  return place.cells[(row - 1) * 9 + column]
end

--- The place at a line and byte column, from the result of `parse`. A lone puzzle is found from anywhere.
function M.find(buffer, parsed, line, column)
  local found
  for index, puzzle in ipairs(parsed.puzzles) do
    local cells = parsed.positions[index] -- Empty for JSON and XML.
    local first_line = parsed.lines[index] - 1
    local last_line = cells[1] and cells[#cells].line or first_line
    local is_alone = #parsed.puzzles == 1 and #parsed.errors == 0
    local is_on_its_lines = first_line <= line and line <= last_line
    -- Puzzles can share a line: a later one wins once the cursor has reached it.
    if is_alone or is_on_its_lines and (not found or cells[1] and M.column(buffer, cells[1]) <= column) then
      found = { puzzle = puzzle, cells = cells, first_line = first_line, last_line = last_line }
    end
  end
  return found
end

-- Whether a digit can take the cell's place. It cannot in an empty spreadsheet field, or in `..`.
local function is_one_mark(buffer, cell, next_cell)
  local column = M.column(buffer, cell)
  local mark, after = line_text(buffer, cell.line):match("^([.0_])(.?)", column + 1)
  local is_packed = next_cell and next_cell.line == cell.line and next_cell.character == cell.character + 1
  return mark and (is_packed or after ~= mark)
end

--- Writes a Sudoku's solution into its empty cells, keeping the layout. Returns whether it could.
function M.fill(buffer, place, solution)
  local edits = {}
  for index in place.puzzle.grid:gmatch("()%.") do
    local cell = place.cells[index]
    if not (cell and is_one_mark(buffer, cell, place.cells[index + 1])) then
      return false
    end
    table.insert(edits, { line = cell.line, column = M.column(buffer, cell), digit = solution:sub(index, index) })
  end
  for _, edit in ipairs(edits) do
    vim.api.nvim_buf_set_text(buffer, edit.line, edit.column, edit.line, edit.column + 1, { edit.digit })
  end
  return true
end

return M
