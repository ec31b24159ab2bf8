"""The host's settings, from the environment or a `.env` file."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from engine.forms import filled

DEFAULT_DATABASE = "sqlite:///clashbot.db"


def _listed(value: object) -> object:
    return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value


def _upper(value: object) -> object:
    return value.strip().upper() if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(DEFAULT_DATABASE, repr=False)
    message_content: bool = True
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[list[NonNegativeInt] | None, NoDecode, BeforeValidator(_listed)] = None
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(_upper)] = "INFO"

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("SHARD_IDS count from 0, and need a SHARD_COUNT above the highest of them")
        return self


def load_settings() -> Settings:
    """Return the settings, or raise `Refused` naming the one that is wrong."""
    return filled(lambda _: Settings(), None, "A setting")
