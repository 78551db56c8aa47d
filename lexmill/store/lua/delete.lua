-- Remove every trace of a batch.
if redis.call('EXISTS', batch_keys(args.batch).state) == 0 then return refuse('unknown_batch') end
remove_batch(args.batch)
