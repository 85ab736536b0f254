"""One caption style draws the preview and the burnt-in video."""

import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QImage

from subtool.core.model.cue import Cue
from subtool.core.model.document import MediaFacts
from subtool.core.model.spans import Span
from subtool.core.picture.styles import PRESETS, style_of
from subtool.core.progress import silent
from subtool.tasks.saving import Target, write_all
from subtool.tasks.styling import with_caption_style

CUE = Cue(0, 900, "The council says that the repairs will take\na year.", spans=(Span(4, 11, "italic"),))
SHAPES = {
    "wide": "640x360",
    "vertical": "360x640",
    "anamorphic": "480x384,setsar=64/45",
    "rotated": "640x360",
}


@pytest.fixture
def watching(user, make_media):
    def watching(shape):
        video = make_media(
            "flat.mp4",
            f"-f lavfi -i color=0x304060:r=2:d=1:s={SHAPES[shape]} -f lavfi -i sine=d=1 -preset ultrafast",
        )
        turn = 90 if shape == "rotated" else 0
        user.open(make_media(f"{shape}.mp4", f"-i {video} -c copy -metadata:s:v rotate={turn}"))
        user.wait(lambda: not user.views.picture.still().isNull())
        return user

    return watching


def edges(image):
    """The top, bottom, left and right of what is bright, in heights of the picture."""
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    bright = np.array(image.constBits()).reshape(image.height(), -1, 4)[..., :3].max(2) > 150
    return np.array([np.flatnonzero(bright.any(axis))[[0, -1]] for axis in (1, 0)]) / image.height()


@pytest.mark.parametrize("shape", SHAPES)
def test_the_text_has_the_same_place_and_size_in_each_preset(watching, tmp_path, shape):
    user, path = watching(shape), tmp_path / "burnt.mp4"
    screen = user.views.picture
    for name in PRESETS:
        user.session.edit(
            "Style", with_caption_style(user.session.document.with_cues([CUE]), {"caption_style": name})
        )
        write_all([Target(str(path), burn=True).prepare(user.session.document)], silent)
        frame = subprocess.check_output(
            f"ffmpeg -v error -i {path} -frames:v 1 -c:v bmp -f image2pipe -".split()
        )
        preview = screen.viewport().grab(screen.frame().toRect()).toImage()
        assert abs(edges(preview) - edges(QImage.fromData(frame))).max() < 0.02, name


def test_a_vertical_video_suggests_a_line_length(watching):
    user = watching("rotated")
    assert "Lines of 26 characters fit it" in user.views.suggestion.text
    user.notice.advise("Another message does not take its place.")
    user.views.suggestion.button.click()
    assert user.session.document.settings.guide.max_cpl == 26


def test_the_dialogs_sample_is_upright(watching):
    still = watching("rotated").views.picture.still()
    assert still.height() > still.width()


def test_the_dialog_sets_the_style_as_one_undo_step(editor):
    editor.do("caption_style")
    editor.fill(Preset="Cinema", Colour="Yellow", Highlight="Cyan")
    style = style_of(editor.session.document)
    assert (style.edge, style.colour, style.highlight) == ("outline", "#ffff00", "#00ffff")
    editor.press("Ctrl+Z")
    assert style_of(editor.session.document) == PRESETS["broadcast"]


def test_a_hebrew_line_ends_on_the_left(editor):
    cue = Cue(0, 900, "מה שלומך???", spans=(Span(8, 11, "color", "red"),))
    editor.session.reset(editor.session.document.with_cues([cue]))
    image = editor.views.picture.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = np.array(image.constBits()).reshape(image.height(), -1, 4).astype(int)
    assert np.nonzero(pixels[..., 0] - pixels[..., 1] > 100)[1].mean() < image.width() / 2


def test_the_picture_has_its_own_shape_whatever_a_project_says_of_it(watching):
    user = watching("vertical")
    user.session.edit("Forget", replace(user.session.document, media_facts=MediaFacts()))
    frame = user.views.picture.frame()
    assert frame.width() / frame.height() == pytest.approx(9 / 16)
