"""The frame around a slide: the way through the lesson, the prose, and presentation mode."""

from inspect import cleandoc
from pathlib import Path

import streamlit as st

from gcnviz.projects.jobs import Jobs
from gcnviz.ui.derivation import (
    step01_smoothness,
    step02_label_propagation,
    step03_fourier,
    step04_filter,
    step05_chebyshev,
    step06_first_order,
    step07_renormalisation,
    step08_network,
    step09_depth,
    step10_table,
    step11_lds,
    step12_edge_model,
)
from gcnviz.ui.derivation.controls import Control, follow_link, update_link
from gcnviz.ui.derivation.pictures import NODE, PRESENT
from gcnviz.ui.derivation.plots import PINK
from gcnviz.ui.derivation.scene import GRAPH, GRAPH_TITLES, HOMOPHILY, Scene, chosen_scene
from gcnviz.ui.derivation.slide import Slide
from gcnviz.ui.session.links import complain
from gcnviz.ui.session.workspace import current_project
from gcnviz.ui.widgets.escaping import escaped
from gcnviz.ui.widgets.inputs import bound, button, row
from gcnviz.ui.widgets.watching import watch

SLIDES = {
    slide.number: slide
    for step in (
        step01_smoothness,
        step02_label_propagation,
        step03_fourier,
        step04_filter,
        step05_chebyshev,
        step06_first_order,
        step07_renormalisation,
        step08_network,
        step09_depth,
        step10_table,
        step11_lds,
        step12_edge_model,
    )
    for slide in step.SLIDES
}
STEP = Control("step", "Step", "1", tuple(SLIDES))
CONTROLS = (STEP, GRAPH, HOMOPHILY, PRESENT, *(c for s in SLIDES.values() for c in s.controls))

_HERE = Path(__file__).parent
_STYLE_AND_KEYS = (
    f"<style>{(_HERE / 'lesson.css').read_text(encoding='utf-8')}</style>"
    f"<script>{(_HERE / 'keys.js').read_text(encoding='utf-8')}</script>"
)
_NEW = rf"\def\new#1{{\textcolor{{{PINK[1:]}}}{{#1}}}}"


def derivation_page() -> None:
    complaint = follow_link(CONTROLS)
    slide = SLIDES[STEP.value]
    with st.container(key="lesson-setup"):
        st.html(_STYLE_AND_KEYS, unsafe_allow_javascript=True)
        if PRESENT.value:
            st.html('<span class="lesson-presenting"></span>')
    with st.container(key="lesson-page", gap="xsmall"):
        _bar(slide)
        scene = chosen_scene(slide.needs_classes)
        _heading(slide, scene)
        words, stage = st.columns([1, 2.05], gap="small")
        with words.container(key="lesson-words", gap="xsmall"):
            lines = r" \\[0.3em] ".join(slide.equations)
            st.latex(rf"{_NEW}\begin{{gathered}}{lines}\end{{gathered}}")
            st.markdown(cleandoc(slide.prose))
        _cards(slide)
        with stage.container(key="lesson-stage", gap=None):
            jobs = current_project().jobs if slide.jobs else Jobs()
            watch(lambda: _stage(slide, scene), jobs, *slide.jobs, playing=slide.is_playing)
    complain(complaint)


def _stage(slide: Slide, scene: Scene) -> None:
    with st.container(key=f"lesson-slide-{slide.number}", gap="xsmall"):
        slide.show(scene)
    update_link()


def _bar(slide: Slide) -> None:
    place = STEP.options.index(slide.number)
    with row(key="lesson-bar", wrap=False):
        button("Back", key="lesson-back", on_click=_turn, args=(-1,), disabled=place == 0)
        STEP.menu(
            lambda number: f"{number} · {SLIDES[number].title}",
            label_visibility="collapsed",
            width=285 if PRESENT.value else 235,
        )
        is_last = place == len(SLIDES) - 1
        button(
            "Next", key="lesson-next", type="primary", on_click=_turn, args=(1,), disabled=is_last
        )
        with st.popover("Working", key=f"lesson-working-{slide.number}"):
            st.markdown(cleandoc(slide.working))
        st.space("stretch")
        if not slide.own_graph:
            _graph_picker()
        PRESENT.draw(st.toggle)


def _turn(by: int) -> None:
    place = STEP.options.index(STEP.value) + by
    STEP.set(STEP.options[min(max(place, 0), len(SLIDES) - 1)])


def _graph_picker() -> None:
    def switch(name: str) -> None:
        GRAPH.set(name)
        # These name nodes of the graph that is being left.
        NODE.reset()
        step01_smoothness.PAINTED.reset()

    if GRAPH.value == "blocks":
        HOMOPHILY.slider(
            format_func="homophily {:g}".format, label_visibility="collapsed", width=190
        )
    bound(st.selectbox, "lesson-on", GRAPH.value, switch)(
        GRAPH.label,
        GRAPH.options,
        format_func=GRAPH_TITLES.__getitem__,
        label_visibility="collapsed",
        width=180 if PRESENT.value else 150,
    )


def _heading(slide: Slide, scene: Scene) -> None:
    note = "" if slide.own_graph else scene.note
    st.html(
        f'<div class="lesson-heading"><h2>{escaped(slide.question)}</h2>'
        f'<p role="status">{escaped(note)}</p></div>'
    )


def _cards(slide: Slide) -> None:
    with st.container(key="lesson-cards", horizontal=True, gap="xsmall", wrap=False):
        with st.container(key="lesson-card-changed"):
            st.markdown(f"**What changed.** {cleandoc(slide.changed)}")
        with st.container(key="lesson-card-cost"):
            st.markdown(f"**What it cost.** {cleandoc(slide.cost)}")
        with st.container(key="lesson-card-try", gap=None):
            st.markdown(f"**Try this.** {cleandoc(slide.exercise)}")
            with st.popover("Answer", key=f"lesson-answer-{slide.number}", type="tertiary"):
                st.markdown(cleandoc(slide.answer))
