"""Drives a graph view with Playwright. `view` is the locator that `find_view` returns."""

import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

TIMEOUT = 60_000


def find_view(page, key=None):
    """The view with this key, or else the first, once it has been painted."""
    view = page.locator(f'.view[data-key="{key}"]' if key else ".view[data-key]").first
    wait_for_paint(view)
    return view


def paint_count(view):
    """How many paints the view has drawn."""
    return int(view.get_attribute("data-paints") or 0)


def wait_for_paint(view, after=0):
    """Waits until more than `after` paints are drawn and Python has confirmed every pick."""
    view.page.wait_for_function(
        """([root, after]) => root.dataset.paints > after && root.dataset.pending === "0"
            && root.dataset.settled === "true" """,
        arg=[view.element_handle(timeout=TIMEOUT), after],
        timeout=TIMEOUT,
    )


def camera(view):
    """The centre and zoom, once they have come to rest."""
    wait_for_paint(view)
    return tuple(map(float, view.get_attribute("data-camera").split()))


def node_position(view, node):
    """Where the node at this index is on the page."""
    view.scroll_into_view_if_needed()
    return view.evaluate(
        """(root, node) => {
            const box = root.view.stage.getBoundingClientRect();
            const [x, y] = root.view.screenPosition(node);
            return [box.left + x, box.top + y];
        }""",
        int(node),
    )


def choose_tool(view, tool):
    """`inspect`, `add`, `remove`, `link` or `cut`."""
    view.locator(f'button[data-tool="{tool}"]').click()
    expect(view).to_have_attribute("data-tool", tool)


def click_node(view, node):
    view.page.mouse.click(*node_position(view, node))


def click_edge(view, one, other):
    view.page.mouse.click(*np.mean([node_position(view, one), node_position(view, other)], axis=0))


def drag(view, one, other):
    mouse = view.page.mouse
    mouse.move(*node_position(view, one))
    mouse.down()
    mouse.move(*node_position(view, other), steps=3)
    mouse.up()


def hover_node(view, node):
    """Returns the tooltip."""
    view.page.mouse.move(*node_position(view, node))
    return view.get_by_role("tooltip")


def lasso(view, node, radius=40):
    """Drags a circle of this many pixels around a node."""
    x, y = node_position(view, node)
    mouse = view.page.mouse
    mouse.move(x + radius, y)
    mouse.down()
    for angle in np.linspace(0, 2 * np.pi, 13)[1:]:
        mouse.move(x + radius * np.cos(angle), y + radius * np.sin(angle))
    mouse.up()


def legend(view):
    """Each name in the legend, with its count."""
    names = view.locator(".legend .name").all_text_contents()
    counts = view.locator(".legend .count").all_text_contents()
    return {name: int(count.replace(",", "")) for name, count in zip(names, counts, strict=True)}


def pixels(view):
    """The drawing without its controls or highlights, as [height, width, 3] bytes."""
    address = view.locator(".picture").evaluate("canvas => canvas.toDataURL()")
    png = base64.b64decode(address.partition(",")[2])
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def node_colour(view, node):
    """The colour drawn at a node's centre, as `#rrggbb`."""
    rgb = view.evaluate(
        """(root, node) => {
            const [x, y] = root.view.screenPosition(node).map((at) => at * root.view.size.ratio);
            return [...root.view.display.picture.context.getImageData(x, y, 1, 1).data];
        }""",
        int(node),
    )
    return "#" + bytes(rgb[:3]).hex()
