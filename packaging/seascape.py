"""The sample's picture: a lighthouse at dusk."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

WIDTH, HEIGHT = 1280, 720
HORIZON = 440
LAMP = (1010, 168)
_FINE = 3  # shapes are drawn this much larger and shrunk, which smooths their edges
_SKY = {0: (14, 24, 62), 150: (44, 52, 110), 280: (132, 80, 132), 370: (232, 122, 108), 440: (255, 190, 122)}

Picture = NDArray[Any]
_Y, _X = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)


def _glow(x: float, y: float, width: float, height: float, colour: tuple[int, int, int]) -> Picture:
    strength = np.exp(-(((_X - x) / width) ** 2) - ((_Y - y) / height) ** 2)
    return strength[..., None] * np.array(colour, np.float32)


def _sky(random: np.random.Generator) -> Picture:
    channels = [np.interp(_Y, list(_SKY), [colour[index] for colour in _SKY.values()]) for index in range(3)]
    sky = np.stack(channels, -1).astype(np.float32) + _glow(430, HORIZON, 260, 90, (70, 58, 30))
    for x, y in zip(random.uniform(0, WIDTH, 70), random.uniform(0, 230, 70), strict=True):
        light = int((250 - y) * random.uniform(0.3, 0.8))
        sky += _glow(x, y, 1.1, 1.1, (light, light, light))
    for x, y in zip(random.uniform(0, WIDTH, 16), random.uniform(250, 405, 16), strict=True):
        sky += _glow(x, y, random.uniform(70, 220), random.uniform(3, 8), (34, 14, 2))
    for far, (height, colour) in enumerate(((62, (128, 84, 124)), (34, (78, 60, 104)))):
        ridge = (
            height * (1 - _X / (380 - 110 * far)) * (1 + 0.2 * np.sin(_X / 37 + far) + 0.06 * np.sin(_X / 11))
        )
        cover = np.clip(_Y - HORIZON + ridge, 0, 1)[..., None]
        sky += cover * (np.array(colour, np.float32) - sky)
    return sky[:HORIZON]


def _headland(random: np.random.Generator) -> Image.Image:
    image = Image.new("RGBA", (WIDTH * _FINE, HEIGHT * _FINE))
    pen = ImageDraw.Draw(image)

    def shape(colour: str, *points: tuple[float, float]) -> None:
        pen.polygon([((LAMP[0] + x) * _FINE, (LAMP[1] + y) * _FINE) for x, y in points], colour)

    def band(colour: str, top: float, bottom: float, upper: float, lower: float, x: float = 0) -> None:
        shape(colour, (x - upper, top), (x + upper, top), (x + lower, bottom), (x - lower, bottom))

    for stripe in range(5):
        top, half = 22 + stripe * 38, 18 + stripe * 2.4
        lit, shaded = (("#e6bfae", "#8d7c9c"), ("#b5484e", "#642f50"))[stripe % 2]
        band(shaded, top, top + 38, half, half + 2.4)
        shape(lit, (-half, top), (-half / 5, top), (-half / 5 - 0.5, top + 38), (-half - 2.4, top + 38))
    band("#ffe9b0", -14, 14, 13, 13)
    for x in (-13, -5, 5, 13):
        band("#3a2a40", -14, 14, 0.6, 0.6, x)
    band("#1c1832", -32, -14, 1, 18)
    band("#1c1832", 14, 23, 27, 21)
    band("#4d4468", 180, 215, 38, 38, 92)
    band("#1c1832", 160, 181, 28, 44, 92)
    band("#ffd48a", 188, 199, 4, 4, 76)
    for colour, outline in (
        ("#2a2344", [(-255, 338), (-200, 300), (-160, 285), (-120, 228), (-70, 207), (140, 203), (272, 188)]),
        ("#17162e", [(-190, 372), (-130, 335), (-70, 318), (-20, 262), (70, 244), (190, 250), (272, 232)]),
    ):
        xs = np.arange(outline[0][0], 285, 9)
        ys = np.interp(xs, [x for x, _ in outline], [y for _, y in outline]) + random.uniform(
            -2.5, 2.5, len(xs)
        )
        shape(
            colour, *zip(xs.tolist(), ys, strict=True), (285, outline[0][1] + 22), (-60, outline[0][1] + 10)
        )
    return image.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS)


def _boat() -> Image.Image:
    image = Image.new("RGBA", (240, 180))
    pen = ImageDraw.Draw(image)
    pen.polygon([(10, 135), (150, 135), (232, 118), (205, 172), (24, 172)], "#1c1832")
    pen.rectangle((52, 88, 112, 136), "#1c1832")
    pen.rectangle((84, 100, 102, 114), "#ffd48a")
    pen.line([(56, 88), (150, 20), (150, 135), (150, 20), (226, 120)], "#1c1832", 4)
    return image.resize((60, 45), Image.Resampling.LANCZOS)


class Seascape:
    def __init__(self, seconds: float) -> None:
        random = np.random.default_rng(4)
        self._seconds = seconds
        self._sky, self._headland, self._boat = _sky(random), _headland(random), _boat()
        self._halo = _glow(*LAMP, 46, 40, (150, 120, 64))[:HORIZON]
        self._waves = random.uniform(0.4, 1.6, (5, 3)).tolist()

    def _sea(self, time: float) -> Picture:
        """The sky's reflection, shaken by ripples that grow as they come nearer."""
        depth, x = _Y[HORIZON:] - HORIZON, _X[HORIZON:]
        away, across = 2600 / (depth + 26), (x - WIDTH / 2) / (depth + 60)
        ripple = sum(
            np.sin(away * a * 1.9 + np.sin(across * b * 3 + c * 9) * 1.5 + time * c * 0.55)
            for a, b, c in self._waves
        )
        rows = np.clip(
            HORIZON - 2 - depth * 1.35 + ripple * (3 + depth * 0.07), 235 - depth * 0.7, HORIZON - 1
        )
        return self._sky[rows.astype(int), x.astype(int)] * np.float32(0.6) + np.array((0, 8, 20), np.float32)

    def _beam(self, time: float) -> Picture:
        turn = float(np.sin(time * 0.45 - 2.4))
        along = (_X[:HORIZON] - LAMP[0]) * (1 if turn > 0 else -1)
        spread = np.abs(along) * (0.05 / (abs(turn) + 0.05)) + 9
        fading = np.exp(-np.abs(along) / (20 + 620 * turn**2) - ((_Y[:HORIZON] - LAMP[1]) / spread) ** 2)
        return (fading * (along > 0))[..., None] * np.array((150, 130, 80), np.float32)

    def frame(self, time: float) -> bytes:
        picture = np.concatenate([self._sky + self._halo + self._beam(time), self._sea(time)])
        image = Image.fromarray(np.clip(picture, 0, 255).astype(np.uint8))
        image.paste(self._boat, (round(330 + 250 * time / self._seconds), HORIZON - 16), self._boat)
        image.paste(self._headland, (0, 0), self._headland)
        return image.tobytes()
