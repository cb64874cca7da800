"""The lessons' models."""

from typing import Any

from turnscope.practice.lessons.quote_desk import QUOTE_DESK
from turnscope.practice.lessons.room_booking import ROOM_BOOKING
from turnscope.practice.lessons.sevens import SEVENS
from turnscope.practice.lessons.shop_counter import SHOP_COUNTER
from turnscope.practice.lessons.shop_queue import SHOP_QUEUE
from turnscope.practice.lessons.stuck_parcel import STUCK_PARCEL
from turnscope.practice.lessons.twenty_steps import TWENTY_STEPS
from turnscope.practice.rules import PracticeModel

MODELS: dict[str, PracticeModel[Any]] = {
    "quote-desk": QUOTE_DESK,
    "room-booking": ROOM_BOOKING,
    "sevens": SEVENS,
    "shop-counter": SHOP_COUNTER,
    "shop-queue": SHOP_QUEUE,
    "stuck-parcel": STUCK_PARCEL,
    "twenty-steps": TWENTY_STEPS,
}
