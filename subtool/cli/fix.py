"""Repair the cues that break the style guide, and leave the others as they are."""

import argparse

from subtool.cli.options import add_shared_options, open_models
from subtool.cli.report import describe_cue, describe_guide
from subtool.cli.sources import need_cues, open_document, read_inputs
from subtool.cli.target import add_document_target, check_document_target, write_document
from subtool.cli.terminal import TerminalProgress, say
from subtool.core.cue import Cue
from subtool.core.summary import summarise
from subtool.core.timecode import format_clock
from subtool.media.probe import MediaInfo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "subtool fix SUBS [MEDIA] -o OUT [options]"
    parser.add_argument("files", metavar="FILE", nargs="+", help="subtitles and their media, in any order")
    add_document_target(parser)
    add_shared_options(parser)


def _shown(sign: str, cue: Cue) -> str:
    return f"  {sign} {format_clock(cue.start)} --> {format_clock(cue.end)}  {' | '.join(cue.lines)}"


def run(args: argparse.Namespace) -> int:
    items = read_inputs(args.files, args.encoding)
    need_cues(items)
    document = open_document(args, items)
    media = [path for path, item in items.items() if isinstance(item, MediaInfo)]
    check_document_target(args, media)
    from subtool.engine.fix import apply_offers, fix_all
    from subtool.engine.pipeline import attach_speech

    # Subtitles are somebody's finished words: they are cut only on request.
    wording = args.wording or "verbatim"
    say(f"Fixing under {describe_guide(document.settings.guide)}, wording {wording}")
    models, progress = open_models(args), TerminalProgress()
    if media:
        document = attach_speech(document, models, progress)
    offers = fix_all(document, range(len(document.cues)), models, wording, progress)
    fixed = apply_offers(document, offers)
    write_document(args, fixed)
    numbers = {cue: number for number, cue in enumerate(document.cues, 1)}
    for offer in offers:
        say(f"{describe_cue(document, numbers[offer.before], offer.before)}: {offer.label}")
        say("\n".join([_shown("-", offer.before), *(_shown("+", cue) for cue in offer.after)]))
    say(f"{len(offers)} of {len(document.cues)} changed · {summarise(fixed)}")
    return 0
