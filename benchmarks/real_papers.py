"""Which method is best on real papers with a few labels: python -m benchmarks.real_papers FILE...

A source may be FILE=COLUMN, to name its class column. Labels are drawn at random, as a person who
works down a list would give them, with at least two in each class.
"""

import argparse
import itertools

import numpy as np
import pandas as pd

import gcnviz
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.labels import pick, random_per_class
from gcnviz.core.settings import Settings
from gcnviz.training.train import Training


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--methods", nargs="+", default=["lp", "logistic", "gcn", "lds-plus"])
    parser.add_argument("--labels", type=int, nargs="+", default=[50, 200])
    parser.add_argument("--seeds", type=int, default=5)
    arguments, rows = parser.parse_args(), []
    for source in arguments.sources:
        file, _, column = source.partition("=")
        graph = gcnviz.load(file, **{"class_column": column} if column else {})
        for count, seed in itertools.product(arguments.labels, range(arguments.seeds)):
            least = random_per_class(graph, 2, seed).train
            others = np.setdiff1d(np.flatnonzero(graph.truth != UNKNOWN), least)
            drawn = np.random.default_rng(seed).permutation(others)[: count - len(least)]
            labels = pick(graph, np.append(least, drawn))
            for method in arguments.methods:
                scores = Training(graph, labels, Settings(method, seed)).finish().scores
                figures = {
                    "accuracy": scores.accuracy,
                    "macro F1": scores.macro_f1,
                    "AUC": scores.auc,
                }
                rows.append({"graph": graph.name, "labels": count, "method": method} | figures)
    table = pd.DataFrame(rows).astype({"AUC": float})
    for keys in (["graph", "labels", "method"], ["method"]):
        print(
            table.groupby(keys, sort=False)[["accuracy", "macro F1", "AUC"]]
            .mean()
            .round(3)
            .to_string()
        )


if __name__ == "__main__":
    main()
