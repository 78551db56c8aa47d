-- How many workers are alive.
return redis.call('ZCOUNT', WORKERS, NOW, '+inf')
