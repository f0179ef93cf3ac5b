from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from gcnviz.drawing import palette
from tests.browser import canvas
from tests.serving import serving_script

MARKUP = "<img src=x onerror=alert(1)> **Zoë**"
FIRST, SECOND = palette.class_colours(2)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """Takes the dashboard's place behind `visit`."""
    script = Path(__file__).with_name("graph_view_app.py")
    with serving_script(tmp_path_factory.mktemp("view"), script) as address:
        yield address


@pytest.fixture
def view(visit):
    view = canvas.find_view(visit(), "left")
    canvas.find_view(view.page, "right")
    return view


def expect_log(view, *picks):
    expect(view.page.get_by_test_id("stText")).to_have_text(" ".join(["log", *picks]))
    canvas.wait_for_paint(view)


def tick(view, name):
    view.page.get_by_text(name, exact=True).click()


def learned_pixels(image):
    red, green, blue = np.moveaxis(image.astype(int), -1, 0)
    return ((green > blue + 110) & (green > red + 40) & (red > blue + 40)).sum()


def test_it_draws_what_was_painted_and_the_legend_filters(view):
    right = canvas.find_view(view.page, "right")
    assert view.bounding_box()["y"] == right.bounding_box()["y"]
    assert canvas.node_colour(right, 100) == palette.sequential(2)[0]
    assert [canvas.node_colour(view, node) for node in (100, 110)] == [FIRST, SECOND]
    assert canvas.legend(view) == {"Left": 100, MARKUP: 300, "Learned": 1}
    assert learned_pixels(canvas.pixels(view)) > 5

    view.get_by_role("button", name="Left").click()
    view.get_by_role("button", name="Learned").click()
    canvas.wait_for_paint(view)
    assert canvas.node_colour(view, 100) == FIRST
    assert canvas.node_colour(view, 110) not in (SECOND, canvas.node_colour(right, 110), "#ffffff")
    assert learned_pixels(canvas.pixels(view)) == 0

    canvas.choose_tool(view, "add")
    canvas.lasso(view, 104, radius=28)
    expect_log(view, "add:84,103,104,124")


def test_click_and_lasso_add_and_remove(view):
    canvas.choose_tool(view, "add")
    canvas.lasso(view, 110, radius=28)
    expect_log(view, "add:90,109,110,111,130")
    canvas.choose_tool(view, "remove")
    canvas.click_node(view, 110)
    expect_log(view, "add:90,109,110,111,130", "remove:110")
    assert canvas.legend(view)["Train"] == 4


@pytest.mark.parametrize("load", ["Tick", "Slow"])
def test_quick_picks_arrive_once_each_and_in_order(view, load):
    tick(view, load)
    canvas.choose_tool(view, "add")
    nodes = [*range(140, 152), 140, 140]
    for place in [canvas.node_position(view, node) for node in nodes]:
        view.page.mouse.click(*place)
    expect_log(view, *(f"add:{node}" for node in nodes))


def test_the_shared_camera_survives_reruns_and_new_positions_but_not_new_nodes(view):
    right = canvas.find_view(view.page, "right")
    fitted = canvas.camera(view)
    x, y = canvas.node_position(view, 168)
    mouse = view.page.mouse
    mouse.move(x, y)
    mouse.wheel(0, -200)
    expect(view).not_to_have_attribute("data-camera", "0.5000 0.5000 1.0000")
    mouse.down()
    mouse.move(x + 50, y + 20, steps=3)
    mouse.up()
    moved = canvas.camera(view)
    assert moved[2] > 1.3
    assert canvas.node_position(view, 168) == pytest.approx([x + 50, y + 20], abs=1.5)
    assert canvas.camera(right) == moved

    tick(view, "Mirror")
    view.page.wait_for_function(
        "root => root.view.network.positions[0] === 1", arg=view.element_handle()
    )
    assert canvas.camera(view) == moved
    tick(view, "Other graph")
    expect(view).to_have_attribute("data-camera", "0.5000 0.5000 1.0000")
    assert canvas.camera(right) == fitted
    expect_log(view)


def test_keys_search_and_tooltip_keep_text_as_text(view):
    keyboard = view.page.keyboard
    view.locator(".stage").focus()
    keyboard.press("ArrowRight")
    keyboard.press("+")
    x, _, zoom = canvas.camera(view)
    assert x > 0.5
    assert zoom > 1
    keyboard.press("0")
    assert canvas.camera(view) == (0.5, 0.5, 1)

    keyboard.press("/")
    keyboard.type("zoe src")
    expect(view.get_by_role("option")).to_have_text([f"{MARKUP} (n210)"])
    keyboard.press("Enter")
    expect_log(view, "inspect:210")
    assert canvas.camera(view)[:2] == pytest.approx((10 / 19, 10 / 19), abs=1e-3)
    expect(canvas.hover_node(view, 210)).to_have_text(f"{MARKUP}Idn210Class{MARKUP}Neighbours2")
    assert view.locator("img").count() == 0
    keyboard.press("Escape")
    expect_log(view, "inspect:210", "inspect:")


def test_geometry_is_sent_once(visit):
    page = visit()
    frames = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda data: frames.append(data))
    )
    page.reload()
    view = canvas.find_view(page, "left")
    canvas.find_view(page, "right")
    expect_log(view)
    assert sum(b'"n399"' in frame for frame in frames) == 2
    tick(view, "Tick")
    canvas.wait_for_paint(view, after=8)
    canvas.click_node(view, 100)
    expect_log(view, "inspect:100")
    assert sum(b'"n399"' in frame for frame in frames) == 2


def test_it_follows_the_theme_and_pixel_ratio_and_downloads(visit):
    page = visit(device_scale_factor=2)
    view = canvas.find_view(page, "left")
    light = canvas.pixels(view)
    assert light.shape[1] == pytest.approx(2 * view.bounding_box()["width"], abs=6)
    assert np.median(light) > 230
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("root => root.view.scene.theme.paper[0] < 50", arg=view.element_handle())
    canvas.wait_for_paint(view)
    assert np.median(canvas.pixels(view)) < 50

    with page.expect_download() as download:
        view.get_by_role("button", name="Download as PNG").click()
    image = np.asarray(Image.open(download.value.path()).convert("RGB"))
    legend = image[light.shape[0] * 3 // 2 :]
    assert (legend == list(bytes.fromhex(FIRST[1:]))).all(axis=-1).any()
    assert learned_pixels(legend) > 0


def test_rings_hide_no_colour_in_a_dense_cluster(view):
    before = canvas.pixels(view)
    tick(view, "Crowd")
    view.page.wait_for_function(
        "root => root.view.network.positions[38] === 0.125 && root.view.paint.ringed.length > 1",
        arg=view.element_handle(),
    )
    canvas.wait_for_paint(view)
    assert [canvas.node_colour(view, node) for node in range(206, 218)] == [SECOND] * 12
    assert (canvas.pixels(view).max(axis=2) < 70).sum() > (before.max(axis=2) < 70).sum()


def test_regions_are_named_in_more_detail_with_zoom(view):
    view.evaluate(
        """(root) => {
            const { context } = root.view.display.picture;
            context.fillText = (text) => /coarse|fine/.test(text) && (root.dataset.named = text);
        }"""
    )
    tick(view, "Names")
    expect(view).to_have_attribute("data-named", "coarse")
    for _ in range(2):
        view.get_by_role("button", name="Zoom in").click()
    expect(view).to_have_attribute("data-named", "fine")
