"""What whoever hosts the bot sets, in the environment or in `.env`."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from rules.core.text import read_list


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", hide_input_in_errors=True
    )

    discord_token: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite:///spellwright.db")
    shard_count: int = Field(default=1, ge=1)
    shard_ids: Annotated[
        list[int] | None, NoDecode, BeforeValidator(lambda ids: read_list(ids) if isinstance(ids, str) else ids)
    ] = None
    health_file: Path | None = None  # touched twice a minute while Discord and the database both answer

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids is not None and not 0 < len(self.shard_ids) == len(set(self.shard_ids)):
            raise ValueError("SHARD_IDS must name each shard once, as in 0,1")
        if not all(0 <= shard < self.shard_count for shard in self.shard_ids or ()):
            raise ValueError(
                f"SHARD_IDS must be from 0 to {self.shard_count - 1}, as SHARD_COUNT is {self.shard_count}"
            )
        return self
