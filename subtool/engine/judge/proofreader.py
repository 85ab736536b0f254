"""The network that reads a rewording and what was said as one text: slower than the judge's, and surer."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from subtool.engine.judge.network import ChangeNetwork
from subtool.engine.judge.passages import Passage
from subtool.engine.ml.encoder import LowRank, merge_adapters
from subtool.engine.ml.precision import has_bf16
from subtool.engine.ml.runtime import load_pretrained, pad

_REACH = 64  # pieces. Longer distances count as this one, which saves a third of the work
_MOST_PIECES = 6  # of a word
_SAME, _CHANGED, _BESIDE = range(3)  # what a piece is told of its word, which may be beside a deletion


def _roles(count: int, changes: Sequence[range]) -> list[int]:
    beside = {at for span in changes if not span for at in (span.start - 1, span.start)}
    roles = dict.fromkeys(beside, _BESIDE) | {at: _CHANGED for span in changes for at in span}
    return [roles.get(at, _SAME) for at in range(count)]


class PairEncoder(nn.Module):
    """A DeBERTa that was trained to tell whether its second text follows from its first."""

    def __init__(self, folder: Path, layers: int, rank: int) -> None:
        super().__init__()
        self._tokenizer = load_pretrained(AutoTokenizer, folder)
        self.model = load_pretrained(
            AutoModel,
            folder,
            num_hidden_layers=layers,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
            use_safetensors=True,
        ).requires_grad_(False)
        self.width: int = self.model.config.hidden_size
        self.pieces = lru_cache(100_000)(self._pieces)
        self.roles = nn.Parameter(torch.zeros(3, self.width))
        # The table of pieces stays at the half precision that it has on disk.
        embeddings, stack = self.model.embeddings, self.model.encoder.float()
        embeddings.LayerNorm.float()
        distances = stack.rel_embeddings.weight
        middle = len(distances) // 2
        stack.rel_embeddings = nn.Embedding.from_pretrained(distances[middle - _REACH : middle + _REACH])
        for name, module in list(stack.named_modules()):
            if isinstance(module, nn.Linear):
                stack.set_submodule(name, LowRank(module, rank))
            elif hasattr(module, "pos_ebd_size"):
                module.pos_ebd_size = _REACH

    def _pieces(self, word: str) -> list[int]:
        ids = self._tokenizer.encode(word.replace("’", "'"), add_special_tokens=False)
        return ids if len(ids) <= _MOST_PIECES else ids[: _MOST_PIECES - 2] + ids[-2:]

    def size(self, words: Sequence[str]) -> int:
        return sum(len(self.pieces(word)) for word in words) + 3

    def halve(self, device: torch.device) -> None:
        """Keep the frozen layers in the precision that they run in, or each step would convert them."""
        for module in self.modules() if has_bf16(device) else ():
            if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                module.bfloat16()

    def speed_up(self, device: torch.device) -> None:
        merge_adapters(self.model.encoder)
        self.halve(device)

    def _laid_out(self, passage: Passage) -> tuple[list[int], list[int], list[list[int]]]:
        """Give a passage's pieces, their roles, and the places before the gaps of what was said and shown."""
        ids, roles, gaps = [self._tokenizer.cls_token_id], [_SAME], []
        for words, changes in (
            (passage.shown, [change.shown for change in passage.changes]),
            (passage.said, [change.spoken for change in passage.changes]),
        ):
            pieces = [self.pieces(word) for word in words]
            gaps.append(list(accumulate(map(len, pieces), initial=len(ids) - 1)))
            ids += [*(piece for word in pieces for piece in word), self._tokenizer.sep_token_id]
            roles += [
                role for word, role in zip(pieces, _roles(len(words), changes), strict=True) for _ in word
            ]
            roles.append(_SAME)
        return ids, roles, gaps[::-1]

    def forward(self, passages: Sequence[Passage]) -> tuple[Tensor, Tensor]:
        """The states [text, word + 1, width] on each side of every word's edges: as said, then as shown."""
        device, padding = self.roles.device, self._tokenizer.pad_token_id
        pieces, roles, gaps = zip(*map(self._laid_out, passages), strict=True)
        ids, edges = pad(pieces, padding).to(device), pad([row for both in gaps for row in both]).to(device)
        embedded = self.model.get_input_embeddings()(ids).float()
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bf16(device)):
            states = self.model.embeddings(inputs_embeds=embedded) + self.roles[pad(roles).to(device)]
            if has_bf16(device):  # or every layer would convert its states back and forth
                states = states.bfloat16()
            states = self.model.encoder(states, ids != padding, output_hidden_states=False)[0].float()
        rows = torch.arange(len(edges), device=device)[:, None] // 2
        return states[rows, edges], states[rows, edges + 1]


class Proofreader(ChangeNetwork):
    """Reads rewordings, and the deletions of which the judge's network is not sure."""

    kind = "proofreader"
    reader = PairEncoder

    def forward(self, passages: Sequence[Passage]) -> list[Tensor]:
        """Give each passage its log chances [change, (sense, grammar)] of being sound."""
        verdicts, _ = self.weigh(passages, *self.encoder(passages))
        return self.by_passage(passages, verdicts)
