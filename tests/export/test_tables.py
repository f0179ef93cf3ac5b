import csv
import io
from dataclasses import replace

import numpy as np
import pandas as pd

from gcnviz.core.labels import Labels, source_split
from gcnviz.datasets import File, read_labels
from gcnviz.export.tables import csv_bytes, csv_text, labels_table, predictions_table


def rows(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def test_formulas_are_defused_and_numbers_are_not():
    cells = ["=1+1", "+A1", "-2+3", "@x", "\t=1", "\r=1", "'=1", "-3", "-3.5", "a\r=1", "it's"]
    table = pd.DataFrame({"=head": cells, "number": -1.5})
    guarded = ["'" + cell for cell in cells[:7]] + cells[7:]
    assert rows(csv_text(table)) == [["'=head", "number"], *([cell, "-1.5"] for cell in guarded)]


def test_only_text_beyond_ascii_gets_the_mark_that_excel_needs():
    assert csv_bytes(pd.DataFrame({"id": ["e"]})) == b"id\r\ne\r\n"
    assert csv_bytes(pd.DataFrame({"id": ["é"]})) == "\ufeffid\r\né\r\n".encode()


def test_predictions_stand_beside_the_sources_columns(lds_run):
    table = predictions_table(lds_run)
    assert list(table.columns[:11]) == [
        *("id", "predicted", "confidence", "answer", "origin", "role", "class"),
        *("title", "Predicted_file", "year", "=note"),
    ]
    assert table["year"].tolist() == list(range(1980, 2025))
    np.testing.assert_allclose(table.iloc[:, 11:].sum(axis=1), 1, atol=1e-5)


def test_given_classes_are_marked_and_held_out_ones_are_never_the_answer(lds_run):
    table = predictions_table(lds_run)
    given = table["role"].isin(["train", "validation"])
    assert table["origin"].tolist() == np.where(given, "given", "predicted").tolist()
    assert table["answer"].tolist() == table["class"].where(given, table["predicted"]).tolist()
    assert (table["answer"] != table["class"])[table["role"] == "test"].any()


def test_downloaded_labels_upload_to_the_same_nodes(awkward):
    roles = source_split(awkward).roles.copy()
    roles[:10] = [1, 1, 2, 1, 2, 1, 0, 1, 3, 1]
    file = File("labels.csv", csv_bytes(labels_table(awkward, Labels(roles))))
    blank = awkward.with_classes(dict.fromkeys(awkward.ids))
    graph, labels = read_labels(blank, file)
    assert labels == Labels(roles)
    assert (graph.classes, graph.truth.tolist()) == (awkward.classes, awkward.truth.tolist())


def test_an_id_that_already_has_an_apostrophe_uploads_to_its_own_node(planted):
    graph = replace(planted(3), ids=np.array(["=a", "'=a", "'b"], dtype=object))
    labels = Labels(np.array([3, 1, 2], np.uint8))
    file = File("labels.csv", csv_bytes(labels_table(graph, labels)))
    assert read_labels(graph, file)[1] == labels
