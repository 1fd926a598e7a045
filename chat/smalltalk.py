"""Separates pleasantries from what a message asks."""

import re

from corpus.language.words import any_of, folded

_YOU = "(?:you|u|ya)"
# In order of precedence: "hi, thanks, bye" is a goodbye.
_PLEASANTRIES = {
    "about": any_of(
        rf"(?:who|what) (?:are|r) {_YOU}(?: for)?"
        r"|who (?:is this|am i (?:talking|speaking|chatting) (?:to|with))",
        rf"(?:are|r) {_YOU} (?:an? )?(?:real |actual |live )?(?:ai|bot|robot|chat ?bot|human|person|real"
        r"|chatgpt)"
        r"(?: or (?:an? )?(?:real )?\w+)?",
        r"(?:is this|am i (?:talking|speaking|chatting) (?:to|with)) (?:an? )?(?:real |live )?(?:ai|bot"
        r"|human|person)",
        rf"(?:what|how) (?:else )?(?:can|do) {_YOU} (?:do|help(?: me)?(?: with)?|know|work|answer)"
        r"(?: for me)?",
        rf"what (?:(?:kinds?|sorts?|types?) of )?(?:questions |things )?can (?:i ask|{_YOU} answer)"
        rf"(?: {_YOU})?(?: about)?",
        rf"(?:whats|what is) (?:your|ur) (?:name|purpose)|who (?:made|built|created) {_YOU}"
        r"|how does this work",
        rf"tell me about yourself|(?:do|can) {_YOU} speak (?:spanish|english)"
        rf"|where do {_YOU} get your \w+(?: from)?",
        r"(?:quien|que) eres(?: tu)?|como te llamas"
        r"|eres (?:una? )?(?:bot|robot|humano|persona|ia|real)(?: real)?",
        r"que (?:puedes|sabes) hacer|(?:en que|como) (?:me )?puedes ayudar(?:me)?|hablas espanol"
        r"|como funcionas",
    ),
    "goodbye": any_of(
        rf"(?:good ?)?bye+|see {_YOU}(?: later| soon)?|cya|later(?=$)|good ?night|take care|gotta go|im done",
        r"have a (?:good|nice|great) (?:day|one|night|weekend)"
        r"|(?:thats|that is|thatll be) (?:all|it)(?: i needed)?",
        r"nothing else|never ?mind|nvm|adios|chao|chau|hasta (?:luego|pronto|manana)|nos vemos|eso es todo",
    ),
    "thanks": any_of(
        rf"(?:many )?(?:thanks+|thank {_YOU}+|thankyou|thanx|thnx|thx|ty|tysm|cheers)(?: (?:so|very) much"
        r"| a (?:lot|ton|bunch))?"
        r"(?: for (?:all )?(?:the|your|ur) \w+| for (?:that|helping(?: me)?|everything|explaining))?",
        r"(?:i )?(?:really |much )?appreciated?(?: it| that| (?:the|your) help)?|got it|makes sense|i see"
        r"|understood",
        r"(?:that|this|it|thats|youre|youve been) (?:was |is )?(?:really |very |so |super )?"
        r"(?:helps|helped|helpful|great|perfect|awesome|the best|makes sense|answers my question)(?: a lot)?",
        r"(?:muchas |muchisimas |mil )?gracias(?: por (?:todo|(?:tu|su|la) \w+))?|te lo agradezco|muy amable"
        r"|entendido",
    ),
    "greeting": any_of(
        r"h+i+|he+y+a?|hel+o+|hiya|howdy|yo(?=$)|greetings|sup|whats up|wassup"
        r"|good (?:morning|afternoon|evening|day)",
        rf"how (?:are|r) {_YOU}(?: doing)?(?: today)?|hows it going|nice to meet {_YOU}"
        r"|(?:is )?any(?:one|body) there",
        r"hola+|buen(?:os|as)? (?:dias?|tardes|noches)|buenas|saludos|que tal|como estas?(?=$)|que onda",
    ),
}
_ASSENT = "ok|okay|k|kk|cool|great|perfect|awesome|nice|alright|sounds good|perfecto|vale|genial|bueno|listo"
_FILLER = re.compile(
    rf"(?:\b(?:{_ASSENT}|oh|ah|um|so|well|and|no|yes|there|again|all|now|for|then|lol|anyway|friend|man|bro"
    r"|buddy|everyone|\w*bot|assistant|exactly|please|y|si|amigo)\b ?)*"
)


def split(message: str) -> tuple[str | None, str]:
    """The kind of pleasantry in the message, if any, and the folded words that remain."""
    rest, kinds = folded(message), []
    for kind, pattern in _PLEASANTRIES.items():
        rest, count = pattern.subn("", rest)
        rest = " ".join(rest.split())
        if count:
            kinds.append(kind)
    if not kinds and (re.fullmatch(_ASSENT, rest) or (not rest and re.search("[👍🙏❤😊]", message))):
        return "thanks", ""
    if not rest and "👋" in message:
        kinds.append("greeting")
    if not kinds:
        return None, rest
    return kinds[0], "" if _FILLER.fullmatch(rest) else rest
