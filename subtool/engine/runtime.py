"""Running torch models: which device, which precision, which batches."""

import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import SafetensorError

from subtool.core.errors import SubtoolError

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def pick_device(name: str) -> torch.device:
    available = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        return torch.device(next(kind for kind, present in available.items() if present))
    if not available.get(name):
        raise SubtoolError(
            f"This machine has no {name.upper()} device that torch can use. Try --device auto."
        )
    return torch.device(name)


def describe_device(device: torch.device) -> str:
    return f"CUDA ({torch.cuda.get_device_name(device)})" if device.type == "cuda" else device.type.upper()


def has_bf16(device: torch.device) -> bool:
    """Whether the hardware does bfloat16 itself. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def load_pretrained(loader: Any, folder: Path, **options: Any) -> Any:
    """A transformers model or tokenizer from a local folder."""
    try:
        return loader.from_pretrained(folder, local_files_only=True, trust_remote_code=False, **options)
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise SubtoolError(
            f"The model in {folder} cannot be used here: {str(error).strip().splitlines()[0]} "
            "If it is damaged, delete the folder and Subtool will download it again."
        ) from error


def quantise(module: torch.nn.Module) -> None:
    """Run a module's linear layers in 8 bits, which is nearly twice as fast on an x86 CPU."""
    if torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        with warnings.catch_warnings(
            action="ignore"
        ):  # deprecated in favour of a package that needs a compiler
            layers = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
            torch.ao.quantization.quantize_dynamic(module, layers, inplace=True)


def batches(sizes: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices grouped by size, so that little is padding and no padded batch passes the budget."""
    batch: list[int] = []
    for index in sorted(range(len(sizes)), key=sizes.__getitem__):
        if batch and (len(batch) + 1) * sizes[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def pad(rows: Sequence[Sequence[float]], value: float = 0) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows])
