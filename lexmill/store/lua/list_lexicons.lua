-- The name, hash and word count of every named lexicon.
local lexicons = {}
for name, sha256 in pairs(read_hash(LEXICONS)) do
  lexicons[#lexicons + 1] = { name, sha256, redis.call('HGET', lexicon_key(sha256), 'count') }
end
return lexicons
