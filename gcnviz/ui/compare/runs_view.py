"""The runs made so far: a table, their curves overlaid, and any two side by side."""

import pandas as pd
import streamlit as st

from gcnviz.core.methods import METHODS
from gcnviz.drawing import palette
from gcnviz.export.tables import csv_bytes
from gcnviz.projects.jobs import Job
from gcnviz.projects.project import Project
from gcnviz.ui.compare.runs import Listed, listed_runs, train_baselines, untried_methods
from gcnviz.ui.compare.side_by_side import side_by_side
from gcnviz.ui.explore.scoreboard import progress
from gcnviz.ui.widgets.charts import chart, figure
from gcnviz.ui.widgets.escaping import escaped, notice
from gcnviz.ui.widgets.inputs import TICK_SECONDS, button, remembered

_CURVES = {
    "Test accuracy": "test_accuracy",
    "Train loss": "train_loss",
    "Stopping": "stopping_accuracy",
}


def runs_view(project: Project) -> None:
    with st.container(key="runs-status", gap="xsmall"):
        if job := project.training or train_baselines(project):
            st.fragment(_watch, run_every=TICK_SECONDS)(project, job)
        else:
            _train_buttons(project)
    listed = listed_runs(project)
    if not listed:
        notice("No runs yet. Those that you train here or on Explore are listed here.")
        return
    colours = palette.class_colours(len(listed))
    left, right = st.columns([4, 3])
    with left.container(gap="xxsmall"):
        _table(listed, colours)
    with right.container(gap="xxsmall"):
        _curves(project, listed, colours)
    if len(listed) > 1:
        side_by_side(project, listed)
    else:
        notice("Train another method to see the two side by side.")


def _watch(project: Project, job: Job) -> None:
    if job.done:
        st.rerun()
    if project.training:
        progress(project)
    else:
        st.caption("Training the GCN on the same labels")


def _train_buttons(project: Project) -> None:
    def train(method: str) -> None:
        project.configure(method=method)
        project.train()

    if methods := untried_methods(project):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption("Train on Explore's labels:", width="content")
            for method in methods:
                button(
                    METHODS[method].title,
                    key=f"also-{method}",
                    icon=":material/add:",
                    size="small",
                    on_click=train,
                    args=(method,),
                )
    if project.failure:
        notice(project.failure, "error")


def _table(listed: list[Listed], colours: list[str]) -> None:
    label_sets = list(dict.fromkeys(each.run.labels for each in listed))
    table = pd.DataFrame(
        {
            "run": each.name,
            "test_accuracy": each.run.test_accuracy,
            "label_set": chr(ord("A") + label_sets.index(each.run.labels)),
            "labels_fitted": each.run.labels_fitted,
            "labels_stopping": each.run.labels_stopping,
            "seconds": each.run.seconds,
            "settings": each.changes,
        }
        for each in listed
    )
    header = ("Run", "Accuracy", "Label set", "Labels fitted", "For stopping", "Seconds")
    lines = ["<tr>" + "".join(f'<th scope="col">{name}</th>' for name in header) + "</tr>"]
    for row, colour in zip(table.to_dict("records"), colours, strict=True):
        cells = (
            f'<span class="gcnviz-swatch" style="background:{colour}"></span>{row["run"]}'
            f"<small>{escaped(row['settings'])}</small>",
            "unknown" if pd.isna(row["test_accuracy"]) else f"{row['test_accuracy']:.1%}",
            row["label_set"],
            f"{row['labels_fitted']:,}",
            f"{row['labels_stopping']:,}",
            f"{row['seconds']:.2f}",
        )
        lines.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>")
    st.html(f'<div class="gcnviz-runs"><table class="gcnviz-table">{"".join(lines)}</table></div>')
    st.download_button(
        "CSV",
        lambda: csv_bytes(table),
        "runs.csv",
        "text/csv",
        icon=":material/download:",
        on_click="ignore",
        type="tertiary",
        size="small",
    )


def _curves(project: Project, listed: list[Listed], colours: list[str]) -> None:
    title = remembered(st.segmented_control, project, "compare-curve", "Test accuracy")(
        "Curve", _CURVES, required=True, label_visibility="collapsed"
    )
    column = _CURVES[title or "Test accuracy"]
    curves = {
        each.name: (each.run.history.set_index("step")[column], colour)
        for each, colour in zip(listed, colours, strict=True)
        if column in each.run.history
    }
    if not curves:
        notice("No run has this curve.")
        return
    traces = [
        {
            "type": "scatter",
            "x": curve.index.to_numpy(),
            "y": curve.to_numpy("float32"),
            "name": name,
            "mode": "lines" if len(curve) > 1 else "markers",
            "line": {"color": colour, "width": 1.6},
        }
        for name, (curve, colour) in curves.items()
    ]
    shown = figure(
        traces,
        xaxis={"title": {"text": "Epoch, iteration or update of θ", "font": {"size": 12}}},
        yaxis={"tickformat": ".0%", "hoverformat": ".1%"} if "accuracy" in column else {},
        hovermode="x unified",
        showlegend=False,
    )
    table = pd.DataFrame({name: curve for name, (curve, _) in curves.items()}).reset_index()
    chart(shown, "overlaid-curves", table, height=190)
