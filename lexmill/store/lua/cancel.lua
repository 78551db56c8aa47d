-- End a batch where it stands. Its unsolved chunks stay, so that their lines can still echo `id` and `meta`.
local keys = batch_keys(args.batch)
local state = read_hash(keys.state)
if not state.format then return refuse('unknown_batch') end
if not state.ended then
  pass_memory_check()
  if state.bound then
    redis.call('DEL', submission_key(state.bound))
    redis.call('HDEL', keys.state, 'bound')
    state.bound = nil
  end
  end_batch(args.batch, keys, state, 'cancelled')
  announce('progress:' .. args.batch)
end
return redis.call('HGETALL', keys.state)
