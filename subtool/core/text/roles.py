"""What speakers are called who have no name, in the languages that scripts mostly come in."""

import re
from itertools import pairwise, takewhile

from subtool.core.text.words import listed

# What a speaker is called who has no name.
ROLES = listed("""
    speaker spk s voice man woman boy girl child male female narrator interviewer interviewee host co-host
    guest moderator presenter reporter anchor announcer operator caller agent customer participant
    respondent student teacher audience audience_member all both unknown unknown_speaker
    unidentified_speaker person doctor patient witness the_witness the_court chair facilitator panelist q a
    i r vo v.o v/o comm locuteur locutrice intervenant intervenante orateur voix voix_off homme femme
    narrateur narratrice invité invitée animateur animatrice journaliste enquêteur enquêtrice inconnu tous
    sprecher sprecherin erzähler erzählerin mann frau moderatorin interviewerin unbekannt hablante orador
    narrador narradora locutor entrevistador entrevistadora entrevistado entrevistada hombre mujer
    desconocido falante palestrante relatore oratore narratore intervistatore spreker verteller mówca спикер
    говорящий ведущий ведущая диктор 说话人 說話者 发言人 讲话人 主持人 记者 旁白 男 女 話者 話し手
    スピーカー 司会 ナレーター 화자 참석자 발화자 사회자 المتحدث المذيع דובר
""")

# Other everyday words that are what a speaker is called.
PEOPLE = listed("""
    mother father mum mom dad mummy daddy grandma grandpa granny grandmother grandfather son daughter brother
    sister husband wife aunt uncle kid baby friend neighbour neighbor stranger lady gentleman nurse surgeon
    paramedic therapist waiter waitress bartender chef cashier clerk receptionist secretary assistant manager
    boss worker employee engineer technician scientist expert analyst professor instructor coach referee
    driver pilot captain passenger conductor dispatcher officer policeman detective inspector sergeant soldier
    guard judge lawyer attorney counsel defendant priest minister mayor president chairman chairwoman
    journalist correspondent commentator newsreader interpreter translator researcher candidate contestant
    visitor resident farmer keeper servant messenger singer choir crowd everyone everybody children students
    player computer robot radio voiceover voice_over user me
    men women boys girls kids people attendant fille garçon enfant médecin policier serveur serveuse
""")

# What goes with those: "old man", "woman on phone", "police officer".
_QUALIFIERS = listed("""
    old older elderly young younger little first second third other another police news tv flight shop bus
    taxi security automated recorded the a an on over in at and phone telephone video recording intercom
    speakerphone pa jeune vieux vieille petit petite au à la le téléphone télé
""")
_LINKS = listed("on over in at and au à")  # what follows these says where, or with whom
# Roles that also go before a name.
_TITLES = listed("""
    doctor nurse professor coach officer detective inspector sergeant captain agent judge minister mayor
    president chairman lady father mother brother sister aunt uncle grandma grandpa granny frau
""")
_AS_NAMES = listed("mum mom dad mummy daddy grandma grandpa granny")
_GERMAN = listed("sprecher sprecherin erzähler erzählerin mann frau moderatorin interviewerin")
_INITIALS = listed("tv pa q i r s vo v.o v/o")
_WORD = re.compile(r"[^\W\d_][^\s\d#]*")


def is_description(label: str, vocabulary: frozenset[str] = ROLES | PEOPLE) -> bool:
    """Whether a label only describes a speaker: "Old Man 2" or "Man on TV", but not "Officer Young"."""
    words = _WORD.findall(label.casefold())
    if " ".join(words) in vocabulary:
        return True
    if not all(word in vocabulary or word in _QUALIFIERS for word in words):
        return False
    who = [word for word in takewhile(lambda word: word not in _LINKS, words) if len(word) > 1]
    ends_in_a_role = bool(who) and who[-1] in vocabulary and words[-1] not in _LINKS
    has_a_name = any(title in _TITLES and word not in _TITLES for title, word in pairwise(who))
    return ends_in_a_role and not has_a_name


def as_description(label: str, is_typed: bool) -> str:
    """Put in lower case a label that is no name. One that a user typed must be past doubt: "Nurse" may be."""
    if not is_description(label, ROLES - {"doctor"} if is_typed else ROLES | PEOPLE):
        return label

    def small(word: re.Match[str]) -> str:
        plain = word[0].casefold()
        if plain in _INITIALS:
            return word[0].upper()
        is_a_letter = len(plain) == 1 and word.end() == len(label)  # "man A"
        return word[0] if is_a_letter or plain in _AS_NAMES | _GERMAN else word[0].lower()

    return _WORD.sub(small, label)
