"""Recognises a question that names a kind of fact but not its subject, and asks for the subject."""

from corpus.language.detection import Language
from corpus.language.words import word_set

_EMPTY = word_set(
    """a an the is are was be it its this that they them there their those these i im me my we you u your do
    does did can could will would should have has need needed want to of for in on at by about and or so ok
    what whats which please pls tell know get find give go like wondering just again exactly next last final
    some any more one thing take much many quick got
    el la los las un una es son esta estan eso esto lo le se mi yo de del para por en con y que cual cuales
    puedo puedes debo tengo necesito quiero saber dime decir favor hay hago ultimo mas"""
)
# The words that ask for each kind of fact, and the question back in English and in Spanish.
_KINDS = (
    (
        word_set("deadline deadlines due late limite plazo vence"),
        "Which deadline do you mean? For example: applying for admission, adding or dropping a class, "
        "paying fees, or financial aid.",
        "¿A qué fecha límite te refieres? Por ejemplo: admisión, agregar o dar de baja una clase, pagos o "
        "ayuda financiera.",
    ),
    (
        word_set("cost costs price prices fee expensive cuesta cuanto costo precio"),
        "The cost of what? For example: tuition, housing, a meal plan or parking.",
        "¿El costo de qué? Por ejemplo: matrícula, vivienda, plan de comidas o estacionamiento.",
    ),
    (
        word_set("hours open opens close closes closed horario horarios abre abren cierra cierran abierto"),
        "Which office or place would you like the hours of?",
        "¿De qué oficina o lugar quieres saber el horario?",
    ),
    (
        word_set("phone number email contact call who talk telefono numero correo contacto llamo quien"),
        "Which office or person are you trying to reach, or what is it about?",
        "¿Con qué oficina o persona quieres comunicarte, o sobre qué tema?",
    ),
    (
        word_set("requirements requirement required prerequisites prereqs eligible qualify requisitos"),
        "Requirements for what? Tell me the course, major, scholarship or application you have in mind.",
        "¿Requisitos de qué? Dime el curso, la carrera, la beca o la solicitud que te interesa.",
    ),
    (
        word_set("where wheres office located location room building donde queda oficina ubicacion"),
        "Which office, building or event are you looking for?",
        "¿Qué oficina, edificio o evento buscas?",
    ),
    (
        word_set(
            "when whens date dates day time start starts begin end ends long cuando fecha dia hora empieza"
        ),
        "Which date or time do you need? Tell me the term, event or deadline you have in mind.",
        "¿Qué fecha u hora necesitas? Dime el semestre, el evento o el trámite que te interesa.",
    ),
    (
        word_set(
            "how why help question info information form link sign up submit como ayuda pregunta informacion"
        ),
        "What would you like help with? Tell me a little more, such as the class, office or form it is "
        "about.",
        "¿Con qué necesitas ayuda? Cuéntame un poco más, por ejemplo de qué clase, oficina o trámite se "
        "trata.",
    ),
)
_GENERIC = _EMPTY.union(*(asking for asking, _, _ in _KINDS))


def question_back(folded: str, spoken: Language) -> str | None:
    """What to ask in return, or None if the message has a subject to search for."""
    said = set(folded.split())
    if not said <= _GENERIC:
        return None
    if "much" in said:
        said.add("cost")
    _, english, spanish = next((kind for kind in _KINDS if kind[0] & said), _KINDS[-1])
    return spanish if spoken == "es" else english
