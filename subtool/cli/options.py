"""The options that all commands share."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from subtool.core.document import Document, Style, Wording
from subtool.core.errors import SubtoolError
from subtool.core.timecode import parse_fps, parse_timecode
from subtool.formats.files import read_text
from subtool.formats.rules import GUIDES, default_settings, language_code, load_genre, load_guide
from subtool.formats.tidy import tidy_text

if TYPE_CHECKING:
    from subtool.engine.models import Models


def add_shared_options(parser: argparse.ArgumentParser) -> None:
    """None has a default, so that a project's own settings stand unless an option is given."""
    add = parser.add_argument_group("captions").add_argument
    add("--guide", metavar="NAME|FILE", help="the limits to meet (default: general)")
    add("--max-cpl", metavar="N", type=int, help="characters a line, in place of the guide's")
    add("--max-cps", metavar="N", type=float, help="characters a second, in place of the guide's")
    add("--genre", metavar="NAME|FILE", help="how far speech may be cut (default: magazine)")
    add("--style", choices=get_args(Style), help="prepared or live captions (default: stock)")
    add("--wording", choices=get_args(Wording), help="default: condense, but verbatim for fix")
    add("--segmenter", metavar="NAME|DIR", help="what chooses the breaks (default: auto)")
    add("--glossary", metavar="FILE", help="names and terms, one a line, to recognise and keep whole")
    add("--strip-notes", action="store_true", help="leave out notes such as [applause]")
    add = parser.add_argument_group("input").add_argument
    add("--lang", metavar="CODE", help="en, fr, de… (default: detected)")
    add("--fps", metavar="RATE", help="25, 29.97, 24000/1001… (default: the video's, else 25)")
    add("--start-tc", metavar="TC", help="timecode of the first frame, such as 10:00:00:00")
    add("--encoding", metavar="NAME", help="of the text files, such as windows-1250 (default: detected)")
    add("--audio-track", metavar="N", type=int, help="of the media, from 1 (default: 1)")
    add("--subtitle-track", metavar="N", type=int, help="of media that is named with no subtitles, from 1")
    add("--columns", metavar="LIST", default="", help="of a script's table, such as time,speaker,skip,speech")
    add = parser.add_argument_group("models").add_argument
    add("--device", choices=("auto", "cpu", "cuda", "mps"), default="auto", help="default: auto")
    add("--models", metavar="DIR", type=Path, help="a folder that holds the pretrained models, or will")
    add("--whisper", metavar="SIZE|NAME|DIR", help="what transcribes media that has no transcript")
    add("--condenser", metavar="DIR", type=Path, help="a cut model from “subtool train condenser”")
    add("--captioner", metavar="DIR", type=Path, help="a generator from “subtool train captioner”")
    add("--mlm-model", metavar="NAME", help="the masked language model of the mlm segmenters")
    add("--aligner", metavar="NAME", help="the speech model that times a plain transcript")


def configure(args: argparse.Namespace, document: Document) -> Document:
    """The document with the options that were given."""
    guide = document.settings.guide if args.guide is None else load_guide(args.guide)
    for key in ("max_cpl", "max_cps"):
        if (limit := getattr(args, key)) is not None:
            guide = guide.overridden(**GUIDES.check({key: limit}, f"--{key.replace('_', '-')}"))
    if args.lang and not language_code(args.lang):
        raise SubtoolError(
            f"--lang: “{args.lang}” is not a language code. Use two letters, such as en or fr."
        )
    given = {
        "genre": args.genre and load_genre(args.genre),
        "style": args.style,
        "wording": args.wording,
        "language": args.lang and language_code(args.lang),
        "segmenter": args.segmenter and _segmenter(args.segmenter),
        "terms": args.glossary
        and tuple(
            filter(None, map(str.strip, tidy_text(read_text(args.glossary, args.encoding)).split("\n")))
        ),
        "strip_notes": args.strip_notes,
    }
    if args.audio_track is not None:
        if args.audio_track < 1:
            raise SubtoolError("--audio-track counts from 1.")
        document = replace(document, audio_track=args.audio_track - 1)
    fps = parse_fps(args.fps) if args.fps else document.fps
    start = parse_timecode(args.start_tc, fps) if args.start_tc else document.start_timecode
    document = document.with_settings(guide=guide, **{key: value for key, value in given.items() if value})
    return replace(document, fps=fps, start_timecode=start)


def blank_document(args: argparse.Namespace) -> Document:
    return configure(args, Document(default_settings()))


def _segmenter(name: str) -> str:
    from subtool.engine.breaks.choice import SEGMENTERS

    if name in SEGMENTERS:
        return name
    if not Path(name).is_dir():
        raise SubtoolError(
            f"There is no segmenter “{name}”. Choose {', '.join(SEGMENTERS)}, or name a trained one's folder."
        )
    return str(Path(name).resolve())  # a project keeps it, and may be opened from anywhere


def open_models(args: argparse.Namespace) -> "Models":
    from subtool.engine.models import Models

    given = {"mlm": args.mlm_model, "aligner": args.aligner, "whisper": args.whisper}
    names = {key: name for key, name in given.items() if name}
    trained = {"condenser": args.condenser, "captioner": args.captioner}
    for option, folder in trained.items():
        if folder and not folder.is_dir():
            raise SubtoolError(f"--{option}: there is no folder {folder}.")
    return Models(device=args.device, folder=args.models, **trained, **names)
