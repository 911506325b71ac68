-- The commands. Each returns at once and finishes when the daemon replies.
local describe = require("puzzled.describe")
local givens = require("puzzled.givens")
local jobs = require("puzzled.jobs")
local places = require("puzzled.place")
local view = require("puzzled.view")

local M = {}

local function cursor()
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  return vim.api.nvim_get_current_buf(), row - 1, column
end

local function just(line)
  return { first_line = line, last_line = line }
end

-- Calls `action(buffer, place, is_unchanged)`. Positions hold only while `is_unchanged()` is true.
local function with_puzzle_at_cursor(action)
  local buffer, line, column = cursor()
  local tick = vim.api.nvim_buf_get_changedtick(buffer)
  local function is_unchanged()
    return vim.api.nvim_buf_is_loaded(buffer) and vim.api.nvim_buf_get_changedtick(buffer) == tick
  end
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
  jobs.run(buffer, just(line), "parse", { text = text, positions = true }, function(parsed)
    if parsed.status == "cancelled" then
      return view.say("Cancelled")
    elseif not is_unchanged() then
      return view.fail("the text changed while it was being read; try again")
    end
    view.mark_errors(buffer, parsed.errors)
    local place = places.find(buffer, parsed, line, column)
    if place then
      action(buffer, place, is_unchanged)
    else
      local fault = parsed.errors[1]
      view.fail("no puzzle under the cursor" .. (fault and ("; line %d: %s"):format(fault.line, fault.message) or ""))
    end
  end)
end

--- Solves the puzzle under the cursor, or `params.puzzle`. `params` are those of the method `solve`.
function M.solve(params)
  params = params or {}
  if params.puzzle then
    local buffer, line = cursor()
    return jobs.run(buffer, just(line), "solve", params, function(result)
      view.say(describe.solution(result))
    end)
  end
  with_puzzle_at_cursor(function(buffer, place, is_unchanged)
    jobs.run(buffer, place, "solve", vim.tbl_extend("force", params, { puzzle = place.puzzle }), function(result)
      local is_written = false
      if is_unchanged() then
        view.mark_cells(buffer, place, result)
        is_written = result.solution and vim.bo[buffer].modifiable and places.fill(buffer, place, result.solution)
      end
      view.say(describe.solution(result, is_written))
    end)
  end)
end

--- Explains the next step of the puzzle under the cursor, or marks its mistakes.
function M.hint()
  with_puzzle_at_cursor(function(buffer, place, is_unchanged)
    local grid = place.puzzle.grid
    local original = grid and givens.recall(buffer, grid)
    local params = original and { puzzle = { kind = "sudoku", grid = original }, current = grid }
      or { puzzle = place.puzzle }
    jobs.run(buffer, place, "hint", params, function(result)
      if is_unchanged() then
        view.mark_cells(buffer, place, result)
        if grid and result.state == "open" then
          givens.remember(buffer, grid)
        end
      end
      view.say(describe.hint(result))
    end)
  end)
end

--- Cancels the job of the puzzle under the cursor, or else every job.
function M.cancel()
  if jobs.cancel(cursor()) == 0 then
    view.say("Nothing is running")
  end
end

return M
