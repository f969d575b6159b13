"""A counter's card fits one sheet of paper."""

import re

from upcard.publish.card.card import card

LONG_RAMP = {at: 1000 * at for at in range(1, 31)}


def test_a_card_prints_on_one_page(browser, built, tmp_path):
    crowded = card("6D S17 LS", ramp=LONG_RAMP)
    for name, language in (("en.html", "en"), ("zh.html", "zh"), ("en.svg", "en")):
        crowded.write(tmp_path / name, language=language)
    page = browser.new_page()
    wide = built / "site/zh/counting/double-exposure-card-1.svg"
    for path in (*tmp_path.iterdir(), wide):
        page.goto(path.as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (path, paper)
        if path.suffix == ".svg":
            assert page.evaluate(
                """() => {
                  const sheet = document.querySelector("rect").getBBox();
                  const all = document.documentElement.getBBox();
                  return all.width <= sheet.width && all.height <= sheet.height;
                }"""
            ), path
    page.close()
