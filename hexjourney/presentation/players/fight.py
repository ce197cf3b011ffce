"""A fight as the players see it: no hidden fighter, cover names, and the foes' health only in words."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from hexjourney.combat.board import Board
from hexjourney.combat.fight import Fight, roster
from hexjourney.combat.hiding import public_names
from hexjourney.combat.systems import system_named
from hexjourney.combat.view import FighterCard, FighterToken, OrderBar, OrderSlot, Shape, TurnOrder, told_apart
from hexjourney.core.campaign import Campaign
from hexjourney.presentation.map_scene import image_of
from hexjourney.presentation.scene import Image


class Fighter(NamedTuple):
    """A fighter as the players see them. `health` is what is left and the most, for the party's side alone."""

    token: FighterToken
    health: tuple[int, int] | None = None


@dataclass(frozen=True)
class SeenFight:
    """A fight as the players see it. Ids are made afresh, so that they show no gap where a hidden fighter stands."""

    fighters: tuple[Fighter, ...]
    order: TurnOrder
    acting: str
    board: Board
    picture: Image | None


def seen_fight(campaign: Campaign, fight: Fight) -> SeenFight:
    view = system_named(fight.system).view(campaign, fight)
    cards = [card for card in view.cards if not card.token.hidden]
    ids = {card.token.id: str(number) for number, card in enumerate(cards)}
    order = _order(view.order, ids)
    acting = ids.get(view.acting) or next((slot.who for slot in order.slots if slot.state == "acting"), "")
    board = view.board
    names = public_names(roster(campaign, fight))
    fighters = [_fighter(card, ids[card.token.id], names[card.token.id]) for card in cards]
    tokens = told_apart([fighter.token for fighter in fighters])
    return SeenFight(
        tuple(fighter._replace(token=token) for fighter, token in zip(fighters, tokens, strict=True)),
        order,
        acting,
        Board(on=board.on, gap=board.gap, columns=board.columns, rows=board.rows, blocked=board.blocked),
        image_of(campaign, board.picture),
    )


def _fighter(card: FighterCard, id: str, name: str) -> Fighter:
    it = card.token
    token = FighterToken(id, name, it.side, it.state, it.health, it.hex, it.facing)
    if it.side != "party":
        return Fighter(token)
    gauge = next((gauge for gauge in card.gauges[:1] if gauge.bar), None)
    return Fighter(token, (gauge.value, gauge.high) if gauge else None)


def _order(order: TurnOrder, ids: dict[str, str]) -> TurnOrder:
    seen = (slot for slot in order.slots if slot.who in ids)
    slots = [OrderSlot(ids[slot.who], slot.at, slot.state, slot.note, surprised=slot.surprised) for slot in seen]
    time = order.time
    now = order.now
    unseen = next((slot for slot in order.slots if slot.state == "acting" and slot.who not in ids), None)
    if unseen and slots:
        place, stand_in = _stand_in(slots, unseen, order.shape)
        if slots[place].state != "done" and order.shape != "rounds" and None not in (unseen.at, stand_in.at):
            now = stand_in.at or 0
            time = replace(time, number=now) if time.count is None else replace(time, count=now)
        slots[place] = stand_in
    # Who is due and who comes later depends on whose turn it truly is.
    slots = [
        OrderSlot(it.who, it.at, "later", it.note) if it.state == "due" and order.shape == "scale" else it
        for it in slots
    ]
    # A label, like a condition, can be the GM's own words.
    stretches = (
        OrderBar(ids[it.who], "busy", it.start, it.end, it.ongoing)
        for it in order.stretches
        if it.ongoing and it.who in ids
    )
    return TurnOrder(order.shape, time, now, tuple(slots), tuple(stretches), bands=order.bands)


def _stand_in(slots: list[OrderSlot], unseen: OrderSlot, shape: Shape) -> tuple[int, OrderSlot]:
    """Who seems to act while a hidden foe does, since a turn that is nobody's would give it away.

    It is the next fighter. With none left, or where turns are handed over, the last one seems not to have finished.
    """
    gone = [n for n, it in enumerate(slots) if it.state == "done" and not it.surprised]
    coming = [n for n, it in enumerate(slots) if it.state != "done" and (it.at is None) == (unseen.at is None)]
    handed_over = shape == "hand-over"
    if coming and not (handed_over and gone):
        place = coming[0]
    elif gone:
        place = gone[-1]
    else:
        place = len(slots) - 1
    note = slots[place].note
    if handed_over:
        note = "picks who is next" if gone else "Minor and Major"
    return place, replace(slots[place], state="acting", note=note)
