-- The jobs that are running, each with its progress line.
local daemon = require("puzzled.daemon")
local view = require("puzzled.view")

local M = {}

local running = {} -- job -> true

--- Runs a job for the lines that `place` spans. Reports a failure, or calls `on_result(result)`.
function M.run(buffer, place, method, params, on_result)
  local progress = view.progress_line(buffer, place.last_line)
  local job = { buffer = buffer, height = place.last_line - place.first_line, progress = progress }
  running[job] = true
  job.id = daemon.request(method, params, function(problem, result)
    running[job] = nil
    progress.close()
    if problem then
      view.fail(problem)
    else
      on_result(result)
    end
  end, function(report)
    progress.show(("%s: %s, %.1f s (:PuzzledCancel stops it)"):format(method, report.message, report.elapsedMs / 1000))
  end)
end

--- Cancels the jobs at a line, or all of them if none is there. Returns how many.
function M.cancel(buffer, line)
  local all = vim.tbl_keys(running)
  local here = vim.tbl_filter(function(job)
    local last_line = job.buffer == buffer and job.progress.line()
    return last_line and last_line - job.height <= line and line <= last_line
  end, all)
  local chosen = #here > 0 and here or all
  for _, job in ipairs(chosen) do
    daemon.cancel(job.id)
  end
  return #chosen
end

return M
