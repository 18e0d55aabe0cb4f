"""Hash tables for kernels. Keys are told apart by their 64-bit hashes alone."""

from typing import Any

MIXER = 0x5851F42D4C957F2D
KEY_SEED, STEM_SEED, WEIGHT_SEED = 0x243F6A8885A308D3, 0x13198A2E03707344, 0x452821E638D01377


def mixed(digest: int, number: int) -> int:
    product = (digest ^ number) * MIXER
    return product ^ (product >> 29 & 0x7FFFFFFFF)


def free_or_own_slot(slots: Any, count: int, digest: int) -> int:
    """Find a hash's place among `count` slots, a power of two. Each has a hash and a value, 0 if it is free."""
    slot = 2 * (digest >> 8 & count - 1)
    while slots[slot + 1] and slots[slot] != digest:
        slot = slot + 2 & 2 * count - 1
    return slot
