"""The assistant's own few sentences, in English and Spanish."""

from chat.checking import deadlines
from corpus.markup import escape

from .turn import Turn

SPANISH_MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
PHRASES = {
    "unsure": (
        "I'm not sure, but this is the closest I found:",
        "No lo sé con certeza, pero esto es lo más cercano:",
    ),
    "in_english": ("", "Esto dice el sitio, en su idioma original:"),
    "no_answer": ("I couldn't find that in {}'s pages.", "No encontré eso en las páginas de {}."),
    "elsewhere": (
        "I only know {}'s pages, so this may not hold at another school:",
        "Solo conozco las páginas de {}, así que esto puede no valer en otra escuela:",
    ),
    "in_case": (
        "If you or someone else is in danger or in crisis, get help now: {}.",
        "Si tú u otra persona están en peligro o en crisis, pide ayuda ahora: {}.",
    ),
    "closest": ("Closest pages: {}.", "Páginas más cercanas: {}."),
    "ask": ("You can ask {}.", "Puedes preguntar a: {}."),
    "ask_anyone": ("the office concerned", "la oficina correspondiente"),
    "passed": ("Note: {} has already passed.", "Nota: el {} ya pasó."),
    "withheld": (
        "I left out a detail that I could not confirm in the sources.",
        "Omití un dato que no pude confirmar en las fuentes.",
    ),
    "fallback": (
        "I can't write a full answer right now, so replies are quoted from the sources.",
        "Ahora no puedo redactar una respuesta, así que cito las fuentes.",
    ),
    "history_cap": (
        "This conversation has grown long, so replies are now quoted from the sources. "
        "Start a new one for written answers.",
        "Esta conversación ya es larga, así que cito las fuentes. Inicia otra para respuestas redactadas.",
    ),
    "unconfirmed": (
        "I could not confirm the answer I wrote, so this one is quoted from the sources.",
        "No pude confirmar la respuesta que redacté, así que cito las fuentes.",
    ),
    "web": (
        "Part of this comes from a web search, not from the campus's own pages.",
        "Parte de esto viene de una búsqueda web, no de las páginas del campus.",
    ),
    "error": (
        "Something went wrong on my side. Please try again.",
        "Algo falló de mi lado. Inténtalo de nuevo, por favor.",
    ),
}


def say(turn: Turn, phrase: str, *values: str) -> str:
    return PHRASES[phrase][turn.language == "es"].format(*values)


def aside(turn: Turn, phrase: str, *values: str) -> str:
    return f"*{say(turn, phrase, *values)}*"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def passed_deadlines(turn: Turn, *texts: str) -> str:
    passed = [day for text in texts for day in deadlines.passed(text, turn.today)]
    if not passed:
        return ""
    day = max(passed)
    if turn.language == "es":
        return aside(turn, "passed", f"{day.day} de {SPANISH_MONTHS.split()[day.month - 1]} de {day.year}")
    return aside(turn, "passed", f"{day:%B} {day.day}, {day.year}")


def where_else(turn: Turn, pages: dict[str, str]) -> str:
    """The closest pages, and whom to ask."""
    links = ", ".join(f"[{escape(title)}](<{url}>)" for url, title in pages.items())
    whom = escape(turn.profile.whom_to_ask.rstrip(". ")) or say(turn, "ask_anyone")
    return f"{say(turn, 'closest', links) if links else ''} {say(turn, 'ask', whom)}".strip()
