-- A chunk and its batch's state, or nothing if the chunk no longer needs solving.
local keys = batch_keys(args.batch)
if redis.call('SISMEMBER', keys.tasks, args.first) == 0 then
  drop_task(args.batch, keys, args.first)
  return false
end
return { redis.call('HGET', keys.chunks, args.first), redis.call('HGETALL', keys.state) }
