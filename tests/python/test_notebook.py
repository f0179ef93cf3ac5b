import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import gcnviz

EXAMPLE = Path(__file__).parents[2] / "docs" / "example.ipynb"


def test_the_example_runs_without_warnings_or_streamlit():
    cells = [each for each in json.loads(EXAMPLE.read_bytes())["cells"] if "outputs" in each]
    assert not any(each["outputs"] for each in cells)
    code = "\n".join("".join(each["source"]) for each in cells)
    assert "gcnviz.show(" in code
    code += "\nimport sys\nassert 'streamlit' not in sys.modules"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "warning" not in done.stderr.lower()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"source": "cora"}, "a graph from gcnviz.load or a run, not 'cora'"),
        ({"colour_by": "size"}, "one of predicted, true, errors"),
        ({"colour_by": "errors"}, "needs a run"),
        ({"height": "50%"}, "height must be a whole number, 200 or more"),
        ({"learned_edges": -1}, "0 or more"),
    ],
)
def test_wrong_arguments_name_the_cause(planted, options, message):
    with pytest.raises(gcnviz.InputError, match=message):
        gcnviz.show(**{"source": planted()} | options)


def test_a_graph_too_large_for_a_notebook_is_refused_before_it_is_laid_out(planted):
    with pytest.raises(gcnviz.InputError, match="200,001 nodes is past the limit"):
        gcnviz.show(replace(planted(), ids=np.arange(200_001)))
