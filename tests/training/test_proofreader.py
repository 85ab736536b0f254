from subtool.core.progress import silent
from subtool.engine.judge.proofreader import Proofreader
from subtool.engine.ml.description import WEIGHTS
from subtool.training.edits import proposals
from subtool.training.loop import train
from subtool.training.proofreader import RECIPE

MARKED = "model-written\tnews\tWe {ok|made the decision → decided} to {sense|not} go.\n"


def test_a_proposal_is_read_with_its_new_words_and_its_label(tmp_path):
    (tmp_path / "proposals.en.tsv").write_text(MARKED, "utf-8")
    [sentence] = proposals(tmp_path / "proposals.en.tsv")
    edits = [(edit.start, edit.stop, edit.text, label) for edit, label in sentence.edits]
    assert edits == [(1, 4, "decided", "ok"), (5, 6, "", "sense")]


def test_training_writes_a_proofreader_with_other_weights(tmp_path, models):
    (tmp_path / "proposals.en.tsv").write_text(MARKED, "utf-8")
    train(RECIPE, None, [tmp_path / "proposals.en.tsv"], tmp_path / "mine", 1, models, silent)
    trained, shipped = (
        (folder / WEIGHTS).read_bytes() for folder in (tmp_path / "mine", Proofreader.shipped())
    )
    assert len(trained) == len(shipped)
    assert trained != shipped
