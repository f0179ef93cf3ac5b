"""Opens every page of an installed gcnviz, and trains. `.ci/check-install` runs this."""

import tempfile
from pathlib import Path

import gcnviz
from tests.server.visitor import Visitor
from tests.serving import serving

if __name__ == "__main__":
    assert "site-packages" in gcnviz.__file__
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home)) as address,
        Visitor(address) as visitor,
    ):
        before = visitor.result()
        assert "2,708 nodes" in visitor.text
        assert not visitor.sends_statistics
        visitor.label(1000)
        assert visitor.result() != before
        for page in ("edges", "derivation", "compare", "data"):
            visitor.go_to(page)
    print("It opens Cora and trains.")
