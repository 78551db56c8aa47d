-- Every key that Lexmill uses. This file and shared.lua stand before each script, after FORMAT and SMALL_BATCH.

-- A script's arguments: the count of named ones, those as name and value, then a plain list.
local args, list = {}, {}
local named_end = 1 + 2 * tonumber(ARGV[1])
for i = 2, named_end, 2 do args[ARGV[i]] = ARGV[i + 1] end
for i = named_end + 1, #ARGV do list[#list + 1] = ARGV[i] end

local PREFIX = args.prefix .. ':'
local QUEUE = PREFIX .. 'queue'       -- arq's sorted set: task -> the time from which it may be taken
local ACTIVE = PREFIX .. 'active'     -- sorted set: unfinished batch -> its producer's lease, inf once sealed
local WORKERS = PREFIX .. 'workers'   -- sorted set: "<release> <name>" -> when it counts as dead
local REPORTS = PREFIX .. 'reports'   -- hash: the same -> its last heartbeat
local STALLED = PREFIX .. 'stalled'   -- present while workers find Redis full
local LEXICONS = PREFIX .. 'lexicons' -- hash: name -> sha256

-- A batch's jobs lie in ranges, each known by its first job number. A range is a chunk until it is solved,
-- and then a segment.
local function batch_keys(batch)
  local state = PREFIX .. 'batch:' .. batch
  return {
    state = state,                   -- hash: counts, times, lexicons and notes
    index = state .. ':index',       -- sorted set: first -> last job number, of every range
    chunks = state .. ':chunks',     -- hash: first -> packed jobs
    segments = state .. ':segments', -- hash: first -> packed result lines
    backlog = state .. ':backlog',   -- sorted set: the chunks that are no task yet
    tasks = state .. ':tasks',       -- set: the chunks that are
  }
end

-- A batch that `run` follows on a Redis with limited memory has a `window`: the bytes of results that Redis may hold
-- for it. Its reader moves the first results to the file `overflow`, up to job `moved`, which lets the work go on.

-- A job that shares its chunk with strangers is a member of a shared batch, and a batch of its own to its owner. Its
-- state only points at the shared batch (`host`) and its `number` there. The shared batch lists its members (`guests`),
-- and its id is never given out.

local function submission_key(key) return PREFIX .. 'key:' .. key end -- hash: batch, digest
local function lexicon_key(sha256) return PREFIX .. 'lexicon:' .. sha256 end -- hash: format, count, words or leaves
local function holders_key(sha256) return lexicon_key(sha256) .. ':holders' end -- set: who needs it

local function task_id(batch, first) return PREFIX .. batch .. ':' .. first end
local function parse_task(task) return string.match(task, '([^:]+):(%d+)$') end
local function arq_payload_key(task) return 'arq:job:' .. task end
local function arq_tries_key(task) return 'arq:retry:' .. task end
