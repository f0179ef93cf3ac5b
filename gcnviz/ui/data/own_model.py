"""Results of a model that was trained elsewhere, as a run of the open project."""

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of
from gcnviz.datasets import File
from gcnviz.projects.project import Project
from gcnviz.training.importing import imported_run
from gcnviz.ui.data.graphs import EXPLORE
from gcnviz.ui.widgets.escaping import notice, plain


def own_model(project: Project) -> None:
    labels = count_of(len(project.labels.train), "label")
    with (
        st.expander("Bring your own model's results", key="own-model"),
        st.form("import", border=False),
    ):
        st.caption(
            f"They become a run on “{plain(project.document.name)}”, beside the others. It is "
            f"scored as if it had been trained on the present {labels}."
        )
        left, right = st.columns(2)
        files = (
            left.file_uploader(
                "Predictions: `id`, and `predicted` or `p(CLASS)`", key="model-predictions"
            ),
            right.file_uploader(
                "Learned edges, if any: `source`, `target`, `theta`", key="model-edges"
            ),
        )
        name = st.text_input("The model's name", "My model", key="model-name")
        if not st.form_submit_button("Add the run", key="model-add"):
            return
        predictions, edges = (file and File(file.name, file.getvalue()) for file in files)
        try:
            if predictions is None:
                raise InputError("Choose a file of predictions first")
            run = imported_run(project.graph, project.labels, predictions, edges, name)
        except InputError as error:
            notice(str(error), "error")
            return
    project.configure(method=run.settings.method)
    project.add_run(run, asked=True)
    st.switch_page(EXPLORE)
