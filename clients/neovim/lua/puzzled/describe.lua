-- Results, in words.
local M = {}

local function stopped(result)
  return result.status == "limit" and ("Stopped at the %s limit"):format(result.limit)
    or result.status == "cancelled" and "Cancelled"
end

local function count(number, noun)
  return ("%d %s%s"):format(number, noun, number == 1 and "" or "s")
end

local function move_name(move)
  if type(move) == "string" then
    return move
  end
  return move.piece and ("%s:%s>%s"):format(move.piece, move.from, move.to) or vim.fn.json_encode(move)
end

local function route(result)
  local proof = result.optimal and "optimal" or "not proved optimal"
  local moves = table.concat(vim.tbl_map(move_name, result.moves), " ")
  return vim.trim(("%s (%s) %s"):format(count(result.length, "move"), proof, moves))
end

--- The result of `solve`. A Sudoku's digits are left out if they were written into the buffer.
function M.solution(result, is_written)
  local stop = stopped(result)
  if stop then
    local best = result.moves and "; best so far: " .. route(result) or ""
    return ("%s after %s%s"):format(stop, count(result.stats.expanded, "node"), best)
  elseif result.status == "unsolvable" then
    return "Unsolvable: " .. result.reason
  elseif result.moves then
    return "Solved in " .. route(result)
  end
  local verdict = result.unique == false and "Solved, but there are other solutions" or "Solved"
  return is_written and verdict or verdict .. ": " .. result.solution
end

--- The result of `hint`.
function M.hint(result)
  if stopped(result) then
    return stopped(result)
  elseif result.reason then
    return "No hint: " .. result.reason
  elseif result.state == "solved" then
    return "Already solved"
  elseif result.move then
    local bound = result.optimal and "" or "at most "
    return ("Slide %d %s; %s%s to go"):format(result.tile, result.move:lower(), bound, count(result.remaining, "move"))
  elseif #result.mistakes > 0 then
    return ("%s: %s"):format(count(#result.mistakes, "mistake"), table.concat(result.mistakes, ", "))
  end
  local messages = vim.tbl_map(function(step)
    return step.message
  end, result.steps)
  return table.concat(messages, "\n")
end

return M
