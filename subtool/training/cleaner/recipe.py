"""What the stumble network reads in each epoch, and its loss."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch

from subtool.core.errors import SubtoolError
from subtool.core.progress import Progress
from subtool.engine.ml.network import Base
from subtool.engine.ml.runtime import pad
from subtool.engine.punctuation.network import PunctuationNetwork
from subtool.engine.stumbles.network import StumbleNetwork
from subtool.training.cleaner.corpus import STUMBLE, UNKNOWN, StumbleExample, read_examples, rules
from subtool.training.cleaner.made_up import emphasising, followers_in, quoting, restyled, stumbling
from subtool.training.loop import Curriculum, Recipe

_BASE = Base("FacebookAI/xlm-roberta-base", layers=6, rank=32)
_RATE = 1e-3
_MOST_FROM_A_SOURCE = 2500  # sentences in an epoch, so that no one source sets the style
# How many stumbles are added to a sentence, by its origin: the chances of none, one and two.
_ADDED = {"pair": (8, 2, 0), "marked": (7, 3, 0), "fluent": (3, 5, 2)}
_OTHER_COMMAS = 0.2  # their weight: only a comma before a stumble is ever asked for
_QUOTING, _EMPHASISING = 0.03, 0.15  # shares of the sentences


def _epoch(corpus: list[list[StumbleExample]], rng: Random) -> Iterator[StumbleExample]:
    everything = [example for source in corpus for example in source]
    followers = followers_in(everything)
    foreign = [example for example in everything if not rules(example.language).stumble_chances]
    for source in corpus:
        for example in rng.sample(source, min(len(source), _MOST_FROM_A_SOURCE)):
            if not rules(example.language).stumble_chances:
                continue
            for _ in range(rng.choices(range(3), _ADDED[example.origin])[0]):
                example = stumbling(example, followers, rng)
            if example.origin == "fluent" and rng.random() < _EMPHASISING:
                example = emphasising(example, rng)
            if rng.random() < _QUOTING:
                example = quoting(example, foreign, rng)
            yield restyled(example, rng)


def _loss(network: StumbleNetwork, batch: list[StumbleExample]) -> torch.Tensor:
    odds = network([example.words for example in batch])
    labels = pad([example.labels for example in batch], UNKNOWN)
    wanted = torch.stack([labels, pad([example.commas for example in batch], UNKNOWN)], 2)
    before_a_stumble = labels.roll(-1, 1) == STUMBLE
    weights = torch.stack([torch.ones(labels.shape), torch.where(before_a_stumble, 1.0, _OTHER_COMMAS)], 2)
    total = torch.nn.functional.binary_cross_entropy_with_logits(
        odds, wanted.float(), weights.masked_fill(wanted == UNKNOWN, 0), reduction="sum"
    )
    return total / labels.numel()


def _curriculum(
    network: StumbleNetwork, corpus: list[list[StumbleExample]], epochs: int
) -> Curriculum[StumbleExample]:
    if not any(rules(example.language).stumble_chances for source in corpus for example in source):
        raise SubtoolError("There is no English or French to learn from. Other languages are only quoted.")
    rng, groups = Random(0), [{"params": list(network.trained_weights().values()), "lr": _RATE}]
    return Curriculum(
        [list(_epoch(corpus, rng)) for _ in range(epochs)], lambda batch: _loss(network, batch), groups
    )


class _FromPunctuation(StumbleNetwork):
    """A new network starts with the punctuation model's first layers, which already read bare words."""

    def __init__(self, base: Base, models_folder: Path | None, progress: Progress) -> None:
        super().__init__(base, models_folder, progress)
        start = PunctuationNetwork.load(PunctuationNetwork.shipped(), models_folder, progress)
        self.encoder.load_state_dict(start.encoder.state_dict(), strict=False)


RECIPE = Recipe(_FromPunctuation, _BASE, read_examples, lambda example: example.words, _curriculum)
