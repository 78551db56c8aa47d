-- Remove every trace of a batch. A host goes with its last guest.
local format, host = unpack(redis.call('HMGET', batch_keys(args.batch).state, 'format', 'host'))
if not format then return refuse('unknown_batch') end
remove_batch(args.batch)
if host and redis.call('HINCRBY', batch_keys(host).state, 'guest_count', -1) == 0 then remove_batch(host) end
