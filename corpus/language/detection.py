"""Tells Spanish from English, in messages too short for a statistical detector."""

import re
from typing import Literal

from .spanish import listed
from .words import word_set, words

Language = Literal["en", "es"]

# Words that both languages use ("a", "no", "me", "son", "campus") are in neither list.
_SPANISH = word_set(
    """que cual cuales cuando donde como cuanto cuanta cuantos cuantas quien quienes porque por para con una
    uno unos unas es esta estan estoy este esto esa ese eso soy eres hay tengo tiene tienen tienes puedo puede
    pueden puedes quiero quiere quisiera necesito debo hago hacer saber mi mis tu su sus te se le lo nos yo
    ella pero muy mas tambien ya si sobre desde hasta entre hoy ahora aqui alguien algo nadie nada hola
    gracias buenos buenas buen dias tardes noches adios luego ayuda ayudame auxilio socorro favor siento
    clase clases curso cursos beca becas fecha fechas limite horario horarios costo precio cuesta matricula
    inscripcion solicitud requisitos estudiante estudiantes biblioteca estacionamiento oficina universidad
    carrera carreras semestre telefono correo contrasena vivienda financiera pago pagar comida abre cierra
    otono primavera verano invierno amigo amiga voy va fue vivir morir dinero informacion numero muchas
    perfecto entiendo vale chao saludos llamas espanol hablas
    estaba estamos ser todo todos nunca siempre mucho mucha otra otro vez dijo creo pienso tuve
    hizo hace dio anoche ayer noche vida miedo novio novia pareja hijo hija hermano hermana companero
    companera cuarto sangre pastillas cabeza duele"""
)
# These also stand in English sentences, in names such as Los Angeles and El Patio.
_SPANISH_IN_NAMES = word_set("el la los las de del al en un y o")
_ENGLISH = word_set(
    """the an is are was were be am do does did can could will would should have has had what whats when
    where wheres who which why how i im my you your we it its this that there they she to of in on at for
    from with about and or not if any much many get need want help please thanks thank hi hello hey hours
    deadline cost fee fees class classes office phone number student students apply parking open"""
)
_ALSO_ENGLISH = word_set(
    """actual anterior auto cafe cafeteria cargo curriculum dame decision dice dime expulsion familiar final
    grave ideas junta llama llamas machete maestro mama mayor mesa meta once papa pared persona prima primo
    principal rector registrar roomie sale salon senor solo taller temporal tome urge"""
)
_SPANISH_ENDING = re.compile(
    r"(?:cion|ciones|idad|idades|miento|mente|arme|erme|irme|iendo|ando|encia|aron|ieron)$"
)


def detect(message: str, so_far: Language = "en") -> Language:
    """The language so far, unless the message is clearly in the other."""
    found = words(message)
    spanish = sum(map(_spanishness, found))
    spanish += 2 * bool(re.search("[¿¡]", message)) + 0.5 * bool(re.search("[áéíóúñ]", message.lower()))
    english = sum(word in _ENGLISH for word in found)
    if so_far == "es" and not english and (spanish or len(found) < 3):
        return "es"
    enough = 0.4 if len(found) == 1 else 0.9
    return "es" if spanish >= enough and spanish > english else "en"


def _spanishness(word: str) -> float:
    if word in _SPANISH:
        return 1
    return 0.45 if _is_listed(word) or _SPANISH_ENDING.search(word) else 0.3 * (word in _SPANISH_IN_NAMES)


def _is_listed(word: str) -> bool:
    return len(word) > 3 and listed(word) not in (None, word) and word not in _ALSO_ENGLISH
