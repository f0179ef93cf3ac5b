"""The runs made so far: a table, their curves overlaid, and any two side by side."""

from dataclasses import replace
from itertools import chain

import pandas as pd
import streamlit as st

from gcnviz.core.methods import METHODS
from gcnviz.drawing import palette
from gcnviz.projects.project import TRAINING, Project
from gcnviz.ui.compare.runs import Listed, listed_runs, untried_methods
from gcnviz.ui.compare.side_by_side import side_by_side
from gcnviz.ui.compare.state import state_of
from gcnviz.ui.panels.run_names import changes_of, particulars
from gcnviz.ui.panels.training_progress import training_progress
from gcnviz.ui.widgets.charts import chart, curve, figure, titled
from gcnviz.ui.widgets.escaping import escaped, notice, plain
from gcnviz.ui.widgets.inputs import button, csv_button, remembered, row
from gcnviz.ui.widgets.watching import watch

_CURVES = {
    "Test accuracy": "test_accuracy",
    "Train loss": "train_loss",
    "Stopping": "stopping_accuracy",
}


def runs_view(project: Project) -> None:
    with st.container(key="runs-status", gap="xsmall"):
        if project.training:
            watch(lambda: training_progress(project), project.jobs, TRAINING)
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


def _train_buttons(project: Project) -> None:
    def train(method: str) -> None:
        project.configure(method=method)
        project.train()

    if methods := untried_methods(project):
        with row():
            changes = [changes_of(replace(project.settings, method=each)) for each in methods]
            using = "; ".join(dict.fromkeys(chain(*changes)))
            using = f" and settings ({using})" if using else ""
            st.caption(plain(f"Train on Explore's labels{using}:"), width="content")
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
            "run": each.title,
            "test_accuracy": each.run.test_accuracy,
            "macro_f1": each.run.scores and each.run.scores.macro_f1,
            "label_set": chr(ord("A") + label_sets.index(each.run.labels)),
            "labels_fitted": each.run.labels_fitted,
            "labels_stopping": each.run.labels_stopping,
            "seconds": each.run.seconds,
            "settings": "; ".join(particulars(each.run)),
        }
        for each in listed
    )
    header = (
        "Run",
        "Accuracy",
        "Macro F1",
        "Label set",
        "Labels fitted",
        "For stopping",
        "Seconds",
    )
    lines = ["<tr>" + "".join(f'<th scope="col">{name}</th>' for name in header) + "</tr>"]
    for line, colour in zip(table.to_dict("records"), colours, strict=True):
        cells = (
            f'<span class="gcnviz-swatch" style="background:{colour}"></span>{line["run"]}'
            f"<small>{escaped(line['settings'])}</small>",
            *(
                "unknown" if pd.isna(line[n]) else f"{line[n]:.1%}"
                for n in ("test_accuracy", "macro_f1")
            ),
            line["label_set"],
            f"{line['labels_fitted']:,}",
            f"{line['labels_stopping']:,}",
            f"{line['seconds']:.2f}",
        )
        lines.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>")
    st.html(f'<div class="gcnviz-runs"><table class="gcnviz-table">{"".join(lines)}</table></div>')
    csv_button("runs.csv", lambda: table, icon=":material/download:")


def _curves(project: Project, listed: list[Listed], colours: list[str]) -> None:
    title = remembered(st.segmented_control, state_of(project), "curve", "compare-")(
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
    traces = [curve(each.index, each, name, colour) for name, (each, colour) in curves.items()]
    shown = figure(
        traces,
        xaxis=titled("Epoch, iteration or update of θ"),
        yaxis={"tickformat": ".0%", "hoverformat": ".1%"} if "accuracy" in column else {},
        hovermode="x unified",
        showlegend=False,
    )
    table = pd.DataFrame({name: values for name, (values, _) in curves.items()}).reset_index()
    chart(shown, "overlaid-curves", table, height=190)
