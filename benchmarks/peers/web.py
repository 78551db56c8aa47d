"""A FastAPI endpoint that enqueues an arq task and awaits it:  python -m benchmarks.peers.web URL PORT"""

import sys

import uvicorn
from fastapi import FastAPI

from benchmarks.peers.queues import POLL_SECONDS, Arq

url, port = sys.argv[1:]
app, redis = FastAPI(), Arq(url).redis


@app.get("/words/{letters}")
async def words(letters: str) -> list[str]:
    task = await redis.enqueue_job("solve", {"letters": letters})
    return [entry["word"] for entry in (await task.result(poll_delay=POLL_SECONDS))["words"]]


uvicorn.run(app, port=int(port), access_log=False)
