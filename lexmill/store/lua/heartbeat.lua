-- Report a worker alive, renew the leases of its tasks (`list`), and clear up after the dead.
pass_memory_check()
local deadline = NOW + args.lease
for _, task in ipairs(list) do redis.call('ZADD', QUEUE, 'XX', deadline, task) end

-- A worker that is leaving sends no report, and is cleared away with the dead.
redis.call('ZADD', WORKERS, args.report and deadline or 0, args.worker)
redis.call('HSET', REPORTS, args.worker, args.report or '')
for _, worker in ipairs(redis.call('ZRANGEBYSCORE', WORKERS, '-inf', NOW)) do
  redis.call('ZREM', WORKERS, worker)
  redis.call('HDEL', REPORTS, worker)
end
redis.call('PEXPIRE', WORKERS, args.lease)
redis.call('PEXPIRE', REPORTS, args.lease)
if args.stalled then redis.call('SET', STALLED, 1, 'PX', args.lease) end
sweep_abandoned()
