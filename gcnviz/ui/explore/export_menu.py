"""The Download menu. Nothing is worked out while it is closed, and no file until it is clicked."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from gcnviz.core.phrases import file_stem
from gcnviz.drawing.figures import standalone, svg
from gcnviz.drawing.figures.drawing import Capacity, Drawing
from gcnviz.export import graph_files, saved
from gcnviz.export.recipe import LABELS_FILE, recipe
from gcnviz.export.tables import csv_bytes, labels_table, predictions_table
from gcnviz.projects import shared
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.explore.state import learned_count
from gcnviz.ui.widgets.escaping import notice, plain
from gcnviz.ui.widgets.inputs import row

_DRAWINGS: dict[str, tuple[str, str, Callable[[Drawing], str | bytes], Capacity]] = {
    "Figure (SVG)": ("svg", "image/svg+xml", svg.svg_figure, svg.CAPACITY),
    "Web page (HTML)": ("html", "text/html", standalone.standalone_html, standalone.CAPACITY),
    "GraphML": ("graphml", "application/graphml+xml", graph_files.graphml, graph_files.CAPACITY),
    "GEXF": ("gexf", "application/gexf+xml", graph_files.gexf, graph_files.CAPACITY),
}


@st.fragment
def export_menu(project: Project) -> None:
    menu = st.popover("Download", key="download", on_change="rerun")
    if not menu.open:
        return
    run = project.run
    work = project.as_saved()
    differences = project.request.differences(run) if run else []
    with menu, st.container(width=500, gap="xsmall"):
        if run and differences:
            notice(
                f"These results are of the last {run.settings.definition.title} run. "
                f"The {' and '.join(differences)} have changed since.",
                "warning",
            )
        _tables(work, run, "labels" in differences)
        _drawings(work, run, learned_count(project))
        with _row("Everything"):
            name = file_stem(work.graph.name) + saved.SUFFIX
            _button("Saved file", name, "application/x-gcnviz", lambda: saved.to_bytes(work))
            st.caption("Graph, labels, settings and runs. It opens on the Data page.")
        if run and not run.settings.definition.is_imported:
            _recipe(work, run)


def _row(title: str) -> st.delta_generator.DeltaGenerator:
    st.markdown(f"**{title}**")
    return row()


def _button(
    label: str, name: str, mime: str, make: Callable[[], str | bytes], missing: str | None = None
) -> None:
    """`missing` says why the file cannot be had."""
    st.download_button(
        label, make, name, mime, help=missing, disabled=bool(missing), on_click="ignore"
    )


def _tables(work: saved.Saved, run: Run | None, relabelled: bool) -> None:
    labelled = run or work
    with _row("Tables (CSV)"):
        _button(
            "Predictions",
            "predictions.csv",
            "text/csv",
            lambda: csv_bytes(predictions_table(run)) if run else b"",
            None if run else "Train a model first.",
        )
        _button(
            "Learned edges",
            "edges.csv",
            "text/csv",
            lambda: csv_bytes(run.edges) if run else b"",
            None if run and run.theta else "Train LDS first.",
        )
        title = "That run's labels" if relabelled else "Labels"
        _button(title, LABELS_FILE, "text/csv", partial(_labels_csv, labelled))
        if relabelled:
            _button("Present labels", "present-labels.csv", "text/csv", partial(_labels_csv, work))


def _labels_csv(labelled: Run | saved.Saved) -> bytes:
    return csv_bytes(labels_table(labelled.graph, labelled.labels))


def _drawings(work: saved.Saved, run: Run | None, count: int) -> None:
    shown = run or work

    def drawn(export: Callable[[Drawing], str | bytes]) -> str | bytes:
        positions = shared.positions(shown.graph)
        return export(Drawing(shown.graph, shown.labels, positions, run, count))

    with _row("Pictures, and files for Gephi"):
        for label, (suffix, mime, export, capacity) in _DRAWINGS.items():
            limit = f"For graphs of up to {capacity.nodes:,} nodes and {capacity.edges:,} edges."
            name = f"{file_stem(work.graph.name)}.{suffix}"
            missing = None if capacity.holds(work.graph) else limit
            _button(label, name, mime, partial(drawn, export), missing)


def _recipe(work: saved.Saved, run: Run) -> None:
    steps = recipe(run, work, shared.catalogue_graph(work.source) if work.source else None)
    st.markdown("**Train this again**")
    st.code(steps.command, "bash", wrap_lines=True)
    st.code(steps.python, "python", wrap_lines=True)
    if steps.files:
        st.caption(f"First download {plain(' and '.join(steps.files))}, above.")
    if run.stopped:
        st.caption("This run was stopped early; these train to the end.")
