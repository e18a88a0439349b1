"""A story's title and summary, from its own sentences."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from lime_desktop.text.measure import count_han, estimate_tokens
from lime_desktop.text.passages import one_line, opening, sentences, truncated
from lime_desktop.text.prose import prose, without_markup
from lime_desktop.text.terms import content_terms

_TITLE_TOKENS = range(5, 20)
_SUMMARY_TOKENS = 90
_SUMMARY_SENTENCES = 3
_OPENING = 2000
_CLAUSE_END = re.compile(
    r"[,;:，；：。！？!?—]|\.(?:\s|$)| (?=(?:and|but|because|so) (?:I|we|it)\b)"
)
_DEPENDENT_CLAUSE = re.compile(
    r"(?:and|but|so|then|because|while|if|which|he|she|they|it|that)\b"
    r"|[他她它这那但可就却还也]|后来|然后|所以|因为|如果",
    re.IGNORECASE,
)
_ONLY_A_TIME = re.compile(
    r".*(?:[年月天岁时前]|时候|过去)|(?:[\w-]+ ){0,3}(?:years?|days?|ago|back)"
)


def title(fragments: Sequence[str]) -> str:
    """The clause that best combines the story's recurring terms with an early position."""
    openings = _openings(fragments)
    weight = _centrality(openings)
    scores: dict[str, float] = {}
    for place, sentence in enumerate(_sentences(openings)):
        clauses = (clause.strip(" \"“”'‘’") for clause in _CLAUSE_END.split(sentence))
        for within, clause in enumerate(filter(None, clauses)):
            early = 1.5 / (1 + 2 * place) - 0.15 * within
            flaws = bool(_DEPENDENT_CLAUSE.match(clause)) + bool(_ONLY_A_TIME.fullmatch(clause))
            scores.setdefault(clause, weight(clause) + early - (flaws + _length_penalty(clause)))
    best = max(scores, key=lambda clause: scores[clause], default=one_line("".join(fragments)))
    short = truncated(best, _TITLE_TOKENS.stop)
    return short[:1].upper() + short[1:]


def summary(fragments: Sequence[str]) -> str:
    """The first sentence, the latest fragment's most central one, and other central ones."""
    openings = _openings(fragments)
    every, weight = _sentences(openings), _centrality(openings)
    if not every:  # Markdown reads "1984." as an empty list.
        return opening(one_line(" ".join(fragments)), _SUMMARY_TOKENS)
    latest = sorted(_sentences(openings[1:][-1:]), key=weight, reverse=True)[:1]
    chosen, budget, most = list[str](), _SUMMARY_TOKENS, min(len(fragments), _SUMMARY_SENTENCES)
    for sentence in dict.fromkeys([every[0], *latest, *sorted(every, key=weight, reverse=True)]):
        if estimate_tokens(sentence) <= budget and len(chosen) < most:
            chosen.append(sentence)
            budget -= estimate_tokens(sentence)
    gap = "" if count_han(every[0]) else " "
    return gap.join(sorted(chosen, key=every.index)) or opening(every[0], budget) + "…"


def _openings(fragments: Sequence[str]) -> list[str]:
    """The opening prose of each fragment, or its plain text if it has no paragraphs."""
    return [prose(text[:_OPENING]) or without_markup(text[:_OPENING]) for text in fragments]


def _sentences(fragments: Sequence[str]) -> list[str]:
    return [" ".join(one.split()) for text in fragments for one in sentences(text)]


def _centrality(fragments: Sequence[str]) -> Callable[[str], float]:
    counts = Counter(term for text in fragments for term in content_terms(text))

    def weight(words: str) -> float:
        terms = content_terms(words)
        shared = sum(counts[term] - 1 for term in terms) / max(len(fragments) - 1, 1)
        return float(shared / (len(terms) + 2) ** 0.5)

    return weight


def _length_penalty(clause: str) -> float:
    tokens = estimate_tokens(clause)
    too_short, too_long = _TITLE_TOKENS.start - tokens, tokens - _TITLE_TOKENS.stop
    return max(0.4 * too_short, min(0.1 * too_long, 0.4), 0)
