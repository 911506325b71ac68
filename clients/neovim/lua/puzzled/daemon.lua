-- One daemon, started on first use, and JSON-RPC over its pipes, one message a line.
local M = {}

local channel
local pending = {} -- request id -> handlers
local last_id = 0

local function binary()
  return vim.g.puzzled_bin or vim.env.PUZZLED_BIN or "puzzled"
end

local function dispatch(line)
  local is_json, message = pcall(vim.json.decode, line)
  if not is_json or type(message) ~= "table" then
    return vim.fn.jobstop(channel) -- Not the daemon. Its exit fails whatever is pending.
  end
  if message.method == "$/progress" then
    -- A request with no `workDoneToken` reports under its own id.
    local handlers = pending[message.params.token]
    if handlers and message.params.value.kind == "report" then
      handlers.on_progress(message.params.value)
    end
  elseif pending[message.id] then
    local handlers = pending[message.id]
    pending[message.id] = nil
    handlers.on_reply(message.error and message.error.message, message.result)
  end
end

local function fail_pending(problem)
  local orphans = pending
  pending = {}
  for _, handlers in pairs(orphans) do
    handlers.on_reply(problem)
  end
end

-- Returns the channel, or nil and why not.
local function start()
  local command = binary()
  if vim.fn.executable(command) ~= 1 then
    return nil, ("cannot run %q; put puzzled on PATH, or set g:puzzled_bin or PUZZLED_BIN"):format(command)
  end
  local unfinished_line, last_log = "", ""
  -- jobstart gives the daemon its own process group, so Ctrl-C in the terminal never reaches it.
  return vim.fn.jobstart({ command }, {
    on_stdout = function(_, lines)
      lines[1] = unfinished_line .. lines[1]
      unfinished_line = table.remove(lines)
      vim.tbl_map(dispatch, lines)
    end,
    on_stderr = function(_, lines)
      last_log = (last_log .. table.concat(lines, "\n")):sub(-500)
    end,
    on_exit = function(_, code)
      channel = nil
      if vim.v.exiting == vim.NIL then
        local problem = "the daemon died (exit code %d); the next command starts a new one\n%s"
        fail_pending(vim.trim(problem:format(code, last_log)))
      end
    end,
  })
end

local function send(message)
  message.jsonrpc = "2.0"
  -- Unlike vim.json.encode, this keeps every digit of a seed and refuses text that is not UTF-8.
  vim.fn.chansend(channel, vim.fn.json_encode(message) .. "\n")
end

--- Sends a request, and returns its id unless it failed at once.
--- `on_reply(problem, result)` is called exactly once; the optional `on_progress(report)` before it.
function M.request(method, params, on_reply, on_progress)
  if not channel then
    local problem
    channel, problem = start()
    if not channel then
      on_reply(problem)
      return nil
    end
  end
  last_id = last_id + 1
  params = vim.tbl_extend("force", params, { progress = on_progress ~= nil })
  local is_sent, problem = pcall(send, { id = last_id, method = method, params = params })
  if not is_sent then
    on_reply("cannot send the request: " .. problem)
    return nil
  end
  pending[last_id] = { on_reply = on_reply, on_progress = on_progress }
  return last_id
end

--- Asks a job to stop. It still replies, with the status "cancelled".
function M.cancel(id)
  if pending[id] then
    send({ method = "$/cancelRequest", params = { id = id } })
  end
end

--- The daemon's process id, if it is running.
function M.pid()
  return channel and vim.fn.jobpid(channel)
end

return M
