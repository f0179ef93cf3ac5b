"""The Open Graph Benchmark's folders for node classification: `raw`, `split` and `mapping`."""

import io
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph, Role
from gcnviz.core.phrases import listed, quoted
from gcnviz.datasets.builder import Choice
from gcnviz.datasets.files import File, gather
from gcnviz.datasets.readers import delimited
from gcnviz.datasets.readers.arrays import graph_from_arrays

SIZES = "num-node-list.csv"
_PARTS = ("edge.csv", "node-feat.csv", "node-label.csv", SIZES)
_ROLES = {Role.TRAIN: "train.csv", Role.VALIDATION: "valid.csv", Role.TEST: "test.csv"}


def folder_of(source: Any) -> Path | None:
    """The dataset's folder, if this is that or its `raw`."""
    if not isinstance(source, str | Path):
        return None
    path = Path(source).expanduser()
    try:
        folders = (path, path.resolve().parent) if path.name == "raw" else (path,)
        return next((each for each in folders if any((each / "raw").glob(SIZES + "*"))), None)
    except OSError:
        return None


def read_folder(folder: Path, split: Choice) -> Graph:
    splits = sorted(each.name for each in folder.glob("split/*") if each.is_dir())
    chosen = dict(enumerate(splits)).get(split or 0) if not isinstance(split, str) else split
    if split is not None and chosen not in splits:
        raise InputError(
            f"{folder.name}: there is no split {quoted(split)}; it has {listed(splits) or 'none'}"
        )
    paths = [path for name in _PARTS for path in folder.glob(f"raw/{name}*")]
    paths += [*folder.glob("mapping/labelidx2*"), *(folder / "split" / str(chosen)).glob("*.csv*")]
    graph = read(gather(paths, lambda name: True), folder.resolve().name)
    if graph.split is None:
        return graph
    others = f", of {listed(splits)}" if len(splits) > 1 else ""
    return replace(graph, split=replace(graph.split, name=f"The split {quoted(chosen)}{others}"))


def read(files: list[File], name: str = "OGB graph") -> Graph:
    by_name = {file.name: file for file in reversed(files)}

    def numbers(part: str, kind: type) -> np.ndarray | None:
        if part not in by_name:
            return None
        try:
            return pd.read_csv(io.BytesIO(by_name[part].data), header=None, dtype=kind).to_numpy()
        except pd.errors.EmptyDataError:
            return np.empty((0, 1), kind)
        except (ValueError, OverflowError) as error:
            raise InputError(f"{name}: {part} must be a table of numbers with no header") from error

    sizes, edges = numbers(SIZES, np.int64), numbers("edge.csv", np.int64)
    if sizes is None or sizes.shape != (1, 1) or edges is None or sizes[0, 0] < 1:
        raise InputError(
            f"{name}: only OGB's datasets of one graph with one kind of node are read, which have "
            f"edge.csv and one number in {SIZES}"
        )
    size, masks = int(sizes[0, 0]), {}
    limits.NODES.check(size, name)
    for role, part in _ROLES.items():
        if (nodes := numbers(part, np.int64)) is not None:
            masks[role] = np.isin(np.arange(size), nodes)
    mapping = next((file for file in files if file.name.startswith("labelidx2")), None)
    return graph_from_arrays(
        name,
        name,
        edges,
        size=size,
        weights=None,
        features=numbers("node-feat.csv", np.float32),
        labels=numbers("node-label.csv", np.float64),
        masks=masks,
        class_names=_class_names(mapping) if mapping else None,
    )


def _class_names(file: File) -> list[str] | None:
    cells = delimited.read(file)[0].cells
    in_order = cells.iloc[:, 0].tolist() == [str(number) for number in range(len(cells))]
    return cells.iloc[:, -1].tolist() if in_order else None
