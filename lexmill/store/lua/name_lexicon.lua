-- Point a name at words, or without `sha256` remove it. Returns whether the name was in use.
local holder = 'name:' .. args.name
local previous = redis.call('HGET', LEXICONS, args.name)
if args.sha256 then
  redis.call('HSET', LEXICONS, args.name, args.sha256)
  store_lexicon(args.sha256, args.word_count, args.words)
  redis.call('SADD', holders_key(args.sha256), holder)
else
  redis.call('HDEL', LEXICONS, args.name)
end
if previous and previous ~= args.sha256 then release_lexicon(previous, holder) end
return previous and 1 or 0
