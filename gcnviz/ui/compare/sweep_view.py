"""One sweep: the answer first, then the charts and the table behind it."""

from functools import partial

import streamlit as st

from gcnviz.core.phrases import count_of
from gcnviz.experiments import report
from gcnviz.experiments.results import Results
from gcnviz.experiments.sweep import Contender
from gcnviz.projects.project import Project
from gcnviz.ui.compare import sweeps
from gcnviz.ui.compare.state import Entry, state_of
from gcnviz.ui.compare.sweep_charts import accuracy_chart, colour_of, difference_chart
from gcnviz.ui.panels.common_work import progress
from gcnviz.ui.widgets.charts import chart
from gcnviz.ui.widgets.escaping import escaped, notice, plain
from gcnviz.ui.widgets.inputs import bound, button, csv_button, remembered, row
from gcnviz.ui.widgets.watching import watch

_TICK_SECONDS = 0.7
_MORE_SEEDS = 5
_MOST_CARDS = 6


def sweep_view(project: Project) -> None:
    by_number = {each.number: each for each in state_of(project).sweeps}
    if not project.graph.classes:
        notice("No node has a known class, so there is nothing to score. Label some on Explore.")
    elif not by_number:
        notice("This graph is large, so nothing starts by itself. Press Compare in the sidebar.")
    else:
        entry = by_number[state_of(project).shown]
        jobs = sweeps.jobs_of(project, entry)
        watch(lambda: _live(project, entry), jobs, sweeps.JOB, seconds=_TICK_SECONDS)


def sweep_picker(project: Project) -> None:
    titles = {each.number: sweeps.title_of(project, each) for each in state_of(project).sweeps}
    if len(titles) > 1:
        # The browser knows an option by its text, so the box is made anew when that changes.
        prefix = f"compare-{hash(tuple(titles.values()))}-"
        remembered(st.selectbox, state_of(project), "shown", prefix)(
            "Sweep to show",
            list(titles)[::-1],
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            width=420,
        )


def _live(project: Project, entry: Entry) -> None:
    # A copy, so that the words, charts and table all show the same cells.
    results = Results(entry.results.sweep, entry.results.outcomes.copy())
    with st.container(key="sweep-status", gap="xsmall"):
        _status(project, entry, results)
    _answers(results)
    left, right = st.columns(2)
    with right.container(gap="xxsmall"):
        chosen = _baseline_picker(entry)
        chart(difference_chart(results, chosen), "differences", None, height=290)
    with left.container(gap="xxsmall"):
        with st.container(key="accuracy-title", vertical_alignment="center"):
            figure = "macro F1" if results.sweep.is_skewed else "accuracy"
            st.markdown(f"**Test {figure}**, mean ± SD")
        chart(accuracy_chart(results), "accuracy", None, height=290)
    _table(results, chosen)
    st.caption(plain(f"{report.key_to_table(results)} {entry.note}"))


def _status(project: Project, entry: Entry, results: Results) -> None:
    sweep, finished = results.sweep, len(results.outcomes)
    count = f"{finished:,} of {count_of(len(sweep.cells), 'run')}"
    job = sweeps.job_of(project, entry)
    if job and not job.done:
        coming = "".join(f": training {each.contender.name}" for each in results.unfinished[:1])
        with row(vertical_alignment="bottom", gap="small", wrap=False):
            progress(job, count + coming)
            look = {"key": "stop-sweep", "icon": ":material/stop:", "size": "small"}
            button("Stop", on_click=sweeps.stop, args=(project, entry), **look)
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if results.unfinished:
            st.caption(f"Stopped after {count}.", width="stretch")
            button("Continue", size="small", on_click=sweeps.resume, args=(project, entry))
        else:
            st.caption(f"Finished {count}, with {count_of(sweep.runs, 'seed')}.", width="stretch")
            runs = sweep.runs + _MORE_SEEDS
            button(
                f"Add {_MORE_SEEDS} seeds",
                size="small",
                help="More seeds narrow the intervals.",
                disabled=runs > sweeps.MOST_SEEDS
                or sweeps.refusal(results.with_runs(runs).sweep) is not None,
                on_click=sweeps.extend,
                args=(project, entry, runs),
            )
        look = {
            "type": "secondary",
            "icon": ":material/download:",
            "help": "One line for each run.",
        }
        csv_button("sweep.csv", results.table, key="sweep-csv", disabled=not finished, **look)
    if job and job.error:
        notice(job.error, "error")
    if sweep.labels is not None and sweep.labels != project.labels:
        notice("The labels on Explore have changed since this sweep began.", "warning")


def _answers(results: Results) -> None:
    """A card for each condition. Past a handful, the table's headings carry the answers."""
    sweep = results.sweep
    if len(sweep.conditions) > _MOST_CARDS or len(sweep.contenders) < 2:
        return
    cards = []
    for condition in sweep.conditions:
        answer = report.answer(results.rows(condition)) or report.Answer("No answer yet")
        cards.append(
            f'<div class="{"clear" if answer.is_clear else ""}">'
            f"<small>With {escaped(sweep.describe(condition))}</small>"
            f"<b>{escaped(answer.headline)}</b><small>{escaped(answer.detail)}</small></div>"
        )
    st.html(f'<div class="gcnviz-answers">{"".join(cards)}</div>')


def _baseline_picker(entry: Entry) -> Contender | None:
    sweep = entry.results.sweep
    by_name = {each.name: each for each in sweep.contenders}
    usual = sweep.usual_baseline.name if len(set(sweep.select)) < 2 else "random labels"
    name = entry.baseline or usual
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.markdown("**Points above**", width="content")
        bound(st.selectbox, f"baseline-{entry.number}", name, partial(setattr, entry, "baseline"))(
            "Baseline",
            list(dict.fromkeys([usual, *by_name])),
            label_visibility="collapsed",
            width=190,
        )
        st.markdown("± 95%", width="content")
    return by_name.get(name)


def _table(results: Results, chosen: Contender | None) -> None:
    header = report.header(results)
    lines = [
        "<tr>"
        + "".join(f'<th scope="col" class="{_kind(name)}">{name}</th>' for name in header)
        + "</tr>"
    ]
    for condition in results.sweep.conditions:
        rows, title = results.rows(condition), f"With {results.sweep.describe(condition)}"
        if len(results.sweep.conditions) > _MOST_CARDS and (answer := report.answer(rows)):
            title += f": {answer.headline}"
        lines.append(
            f'<tr class="condition"><td colspan="{len(header)}">{escaped(title)}</td></tr>'
        )
        for each in rows:
            cells, remark = report.line(results, each, chosen)
            name, *values = map(escaped, cells)
            colour = colour_of(each.contender)
            dot = f'<span class="gcnviz-swatch" style="background:{colour}"></span>'
            figures = "".join(
                f'<td class="{_kind(title)}">{value}</td>'
                for title, value in zip(header[1:], values, strict=True)
            )
            note = f'<td class="remark" colspan="{len(values)}">{escaped(remark)}</td>'
            if remark and not each.accuracies:
                figures = note
            elif remark:
                figures += f"</tr><tr><td></td>{note}"
            lines.append(f"<tr><td>{dot}{name}</td>{figures}</tr>")
    st.html(f'<div class="gcnviz-sweep"><table class="gcnviz-table">{"".join(lines)}</table></div>')


def _kind(column: str) -> str:
    return "words" if column in report.WORD_COLUMNS[1:] else ""
