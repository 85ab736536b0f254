import random

import pytest

from subtool.core.errors import SubtoolError
from subtool.core.progress import silent
from subtool.engine.judge.network import JudgeNetwork
from subtool.engine.ml.description import WEIGHTS
from subtool.training.edits import deletions, read_labels
from subtool.training.judge import RECIPE
from subtool.training.loop import train

MARKED = "model-written\tnews\t{ok|Well,} it was {grammar|so} cold that the pipes burst.\n"


def test_a_fault_is_laid_on_the_change_that_made_it(tmp_path):
    (tmp_path / "mine.en.tsv").write_text(MARKED)
    [sentence] = read_labels(tmp_path)
    [example] = deletions(sentence, random.Random(0))
    assert " ".join(example.passage.shown) == "It was cold that the pipes burst."
    assert example.faults == (([1], "grammar"),)


def test_labels_must_name_their_language(tmp_path):
    (tmp_path / "mine.tsv").write_text(MARKED)
    with pytest.raises(SubtoolError, match="must end in a language"):
        read_labels(tmp_path)


@pytest.mark.parametrize("name", ["mine.en.tsv", "proposals.en.tsv"])
def test_training_writes_a_judge_with_other_weights(tmp_path, models, name):
    (tmp_path / name).write_text(MARKED)
    train(RECIPE, None, [tmp_path / name], tmp_path / "judge", 1, models, silent)
    trained, shipped = (
        (folder / WEIGHTS).read_bytes() for folder in (tmp_path / "judge", JudgeNetwork.shipped())
    )
    assert len(trained) == len(shipped)
    assert trained != shipped
