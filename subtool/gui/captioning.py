"""What the user asks of the engine. Each result lands as one undo step."""

from collections.abc import Callable
from functools import partial

from subtool.core.edits.asides import set_aside, with_transcript
from subtool.core.edits.recording import with_channel
from subtool.core.edits.sounds import doubts
from subtool.core.edits.styling import with_guide
from subtool.core.model.document import CUTTING, NO_MODEL, Channel, Document, Transcript
from subtool.core.model.guide import Guide
from subtool.core.progress import Progress
from subtool.core.timecode import format_clock
from subtool.engine.ml.store import ModelStore
from subtool.gui.casting import Casting
from subtool.gui.choices import describe, setting_titles
from subtool.gui.dialogs.asides import asides_text, review_asides
from subtool.gui.dialogs.tracks import ask_channel
from subtool.gui.dialogs.voices import ask_voices
from subtool.gui.i18n import counted, tr
from subtool.gui.jobs.downloads import rewords, with_rewording
from subtool.gui.jobs.engine import Engine, Work
from subtool.gui.reviewing import Reviewing
from subtool.gui.session import Session
from subtool.gui.widgets.notice import Notice
from subtool.media.probe import probe
from subtool.tasks import captioning, fixing, rewording
from subtool.tasks.speakers import unnamed


def _foreign_texts(transcript: Transcript) -> list[str]:
    """Say where each language other than the programme's is first spoken."""
    firsts = {passage.language: passage.start for passage in reversed(transcript.foreign)}
    return [
        tr(
            "Some speech is in another language ({language}), first at {time}. It is not translated.",
            language=describe("language", code)[0],
            time=format_clock(start),
        )
        for code, start in firsts.items()
    ]


class _Instalments:
    """Ever longer results of one job, each landing around what the user did to the one before."""

    def __init__(self, session: Session, label: str) -> None:
        self._session, self._label = session, label
        self._landed = self._latest = session.document

    def offer(self, document: Document) -> None:
        """From any thread."""
        self._latest = document

    def rebase(self) -> None:
        if (latest := self._latest) is not self._landed:
            self._session.rebase(self._label, self._landed, latest, run=self)
            self._landed = latest


class Captioning:
    def __init__(
        self, session: Session, engine: Engine, notice: Notice, reviewing: Reviewing, casting: Casting
    ) -> None:
        self._casting = casting
        self._session, self._engine, self._notice, self._reviewing = session, engine, notice, reviewing

    def _captioning(self, start: Callable[[], object]) -> None:
        """Start a job that makes captions, once the models that its wording needs are there."""
        with_rewording(self._notice.window(), self._engine, start, rewords(self._session.document.settings))

    def generate(self, afresh: bool = False) -> None:
        self._captioning(partial(self._generate, afresh))

    def _generate(self, afresh: bool) -> None:
        instalments, findings = _Instalments(self._session, tr("Generate")), self._session.findings

        def work(document: Document, models: ModelStore, progress: Progress) -> Document:
            result = captioning.caption(document, models, progress, afresh=afresh, ready=instalments.offer)
            findings.foresee(result)
            return result

        def done(base: Document, result: Document) -> None:
            instalments.offer(result)
            instalments.rebase()
            self._session.when_counted(self._sum_up)

        self._notice.hide()
        self._engine.start(tr("Starting the engine"), work, done, instalments.rebase)

    def _sum_up(self) -> None:
        transcript = self._session.document.transcript
        line = "\n".join([self._session.findings.summary.line(counted), *_foreign_texts(transcript)])
        if sounds := len(doubts(self._session.document)):
            line += "\n" + counted("%n sound(s) to review: see Captions ▸ Sounds.", sounds)
        if transcript.channels_differ:
            line += "\n" + tr("The left and right channels carry different speech. The left was heard.")
        if transcript.voices == NO_MODEL:
            line += "\n" + tr("Voices were not told apart, since their model could not be loaded.")
        if transcript.matches is False:
            self._notice.warn(f"{line}\n" + tr("The text does not match the speech in the recording."))
        elif transcript.channels_differ:
            self._notice.advise(line, tr("Choose a Channel…"), self.choose_channel)
        elif unheard := set_aside(transcript, "unheard"):
            left_out = counted("%n passage(s) that the recording does not say: left out.", len(unheard))
            self._notice.advise(f"{line}\n{left_out}", tr("Review…"), self.review)
        elif transcript.unwritten:
            missing = counted(
                "Speech is missing from the transcript in %n place(s).", len(transcript.unwritten)
            )
            step = tr("Transcribe the First") if len(transcript.unwritten) > 1 else tr("Transcribe It")
            self._notice.advise(f"{line}\n{missing}", step, partial(self.transcribe, 0))
        elif nameless := unnamed(self._session.document):
            lacking = counted("%n voice(s) with no name, and so no label.", len(nameless))
            if transcript.proofing:
                line += f"\n{self._proofreading_advice()}"
            self._notice.advise(f"{line}\n{lacking}", tr("Name the Speakers"), self._casting.wanted.emit)
        elif transcript.recognised and self._session.document.settings.wording not in CUTTING:
            self._notice.advise(f"{line}\n{self._proofreading_advice()}")
        else:
            self._notice.tell(line)

    def _proofreading_advice(self) -> str:
        if self._session.findings.summary.violations["cps"]:
            return tr("Proofread the words, then choose Condense to shorten them.")
        return tr("The words were recognised: proofread them.")

    def choose_channel(self) -> None:
        """Ask which channel to hear, and offer to caption that one."""
        document = self._session.document

        def take(channel: Channel) -> None:
            self._session.edit(tr("Audio Channel"), with_channel(self._session.document, channel))
            if self._session.document.transcript.timing == document.transcript.timing:
                self._notice.hide()
            else:
                self._notice.advise(tr("Another channel will be heard."), tr("Generate"), self.generate)

        track = probe(document.media).audio_tracks[document.audio_track]
        ask_channel(self._notice.window(), track, document.channel, take)

    def tell_of_opened(self, notes: str, new_text: bool) -> None:
        """Pass on what opening files had to say, with what was not taken for speech in a new transcript."""
        if new_text and (found := asides_text(self._session.document.transcript)):
            self._notice.advise(f"{found}\n{notes}".strip(), tr("Review…"), self.review)
        elif notes:
            self._notice.advise(notes)

    def review(self) -> None:
        """List what of the transcript is not captioned, and make speech of what the user ticks."""

        def take(transcript: Transcript) -> None:
            self._session.edit(tr("Review Transcript"), with_transcript(self._session.document, transcript))
            self._offer_regeneration(tr("What you ticked is speech now."))

        review_asides(self._notice.window(), self._session.document.transcript, take)

    def change_setting(self, key: str, value: object) -> None:
        """Say what the new value does, and offer to apply it to the cues."""
        document, (name, effect) = self._session.document, describe(key, value)
        if value != getattr(document.settings, key):
            if isinstance(value, Guide):
                changed = with_guide(document, value)
            else:
                changed = document.with_settings(**{key: value})
            self._session.edit(setting_titles()[key], changed, follow=False)
            self._offer_regeneration(f"{name}: {effect}" if effect else f"{name}.")

    def toggle_notes(self) -> None:
        strip = not self._session.document.settings.strip_notes
        self._session.edit(
            tr("Leave Out Sound Notes"), self._session.document.with_settings(strip_notes=strip)
        )
        self._offer_regeneration(tr("Sound notes are left out.") if strip else tr("Sound notes are kept."))

    def choose_voices(self) -> None:
        """Ask whether voices are told apart, and offer to caption the programme so."""

        def take(speakers: str) -> None:
            if speakers != self._session.document.settings.speakers:
                self._session.edit(tr("Voices"), self._session.document.with_settings(speakers=speakers))
                self._offer_regeneration(tr("Generate will go by your choice of voices."))

        ask_voices(self._notice.window(), self._session.document.settings.speakers, take)

    def _offer_regeneration(self, news: str) -> None:
        document = self._session.document
        if document.cues and document.transcript.words and not document.template:
            self._notice.advise(news, tr("Regenerate unedited cues"), self.generate)
        else:
            self._notice.tell(news)

    def reword(self) -> None:
        """Reword all that is too fast, and open the review."""
        label, findings = tr("Reword Fast Cues"), self._session.findings

        def done(base: Document, found: fixing.Offers) -> None:
            before = findings.summary.violations["cps"]
            if found.offers:
                self._session.rebase(label, base, found.applied())
            left = findings.summary.violations["cps"]
            rest = " " + counted("%n still too fast.", left) if left else ""
            if found.offers:
                self._reviewing.start(counted("%n cue(s) slowed to the limit.", max(before - left, 0)) + rest)
            else:
                self._notice.advise(tr("No safe rewording was found. Fix has riskier repairs for each cue."))

        if not findings.summary.violations["cps"]:
            self._notice.tell(tr("No cue is too fast."))
            return
        start = partial(self._engine.start, label, rewording.reword_all, done)
        needed = rewording.can_reword(self._session.document.settings.language)
        with_rewording(self._notice.window(), self._engine, start, needed)

    def rebreak(self) -> None:
        self._edit(tr("Rebreak"), partial(fixing.rebreak, indices=self._session.selection))

    def split_best(self) -> None:
        self._edit(tr("Split"), partial(fixing.split_best, index=self._session.current))

    def find_unlikely_breaks(self) -> None:
        label = tr("Find Unlikely Breaks")

        def done(base: Document, result: Document) -> None:
            if result.track.unlikely_breaks != base.track.unlikely_breaks:
                self._session.rebase(label, base, result)
            found = self._session.findings.summary.violations["unlikely-break"]
            self._notice.tell(counted("%n unlikely break(s) found.", found))

        self._engine.start(label, fixing.find_unlikely_breaks, done)

    def transcribe(self, time: int) -> None:
        """Transcribe the stretch of unwritten speech at this time, or the next, or else the last."""
        if not (stretches := self._session.document.transcript.unwritten):
            return
        stretch = next((stretch for stretch in stretches if stretch[1] >= time), stretches[-1])
        self._session.visited.emit(stretch[0])
        work = partial(captioning.transcribe_stretch, stretch=stretch)
        self._captioning(partial(self._edit, tr("Transcribe Missing Speech"), work))

    def _edit(self, label: str, work: Work[Document]) -> None:
        def done(base: Document, result: Document) -> None:
            if result.cues == base.cues:
                self._notice.tell(tr("{command} found nothing to change.", command=label))
            else:
                self._session.rebase(label, base, result)

        self._engine.start(label, work, done)
