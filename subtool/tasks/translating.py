"""Starting a translation, and filling it from a text or by a machine. The engine is imported on first use."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from subtool.core.edits.identifying import identify
from subtool.core.edits.ties import on_sources, placeholders
from subtool.core.edits.tracks import on_template, start_translation
from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Cue
from subtool.core.model.document import START, Document
from subtool.core.model.links import cues_by_id, groups
from subtool.core.progress import Progress
from subtool.engine.language import clear_language, detect_language, rules_for, with_language
from subtool.files import write_atomic
from subtool.formats.source import Warn
from subtool.formats.tidy import tidy_text
from subtool.tasks.options import EngineOptions, Options, blank_document, configure, only
from subtool.tasks.saving import check_file, require_cues

if TYPE_CHECKING:
    from subtool.engine.ml.store import ModelStore
    from subtool.engine.translation.sentences import Sentence

Stays = Callable[[Cue], bool]  # whether a cue is one that the job must leave

_MOST_CHARACTERS = 2_000_000  # some thirty hours of speech


class Filled(NamedTuple):
    """A translation that was laid or drafted."""

    document: Document
    kept: int  # the cues that a person had written or passed, which stay as they were
    laid: Sequence[Cue]  # all that the job made
    stays: Stays
    other_language: str = ""  # that the text plainly reads as, if it is not the track's


def new_translation(document: Document, language: str) -> Document:
    """Add an empty translation of the template in this language, and make it the active track."""
    return start_translation(with_language(on_template(document)), language)


def _translation_in(document: Document, language: str, text: str) -> Document:
    if document.template and language in ("", document.settings.language):
        return document
    if not (language := language or (detect_language(text) if text.strip() else "")):
        raise SubtoolError("Say which language to translate into, with --lang.")
    template = on_template(document).track
    for index, track in enumerate(document.tracks):
        if track.template == template.id and track.settings.language == language:
            return replace(document, active=index)
    return new_translation(document, language)


def translation_for(document: Document, options: Options, text: str = "") -> Document:
    """Make the translation in the options' language active, starting one if need be, and apply them to it.

    With no language, it is the active translation, or else one in the language that the text reads as.
    """
    language = blank_document(Options(lang=options.get("lang"))).settings.language
    own = only(options, EngineOptions) | Options(encoding=options.get("encoding"))
    return configure(own, _translation_in(require_cues(document), language, text))


def note_other_language(result: Filled, warn: Warn) -> None:
    """Warn if a text was plainly not in its track's language. Like languages are confused, so it is laid."""
    if found := result.other_language:
        language = result.document.settings.language
        warn(f"The translation reads as “{found}”, but is laid as “{language}”. --lang gives its language.")


def _sentences(document: Document) -> list["Sentence"]:
    from subtool.engine.translation.sentences import template_sentences

    template = with_language(on_template(document))
    if not (sentences := template_sentences(template.cues, rules_for(template.settings))):
        raise SubtoolError("The template has no text to translate.")
    return sentences


def source_sentences(document: Document) -> str:
    """Write the template's text for a translator or a service: a whole sentence on each line."""
    return "".join(f"{sentence.text}\n" for sentence in _sentences(document))


def write_sentences(document: Document, path: str, sources: Sequence[str] = ()) -> None:
    """Write the template's sentences to a text file, which replaces neither its transcript nor `sources`."""
    if Path(path).suffix.lower() != ".txt":
        raise SubtoolError(f"Sentences are written as plain text. End the name {path} in .txt.")
    check_file(path, filter(None, [*sources, document.transcript.path]))
    write_atomic(path, source_sentences(document).encode(errors="replace"))


def read_translation(path: str | Path, encoding: str | None, warn: Warn) -> str:
    """Read a translation's running text from a file."""
    from subtool.formats.running_text import read_running_text

    if not (text := read_running_text(Path(path), encoding, warn)).strip():
        raise SubtoolError(f"{path} has no words.")
    return text


def _staying(cues: Sequence[Cue], stays: Stays) -> list[Cue]:
    """List the cues that stay, with all that share a source with them, and those that have no source."""
    kept = {at for group in groups(cues) if any(stays(cues[at]) for at in group) for at in group}
    return [cue for at, cue in enumerate(cues) if at in kept or not cue.sources]


def _filled(document: Document, laid: Sequence[Cue], stays: Stays) -> Filled:
    """Put new cues wherever none stays. A source that has neither gets an empty one."""
    template, kept = on_template(document).track, _staying(document.cues, stays)
    free = cues_by_id(template).keys() - {source for cue in kept for source in cue.sources}
    new = on_sources([cue for cue in laid if free.issuperset(cue.sources)], cues_by_id(template))
    cues = sorted([*kept, *new], key=START)
    filled = document.with_cues([*cues, *placeholders(template.cues, cues)])
    if any(cue.looks for cue in template.cues):
        filled = identify(filled)
    return Filled(filled, sum(bool(cue.text) for cue in kept), laid, stays)


def filled_now(document: Document, result: Filled) -> Filled:
    """Put a job's cues into the document as it has become meanwhile, unless their track has gone."""
    for index, track in enumerate(document.tracks):
        if track.id == result.document.track.id and track.template is not None:
            return _filled(replace(document, active=index), result.laid, result.stays)
    raise SubtoolError("The track that was being translated has been removed.")


def _other_language(document: Document, text: str) -> str:
    language = document.settings.language
    found = clear_language(text, language) if language else ""
    return "" if found == language else found


def _is_hand_work(cue: Cue) -> bool:
    return cue.locked or (cue.edited and bool(cue.text.strip()))


def lay(document: Document, models: "ModelStore", progress: Progress, *, text: str) -> Filled:
    """Lay a running text on the template of the active translation. Cues that were made by hand stay."""
    if len(text) > _MOST_CHARACTERS:
        raise SubtoolError(f"This translation has over {_MOST_CHARACTERS:,} characters, which is too many.")
    if not any(map(str.isalnum, text := tidy_text(text))):
        raise SubtoolError("This translation has no words.")
    sentences = _sentences(document)
    from subtool.engine.translate import laid_cues

    laid = laid_cues(with_language(document), sentences, text, models, progress)
    return _filled(document, laid, _is_hand_work)._replace(other_language=_other_language(document, text))


def _is_a_persons(cue: Cue) -> bool:
    return _is_hand_work(cue) or (bool(cue.text.strip()) and cue.pending != "draft")


def draft(document: Document, models: "ModelStore", progress: Progress, *, translator: str) -> Filled:
    """Have a model draft the cues of the active translation that are empty, or still an untouched draft."""
    languages = with_language(on_template(document)).settings.language, document.settings.language
    if not languages[1] or languages[0] == languages[1]:
        raise SubtoolError(f"The template is in “{languages[0]}”. Choose another language to translate into.")
    kept = _staying(document.cues, _is_a_persons)
    taken = {source for cue in kept for source in cue.sources}
    wanted = [
        each for each in _sentences(document) if any(piece.cue.id not in taken for piece in each.pieces)
    ]
    if not wanted:
        raise SubtoolError("Every cue has a translation already, and a draft never replaces a person's.")
    from subtool.engine.translate import drafted_cues

    laid = drafted_cues(document, wanted, languages, translator, models, progress)
    return _filled(document, laid, _is_a_persons)
