"""The widget for each shape of turn order."""

from hexjourney.combat.view import Shape
from hexjourney.ui.tracker.order_widget import OrderWidget
from hexjourney.ui.tracker.round_orders import AdvantageRows, Countdown, HandOver
from hexjourney.ui.tracker.tick_scale import TickScale

ORDER_WIDGETS: dict[Shape, type[OrderWidget]] = {
    "scale": TickScale,
    "rounds": AdvantageRows,
    "hand-over": HandOver,
    "countdown": Countdown,
}
