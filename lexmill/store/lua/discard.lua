-- Drop the results up to job `last`, which have been read and will not be asked for again.
local keys = batch_keys(args.batch)
for _, first in ipairs(redis.call('ZRANGEBYSCORE', keys.index, 0, args.last)) do
  if redis.call('HDEL', keys.segments, first) == 1 then redis.call('ZREM', keys.index, first) end
end
