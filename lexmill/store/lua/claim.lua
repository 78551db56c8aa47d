-- Take the task whose turn it is. Its score moves to the end of the lease: arq's queue hides tasks with
-- future scores, so the task comes back by itself if its worker stops renewing it. With `only_small`, it takes
-- only a new small batch, which stands at the head.
local function has_live_worker(release)
  for _, worker in ipairs(live_workers()) do
    if string.match(worker, '^%S+') == release then return true end
  end
  return false
end

local function try_to_take(task)
  local batch, first = parse_task(task)
  local keys = batch_keys(batch)
  local format, release, releases, offered =
    unpack(redis.call('HMGET', keys.state, 'format', 'release', 'releases', 'offered'))
  if not format then drop_task(batch, keys, first) return false end
  if tonumber(format) > FORMAT then return false end
  -- A batch stays with the release that began it, for as long as that has a worker.
  if release and release ~= args.release and has_live_worker(release) then return false end

  redis.call('ZADD', QUEUE, NOW + args.lease, task)
  if release ~= args.release then
    releases = releases and releases .. ' ' .. args.release or args.release
    redis.call('HSET', keys.state, 'release', args.release, 'releases', releases)
  end
  if offered == first then
    redis.call('HDEL', keys.state, 'offered')
    offer_next(batch, keys)
  end
  return true
end

-- The first task nearly always does; only a fleet of mixed releases has to look further.
local skipped, page = 0, 1
local latest = args.only_small and NOW - HEAD_START / 2 or NOW
while skipped < 1000 do
  local tasks = redis.call('ZRANGEBYSCORE', QUEUE, '-inf', latest, 'LIMIT', skipped, page)
  if #tasks == 0 then break end
  for _, task in ipairs(tasks) do
    if try_to_take(task) then return task end
  end
  skipped, page = skipped + #tasks, 100
end
return false
