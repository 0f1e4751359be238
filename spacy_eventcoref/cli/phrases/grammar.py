from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ...errors import EventCorefError
from ...phrases.aligned import MAX_WORDS, aligned_spans
from ...phrases.formats.concordance import read_labels
from ...phrases.formats.parallel import read_parallel, read_span_labels
from ...phrases.translation.grammar import UNLABELLED, Grammar
from ...phrases.translation.grammar_file import format_glue, format_rule
from ...phrases.translation.rule_filter import RuleFilter
from ...phrases.translation.span_labels import induced_labels, listed_labels
from ..options import Output, Quiet, tell
from .options import ALIGNMENTS_HELP, SOURCE_HELP, TargetFile, open_data, protect

# cdec reads each side of a rule into a buffer of this size, unchecked.
_LONGEST_SIDE = 200


def grammar(
    source: Annotated[Path, typer.Option(help=SOURCE_HELP)],
    target: TargetFile,
    alignments: Annotated[Path, typer.Option(help=ALIGNMENTS_HELP)],
    output: Output = None,
    labels: Annotated[
        Path | None, typer.Option(help="Induced categories, from `phrases train --labels`.")
    ] = None,
    span_labels: Annotated[
        Path | None, typer.Option(help="Or supervised ones, from `phrases parse`.")
    ] = None,
    backoff: Annotated[
        bool, typer.Option("--backoff", help="Let any phrase fill any gap, at a cost.")
    ] = False,
    filters: Annotated[
        list[Path] | None,
        typer.Option("--filter", help="Keep the rules that fit this source text. May be repeated."),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, help="Keep only the commonest N translations of each source side."),
    ] = None,
    max_words: Annotated[
        int, typer.Option(min=1, max=_LONGEST_SIDE, help="The longest span that rules come from.")
    ] = MAX_WORDS,
    quiet: Quiet = False,
) -> None:
    """Write a translation grammar for cdec: Hiero rules, labelled with phrase categories."""
    if labels and span_labels:
        raise EventCorefError("Give either --labels or --span-labels.")
    if backoff and not (labels or span_labels):
        raise EventCorefError("--backoff is between labels. Give --labels or --span-labels too.")
    protect((source, target, alignments, labels, span_labels, *(filters or [])), [output])
    with open_data(output) as file:
        texts = [pair.target for path in filters or [] for pair in read_parallel(None, path, None)]
        pairs = read_parallel(source, target, alignments)
        spans = [list(aligned_spans(pair, max_words)) for pair in pairs]
        if not any(spans):
            raise EventCorefError(f"{alignments} aligns no span. Check the files and the options.")
        if labels:
            names = induced_labels(pairs, spans, read_labels(labels))
        elif span_labels:
            names = listed_labels(spans, read_span_labels(span_labels, pairs, target))
        else:
            names = [UNLABELLED] * sum(map(len, spans))
        if (labelling := labels or span_labels) and (missing := names.count(UNLABELLED)):
            if missing == len(names):
                raise EventCorefError(
                    f"{labelling} labels none of the aligned spans. Give the corpus that it was "
                    "made from."
                )
            tell(f"{labelling} lacks {missing:,} of {len(names):,} spans, which are labelled X.")

        rules = Grammar(
            pairs,
            spans,
            names,
            wanted=RuleFilter(texts).matches if filters else None,
            max_translations=limit,
            # Without back-off, a rule could no longer be used where its dropped labels stand.
            max_labellings=limit if backoff else None,
            progress=partial(tqdm, desc="Extracting", unit=" sentences", disable=quiet),
        )
        if not len(rules):
            raise EventCorefError(
                f"No rule fits {', '.join(map(str, filters))}. Give text that is tokenised and "
                f"cased like {source}."
                if filters
                else f"{alignments} gives no rule of up to five source symbols. Check the links."
            )
        file.writelines(format_glue(names, backoff))
        shown = tqdm(rules, "Writing", unit=" rules", disable=quiet)
        file.writelines(format_rule(rule, backoff) for rule in shown)
    if not quiet:
        tell(f"Wrote {len(rules):,} rules, and the glue.")
