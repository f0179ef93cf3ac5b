"""Taking files in, and listing those taken."""

import streamlit as st

from gcnviz.datasets import File
from gcnviz.datasets.formats import FORMATS
from gcnviz.export.saved import SUFFIX
from gcnviz.ui.data import session
from gcnviz.ui.data.draft import Draft
from gcnviz.ui.data.templates import TEMPLATES
from gcnviz.ui.widgets.escaping import plain
from gcnviz.ui.widgets.inputs import bound, row

_ENCODINGS = {
    "cp1252": "Western European (Windows)", "mac_roman": "Western European (Mac)",
    "cp1250": "Central European", "cp1257": "Baltic", "cp1251": "Cyrillic", "cp1253": "Greek",
    "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese", "cp932": "Japanese", "cp949": "Korean",
}  # fmt: skip


def uploader() -> None:
    """It hands its files to the draft and starts empty again, so a page switch loses none."""
    turn = st.session_state.get("upload-turn", 0)

    def receive() -> None:
        if uploads := st.session_state[f"upload-{turn}"]:
            session.receive([File(each.name, each.getvalue()) for each in uploads])
            st.session_state["upload-turn"] = turn + 1

    with st.container(key="upload"):
        st.file_uploader(
            "The files of one graph",
            accept_multiple_files=True,
            key=f"upload-{turn}",
            on_change=receive,
            label_visibility="collapsed",
        )


def upload_guide() -> None:
    st.caption(
        "Exports of papers, as many as you have, or a table of nodes, of edges, or both. Leave a "
        "class blank where you do not know it. Reads Scopus, Dimensions, Lens, OpenAlex, Semantic "
        f"Scholar, {', '.join(each.title for each in FORMATS)}, archives of these, and saved "
        f"{SUFFIX} files. Other visitors cannot see what you upload."
    )
    with row(key="templates"):
        st.caption("Templates", width="content")
        for name, text in TEMPLATES.items():
            st.download_button(
                name, text, name, "text/csv", on_click="ignore", icon=":material/download:",
                size="small",
            )  # fmt: skip


def file_list(draft: Draft) -> None:
    with row(key="files"):
        for place, file in enumerate(draft.upload.files):
            st.button(
                f"{plain(file.name)} :gray[{size_text(len(file.data))}]",
                key=f"file-{place}",
                help="Remove this file.",
                icon=":material/close:",
                icon_position="right",
                size="small",
                on_click=session.edit,
                args=(lambda draft, name=file.name: draft.without(name),),
            )
        st.button("Start again", key="discard", type="tertiary", on_click=session.discard)
    if guessed := draft.upload.guessed:
        _encoding_choice(guessed[0])


def _encoding_choice(file: File) -> None:
    titles: dict[str | None, str] = {None: f"As detected ({file.detected['encoding']})"}
    titles.update(_ENCODINGS.items())

    def choose(encoding: str | None) -> None:
        session.edit(lambda draft: draft.with_encoding(encoding))

    by_title = {title: encoding for encoding, title in titles.items()}
    bound(st.selectbox, "encoding", titles[file.encoding], lambda title: choose(by_title[title]))(
        "The text's encoding, if its letters look wrong", by_title, width=340
    )


def size_text(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{max(size / 1e3, 1):.0f} kB"
