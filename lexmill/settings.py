"""Settings for workers and servers, from `LEXMILL_*` variables.

`LEXMILL_REDIS_URL`, `LEXMILL_PREFIX` and `LEXMILL_HOME` are read where they are used: loading this module
would double the start-up time of commands that need nothing else.
"""

import os
from typing import Literal

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from lexmill import limits
from lexmill.errors import InputError


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LEXMILL_", env_ignore_empty=True)

    processes: int = Field(default_factory=usable_cores, ge=1)
    job_timeout: float = Field(default=limits.JOB_SECONDS, gt=0, allow_inf_nan=False)
    solver_memory_mb: int = Field(default=2048, ge=512)
    api_token: SecretStr | None = None
    upload_mb: int = Field(default=2048, ge=1)
    log_format: Literal["text", "json"] = "text"
    log_level: Literal["debug", "info", "warning", "error"] = "info"


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"LEXMILL_{str(fault['loc'][0]).upper()}: {fault['msg'].lower()}") from None
