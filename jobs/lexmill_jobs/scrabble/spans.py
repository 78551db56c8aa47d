"""The spans over which a rack could lay a word, each with the most that a move there could be worth.

An anchor is an empty square beside a tile. A span covers an anchor, and has no tile just outside its ends.
"""

import numpy as np

from lexmill.games.scrabble.rules.board import SIZE
from lexmill.limits import RACK_TILES
from lexmill_jobs.native.arrays import Int64Array, Record, record_type
from lexmill_jobs.native.bits import mask_of, without_lowest
from lexmill_jobs.native.compiling import helper, inlined
from lexmill_jobs.native.intrinsics import count_bits, lowest_bit
from lexmill_jobs.scrabble.board import CENTRE, ON_BOARD, Board, Lane, Span, crossed_places, places_of
from lexmill_jobs.scrabble.rack import Rack
from lexmill_jobs.scrabble.tiles import KEYS, NO_TILE, SPAN, SYMBOLS, Tiles, letter_of
from lexmill_jobs.scrabble.word_map import WordMap, in_order, may_hold, reach_bit, reach_of

MOST_SPANS = 2 * SIZE * SIZE * RACK_TILES
LEVELS, LOWEST_LEVEL = 256, -64
"""Spans are sorted by their ceilings in whole points. Those beyond either end share the level there."""
NO_SPAN = -1
IMPOSSIBLE = -(1 << 40)

# What a place adds to a span's ceiling is one number, so that a span's is a difference of two running sums.
PART_BITS = 20
PART_MASK = mask_of(PART_BITS)
CROSS_SHIFT, DOUBLES_SHIFT, TRIPLES_SHIFT = PART_BITS, 2 * PART_BITS, 2 * PART_BITS + 3
PREMIUMS = np.array([0, 0, 1 << DOUBLES_SHIFT, 1 << TRIPLES_SHIFT])
WORD_FACTORS = np.array([2 ** (count & 7) * 3 ** (count >> 3) for count in range(64)])
USUAL_FACTORS = 3

FOUND_SPAN = record_type(
    key=np.int64,  # of the tiles that it goes through
    bonus=np.int64,  # the part of its ceiling that does not come from the face values and the leave
    factor=np.int16,
    next=np.int16,  # on its level
    is_down=np.int8,
    line=np.int8,
    first=np.int8,
    last=np.int8,
    count=np.int8,  # of new tiles
)

Spans = Record
SPANS = record_type(
    count=np.int64,
    top_level=np.int64,
    heads=(np.int16, LEVELS),
    tops=(np.int64, (2, RACK_TILES + 1, USUAL_FACTORS + 1)),  # [goes through tiles, new tiles, word factor or 0]
    sums=(np.int64, SPAN),  # up to each place of the lane in hand, as is the next
    keys=(np.int64, SPAN),
    gaps=(np.int64, SPAN + 1),  # its empty places, from the border on
    has_reach=(np.int32, (2, SPAN)),  # [is_down, line]: a bit for the first place of each word whose reach is known
    reaches=(np.int64, (2, SPAN, SPAN)),
    found=(FOUND_SPAN, MOST_SPANS),
)


@inlined
def span_in(found: Record) -> Span:
    return Span(Lane(found.is_down + 0, found.line + 0), found.first + 0, found.last + 0)


@inlined
def level_of(ceiling: int, unit: int) -> int:
    points = ceiling if unit == 1 else ceiling >> 10  # a little under, which keeps the order
    return min(max(points - LOWEST_LEVEL, 0), LEVELS - 1)


@helper
def find_tops(spans: Spans, rack: Rack, buckets: Int64Array) -> None:
    """The most that so many tiles can give by their faces and their leave; under 0, by their faces alone.

    Where they go through no tile, only those that may be a word count.
    """
    for count in range(1, rack.size + 1):
        words = 0
        for choice in range(rack.choice_counts[count]):
            used = rack.choices[count, choice] & 127
            words |= (may_hold(buckets, rack.keys[used]) | (count_bits(used & rack.blanks) > 1)) << choice
        for factor in range(USUAL_FACTORS + 1):
            alone = through = IMPOSSIBLE
            for choice in range(rack.choice_counts[count]):
                face = rack.choice_faces[count, choice]
                top = rack.choice_ceilings[count, choice] + factor * face if factor else face
                alone = max(alone, top if (words >> choice) & 1 else IMPOSSIBLE)
                through = max(through, top)
            spans.tops[0, count, factor] = alone
            spans.tops[1, count, factor] = through


@helper
def find_spans(spans: Spans, board: Board, tiles: Tiles, rack: Rack, fewest_tiles: int) -> None:
    spans.count = spans.top_level = 0
    for level in range(LEVELS):
        spans.heads[level] = NO_SPAN
    is_empty = True
    for line in range(1, SIZE + 1):
        is_empty &= board.occupied[0, line] == 0
    for is_down in range(2):
        for line in range(1, SIZE + 1):
            lane = Lane(is_down, line)
            spans.has_reach[is_down, line] = 0
            taken = board.occupied[is_down, line]
            anchors = (crossed_places(board, lane) | (taken << 1) | (taken >> 1)) & ~taken & ON_BOARD
            if is_empty and line == CENTRE and not is_down:
                anchors = 1 << CENTRE
            if anchors:
                blocked = sum_lane(spans, board, tiles, rack, lane)
                add_spans(spans, board, tiles, rack, lane, (anchors, blocked, fewest_tiles))


@inlined
def best_value(rack: Rack, allowed: int) -> int:
    value = 0
    for slot in range(RACK_TILES):
        value = max(value, rack.slot_values[slot] * ((allowed >> rack.codes[slot]) & 1))
    return value


@inlined
def sum_lane(spans: Spans, board: Board, tiles: Tiles, rack: Rack, lane: Lane) -> int:
    """Return the empty places that no tile of the rack can fill."""
    is_down, line = lane
    highest = best_value(rack, -1)
    for place in range(1, SIZE + 1):
        symbol = board.squares[is_down, line, place]
        extra = (tiles.letter_factors[is_down, line, place] - 1) * highest
        extra += PREMIUMS[tiles.word_factors[is_down, line, place] & 3]
        spans.sums[place] = extra * (symbol == NO_TILE) + tiles.values[symbol & (SYMBOLS - 1)]
        spans.keys[place] = spans.keys[place - 1] + KEYS[letter_of(symbol)]
    crossed = crossed_places(board, lane)
    blocked = 0
    while crossed:
        place = lowest_bit(crossed)
        allowed = board.cross_checks[is_down, line, place]
        value = best_value(rack, allowed)
        letter_factor = tiles.letter_factors[is_down, line, place]
        cross = board.cross_points[is_down, line, place] + letter_factor * value
        spans.sums[place] += (cross * tiles.word_factors[is_down, line, place]) << CROSS_SHIFT
        spans.sums[place] -= (letter_factor - 1) * (highest - value)
        blocked |= ((allowed & rack.playable) == 0) << place
        crossed = without_lowest(crossed)
    for place in range(1, SIZE + 1):
        spans.sums[place] += spans.sums[place - 1]
    return blocked


@inlined
def add_spans(spans: Spans, board: Board, tiles: Tiles, rack: Rack, lane: Lane, marks: tuple[int, int, int]) -> None:
    """A span is a run of the lane's gaps, which are its empty places."""
    anchors, blocked, fewest_tiles = marks
    taken = board.occupied[lane.is_down, lane.line]
    # One tile that makes a word both ways is listed across.
    alone = crossed_places(board, lane) if lane.is_down else 0
    gap_count = anchor_gaps = blocked_gaps = lone_gaps = 0
    for place in range(SPAN):
        spans.gaps[gap_count] = place
        anchor_gaps |= ((anchors >> place) & 1) << gap_count
        blocked_gaps |= ((blocked >> place) & 1) << gap_count
        lone_gaps |= ((alone >> place) & 1) << gap_count
        gap_count += 1 - ((taken >> place) & 1)
    blocked_gaps |= 1 << (gap_count - 1)
    # The gaps from which the rack can reach an anchor.
    starts = reaching = anchor_gaps & ~blocked_gaps
    for _ in range(rack.size - 1):
        reaching = (reaching >> 1) & ~blocked_gaps & ~1
        starts |= reaching
    count = spans.count
    top_level = spans.top_level
    unit = rack.unit
    while starts:
        start = lowest_bit(starts)
        starts = without_lowest(starts)
        first = spans.gaps[start - 1] + 1
        is_lone = (spans.gaps[start + 1] == first + 1) | ((lone_gaps >> start) & 1)
        fewest = max(lowest_bit(anchor_gaps >> start) + 1, fewest_tiles, 1 + is_lone)
        for new in range(fewest, min(lowest_bit(blocked_gaps >> start), rack.size) + 1):
            last = (spans.gaps[(start + new) & 31] - 1) & 15
            parts = spans.sums[last] - spans.sums[(first - 1) & 15]
            factor = WORD_FACTORS[(parts >> DOUBLES_SHIFT) & 63]
            points = factor * (parts & PART_MASK) + ((parts >> CROSS_SHIFT) & PART_MASK)
            bonus = (points + tiles.bingo_bonus * (new == RACK_TILES)) * unit
            tops = spans.tops[1 * (last - first >= new), new & 7]
            top = tops[min(factor, USUAL_FACTORS) & 3] + max(factor - USUAL_FACTORS, 0) * tops[0]
            level = level_of(bonus + top, unit)
            found = spans.found[np.uint64(count)]
            found.key = spans.keys[last] - spans.keys[(first - 1) & 15]
            found.bonus = bonus
            found.factor = factor
            found.is_down = lane.is_down
            found.line = lane.line
            found.first = first
            found.last = last
            found.count = new
            # Written for every span and kept only for a possible one, which is cheaper than a branch.
            is_possible = top > IMPOSSIBLE
            found.next = head = spans.heads[level]
            spans.heads[level] = head + is_possible * (count - head)
            top_level = max(top_level, level)
            count += is_possible
    spans.count = count
    spans.top_level = top_level


@inlined
def is_within_reach(spans: Spans, board: Board, words: WordMap, span: Span) -> bool:
    """Whether each word that a span goes through may stand in that part of so long a word."""
    (is_down, line), first, last = span
    taken = board.occupied[is_down, line] & places_of(span)
    starts = taken & (taken >> 1) & ~(taken << 1)
    while starts:
        start = lowest_bit(starts)
        stop = start + lowest_bit(~taken >> start)
        if not (spans.has_reach[is_down, line] >> start) & 1:
            key = spelt = 0
            for place in range(start, stop):
                key += KEYS[letter_of(board.squares[is_down, line, place])]
                spelt = in_order(spelt, letter_of(board.squares[is_down, line, place]))
            spans.reaches[is_down, line, start] = reach_of(words, key, spelt)
            spans.has_reach[is_down, line] |= 1 << start
        if not (spans.reaches[is_down, line, start] >> reach_bit(start - first, last + 1 - stop)) & 1:
            return False
        starts = without_lowest(starts)
    return True
