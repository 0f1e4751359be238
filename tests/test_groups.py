"""The model-labelled groups that `links` learns from."""

from groups import Address, key_of, number_groups, read_groups
from link_corpora import OWN, read_feed


def test_groups_follow_todays_mentions(tmp_path):
    (tmp_path / "a.tsv").write_text("aa:0-4 bb:3-9\taa:10-14\tbb:20-24\ncc:0-4\tcc:5-9\n")
    detected = [Address("aa", 0, 4), Address("aa", 8, 14), Address("bb", 3, 6)]
    assert number_groups(read_groups(tmp_path), detected) == [[[0, 2], [1]]]


def test_every_label_of_the_running_stories_still_finds_its_word():
    paths = sorted(OWN.glob("running/*.tsv"))
    texts = {key_of(article.text): article.text for path in paths for article in read_feed(path)}
    lines = "".join((OWN / "links" / path.name).read_text() for path in paths)
    words = [word.replace("-", ":").split(":") for word in lines.split()]
    assert len(words) > 10_000
    for key, start, end in words:
        marked = texts[key][int(start) : int(end)]
        assert marked and marked == marked.strip()
