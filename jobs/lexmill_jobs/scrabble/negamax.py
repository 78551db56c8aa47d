"""The search of an endgame: negamax with alpha-beta, null windows after the first move, and a transposition table.

A value is the spread that the player to move is yet to gain. It is proven if no estimate went into it. The search keeps
its own stack, so that it can stop after so much work and go on later.
"""

import numpy as np

from lexmill.limits import RACK_TILES
from lexmill_jobs.native.arrays import Record, record_type
from lexmill_jobs.native.bits import without_lowest
from lexmill_jobs.native.compiling import helper, inlined, kernel
from lexmill_jobs.native.intrinsics import count_bits, lowest_bit
from lexmill_jobs.native.randomness import scramble
from lexmill_jobs.scrabble.game import GAME, Game, bonus_for_going_out, make_move, spread_of
from lexmill_jobs.scrabble.generator import Generator, Request, find_moves, forget_racks, rack_of
from lexmill_jobs.scrabble.killers import (
    GOING_OUT,
    KILLERS,
    MIXER,
    SAVED_MOVE,
    rack_number,
    remember,
    save_move,
    saved_move,
    still_fits,
)
from lexmill_jobs.scrabble.move_list import (
    DOWN_SHIFT,
    MOST_MOVES,
    OFF_BOARD,
    RANK_BITS,
    USED_MASK,
    Move,
    kept_move,
    pack_place,
    rank_in,
    unpack_place,
)
from lexmill_jobs.scrabble.rack import face_value, size_of

DEEPEST = 4 * RACK_TILES + 2
"""Every tile laid alone, with a pass after each."""
PROVEN = DEEPEST + 2
INFINITY = 30_000
TABLE_BITS, MOST_WAITING, PLANS = 20, 1 << 22, 256
CHOSEN_WITH_CARE = 16
WORK_A_POSITION, WORK_A_LISTING = 4, 40
NO_MOVE = -1
REPLY_POINTS = 3
"""What an estimate expects the opponent to score with each tile, beyond its face."""

NEW, FIRST_MOVE_TRIED, LISTED = range(3)
AT_LEAST, AT_MOST = 1, 2

ENTRY = record_type(move=SAVED_MOVE, key=np.int64, value=np.int16, depth=np.int8, bounds=np.int8)
FRAME = record_type(
    game=GAME,
    key=np.int64,  # of the tiles that have been laid
    stage=np.int64,
    depth=np.int64,
    lowest=np.int64,  # alpha, as it came
    alpha=np.int64,
    beta=np.int64,
    value=np.int64,
    is_proven=np.bool_,
    is_scouting=np.bool_,  # whether the move in hand is being tried with a null window
    gain=np.int64,  # by that move
    start=np.int64,  # of its moves among those waiting, as are the next two
    next=np.int64,
    stop=np.int64,
    first_move=SAVED_MOVE,
    move=SAVED_MOVE,
    length=np.int64,
    line=(SAVED_MOVE, DEEPEST + 1),
)

Search = Record
SEARCH = record_type(
    age=np.int64,  # it is added to the table's keys, so that no job sees another's
    ply=np.int64,  # below 0 once the root has its value
    work=np.int64,
    frames=(FRAME, DEEPEST + 3),
    plans=(np.int16, PLANS),  # by a hash of some tiles: the most that they score in one move
    killers=KILLERS,
    table=(ENTRY, 1 << TABLE_BITS),
    estimates=(np.int16, MOST_WAITING),
    waiting=(SAVED_MOVE, MOST_WAITING),
)


@kernel
def search_on(generator: Generator, search: Search, most_work: int) -> None:
    forget_racks(generator)
    while search.ply >= 0 and search.work < most_work:
        take_step(generator, search)


@helper
def take_step(generator: Generator, search: Search) -> None:
    """Open the position in hand or take in its child's value, and then go down by its next move, or back up."""
    frame = search.frames[search.ply]
    child = search.frames[search.ply + 1]
    if frame.stage == NEW:
        if is_settled(generator, search, frame):
            search.ply -= 1
            return
    elif frame.is_scouting and frame.alpha < frame.gain - child.value < frame.beta:
        frame.is_scouting = False
        descend(search, frame, child)
        return
    else:
        take_child(frame, child)
    if frame.value >= frame.beta or not choose_move(generator, search, frame):
        close(search, frame)
        return
    move = saved_move(frame.move)
    child.game = frame.game
    make_move(child.game, generator.tiles, move)
    frame.gain = spread_of(child.game, frame.game.turn) - spread_of(frame.game, frame.game.turn)
    frame.is_scouting = frame.value > -INFINITY
    child.key = frame.key + key_of(frame.game, move)
    descend(search, frame, child)


@inlined
def key_of(game: Game, move: Move) -> int:
    """Of the tiles that a move lays, so that the sum for a board does not depend on how it came about."""
    if move.place == OFF_BOARD:
        return 0
    lane, place = unpack_place(move.place)
    gaps = ~game.board.occupied[lane.is_down, lane.line] & (-1 << place)
    key = np.uint64(0)
    for tile in range(count_bits(move.spelling & USED_MASK)):
        square = pack_place(lane, lowest_bit(gaps)) & ((1 << DOWN_SHIFT) - 1)
        key += scramble(np.uint64((square << RANK_BITS) | rank_in(move.spelling, tile)))
        gaps = without_lowest(gaps)
    return int(np.int64(key))


@inlined
def descend(search: Search, frame: Record, child: Record) -> None:
    child.stage = NEW
    child.depth = frame.depth - 1
    child.beta = frame.gain - frame.alpha
    child.alpha = child.beta - 1 if frame.is_scouting else frame.gain - frame.beta
    child.start = frame.stop
    search.ply += 1


@inlined
def full_key(frame: Record) -> int:
    game = frame.game
    digest = (game.racks[0] * MIXER >> 7) + game.racks[1] + (game.turn << 58) + (game.passes << 59)
    return int(frame.key + (digest ^ (digest >> 31)) * MIXER)


@inlined
def entry_for(search: Search, key: int) -> Record:
    return search.table[(key >> (64 - TABLE_BITS)) & ((1 << TABLE_BITS) - 1)]


@inlined
def is_settled(generator: Generator, search: Search, frame: Record) -> bool:
    """Whether its value is known without trying a move. If not, it may have a first move to try."""
    game = frame.game
    search.work += WORK_A_POSITION
    frame.is_proven = True
    frame.length = frame.value = 0
    if game.is_over:
        return True
    killers = search.killers[rack_number(game)]
    bonus = bonus_for_going_out(game, generator.tiles, game.turn)
    for number in range(GOING_OUT):
        frame.value = killers[number].move.score + bonus
        if frame.value >= frame.beta and still_fits(killers[number], game):
            return True
    key = full_key(frame)
    entry = entry_for(search, key)
    frame.first_move.place = NO_MOVE
    if entry.key == key + search.age:
        frame.value = entry.value
        is_high = entry.bounds & AT_LEAST and entry.value >= frame.beta
        is_low = entry.bounds & AT_MOST and entry.value <= frame.alpha
        if entry.depth >= frame.depth and (is_high or is_low):
            frame.is_proven = entry.depth == PROVEN
            return True
        save_move(frame.first_move, saved_move(entry.move))
    elif still_fits(killers[GOING_OUT], game):
        save_move(frame.first_move, saved_move(killers[GOING_OUT].move))
    frame.lowest = frame.alpha
    frame.value = -INFINITY
    frame.next = frame.stop = frame.start
    return False


@inlined
def take_child(frame: Record, child: Record) -> None:
    if take_value(frame, frame.gain - child.value, child.is_proven):
        frame.length += child.length
        for number in range(child.length):
            frame.line[number + 1] = child.line[number]


@inlined
def choose_move(generator: Generator, search: Search, frame: Record) -> bool:
    """False if none is left. At the last ply, the best estimate is the value."""
    if frame.stage == NEW and frame.first_move.place != NO_MOVE and frame.depth > 1:
        frame.stage = FIRST_MOVE_TRIED
        save_move(frame.move, saved_move(frame.first_move))
        return True
    if frame.stage != LISTED:
        list_moves(generator, search, frame)
        frame.stage = LISTED
    if frame.next == frame.stop or frame.value >= frame.beta:
        return False
    best = frame.next
    if frame.next - frame.start < CHOSEN_WITH_CARE or frame.beta - frame.lowest > 1:
        for number in range(frame.next + 1, frame.stop):
            best = number if search.estimates[np.uint64(number)] > search.estimates[np.uint64(best)] else best
    save_move(frame.move, saved_move(search.waiting[best]))
    if frame.depth == 1:
        take_value(frame, search.estimates[best], False)
        return False
    search.waiting[best] = search.waiting[frame.next]
    search.estimates[best] = search.estimates[frame.next]
    frame.next += 1
    return True


@inlined
def take_value(frame: Record, value: int, is_proven: bool) -> bool:
    """Whether the move in hand is the best so far. A move that reaches beta needs no other to be proven."""
    frame.is_proven = is_proven and (frame.is_proven or value >= frame.beta)
    if value <= frame.value:
        return False
    frame.value = value
    frame.alpha = max(frame.alpha, value)
    frame.length = 1
    save_move(frame.line[0], saved_move(frame.move))
    return True


@helper
def list_moves(generator: Generator, search: Search, frame: Record) -> None:
    """Take the best way to go out, and put the other moves to wait with an estimate each.

    That counts on going out in two where the rest of the rack has a move as the board stands.
    """
    game = frame.game
    moves = generator.moves
    moves.effort = WORK_A_LISTING
    find_moves(generator, game, Request(False, MOST_MOVES, True, False))
    search.work += moves.effort
    rack = rack_of(generator, game)
    everything = (1 << rack.size) - 1
    for plan in range(PLANS):
        search.plans[plan] = NO_MOVE
    out = NO_MOVE
    for number in range(moves.kept):
        move = kept_move(moves, rack, number)
        plan = plan_of(rack, move.spelling & USED_MASK)
        search.plans[plan] = max(search.plans[plan], move.score)
        if move.spelling & USED_MASK == everything and (out < 0 or move.score > kept_move(moves, rack, out).score):
            out = number
    if out != NO_MOVE:
        move = kept_move(moves, rack, out)
        save_move(frame.move, move)
        remember(search.killers[rack_number(game)], game, move, True)
        take_value(frame, move.score + bonus_for_going_out(game, generator.tiles, game.turn), True)
    room = min(moves.kept, MOST_WAITING - frame.start - 1)
    frame.is_proven &= (room == moves.count) | (frame.value >= frame.beta)
    other_face = face_value(generator.tiles, game.racks[1 - game.turn])
    reply = REPLY_POINTS * size_of(game.racks[1 - game.turn]) + other_face
    stop = frame.start
    for number in range(-1, room if frame.value < frame.beta else -1):
        move = kept_move(moves, rack, number) if number >= 0 else Move(OFF_BOARD, 0, 0, 0)
        kept = everything ^ (move.spelling & USED_MASK)
        plan = search.plans[plan_of(rack, kept)]
        save_move(search.waiting[np.uint64(stop)], move)
        search.estimates[np.uint64(stop)] = move.score - reply + (plan + other_face if plan >= 0 else -rack.faces[kept])
        is_tried = frame.stage == FIRST_MOVE_TRIED and move.place == frame.first_move.place
        stop += kept != 0 and not (is_tried and move.spelling == frame.first_move.spelling)
    frame.stop = stop


@inlined
def plan_of(rack: Record, slots: int) -> int:
    return int((rack.keys[slots] >> 40) & (PLANS - 1))


@inlined
def close(search: Search, frame: Record) -> None:
    key = full_key(frame)
    entry = entry_for(search, key)
    best = saved_move(frame.line[0])
    entry.key = key + search.age
    entry.value = frame.value
    entry.depth = PROVEN if frame.is_proven else frame.depth
    entry.bounds = AT_LEAST * (frame.value > frame.lowest) | AT_MOST * (frame.value < frame.beta)
    save_move(entry.move, best)
    stays_in = count_bits(best.spelling & USED_MASK) < size_of(frame.game.racks[frame.game.turn])
    if frame.value >= frame.beta and best.place != OFF_BOARD and stays_in:
        remember(search.killers[rack_number(frame.game)], frame.game, best, False)
    search.ply -= 1
