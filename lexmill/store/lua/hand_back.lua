-- Give up a task that was not committed, for any worker to take after `delay`.
local batch, first = parse_task(args.task)
local keys = batch_keys(batch)
if redis.call('SISMEMBER', keys.tasks, first) == 0 then
  drop_task(batch, keys, first)
else
  pass_memory_check()
  enqueue(batch, first, NOW + args.delay)
end
