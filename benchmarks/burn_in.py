"""Compare a frame of the window's preview with the same frame of the burnt-in video.

python benchmarks/burn_in.py [FOLDER]    (the folder gets each pair of frames, side by side)

The text is the only bright thing in a dim picture. A figure is the farthest that one of its four edges
lies from the same edge in the other frame, in per cent of the picture's height.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage, QPainter
from window import open_window, start_application, wait

from subtool.core.model.cue import Cue
from subtool.core.model.spans import Span
from subtool.core.picture.styles import PRESETS
from subtool.core.progress import silent
from subtool.gui.window import Window
from subtool.tasks.saving import Target, write_all
from subtool.tasks.styling import StyleOptions, with_caption_style

# A picture's stored size and pixel shape, and the turn that its file asks for.
VIDEOS = {
    "wide": ("960x540", "1", 0),
    "scope": ("1280x536", "1", 0),
    "vertical": ("540x960", "1", 0),
    "vertical, rotated": ("960x540", "1", 90),
    "anamorphic": ("720x576", "64/45", 0),
    "anamorphic, rotated": ("720x576", "64/45", 90),
}
TWO_LINES = "The council says that the repairs will take\na year, if the weather holds."
LATIN = [
    Cue(0, 0, TWO_LINES),
    Cue(
        0, 0, "Déjà vu, said Zoë:\nAVATAR, 1987!", spans=(Span(0, 7, "italic"), Span(14, 17, "color", "cyan"))
    ),
    Cue(0, 0, "At the top, on the left", position=7),
    Cue(0, 0, "Donaudampfschifffahrtsgesellschaftskapitän"),
]
OTHER_SCRIPTS = [
    Cue(0, 0, text)
    for text in ("Мост закрыт с мая.", "מה שלומך היום?", "الجسر مغلق منذ مايو", "橋は五月から閉鎖")
]
OTHER_FONTS = [StyleOptions(font=font, highlight="yellow") for font in ("DejaVu Serif", "Inter", "Noto Sans")]
BRIGHT = 150


def make_video(folder: Path, size: str, pixel: str, turn: int) -> Path:
    flat, path = folder / "flat.mp4", folder / f"{size}-{turn}.mp4"
    source = f"color=0x304060:s={size}:r=2:d=4,setsar={pixel},drawbox=w=40:h=40:c=0x702020:t=fill"
    for arguments in (
        ["-f", "lavfi", "-i", source, "-preset", "ultrafast", "-g", "1", flat],
        ["-i", flat, "-c", "copy", "-metadata:s:v", f"rotate={turn}", path],
    ):
        subprocess.run(["ffmpeg", "-v", "error", "-y", *arguments], check=True)
    return path


def edges_of(image: QImage) -> np.ndarray:
    """Find the text's top, bottom, left and right, in heights of the picture."""
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    bright = np.array(image.constBits()).reshape(image.height(), -1, 4)[..., :3].max(2) > BRIGHT
    rows, columns = np.flatnonzero(bright.any(1)), np.flatnonzero(bright.any(0))
    return np.array([rows[0], rows[-1] + 1, columns[0], columns[-1] + 1]) / image.height()


def frames(
    window: Window, folder: Path, cues: list[Cue], style: StyleOptions
) -> Iterator[tuple[QImage, QImage]]:
    """Yield the preview and the burnt-in frame of each cue."""
    timed = [replace(cue, start=at * 1000, end=at * 1000 + 900) for at, cue in enumerate(cues)]
    document = with_caption_style(window.session.document.with_cues(timed), style)
    window.session.edit("Cues", document)
    write_all([Target(str(folder / "burnt.mp4"), burn=True).prepare(document)], silent)
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", "burnt.mp4", "%d.png"], cwd=folder, check=True)
    screen = window.workspace.picture
    for at in range(len(cues)):
        window.player.seek(at * 1000 + 500)
        wait(lambda: not screen.still().isNull())
        yield (
            screen.viewport().grab(screen.frame().toRect()).toImage(),
            QImage(str(folder / f"{at * 2 + 2}.png")),
        )


def side_by_side(preview: QImage, burnt: QImage) -> QImage:
    both = QImage(preview.width() * 2 + 8, preview.height(), QImage.Format.Format_RGB32)
    both.fill(0)
    with QPainter(both) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(0, 0, preview)
        painter.drawImage(preview.rect().translated(preview.width() + 8, 0), burnt)
    return both


def main() -> None:
    start_application()
    kept = Path(sys.argv[1]) if len(sys.argv) > 1 else None
    trials = {name: [(LATIN, StyleOptions(caption_style=name))] for name in PRESETS}
    trials["other fonts"] = [(LATIN[:2], StyleOptions(caption_style="cinema") | font) for font in OTHER_FONTS]
    trials["other scripts"] = [(OTHER_SCRIPTS, StyleOptions(caption_style="broadcast"))]
    print(f"| Video | {' | '.join(trials)} |\n|---|{'--:|' * len(trials)}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        window = open_window(folder)
        for video, shape in VIDEOS.items():
            window.session.mark_safe(None)
            window.opener.new()
            window.opener.open([make_video(folder, *shape)])
            wait(lambda: window.player.media and not window.opener.jobs.job)
            worst = []
            for trial, runs in trials.items():
                pairs = [pair for cues, style in runs for pair in frames(window, folder, cues, style)]
                worst.append(max(abs(edges_of(one) - edges_of(other)).max() for one, other in pairs))
                for number, pair in enumerate(pairs if kept else ()):
                    side_by_side(*pair).save(str(kept / f"{video}-{trial}-{number}.png"))
            print(f"| {video} | {' | '.join(f'{share * 100:.2f}' for share in worst)} |", flush=True)
        window.session.mark_safe(None)
        window.close()


if __name__ == "__main__":
    main()
