-- Turn a chunk's first `count` jobs into segments, and queue the chunks that are left of it.
-- `list` has the number of jobs and the bytes of each, in order.
local batch, keys = args.batch, batch_keys(args.batch)
if redis.call('SISMEMBER', keys.tasks, args.first) == 0 then
  drop_task(batch, keys, args.first)
  return 0
end

-- Deleting the input first also lets work in hand finish on a full Redis.
redis.call('HDEL', keys.chunks, args.first)
drop_task(batch, keys, args.first)

local first, unsolved, result_bytes = tonumber(args.first), args.first + args.count, 0
for i = 1, #list, 2 do
  local last = first + list[i] - 1
  if first < unsolved then
    redis.call('HSET', keys.segments, first, list[i + 1])
    redis.call('ZADD', keys.index, last, first)
    result_bytes = result_bytes + #list[i + 1]
  else
    add_chunk(keys, first, last, list[i + 1])
  end
  first = last + 1
end

redis.call('HINCRBY', keys.state, 'done', args.count - args.failed)
redis.call('HINCRBY', keys.state, 'failed', args.failed)
redis.call('HINCRBY', keys.state, 'result_bytes', result_bytes)
redis.call('HINCRBY', keys.state, 'microseconds', args.microseconds)
redis.call('HSET', keys.state, 'last_progress_at', NOW_MS)
offer_next(batch, keys)
end_if_complete(batch, keys)
announce_progress(batch, redis.call('HGET', keys.state, 'guests'))
return 1
