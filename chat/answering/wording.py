"""The assistant's own few sentences, in English and Spanish."""

from datetime import date

from campus.lookups.offices import how_to_reach
from chat.checking import deadlines
from corpus.markup import escape

from .turn import Turn

SPANISH_MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
PHRASES = {
    "greeting": (
        "Hi! Ask me about the university, such as admissions, classes, fees or campus services.",
        "¡Hola! Pregúntame sobre la universidad: admisiones, clases, costos o servicios.",
    ),
    "thanks": (
        "Glad to help! Let me know if there is anything else.",
        "¡Con gusto! Avísame si necesitas algo más.",
    ),
    "goodbye": (
        "Take care! Come back whenever you have a question.",
        "¡Cuídate! Vuelve cuando tengas otra pregunta.",
    ),
    "about": (
        "I'm the university's automated assistant, not a person. I answer questions about admissions, "
        "classes, deadlines, fees and campus services from the university's own pages, and I show my "
        "sources. I can't see your student record.",
        "Soy el asistente automático de la universidad, no una persona. Respondo preguntas sobre "
        "admisiones, clases, fechas, costos y servicios con las páginas de la universidad, y muestro mis "
        "fuentes. No puedo ver tu expediente.",
    ),
    "off_topic": (
        "I can only help with questions about the university, such as admissions, classes, fees and "
        "campus services.",
        "Solo puedo ayudar con preguntas sobre la universidad, como admisiones, clases, costos y "
        "servicios del campus.",
    ),
    "which_deadline": (
        "Which deadline do you mean? For example: applying for admission, adding or dropping a class, "
        "paying fees, or financial aid.",
        "¿A qué fecha límite te refieres? Por ejemplo: admisión, agregar o dar de baja una clase, pagos o"
        " ayuda financiera.",
    ),
    "which_cost": (
        "The cost of what? For example: tuition, housing, a meal plan or parking.",
        "¿El costo de qué? Por ejemplo: matrícula, vivienda, plan de comidas o estacionamiento.",
    ),
    "which_hours": (
        "Which office or place would you like the hours of?",
        "¿De qué oficina o lugar quieres saber el horario?",
    ),
    "which_contact": (
        "Which office or person are you trying to reach, or what is it about?",
        "¿Con qué oficina o persona quieres comunicarte, o sobre qué tema?",
    ),
    "which_requirements": (
        "Requirements for what? Tell me the course, major, scholarship or application you have in mind.",
        "¿Requisitos de qué? Dime el curso, la carrera, la beca o la solicitud que te interesa.",
    ),
    "which_place": (
        "Which office, building or event are you looking for?",
        "¿Qué oficina, edificio o evento buscas?",
    ),
    "which_date": (
        "Which date or time do you need? Tell me the term, event or deadline you have in mind.",
        "¿Qué fecha u hora necesitas? Dime el semestre, el evento o el trámite que te interesa.",
    ),
    "which_meaning": (
        "That could mean several things. Which do you mean?",
        "Eso puede significar varias cosas. ¿A cuál te refieres?",
    ),
    "which_help": (
        "What would you like help with? Tell me a little more, such as the class, office or form it is "
        "about.",
        "¿Con qué necesitas ayuda? Cuéntame un poco más, por ejemplo de qué clase, oficina o trámite se "
        "trata.",
    ),
    "introduction": (
        "Thanks, I'll keep that in mind. What would you like to know?",
        "Gracias, lo tendré en cuenta. ¿Qué te gustaría saber?",
    ),
    "ask_alone": (
        "That is more than I can answer at once. Please ask it on its own.",
        "No puedo responder tanto a la vez. Pregúntalo por separado, por favor.",
    ),
    "unsure": (
        "I'm not sure, but this is where I would look:",
        "No lo sé con certeza, pero yo buscaría aquí:",
    ),
    "disagree": ("These pages disagree:", "Estas páginas no coinciden:"),
    "outdated": (
        "This is for {}, which is over. I found nothing newer.",
        "Esto corresponde a {}, que ya terminó. No encontré nada más reciente.",
    ),
    "in_english": ("", "Esto dice el sitio, en su idioma original:"),
    "no_answer": ("I couldn't find that in {}'s pages.", "No encontré eso en las páginas de {}."),
    "elsewhere": (
        "I only know {}'s pages, so this may not hold at another school:",
        "Solo conozco las páginas de {}, así que esto puede no valer en otra escuela:",
    ),
    "approved": ("Approved by {}.", "Aprobado por: {}."),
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
    "person": (
        "I'm an automated assistant, but here is how to reach a person.",
        "Soy un asistente automático, pero así puedes comunicarte con una persona.",
    ),
    "notice": ("Notice from {}, {}:", "Aviso de {}, {}:"),
    "more": ("More about this", "Más información"),
    "despite_notice": (
        "What follows may not take that into account.",
        "Puede que lo siguiente no lo tenga en cuenta.",
    ),
    "only_notice": ("That is all I have on it.", "Es todo lo que tengo sobre eso."),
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
    return aside(turn, "passed", written_day(turn, max(passed)))


def written_day(turn: Turn, day: date) -> str:
    if turn.language == "es":
        return f"{day.day} de {SPANISH_MONTHS.split()[day.month - 1]} de {day.year}"
    return f"{day:%B} {day.day}, {day.year}"


def where_else(turn: Turn, pages: dict[str, str]) -> str:
    """The closest pages, and whom to ask."""
    links = ", ".join(f"[{escape(title)}](<{url}>)" for url, title in pages.items())
    return f"{say(turn, 'closest', links) if links else ''} {whom_to_ask(turn)}".strip()


def whom_to_ask(turn: Turn, kind: str = "") -> str:
    """The office that owns the subject, or else the campus's general contact."""
    kinds = [kind, *(part.office for part in turn.understood.parts)]
    office = next((turn.offices[kind] for kind in kinds if kind in turn.offices), None)
    whom = how_to_reach(office) if office else escape(turn.profile.whom_to_ask.rstrip(". "))
    return say(turn, "ask", whom or say(turn, "ask_anyone"))
