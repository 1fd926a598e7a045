from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from pydantic import BaseModel, ConfigDict, field_validator

from campus.models import Office, Record
from corpus.markup import tidy

from .findings import Finding, Json


class ToolArguments(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, str_max_length=2000)

    @field_validator("*", mode="before")
    @classmethod
    def _storable(cls, value: Any) -> Any:
        if isinstance(value, list):
            return [tidy(item) if isinstance(item, str) else item for item in value]
        return tidy(value) if isinstance(value, str) else value


@dataclass(frozen=True)
class LookUp:
    """A question that the records can answer. Each is offered as a tool of the same name."""

    name: str
    description: str
    arguments: type[ToolArguments]
    find: Callable[[Any], Finding | None]
    """Takes an instance of `arguments`. None if the records do not say."""
    _: KW_ONLY
    model: type[Record | Office]
    """It is offered where there are records of this kind."""
    activity: str
    """What the student sees while it runs."""
    search_for: str
    """Added to the arguments, to search the pages when the records do not say."""
    otherwise: Json = field(default_factory=dict)
    """Data to return with those pages."""
