"""What the commands that use the host's settings share."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from bot.cli import Failure
from bot.settings import Settings
from bot.store.database import StorageError


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problems = (": ".join([*(str(name).upper() for name in one["loc"][:1]), one["msg"]]) for one in error.errors())
        raise Failure(f"a setting is wrong. {'; '.join(problems).replace('Value error, ', '')}.") from None
    except UnicodeDecodeError:
        raise Failure(".env is not UTF-8 text. Save it again as UTF-8.") from None


@contextmanager
def storage_failures(doing: str) -> Iterator[None]:
    try:
        yield
    except (StorageError, OSError) as error:
        raise Failure(f"could not {doing}: {error}") from None
