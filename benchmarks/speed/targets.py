"""The speed targets. Each is a ratio of two things measured in this run."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page

import gcnviz
from benchmarks.common import seconds
from benchmarks.speed.browser import scratch, shown, trained, visitor
from benchmarks.speed.command_line import process_seconds
from benchmarks.speed.generated import write_generated
from benchmarks.speed.python import MEMORY, time_python
from tests.browser import canvas
from tests.browser.explore import choose, press
from tests.serving import serving, serving_script

_VISITS, _CLICKS, _WATCHED_RUNS = 7, 15, 3
_WATCHED = {"method": "lds", "rounds": 12}

# Times are taken in the page, from the event to the frame that shows its answer.
_OPENING = """(function check() {
    const hosts = [...document.querySelectorAll(".stBidiComponent, .stBidiComponent *")];
    const drawn = hosts.some(each => each.shadowRoot?.querySelector(".view")?.dataset.paints > 0);
    if (drawn || document.querySelector("[data-testid=stText]")) window.opened = performance.now();
    else requestAnimationFrame(check);
})()"""
_CLICK_TO_ANSWER = """([target, answer]) => {
    window.answered = new Promise(resolve => target.addEventListener("pointerup", event => {
        const read = () => answer.dataset.paints ?? answer.textContent, before = read();
        const afterFrame = new MessageChannel();
        const nextFrame = () => requestAnimationFrame(() => afterFrame.port2.postMessage(0));
        afterFrame.port1.onmessage = () => {
            const done = read() !== before && !(answer.dataset.pending > 0);
            done ? resolve(performance.now() - event.timeStamp) : nextFrame();
        };
        nextFrame();
    }, {once: true, capture: true}));
}"""
_FRAME_RATE = """stage => new Promise(resolve => {
    const started = performance.now(), box = stage?.getBoundingClientRect();
    let frames = 0;
    const frame = now => {
        const turn = (now - started) / 300;
        stage?.dispatchEvent(new WheelEvent("wheel", {
            deltaY: -25 * Math.sin(turn), bubbles: true, cancelable: true,
            clientX: box.left + box.width * (0.5 + 0.3 * Math.cos(turn / 3)),
            clientY: box.top + box.height / 2,
        }));
        stage?.getRootNode().querySelector(".view").view.panBy(4 * Math.cos(turn), 0);
        frames++;
        if (now - started > 4000) resolve(1000 * frames / (now - started));
        else requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
})"""


@dataclass(frozen=True)
class Ratio:
    name: str
    ours: float
    theirs: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def row(self) -> list[str]:
        ratio = self.ours / self.theirs
        met = ratio <= self.at_most if self.at_most else ratio >= (self.at_least or 0)
        target = f"≤ {self.at_most}" if self.at_most else f"≥ {self.at_least}"
        figures = [f"{value:,.0f} {self.unit}" for value in (self.ours, self.theirs)]
        return [self.name, *figures, f"{ratio:.2f}", target + ("" if met else ", missed")]


def browser_ratios(browser: Browser) -> Iterator[Ratio]:
    with (
        scratch() as home,
        serving(home) as app,
        serving_script(home, Path(__file__).with_name("empty_page.py")) as empty,
    ):
        yield from _opening(browser, app, empty)
        yield from _clicking(browser, app, empty)
        yield _watching(browser, app)
        yield _panning(browser, app, empty)


def _opening(browser: Browser, app: str, empty: str) -> Iterator[Ratio]:
    def milliseconds(address: str) -> float:
        with visitor(browser) as page:
            page.add_init_script(_OPENING)
            page.goto(address, wait_until="commit")
            return page.wait_for_function("window.opened").json_value()

    addresses = empty, app, f"{app}/?graph=pubmed"
    _, *turns = ([milliseconds(each) for each in addresses] for _ in range(_VISITS + 1))
    least, cora, pubmed = map(statistics.median, zip(*turns, strict=True))
    yield Ratio("Cora on screen / an empty page", cora, least, "ms", at_most=1.5)
    yield Ratio("PubMed on screen / an empty page", pubmed, least, "ms", at_most=2.5)


def _clicking(browser: Browser, app: str, empty: str) -> Iterator[Ratio]:
    with visitor(browser) as page:
        page.goto(empty)
        button, count = page.get_by_role("button", name="Rerun"), page.get_by_test_id("stText")
        waits = []
        for _ in range(_CLICKS):
            page.wait_for_timeout(500)
            page.evaluate(_CLICK_TO_ANSWER, [button.element_handle(), count.element_handle()])
            button.click()
            waits.append(page.evaluate("window.answered"))
    rerun = statistics.median(waits)
    with visitor(browser) as page:
        page.goto(app)
        wait = _label_clicks(page, training=False)
        yield Ratio("Click to confirmed label / an empty rerun", wait, rerun, "ms", at_most=2)
    with visitor(browser) as page:
        page.goto(f"{app}/?graph=cora&method=lds&rounds=30")
        press(page, "train")
        shown(page, ".st-key-score", "LDS")
        wait = _label_clicks(page, training=True)
        press(page, "stop")
        yield Ratio("The same, while LDS trains", wait, rerun, "ms", at_most=2)


def _label_clicks(page: Page, training: bool) -> float:
    view, waits = canvas.find_view(page, "explore"), []
    canvas.choose_tool(view, "add")
    for node in range(1000, 1000 + _CLICKS):
        if not training:
            trained(page, "GCN")
        page.mouse.move(*canvas.node_position(view, node))
        page.wait_for_timeout(500)
        page.evaluate(_CLICK_TO_ANSWER, [view.element_handle()] * 2)
        page.mouse.down()
        page.mouse.up()
        waits.append(page.evaluate("window.answered"))
        page.wait_for_timeout(300)
    return statistics.median(waits)


def _watching(browser: Browser, app: str) -> Ratio:
    graph, turns = gcnviz.load("cora"), []
    gcnviz.train(graph, epochs=1, progress=False)
    query = "&".join(f"{name}={value}" for name, value in _WATCHED.items())

    def watch() -> None:
        press(page, "train")
        trained(page, "LDS")

    for _ in range(_WATCHED_RUNS):
        alone = seconds(lambda: gcnviz.train(graph, progress=False, **_WATCHED))
        with visitor(browser) as page:
            page.goto(f"{app}/?graph=cora&{query}")
            shown(page, ".st-key-standing", "Press Train")
            turns.append((seconds(watch), alone))
            shown(page, ".st-key-verdict", "Majority class")
    watched, alone = (1000 * statistics.median(each) for each in zip(*turns, strict=True))
    return Ratio("LDS on Cora, watched / from Python", watched, alone, "ms", at_most=1.3)


def _panning(browser: Browser, app: str, empty: str) -> Ratio:
    with visitor(browser) as page:
        page.goto(empty)
        shown(page, "[data-testid=stText]")
        idle = page.evaluate(_FRAME_RATE)
    with visitor(browser) as page:
        page.goto(f"{app}/edges?graph=pubmed&method=lds&rounds=1")
        choose(page, "edges-question", "One run in detail")
        press(page, "start")
        shown(page, ".st-key-verdict", "Majority class")
        view = canvas.find_view(page, "learned")
        before, rate = canvas.camera(view), view.locator(".stage").evaluate(_FRAME_RATE)
        assert canvas.camera(canvas.find_view(page, "original")) == canvas.camera(view) != before
    return Ratio("Pan and zoom two PubMed views / idle", rate, idle, "frames/s", at_least=0.5)


def help_ratio() -> Ratio:
    ours = process_seconds("-m", "gcnviz", "--help", repeats=5)
    theirs = process_seconds("-c", "import torch", repeats=5)
    return Ratio(
        "`gcnviz --help` / importing torch", 1000 * ours, 1000 * theirs, "ms", at_most=0.25
    )


def growth_ratios(folder: Path, nodes: int) -> Iterator[Ratio]:
    large, small = (time_python(str(write_generated(folder, n))) for n in (nodes, nodes // 10))
    for name in large:
        scale, unit = (1, "MB") if name == MEMORY else (1000, "ms")
        yield Ratio(name, scale * large[name], scale * small[name], unit, at_most=12)
