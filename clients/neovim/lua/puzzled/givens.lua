-- Text does not tell givens from a player's entries. So a buffer remembers each sound grid that
-- got a hint, and a later grid with all of its digits is that puzzle, partly played.
local M = {}

local function grows_from(grid, givens)
  return grid:match(givens) ~= nil -- An empty cell is ".", which matches any digit.
end

--- The remembered grid that `grid` grew from, if any.
function M.recall(buffer, grid)
  for _, givens in ipairs(vim.b[buffer].puzzled_givens or {}) do
    if grows_from(grid, givens) then
      return givens
    end
  end
end

function M.remember(buffer, grid)
  if not M.recall(buffer, grid) then
    vim.b[buffer].puzzled_givens = vim.list_extend(vim.b[buffer].puzzled_givens or {}, { grid })
  end
end

return M
