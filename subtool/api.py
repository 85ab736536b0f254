"""What `import subtool` offers. docs/python.md is its manual, and a promise."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import fspath
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, cast

from subtool.core.edits.conforming import Sync, remove_cues
from subtool.core.edits.styling import with_speakers_shown
from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document
from subtool.core.progress import Progress, silent
from subtool.engine.ml.settings import ModelSettings
from subtool.tasks import (
    captioning,
    checking,
    commenting,
    comparing,
    fixing,
    opening,
    rewording,
    speakers,
    syncing,
    translating,
)
from subtool.tasks.asides import describe_transcript
from subtool.tasks.checking import Violation
from subtool.tasks.commenting import Comment
from subtool.tasks.comparing import Change
from subtool.tasks.converting import plain_subtitles
from subtool.tasks.options import (
    AlignOptions,
    EngineOptions,
    File,
    GuideOptions,
    InputOptions,
    Options,
    TranslateOptions,
    choose_models,
    configure,
)
from subtool.tasks.saving import Delivery, check_file, require_cues
from subtool.tasks.sounds import label_sounds
from subtool.tasks.styling import StyleOptions, describe_picture
from subtool.tasks.tracks import two_together

if TYPE_CHECKING:
    from subtool.engine.ml.store import ModelStore

__all__ = [
    "Change",
    "Comment",
    "Cue",
    "Document",
    "SubtoolError",
    "Sync",
    "Violation",
    "align",
    "caption",
    "check",
    "comments",
    "compare",
    "fix",
    "load",
    "name_speakers",
    "reword",
    "save",
    "sentences",
    "take",
    "translate",
]

_TEXT_FILE = re.compile(
    r"(?i).{1,1000}\.(?:txt|md|rtf|docx?|odt|pdf|srt|vtt|ass|ssa|sbv|stl|scc|ttml|dfxp|itt|xml|subtool)"
)  # a name, rather than a translation

_log = logging.getLogger("subtool")
_loaded: dict[ModelSettings, "ModelStore"] = {}


def load(*paths: File, **options: Unpack[InputOptions]) -> Document:
    """Open a recording, a transcript, subtitles or a project, or a recording with one of the others."""
    given, names = _known(options, InputOptions), [fspath(path) for path in paths]
    if not names:
        raise SubtoolError("Name a file to load.")
    items = opening.read_inputs(names, given, _log.warning, need_sound=False)
    document = opening.open_document(items, given, _log.warning)
    for line in describe_transcript(document):
        _log.warning(line)
    return document


def caption(
    document: Document, *, afresh: bool = False, progress: Progress = silent, **options: Unpack[EngineOptions]
) -> Document:
    """Make captions from the transcript, the recording or both. Hand work is kept unless `afresh`."""
    given = _known(options, EngineOptions)
    document, named = configure(given, _opened(document)), bool(given.get("wording"))
    models, plain = _models(given), bool(given.get("strip_notes"))
    captioned = captioning.caption(
        document, models, progress, wording_named=named, afresh=afresh, plain=plain
    )
    for line in describe_picture(captioned):
        _log.warning(line)
    told = describe_transcript(document)
    for line in describe_transcript(captioned):
        if line not in told:
            _log.warning(line)
    return captioned


def check(
    document: Document, *, unlikely_breaks: bool = False, **options: Unpack[GuideOptions]
) -> list[Violation]:
    """List where the cues break the style guide. `unlikely_breaks` loads the break model, to ask it too."""
    document = configure(_known(options, GuideOptions), _with_cues(document))
    if unlikely_breaks:
        document = fixing.find_unlikely_breaks(document, _models({}), silent)
    checked, inspection = checking.check(document, silent)
    for rule in inspection.unchecked:
        _log.info("Not checked: %s", rule)
    return checking.violations(checked, inspection)


def fix(
    document: Document,
    *,
    unlikely_breaks: bool = False,
    progress: Progress = silent,
    **options: Unpack[EngineOptions],
) -> Document:
    """Repair the failing cues, and leave the others as they were."""
    given = _known(options, EngineOptions)
    document = configure(given, _with_cues(document))
    if given.get("strip_notes"):
        document = plain_subtitles(document)
    if unlikely_breaks:
        document = fixing.find_unlikely_breaks(document, _models(given), progress)
    fixed = fixing.fix_all(document, _models(given), progress, wording=given.get("wording")).applied()
    return label_sounds(fixed, _models(given), progress) if given.get("sounds") else fixed


def name_speakers(
    document: Document,
    names: Mapping[speakers.Who, str],
    *,
    off_screen: speakers.Who | Sequence[speakers.Who] = (),
    progress: Progress = silent,
    **options: Unpack[GuideOptions],
) -> Document:
    """Name speakers, who are given by their name or number, and show them as the guide does."""
    configured = configure(_known(options, GuideOptions), _opened(document))
    if not isinstance(names, Mapping):
        raise SubtoolError('Give each name under its speaker, as in {1: "Diane"}.')
    unseen = [off_screen] if isinstance(off_screen, str | int) else off_screen
    named = speakers.name_speakers(with_speakers_shown(configured), names, unseen)
    return speakers.make_room(named, _models({}), progress, before=document)


def reword(document: Document, *, progress: Progress = silent, **options: Unpack[EngineOptions]) -> Document:
    """Reword the cues that are too fast. Their neighbours may lend them time, and keep their words."""
    given = _known(options, EngineOptions)
    if idle := [option for option in ("wording", "sounds") if given.get(option)]:
        raise SubtoolError(f"“{idle[0]}” has no effect on reword. Leave it out.")
    document = configure(given, _with_cues(document))
    if given.get("strip_notes"):
        document = plain_subtitles(document)
    return rewording.reword_all(document, _models(given), progress).applied()


def align(
    document: Document,
    reference: File | Document | None = None,
    *,
    remove_gone: bool = False,
    report: Callable[[Sync], object] | None = None,
    progress: Progress = silent,
    **options: Unpack[AlignOptions],
) -> Document:
    """Move the cues onto their speech, or onto a `reference` that is in sync. `report` gets the findings."""
    given = _known(options, AlignOptions)
    document = configure(given, _with_cues(document))
    if reference is None:
        synced = syncing.resync(document, _models(given), progress)
    else:
        synced = syncing.resync_to(document, _reference(reference, document), progress)
    _log.info(syncing.describe_fit(synced))
    for line in syncing.describe_findings(synced):
        _log.warning(line)
    if report:
        report(synced)
    return remove_cues(synced.document, synced.gone if remove_gone else ())


def sentences(document: Document) -> list[str]:
    """List the whole sentences of a template, to be translated and then laid on it."""
    return translating.source_sentences(_with_cues(document)).splitlines()


def translate(
    document: Document,
    text: str | Sequence[str] | Path | None = None,
    *,
    translator: File | None = None,
    progress: Progress = silent,
    **options: Unpack[TranslateOptions],
) -> Document:
    """Lay a translation on a template, as another track: a text, its sentences or file, or a draft."""
    given, document = _known(options, TranslateOptions), _opened(document)
    if (text is None) == (translator is None):
        raise SubtoolError("Give either the translation's text or a translator.")
    if text is None:
        document = translating.translation_for(document, given)
        return translating.draft(document, _models(given), progress, translator=str(translator)).document
    running = _running_text(text)
    document = translating.translation_for(document, given, running)
    filled = translating.lay(document, _models(given), progress, text=running)
    translating.note_other_language(filled, _log.warning)
    return filled.document


def _running_text(text: str | Sequence[str] | Path) -> str:
    if isinstance(text, Path) or (isinstance(text, str) and _TEXT_FILE.fullmatch(text)):
        return translating.read_translation(text, None, _log.warning)
    lines = [text] if isinstance(text, str) else text
    if not (isinstance(lines, Sequence) and all(isinstance(line, str) for line in lines)):
        raise SubtoolError("A translation is a text, a list of its sentences, or the name of its file.")
    return "\n".join(lines)


def _reference(reference: File | Document, document: Document) -> syncing.Reference:
    if isinstance(reference, Document):
        return syncing.Reference(reference.transcript.name or "the reference", reference.cues)
    return syncing.read_reference(fspath(reference), document, _log.warning)


def compare(old: File | Document, new: File | Document, *, html: File | None = None) -> list[Change]:
    """List the changes between two files or documents. `html` names a change list to write for a client."""
    if html:
        check_file(fspath(html), [fspath(each) for each in (old, new) if not isinstance(each, Document)])
    before, after = _versions(old, new)
    comparison = comparing.compare(before, after, _log.warning)
    if html:
        comparing.write_change_list(comparison, fspath(html), before.name, after.name)
    return comparing.listed(comparison)


def take(old: File | Document, new: File | Document, changes: Iterable[Change] | None = None) -> Document:
    """Give the old version the new one's comments, and these of the changes that `compare` lists, or all."""
    numbers = None if changes is None else [change.number for change in changes]
    return comparing.take(comparing.compare(*_versions(old, new), _log.warning), numbers)


def _versions(old: File | Document, new: File | Document) -> tuple[comparing.Version, comparing.Version]:
    def named(document: Document) -> comparing.Version:
        return comparing.Version(document.transcript.name or "Untitled", document)

    if isinstance(old, Document):
        before = named(old)
    else:
        items = opening.read_subtitles([fspath(old)], {}, _log.warning, need_sound=False)
        document = opening.open_document(items, {}, _log.warning)
        before = comparing.Version(Path(old).name, document, is_as_read=True)
    if isinstance(new, Document):
        return before, named(new)
    return before, comparing.read_version(fspath(new), before.document, {}, _log.warning)


def comments(document: Document) -> list[Comment]:
    """List a project's comments with their replies, in the order of the programme."""
    return commenting.comments(_opened(document))


def save(
    document: Document,
    path: File,
    *more: File,
    format: str | Sequence[str] | None = None,
    preset: File | None = None,
    burn: bool = False,
    with_track: str | int | None = None,
    progress: Progress = silent,
    **style: Unpack[StyleOptions],
) -> None:
    """Write subtitles, tables, videos or a project, as each name ends. All appear whole, or none does."""
    formats = [format] if isinstance(format, str) else format or ()
    _known(style, StyleOptions)
    paths = [fspath(each) for each in (path, *more)]
    delivery = Delivery.of(paths, formats, fspath(preset) if preset else None, burn, style)
    document = two_together(_opened(document), with_track, delivery)
    only_projects = all(target.is_project for target in delivery.targets)
    delivery.check(document if only_projects else _with_cues(document))
    delivery.export(document, _log.warning, progress)


def _known(options: Mapping[str, object], kind: type) -> Options:
    known = kind.__annotations__
    if unknown := sorted(options.keys() - known.keys()):
        raise SubtoolError(f"“{unknown[0]}” is not an option here. Those are {', '.join(known)}.")
    return cast(Options, options)


def _opened(document: object) -> Document:
    if not isinstance(document, Document):
        raise SubtoolError(f"A {type(document).__name__} is not a document. Pass what subtool.load returns.")
    return document


def _with_cues(document: Document) -> Document:
    return require_cues(_opened(document))


def _models(options: Options) -> "ModelStore":
    """The same choice of models is loaded once."""
    from subtool.engine.ml.store import ModelStore

    chosen = choose_models(options)
    return _loaded.setdefault(chosen, ModelStore(chosen))
