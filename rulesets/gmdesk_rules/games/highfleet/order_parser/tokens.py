"""The tokenizer: words (classified by words.toml), numbers, times, quotations and names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import rtoml

from gmdesk_rules.engine.name_index import compute_phonetic_key
from gmdesk_rules.engine.orders.sentences import QUOTATION
from gmdesk_rules.engine.state.models import parse_number

_DIACRITIC_FOLDING = str.maketrans("ёąćęłńóśźż’", "еacelnoszz'")
_POLISH_DIGRAPHS = (("sz", "sh"), ("ch-", "h-"), ("cz", "ch"))
_CASE_ENDING_PATTERN = "(|[aeiou]|[aeiou][mhv]|ami|oi|ovi|iem|ie|s|'s|ia|iu)"
_MAX_NAME_WORD_COUNT = 3
_TYPO_TOLERANT_KINDS = {
    "refuel",
    "repair",
    "land",
    "wait",
    "assault",
    "split",
    "burner",
    "radar",
    "hex",
    "doubt",
    "not",
    "cancel",
}
_TYPO_TOLERANT_LENGTHS = range(5, 15)
# In Polish these words join clauses.
_ENGLISH_WORD_KINDS = {"I": "we", "a": "filler", "A": "filler"}

UNKNOWN_WORD_KINDS = frozenset({"unknown", "past"})
"""The token kinds of words that are in no list. `past` is a guess from the ending, which also fits names: Kestrel."""


class OrderToken(NamedTuple):
    """`value` is a number, an entity's id, or a quotation's text. An unlisted word has the kind `unknown`."""

    kind: str
    start: int
    end: int
    value: Fraction | str = ""

    @property
    def number(self) -> Fraction:
        return self.value if isinstance(self.value, Fraction) else Fraction(0)


class NameVocabulary:
    """The names that a side may use, by token kind and id. They match in any alphabet and with any case ending."""

    def __init__(self, names: Sequence[tuple[str, Mapping[str, str]]]) -> None:
        self._stems: dict[str, tuple[str, str]] = {}
        for kind, names_by_id in reversed(names):
            self._stems |= {
                re.sub("(?<=...)[aeiou]$", "", _compute_name_key(name)): (kind, id) for id, name in names_by_id.items()
            }

    def find_name(self, words: str) -> tuple[str, str] | None:
        phonetic_key = _compute_name_key(words)
        stem_lengths = (
            length
            for length in range(len(phonetic_key), max(len(phonetic_key) - 4, 1), -1)
            if phonetic_key[:length] in self._stems
        )
        return next(
            (
                self._stems[phonetic_key[:length]]
                for length in stem_lengths
                if re.fullmatch(_CASE_ENDING_PATTERN, phonetic_key[length:])
            ),
            None,
        )


def tokenize_sentence(sentence: str, vocabulary: NameVocabulary) -> list[OrderToken]:
    tokens = _merge_names(sentence, list(_scan_sentence(sentence)), vocabulary)
    return list(_merge_numerals(tokens))


@lru_cache(maxsize=5000)
def _scan_sentence(sentence: str) -> tuple[OrderToken, ...]:
    # Lowered by character, so that each offset in `text` equals the offset in `sentence`.
    text = "".join(letter.lower()[0] for letter in sentence).translate(_DIACRITIC_FOLDING)
    return tuple(_create_token(match, sentence) for match in _compile_lexer().finditer(text))


def _create_token(match: re.Match[str], sentence: str) -> OrderToken:
    kind, (start, end) = match.lastgroup or "", match.span()
    match kind:
        case "quotation":
            return OrderToken(kind, start, end, sentence[start + 1 : end - 1])
        case "time":
            hours, minutes = re.split("[:.]", match[0])
            return OrderToken(kind, start, end, Fraction(60 * int(hours) + int(minutes)))
        case "ordinal":
            return OrderToken(kind, start, end, Fraction(re.sub(r"\D", "", match[0])))
        case "number":
            number = parse_number(match[0])
            return OrderToken(kind if number is not None else "code", start, end, number or Fraction(0))
        case "word":
            word_kind, value = _classify_word(match[0])
            english = _ENGLISH_WORD_KINDS.get(sentence[start:end])
            return OrderToken(english if english and _is_english(sentence) else word_kind, start, end, value)
    return OrderToken(kind.removeprefix("phrase_"), start, end)


@lru_cache(maxsize=1)
def _is_english(sentence: str) -> bool:
    return bool(re.search(r"(?i)\b(the|and|then|at|in|for|of|with|we|will)\b|\bI\b.*\bto\b", sentence))


@lru_cache(maxsize=20_000)
def _classify_word(word: str) -> tuple[str, Fraction | str]:
    """Return the token kind and value of `word`. A long word also matches with two adjacent letters transposed."""
    kind, value = _look_up_word(word)
    if kind == "unknown" and len(word) in _TYPO_TOLERANT_LENGTHS:
        swaps = (word[:index] + word[index + 1] + word[index] + word[index + 2 :] for index in range(1, len(word) - 1))
        kind = next(
            (swapped_kind for swap in swaps if (swapped_kind := _look_up_word(swap)[0]) in _TYPO_TOLERANT_KINDS), kind
        )
    return kind, value


def _look_up_word(word: str) -> tuple[str, Fraction | str]:
    return next(
        ((kind, value) for pattern, kind, value in _compile_word_patterns() if pattern.fullmatch(word)), ("unknown", "")
    )


def _merge_names(sentence: str, tokens: list[OrderToken], vocabulary: NameVocabulary) -> Iterator[OrderToken]:
    """Merge the tokens that form a name. A listed word starts a name only if it is capitalized."""
    index = 0
    while index < len(tokens):
        first = token = tokens[index]
        is_capitalized = sentence[first.start].isupper()
        if first.kind in ("unknown", "past", "code") or (is_capitalized and first.kind in ("stranger", "filler")):
            for last in reversed(tokens[index : index + _MAX_NAME_WORD_COUNT]):
                if name := vocabulary.find_name(sentence[first.start : last.end]):
                    token = OrderToken(name[0], first.start, last.end, name[1])
                    break
        elif first.kind == "quotation" and (name := vocabulary.find_name(str(first.value))):
            token = first._replace(kind=name[0], value=name[1])
        yield token
        index += sum(other.end <= token.end for other in tokens[index : index + _MAX_NAME_WORD_COUNT])


def _merge_numerals(tokens: Iterator[OrderToken]) -> Iterator[OrderToken]:
    """Merge number words into one token: six hundred, двести пятьдесят."""
    pending: OrderToken | None = None
    for token in tokens:
        if pending and token.kind == "numeral" and token.number in (100, 1000) and pending.number < 20:
            pending = pending._replace(end=token.end, value=pending.number * token.number)
        elif (
            pending
            and token.kind == "numeral"
            and pending.number >= 20
            and len(str(token.number)) < len(str(pending.number))
        ):
            pending = pending._replace(end=token.end, value=pending.number + token.number)
        else:
            yield from [pending._replace(kind="number")] if pending else ()
            pending = token if token.kind == "numeral" else None
            yield from () if pending else [token]
    yield from [pending._replace(kind="number")] if pending else ()


def is_other_verb(word: str, group: Literal["listed", "inflected"]) -> bool:
    """Return whether `word` matches `group` of the `other_verbs` table in words.toml."""
    return bool(_compile_other_verbs(group).fullmatch(word.lower().translate(_DIACRITIC_FOLDING)))


@cache
def _compile_other_verbs(group: str) -> re.Pattern[str]:
    return re.compile(_build_alternation(_load_lexicon()["other_verbs"][group]))


@lru_cache(maxsize=20_000)
def _compute_name_key(words: str) -> str:
    words = words.lower()
    for polish, english in _POLISH_DIGRAPHS:
        words = words.replace(polish, english)
    return compute_phonetic_key(re.sub(r"(?<=[^\W\d])(?=\d)", "-", words))


@cache
def _load_lexicon() -> dict[str, dict[str, str]]:
    return rtoml.loads((Path(__file__).parent / "words.toml").read_text("utf-8"))


def _build_alternation(patterns: str) -> str:
    return "|".join(re.sub(r"\((?!\?)", "(?:", pattern).replace("_", r"\s+") for pattern in patterns.split())


@cache
def _compile_lexer() -> re.Pattern[str]:
    phrases = "|".join(
        rf"(?P<phrase_{kind}>{_build_alternation(patterns)})" for kind, patterns in _load_lexicon()["phrases"].items()
    )
    return re.compile(
        rf"""(?P<quotation>{QUOTATION})|\b(?:{phrases})\b"""
        r"|(?P<time>\b[0-3]?[0-9][:.][0-5][0-9]\b)"
        r"|(?P<ordinal>\b[0-9]{1,2}(?:-?(?:о?м|о?го|st|nd|rd|th)\b|\.(?= he[kx])))"
        r"|(?P<number>[0-9]{1,3}(?: [0-9]{3})+\b|[0-9]+(?:[.,][0-9]+(?= ?[^\W\d]))?)"
        r"|(?P<code>[^\W\d]+-?[0-9]+\w*)"
        r"|(?P<word>пол(?=часа)|[^\W\d]+(?:['-][^\W\d]+)*)"
        r"|(?P<then>;|→|-+>|=>)|(?P<colon>:)|(?P<question>\?)|(?P<comma>[,+()—–]|\s-\s)"
    )


@cache
def _compile_word_patterns() -> list[tuple[re.Pattern[str], str, Fraction | str]]:
    lexicon = _load_lexicon()
    kinds: list[tuple[str, str, Fraction | str]] = [
        *((patterns, "numeral", Fraction(value)) for value, patterns in lexicon["numbers"].items()),
        *((patterns, "ordinal", Fraction(value)) for value, patterns in lexicon["ordinals"].items()),
        *((patterns, kind, "") for kind, patterns in lexicon["words"].items()),
    ]
    return [(re.compile(_build_alternation(patterns)), kind, value) for patterns, kind, value in kinds]
