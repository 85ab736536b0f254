"""Repair the cues that break the style guide, and leave the others as they are."""

import argparse

from subtool.cli.options import add_shared_options, open_models
from subtool.cli.report import describe_cue, describe_guide
from subtool.cli.sources import open_document, read_subtitles, with_shots
from subtool.cli.target import add_document_target, check_document_target, write_document
from subtool.cli.terminal import TerminalProgress, say
from subtool.core.cue import Cue
from subtool.core.document import Wording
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
    items = read_subtitles(args)
    document = open_document(args, items)
    media = [path for path, item in items.items() if isinstance(item, MediaInfo)]
    check_document_target(args, document, media)
    from subtool.engine.fix import apply_offers, fix_all
    from subtool.engine.language import with_language
    from subtool.engine.pipeline import attach_speech

    document = with_shots(with_language(document))
    # Subtitles are somebody's finished words: they are cut only on request.
    wording: Wording = args.wording or "verbatim"
    say(f"Fixing under {describe_guide(document.settings)}, wording {wording}")
    models, progress = open_models(args), TerminalProgress()
    if media:
        document = attach_speech(document, models, progress)
    offers = fix_all(document, range(len(document.cues)), models, wording, progress)
    fixed = apply_offers(document, offers)
    write_document(args, fixed)
    indices = {cue: index for index, cue in enumerate(document.cues)}
    for offer in offers:
        say(f"{describe_cue(document, indices[offer.before[0]])}: {offer.label}")
        say(
            "\n".join(
                [*(_shown("-", cue) for cue in offer.before), *(_shown("+", cue) for cue in offer.after)]
            )
        )
    say(f"{len(offers)} of {len(document.cues)} changed · {summarise(fixed)}")
    return 0
