"""The first layers of a pretrained multilingual encoder, read word by word."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import torch
from sentencepiece import SentencePieceProcessor
from torch import Tensor, nn
from transformers import AutoModel

from subtool.engine.ml.precision import has_bf16, speed_up
from subtool.engine.ml.runtime import load_pretrained, pad, reading_pretrained

# XLM-R's vocabulary is SentencePiece's, moved up by one behind these four.
_START, _PAD, _END, _UNKNOWN = range(4)
# With windows of at most 80 words, this keeps every input within the encoder's 512 positions.
_MOST_PIECES = 6
# MiniLM scores the same in 8 bits. XLM-R has a few huge activations, and loses most of what it learned.
_WIDEST_IN_8_BITS = 384


@lru_cache(1)
def _vocabulary(model: bytes) -> SentencePieceProcessor:
    """The encoders share one, which takes a third of a second to load."""
    return SentencePieceProcessor(model_proto=model)


class LowRank(nn.Module):
    """A frozen linear layer plus a small trained correction (LoRA)."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, rank, bias=False)
        self.up = nn.Linear(rank, frozen.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, states: Tensor) -> Tensor:
        return self.frozen(states) + self.up(self.down(states))


def merge_adapters(network: nn.Module) -> None:
    """Fold each correction into its layer, after which it cannot be trained."""
    for name, module in list(network.named_modules()):
        if isinstance(module, LowRank):
            module.frozen.weight.data = torch.addmm(
                module.frozen.weight, module.up.weight, module.down.weight
            )
            network.set_submodule(name, module.frozen)


class WordEncoder(nn.Module):
    """With rank 0 the layers themselves are trained; the word embeddings never are."""

    def __init__(self, folder: Path, layers: int, rank: int) -> None:
        super().__init__()
        self.model = load_pretrained(
            AutoModel,
            folder,
            num_hidden_layers=layers,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
            attn_implementation="eager",  # quicker than the fused kind on texts this short
            use_safetensors=True,
        )
        self.width: int = self.model.config.hidden_size
        with reading_pretrained(folder):
            self._vocabulary = _vocabulary((folder / "sentencepiece.bpe.model").read_bytes())
        self.pieces = lru_cache(100_000)(self._pieces)
        self.model.requires_grad_(False)
        self.model.encoder.requires_grad_(rank == 0)
        for name, module in list(self.model.encoder.named_modules()):
            if rank and isinstance(module, nn.Linear):
                self.model.encoder.set_submodule(name, LowRank(module, rank))

    def _pieces(self, word: str) -> list[int]:
        plain = word.replace("’", "'")
        ids = [piece + 1 if piece else _UNKNOWN for piece in self._vocabulary.encode(plain)] or [_UNKNOWN]
        return ids if len(ids) <= _MOST_PIECES else ids[: _MOST_PIECES - 2] + ids[-2:]

    def size(self, words: Sequence[str]) -> int:
        return sum(len(self.pieces(word)) for word in words) + 2

    @property
    def precision(self) -> torch.dtype:
        """The type of number that its layers work in."""
        return next(self.model.encoder.parameters()).dtype

    def speed_up(self, device: torch.device) -> None:
        layers = self.model.encoder
        merge_adapters(layers)
        speed_up(layers, device, layers if self.width <= _WIDEST_IN_8_BITS else None)
        # The embeddings stay as they are on disk, where only the rows that are used get read.
        self.model.embeddings.register_forward_hook(lambda _, inputs, states: states.to(self.precision))

    def forward(self, texts: Sequence[Sequence[str]], hints: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The states [text, word + 1, width] on each side of every word's edges, from the text's start.

        `hints` [text, word, width] are added to the embedding of each word's first piece.
        """
        pieces = [[self.pieces(word) for word in words] for words in texts]
        ids = pad([[_START, *(piece for word in text for piece in word), _END] for text in pieces], _PAD)
        edges = pad([[0, *accumulate(map(len, text))] for text in pieces]).to(self.model.device)
        ids = ids.to(self.model.device)
        rows = torch.arange(len(texts), device=ids.device)[:, None]
        embedded = self.model.get_input_embeddings()(ids)
        if hints is not None:
            hints = hints.masked_fill(edges[:, 1:, None] == 0, 0)  # beyond a text's last word
            embedded = embedded.index_put((rows, edges[:, :-1] + 1), hints, accumulate=True)
        with torch.autocast(ids.device.type, torch.bfloat16, enabled=self.training and has_bf16(ids.device)):
            states = self.model(inputs_embeds=embedded, attention_mask=ids != _PAD).last_hidden_state.float()
        return states[rows, edges], states[rows, edges + 1]
