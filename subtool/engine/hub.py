"""Finding a pretrained model on disk, or downloading it once."""

import io
from pathlib import Path
from typing import Any

from subtool.core.errors import SubtoolError
from subtool.core.progress import Progress

# Safetensors only: a pickled model can run code when it loads.
_FILES = ["*.json", "*.safetensors", "*.txt", "*.model"]


def _complete(folder: Path) -> bool:
    return (folder / "config.json").is_file() and any(folder.glob("*.safetensors"))


def fetch(name: str, folder: Path | None, progress: Progress) -> Path:
    """The folder of a model, given as a path or a Hugging Face name. Only a missing one uses the network."""
    for place in (*((folder / name, folder / Path(name).name) if folder else ()), Path(name)):
        if _complete(place):
            return place
    if Path(name).is_absolute() or Path(name).is_dir():
        raise SubtoolError(f"{name} is not a model's folder: it needs config.json and model.safetensors.")
    from huggingface_hub import try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, "config.json")
        if isinstance(cached, str) and _complete(Path(cached).parent):
            return Path(cached).parent
        return _download(name, folder, progress)
    except (OSError, ValueError) as error:
        raise SubtoolError(
            f"The model {name} is not on this machine and could not be downloaded "
            f"({str(error).strip().splitlines()[0]}). Connect to the internet and try again, or copy the "
            f"files of https://huggingface.co/{name} into DIR/{Path(name).name} and name DIR as the "
            "models folder (--models DIR)."
        ) from error


def _download(name: str, folder: Path | None, progress: Progress) -> Path:
    from huggingface_hub import hf_hub_download, list_repo_files
    from tqdm import tqdm

    stage = f"Downloading {Path(name).name}"

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(
                total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO()
            )

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(stage, min(self.n / self.total, 1) if self.total else 0)

    progress(stage, 0)
    files = [file for file in list_repo_files(name) if "/" not in file and any(map(Path(file).match, _FILES))]
    if not any(file.endswith(".safetensors") for file in files):
        raise SubtoolError(f"The model {name} has no safetensors weights, and Subtool loads no other kind.")
    # config.json comes last, so that an interrupted download never looks complete.
    for file in sorted(files, key=lambda file: file == "config.json"):
        path = hf_hub_download(name, file, local_dir=folder / name if folder else None, tqdm_class=Bar)
    return Path(path).parent
