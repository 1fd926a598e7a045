"""Cal Poly Pomona's emergency contacts and category cards, installed on the first start."""

from .models import Category, EmergencyContact

NATIONAL_CONTACTS = [
    {
        "phone": "911",
        "name": "Emergency services",
        "note": "if anyone is in danger or needs medical help",
        "spanish_name": "Servicios de emergencia",
        "spanish_note": "si alguien está en peligro o necesita atención médica",
    },
    {
        "phone": "988",
        "name": "Suicide & Crisis Lifeline",
        "note": "call or text, day or night",
        "spanish_name": "Línea de Prevención del Suicidio y Crisis",
        "spanish_note": "a cualquier hora; oprime 2 para español",
    },
]
# These stay stored, but are given only while the profile is Cal Poly Pomona's.
CAMPUS_CONTACTS = [
    {
        "phone": "(909) 869-3070",
        "name": "University Police",
        "note": "for an emergency on campus, from a cell phone",
        "spanish_name": "Policía de la universidad",
        "spanish_note": "para una emergencia en el campus, desde un celular",
        "url": "https://www.cpp.edu/police",
    },
    {
        "phone": "(909) 869-3220",
        "name": "Counseling and Psychological Services",
        "note": "press 2 for a crisis counselor, after hours too",
        "spanish_name": "Consejería y Servicios Psicológicos",
        "spanish_note": "oprime 2 para hablar con un consejero de crisis, también fuera de horario",
        "url": "https://www.cpp.edu/caps/crisis/crisis-students.shtml",
    },
    {
        "phone": "(909) 869-3102",
        "name": "Survivor Advocacy Services",
        "note": "confidential support after sexual assault, abuse or stalking",
        "spanish_name": "Servicios de apoyo a sobrevivientes",
        "spanish_note": "apoyo confidencial tras agresión sexual, abuso o acoso",
        "url": "https://www.cpp.edu/survivoradvocacy",
    },
]

CATEGORIES = {
    ("cap", "Admission"): [
        "How do I apply as a freshman?",
        "What are the requirements for transfer students?",
        "How much is the application fee?",
    ],
    ("money", "Cost and aid"): [
        "How much is tuition?",
        "How do I apply for financial aid?",
        "Can I pay my fees in installments?",
    ],
    ("book", "Classes"): [
        "How do I change my major?",
        "How do I withdraw from a class?",
        "How do I order an official transcript?",
    ],
    ("home", "Housing and food"): [
        "How do I apply for campus housing?",
        "Is there a food pantry on campus?",
        "What meal plans are there?",
    ],
    ("car", "Getting here"): [
        "How much is a student parking permit?",
        "Where can visitors park?",
        "Do students get a free bus pass?",
    ],
    ("heart", "Health and support"): [
        "How do I make a counseling appointment?",
        "When is the health center open?",
        "Where can I get tutoring?",
    ],
}


def install() -> None:
    for position, contact in enumerate([*NATIONAL_CONTACTS, *CAMPUS_CONTACTS]):
        EmergencyContact.objects.create(position=position, **contact)
    for position, ((icon, name), questions) in enumerate(CATEGORIES.items()):
        Category.objects.create(name=name, icon=icon, examples="\n".join(questions), position=position)
