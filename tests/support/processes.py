"""Real Redis servers, workers and commands."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import redis

from tests.support.environment import ROOT, program, wait_until

LEXMILL = [sys.executable, "-P", "-m", "lexmill_cli"]
SERVER = os.environ.get("TEST_REDIS_SERVER", "redis-server")
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


class RedisServer:
    """On a unix socket in a folder of its own."""

    def __init__(self, folder, *options, executable=SERVER):
        self.socket = Path(folder) / "redis.sock"
        self.url = f"unix://{self.socket}"
        self.admin = redis.Redis.from_url(self.url)
        path = program(executable, "Debian: apt-get install redis-server")
        self._command = [path, "--port", "0", "--save", "", "--dir", folder, "--unixsocket", self.socket]
        self._command += map(str, options)
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        wait_until(self._answers)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def batch_keys(self):
        """All keys but the workers' own heartbeats."""
        return sorted(key for key in self.admin.keys() if not key.endswith((b":workers", b":reports")))  # noqa: SIM118

    def _answers(self):
        assert self.process.poll() is None, "Redis did not start"
        try:
            return self.admin.ping()
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False


class Service:
    """A command that runs until it is stopped, with its stderr in a file."""

    def __init__(self, command, log_path, **environment):
        self._log_path = log_path
        with log_path.open("wb") as log:
            environment = {**os.environ, "PYTHONPATH": str(ROOT), **environment}
            self.process = subprocess.Popen(list(map(str, command)), stderr=log, env=environment)

    @property
    def log(self):
        return self._log_path.read_text()

    def wait_for_log(self, text):
        def has_said_it():
            is_running = self.process.poll() is None
            assert text in self.log or is_running, self.log
            return text in self.log

        wait_until(has_said_it, seconds=180)
        return self

    def children(self):
        return psutil.Process(self.process.pid).children()

    def kill(self):
        if self.process.poll() is None:
            for process in [psutil.Process(self.process.pid), *self.children()]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def lexmill(*arguments, input=None, cwd=None, **environment):
    """Run a command to its end. No failure may show a traceback."""
    command = [*LEXMILL, *map(str, arguments)]
    done = subprocess.run(
        command, input=input or "", capture_output=True, text=True, cwd=cwd, env={**os.environ, **environment}
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def write_jobs(path, jobs):
    path.write_text("".join(json.dumps(job) + "\n" for job in jobs))
    return path


def address_of(web_service):
    return re.search(r"http://[\d.:]+", web_service.wait_for_log("the API are at").log)[0]
