"""Graphs from the catalogue, from files and from Python objects.

`load` does it all. A page that lets the user check each step calls `read`, `propose` and `build`.
"""

from gcnviz.datasets.catalogue.entries import CATALOGUE
from gcnviz.datasets.description import describe
from gcnviz.datasets.extending import extend
from gcnviz.datasets.files import File
from gcnviz.datasets.label_files import LabelRows, labels_from, read_label_rows, read_labels
from gcnviz.datasets.literature.fields import paper_columns
from gcnviz.datasets.loading import load, read, swapped
from gcnviz.datasets.tables.assembly import build, derivable
from gcnviz.datasets.tables.derived import DERIVED_KINDS
from gcnviz.datasets.tables.featurising import featurise
from gcnviz.datasets.tables.roles import EDGE_ROLES, NODE_ROLES, Roles, propose
from gcnviz.datasets.tables.table import Table, Tables

__all__ = [
    "CATALOGUE",
    "DERIVED_KINDS",
    "EDGE_ROLES",
    "NODE_ROLES",
    "File",
    "LabelRows",
    "Roles",
    "Table",
    "Tables",
    "build",
    "derivable",
    "describe",
    "extend",
    "featurise",
    "labels_from",
    "load",
    "paper_columns",
    "propose",
    "read",
    "read_label_rows",
    "read_labels",
    "swapped",
]
