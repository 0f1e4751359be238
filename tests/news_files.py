"""Invented news, saved as services, tools and programs save it."""

import io
import json
import re
import zipfile
from xml.sax.saxutils import escape

from spacy_eventcoref.formats.columns import Columns
from spacy_eventcoref.formats.inputs import read_inputs

FIRE = (
    "A fire destroyed a furniture warehouse in Tolmouth on Monday. Firefighters rescued two guards."
)
TRAM = "The Brenwick council approved a new tram line yesterday."
ARTICLES = [("Warehouse burns", "2024-05-07", FIRE), ("Tram approved", "2024-05-08", TRAM)]


class Reader:
    """Saves one file and reads it, as the commands do."""

    def __init__(self, folder):
        self.folder, self.warnings = folder, []

    def __call__(self, name, content, **columns):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_inputs([path], Columns(**columns), warn=self.warnings.append)


def seen(documents):
    """Return each document's title, day and text, to compare with ARTICLES."""
    return [(d.title, d.date and d.date[:10], " ".join(d.text.split())) for d in documents]


def as_lines(objects):
    return "".join(f"{json.dumps(each)}\n" for each in objects)


def workbook(**sheets):
    """Return an .xlsx file. A sheet is a list of rows, or a dict of cells by their addresses."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    package = "http://schemas.openxmlformats.org/package/2006/relationships"

    def cell(address, value):
        if isinstance(value, str):
            return f'<c r="{address}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        # In the styles, a float is a date.
        return f'<c r="{address}" s="{int(isinstance(value, float))}"><v>{value}</v></c>'

    def relations(*targets):
        listed = (
            f'<Relationship Id="{n}" Type="{office}/{k}" Target="{t}"/>' for n, k, t in targets
        )
        return f'<Relationships xmlns="{package}">{"".join(listed)}</Relationships>'

    listed = "".join(f'<sheet name="{n}" sheetId="1" r:id="{n}"/>' for n in sheets)
    files = {
        "_rels/.rels": relations(("book", "officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relations(
            *((name, "worksheet", f"worksheets/{name}.xml") for name in sheets)
        ),
        "xl/styles.xml": f'<styleSheet xmlns="{main}"><cellXfs><xf numFmtId="0"/>'
        '<xf numFmtId="14"/></cellXfs></styleSheet>',
    }
    for name, cells in sheets.items():
        if isinstance(cells, list):
            rows = enumerate(cells, start=1)
            cells = {f"{c}{n}": v for n, row in rows for c, v in zip("ABCDE", row, strict=False)}
        data = "".join(f"<row>{cell(*each)}</row>" for each in cells.items())
        files[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def word_document(text):
    """Return a .docx file with a paragraph for each line, and each word in a run of its own."""
    settings = "<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:del><w:delText>x</w:delText></w:del>"
    runs = (
        "".join(f"<w:r><w:t>{escape(word)}</w:t></w:r>" for word in re.split("( )", line))
        for line in text.split("\n")
    )
    body = "".join(f"<w:p>{settings}{each}</w:p>" for each in runs)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="w">{body}</w:document>')
    return file.getvalue()


def as_page(text):
    """Return a page as archives write it, in capitals and with an element for each paragraph."""
    paragraphs = (escape(each.strip()).replace("\n", "<BR>") for each in text.split("\n\n"))
    body = "".join(f'<DIV CLASS="c"><P>{each}</P></DIV>\n' for each in paragraphs)
    return f"<HTML><HEAD><TITLE>Export</TITLE></HEAD><BODY>{body}</BODY></HTML>"


RSS = f"""<?xml version="1.0" encoding="utf-8"?>
<?xml-stylesheet href="feed.xsl" type="text/xsl"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<title>Tolmouth Courier</title>
<item><title>Warehouse burns</title><guid>fire</guid><link>https://courier.example/fire</link>
<pubDate>Tue, 07 May 2024 23:00:00 EST</pubDate><description>Two saved.</description>
<content:encoded><![CDATA[<figure><img src="a.jpg"><figcaption>Crews fight it.</figcaption></figure>
<p>{FIRE.replace(". ", ".</p><script>track()</script><p>")}</p>]]></content:encoded></item>
<item><title>Tram approved</title><link>https://courier.example/tram</link>
<pubDate>Wed, 08 May 2024 10:00:00 GMT</pubDate>
<description>&lt;p&gt;{TRAM}&lt;/p&gt;</description></item>
</channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>Tolmouth Courier</title>
<entry><id>fire</id><title>Warehouse burns</title><updated>2024-06-01T00:00:00Z</updated>
<published>2024-05-07T08:00:00+02:00</published><content type="xhtml">
<div xmlns="http://www.w3.org/1999/xhtml"><p>{FIRE}</p></div></content></entry>
<entry><id>tram</id><title type="html">&lt;b&gt;Tram&lt;/b&gt; approved</title>
<updated>2024-05-08T10:00:00Z</updated><summary>{TRAM}</summary></entry></feed>"""
PAGE = f"""<!-- saved from url=(0028)https://courier.example/fire -->
<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>Warehouse burns | Courier</title>
<meta property="og:title" content="Warehouse burns">
<meta property="og:url" content="https://courier.example/fire">
<meta property="article:published_time" content="2024-05-07T08:00:00Z">
<script>var story = "Police arrested a mayor.";</script></head>
<body><nav><ul><li><a href="/">Home</a></li><li><a href="/a">Ferry sinks</a></li></ul></nav>
<article><figure><img src="a.jpg"><figcaption>Crews fight the blaze.</figcaption></figure>
<p>{FIRE}</p></article><aside><p>Striker signs for Caldby Rovers.</p></aside>
<footer><p>Founded on 3 March 1999.</p></footer></body></html>"""


def _export(cover, pattern, end=""):
    days = ("7", "8")
    articles = (
        pattern.format(n=n, title=title, day=day, text=text.replace(". ", ".\n"))
        for n, (day, (title, _, text)) in enumerate(zip(days, ARTICLES, strict=True), start=1)
    )
    return cover + "".join(articles) + end


RULE = "_" * 60
ARCHIVES = {
    "nexis": _export(
        "\ufeffDownload Request: Selected Items: 1-2\n\nTerms: (Tolmouth)\n\n",
        "\n               {n} of 2 DOCUMENTS\n\n               Tolmouth Courier\n\n"
        "               May {day}, 2024 Tuesday\n                  Edition 1;\n\n{title}\n\n"
        "BYLINE: Marta Quill\n\nLENGTH: 15 words\n\n{text}\n\nLOAD-DATE: June 1, 2024\n\n"
        "LANGUAGE: ENGLISH\n\nGRAPHIC: Crews fight the blaze.\nA guard is led away.\n\n"
        "               Copyright 2024 Courier Ltd\n               All Rights Reserved\n",
    ),
    "nexis-uni": _export(
        "Job Number: 1\n\nDocuments (2)\n\n1. Warehouse burns\nClient/Matter: -None-\n\n",
        "{title}\nTolmouth Courier\nMay {day}, 2024 Tuesday 8:00 AM GMT\n\n"
        "Copyright 2024 Courier Ltd All Rights Reserved\nSection: NEWS; Pg. 3\n"
        "Length:\xa015 words\nByline: Marta Quill\nBody\n\n{text}\n\nGraphic\n\n"
        "Crews fight the blaze.\n\nClassification\n\nLanguage: ENGLISH\n\n"
        "Load-Date: June 1, 2024\n\nEnd of Document\n",
    ),
    "factiva": _export(
        "",
        "\nNews\n{title}\n\nBy Marta Quill\n15 words\n{day} May 2024\n08:00\nTolmouth Courier\n"
        "TOLCOU\nEnglish\n(c) 2024 Courier Ltd\n\n{text}\n\n"
        "Document TOLCOU002024050{day}ek5700{n}01\n",
        "\nSearch Summary\nText Tolmouth\n",
    ),
    "factiva-codes": _export(
        "",
        "HD {title}\nBY Marta Quill\nWC 15 words\nPD {day} May 2024\nSN Tolmouth Courier\n"
        "CY Copyright 2024\nLP\n{text}\n\nNS gdis : Disasters\n"
        "AN Document TOLCOU002024050{day}ek5700{n}01\n\n",
    ),
    "proquest": _export(
        "",
        RULE + "\n\n{title}\n\nAuthor: Marta Quill\n\nPublication info: Tolmouth Courier\n\n"
        "https://archive.example/{n}\n\nAbstract: None available.\n\nFull text: {text}\n\n"
        "Subject: Towns\n\nTitle: {title}\n\nPublication title: Tolmouth Courier\n\n"
        "Publication date: May {day}, 2024\n\nShelf: 4\n\nProQuest document ID: 10{n}\n\n",
        RULE + "\n\nContact us\n\nDatabase copyright 2024. Terms and Conditions\n",
    ),
    "bare-labels": _export("", "Title: {title}\nDate: 2024-05-0{day}\n\n{text}\n\n"),
    "records": _export(
        "",
        "{title}\nMay {day}, 2024 | Courier\nAuthor: Marta Quill\n\n{text}\n\nRecord Number: {n}\n",
    ),
    "labels": _export(
        "",
        "Title: {title}\nSource: Tolmouth Courier\nAuthor: Marta Quill\nDate: 2024-05-0{day}\n\n"
        "{text}\n\n=====\n",
    ),
}
