"""The kind `ladder.generate`."""

from typing import NamedTuple

import msgspec
import numpy as np
from cachetools import LRUCache, cached

from lexmill.games.ladder.generate import GenerateLaddersJob
from lexmill.games.ladder.wording import steps_between
from lexmill.text.phrasing import counted, quote
from lexmill_jobs.answers import one_by_one, output_buffer, oversized, unsatisfiable
from lexmill_jobs.ladder.breadth_first import begin_search
from lexmill_jobs.ladder.crowding import too_crowded, unless_crowded
from lexmill_jobs.ladder.drawing import (
    NO_NODE,
    Rules,
    Words,
    draw_start,
    gather_starts,
    is_in_part,
    rule_out_central,
    walk_out,
    words_of,
)
from lexmill_jobs.ladder.every_shortest import count_ladders, mark_shortest, put_limbs
from lexmill_jobs.ladder.familiarity import OFFENSIVE, keep_cheapest, word_costs
from lexmill_jobs.ladder.graph import neighbor_graph, neighbor_index
from lexmill_jobs.ladder.matching import disjoint_pairs
from lexmill_jobs.ladder.questions import put_nodes
from lexmill_jobs.ladder.rivals import Players, players_of
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.lengths import words_by_length
from lexmill_jobs.lexicon.table import NO_WORD, look_up, number_of, word_table
from lexmill_jobs.native.arrays import Bytes, Flags, Int32Array, Int64Array
from lexmill_jobs.native.compiling import builder, helper, kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import put_text
from lexmill_jobs.native.randomness import RandomState, random_below, scramble, seeded, shuffle
from lexmill_jobs.native.texts import texts_of

FREE_WALKS, WALKS_A_PUZZLE, WALKS_A_UNIQUE_PUZZLE = 20, 20, 3
"""Random walks go on while one in so many gives a puzzle. Past that, gathering all of an end's starts is cheaper."""
TREE_SHARE = 4
MOST_MATCHED = 200_000
"""Fresh ends are chosen among at most this many puzzles. With so many, few words lack a partner."""


class Order(NamedTuple):
    """The puzzles that are wanted, and what those made so far have used up."""

    number: int
    is_reversed: bool  # the search goes out from the given start, which then stands for the end
    fresh_ends: bool
    is_used: Flags  # by node: it begins or ends a puzzle
    pairs: Int64Array  # a hash set, since a pair and its reverse are one puzzle


class ParWords(NamedTuple):
    """By node of the puzzles' lexicon."""

    nodes: Int32Array
    costs: Int64Array


@unless_crowded(lambda job: job.word_length)
@one_by_one
def solve(job: GenerateLaddersJob, lexicon: Lexicon) -> bytes:
    par = lexicon.finder.named(job.par_lexicon) if isinstance(job.par_lexicon, str) else lexicon
    if job.word_length in neighbor_index(par).crowded_lengths:
        raise too_crowded(par, job.word_length)
    rng = seeded(job.seed, f"{job.length} {job.start} {job.end} {job.least_and_most} {job.share}")
    fresh_ends = job.fresh_ends and job.start is None and job.end is None
    puzzles = draw_puzzles(job, lexicon, par, job.number, fresh_ends, rng)
    if fresh_ends and 0 < len(puzzles) < job.number:  # another choice of the first ones may leave room for more
        every = draw_puzzles(job, lexicon, par, MOST_MATCHED, False, rng)
        puzzles = max(puzzles, with_fresh_ends(every, lexicon), key=len)
    if len(puzzles) < job.number:
        raise unsatisfiable(explain_shortfall(job, lexicon, len(puzzles)))
    places = np.arange(len(puzzles), dtype=np.int32)
    shuffle(rng, places)  # or those with one end would stand together
    return b'{"puzzles":[%b]}' % b",".join(map(puzzles.__getitem__, places[: job.number].tolist()))


def draw_puzzles(
    job: GenerateLaddersJob, lexicon: Lexicon, par: Lexicon, number: int, fresh_ends: bool, rng: RandomState
) -> list[bytes]:
    """So many, or all that there are."""
    nodes, costs = par_words(lexicon, par)
    own, players = words_of(neighbor_graph(lexicon), costs), players_of(neighbor_graph(par), nodes)
    given = [node_named(word, lexicon, par) for word in (job.end, job.start) if word is not None]
    (least, most), (part, parts) = job.least_and_most, job.share or (1, 1)
    ends = np.array(
        given[:1] or possible_ends(lexicon, par, job.word_length, least), np.int32
    )  # the kernel shuffles it
    rules = Rules(least, most, job.unique, part - 1, parts, given[1] if len(given) == 2 else NO_NODE)
    is_used, pairs = np.zeros(len(costs), np.bool_), np.zeros(2 << number.bit_length(), np.int64)
    order = Order(number, job.end is None and job.start is not None, fresh_ends, is_used, pairs)
    out = output_buffer()
    written, farthest = write_puzzles(out, own, players, rules, order, ends, rng)
    if written > len(out):
        raise oversized()
    if farthest < least:
        raise unsatisfiable(explain_none(job, lexicon))
    return out[:written].tobytes().splitlines()


def with_fresh_ends(puzzles: list[bytes], lexicon: Lexicon) -> list[bytes]:
    """As many of them as can be."""
    ends = [made[end] for made in map(msgspec.json.decode, puzzles) for end in ("start", "end")]
    pairs = look_up(word_table(lexicon), texts_of(ends)).astype(np.int64).reshape(-1, 2)
    return [puzzles[place] for place in disjoint_pairs(pairs)]


def lexicons_key(lexicon: Lexicon, par: Lexicon, *numbers: int) -> tuple[object, ...]:
    return lexicon.key or lexicon.sha256, par.sha256, *numbers


@cached(LRUCache(4), key=lexicons_key)
def par_words(lexicon: Lexicon, par: Lexicon) -> ParWords:
    words = look_up(word_table(par), neighbor_graph(lexicon).texts)
    return ParWords(neighbor_graph(par).node_of[words], np.where(words == NO_WORD, OFFENSIVE, word_costs(lexicon)))


def node_named(word: str, lexicon: Lexicon, par: Lexicon) -> int:
    for words in (lexicon, par):
        if number_of(word_table(words), word) == NO_WORD:
            raise unsatisfiable(f"{quote(word)} is not in the lexicon {words.name}")
    return int(neighbor_graph(lexicon).node_of[number_of(word_table(lexicon), word)])


@cached(LRUCache(16), key=lexicons_key)
def possible_ends(lexicon: Lexicon, par: Lexicon, length: int, least_steps: int) -> Int32Array:
    graph, costs = neighbor_graph(lexicon), par_words(lexicon, par).costs
    nodes = graph.node_of[words_by_length(lexicon).of(length)]
    components = graph.component[nodes]
    sizes = graph.component_starts[components + 1] - graph.component_starts[components]
    ends: Int32Array = nodes[(sizes > np.int64(least_steps)) & (costs[nodes] < OFFENSIVE)]
    return ends


def explain_none(job: GenerateLaddersJob, lexicon: Lexicon) -> str:
    steps, where = steps_between(*job.least_and_most), f"in the lexicon {lexicon.name}"
    if given := job.end or job.start:
        return f"no word is {steps} from {quote(given)} {where}"
    return f"no two words of {counted(job.word_length, 'letter')} are {steps} apart {where}"


def explain_shortfall(job: GenerateLaddersJob, lexicon: Lexicon, made: int) -> str:
    demands = ["no offensive word"]
    demands += ["these two ends"] if job.start and job.end else []
    demands += ["a single shortest ladder"] if job.unique else []
    demands += [f"no shorter ladder in {job.par_lexicon}"] if job.par_lexicon else []
    demands += ["fresh ends"] if job.fresh_ends else []
    demands += [f"a place in part {job.share[0]} of {job.share[1]}"] if job.share else []
    possible = f"{counted(made, 'puzzle')} of {steps_between(*job.least_and_most)} in the lexicon {lexicon.name}"
    return f"{job.number:,} asked for, but only {possible} can have {' and '.join(demands)}"


@kernel
def write_puzzles(
    out: Bytes, own: Words, players: Players, rules: Rules, order: Order, ends: Int32Array, rng: RandomState
) -> tuple[int, int]:
    """Take puzzles from the ends in turn, so that they vary. Only a full search gives up.

    It writes a line for each, and returns where it ended and the farthest distance that it met.
    """
    made = at = farthest = 0
    walks_left = FREE_WALKS
    end_count = len(ends)
    while end_count and made < order.number and at <= len(out):
        quota = 1 if order.fresh_ends else -((made - order.number) // end_count)
        fruitful = 0
        for place in range(end_count):
            other = place + random_below(rng, end_count - place)
            end = int(ends[other])
            ends[other] = ends[place]
            if made == order.number or own.is_too_central[end] or order.is_used[end]:
                continue
            steps = rules.least_steps + random_below(rng, rules.most_steps - rules.least_steps + 1)
            is_walked = quota == 1 and walks_left > 0
            if is_walked:
                start = walk_out(own, players, rules, end, steps, rng)
                before = at
                at = at if start == NO_NODE else put_puzzle(out, at, own, players, rules, order, start, end, steps)
                taken = int(at > before)
                walks_left += taken * (WALKS_A_UNIQUE_PUZZLE if rules.unique else WALKS_A_PUZZLE) - 1
                steps = steps if taken else 0
            else:
                steps = gather_starts(own, players, rules, end)
                wanted = min(quota, order.number - made)
                at, taken = put_gathered(out, at, own, players, rules, order, end, steps, wanted, rng)
                if steps < rules.least_steps and (farthest < rules.least_steps or was_costly(own, end, steps)):
                    steps = rule_out_central(own, end, rules.least_steps)
            farthest = max(farthest, steps)
            made += taken
            if taken == quota or is_walked:
                ends[fruitful] = end
                fruitful += 1
        end_count = fruitful
    return at, farthest


@helper
def was_costly(own: Words, end: int, steps: int) -> bool:
    """Whether the latest gathering went through so much of its component that a spread would add little."""
    first, stop = own.graph.component_starts[own.graph.component[end] : own.graph.component[end] + 2]
    return bool(TREE_SHARE * own.stops[steps] > stop - first)


@builder
def put_gathered(
    out: Bytes,
    at: int,
    own: Words,
    players: Players,
    rules: Rules,
    order: Order,
    end: int,
    most_steps: int,
    wanted: int,
    rng: RandomState,
) -> tuple[int, int]:
    """Return where it ended, and how many it wrote. Each number of steps is as likely as another."""
    choices = most_steps - rules.least_steps + 1
    taken = failures = steps = 0
    while taken < wanted and failures < choices and at <= len(out):
        steps = rules.least_steps + (
            (steps - rules.least_steps + 1) % choices if failures else random_below(rng, choices)
        )
        before = at
        while at == before and own.firsts[steps] < own.stops[steps]:
            at = put_puzzle(out, at, own, players, rules, order, draw_start(own, steps, rng), end, steps)
        taken += at > before
        failures = 0 if at > before else failures + 1
    return at, taken


@helper
def add_pair(pairs: Int64Array, start: int, end: int) -> bool:
    """Whether it is new."""
    pair = (min(start, end) << 32) | max(start, end)
    slot = np.int64(scramble(np.uint64(pair)) >> np.uint64(1)) & (len(pairs) - 1)
    while pairs[slot] and pairs[slot] != pair:
        slot = (slot + 1) & (len(pairs) - 1)
    is_new = pairs[slot] == 0
    pairs[slot] = pair
    return bool(is_new)


@builder
def put_puzzle(
    out: Bytes, at: int, own: Words, players: Players, rules: Rules, order: Order, start: int, end: int, steps: int
) -> int:
    """For two words that are fair to players. It writes nothing if they are unwanted, or unfair in `own`."""
    if order.is_used[start] or not (rules.start == NO_NODE or rules.start == start):
        return at
    if not is_in_part(own.graph, rules, start, end):
        return at
    first, last = (end, start) if order.is_reversed else (start, end)
    begin_search(own.search)
    if mark_shortest(own.graph, own.search, first, last, steps) != steps:
        return at
    node_count = keep_cheapest(own.graph, own.search, own.costs, first)
    if (rules.unique and node_count > steps + 1) or not add_pair(order.pairs, start, end):
        return at
    order.is_used[start] = order.is_used[end] = order.fresh_ends
    at = put(out, at, '{"start":')
    at = put_text(out, at, own.graph.texts, first)
    at = put(out, at, ',"end":')
    at = put_text(out, at, own.graph.texts, last)
    at = put(out, at, ',"ladder":')
    at = put_nodes(out, at, own.graph, own.search.path[: steps + 1])
    if rules.unique:
        return put(out, at, ',"solutions":1}\n')
    begin_search(players.search)
    mark_shortest(players.graph, players.search, int(players.nodes[first]), int(players.nodes[last]), steps)
    at = put(out, at, ',"solutions":')
    at = put_limbs(out, at, count_ladders(players.graph, players.search, int(players.nodes[first])))
    return put(out, at, "}\n")
