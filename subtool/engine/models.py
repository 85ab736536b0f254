"""The models that the engine runs, each loaded on first use and then kept. Importing this loads no torch."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from subtool.core.errors import SubtoolError
from subtool.core.progress import Progress
from subtool.engine.breaks.choice import SEGMENTERS
from subtool.engine.breaks.gaps import Segmenter
from subtool.engine.breaks.greedy import GreedySegmenter, longest
from subtool.engine.hub import fetch

if TYPE_CHECKING:
    import torch

    from subtool.engine.breaks.masked import MaskedModel
    from subtool.engine.speech.acoustic import AcousticModel
    from subtool.engine.wording.network import CutNetwork

DEFAULT_MLM = "google-bert/bert-base-uncased"
DEFAULT_ALIGNER = "facebook/wav2vec2-base-960h"
_LOADING = "Loading models"


@dataclass
class Models:
    device: str = "auto"
    folder: Path | None = None  # where the user keeps downloaded models
    mlm: str = DEFAULT_MLM
    aligner: str = DEFAULT_ALIGNER
    condenser: Path | None = None  # a trained folder, in place of the shipped cut model
    _segmenters: dict[str, Segmenter] = field(default_factory=dict, init=False, repr=False)
    _masked: "MaskedModel | None" = field(default=None, init=False, repr=False)
    _acoustic: "AcousticModel | None" = field(default=None, init=False, repr=False)
    _cuts: "CutNetwork | None" = field(default=None, init=False, repr=False)

    @cached_property
    def torch_device(self) -> "torch.device":
        from subtool.engine.runtime import pick_device

        return pick_device(self.device)

    @property
    def device_label(self) -> str:
        from subtool.engine.runtime import describe_device

        return describe_device(self.torch_device)

    def segmenter(self, name: str, progress: Progress) -> Segmenter:
        if name not in self._segmenters:
            progress(_LOADING, 0)
            self._segmenters[name] = self._load_segmenter(name, progress)
        return self._segmenters[name]

    def _load_segmenter(self, name: str, progress: Progress) -> Segmenter:
        if name == "count-chars":
            return GreedySegmenter(longest)
        if name in SEGMENTERS and name != "auto":
            from subtool.engine.breaks.masked import MaskedModel

            self._masked = self._masked or MaskedModel(
                fetch(self.mlm, self.folder, progress), self.torch_device
            )
            return GreedySegmenter(self._masked.chooser(name))
        if name != "auto" and not Path(name).is_dir():
            raise SubtoolError(f"“{name}” is neither a segmenter ({', '.join(SEGMENTERS)}) nor a folder.")
        from subtool.engine.breaks.learned import LearnedSegmenter
        from subtool.engine.breaks.network import BreakNetwork

        folder = BreakNetwork.shipped() if name == "auto" else Path(name)
        return LearnedSegmenter(BreakNetwork.load(folder, self.folder, progress).ready(self.torch_device))

    def acoustic(self, progress: Progress) -> "AcousticModel":
        if not self._acoustic:
            progress(_LOADING, 0)
            from subtool.engine.speech.acoustic import AcousticModel

            self._acoustic = AcousticModel(fetch(self.aligner, self.folder, progress), self.torch_device)
        return self._acoustic

    def cuts(self, progress: Progress) -> "CutNetwork":
        if not self._cuts:
            progress(_LOADING, 0)
            from subtool.engine.wording.network import CutNetwork

            self._cuts = CutNetwork.load(self.condenser or CutNetwork.shipped(), self.folder, progress).ready(
                self.torch_device
            )
        return self._cuts
