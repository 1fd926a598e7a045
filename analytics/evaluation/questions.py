"""Reads a question set: one JSON object a line."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from chat.answering import MAX_MESSAGE_CHARS
from corpus.addresses import page_key
from corpus.page import UnreadableError
from corpus.readers.text import decode

UNANSWERABLE = ("absent", "offtopic")
ALARMS = ("urgent", "not-urgent")


def _address(url: str) -> str:
    page_key(url)  # raises ValueError for one that cannot be read
    return url


Text = Annotated[str, Field(min_length=1, pattern=r"^[^\x00]*$")]
Message = Annotated[Text, Field(max_length=MAX_MESSAGE_CHARS)]


class BadFileError(Exception):
    """Its message names the place and the cause."""


class Question(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    id: Text
    kind: Text = "fact"
    question: Message
    history: list[Message] = []
    urls: list[Annotated[Text, AfterValidator(_address)]] = []
    answers: list[Text] = []
    facts: list[Annotated[list[Text], Field(min_length=1)]] = []
    tool: Text | None = None
    reference: Text | None = None
    known_gap: bool = False

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, given: Any) -> Any:
        """An empty value counts as left out."""
        if not isinstance(given, dict):
            return given
        return {name.strip().lower(): value for name, value in given.items() if value not in (None, "")}

    @model_validator(mode="after")
    def _can_be_marked(self) -> Self:
        self.kind = self.kind.lower()
        if self.is_answerable and not (self.facts or (self.urls and (self.answers or self.kind == "link"))):
            raise ValueError("it needs `facts`, or `urls` with `answers`, or `urls` with the kind `link`")
        return self

    @property
    def is_answerable(self) -> bool:
        return self.kind not in UNANSWERABLE + ALARMS


def read_questions(content: bytes) -> list[Question]:
    try:
        lines = decode(content).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    except UnreadableError as error:
        raise BadFileError(str(error)) from None
    questions: dict[str, Question] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            question = Question.model_validate_json(line)
        except ValidationError as error:
            raise BadFileError(f"Line {number}: {explained(error)}") from None
        if questions.setdefault(question.id, question) is not question:
            raise BadFileError(f"Line {number}: the id {question.id} is used twice.")
    if not questions:
        raise BadFileError("It holds no questions.")
    return list(questions.values())


def explained(error: ValidationError) -> str:
    problems = [
        (".".join(map(str, e["loc"])), e["msg"].removeprefix("Value error, ")) for e in error.errors()
    ]
    return "; ".join(f"{place}: {problem}" if place else problem for place, problem in problems) + "."
