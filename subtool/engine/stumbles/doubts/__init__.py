"""What overrules the stumble network: reasons to think that the speaker meant a run of words."""

from subtool.engine.stumbles.doubts.false_starts import NOT_GIVEN_UP
from subtool.engine.stumbles.doubts.losses import LOSSES
from subtool.engine.stumbles.doubts.meant import MEANT

DOUBTS = (*NOT_GIVEN_UP, *MEANT, *LOSSES)
