from dataclasses import dataclass, field

MAX_ROWS = 100_000
TOO_MANY_ROWS = f"It has more than {MAX_ROWS:,} rows."


@dataclass(frozen=True)
class Problem:
    """Why one row was left out."""

    where: str
    message: str
    cells: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


@dataclass
class Table:
    """What every format is read into: text under column names."""

    rows: list[tuple[str, dict[str, str]]] = field(default_factory=list)
    """Where each row stands ("Line 7"), and its cells by column."""
    columns: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def values(self, column: str) -> list[str]:
        return [value for _, cells in self.rows if (value := cells.get(column))]
