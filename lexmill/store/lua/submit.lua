-- One step of a submission: any of opening, adding a lexicon or a chunk, and sealing. Each is safe to repeat, since
-- a producer that lost the reply sends it again. Returns the batch that stands, and its state.
-- `list` is the ids of any members, one for each job.
local batch, keys = args.batch, batch_keys(args.batch)
local bound = args.key and read_hash(submission_key(args.key)) or {}

local function open()
  local named = read_hash(LEXICONS)
  local default_sha256 = args.default_sha256
  if args.stored_name then
    default_sha256 = named[args.stored_name]
    if not default_sha256 then return false end
  end
  redis.call('HSET', keys.state, 'format', FORMAT, 'total', 0, 'done', 0, 'failed', 0,
    'keep', args.keep, 'created_at', NOW_MS)
  -- A repeat of a keyed submission is thrown away at sealing, so it is not worth solving before then.
  if bound.batch then redis.call('HSET', keys.state, 'held', 1) end
  for _, field in ipairs({ 'streamed', 'window', 'overflow' }) do
    if args[field] then redis.call('HSET', keys.state, field, args[field]) end
  end
  if args.default_name then redis.call('HSET', keys.state, 'default_name', args.default_name) end
  if args.words then store_lexicon(default_sha256, args.word_count, args.words) end
  if default_sha256 then
    redis.call('HSET', keys.state, 'default_sha256', default_sha256)
    redis.call('SADD', holders_key(default_sha256), batch)
  end
  if args.leaves then
    store_lexicon(args.leaves_sha256, args.leave_count, args.leaves)
    redis.call('HSET', keys.state, 'leaves_name', args.leaves_name, 'leaves_sha256', args.leaves_sha256)
    redis.call('SADD', holders_key(args.leaves_sha256), batch)
  end
  for name, sha256 in pairs(named) do
    redis.call('HSET', keys.state, 'lexicon:' .. name, sha256)
    redis.call('SADD', holders_key(sha256), batch)
  end
  if #list > 0 then redis.call('HSET', keys.state, 'guests', table.concat(list, ' '), 'guest_count', #list) end
  for number, member in ipairs(list) do
    redis.call('HSET', batch_keys(member).state, 'format', FORMAT, 'host', batch, 'number', number, 'keep', args.keep)
  end
  return true
end

if args.seal and bound.batch and bound.batch ~= batch then
  remove_batch(batch)
  if bound.digest ~= args.digest then return refuse('key_conflict') end
  return { bound.batch, redis.call('HGETALL', batch_keys(bound.batch).state) }
end

if redis.call('EXISTS', keys.state) == 0 then
  if not args.keep then return refuse('unknown_batch') end
  if not open() then return refuse('unknown_lexicon') end
end

local state = read_hash(keys.state)
if not state.sealed then
  if state.ended then return refuse('cancelled') end
  redis.call('ZADD', ACTIVE, args.seal and 'inf' or NOW + args.lease, batch)
  if args.own_words then
    store_lexicon(args.own_sha256, args.own_count, args.own_words)
    redis.call('HSET', keys.state, 'lexicon:' .. args.own_name, args.own_sha256)
    redis.call('SADD', holders_key(args.own_sha256), batch)
  end
  if args.chunk and tonumber(args.first) == state.total + 1 then
    add_chunk(keys, args.first, args.last, args.chunk)
    redis.call('HSET', keys.state, 'total', args.last)
  elseif tonumber(args.last) > tonumber(state.total) then
    -- The server lost acknowledged writes in a crash. A batch with a gap must not look whole.
    remove_batch(batch)
    return refuse('unknown_batch')
  end
  if args.seal then
    redis.call('HSET', keys.state, 'sealed', 1)
    redis.call('HDEL', keys.state, 'held')
    if args.notes then redis.call('HSET', keys.state, 'notes', args.notes) end
    if args.key then
      redis.call('HSET', submission_key(args.key), 'batch', batch, 'digest', args.digest)
      redis.call('HSET', keys.state, 'bound', args.key)
    end
    end_if_complete(batch, keys)
    announce('progress:' .. batch)
  end
  offer_next(batch, keys)
end
if args.keep then sweep_abandoned() end
return { batch, redis.call('HGETALL', keys.state) }
