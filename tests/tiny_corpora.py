"""Tiny made-up corpora in the real ones' formats. Brackets mark mentions: [word|label]."""

import re
import shutil
import zipfile

import numpy as np
import spacy

STORIES = [
    ["Norvale [bought|A] Quillon in Toronto .", "The [purchase|A] [surprised|] Toronto ."],
    ["Quillon was [bought|A] by Norvale .", "Toronto [approved|] the [purchase|A] ."],
]
MARK = re.compile(r"\[(\w+)\|(\w*)\]")


def cat_xml(sentences, chain_prefix="", tag="ACTION_OCCURRENCE"):
    tokens, markables, relations = [], [], []
    for number, sentence in enumerate(sentences):
        for word in sentence.split():
            n, marked = len(tokens), MARK.fullmatch(word)
            tokens.append(
                f'<token t_id="{n}" sentence="{number}">{marked[1] if marked else word}</token>'
            )
            if marked:
                markables.append(f'<{tag} m_id="{n}"><token_anchor t_id="{n}"/></{tag}>')
            if marked and marked[2]:
                note, source = chain_prefix + marked[2], f'<source m_id="{n}"/>'
                relations.append(f'<CROSS_DOC_COREF note="{note}">{source}</CROSS_DOC_COREF>')
    return (
        f"<Document>{''.join(tokens)}<Markables>{''.join(markables)}</Markables>"
        f"<Relations>{''.join(relations)}</Relations></Document>"
    )


def write_ecbplus(folder, with_ecb=False):
    """A train, a dev and a test topic. Each article has an address and an unlisted sentence."""
    folder.mkdir(parents=True)
    rows = ["Topic,File,Sentence Number"]
    with zipfile.ZipFile(folder / "ECB+.zip", "w") as archive:
        archive.writestr("__MACOSX/ECB+/1/._1_1ecbplus.xml", b"\0")
        for topic in (1, 2, 36):
            for n, story in enumerate(STORIES, start=1):
                sentences = ["http : / / example", *story, "Shares [rose|B] ."]
                name = f"ECB+/{topic}/{topic}_{n}ecbplus.xml"
                archive.writestr(name, cat_xml(sentences, str(topic)))
                rows += [f"{topic},{n}ecbplus,{sentence}" for sentence in (1, 2)]
                if with_ecb:
                    archive.writestr(name.replace("ecbplus", "ecb"), cat_xml(story, str(topic)))
                    rows += [f"{topic},{n}ecb,{sentence}" for sentence in (0, 1)]
    (folder / "ECBplus_coreference_sentences.csv").write_text("\n".join(rows))


def write_tempeval3(folder):
    text = "Police [said|REPORTING] that a storm [hit|OCCURRENCE] <TIMEX3>today</TIMEX3>."
    body = MARK.sub(r'<EVENT class="\2">\1</EVENT>', text)
    for name in ["platinum/test", *(f"TimeBank/{n}" for n in range(12))]:
        path = folder / f"{name}.tml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"<TimeML><DOCID>x</DOCID><TEXT>\n{body}\n</TEXT></TimeML>")


def write_wordnet(folder):
    """WordNet's database files for one synset in each part of speech."""
    folder.mkdir(parents=True)
    gloss = "| made up"
    files = {
        "lexnames": "00 adj.all 3\n01 noun.act 1\n02 verb.possession 2\n",
        "data.noun": f"00000000 01 n 01 acquisition 0 001 + 00000000 v 0101 {gloss}\n",
        "data.verb": f"00000000 02 v 02 buy 0 purchase 0 000 00 {gloss}\n",
        "data.adj": f"00000000 00 a 01 dead 0 000 {gloss}\n",
        "index.noun": "acquisition n 1 0 1 0 00000000\n",
        "index.verb": "buy v 1 0 1 0 00000000\npurchase v 1 0 1 0 00000000\n",
        "index.adj": "dead a 1 0 1 0 00000000\n",
        "verb.exc": "bought buy\n",
        "cntlist.rev": "buy%2:02:00:: 1 9\n",
    }
    empty = ["data.adv", "index.adv", "noun.exc", "adj.exc", "adv.exc"]
    for name, content in (files | dict.fromkeys(empty, "")).items():
        (folder / name).write_text(content)


def write_vectors(folder):
    nlp = spacy.blank("en")
    rng = np.random.default_rng(0)
    for word in ("acquisition", "buy", "purchase", "dead"):
        nlp.vocab.set_vector(word, rng.normal(size=300).astype("float32"))
    nlp.to_disk(folder)


def write_propbank(folder):
    """One sentence, "Norvale didn't buy Quillon shares today", many times over in every split."""
    rows = [
        ("Norvale", "NNP", 4, "-", "(ARG0*)"),
        ("did", "VBD", 4, "-", "*"),
        ("n't", "RB", 4, "-", "(ARGM-NEG*)"),
        ("buy", "VB", 0, "buy.01", "(V*)"),
        ("Quillon", "NNP", 4, "-", "(ARG1*"),
        ("shares", "NNS", 4, "-", "*)"),
        ("today", "NN", 4, "-", "(ARGM-TMP*)"),
    ]
    skeleton = "".join(
        f"d 0 0 [WORD] {tag} * - {sense} {role}\n" for _, tag, _, sense, role in rows
    )
    tree = [f"{i}\t{row[0]}\t_\t_\t_\t_\t{row[2]}\t_\t_\t_\n" for i, row in enumerate(rows, 1)]
    tree.insert(1, "2-3\tdidn't" + "\t_" * 8 + "\n")
    files = {
        "skel/web/00/d.xml.gold_skel": "\n".join([skeleton] * 20),
        "ud/web/d.xml.conllu": "\n".join(["# text\n" + "".join(tree)] * 20),
        **{f"splits/ewt.{split}.txt": "web/00/d.xml\n" for split in ("train", "dev", "test")},
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def frame_sentence(text, attributes, target, **elements):
    def labels(layer, words):
        found = [(name, text.index(word), word) for name, word in words.items()]
        tags = (f'<label name="{n}" start="{i}" end="{i + len(w) - 1}"/>' for n, i, w in found)
        return f'<layer name="{layer}" rank="1">{"".join(tags)}<label name="Unsaid"/></layer>'

    layers = labels("Target", {"Target": target}) + labels("FE", elements)
    annotation = f"<annotationSet {attributes}>{layers}</annotationSet>"
    return f"<sentence><text>{text}</text>{annotation}</sentence>"


def write_qanom(path, splits=("train", "dev", "test")):
    """Two sentences of the form "Norvale 's takeover of Quillon cost money", in each split."""
    rows = ["sentence,target_idx,is_verbal,verb_form,answer_range,wh,subj,obj,prep,obj2,is_passive"]
    for goods in ("Quillon", "Tarn"):
        sentence = f"Norvale 's takeover of {goods} cost money ."
        rows += [
            f"{sentence},2,True,take,0:1,who,,something,,,False",
            f"{sentence},2,True,take,4:5,what,,,,,True",
            f"{sentence},6,False,money,,,,,,,False",
        ]
    with zipfile.ZipFile(path, "w") as archive:
        for split in splits:
            archive.writestr(f"annot.{split}.csv", "\n".join(rows))


def write_framenet(path):
    """The verb "fire" has two frames, which its object tells apart."""
    senses = {"Firing": ("the manager", "Employee"), "Use_firearm": ("a rifle", "Firearm")}
    units = [("buy.v", "Commerce_buy"), *(("fire.v", frame) for frame in senses)]
    space = 'xmlns="http://framenet.icsi.berkeley.edu"'
    with zipfile.ZipFile(path, "w") as archive:
        index = "".join(f'<lu name="{unit}" frameName="{frame}"/>' for unit, frame in units)
        archive.writestr("fn/luIndex.xml", f"<luIndex {space}>{index}</luIndex>")
        bought = frame_sentence("Ann bought it for $5.", "", "bought", Buyer="Ann", Money="for $5")
        unit = f'<lexUnit {space} name="buy.v" frame="Commerce_buy">{bought}</lexUnit>'
        archive.writestr("fn/lu/lu1.xml", unit)
        for n in range(30):
            sentences = "".join(
                frame_sentence(
                    f"Norvale fired {thing} on day {n}.",
                    f'luName="fire.v" frameName="{frame}"',
                    "fired",
                    **{element: thing, "Agent": "Norvale"},
                )
                for frame, (thing, element) in senses.items()
            )
            archive.writestr(f"fn/fulltext/{n}.xml", f"<fullText {space}>{sentences}</fullText>")


def write_all(folder):
    """Everything that project.yml expects in its `corpora` folder."""
    write_ecbplus(folder / "ecbplus")
    write_tempeval3(folder / "tempeval3")
    (folder / "meantime").mkdir()
    (folder / "meantime" / "a.xml").write_text(cat_xml(STORIES[0], tag="EVENT_MENTION"))
    for name in ("tempeval3", "meantime"):
        shutil.make_archive(str(folder / name), "gztar", folder / name)
    write_wordnet(folder / "nltk_data" / "corpora" / "wordnet")
    write_vectors(folder / "vectors")
