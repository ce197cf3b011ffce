"""The steps that lead to each format, in order."""

from hexjourney.migrations import (
    digit_dice,
    journey_party,
    land_numbers,
    line_ids,
    line_keys,
    minutes,
    one_health,
    pictures_by_hash,
    private_words,
    prompt_keys,
    rulebook_sheets,
    skipped_obstacles,
    unseen_foes,
)
from hexjourney.migrations.step import Migration

STEPS: dict[int, list[Migration]] = {
    2: [
        pictures_by_hash,
        digit_dice,
        minutes,
        unseen_foes,
        skipped_obstacles,
        line_ids,
        private_words,
        rulebook_sheets,
        line_keys,
        prompt_keys,
        land_numbers,
        journey_party,
        one_health,
    ],
}


def steps_from(version: int) -> list[Migration]:
    return [step for target, steps in STEPS.items() if target > version for step in steps]
