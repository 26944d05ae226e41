"""The Radio pane: radiograms with their intercepts, ciphers, and the sides' sensor tracks."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.details import create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Gauge, Line, Part, Span, TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import Column, Detail, EditableCell, Item, Listing, Shortcut
from gmdesk_rules.games.highfleet.messages.radio import describe_band, describe_signal, get_cipher_name
from gmdesk_rules.games.highfleet.queries.knowledge import list_heard_intercepts
from gmdesk_rules.games.highfleet.queries.radio import find_cipher_holders, get_intercepted_text, is_readable
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.radio import CIPHER_FRAGMENT_COUNT, Cipher, Intercept, Radiogram, ReceptionState
from gmdesk_rules.games.highfleet.views import tracks
from gmdesk_rules.games.highfleet.views.layout import RUN_UNTIL_SHORTCUT

_SHORTCUTS = (
    Shortcut("s", "send", say("send")),
    Shortcut("f", "fragment", say("fragment")),
    Shortcut("i", "tune", say("set cipher")),
    RUN_UNTIL_SHORTCUT,
)
_RADIOGRAM_COLUMNS = (
    Column(say("Radiogram")),
    Column(say("Sent"), 8),
    Column(say("MHz"), 3, right=True),
    Column(say("Cipher"), 9, spare=1),
)
_CIPHER_COLUMNS = (Column(say("Cipher")), Column(say("Fragments"), 9, right=True))


def build_radio_listings(world: World) -> list[Listing[Any]]:
    def build_radiogram_row(radiogram: Radiogram) -> list[Line]:
        sender: list[Part] = [
            create_dim_span(f"{radiogram.id} "),
            Span(radiogram.sender, get_side_style(world, radiogram.side)),
        ]
        return [
            sender,
            describe_time(radiogram.sent),
            radiogram.frequency,
            create_dim_span(get_cipher_name(world, radiogram.cipher)),
        ]

    def build_cipher_row(cipher: Cipher) -> list[Line]:
        return [cipher.name, sum(cipher.fragments.values()) or create_dim_span("–")]

    newest_first = world[Radiogram].ids[::-1]
    return [
        Listing(
            Radiogram,
            _RADIOGRAM_COLUMNS,
            build_radiogram_row,
            partial(_build_radiogram_detail, world),
            _SHORTCUTS,
            ids=newest_first,
        ),
        Listing(Cipher, _CIPHER_COLUMNS, build_cipher_row, partial(_build_cipher_detail, world), _SHORTCUTS),
        *tracks.build_track_listings(world, None),
    ]


def build_known_radio_listings(world: World, side: Side) -> list[Listing[Any]]:
    def build_row(intercept: Intercept) -> list[Line]:
        return [intercept.listener, describe_time(intercept.taken), world[Radiogram][intercept.radiogram].frequency]

    def build_detail(intercept: Intercept) -> Detail:
        signal = describe_signal(world[Radiogram][intercept.radiogram].frequency, intercept.bearing)
        return Detail(
            describe_time(intercept.taken),
            [create_dim_span(signal), Span(get_intercepted_text(world, intercept), TextStyle.STRONG)],
        )

    columns = Column(say("Intercept")), Column(say("Time"), 8), Column(say("MHz"), 3, right=True)
    newest_first = [intercept.id for intercept in reversed(list_heard_intercepts(world, side.id))]
    return [
        Listing(Intercept, columns, build_row, build_detail, ids=newest_first),
        *tracks.build_track_listings(world, side),
    ]


def _build_radiogram_detail(world: World, radiogram: Radiogram) -> Detail:
    cipher = world[Cipher].get(radiogram.cipher)
    sent = say(
        "From {hex} · {frequency} MHz · {cipher}",
        hex=str(radiogram.origin),
        frequency=radiogram.frequency,
        cipher=get_cipher_name(world, radiogram.cipher),
    )
    lines: list[Line | Item] = [create_dim_span(sent), Span(radiogram.text, TextStyle.STRONG)]
    for intercept in world[Intercept].where(radiogram=radiogram.id):
        lines += ["", *_build_intercept_lines(world, intercept, cipher)]
    title = say("{sender}, {time}", sender=radiogram.sender, time=describe_time(radiogram.sent))
    return Detail(title, lines)


def _build_intercept_lines(world: World, intercept: Intercept, cipher: Cipher | None) -> Iterator[Line | Item]:
    side = world[Side][intercept.side]
    listener: list[Part] = [
        create_dim_span(f"#{intercept.id} "),
        Span(intercept.listener, get_side_style(world, side.id)),
    ]
    if intercept.state is not ReceptionState.HEARD:
        time = intercept.taken if intercept.state is ReceptionState.TAKING else intercept.arrives
        yield [*listener, create_dim_span(say(" · {state}, {time}", state=intercept.state, time=describe_time(time)))]
        return
    bearing = say("same hex") if intercept.bearing is None else say("at {hour}", hour=intercept.bearing)
    yield [
        *listener,
        create_dim_span(say(" · {time} · {bearing}", time=describe_time(intercept.taken), bearing=bearing)),
    ]
    text = get_intercepted_text(world, intercept)
    yield Item(text, EditableCell("reword", {"intercept": intercept.id}, "text", text), subjects=[intercept, side])
    if intercept.wording:
        yield create_dim_span(say("in the master's words"))
    elif cipher and not intercept.tuned:
        yield _build_fragment_item(cipher, side, create_dim_span(say("fragments ")))
    elif not is_readable(world, intercept):
        yield create_dim_span(say("sent in clear, but a cipher was set"))


def _build_fragment_item(cipher: Cipher, side: Side, label: Span) -> Item:
    fragment_count = cipher.fragments.get(side.id, 0)
    line: list[Part] = [
        label,
        Gauge(fragment_count, CIPHER_FRAGMENT_COUNT, CIPHER_FRAGMENT_COUNT, TextStyle.PLAIN),
        create_dim_span(f" {fragment_count}/{CIPHER_FRAGMENT_COUNT}"),
    ]
    return Item(
        line, EditableCell("fragment", {"side": side.id, "cipher": cipher.id}, "held", fragment_count), subjects=[side]
    )


def _build_cipher_detail(world: World, cipher: Cipher) -> Detail:
    lines: list[Line | Item] = [create_heading(say("Fragments held"))]
    lines += [
        _build_fragment_item(cipher, side, Span(side.name, get_side_style(world, side.id), 16)) for side in world[Side]
    ]
    holder_names = sorted(map(world[Side].get_name, find_cipher_holders(world, cipher)))
    lines += ["", create_heading(say("Known to")), Span(holder_names or say("none")), "", create_heading(say("Set by"))]
    for fleet in world[Fleet]:
        if bands := [describe_band(band) for band, id in fleet.ciphers.items() if id == cipher.id]:
            lines.append([Span(fleet.name, get_side_style(world, fleet.side), 16), create_dim_span(bands)])
    return Detail(cipher.name, lines)
