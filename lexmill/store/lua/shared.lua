-- Steps that several scripts share.

-- Times are milliseconds on the server's clock, so the clocks of workers and producers do not matter.
local clock = redis.call('TIME')
local NOW = tonumber(clock[1]) * 1000 + tonumber(clock[2]) / 1000
local NOW_MS = string.format('%d', NOW)

local HEAD_START = 1e12 -- puts a task before all ordinary ones, and keeps its score positive for arq

local function refuse(reason) return redis.error_reply('LEXMILL ' .. reason) end

-- A full Redis refuses a script only at its first write. Steps that must go through begin with this one.
local function pass_memory_check() redis.call('DEL', PREFIX .. 'nothing') end

-- After a failover the old primary still answers reads, ever staler. This makes a reader connect again.
local function is_replica()
  local reply = redis.pcall('DEL', PREFIX .. 'nothing')
  return type(reply) == 'table' and string.find(reply.err or '', 'READONLY') ~= nil
end

local function refuse_replica() return redis.error_reply('READONLY This server is a replica.') end

-- Listeners also poll, so a user who may not publish loses only time.
local function announce(topic) redis.pcall('PUBLISH', PREFIX .. topic, '') end

local function read_hash(key)
  local flat, fields = redis.call('HGETALL', key), {}
  for i = 1, #flat, 2 do fields[flat[i]] = flat[i + 1] end
  return fields
end

local function each_of(members) return string.gmatch(members or '', '%S+') end

local function announce_progress(batch, members)
  announce('progress:' .. batch)
  for member in each_of(members) do announce('progress:' .. member) end
end

local function live_workers() return redis.call('ZRANGEBYSCORE', WORKERS, NOW, '+inf') end

local function store_lexicon(sha256, count, words)
  if redis.call('EXISTS', lexicon_key(sha256)) == 0 then
    redis.call('HSET', lexicon_key(sha256), 'format', FORMAT, 'count', count, 'words', words)
  end
end

local function release_lexicon(sha256, holder)
  redis.call('SREM', holders_key(sha256), holder)
  if redis.call('EXISTS', holders_key(sha256)) == 0 then redis.call('UNLINK', lexicon_key(sha256)) end
end

local function enqueue(batch, first, score)
  local task = task_id(batch, first)
  local payload = '{"f":"solve_chunk","a":["%s",%s],"k":{},"t":null,"et":%s}'
  redis.call('SET', arq_payload_key(task), string.format(payload, batch, first, NOW_MS))
  redis.call('ZADD', QUEUE, score, task)
  announce('work')
end

-- A batch has one chunk on offer in the queue, and its next joins the tail when that one is taken.
-- So batches take turns, whatever their sizes.
local function offer_next(batch, keys)
  local offered, held, release, total, window, result_bytes, moved =
    unpack(redis.call('HMGET', keys.state, 'offered', 'held', 'release', 'total', 'window', 'result_bytes', 'moved'))
  if offered or held then return end
  local first = redis.call('ZRANGE', keys.backlog, 0, 0)[1]
  if not first then return end
  -- The chunk that the reader waits for always goes, or later results could fill the window for good.
  local is_over_window = window and tonumber(result_bytes or 0) > tonumber(window)
  if is_over_window and tonumber(first) > tonumber(moved or 0) + 1 then return end
  redis.call('ZREM', keys.backlog, first)
  local is_new_and_small = not release and tonumber(total) <= SMALL_BATCH
  redis.call('HSET', keys.state, 'offered', first)
  redis.call('SADD', keys.tasks, first)
  enqueue(batch, first, is_new_and_small and NOW - HEAD_START or NOW)
end

local function add_chunk(keys, first, last, chunk)
  redis.call('HSET', keys.chunks, first, chunk)
  redis.call('ZADD', keys.index, last, first)
  redis.call('ZADD', keys.backlog, first, first)
end

local function drop_task(batch, keys, first)
  local task = task_id(batch, first)
  redis.call('DEL', arq_payload_key(task), arq_tries_key(task))
  redis.call('ZREM', QUEUE, task)
  redis.call('SREM', keys.tasks, first)
end

local function stop_work(batch, keys, state)
  redis.call('ZREM', ACTIVE, batch)
  for _, first in ipairs(redis.call('SMEMBERS', keys.tasks)) do drop_task(batch, keys, first) end
  redis.call('UNLINK', keys.backlog)
  for field, sha256 in pairs(state) do
    if string.sub(field, -7) == '_sha256' or string.sub(field, 1, 8) == 'lexicon:' then release_lexicon(sha256, batch) end
  end
end

local function expire_at(keys, time)
  redis.call('HSET', keys.state, 'expires_at', time)
  for _, key in pairs(keys) do redis.call('PEXPIREAT', key, time) end
end

-- A shared batch lasts as long as its longest-lived member.
local function set_expiry(keys, state, ended_at)
  local function after(keep) return string.format('%d', ended_at + tonumber(keep)) end
  expire_at(keys, after(state.keep))
  for member in each_of(state.guests) do
    local own = batch_keys(member).state
    local format, keep = unpack(redis.call('HMGET', own, 'format', 'keep'))
    if format then expire_at({ state = own }, after(keep or state.keep)) end
  end
  if state.bound then redis.call('PEXPIREAT', submission_key(state.bound), after(state.keep)) end
end

-- Nothing of a batch expires until it ends; then all of it does, at one moment.
local function end_batch(batch, keys, state, status)
  stop_work(batch, keys, state)
  redis.call('HSET', keys.state, 'ended', status)
  set_expiry(keys, state, NOW)
end

local function end_if_complete(batch, keys)
  local state = read_hash(keys.state)
  if state.sealed and not state.ended and state.done + state.failed == tonumber(state.total) then
    end_batch(batch, keys, state, 'done')
  end
end

local function remove_batch(batch)
  local keys = batch_keys(batch)
  local state = read_hash(keys.state)
  stop_work(batch, keys, state)
  if state.bound then redis.call('DEL', submission_key(state.bound)) end
  for _, key in pairs(keys) do redis.call('UNLINK', key) end
  announce_progress(batch, state.guests)
  for member in each_of(state.guests) do redis.call('DEL', batch_keys(member).state) end
end

-- Remove the batches whose producers died before sealing them. One of `run` is cancelled, and keeps its results.
local function sweep_abandoned()
  for _, batch in ipairs(redis.call('ZRANGEBYSCORE', ACTIVE, '-inf', NOW, 'LIMIT', 0, 4)) do
    local keys = batch_keys(batch)
    local state = read_hash(keys.state)
    if state.streamed then end_batch(batch, keys, state, 'cancelled') else remove_batch(batch) end
  end
end
