"""A file of papers with twenty known topics, from upload to download, as one person would go."""

import re
import xml.etree.ElementTree as ElementTree

import numpy as np
import pandas as pd
from PIL import Image
from playwright.sync_api import expect

import gcnviz
from tests.browser import canvas
from tests.browser.explore import (
    choose,
    downloading,
    enter,
    expect_label_totals,
    keyed,
    press,
    select,
    train_total,
    wait_for_result,
)
from tests.serving import serving

PAPERS, URL = 2000, "https://openalex.org/W"
MARKUP = "=1+1 <img src=x onerror=alert(1)> **bold**"


def papers(topic_count, known):
    """Paper n is on topic n modulo `topic_count`. Most references are to works outside the file."""
    rng = np.random.default_rng(0)
    rows = []
    for paper in range(PAPERS):
        topic = paper % topic_count
        words = [f"word{topic}x{word}" for word in rng.integers(12, size=4)]
        words += [f"common{word}" for word in rng.integers(30, size=3)]
        inside = rng.integers(PAPERS // topic_count, size=rng.poisson(0.7)) * topic_count + topic
        outside = 10_000 * (topic + 1) + rng.integers(200, size=5)
        rows.append(
            {
                "id": f"{URL}{paper}",
                "title": " ".join(words).capitalize(),
                "year": 2000 + paper % 23,
                "references": "|".join(f"{URL}{work}" for work in (*inside, *outside)),
                "topic": f"Topic {topic:02}" if paper in known else "",
            }
        )
    return pd.DataFrame(rows)


def file(name, table):
    return {"name": name, "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}


def upload(page, files):
    page.get_by_role("link", name="Data", exact=True).click()
    keyed(page, "upload").locator("input").set_input_files(files)


def type_class(page, key, name):
    box = keyed(page, key).get_by_role("combobox")
    box.click()
    box.fill(name)
    page.get_by_role("option", name=name).click()
    expect(keyed(page, "class").get_by_role("combobox")).to_have_value(name)


def tick_first_row(page):
    grid = keyed(page, "node-rows").get_by_test_id("stDataFrame")
    grid.hover(position={"x": 18, "y": 50})
    grid.click(position={"x": 18, "y": 50})


def rename(page, old, new):
    select(page, "old-name", old)
    enter(page, "new-name", new)
    expect(keyed(page, "label-counts")).not_to_contain_text(old)


def class_colours(page):
    rows = keyed(page, "label-counts").locator("td:has(.gcnviz-swatch)").all()
    return {row.inner_text(): row.locator("span").get_attribute("style") for row in rows}


def download(page, folder, button):
    with downloading(page) as event:
        button.click()
    event.value.save_as(path := folder / event.value.suggested_filename)
    return path


def read_csv(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def bring_papers(page):
    # The fifth topic has no label yet, and only papers of the sixth mention a quasar.
    table = papers(6, known=[n for n in range(30) if n % 6 < 4])
    table.loc[[5, 11, 17, 0], "title"] += " quasar"
    table.loc[4, "title"] = f"{MARKUP} {table.loc[4, 'title']}"
    upload(page, file("works.csv", table))
    expect(keyed(page, "open-upload")).to_contain_text("with classes from topic")
    expect(keyed(page, "class-column")).to_contain_text("A guess")
    for fact in ("2,000nodes", "From shared references", "From text neighbours", "absent nodes"):
        expect(keyed(page, "report")).to_contain_text(fact)
    select(page, "role-nodes-2", "number")
    expect(keyed(page, "report")).to_contain_text("Features: 'year'")
    select(page, "role-nodes-2", "ignore")
    expect(keyed(page, "report")).not_to_contain_text("Features: 'year'")
    press(page, "open-upload")


def label_by_hand(page):
    view = wait_for_result(page, fitted=20)
    expect(keyed(page, "score")).to_contain_text("not an accuracy")
    colours = class_colours(page)

    type_class(page, "class", MARKUP)
    canvas.choose_tool(view, "add")
    expect(canvas.hover_node(view, 4)).to_contain_text(MARKUP)
    canvas.click_node(view, 4)
    expect_label_totals(page, 21)
    type_class(page, "class", "Lassoed")
    canvas.lasso(view, 4, radius=25)
    expect(keyed(page, "label-counts")).to_contain_text("Lassoed")
    lassoed = train_total(page)
    assert lassoed > 23

    page.get_by_text("Table", exact=True).click()
    enter(page, "table-search", "QUASAR")
    type_class(page, "table-class", "Astronomy")
    expect(keyed(page, "table-assign-all").first).to_contain_text("Label all 4")
    press(page, "table-assign-all")
    expect_label_totals(page, lassoed + 3)  # The fourth match keeps the topic that it had.
    tick_first_row(page)
    keyed(page, "table-assign").get_by_role("button").first.dblclick(delay=150)
    expect(keyed(page, "label-counts")).to_contain_text("Astronomy4")
    press(page, "undo")
    expect(keyed(page, "label-counts")).to_contain_text("Astronomy3")
    page.get_by_text("Table", exact=True).click()

    keyed(page, "classes").get_by_role("button").first.click()
    rename(page, "Lassoed", MARKUP)
    rename(page, "Topic 03", "Algebra")
    page.keyboard.press("Escape")
    colours["Algebra"] = colours.pop("Topic 03")
    assert colours.items() < class_colours(page).items()
    return lassoed + 3


def take_everything(page, folder):
    page.get_by_test_id("stPopoverButton").filter(has_text="Download").click()
    menu = page.get_by_test_id("stPopoverBody")
    names = ["Predictions", "Learned edges", "Labels", "Figure (SVG)", "Web page (HTML)"]
    files = {
        name: download(page, folder, menu.get_by_role("button", name=name, exact=True))
        for name in [*names, "GraphML", "GEXF", "Saved file"]
    }
    page.keyboard.press("Escape")
    view = canvas.find_view(page, "explore")
    files["PNG"] = download(page, folder, view.get_by_role("button", name=re.compile("PNG")))
    return files


def check_downloads(files, label_count):
    saved = gcnviz.open(files["Saved file"])
    predictions = read_csv(files["Predictions"])
    topics = ["Topic 00", "Topic 01", "Topic 02", "Algebra", f"'{MARKUP}", "Astronomy"]
    assert (predictions["answer"] == np.resize(topics, PAPERS)).mean() > 0.9
    assert predictions["origin"].value_counts()["given"] == label_count
    assert predictions["title"][4].startswith(f"'{MARKUP}")
    assert len(read_csv(files["Labels"])) == len(saved.labels.train) == label_count
    assert len(read_csv(files["Learned edges"])) == len(saved.runs[-1].edges) > 0
    assert "Astronomy" in ElementTree.parse(files["Figure (SVG)"]).getroot().itertext()
    assert "Astronomy" in files["Web page (HTML)"].read_text(encoding="utf-8")
    assert Image.open(files["PNG"]).width > 500
    for name in ("GraphML", "GEXF"):
        graph = gcnviz.load(files[name])
        assert (graph.adjacency != saved.graph.adjacency).nnz == 0
        assert graph.feature_names == saved.graph.feature_names
        assert graph.class_counts() == saved.graph.class_counts()


def test_the_whole_job(visit, tmp_path):
    with serving(tmp_path) as first:
        page = visit(address=first)
        bring_papers(page)
        label_count = label_by_hand(page)
        colours = class_colours(page)
        page.reload()
        wait_for_result(page, fitted=label_count)
        press(page, "estimate-start")
        expect(keyed(page, "score")).to_contain_text(f"Of {label_count} labels hidden")
        page.goto("about:blank")

    with serving(tmp_path) as restarted:
        page.goto(restarted)
        wait_for_result(page, fitted=label_count)
        assert class_colours(page) == colours
        choose(page, "method", "LDS")
        press(page, "settings")
        enter(page, "setting-rounds", 1)
        expect(keyed(page, "changed-settings")).to_contain_text("Rounds: 1")
        page.keyboard.press("Escape")
        press(page, "train")
        wait_for_result(page, "LDS")
        files = take_everything(page, tmp_path)
        check_downloads(files, label_count)
        page.get_by_role("link", name="Data", exact=True).click()
        expect(keyed(page, "own-graphs")).to_contain_text("works")
        page.close()

        colleague = visit(address=restarted)
        colleague.get_by_role("link", name="Data", exact=True).click()
        expect(keyed(colleague, "catalogue")).to_contain_text("Cora")
        expect(keyed(colleague, "own-graphs")).to_have_count(0)
        upload(colleague, files["Saved file"])
        press(colleague, "open-upload")
        wait_for_result(colleague, "LDS")
        assert class_colours(colleague) == colours
        colleague.close()


def test_twenty_classes_of_few_labels_after_a_failed_upload(visit):
    table = papers(20, known=[*range(30), *range(40, 45)])
    page = visit()
    upload(page, file("works.csv", table) | {"buffer": b"\n"})
    expect(page.get_by_role("alert")).to_contain_text("works.csv: the file is empty")
    expect(keyed(page, "outcome")).to_contain_text("cora still open")

    upload(page, file("works.csv", table))
    press(page, "open-upload")
    view = wait_for_result(page, fitted=35)
    counts = canvas.legend(view)
    assert all(50 < counts[f"Topic {topic:02}"] < 200 for topic in range(20))
    captions = view.evaluate("root => root.view.scene.paint.captions.map((each) => each.text)")
    assert sorted(captions) == [f"Topic {topic:02}" for topic in range(20)]

    press(page, "classes")
    one_each = file("labels.csv", table[["id", "topic"]][:20])
    keyed(page, "labels-file").locator("input").set_input_files(one_each)
    expect(keyed(page, "labels-file")).to_contain_text("Add them to the present 35 labels")
    press(page, "labels-replace")
    wait_for_result(page, fitted=20)
    expect(keyed(page, "score")).to_contain_text("On 15 held-out nodes")
