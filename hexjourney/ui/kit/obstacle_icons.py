"""The icon of each kind of obstacle."""

KIND_ICONS = {
    "creature": "paw",
    "hazard": "alert",
    "composite": "image-filter-hdr",
    "discovery": "treasure-chest",
    "text": "script-text-outline",
}
