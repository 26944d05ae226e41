import pytest

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.orders.quotes import UNKNOWN_END
from gmdesk_rules.engine.orders.sentences import split_sentences


def split_post(post):
    return [text if excuse is None else f"{excuse}: {text}" for text, excuse in split_sentences(post)]


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        (
            "[b]Заявка:[/b] 1) заправка 2) форсаж, 2 на 4 ч. 3) садимся",
            ["Заявка:", "заправка", "форсаж, 2 на 4 ч.", "садимся"],
        ),
        ("Wait 2 h. then fly. Land!", ["Wait 2 h. then fly.", "Land!"]),
        ("Radio: «Kish is ours. Come.» Then land.\r\nDone", ["Radio: «Kish is ours. Come.»", "Then land.", "Done"]),
        ("Fly [s]3[/s] 4 at 2", ["Fly 4 at 2", "struck out: 3"]),
        ("~~Land.~~ F̶l̶y̶", ["struck out: Land.", "struck out: F̶l̶y̶"]),
        ('[quote="GM"]a [quote]b[/quote] c[/quote]Land', ["Land", "quoted: a b c"]),
        ("> 3 at 2\nLand", ["Land", "quoted: 3 at 2"]),
        ("Land. [QUOTE]3 at 2, never closed", ["Land.", "quoted: 3 at 2, never closed"]),
        ("[list][*]Land[*]Wait [cargo][/list]", ["Land", "Wait [cargo]"]),
        ("", []),
    ],
)
def test_a_post_falls_into_sentences(post, expected):
    assert split_post(post) == expected


def test_a_post_has_a_limit():
    with pytest.raises(InputError, match="at most 150000"):
        split_sentences("x" * 150_001)


def get_own_sentences(post):
    return [text for text, excuse in split_sentences(post) if excuse is None]


@pytest.mark.parametrize(
    "excluded",
    [
        "<blockquote>3 at 2</blockquote>",
        '<BLOCKQUOTE class="x"><p>3 at 2</p><blockquote>a</blockquote>3 at 2</BLOCKQUOTE>',
        "<s>3 at 2</s>",
        "<del>3 at 2</del>",
        "<strike>3 at 2</strike>",
        "<!-- 3 at 2\n3 at 2 -->",
        "/* 3 at 2 */",
        "; 3 at 2",
        "// 3 at 2",
        "# 3 at 2",
        "[ ] 3 at 2",
        "- [ ] 3 at 2",
        "☐ 3 at 2",
        "((3 at 2))",
        "~3 at 2~",
        "~~3 at 2\n3 at 2~~",
        "\ufeff> 3 at 2",
        "\u200b\u00a0\u200e> 3 at 2",
        "\u3164> 3 at 2",
        "&gt; 3 at 2",
        "[b]> 3 at 2[/b]",
        "1. > 3 at 2",
        "Borz> 3 at 2",
        '[quote:1a2b3c="Borz"]3 at 2[/quote:1a2b3c]',
        f"[quote={'x' * 400}]3 at 2[/quote]",
    ],
)
def test_delimited_passage_is_excluded_and_surrounding_text_is_kept(excluded):
    assert get_own_sentences(f"Land\n{excluded}\nRefuel") == ["Land", "Refuel"]


@pytest.mark.parametrize(
    "header",
    [
        "Nick wrote:",
        "[b]Nick wrote:[/b] ↑Mon Jan 04, 2027 9:15 pm",
        "Nick said:",
        "On 4 Jan 2027, at 21:15, Nick <nick@example.org> wrote:",
        "Quote:",
        "Quote from: Nick on January 04, 2027",
        "Originally Posted by Nick",
        "Цитата:",
        "Цитата(Ник @ 4.1.2027)",
        "Ник написал(а):",
        "Ник писал(а):",
        "Ник сказал(а): ↑",
        "Сообщение от Ник",
        "Nick napisał(a):",
        "Nick pisze:",
        "Cytat:",
        "-----Original Message-----",
        "-------- Исходное сообщение --------",
        "----- Wiadomość oryginalna -----",
        "From: Nick\nSent: Monday",
    ],
)
def test_text_after_an_undelimited_quote_is_unsure(header):
    found = split_post(f"Land\n{header}\nOrders:\n3 at 2\n\nRefuel")
    assert found[0] == "Land"
    assert found[-2:] == [f"{UNKNOWN_END}: 3 at 2", f"{UNKNOWN_END}: Refuel"]


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("Nick wrote: 3 at 2", []),
        ("Nick wrote:\n\n> 3 at 2\n\nLand", ["Nick wrote:", "Land"]),
        ("[quote]Nick wrote: 3 at 2[/quote]Land", ["Land"]),
        ("3 at 2[/quote]\nLand", ["Land"]),
        ("Land\n>>> 3 at 2\n4 at 6", ["Land"]),
        ('Land<div class="quote">3 at 2</div>', ["Land"]),
        ("Land // 3 at 2", ["Land"]),
        ("Land\u2028> 3 at 2", ["Land"]),
        ("- [x] Land", ["Land"]),
        ("<p><b>Land</b><br>Refuel</p>", ["Land", "Refuel"]),
        ("Do n\u00adot land", ["Do not land"]),
        ("See https://example.org/map; land", ["See https://example.org/map; land"]),
        ("He wrote a letter. Land", ["He wrote a letter.", "Land"]),
    ],
)
def test_quote_boundaries(post, expected):
    assert get_own_sentences(post) == expected


@pytest.mark.parametrize(
    "header",
    [
        "Борз, 12.05.2020 14:00",
        "[b]Борз[/b], [12.05.2020 14:00]",
        "Борз (12 мая 2020 г. в 14:00):",
        "Borz » Tue May 12, 2020 2:00 pm",
        "Borz — Today at 14:00",
        "Borz, 2020-05-12",
        "[12.05.2020, 14:00:05] Borz:",
        "12/05/20, 14:00 - Borz:",
    ],
)
def test_text_under_an_author_and_date_header_is_excluded(header):
    assert get_own_sentences(f"Land.\n{header}\n3 at 2") == ["Land."]


@pytest.mark.parametrize("title", ["цитата Борза", '"Quote from Borz"', "Borz napisał", "Борз, 12.05.2020 14:00"])
def test_spoiler_titled_as_a_quote_is_excluded(title):
    assert get_own_sentences(f"[spoiler={title}][spoiler]Wait[/spoiler]3 at 2[/spoiler]Land") == ["Land"]


def test_ordinary_spoiler_and_time_of_day_are_kept():
    assert get_own_sentences("[spoiler=Заявка]Wait until 14:00\nLand[/spoiler]") == ["Wait until 14:00", "Land"]
