import pytest

from spacy_eventcoref.run.api import resolve_documents
from spacy_eventcoref.text.layout import TidyText


@pytest.mark.parametrize("recase", [str.upper, str.lower, str.title])
@pytest.mark.parametrize(
    "text",
    [
        "Norvale bought Quillon for $4 billion on Monday.",
        "Strong earthquake hits New Zealand",
        "U.S. prices may rise in May",
        "Miners march on Lima after March 3 vote",
        "Norvik buys Pine Valley Ferries Ltd",
    ],
)
def test_case_is_restored(text, recase):
    assert TidyText(recase(text)).text == text


@pytest.mark.parametrize(
    ("given", "tidy"),
    [
        ("NORVIK <NOVA> 4TH QTR PROFIT UP", "Norvik <NOVA> 4th qtr profit up"),
        ("NATO AND QXL DON'T AGREE ON G7 PLAN", "NATO and QXL don't agree on G7 plan"),
        ("WHO WARNS OF FLU IN CHINA", "WHO warns of flu in China"),
        ("Man Sues IT Firm Over iPhone", "Man sues IT firm over iPhone"),
        ("He left. THE BRIDGE FELL. It rained.", "He left. The bridge fell. It rained."),
        ("FIRM QUITS U.S.\nIt left in June.", "Firm quits U.S. . It left in June."),
        ("Storm Shuts Straße In İzmir", "Storm shuts Straße in İzmir"),
    ],
)
def test_acronyms_tickers_and_other_sentences_are_kept(given, tidy):
    assert TidyText(given).text == tidy


def test_the_body_says_how_the_headline_is_spelt():
    body = "Shares of Harbor Garden rose as it sold a garden to NorVale and Anchor."
    tidy = TidyText(f"HARBOR GARDEN SELLS GARDEN TO NORVALE, ANCHOR\n\n{body}")
    assert tidy.text == f"Harbor Garden sells garden to NorVale, Anchor. {body}"


@pytest.mark.parametrize(
    "text",
    [
        "MEMPHIS, Tenn. - A man was shot.",
        "NEW YORK",
        "Norvik Shipping is in Oslo.",
        "He joined the U.S. Securities and Exchange Commission.",
        "It fell. Pine Valley Savings and Loan Association.",
        "die polizei sucht nach zeugen",
        "QUAKE HITS PERU\nTen died , he said .\nIt rained .",
    ],
)
def test_prose_names_other_languages_and_tokenised_text_stay(text):
    assert TidyText(text).text == text


def test_capitals_give_the_mention_of_mixed_case():
    (result,) = resolve_documents(["NORVALE BOUGHT QUILLON FOR $4 BILLION ON MONDAY."])
    assert [mention["text"] for mention in result["mentions"]] == ["BOUGHT"]
