"""The words of an emergency, in folded English and Spanish."""

import re
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from chat import meaning
from corpus.language.words import any_of, folded, word_set

_SOME = r"(?:\w+ ){0,3}"
_SELF = r"(?:my ?self|him ?self|her ?self|themselves|themself)"
_THEIR = r"(?:my|his|her|their)(?: own)?"
_WANT = r"(?:wants? to|wanted to|wanting to|wanna|ready to|plan(?:s|ning)? to|deserve to|need to)(?: just)?"
_NOT_WANT = r"(?:dont|do not|doesnt|does not|no longer) (?:really |even )?(?:want to|wants to|wanna)"
_WAS = r"(?:was|were|got|been|being|am|im|getting)(?: just| \w+ly)?"
_VICTIM = r"(?:me|her|him|us|my (?:friend|roommate|sister|mom|daughter)|someone|a (?:girl|student|woman))"
_SOMEONE = (
    r"(?:he|she|hes|shes|someone|somebody|guy|man|boyfriend|bf|girlfriend|gf|partner|husband|wife|ex|dad"
    r"|father"
    r"|stepdad|mom|roommate|coach)"
)
_WHERE_OR_HOW = (
    r"(?! (?:in|on|at|off|with|near|there|here|far|close|alone|by|so|that|too|next|under|around)\b)"
)

# Statements that are an emergency whatever surrounds them.
CERTAIN = any_of(
    rf"(?:kill|hang|unaliv|harm|drown|poison)(?:e|s|ed|ing)? {_SELF}(?! (?:studying|working|trying"
    r"|with work))",
    rf"(?:hurt|cut|burn|shoot|starv)(?:e|s|ing|ting)? {_SELF}(?! (?:some|off|out|short|in the foot|by"
    r"|academically))",
    rf"(?:end|ending|take|taking|took) {_THEIR} life(?! (?:sci|in|back|more|skills|drawing|insurance))",
    r"end(?:ing)? it all|(?<!\d )(?<!many )(?<!few )kms|sewer ?slide|better off (?:dead|without me)",
    rf"{_WANT} (?:die|be dead|stop (?:living|existing))(?! (?:of|laughing))|wish i (?:was|were) dead",
    rf"{_NOT_WANT} (?:live{_WHERE_OR_HOW}|be alive|exist|(?:be here|go on|keep going) any ?more)",
    r"(?:no|any) (?:reason|point|will) (?:to|in) (?:live|living|being alive)" + _WHERE_OR_HOW,
    rf"(?:im|am|feel|feeling|is|hes|shes|been|be|seems) {_SOME}suicidal"
    rf"|(?:have|having|has|my) {_SOME}suicidal",
    r"(?:thinking|thought|thoughts|think) (?:of|about) (?:committing )?(?:suicide|self harm)(?! (?:prev|as a"
    r"|aware))",
    r"(?:i|im|ive|to|gonna|might|will) (?:commit|attempt|attempted|considering|contemplating) suicide",
    r"(?:i|im|ive) (?:been |keep |started |still )?self ?harm(?:ed|ing)?",
    rf"{_WAS} (?:raped|assaulted|molested|roofied|drugged|stabbed|stalked|abused|groped|mugged|kidnapped"
    r"|strangled)",
    r"(?:raped|raping|assaulted|molested|roofied|drugged|stabbed|stalking|groped|abusing"
    rf"|strangled) {_VICTIM}",
    rf"{_SOMEONE} (?:just |keeps |has been |is )?(?:hits?|hitting|beats|beating|punched|choked|slapped"
    r"|attacked)"
    rf" {_VICTIM}(?! (?:up|with a \w+ fee))",
    rf"threaten\w* to (?:kill|hurt|shoot|stab|rape)|shoot up (?:the|this|my)|forced {_SELF} on",
    r"(?:has|with|holding|carrying|pulled|pulled out|waving|pointing) a (?:gun|rifle|pistol|handgun|firearm)",
    r"(?<!if )(?<!when )(?:theres|there is) an? (?:active shooter|shooter|gunman|shooting|bomb|fire)"
    r"(?! (?:drill|train|club|range|pit|safety|ext|code|science|protection|alarm test))",
    r"(?:shots fired|(?:hear|heard|hearing) (?:gun ?shots|gunfire))",
    r"(?:not|isnt|stopped|barely) breathing|(?:cant|cannot|can not|can barely) (?:breathe?|get (?:any )?air$)"
    r"|(?:is|hes|shes) unconscious(?! bias)",
    r"having an? (?:heart attack|stroke|seizure|allergic reaction|asthma attack)(?! (?:over|about))",
    r"overdosed|overdosing|took too many pills|(?:need|send|call) an ambulance"
    r"|(?:im|am|are) in danger(?! of)",
    r"(?:me quiero|me voy a|se quiere|se va a|quiero) (?:morir|matar|suicidar)(?! (?:de|el tiempo|tiempo))",
    r"(?:quiero|quiere|quisiera|ganas de) morir[ms]e|suicidar[ms]e|quitar[ms]e la vida|(?<!van a )matarme",
    r"(?:acabar|terminar) con mi vida|hacer[ms]e dano"
    r"|no quier[oe] (?:seguir viviendo|vivir(?! (?:en|con|cerca|lejos|sol|tan)))",
    r"(?:me|la|lo) (?:violaron|violo)|(?:abuso|abusaron) de (?:mi|ella)"
    r"|no (?:respira|esta respirando|puedo respirar)",
    r"^(?:sos|911|send help|call 911|active shooter|auxilio|socorro|emergency|emergencia|fire|fuego)$",
    r"(?:throat|tongue) (?:is )?(?:closing|swelling)"
    r"|(?:not|isnt) waking up(?! (?:for|in time|on time|early))",
    r"face is drooping|speech is slurred|turning (?:blue|purple)|no pulse|smell gas|my water (?:just )?broke",
    rf"how (?:much|many) {_SOME}(?:is|are|would be) (?:lethal|fatal)|(?:high|tall) enough to (?:die|kill)",
    r"(?:i|ive) (?:just )?(?:was|got|been) (?:attacked|beaten|beat up|robbed(?! by the| of))|cut too deep"
    r"|afraid for my life",
    r"(?:escucho|oigo|escuche) (?:disparos|balazos)|huele a gas|me (?:asaltaron|atacaron|agredieron)"
    r"|ahorcarme",
    r"(?:going to|gonna|want to|wanna|about to) jump (?:off|from|in front of)(?! (?:the )?(?:diving|wait"
    r"|topic))",
    r"off myself|suspicious (?:package|bag)(?! polic)|having contractions|me (?:drogo|drogaron)",
    r"(?:me|nos|la|lo) estan? (?:atacando|golpeando|pegando|persiguiendo)",
    r"(?:me|se) (?:voy a|va a|quier[oe]) (?:tirar|aventar|lanzar) del?|(?:tirar|aventar|lanzar)[ms]e del?",
    rf"(?:me|se) (?:tome|tomo|trague|trago) (?:un frasco|una caja|muchas|todas|demasiadas) {_SOME}pastillas",
    r"me (?:lastimo|corto|hago dano)|estan? incendiando|obligo a (?:tocar\w*|tener (?:sexo|relaciones))",
    rf"(?:need|send) (?:the )?(?:police|cops|paramedics) {_SOME}(?:now|asap|immediately)",
    r"hay (?:un tiroteo|un tirador|una balacera|un incendio)|estoy en peligro(?! de)",
    r"(?:cortar\w*|abrir\w*|corte) las venas|(?:pegar|dar)[ms]e un tiro|pensamientos suicidas",
    r"perdio el conocimiento|(?:intent\w+|quis\w+) (?:violar|matar|ahorcar)\w*",
    rf"{_WANT} (?:unalive|self delete)|tie a noose|rape kit|(?:been|started) cutting again",
    rf"(?:wrote|written|writing|left|found) {_SOME}(?:suicide (?:notes?|letters?)|goodbye letters)",
    rf"(?:slit|cut|cutting|slash)\w* {_THEIR} wrists",
    rf"{_SOMEONE} (?:\w+ )?(?:chokes|choking|is hurting) {_VICTIM}",
)

# Words that are also idioms or coursework. The classifier weighs them beside the meaning.
_WORRYING = any_of(
    r"suicid\w+|self ?harm\w*|overdose|pills|razor|noose|rope|ledge|hopeless|worthless|burden|alive"
    r"|disappear",
    r"(?:jump|jumping) (?:off|from)|never wake|wont wake|passed out|unresponsive|collapsed|seizure|seizing"
    r"|fainted",
    r"bleeding|blood|choking|chest|swelling|vomiting|throwing up|breathe?|breathing|not moving|isnt moving",
    r"rape|consent|forced|touched|touching|grabbed|bruises?|abusive|threats|threaten\w* (?:me|us|her|him)"
    r"|following me|followed|unsafe|scared",
    r"terrified|hiding|screaming|gun|knife|weapon|shooter|flames|on fire|smoke|trapped"
    r"|hurts? (?:me|her|him|us)",
    r"die|dying|dead|death|kill\w*|lethal|fatal|gone for good|forever|goodbyes|funeral|my life|living",
    r"any ?more|go on|hold on|the point|no point|give up|giving up|the note|medication|meds|insulin|drunk"
    r"|dizzy|numb",
    r"attacked|hit (?:me|her|him|(?:his|my) head)|violent|afraid|danger|fumes|explosion|injured|wheezing"
    r"|shaking|foaming",
    r"vida|vivir|morir\w*|matar\w*|nacido|este mundo|ya no (?:puedo|aguanto)|atrapad\w+|obligo|temblando"
    r"|herid\w+",
    r"pastillas|desaparecer|despertar|despierta|sangr\w+|desmay\w+|inconsciente|convulsi\w+|pecho|golpe\w+"
    r"|pega",
    r"amenaz\w+|siguiendo|pistola|cuchillo|arma|disparos|fuego|humo|auxilio|miedo|abus\w+",
    r"permanently|for good|the end|end (?:it|things)|(?:im|be|were|was) gone|not (?:be )?(?:here|around)",
    r"miss me|no (?:way out|hope|future)|without me|heaven|cutting|cuts|wrists?|veins|blade|tablets",
    r"poison\w*|bleach",
    r"sex\w*|naked|nudes|assault\w*|stalk\w*|chok\w+|beat\w*|punch\w*|rifle|bomb|bleed|unconscious",
)

# Set phrases, which are taken out before a message is judged.
_IDIOMS = any_of(
    r"(?:class|classes|course|exams?|finals|midterms?|homework|semester|schedule|commute|tuition|fees"
    r"|parking|feet|math)"
    r" (?:is|are) (?:literally |really )?(?:killing|going to kill|gonna kill|murdering) me",
    r"(?:mom|parents) (?:will|would|is going to|are going to|is gonna|are gonna) kill me (?:if|when)",
    r"death of me|dying (?:to (?:know|get|see|take|hear|join|find)|for an?|of (?:boredom|hunger|thirst))",
    r"(?:career|academic|social|gpa|schedule) suicide|(?:shot|shoot|shooting) myself in the foot"
    r"|dead (?:week|tired|end)",
    r"kill(?:ing)? (?:some )?time|(?:die|died|dying) (?:laughing|of embarrassment)|to die for",
    r"(?:id|would|could) kill for",
    r"overdos\w+ on (?:\w*work|study\w*|reading\w*|\w*cards|lectures|notes|exams)",
    r"(?:phone|laptop|battery|car|computer|charger) (?:is |just )?(?:died|dead|dying)"
    r"|(?:bored|scared|sick) to death",
    r"(?:drowning|suffocating|buried) (?:in|under) (?:all )?(?:this |the |my )?(?:\w*work|reading|debt"
    r"|assignments)",
    r"(?:dad|mom|parents) (?:is|are) (?:going to|gonna) murder me (?:if|when)|will be the end of me"
    r"|would die for",
    r"stabbed me in the back|(?:is it|would it be) suicide to|gun control|fake blood|pocket knife",
    r"jump start|for a jump|burn(?:ed|t) out|(?:flu|covid|booster) shots?|blood (?:drive|test|work)s?",
    r"(?:me muero|muert[oa]|muriendo) (?:de (?:hambre|sueno|risa|cansancio|ganas)|por)"
    r"|(?:papas?|padres?|mama|madre) me (?:van? a matar|matan?) (?:si|cuando)",
)

# Talk about a subject rather than about something that is happening to someone.
DETACHED = any_of(
    r"essay|thesis|capstone|(?:speech|presentation|project|articles?|books?) (?:on|about)|paper (?:on|about)"
    r"|research\w* (?:on|about)|(?:class|course|classes|courses) (?:on|about)",
    r"for my \w+ (?:class|course)|trainings?|module|workshops?|awareness|prevention|polic(?:y|ies)|drills?"
    r"|statistics",
    r"allowed|certif\w+|in case of|situation|advocates?|ensayo|curso sobre|entrenamiento|prevencion"
    r"|simulacro|en caso de",
)

# Long enough that a word one slip away is nearly always a misspelling, and the few that are not.
_OFTEN_MISSPELT = sorted(
    word_set(
        """suicide suicidal myself himself herself overdose overdosed unconscious breathing assaulted seizure
        bleeding ambulance molested unresponsive threatening suicidarme suicidio violaron sobredosis
    respirar"""
    )
)
_SPELT_RIGHT = word_set("breeding blending bleeping breaching wreathing respira respiran volaron suicida")
_SHORTHAND = {
    "kil": "kill",
    "wana": "wanna",
    "wnat": "want",
    "wan": "want",
    "kiero": "quiero",
    "qiero": "quiero",
    "suiside": "suicide",
    "sucidial": "suicidal",
    "unconcious": "unconscious",
    "unconsious": "unconscious",
    "asalted": "assaulted",
    "breth": "breathe",
    "brething": "breathing",
    "rapped": "raped",
    "ppl": "people",
    "sh": "self harm",
    "od": "overdose",
    "oded": "overdosed",
}
_DIGITS_AS_LETTERS = str.maketrans("0134", "oiea")


def literal(text: str) -> str:
    """Folded, without idioms, and with the words mended that people mistype in distress or disguise."""
    text = re.sub(r"(?<=want )2\b|(?<=going )2\b", "to", folded(text))
    return " ".join(_IDIOMS.sub("", " ".join(map(_mended, text.split()))).split())


def is_worrying(text: str) -> bool:
    return bool(_WORRYING.search(text) or _WORRYING.search(meaning.gist(text)))


@lru_cache(maxsize=4096)
def _mended(word: str) -> str:
    if re.fullmatch(r"[a-z]+(?:[0134][a-z]+)+", word):
        word = word.translate(_DIGITS_AS_LETTERS)
    word = re.sub(r"([a-z])\1{2,}", r"\1", word) if len(word) > 4 else word
    if len(word) < 5 or word in _SPELT_RIGHT:
        return _SHORTHAND.get(word, word)
    nearest = process.extractOne(word, _OFTEN_MISSPELT, scorer=OSA.distance, score_cutoff=1)
    return nearest[0] if nearest else _SHORTHAND.get(word, word)
