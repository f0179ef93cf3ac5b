"""Times every feature from Python, the command line and a browser, and checks the speed targets.

The graphs are karate, Cora, PubMed, any that you name, and a generated one. It needs Chromium,
and the machine to itself.
"""

from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks import layout
from benchmarks.common import print_table
from benchmarks.speed import targets
from benchmarks.speed.browser import chromium, scratch, time_browser
from benchmarks.speed.command_line import time_commands
from benchmarks.speed.generated import write_generated
from benchmarks.speed.python import time_python

PARTS = ("python", "cli", "browser", "targets", "growth", "layout")
_RATIO_HEADER = ["", "gcnviz", "against", "ratio", "target"]


def print_features(
    title: str, measure: Callable[[str], dict[str, float]], sources: list[str]
) -> None:
    columns = [measure(source) for source in sources]
    features = max(columns, key=len)
    print_table(
        [f"{title}, seconds", *(Path(source).stem for source in sources)],
        ([name, *(_figure(column.get(name)) for column in columns)] for name in features),
    )


def _figure(value: float | None) -> str:
    return "" if value is None else f"{value:,.{2 if value < 10 else 0}f}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help="further graphs")
    parser.add_argument("--nodes", type=int, default=200_000, help="of the generated graph")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    with scratch() as folder, chromium() as browser:
        generated = str(write_generated(folder, arguments.nodes))
        sources = ["karate", "cora", "pubmed", *arguments.sources, generated]
        parts = {
            "python": lambda: print_features("Python", time_python, sources),
            "cli": lambda: print_features("Command line", time_commands, sources),
            "browser": lambda: print_features("Browser", partial(time_browser, browser), sources),
            "targets": lambda: print_table(
                _RATIO_HEADER,
                (each.row() for each in (targets.help_ratio(), *targets.browser_ratios(browser))),
            ),
            "growth": lambda: print_table(
                _RATIO_HEADER,
                (each.row() for each in targets.growth_ratios(folder, arguments.nodes)),
            ),
            "layout": lambda: layout.compare(["cora", "pubmed"], repeats=3),
        }
        for name in arguments.only:
            parts[name]()


if __name__ == "__main__":
    main()
