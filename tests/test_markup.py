from html.parser import HTMLParser

import pytest

from spacy_eventcoref.text.markup import GONE, mask_markup


@pytest.mark.parametrize(
    "tag",
    [
        '<img alt="a > b" src="x">',
        "<img alt='a < b' src=x />",
        '<img hidden title="<b>Quake</b> &amp; fire">',
        '<a\nhref="/a?b=c&d">',
        '<a href="x>',
        '<img alt="5" tall" src=x>',
        "</font color=red>",
        pytest.param(f'<a title="&#{"9" * 5000};">', id="huge-entity"),
    ],
)
def test_a_tag_is_passed_over_and_nothing_moves(tag):
    gone = GONE * len(tag)
    assert mask_markup(f"{tag}A quake hit.{tag}") == f"{gone}A quake hit.{gone}"


@pytest.mark.parametrize(
    "text",
    [
        "<IBM> ",
        "<Ryoka Light Metal Ltd>",
        "<A.TO>",
        "a <b and c> d",
        "a <b x=1 ",
        "R&D < 5",
        "<![x]",
    ],
)
def test_what_only_looks_like_markup_stays_and_hides_no_tag(text):
    assert mask_markup(text) == text
    assert mask_markup(f'{text}<i class="x">fell') == f"{text}{GONE * 13}fell"


@pytest.mark.parametrize("unit", ["<a x=1 ", '<a x="', "<a x='> ", "<p>"])
def test_unclosed_tags_do_not_have_the_text_parsed_again_and_again(monkeypatch, unit):
    fed, feed = [], HTMLParser.feed
    monkeypatch.setattr(HTMLParser, "feed", lambda self, s: fed.append(len(s)) or feed(self, s))
    text = unit * 1000
    assert len(mask_markup(text)) == len(text)
    assert 0 < sum(fed) < 10 * len(text)
