"""The Captions menu: all that runs the models."""

from functools import partial

from subtool.gui.captioning import Captioning
from subtool.gui.commands.actions import SEPARATOR, Command, Commands
from subtool.gui.panels.repairs import Repairs
from subtool.gui.session import Session
from subtool.gui.translation import tr


def engine_commands(session: Session, engine: Captioning, repairs: Repairs) -> Commands:
    def has_words() -> bool:
        return bool(session.document.transcript.words) and not engine.jobs.busy

    def has_cue() -> bool:
        return session.has_cue() and not engine.jobs.busy

    return [
        Command("generate", tr("Generate"), engine.generate, "Ctrl+G", "sparkles", has_words),
        Command(
            "regenerate",
            tr("Regenerate Unedited Cues"),
            partial(engine.generate, keep_edited=True),
            "Ctrl+Shift+G",
            enabled=lambda: has_words() and has_cue(),
        ),
        Command("cancel", tr("Cancel"), engine.jobs.cancel, "Ctrl+.", enabled=lambda: engine.jobs.job),
        SEPARATOR,
        Command("fix", tr("Fix"), repairs.fix_selection, "Ctrl+Shift+F", "wrench", has_cue),
        Command("fix_all", tr("Fix All"), repairs.fix_all, "Ctrl+Alt+F", enabled=has_cue),
        Command("rebreak", tr("Rebreak"), engine.rebreak, "Ctrl+R; Ctrl+Alt+B", "text-wrap", has_cue),
        Command("split_best", tr("Split at Best Point"), engine.split_best, "Ctrl+Alt+S", "split", has_cue),
    ]
