-- What the user sees: messages, diagnostics, and a line of progress under the puzzle.
local places = require("puzzled.place")

local M = {}

local DIAGNOSTICS = vim.api.nvim_create_namespace("puzzled")
local PROGRESS = vim.api.nvim_create_namespace("puzzled.progress")
local severity = vim.diagnostic.severity

function M.say(message)
  vim.notify("puzzled: " .. message, vim.log.levels.INFO)
end

function M.fail(message)
  vim.notify("puzzled: " .. message, vim.log.levels.ERROR)
end

-- Shows diagnostics until the next edit, which may make them untrue.
local function publish(buffer, diagnostics)
  vim.diagnostic.set(DIAGNOSTICS, buffer, diagnostics)
  if #diagnostics > 0 then
    local clear = vim.schedule_wrap(function()
      if vim.api.nvim_buf_is_valid(buffer) then
        vim.diagnostic.reset(DIAGNOSTICS, buffer)
      end
    end)
    vim.api.nvim_buf_attach(buffer, false, {
      on_lines = function()
        clear()
        return true -- Detaches.
      end,
    })
  end
end

--- Marks the lines that `parse` could not read.
function M.mark_errors(buffer, errors)
  local diagnostics = vim.tbl_map(function(fault)
    return { lnum = fault.line - 1, col = 0, severity = severity.ERROR, message = fault.message, source = "puzzled" }
  end, errors)
  publish(buffer, diagnostics)
end

--- Adds the clashes, mistakes and hinted cell of a result to the marks from `parse`.
function M.mark_cells(buffer, place, result)
  local diagnostics = vim.diagnostic.get(buffer, { namespace = DIAGNOSTICS })
  local function mark(name, level, message)
    local cell = places.cell_named(place, name)
    local column = cell and places.column(buffer, cell) or 0
    table.insert(diagnostics, {
      lnum = cell and cell.line or place.first_line,
      col = column,
      end_col = column + 1,
      severity = level,
      message = message,
      source = "puzzled",
    })
  end
  for _, name in ipairs(result.conflicts or {}) do
    mark(name, severity.ERROR, result.reason)
  end
  for _, name in ipairs(result.mistakes or {}) do
    mark(name, severity.WARN, name .. " is not the digit in the solution")
  end
  for _, step in ipairs(result.steps or {}) do
    if step.place then
      mark(step.place.cell, severity.HINT, step.message)
    end
  end
  publish(buffer, diagnostics)
end

--- Starts a progress line below `line`. It follows edits, and stays unseen until its first text.
function M.progress_line(buffer, line)
  local mark = vim.api.nvim_buf_set_extmark(buffer, PROGRESS, line, 0, {})
  local progress = {}

  --- The line that it is below now, or nil if the buffer is gone.
  function progress.line()
    return vim.api.nvim_buf_is_loaded(buffer) and vim.api.nvim_buf_get_extmark_by_id(buffer, PROGRESS, mark, {})[1]
      or nil
  end

  function progress.show(text)
    local now = progress.line()
    if now then
      now = math.min(now, vim.api.nvim_buf_line_count(buffer) - 1)
      vim.api.nvim_buf_set_extmark(buffer, PROGRESS, now, 0, { id = mark, virt_lines = { { { text, "Comment" } } } })
    end
  end

  function progress.close()
    if progress.line() then
      vim.api.nvim_buf_del_extmark(buffer, PROGRESS, mark)
    end
  end

  return progress
end

return M
