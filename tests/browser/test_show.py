"""`gcnviz.show`, in a page that holds its HTML as a notebook does."""

from dataclasses import replace

from playwright.sync_api import expect

import gcnviz
from tests.browser.canvas import legend

MARKUP = "</script></title></iframe><img src=x onerror=\"top.document.title='ran'\"> &amp; 'é'"


def test_two_views_work_offline_and_apart_and_follow_the_theme(browser, planted):
    graph = planted()
    titles = graph.ids + " " + MARKUP
    graph = replace(graph, name=MARKUP, titles=titles, classes=(MARKUP, "b", "c"))
    run = gcnviz.train(graph, "lds", rounds=1, updates=3, samples=1, progress=False)
    cells = [gcnviz.show(graph, height=300), gcnviz.show(run, learned_edges=4, height=300)]
    faults = []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("request", lambda request: faults.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.set_content("".join(each._repr_html_() for each in cells))
        first, second = (page.frame_locator("iframe").nth(at).locator(".view") for at in (0, 1))
        for view in (first, second):
            expect(view).to_have_attribute("data-paints", "1")
        assert legend(first) == {MARKUP: 30, "b": 30, "c": 30}
        assert [n for name, n in legend(second).items() if name.startswith("Learned")] == [4]

        resting = second.get_attribute("data-camera")
        page.mouse.move(100, 150)
        for gesture in (lambda: page.mouse.wheel(0, -200), lambda: pan(page.mouse)):
            before = first.get_attribute("data-camera")
            gesture()
            expect(first).not_to_have_attribute("data-camera", before)
        assert second.get_attribute("data-camera") == resting

        second.get_by_role("combobox").fill("n41")
        expect(second.get_by_role("option")).to_have_text([f"{titles[41]} (n41)"])
        page.keyboard.press("Enter")
        expect(second).not_to_have_attribute("data-camera", resting)
        expect(second).to_have_attribute("data-settled", "true")
        x, y = second.evaluate("root => root.view.screenPosition(41)")
        second.hover(position={"x": x, "y": y})
        expect(second.get_by_role("tooltip")).to_contain_text(titles[41])
        expect(second.get_by_role("tooltip")).to_contain_text("Confidence")

        expect(first).to_have_css("background-color", "rgb(255, 255, 255)")
        page.evaluate("document.body.style.color = 'white'")
        expect(first).to_have_css("background-color", "rgb(17, 20, 27)")
        assert first.evaluate("root => root.view.scene.theme.paper") == [17, 20, 27]
        assert (page.title(), faults) == ("", [])


def pan(mouse):
    mouse.down()
    mouse.move(160, 170, steps=3)
    mouse.up()
