-- The packed words stored under a hash.
local format, words = unpack(redis.call('HMGET', lexicon_key(args.sha256), 'format', 'words'))
if not format then return refuse('unknown_lexicon') end
if tonumber(format) > FORMAT then return refuse('newer_format') end
return words
