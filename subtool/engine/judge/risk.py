"""The risk of a cut that Generate would not dare: the chance that a reader finds it wrong.

Each model that reads the cut revises it. docs/engine.md says how the weights were fitted.
"""

import math

_NEVER = 1e-3


def _log_odds(chance: float) -> float:
    return math.log(max(chance, _NEVER) / max(1 - chance, _NEVER))


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def unread_risk(chance: float, is_spare: bool, has_doubtful_comma: bool) -> float:
    """Estimate it from the cut model's chance, and the kind of words that go."""
    log_odds = -1.15 - 0.23 * _log_odds(chance)
    if is_spare:
        log_odds -= 0.95
    if has_doubtful_comma:
        log_odds += 1.35
    return _chance(log_odds)


def judged_risk(risk: float, chance: float) -> float:
    """Revise it by the chance that the judge's network gives the cut."""
    return _chance(0.34 + 0.85 * _log_odds(risk) - 0.48 * _log_odds(chance))


def proofread_risk(risk: float, chance: float) -> float:
    """Revise that by the chance that the proofreader gives it."""
    return _chance(0.04 + 0.81 * _log_odds(risk) - 0.42 * _log_odds(chance))
