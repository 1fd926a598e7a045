"""The gate: recorded figures, and how much worse each may get."""

import json

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from analytics.models import Run
from corpus.page import UnreadableError
from corpus.readers.text import decode

from .figures import FIGURES, Marks, add_up
from .questions import BadFileError, explained

TOLERANCE = 0.05
ROUNDING = 1e-9


class Limit(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    value: float
    tolerance: float = Field(TOLERANCE, ge=0)


Baseline = dict[str, Limit]


def read_baseline(content: bytes) -> Baseline:
    try:
        baseline = TypeAdapter(Baseline).validate_json(decode(content))
    except UnreadableError as error:
        raise BadFileError(str(error)) from None
    except ValidationError as error:
        raise BadFileError(
            f"{explained(error)} Each figure needs a `value`, and may have a `tolerance`."
        ) from None
    if unknown := [name for name in baseline if name not in FIGURES]:
        raise BadFileError(f"{', '.join(unknown)} is not a figure. They are {', '.join(FIGURES)}.")
    if not baseline:
        raise BadFileError("It names no figure.")
    return baseline


def gated_figures(run: Run) -> Marks:
    return add_up(run.results.filter(known_gap=False).values_list("marks", flat=True))


def baseline_text(run: Run, earlier: Baseline) -> str:
    """An earlier baseline keeps its choice of figures and its tolerances. A new one has every share."""
    limits = {
        name: {
            "value": round(value, 4),
            "tolerance": earlier[name].tolerance if name in earlier else TOLERANCE,
        }
        for name, value in gated_figures(run).items()
        if (name in earlier if earlier else FIGURES[name].is_share)
    }
    return "{\n" + ",\n".join(f'  "{name}": {json.dumps(limit)}' for name, limit in limits.items()) + "\n}\n"


def drifts(run: Run, baseline: Baseline) -> list[str]:
    figures, found = gated_figures(run), []
    for name, limit in baseline.items():
        if name not in figures:
            found.append(f"{name} was not measured")
            continue
        worse_by = (figures[name] - limit.value) * (1 if FIGURES[name].lower_is_better else -1)
        if worse_by > limit.tolerance + ROUNDING:
            found.append(
                f"{name} went from {limit.value:.3f} to {figures[name]:.3f} (tolerance {limit.tolerance:g})"
            )
    return found
