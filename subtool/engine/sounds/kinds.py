"""The kinds of sound that Subtool tells apart. The head's weights are in this order."""

# How Whisper may begin to describe each, after a bracket.
OPENINGS = {
    "music": "music Music upbeat dramatic gentle soft instrumental piano guitar bright lively tense",
    "singing": "singing Singing sings vocalizing humming choir",
    "laughter": "laughing Laughing laughs Laughs laughter Laughter chuckles chuckling giggles",
    "applause": "applause Applause applauding clapping audience_applauding",
    "cheering": "cheering cheers Cheers crowd audience_cheering",
    "phone": "phone Phone telephone ringing cell",
    "dog": "dog dogs barking barks Barking",
    "baby": "baby Baby crying Crying",
    "scream": "screaming Screaming screams Screams scream yelling",
    "cough": "coughing Coughing coughs clears",
    "sneeze": "sneezing sneezes",
    "rooster": "rooster chicken",
    "birds": "birds Birds bird chirping",
    "cat": "cat Cat meowing",
    "horse": "horse neighing",
    "siren": "siren sirens",
    "beeping": "beeping beep Beep alarm",
    "gunshot": "gunshot gunshots gunfire",
    "explosion": "explosion Explosion",
    "thunder": "thunder Thunder",
    "rain": "rain",
    "waves": "waves water",
    "fire": "fire",
    "clock": "clock ticking",
    "helicopter": "helicopter",
    "chainsaw": "engine saw",
    "speech": "speaking speaks",
    "noise": "silence static",
    "other": "grunting groaning sighs footsteps door wind thud clicking whooshing bell",
}
KINDS = tuple(OPENINGS)
NOTHING, UNKNOWN = ("speech", "noise"), "other"

# Those that are right often enough to be written, and the chance that each needs. The rest are guesses.
WRITTEN = dict.fromkeys(("music", "singing", "applause", "phone", "dog", "baby", "scream", "cough"), 0.4)
WRITTEN |= {"rooster": 0.4, "birds": 0.4, "laughter": 0.35, "beeping": 0.35, "clock": 0.35}
# Those that go on in the background, rather than happen.
LASTING = ("music", "birds", "rain", "waves", "fire", "clock", "helicopter", "chainsaw")
# Those that are never over in a moment.
DRAWN_OUT = ("singing", "applause", "baby", "rooster")
# A kind, and another that is often heard with it and says less.
COMES_WITH = {"singing": "music", "applause": "cheering"}
