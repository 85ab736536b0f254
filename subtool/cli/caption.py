"""Make captions from a transcript and, if there is one, its video or audio."""

import argparse

from subtool.cli.options import add_shared_options, open_models
from subtool.cli.sources import open_document, read_inputs
from subtool.cli.target import add_document_target, check_document_target, write_document
from subtool.cli.terminal import TerminalProgress, say
from subtool.core.document import Document
from subtool.core.errors import SubtoolError
from subtool.core.summary import summarise


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "subtool caption [MEDIA] TRANSCRIPT -o OUT [options]"
    parser.add_argument("files", metavar="FILE", nargs="+", help="media and transcript, in any order")
    add_document_target(parser)
    add_shared_options(parser)


def run(args: argparse.Namespace) -> int:
    items = read_inputs(args, args.files)
    document = open_document(args, items)
    if not document.transcript.words:
        raise SubtoolError(f"{args.files[0]} needs a transcript: plain text, Whisper JSON, SRT or WebVTT.")
    check_document_target(
        args, document, [path for path, item in items.items() if not isinstance(item, Document)]
    )
    from subtool.engine.pipeline import generate

    models = open_models(args)
    document = generate(document, models, TerminalProgress())
    write_document(args, document)
    if document.transcript.timing == "estimated":
        say("The times are estimates, at a comfortable reading pace. Add the video or audio for true ones.")
    say(f"{summarise(document)} · {models.device_label}")
    return 0
