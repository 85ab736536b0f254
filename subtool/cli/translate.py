"""Lay a translation, or a machine's draft, on the times of a template."""

import argparse

from subtool.cli.options import add_shared_options, given, open_models
from subtool.cli.report import describe_cue, describe_guide
from subtool.cli.target import add_document_target, target, write_document
from subtool.cli.terminal import TerminalProgress, emit, say, warn
from subtool.core.checks.summary import in_english
from subtool.core.errors import SubtoolError
from subtool.core.model.document import Document
from subtool.formats.project.signs import SUFFIX
from subtool.tasks import translating
from subtool.tasks.checking import check
from subtool.tasks.opening import open_document, read_subtitles
from subtool.tasks.options import InputOptions, Options, only
from subtool.tasks.saving import STANDARD_OUTPUT
from subtool.tasks.tracks import two_together

_LISTED = ("untranslated", "unsure", "term", "figure")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "subtool translate TEMPLATE TEXT --lang L -o OUT [options]\n"
        "       subtool translate TEMPLATE --translator NAME|DIR --lang L -o OUT [options]\n"
        "       subtool translate TEMPLATE --sentences -o TEXT"
    )
    add = parser.add_argument
    add("source", metavar="TEMPLATE", help="subtitles or a project")
    add("text", metavar="TEXT", nargs="?", help="their translation as running text: plain, Word or the like")
    add("--translator", metavar="NAME|DIR", help="a translation model, to draft it in the place of TEXT")
    add("--sentences", action="store_true", help="only write the template's whole sentences, to translate")
    add("--from", dest="source_lang", metavar="CODE", help="the template's language (default: detected)")
    add_document_target(parser)
    add("--with-track", metavar="N|LANG", help="another track, to go under it as bilingual subtitles")
    add_shared_options(parser)


def _write_sentences(args: argparse.Namespace, template: Document) -> None:
    for output in args.outputs:
        if output == STANDARD_OUTPUT:
            emit(translating.source_sentences(template))
        else:
            translating.write_sentences(template, output, [args.source])


def _report(filled: translating.Filled) -> None:
    document, inspection = check(filled.document, TerminalProgress())
    for index, found in inspection.findings:
        if found.kind in _LISTED:
            say(f"{describe_cue(document, index)}: {found.message}")
    if filled.kept:
        say(in_english("Kept %n cue(s) that a person had written or passed.", filled.kept))
    say(f"{inspection.summary} · {describe_guide(document.settings)}")


def run(args: argparse.Namespace) -> int:
    """Write the translation, and list the cues that need a look. The shared options are the translation's."""
    if sum(map(bool, (args.text, args.translator, args.sentences))) != 1:
        raise SubtoolError("Give one of these: the translation's text, a --translator, or --sentences.")
    options = given(args)
    reading = only(options, InputOptions) | Options(lang=args.source_lang)
    template = open_document(read_subtitles([args.source], reading, warn, need_sound=False), reading, warn)
    if args.sentences:
        _write_sentences(args, template)
        return 0
    text = translating.read_translation(args.text, args.encoding, warn) if args.text else ""
    document = translating.translation_for(template, options, text)
    is_project = args.source.lower().endswith(SUFFIX) and target(args).has_project
    target(args).check(document, filter(None, (args.text, None if is_project else args.source)))
    two_together(document, args.with_track, target(args))  # what it refuses is refused before the work
    models, progress = open_models(args), TerminalProgress()
    if args.text:
        filled = translating.lay(document, models, progress, text=text)
        translating.note_other_language(filled, warn)
    else:
        filled = translating.draft(document, models, progress, translator=args.translator)
    write_document(args, two_together(filled.document, args.with_track, target(args)))
    _report(filled)
    return 0
